package tflite

import (
	"slices"
	"strconv"
	"sync"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
	"github.com/assay/assay/tflmodel"
)

// builtins holds the op that each builtin operator is read as.
var builtins struct {
	sync.Once
	byCode [256]*ir.OpDef
}

func builtinOp(code int64) *ir.OpDef {
	builtins.Do(func() {
		for _, family := range tfl.Dialect.Ops {
			for _, def := range family {
				if info := tfl.InfoOf(def); info.Builtin != "" && def != tfl.BasicLSTM && def != tfl.NumericVerify {
					builtins.byCode[info.Code] = def
				}
			}
		}
	})
	if uint64(code) < uint64(len(builtins.byCode)) {
		return builtins.byCode[code]
	}
	return nil
}

// draft is an op that is about to be made.
type draft struct {
	def        *ir.OpDef
	operands   []*ir.Value
	results    []*ir.Type
	attrs      []ir.NamedAttr
	properties ir.Dict // the inherent attributes of an op that is not declared
	regions    []int   // the subgraphs that become its regions
}

func (d *draft) set(name string, value ir.Attr) { d.attrs = append(d.attrs, ir.Named(name, value)) }

func (f *functionImporter) operator(op *tflmodel.Op) *ir.Op {
	code, options := tflmodel.BuiltinCode(op.Code), tflmodel.Options(op.Record)
	d := &draft{def: builtinOp(code), operands: make([]*ir.Value, len(op.Inputs)), results: make([]*ir.Type, len(op.Outputs))}
	weights := -1
	if d.def != nil && tfl.InfoOf(d.def).Weights != nil {
		weights = tfl.InfoOf(d.def).Weights.Operand
	}
	for i, t := range op.Inputs {
		d.operands[i] = f.value(t, i == weights)
	}
	for i, t := range op.Outputs {
		if t == nil {
			tensor.Failf("outputs[%d] is -1", i)
		}
		d.results[i] = f.typeOf(t, computed)
	}
	loc := f.location(op, options)
	if f.b.Loc = loc; d.def != nil {
		f.builtin(d, op, options)
	} else {
		f.stablehlo(d, options)
	}
	f.complete(d)
	f.b.Loc = loc
	made := f.b.Op(d.def, d.results, d.operands, sortedDict(d.attrs))
	if d.properties != nil {
		made.Rare = &ir.Rare{Properties: d.properties}
	}
	if regions := d.regions; regions != nil {
		f.afterwards(func() { f.fillRegions(made, regions) })
	}
	for i, t := range op.Outputs {
		if !f.cut[t] {
			f.values[t.Index] = f.withStats(t, made.Out(i))
		}
	}
	return made
}

// ownOptions returns options if they are the named table. As in the runtime, any others count as none.
func ownOptions(options *flatbuf.Record, name string) *flatbuf.Record {
	if options == nil || options.Object.Name != name {
		return nil
	}
	return options
}

// field reads options by name.
func field(options *flatbuf.Record, name string) flatbuf.Value {
	if options == nil {
		tensor.Failf("it has no options")
	}
	return options.Effective(options.Object.FieldID(name))
}

func (f *functionImporter) subgraphOption(options *flatbuf.Record, name string) int {
	return f.subgraph(int64(field(options, name).Bits()))
}

func (f *functionImporter) calleeOption(options *flatbuf.Record, name string) string {
	return f.functions[f.subgraphOption(options, name)].Symbol()
}

