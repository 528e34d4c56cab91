package tflite

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
	"github.com/assay/assay/tflmodel"
)

// ImportOptions adjust [Import].
type ImportOptions struct {
	// Name is the file's, for locations and messages.
	Name string
	// SkipVerify accepts what the runtime runs though the ops' verifiers refuse it.
	// The file is still checked, and so is the number of each op's operands and results.
	SkipVerify bool
	// ExternalConstants leaves the data of constants in the file, and refers to their buffers.
	ExternalConstants bool
	// Inputs and Outputs name tensors that take the place of the main function's own.
	Inputs, Outputs []string
	// Prune leaves out the operators that no output needs.
	Prune bool
	// KeepVHLO gives STABLEHLO operators as vhlo ops, not as stablehlo ones.
	KeepVHLO bool
}

// IsModel reports whether a file is marked as a TFLite model.
func IsModel(data []byte) bool { return len(data) >= 8 && string(data[4:8]) == tflmodel.Identifier }

// Import returns a model as a module, with a function for each subgraph, in
// order. Its constants and names share memory with data, which must not change.
func Import(data []byte, options ImportOptions) (*ir.Op, error) {
	im := &importer{ImportOptions: options, decoded: map[decodedKey]ir.Attr{}, budget: tflmodel.MaxSharing * len(data)}
	var module *ir.Op
	err := im.read(data)
	if err == nil {
		if err = tensor.Try(func() { module = im.module() }); err != nil && im.place != nil {
			err = fmt.Errorf("%s: %w", im.place(), err)
		}
	}
	if err == nil && !options.SkipVerify {
		err = placeInModel(ir.Verify(module))
	}
	if err == nil {
		return module, nil
	} else if options.Name != "" {
		err = fmt.Errorf("%s: %w", options.Name, err)
	}
	return nil, err
}

// placeInModel says which operator the verifier's first complaint is about.
func placeInModel(err error) error {
	if err == nil {
		return nil
	}
	d := ir.Diagnostics(err)[0]
	if label, ok := d.Loc.Location().Metadata.(ir.StringAttr); ok {
		return fmt.Errorf("%s: %s", label, d.Message)
	}
	return errors.New(d.Message)
}

type importer struct {
	ImportOptions
	root   *flatbuf.Record
	graphs []*tflmodel.Graph

	b         ir.Builder
	file      *ir.Location
	functions []*ir.Op
	decoded   map[decodedKey]ir.Attr
	budget    int             // of bytes to decode
	control   [][]controlEdge // by subgraph
	debug     *debugReader
	external  map[int64]*flatbuf.Record // by id
	variables int                       // how many have been made
	keepHLO   bool                      // constants are stablehlo's

	// Of each subgraph, how often the model refers to it, and how many regions hold its body.
	references, depths []int

	// later holds the work that needs every function's body.
	later []func()
	// place names the part of the file that is being read.
	place func() string
}

func (im *importer) read(data []byte) error {
	doc, err := tflmodel.Decode(tflmodel.Schema, data)
	if err != nil {
		return err
	}
	im.root = doc.Root
	if im.graphs, err = tflmodel.Graphs(doc.Root); err == nil && len(im.graphs) == 0 {
		return errors.New("the model has no subgraph")
	}
	return err
}

func (im *importer) at(field string, index int) {
	im.place = func() string { return fmt.Sprintf("%s[%d]", field, index) }
}

