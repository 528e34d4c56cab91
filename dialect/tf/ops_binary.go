package tf

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// Functions of two or more elements.
var binaryOps = []*ir.OpDef{
	Add, AddN, AddV2, Atan2, BitwiseAnd, BitwiseOr, BitwiseXor, ClipByValue, Complex, Div, DivNoNan, FloorDiv,
	FloorMod, LeftShift, LogicalAnd, LogicalOr, Maximum, Minimum, Mod, Mul, MulNoNan, Pow, RealDiv, RightShift,
	SquaredDifference, Sub, TruncateDiv, TruncateMod, Xdivy, Xlog1py, Xlogy,
}

// Add is AddV2, and also joins strings.
var Add = &ir.OpDef{
	Name:   "tf.Add",
	Traits: arithmetic,
	In:     []ir.Port{{Name: "x", Type: addends}, {Name: "y", Type: addends}},
	Out:    []ir.Port{{Name: "z", Type: addends}},
	Eval:   evalAdd,
	Ext:    &Info{Laws: LayoutAgnostic, Derived: onlyT},
}

// AddN sums operands of one shape.
var AddN = &ir.OpDef{
	Name:   "tf.AddN",
	Traits: ir.Pure | ir.Commutative | ir.Elementwise,
	In:     []ir.Port{{Name: "inputs", Type: summands, Arity: ir.Variadic, NotEmpty: true}},
	Out:    []ir.Port{{Name: "sum", Type: summands}},
	Infer:  inferAddN,
	Fold:   foldAddN,
	Eval:   evalAddN,
	Ext:    &Info{Derived: []Derived{{Name: "N", Is: isCount}, {Name: "T"}}},
}

// AddV2 is x + y.
var AddV2 = &ir.OpDef{
	Name:   "tf.AddV2",
	Traits: arithmetic | ir.Commutative,
	In:     xYPlainNumbers,
	Out:    zPlainNumbers,
	Fold:   foldZero,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Add) },
	Ext:    &Info{Laws: LayoutAgnostic, Derived: onlyT},
}

// Atan2 is the angle of the point (x, y).
var Atan2 = &ir.OpDef{
	Name:   "tf.Atan2",
	Traits: arithmetic,
	In:     []ir.Port{{Name: "y", Type: floats}, {Name: "x", Type: floats}},
	Out:    []ir.Port{{Name: "z", Type: floats}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Atan2) },
	Ext:    typedT,
}

// BitwiseAnd is x & y.
var BitwiseAnd = &ir.OpDef{
	Name:   "tf.BitwiseAnd",
	Traits: broadcasting | ir.Commutative | ir.Exact,
	In:     xYIntegers,
	Out:    zIntegers,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.And) },
	Ext:    typedT,
}

// BitwiseOr is x | y.
var BitwiseOr = &ir.OpDef{
	Name:   "tf.BitwiseOr",
	Traits: broadcasting | ir.Commutative | ir.Exact,
	In:     xYIntegers,
	Out:    zIntegers,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Or) },
	Ext:    typedT,
}

// BitwiseXor is x ^ y.
var BitwiseXor = &ir.OpDef{
	Name:   "tf.BitwiseXor",
	Traits: broadcasting | ir.Commutative | ir.Exact,
	In:     xYIntegers,
	Out:    zIntegers,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Xor) },
	Ext:    typedT,
}

// ClipByValue is max(min(t, clip_value_max), clip_value_min).
var ClipByValue = &ir.OpDef{
	Name:   "tf.ClipByValue",
	Traits: ir.Pure | ir.SameElementType | ir.Elementwise | ir.Exact,
	In: []ir.Port{
		{Name: "x", Type: quantizedOrNumbers},
		{Name: "clip_value_min", Type: quantizedOrNumbers},
		{Name: "clip_value_max", Type: quantizedOrNumbers},
	},
	Out:   []ir.Port{{Name: "output", Type: quantizedOrNumbers}},
	Infer: inferLikeFirst,
	Eval:  evalClipByValue,
	Ext:   typedT,
}

