package tflite

import (
	"slices"
	"strings"

	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/dialect/vhlo"
	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
	"github.com/assay/assay/tflmodel"
)

// stablehlo drafts the op of a builtin that is none of tfl's.
func (f *functionImporter) stablehlo(d *draft, options *flatbuf.Record) {
	builtin := tflmodel.CodeName(f.op.Code)
	name, ok := strings.CutPrefix(builtin, stablehloPrefix)
	if name = strings.ToLower(name); ok && f.KeepVHLO {
		d.def = vhlo.Op(name)
	} else if d.def = hlo.Dialects().Lookup("stablehlo." + name); d.def == nil || !ok {
		tensor.Failf("no op stands for this operator")
	}
	var attrs ir.Dict
	if table := stablehloTable(builtin); table != nil {
		if options = ownOptions(options, table.Name); options == nil {
			options = flatbuf.NewRecord(table)
		}
		attrs = f.hloAttrs(d, options)
	}
	if !f.KeepVHLO {
		d.attrs = asStablehlo(d.def, name, attrs)
		return
	}
	var inherent ir.Dict
	for _, a := range attrs {
		if symbol, ok := a.Value.(ir.SymbolAttr); ok {
			a.Value = ir.StringAttr(symbol)
		}
		if a.Value = (vhlo.Attr{Plain: a.Value}); d.def.Traits&ir.Undeclared == 0 || name == "custom_call" && !isCallAttr(options, a.Name) {
			d.attrs = append(d.attrs, a)
		} else {
			inherent = append(inherent, a)
		}
	}
	d.properties = inherent
}

func isCallAttr(options *flatbuf.Record, name string) bool {
	return options.Object.FieldID(name) >= 0 || slices.Contains(unstoredCallAttrs[:], name)
}

// hloAttrs returns options as vhlo has them, but in builtin attributes.
func (f *functionImporter) hloAttrs(d *draft, options *flatbuf.Record) ir.Dict {
	var attrs []ir.NamedAttr
	for id := range options.Object.Fields {
		field, v := &options.Object.Fields[id], options.Effective(id)
		name, value := field.Name, ir.Attr(nil)
		switch enum := hloEnumOf(name); {
		case name == "composite_attributes_format":
		case name == "composite_attributes":
			value = decodeAttrs(v.Bytes())
		case name == "custom_attributes":
			attrs = append(decodeAttrs(v.Bytes()), attrs...)
			for _, name := range unstoredCallAttrs {
				attrs = append(attrs, ir.Named(name, ir.ArrayAttr{}))
			}
		case name == "decomposition_subgraph_index":
			name, value = "decomposition", ir.SymbolAttr(f.calleeOption(options, name))
		case name == "called_computations":
			callees := ir.ArrayAttr{}
			for _, index := range int32s(v) {
				callees = append(callees, ir.SymbolAttr(f.functions[f.subgraph(int64(index))].Symbol()))
			}
			value = callees
		case tflmodel.NamesSubgraph(field):
			for _, index := range flatbuf.Vector[int32](flatbuf.BytesValue(v.Scalars(field.Kind))) {
				d.regions = append(d.regions, f.subgraph(int64(index)))
			}
		case enum != nil:
			name, value = enum.attr, enum.attribute(field, v)
		case field.Vector:
			value = listAttr(field, v)
		case field.Kind == flatbuf.Int32:
			value = ir.I64Attr(int(v.Bits()))
		default:
			value = optionAttr(field, v)
		}
		attrs = append(attrs, ir.Named(name, value))
	}
	return sortedDict(attrs)
}

func (e *hloEnum) attribute(field *flatbuf.Field, v flatbuf.Value) ir.Attr {
	one := func(n uint64) ir.Attr {
		if n >= uint64(len(e.values)) {
			tensor.Failf("%s has the unknown value %d", e.field, n)
		}
		return ir.EnumAttr{Dialect: "stablehlo", Name: e.enum, Value: e.values[n]}
	}
	if !field.Vector {
		return one(v.Bits())
	}
	list := ir.ArrayAttr{}
	for _, n := range flatbuf.Vector[uint32](v) {
		list = append(list, one(uint64(n)))
	}
	return list
}

