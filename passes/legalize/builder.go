package legalize

import (
	"math"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/tensor"
)

// builder is what a conversion makes ops with.
type builder struct {
	tf.Builder
	pass *passes.Context
}

// like makes a tfl op that has op's result types, and returns its results. Its
// attributes are the given ones, then op's own of the same names, and no fused activation.
func (b builder) like(op *ir.Op, def *ir.OpDef, given ir.Dict, operands ...*ir.Value) []*ir.Value {
	return b.Op(def, ir.TypesOf(op.Outs()), operands, translate(op, def, given)).Outs()
}

func translate(op *ir.Op, def *ir.OpDef, given ir.Dict) ir.Dict {
	if len(def.Attrs) == 0 {
		return nil
	}
	var room [10]ir.NamedAttr
	entries := room[:0]
	for i := range def.Attrs {
		want := &def.Attrs[i]
		a := given.Get(want.Name)
		switch {
		case a != nil:
		case want.Name == tfl.ActivationAttr:
			a = ir.StringAttr("NONE")
		case op.Def.AttrDef(want.Name) != nil:
			a = op.Attr(want.Name)
			if n, ok := a.(ir.IntAttr); ok && !want.Kind.Accepts(a) {
				a = i32(int(n.Value))
			}
		}
		entries = append(entries, ir.Named(want.Name, a))
	}
	return ir.NewDict(entries...)
}

// i32 abandons the conversion if n does not fit.
func i32(n int) ir.Attr {
	if n != int(int32(n)) {
		tensor.Failf("%d does not fit 32 bits", n)
	}
	return ir.I32Attr(n)
}

// intAttr returns attributes that are one i32.
func intAttr(name string, n int) ir.Dict { return ir.Dict{ir.Named(name, i32(n))} }

// narrow returns sizes, axes or indices as i32. A constant saturates, since
// programs use the ends of i64 to mean "as far as there is".
func (b builder) narrow(v *ir.Value) *ir.Value {
	if v.Type.Holds(ir.IsI32) {
		return v
	}
	list, ok := v.Ints()
	if !ok {
		return b.New(tfl.Cast, v.Type.WithElement(ir.I32), v)
	}
	for i, n := range list {
		list[i] = min(max(n, math.MinInt32), math.MaxInt32)
	}
	return b.Const(ir.Dense(tensor.FromInts(tensor.I32, list, ir.AttrType(v.Constant()).Shape...)))
}

// constantInt returns the one integer that v holds, and abandons the conversion if that is not known.
func constantInt(v *ir.Value) int {
	list, ok := tf.KnownInts(v)
	if !ok || len(list) != 1 {
		tensor.Failf("not one constant integer")
	}
	return list[0]
}

func (b builder) none() *ir.Value { return tfl.None(b.Builder.Builder) }