// Complex joins a real and an imaginary part.
var Complex = &ir.OpDef{
	Name:   "tf.Complex",
	Traits: broadcasting | ir.Exact,
	In:     []ir.Port{{Name: "real", Type: wideFloats}, {Name: "imag", Type: wideFloats}},
	Out:    []ir.Port{{Name: "out", Type: complexes}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Complex(f.In[0], f.In[1]) },
	Ext:    typedTout,
}

// Div is x / y; integers round toward zero.
var Div = &ir.OpDef{
	Name:   "tf.Div",
	Traits: arithmetic,
	In:     xYPlainNumbers,
	Out:    zPlainNumbers,
	Fold:   foldOne,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Div) },
	Ext:    typedT,
}

// DivNoNan is x / y, or 0 where y is 0.
var DivNoNan = &ir.OpDef{
	Name:   "tf.DivNoNan",
	Traits: arithmetic,
	In:     xYInexact,
	Out:    zInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.DivNoNaN) },
	Ext:    typedT,
}

// FloorDiv is x / y, rounded down.
var FloorDiv = &ir.OpDef{
	Name:   "tf.FloorDiv",
	Traits: broadcasting,
	In:     xYPlainNumbers,
	Out:    zPlainNumbers,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.FloorDiv) },
	Ext:    typedT,
}

// FloorMod is the remainder of FloorDiv, which has y's sign.
var FloorMod = &ir.OpDef{
	Name:   "tf.FloorMod",
	Traits: arithmetic | ir.Exact,
	In:     xYReals,
	Out:    zReals,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.FloorMod) },
	Ext:    typedT,
}

// LeftShift is x << y.
var LeftShift = &ir.OpDef{
	Name:   "tf.LeftShift",
	Traits: broadcasting | ir.Exact,
	In:     xYIntegers,
	Out:    zIntegers,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return shift(f, kernels.ShiftLeft) },
	Ext:    typedT,
}

// LogicalAnd is x && y.
var LogicalAnd = &ir.OpDef{
	Name:   "tf.LogicalAnd",
	Traits: broadcasting | ir.Commutative | ir.Exact,
	In:     []ir.Port{{Name: "x", Type: bools}, {Name: "y", Type: bools}},
	Out:    zBools,
	Fold:   foldLogicalAnd,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.And) },
}

// LogicalOr is x || y.
var LogicalOr = &ir.OpDef{
	Name:   "tf.LogicalOr",
	Traits: broadcasting | ir.Commutative | ir.Exact,
	In:     []ir.Port{{Name: "x", Type: bools}, {Name: "y", Type: bools}},
	Out:    zBools,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Or) },
}

// Maximum is the greater, or NaN if either is.
var Maximum = &ir.OpDef{
	Name:   "tf.Maximum",
	Traits: arithmetic | ir.Exact,
	In:     xYReals,
	Out:    zReals,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Max) },
	Ext:    typedT,
}

// Minimum is the lesser, or NaN if either is.
var Minimum = &ir.OpDef{
	Name:   "tf.Minimum",
	Traits: arithmetic | ir.Exact,
	In:     xYReals,
	Out:    zReals,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Min) },
	Ext:    typedT,
}

// Mod is the remainder of TruncateDiv, which has x's sign.
var Mod = &ir.OpDef{
	Name:   "tf.Mod",
	Traits: arithmetic | ir.Exact,
	In:     []ir.Port{{Name: "x", Type: floatsOrIndices}, {Name: "y", Type: floatsOrIndices}},
	Out:    []ir.Port{{Name: "z", Type: floatsOrIndices}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Rem) },
	Ext:    typedT,
}

// Mul is x · y.
var Mul = &ir.OpDef{
	Name:   "tf.Mul",
	Traits: arithmetic | ir.Commutative,
	In:     xYPlainNumbers,
	Out:    zPlainNumbers,
	Fold:   foldOne,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Mul) },
	Ext:    typedT,
}

