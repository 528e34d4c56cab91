package tflite

import (
	"slices"
	"strings"

	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/dialect/vhlo"
	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/flatbuf/flex"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tflmodel"
)

// runnable lists the StableHLO ops that the runtime has kernels for.
const runnable = " add and case composite gather maximum minimum multiply or pad reduce_window rng_bit_generator scatter shift_left subtract "

// stablehlo fills in the operator of a stablehlo or vhlo op.
func (g *graphExporter) stablehlo(r *flatbuf.Record, op *ir.Op) {
	_, name, _ := strings.Cut(op.Name(), ".")
	name = strings.TrimSuffix(name, "_v1")
	builtin := tflmodel.BuiltinOperatorEnum.ByName(stablehloPrefix + strings.ToUpper(name))
	switch {
	case builtin == nil:
		g.refuse(op, "is not part of the vhlo support yet.")
		return
	case !g.StablehloOps && !strings.Contains(runnable, " "+name+" "):
		g.refuse(op, "is not part of the vhlo support yet. The runtime has no kernel for it; -emit-stablehlo-ops writes it all the same")
		return
	}
	g.setCode(r, codeKey{def: op.Def}, int(builtin.Value))
	if table := stablehloTable(builtin.Name); table != nil {
		g.hloOptions(op, builtin.Name, flatAttrs(op, name), newOptions(r, table.Name))
	}
}

// flatAttrs returns op's attributes as builtin ones, with a name for each of its dimension numbers.
func flatAttrs(op *ir.Op, name string) ir.Dict {
	var attrs []ir.NamedAttr
	for _, a := range op.Def.Attrs {
		attrs = append(attrs, ir.Named(a.Name, a.Default))
	}
	attrs = append(attrs, op.Attrs...)
	if op.Rare != nil {
		properties, _ := op.Rare.Properties.(ir.Dict)
		attrs = append(attrs, properties...)
	}
	for i := range attrs {
		attrs[i].Value = vhlo.Plain(attrs[i].Value)
	}
	dimsName, _ := dimensionAttr(name)
	if dims, ok := op.Attr(dimsName).(hlo.Dims); ok {
		for _, field := range hlo.DimsFields(dims.Kind) {
			if strings.HasSuffix(field, "batching_dims") && len(dims.List(field)) > 0 {
				failOp(op, "has %s, which a model cannot hold", field)
			}
			attrs = append(attrs, ir.Named(field, ir.IntArrayAttr(ir.I64, dims.List(field)...)))
		}
	}
	return ir.NewDict(attrs...)
}

func (g *graphExporter) hloOptions(op *ir.Op, builtin string, attrs ir.Dict, options *flatbuf.Record) {
	regions := op.Regions
	for id := range options.Object.Fields {
		field := &options.Object.Fields[id]
		a := attrs.Get(field.Name)
		switch enum := hloEnumOf(field.Name); {
		case field.Name == "composite_attributes":
			dict, _ := a.(ir.Dict)
			options.Set(id, flatbuf.BytesValue(flex.Marshal(encodeAttrs(op, dict))))
		case field.Name == "custom_attributes":
			own := slices.DeleteFunc(slices.Clone(attrs), func(a ir.NamedAttr) bool { return isCallAttr(options, a.Name) })
			options.Set(id, flatbuf.BytesValue(flex.Marshal(encodeAttrs(op, own))))
		case field.Name == "decomposition_subgraph_index":
			options.SetInt(id, int64(g.subgraphOf(op, textOf(attrs.Get("decomposition")))))
		case field.Name == "called_computations":
			var indices []int
			for _, callee := range asList(a) {
				indices = append(indices, g.subgraphOf(op, textOf(callee)))
			}
			options.Set(id, int32Vector(indices))
		case tflmodel.NamesSubgraph(field) && field.Vector:
			var indices []int
			for _, r := range regions {
				indices = append(indices, g.region(op, r, builtin))
			}
			options.Set(id, int32Vector(indices))
		case tflmodel.NamesSubgraph(field):
			if len(regions) == 0 {
				failOp(op, "has too few regions")
			}
			options.SetInt(id, int64(g.region(op, regions[0], builtin)))
			regions = regions[1:]
		case enum != nil && field.Vector:
			var numbers []uint32
			for _, e := range asList(a) {
				numbers = append(numbers, uint32(enum.number(op, e)))
			}
			options.Set(id, flatbuf.VectorValue(numbers))
		case enum != nil:
			options.SetInt(id, enum.number(op, attrs.Get(enum.attr)))
		case field.Kind == flatbuf.String:
			if a != nil && textOf(a) == "" && a != ir.StringAttr("") {
				failOp(op, "has a %s that is not a string", field.Name)
			}
			options.Set(id, flatbuf.StringValue(textOf(a)))
		case field.Vector:
			var data []byte
			for _, v := range windowList(attrs, field.Name) {
				data = field.Kind.Append(data, uint64(v))
			}
			options.Set(id, flatbuf.BytesValue(data))
		default:
			n, _ := ir.AsInt(a)
			if list, _ := ir.AsInts(a); len(list) == 1 {
				n = list[0]
			}
			options.SetInt(id, int64(n))
		}
	}
}

func textOf(a ir.Attr) string {
	switch a := a.(type) {
	case ir.StringAttr:
		return string(a)
	case ir.SymbolAttr:
		return string(a)
	case ir.EnumAttr:
		return a.Value
	}
	return ""
}

func (e *hloEnum) number(op *ir.Op, a ir.Attr) int64 {
	n, ok := ir.AsInt(a)
	if !ok && a != nil {
		if n = slices.Index(e.values, textOf(a)); n < 0 {
			failOp(op, "has a %s that a model cannot hold: %s", e.attr, ir.AttrString(a))
		}
	}
	return int64(n)
}

// windowList returns a list attribute. The runtime needs those of a window even where they are the default.
func windowList(attrs ir.Dict, name string) []int {
	if list, ok := ir.AsInts(attrs.Get(name)); ok {
		return list
	}
	window, ok := ir.AsInts(attrs.Get("window_dimensions"))
	if !ok {
		window, _ = ir.AsInts(attrs.Get("input_spatial_dimensions"))
	}
	switch name {
	case "padding":
		return make([]int, 2*len(window))
	case "window_reversal":
		return make([]int, len(window))
	}
	return slices.Repeat([]int{1}, len(window))
}