func (f *functionImporter) builtin(d *draft, op *tflmodel.Op, anyOptions *flatbuf.Record) {
	table := tfl.InfoOf(d.def).Options
	options := ownOptions(anyOptions, table)
	switch d.def {
	case tfl.Custom:
		d.set("custom_code", ir.StringAttr(op.Code.Get(tflmodel.OperatorCodeCustomCode).Text()))
		d.set("custom_option", tfl.ConstBytes(op.Get(tflmodel.OperatorCustomOptions).Text()))
		return
	case tfl.If:
		d.def = tf.If
		d.set("then_branch", ir.SymbolAttr(f.calleeOption(options, "then_subgraph_index")))
		d.set("else_branch", ir.SymbolAttr(f.calleeOption(options, "else_subgraph_index")))
		d.set("is_stateless", ir.BoolAttr(false))
		return
	case tfl.While:
		d.regions = []int{f.subgraphOption(options, "cond_subgraph_index"), f.subgraphOption(options, "body_subgraph_index")}
		return
	case tfl.CallOnce:
		d.set("session_init_function", ir.StringAttr(f.calleeOption(options, "init_subgraph_index")))
		return
	case tfl.Quantize:
		if len(d.results) == 1 {
			d.set("qtype", ir.TypeAttr{Type: d.results[0]})
		}
	case tfl.Reshape:
		if shape := ownOptions(anyOptions, "ReshapeOptions"); shape != nil && len(d.operands) == 1 {
			dims := int32s(field(shape, "new_shape"))
			if slices.Equal(dims, []int{0}) { // how old converters spelt a scalar
				dims = nil
			}
			d.operands = append(d.operands, f.b.Constant(tfl.Const, ir.DenseInts(ir.I32, dims...)))
		}
	case tfl.LSTM, tfl.UnidirectionalSequenceLSTM:
		if options != nil && field(options, "kernel_type").Bits() != 0 {
			d.def = tfl.BasicLSTM
		}
		for i, t := range op.Intermediates[:min(len(op.Intermediates), len(intermediateAttrs))] {
			if t != nil {
				d.set(intermediateAttrs[i], ir.TypeAttr{Type: f.typeOf(t, intermediate)})
			}
		}
	}
	if options == nil && table != "" && needsAttrs(d.def) {
		options = newMember(tflmodel.BuiltinOptionsEnum, table)
	}
	d.attrs = append(importOptions(d.def, options), d.attrs...)
}

func needsAttrs(def *ir.OpDef) bool {
	return slices.ContainsFunc(def.Attrs, func(a ir.AttrDef) bool { return !a.Optional && a.Default == nil })
}

// complete adds the optional operands that a file may leave off the end, and checks the counts.
func (f *functionImporter) complete(d *draft) {
	if d.def.Traits&ir.Undeclared != 0 {
		return
	}
	for i := len(d.operands); i < len(d.def.In) && d.def.In[i].Arity == ir.One && takesNone(&d.def.In[i]); i++ {
		d.operands = append(d.operands, f.value(nil, false))
	}
	checkCount("inputs", d.def.In, len(d.operands))
	checkCount("outputs", d.def.Out, len(d.results))
	for i, v := range d.operands[:min(len(d.operands), len(d.def.In))] {
		if v.IsNone() && !takesNone(&d.def.In[i]) {
			tensor.Failf("inputs[%d] is -1, but it is not optional", i)
		}
	}
}

func takesNone(p *ir.Port) bool {
	return p.Type != nil && p.Type.Accepts(ir.None) || p.Runtime != nil && p.Runtime.Accepts(ir.None)
}

func checkCount(what string, ports []ir.Port, n int) {
	least := 0
	for _, p := range ports {
		if p.Arity == ir.One {
			least++
		}
	}
	if n < least || n > least && least == len(ports) {
		tensor.Failf("it has %d %s, but takes %d", n, what, least)
	}
}

// location names an operator by its place in the model, around its stored location or its results' names.
func (f *functionImporter) location(op *tflmodel.Op, options *flatbuf.Record) ir.Loc {
	inner := f.debug.location(f.graph.Int(tflmodel.SubGraphDebugMetadataIndex), op.Int(tflmodel.OperatorDebugMetadataIndex))
	if inner == nil {
		var parts []*ir.Location
		for _, t := range op.Outputs {
			if t.Name != "" {
				parts = append(parts, f.named(t.Name).Given)
			}
		}
		switch inner = f.file; {
		case len(parts) == 1:
			inner = parts[0]
		case len(parts) > 1:
			inner = &ir.Location{Kind: ir.FusedLocation, Parts: parts}
		}
	}
	label := "tflite.subgraph=" + strconv.Itoa(f.graph.Index) + ".op=" + strconv.Itoa(op.Index) + ":" + tflmodel.CodeName(op.Code)
	if options != nil {
		if id := options.Object.FieldID(tfl.ActivationAttr); options.Int(id) != 0 {
			label += "_fused_" + options.Object.Fields[id].Format(uint64(options.Int(id)))
		}
	}
	return ir.Loc{Given: wrapped(inner, label)}
}

func wrapped(inner *ir.Location, label string) *ir.Location {
	return &ir.Location{Kind: ir.FusedLocation, Parts: []*ir.Location{inner}, Metadata: ir.StringAttr(label)}
}