// MulNoNan is x · y, or 0 where y is 0.
var MulNoNan = &ir.OpDef{
	Name:   "tf.MulNoNan",
	Traits: broadcasting,
	In:     xYInexact,
	Out:    zInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.MulNoNaN) },
	Ext:    typedT,
}

// Pow is x to the y.
var Pow = &ir.OpDef{
	Name:   "tf.Pow",
	Traits: arithmetic,
	In:     []ir.Port{{Name: "x", Type: signedNumbers}, {Name: "y", Type: signedNumbers}},
	Out:    []ir.Port{{Name: "z", Type: signedNumbers}},
	Fold:   foldPow,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Pow) },
	Ext:    typedT,
}

// RealDiv is x / y.
var RealDiv = &ir.OpDef{
	Name:   "tf.RealDiv",
	Traits: broadcasting,
	In:     xYPlainNumbers,
	Out:    zPlainNumbers,
	Fold:   foldOne,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Div) },
	Ext:    typedT,
}

// RightShift is x >> y.
var RightShift = &ir.OpDef{
	Name:   "tf.RightShift",
	Traits: broadcasting | ir.Exact,
	In:     xYIntegers,
	Out:    zIntegers,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return shift(f, kernels.ShiftRight) },
	Ext:    typedT,
}

// SquaredDifference is (x - y)².
var SquaredDifference = &ir.OpDef{
	Name:   "tf.SquaredDifference",
	Traits: broadcasting | ir.Commutative,
	In:     []ir.Port{{Name: "x", Type: wideSigned}, {Name: "y", Type: wideSigned}},
	Out:    []ir.Port{{Name: "z", Type: wideSigned}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.SquaredDifference) },
	Ext:    typedT,
}

// Sub is x - y.
var Sub = &ir.OpDef{
	Name:   "tf.Sub",
	Traits: arithmetic,
	In:     xYPlainNumbers,
	Out:    zPlainNumbers,
	Fold:   foldZero,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Sub) },
	Ext:    typedT,
}

// TruncateDiv is x / y, rounded toward zero.
var TruncateDiv = &ir.OpDef{
	Name:   "tf.TruncateDiv",
	Traits: broadcasting,
	In:     xYPlainNumbers,
	Out:    zPlainNumbers,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.TruncDiv) },
	Ext:    typedT,
}

// TruncateMod is another name of Mod.
var TruncateMod = &ir.OpDef{
	Name:   "tf.TruncateMod",
	Traits: arithmetic | ir.Exact,
	In:     []ir.Port{{Name: "x", Type: floatsOrIndices}, {Name: "y", Type: floatsOrIndices}},
	Out:    []ir.Port{{Name: "z", Type: floatsOrIndices}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Rem) },
	Ext:    typedT,
}

// Xdivy is x / y, or 0 where x is 0.
var Xdivy = &ir.OpDef{
	Name:   "tf.Xdivy",
	Traits: arithmetic,
	In:     xYInexact,
	Out:    zInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Xdivy) },
	Ext:    typedT,
}

// Xlog1py is x · log(1 + y), or 0 where x is 0.
var Xlog1py = &ir.OpDef{
	Name:   "tf.Xlog1py",
	Traits: ir.Pure | ir.SameElementType | ir.Elementwise,
	In:     xYInexact,
	Out:    zInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Xlog1py) },
	Ext:    typedT,
}

// Xlogy is x · log(y), or 0 where x is 0.
var Xlogy = &ir.OpDef{
	Name:   "tf.Xlogy",
	Traits: arithmetic,
	In:     xYInexact,
	Out:    zInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Xlogy) },
	Ext:    typedT,
}

// shift refuses the counts whose result TensorFlow leaves to the implementation: its CPU kernels and XLA differ on them.
func shift(f *ir.Frame, op kernels.BinaryOp) *tensor.Tensor {
	counts := f.In[1]
	if width := 8 * counts.DType.Size(); !tensor.Identical(counts, f.Clip(counts, 0, float64(width-1))) {
		tensor.Failf("a shift count is negative, or not below the width of %d bits", width)
	}
	return binary(f, op)
}
