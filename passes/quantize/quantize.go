// Package quantize turns float tfl programs into quantized ones.
//
// A pair of tfl.quantize and tfl.dequantize around a float value says how it
// would be stored. The prepare passes place such pairs, -tfl-quantize folds
// them into the ops between them, and -tfl-post-quantize clears what is left.
// A pair that a pass added, and not the model's author, is marked volatile.
package quantize

import (
	"strings"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// Passes lists the package's passes.
var Passes = passes.List{Prepare, PrepareDynamicRange, Default, Quantize, Post, RemovePairs, DecomposeHybrid, ModifyIO}

const volatileAttr = "volatile"

func isFloat(v *ir.Value) bool { return v.Type.IsTensor() && v.Type.Elem == ir.F32 }

func isVolatile(op *ir.Op) bool { return op.Attrs.Get(volatileAttr) != nil }

// quantizable reports whether op has a kernel for quantized values.
func quantizable(op *ir.Op) bool {
	// The kernels of these two fill with a stored 0, which stands for another number.
	if op.Is(tfl.ScatterND, tfl.MatrixDiag) || op.Has(ir.Terminator) || op.Parent().Is(tfl.CustomTF) {
		return false
	}
	return tfl.InfoOf(op.Def).Quant.Has(tfl.Quantizable) || op.Str("_tfl_quant_trait") == "fully_quantizable" || op.Bool("_output_quantized")
}

// keepsScale reports whether op's kernel moves stored values without rescaling
// them. The dialect's verifier does not know that of the ops named here.
func keepsScale(op *ir.Op) bool {
	return tfl.InfoOf(op.Def).Quant.Has(tfl.SameScale) ||
		op.Is(tfl.ReverseV2, tfl.ReverseSequence, tfl.MatrixSetDiag, tfl.Unique, tfl.SparseToDense, tfl.OneHot)
}

// onlyUser returns the op that makes the one use of v, if it is one of defs.
func onlyUser(v *ir.Value, defs ...*ir.OpDef) *ir.Op {
	if v.HasOneUse() {
		for use := range v.Uses() {
			if use.User().Is(defs...) {
				return use.User()
			}
		}
	}
	return nil
}

// dequantized returns the quantized value that v is the dequantization of, or nil.
func dequantized(v *ir.Value) *ir.Value {
	if op := v.From(tfl.Dequantize); op != nil && op.In(0).Type.Holds(ir.IsQuant) {
		return op.In(0)
	}
	return nil
}

// floatConstant returns the elements of a float constant, or nil.
func floatConstant(v *ir.Value) *ir.DenseAttr {
	if v.From(std.Constant, tfl.Const) == nil || !isFloat(v) {
		return nil
	}
	a, _ := v.Constant().(*ir.DenseAttr)
	return a
}

// newQuantize makes a tfl.quantize of x to the element type elem.
func newQuantize(b *ir.Builder, x *ir.Value, elem *ir.Type, volatile bool) *ir.Value {
	t := x.Type.WithElement(elem)
	attrs := ir.Dict{ir.Named("qtype", ir.TypeAttr{Type: t}), ir.Named(volatileAttr, ir.UnitAttr{})}
	if !volatile {
		attrs = attrs[:1]
	}
	return b.NewWith(tfl.Quantize, t, attrs, x)
}

// newPair makes a quantize and a dequantize of x, and returns the latter's result.
func newPair(b *ir.Builder, x *ir.Value, elem *ir.Type, volatile bool) *ir.Value {
	return b.New(tfl.Dequantize, x.Type, newQuantize(b, x, elem, volatile))
}

// afterDefinition makes new ops go right after the definition of v.
func afterDefinition(b *ir.Builder, v *ir.Value) *ir.Builder {
	if v.Op() != nil {
		return b.After(v.Op())
	}
	b.Loc = v.Loc()
	return b.AtStart(v.Block())
}

// insertPair makes every use of v read it through a pair.
func insertPair(b *ir.Builder, v *ir.Value, elem *ir.Type, volatile bool) {
	v.Interpose(func() *ir.Value { return newPair(afterDefinition(b, v), v, elem, volatile) })
}

// customOption looks op's custom code up in an option such as "A=1-3,B=2".
func customOption(c *passes.Context, option string, op *ir.Op) (value string, found bool) {
	if op.Is(tfl.Custom) {
		for _, entry := range c.List(option) {
			if value, found = strings.CutPrefix(entry, op.Str("custom_code")+"="); found {
				return value, true
			}
		}
	}
	return "", false
}
