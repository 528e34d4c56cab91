package tflite

import (
	"cmp"
	"errors"
	"slices"

	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
	"github.com/assay/assay/tflite/internal/versions"
	"github.com/assay/assay/tflmodel"
)

// ExportOptions adjust [Export].
type ExportOptions struct {
	NoBuiltinOps bool // refuse tfl ops
	FlexOps      bool // write the tf ops that the Flex delegate runs
	CustomOps    bool // write other tf ops as custom ones
	StablehloOps bool // write the StableHLO ops that the runtime has no kernel for

	StripNames    bool // number the tensors that no entry function names
	DebugMetadata bool // store the ops' locations
	BufferOffsets bool // store constants past the flatbuffer, as a model near 2 GiB always does
	NoSharing     bool // give equal constants a buffer each

	// Warn, if set, is told of what is left out.
	Warn func(*ir.Diagnostic)
}

// maxInlineData is how many bytes of constants a flatbuffer is trusted to have room for.
const maxInlineData = flatbuf.MaxSize - 512<<20

// Export returns a verified module as a model. Equal modules give equal bytes.
// It writes to [ir.Value.ID], and changes nothing else. An error is made of [ir.Diagnostic]s.
func Export(module *ir.Op, options ExportOptions) (model []byte, err error) {
	ex := &exporter{
		ExportOptions: options, module: module, names: newNamer(options.StripNames),
		codeIndex: map[codeKey]int{}, subgraphIndex: map[string]int{}, shared: map[uint64][]sharedBuffer{},
	}
	var root *flatbuf.Record
	if err := tensor.Try(func() { root = ex.model() }); err != nil {
		return nil, err
	}
	return tflmodel.Encode(&flatbuf.Document{Schema: tflmodel.Schema, Root: root})
}

type exporter struct {
	ExportOptions
	module *ir.Op
	names  *namer

	subgraphs     []*flatbuf.Record
	subgraphIndex map[string]int // by function
	control       [][]controlEdge
	signatures    []*flatbuf.Record

	codes     []*flatbuf.Record
	codeIndex map[codeKey]int
	customOps []*flatbuf.Record // whose options go outside with the constants

	buffers  []*flatbuf.Record
	shared   map[uint64][]sharedBuffer
	dataSize int
	expanded int // bytes made from splats

	externalGroups, externalBuffers []*flatbuf.Record

	refused refusals
}

func (ex *exporter) warn(at ir.Loc, format string, args ...any) {
	if ex.Warn != nil {
		d := at.Errorf(format, args...)
		d.Severity = ir.Warning
		ex.Warn(d)
	}
}

func entryOf(fn *ir.Op) ir.Dict {
	entry, _ := fn.Attrs.Get(entryAttr).(ir.Dict)
	return entry
}

// functions returns the module's functions, and the one that is, or stands in for, main.
func (ex *exporter) functions() (all []*ir.Op, main *ir.Op) {
	var entries []*ir.Op
	for op := range ex.module.Body().Ops() {
		if !op.Has(ir.FunctionLike) {
			continue
		}
		if len(op.Regions[0].Blocks) != 1 {
			tensor.Fail(op.Loc.Errorf("function @%s should have exactly one basic block", op.Symbol()))
		}
		if all = append(all, op); op.Symbol() == "main" {
			main = op
		} else if len(entryOf(op)) > 0 {
			entries = append(entries, op)
		}
	}
	switch {
	case main == nil && len(entries) == 0:
		tensor.Fail(ex.module.Loc.Errorf("should have at least one entry function: one named @main, or with a %s attribute", entryAttr))
	case main == nil && len(entries) == 1:
		main = entries[0]
	}
	return all, main
}

