package tflite

import (
	"slices"
	"strings"

	"github.com/assay/assay/dialect/tf/nodedef"
	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/flatbuf/flex"
	"github.com/assay/assay/ir"
)

// tensorflow fills in the operator of a tf op, as a Flex op or a custom one.
func (g *graphExporter) tensorflow(r *flatbuf.Record, op *ir.Op) {
	switch node := nodedef.Of(op); {
	case g.FlexOps && node.Flex:
		code, options, err := node.AsFlex()
		if err != nil {
			failOp(op, "cannot be a flex op: %v", err)
		}
		g.setCustom(r, code, options)
	case g.CustomOps:
		var options flex.Map
		for _, a := range node.Attrs {
			if v := customOption(a.Value); v != nil {
				options = append(options, flex.Entry{Key: a.Name, Value: v})
			} else {
				g.warn(op.Loc, "ignoring the attribute %s, which the options of a custom op cannot hold", a.Name)
			}
		}
		g.setCustom(r, node.Op, flex.Marshal(options))
	default:
		g.refuse(op, "is neither a custom op nor a flex op")
		if node.Flex {
			g.refused.flex = append(g.refused.flex, op)
		} else {
			g.refused.custom = append(g.refused.custom, op)
		}
	}
}

// customOption returns an attribute as a FlexBuffers value, or nil if it has none.
func customOption(a ir.Attr) any {
	switch a := a.(type) {
	case ir.StringAttr:
		return string(a)
	case ir.IntAttr:
		return a.Value
	case ir.FloatAttr:
		return float32(a.Value)
	case ir.BoolAttr:
		return bool(a)
	case ir.TypeAttr:
		if code, ok := tensorTypeCode(a.Type.Element()); ok {
			return code
		}
	case ir.ArrayAttr:
		for _, is := range []func(ir.Attr) bool{ir.IsA[ir.StringAttr], ir.IsA[ir.IntAttr], ir.IsA[ir.FloatAttr]} {
			if len(a) > 0 && !slices.ContainsFunc(a, func(e ir.Attr) bool { return !is(e) }) {
				var list flex.Typed
				for _, e := range a {
					list = append(list, customOption(e))
				}
				return list
			}
		}
	}
	return nil
}

// refusals gathers the ops that cannot be exported, so that one run names them all.
type refusals struct {
	errors       []error
	function     *ir.Op // the first that has any
	flex, custom []*ir.Op
}

func (ex *exporter) refuse(op *ir.Op, why string) {
	ex.refused.errors = append(ex.refused.errors, op.Errorf("%s", why))
}

func (r *refusals) summary() error {
	return r.function.Loc.Errorf("failed while converting: '%s'%s%s", r.function.Symbol(),
		listOps("Some ops are not supported by the native TFLite runtime; with -emit-select-tf-ops they become Flex ops:", r.flex),
		listOps("Some ops in the model are custom ops, See instructions to implement them in the runtime's guide; -emit-custom-ops allows them:", r.custom))
}

func listOps(heading string, ops []*ir.Op) string {
	if len(ops) == 0 {
		return ""
	}
	var lines []string
	for _, op := range ops {
		b := ir.AppendTypes([]byte("\n\t"+op.Name()+"("), ir.TypesOf(op.Ins()))
		b = append(ir.AppendTypes(append(b, ") -> ("...), ir.TypesOf(op.Outs())), ')')
		if len(op.Attrs) > 0 {
			b = op.Attrs.AppendTo(append(b, " : "...))
		}
		lines = append(lines, string(b))
	}
	slices.Sort(lines)
	return "\n" + heading + strings.Join(slices.Compact(lines), "")
}