func (im *importer) module() *ir.Op {
	im.file = &ir.Location{Kind: ir.FileLocation, Name: im.Name}
	im.b.Loc = ir.Loc{Given: im.file}
	im.references, im.depths = make([]int, len(im.graphs)), make([]int, len(im.graphs))
	signatures := im.signatures()
	module := im.b.Op(std.Module, nil, nil, im.moduleAttrs(len(signatures) > 0))
	body := module.Regions[0].NewBlock()
	symbols := ir.Symbols{}
	for i, g := range im.graphs {
		// With several signatures each names an entry; otherwise the first subgraph is the one.
		name, entry := g.Name, signatures[i] != nil
		if len(signatures) <= 1 {
			if entry = i == 0; entry {
				name = "main"
			}
		}
		if name == "" {
			name = "fn_" + strconv.Itoa(i)
		}
		if symbols[name] != nil {
			name += "_" + strconv.Itoa(i)
		}
		im.b.AtEnd(body).Loc = im.named(name)
		fn := im.b.Op(std.Func, nil, nil, ir.Dict{
			ir.Named("function_type", ir.TypeAttr{Type: ir.Function(nil, nil)}), ir.Named("sym_name", ir.StringAttr(name)),
		})
		if symbols.Add(fn); !entry {
			fn.SetAttr("sym_visibility", ir.StringAttr("private"))
		}
		im.functions = append(im.functions, fn)
	}
	for i, g := range im.graphs {
		(&functionImporter{importer: im, graph: g, fn: im.functions[i]}).build(signatures[i])
	}
	for _, work := range im.later {
		work()
	}
	return module
}

// named returns the location of a name in the file.
func (im *importer) named(name string) ir.Loc {
	if name == "" {
		return ir.Loc{Given: im.file}
	}
	both := &struct {
		ir.Location
		parts [1]*ir.Location
	}{parts: [1]*ir.Location{im.file}}
	both.Kind, both.Name, both.Parts = ir.NameLocation, name, both.parts[:]
	return ir.Loc{Given: &both.Location}
}

// signatures returns the first signature of each subgraph that has one.
func (im *importer) signatures() map[int]*flatbuf.Record {
	bySubgraph := map[int]*flatbuf.Record{}
	for i, v := range im.root.Get(tflmodel.ModelSignatureDefs).List() {
		im.at("signature_defs", i)
		if index := im.subgraph(v.Record().Int(tflmodel.SignatureDefSubgraphIndex)); bySubgraph[index] == nil {
			bySubgraph[index] = v.Record()
		}
	}
	return bySubgraph
}

// subgraph checks the index of one.
func (im *importer) subgraph(index int64) int {
	if uint64(index) >= uint64(len(im.graphs)) {
		tensor.Failf("the subgraph index %d is outside the model's %d subgraphs", index, len(im.graphs))
	}
	im.references[index]++
	return int(index)
}

func (im *importer) moduleAttrs(signed bool) ir.Dict {
	attrs := []ir.NamedAttr{ir.Named(versionAttr, ir.I32Attr(int(im.root.Int(tflmodel.ModelVersion))))}
	if text := im.root.Get(tflmodel.ModelDescription).Text(); text != "" {
		attrs = append(attrs, ir.Named(descriptionAttr, ir.StringAttr(text)))
	}
	if signed {
		attrs = append(attrs, ir.Named(semanticsAttr, ir.UnitAttr{}))
	}
	var metadata []ir.NamedAttr
	for i, v := range im.root.Get(tflmodel.ModelMetadata).List() {
		im.at("metadata", i)
		buffer, err := tflmodel.Follow(v.Record(), tflmodel.MetadataBuffer, im.root, tflmodel.ModelBuffers)
		if err != nil {
			tensor.Fail(err)
		}
		switch name, data := v.Record().Get(tflmodel.MetadataName).Text(), buffer.Get(tflmodel.BufferData); name {
		case "":
		case controlEdgesKey:
			im.control = decodeControlEdges(data.Bytes())
		case debugMetadataKey:
			im.debug = newDebugReader(data.Bytes())
		default:
			im.keepHLO = im.keepHLO || name == "keep_stablehlo_constant"
			metadata = append(metadata, ir.Named(name, ir.StringAttr(data.Text())))
		}
	}
	if slices.Reverse(metadata); metadata != nil { // the first of a name wins
		attrs = append(attrs, ir.Named(metadataAttr, sortedDict(metadata)))
	}
	return ir.NewDict(attrs...)
}