func (ex *exporter) model() *flatbuf.Record {
	inModuleOrder, main := ex.functions()
	rank := func(fn *ir.Op) (r int) {
		if len(entryOf(fn)) == 0 {
			r += 2
		}
		if fn != main {
			r++
		}
		return r
	}
	functions := slices.Clone(inModuleOrder)
	slices.SortStableFunc(functions, func(a, b *ir.Op) int { return rank(a) - rank(b) })
	for i, fn := range functions {
		ex.subgraphIndex[fn.Symbol()] = i
	}
	debugIndex := map[*ir.Op]int{}
	for i, fn := range inModuleOrder {
		debugIndex[fn] = i
	}
	ex.addBuffer(nil)
	ex.subgraphs, ex.control = make([]*flatbuf.Record, len(functions)), make([][]controlEdge, len(functions))
	for i, fn := range functions {
		g := &graphExporter{exporter: ex, index: i, name: fn.Symbol(), block: fn.Body(), debug: ex.DebugMetadata}
		if fn == main {
			g.name = "main"
		}
		g.reserveNames(fn)
		if g.build(); ex.DebugMetadata {
			ex.subgraphs[i].SetInt(tflmodel.SubGraphDebugMetadataIndex, int64(debugIndex[fn]))
		}
		if len(ex.refused.errors) > 0 && ex.refused.function == nil {
			ex.refused.function = fn
		}
		g.sign(fn)
	}
	if ex.refused.function != nil {
		tensor.Fail(errors.Join(append(ex.refused.errors, ex.refused.summary())...))
	}
	return ex.assemble(inModuleOrder)
}

func (ex *exporter) assemble(functions []*ir.Op) *flatbuf.Record {
	if ex.BufferOffsets = ex.BufferOffsets || ex.dataSize > maxInlineData; ex.BufferOffsets {
		for _, r := range ex.buffers {
			moveOutside(r, tflmodel.BufferData, tflmodel.BufferOffset)
		}
		for _, r := range ex.customOps {
			moveOutside(r, tflmodel.OperatorCustomOptions, tflmodel.OperatorLargeCustomOptionsOffset)
		}
	}
	root := flatbuf.NewRecord(tflmodel.ModelTable).SetInt(tflmodel.ModelVersion, schemaVersion).
		Set(tflmodel.ModelOperatorCodes, records(ex.codes)).
		Set(tflmodel.ModelSubgraphs, records(ex.subgraphs)).
		Set(tflmodel.ModelDescription, flatbuf.StringValue(cmp.Or(ex.module.Str(descriptionAttr), "MLIR Converted."))).
		Set(tflmodel.ModelBuffers, records(ex.buffers)).
		Set(tflmodel.ModelSignatureDefs, records(ex.signatures))
	if ex.externalBuffers != nil {
		root.Set(tflmodel.ModelExternalBufferGroups, records(ex.externalGroups)).Set(tflmodel.ModelExternalBuffers, records(ex.externalBuffers))
	}
	runtime, err := versions.Assign(root)
	if err != nil {
		tensor.Fail(err)
	}
	root.Set(tflmodel.ModelMetadata, records(ex.metadata(runtime, functions)))
	return root.Set(tflmodel.ModelBuffers, records(ex.buffers))
}

func moveOutside(r *flatbuf.Record, data, offset int) {
	if len(r.Get(data).Bytes()) > 0 {
		r.SetInt(offset, tflmodel.Outside)
	}
}

func (ex *exporter) metadata(runtime string, functions []*ir.Op) (all []*flatbuf.Record) {
	add := func(name string, data []byte) {
		all = append(all, flatbuf.NewRecord(tflmodel.MetadataTable).
			Set(tflmodel.MetadataName, flatbuf.StringValue(name)).SetInt(tflmodel.MetadataBuffer, ex.addBuffer(data)))
	}
	own, _ := ex.module.Attrs.Get(metadataAttr).(ir.Dict)
	for _, entry := range own {
		text, ok := entry.Value.(ir.StringAttr)
		if !ok {
			tensor.Fail(ex.module.Loc.Errorf("the values of %s must be strings, but that of %s is not", metadataAttr, entry.Name))
		}
		switch entry.Name {
		case runtimeVersionKey:
			ex.warn(ir.Loc{}, "Skipping runtime version metadata in the model. This will be generated by the exporter.")
		case bufferLocationKey:
		default:
			add(entry.Name, append([]byte{}, text...))
		}
	}
	var padded [16]byte
	copy(padded[:], runtime)
	add(runtimeVersionKey, padded[:])
	if ex.BufferOffsets {
		add(bufferLocationKey, []byte("outside flatbuffers"))
	}
	if slices.ContainsFunc(ex.control, func(edges []controlEdge) bool { return edges != nil }) {
		add(controlEdgesKey, encodeControlEdges(ex.control))
	}
	if ex.DebugMetadata {
		add(debugMetadataKey, encodeDebugMetadata(functions))
	}
	return all
}
