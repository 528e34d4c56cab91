package std

import "github.com/assay/assay/ir"

// Constant is arith.constant.
var Constant = &ir.OpDef{
	Name:   "arith.constant",
	Traits: ir.Pure | ir.ConstantLike | ir.Exact,
	Out:    anyResult,
	Attrs:  []ir.AttrDef{{Name: "value", Kind: typedKind}},
	Syntax: &ir.Syntax{Parse: parseConstant, Print: printConstant, ResultName: constantName},
	Verify: verifyConstant,
	Infer:  func(op *ir.Op) []*ir.Type { return []*ir.Type{ir.AttrType(op.Attr("value"))} },
	Eval:   ir.EvalConstant,
}

var typedKind = &ir.AttrKind{Test: func(a ir.Attr) bool { return ir.AttrType(a) != nil }, Summary: "TypedAttr instance"}

// CanBeConstant reports whether an arith.constant can give value as a t.
func CanBeConstant(value ir.Attr, t *ir.Type) bool {
	return ir.AttrType(value) == t && t.Sign == ir.Signless
}

// MakeConstant is the Constant hook of the standard dialects.
func MakeConstant(b *ir.Builder, value ir.Attr, t *ir.Type) *ir.Value {
	if !CanBeConstant(value, t) {
		return nil
	}
	return b.Constant(Constant, value)
}

func parseConstant(p ir.Parser, s *ir.OpState) {
	p.Attrs(s)
	at, value := p.Offset(), p.Attr()
	if !typedKind.Accepts(value) {
		p.FailAt(at, "custom op 'arith.constant' invalid kind of attribute specified")
	}
	s.Set("value", value)
	s.Results = []*ir.Type{ir.AttrType(value)}
}

func printConstant(p ir.Printer, op *ir.Op) {
	if len(op.Attrs) > 1 {
		p.Attrs(op.Attrs, "value")
	}
	p.Text(" ")
	p.Attr(op.Attr("value"))
}

func constantName(op *ir.Op, _ int) string {
	var digits string
	switch a := op.Attrs.Get("value").(type) {
	case ir.BoolAttr:
		return ir.AttrString(a)
	case ir.IntAttr:
		digits = string(ir.AppendInt(nil, a.Value, a.Type))
	case ir.BigIntAttr:
		digits = a.Value.String()
	default:
		return "cst"
	}
	if op.Type() == ir.Index {
		return "c" + digits
	}
	return "c" + digits + "_" + op.Type().String()
}

func verifyConstant(op *ir.Op) error {
	if ir.AttrType(op.Attr("value")) != op.Type() {
		return op.Errorf("failed to verify that all of {value, result} have same type")
	}
	if op.Type().Sign != ir.Signless {
		return op.Errorf("integer return type must be signless")
	}
	return nil
}