func listAttr(field *flatbuf.Field, v flatbuf.Value) ir.Attr {
	if field.Kind == flatbuf.Bool {
		return decodeElements(v.Bytes(), tflmodel.TypeBool, ir.Tensor(ir.I1, len(v.Bytes())))
	}
	values := flatbuf.Vector[int64](v)
	if field.Name == "padding" && len(values)%2 == 0 {
		return ir.Dense(tensor.Of(values, len(values)/2, 2))
	}
	return ir.Dense(tensor.Of(values, len(values)))
}

// asStablehlo respells what hloAttrs gave for the stablehlo op def.
func asStablehlo(def *ir.OpDef, op string, attrs ir.Dict) (out []ir.NamedAttr) {
	dimsName, kind := dimensionAttr(op)
	if kind != "" {
		var lists [][]int
		for _, field := range hlo.DimsFields(kind) {
			list, ok := ir.AsInts(attrs.Get(field))
			if n, isInt := ir.AsInt(attrs.Get(field)); isInt && !ok {
				list = []int{n}
			}
			lists, attrs = append(lists, list), attrs.With(field, nil)
		}
		out = append(out, ir.Named(dimsName, hlo.NewDims("stablehlo", kind, lists...)))
	}
	for _, a := range attrs {
		declared := def.AttrDef(a.Name)
		if declared == nil {
			out = append(out, a)
			continue
		}
		empty := false
		switch v := a.Value.(type) {
		case *ir.DenseAttr:
			if empty = v.Type.Len() == 0; a.Name != "padding" {
				a.Value = ir.IntArrayAttr(v.Type.Elem, v.Tensor().Ints()...)
			}
		case ir.ArrayAttr:
			empty = len(v) == 0
		case ir.Dict:
			empty = len(v) == 0
		case ir.EnumAttr:
			if empty = v.Value == "NOTYPE"; a.Name == "api_version" {
				a.Value = ir.I32Attr(slices.Index(hloEnumOf(a.Name).values, v.Value))
			}
		case ir.IntAttr:
			if a.Name == "version" {
				a.Value, empty = ir.I32Attr(int(v.Value)), v.Value == 0
			}
		}
		if !empty || !declared.Optional {
			out = append(out, a)
		}
	}
	return out
}

func (f *functionImporter) hloConstant(value ir.Attr) (*ir.OpDef, ir.Dict) {
	if f.KeepVHLO {
		return vhlo.Constant, ir.Dict{ir.Named("value", vhlo.Attr{Plain: value})}
	}
	return hlo.Stable(hlo.Constant), ir.Dict{ir.Named("value", value)}
}

// maxRegionDepth is how deeply subgraphs are put inside one another; deeper ones are called.
const maxRegionDepth = 32

// fillRegions makes each region of op stand for a subgraph. A StableHLO op takes
// the body of one that only it uses. Otherwise the region calls the function.
func (f *functionImporter) fillRegions(op *ir.Op, subgraphs []int) {
	terminator := tfl.Yield
	switch op.Def.Dialect() {
	case "vhlo":
		terminator = vhlo.Return
	case "stablehlo":
		terminator = hlo.Stable(hlo.Return)
	}
	for i, index := range subgraphs {
		if i == len(op.Regions) {
			op.AddRegion(nil)
		}
		callee, depth := f.functions[index], f.depths[f.graph.Index]+1
		if op.Def != tfl.While && f.references[index] == 1 && !callee.Public() && index > f.graph.Index && depth <= maxRegionDepth {
			f.depths[index] = depth
			ret := callee.Body().Last()
			f.b.Before(ret).Op(terminator, nil, ret.Ins(), nil)
			ret.Erase()
			op.Regions[i].Take(callee.Regions[0])
			callee.Erase()
			continue
		}
		block := op.Regions[i].NewBlock(callee.Signature().In...)
		f.b.AtEnd(block).Loc = op.Loc
		call := f.b.Op(std.Call, callee.Signature().Out, block.Args, ir.Dict{ir.Named("callee", ir.SymbolAttr(callee.Symbol()))})
		f.b.Op(terminator, nil, call.Outs(), nil)
	}
}
