package tf

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// Functions of one element.
var unaryOps = []*ir.OpDef{
	Abs, Acos, Acosh, Angle, Asin, Asinh, Atan, Atanh, Ceil, ComplexAbs, Conj, Cos, Cosh, Digamma, Erf, Erfc,
	Exp, Expm1, Floor, Imag, Inv, Invert, IsFinite, IsInf, IsNan, Lgamma, Log, Log1p, LogicalNot, Neg, Real,
	Reciprocal, Rint, Round, Rsqrt, Sign, Sin, Sinh, Sqrt, Square, Tan, Cast, Bucketize, OnesLike, ZerosLike,
}

// Abs is |x|.
var Abs = &ir.OpDef{
	Name:   "tf.Abs",
	Traits: mapping | ir.Exact,
	In:     []ir.Port{{Name: "x", Type: signedReals}},
	Out:    []ir.Port{{Name: "y", Type: signedReals}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Abs) },
	Ext:    &Info{Laws: Idempotent, Derived: onlyT},
}

// Acos is the arc cosine.
var Acos = &ir.OpDef{
	Name:   "tf.Acos",
	Traits: mapping,
	In:     xInexact,
	Out:    yInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Acos) },
	Ext:    typedT,
}

// Acosh is the inverse hyperbolic cosine.
var Acosh = &ir.OpDef{
	Name:   "tf.Acosh",
	Traits: mapping,
	In:     xInexact,
	Out:    yInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Acosh) },
	Ext:    typedT,
}

// Angle is the argument of a complex number.
var Angle = &ir.OpDef{
	Name:   "tf.Angle",
	Traits: converting,
	In:     inputComplexes,
	Out:    outputWideFloats,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Angle) },
	Ext:    typedTout,
}

// Asin is the arc sine.
var Asin = &ir.OpDef{
	Name:   "tf.Asin",
	Traits: mapping,
	In:     xInexact,
	Out:    yInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Asin) },
	Ext:    typedT,
}

// Asinh is the inverse hyperbolic sine.
var Asinh = &ir.OpDef{
	Name:   "tf.Asinh",
	Traits: mapping,
	In:     xInexact,
	Out:    yInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Asinh) },
	Ext:    typedT,
}

// Atan is the arc tangent.
var Atan = &ir.OpDef{
	Name:   "tf.Atan",
	Traits: mapping,
	In:     xInexact,
	Out:    yInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Atan) },
	Ext:    typedT,
}

// Atanh is the inverse hyperbolic tangent.
var Atanh = &ir.OpDef{
	Name:   "tf.Atanh",
	Traits: mapping,
	In:     xInexact,
	Out:    yInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Atanh) },
	Ext:    typedT,
}

// Ceil rounds up.
var Ceil = &ir.OpDef{
	Name:   "tf.Ceil",
	Traits: mapping | ir.Exact,
	In:     xFloats,
	Out:    yFloats,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Ceil) },
	Ext:    &Info{Laws: Idempotent, Derived: onlyT},
}

// ComplexAbs is the magnitude of a complex number.
var ComplexAbs = &ir.OpDef{
	Name:   "tf.ComplexAbs",
	Traits: converting,
	In:     []ir.Port{{Name: "x", Type: complexes}},
	Out:    []ir.Port{{Name: "y", Type: wideFloats}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Abs) },
	Ext:    typedTout,
}

// Conj is the complex conjugate.
var Conj = &ir.OpDef{
	Name:   "tf.Conj",
	Traits: mapping | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: complexOrVariant}},
	Out:    []ir.Port{{Name: "output", Type: complexOrVariant}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Conj) },
	Ext:    &Info{Laws: Involution, Derived: onlyT},
}

// Cos is the cosine.
var Cos = &ir.OpDef{
	Name:   "tf.Cos",
	Traits: mapping,
	In:     xInexact,
	Out:    yInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Cos) },
	Ext:    typedT,
}

// Cosh is the hyperbolic cosine.
var Cosh = &ir.OpDef{
	Name:   "tf.Cosh",
	Traits: mapping,
	In:     xInexact,
	Out:    yInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Cosh) },
	Ext:    typedT,
}

// Digamma is the derivative of Lgamma.
var Digamma = &ir.OpDef{
	Name:   "tf.Digamma",
	Traits: mapping,
	In:     xFloats,
	Out:    yFloats,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Digamma) },
	Ext:    typedT,
}

// Erf is the error function.
var Erf = &ir.OpDef{
	Name:   "tf.Erf",
	Traits: mapping,
	In:     xFloats,
	Out:    yFloats,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Erf) },
	Ext:    typedT,
}

// Erfc is 1 - Erf.
var Erfc = &ir.OpDef{
	Name:   "tf.Erfc",
	Traits: mapping,
	In:     xFloats,
	Out:    yFloats,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Erfc) },
	Ext:    typedT,
}

// Exp is e to the x.
var Exp = &ir.OpDef{
	Name:   "tf.Exp",
	Traits: mapping,
	In:     xInexact,
	Out:    yInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Exp) },
	Ext:    typedT,
}

// Expm1 is Exp less 1, accurate near 0.
var Expm1 = &ir.OpDef{
	Name:   "tf.Expm1",
	Traits: mapping,
	In:     xInexact,
	Out:    yInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Expm1) },
	Ext:    typedT,
}

// Floor rounds down.
var Floor = &ir.OpDef{
	Name:   "tf.Floor",
	Traits: mapping | ir.Exact,
	In:     xFloats,
	Out:    yFloats,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Floor) },
	Ext:    &Info{Laws: Idempotent, Derived: onlyT},
}

// Imag is the imaginary part.
var Imag = &ir.OpDef{
	Name:   "tf.Imag",
	Traits: converting | ir.Exact,
	In:     inputComplexes,
	Out:    outputWideFloats,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Imag) },
	Ext:    typedTout,
}

// Inv is the older name of Reciprocal.
var Inv = &ir.OpDef{
	Name:   "tf.Inv",
	Traits: mapping,
	In:     xSignedNumbers,
	Out:    ySignedNumbers,
	Eval:   evalReciprocal,
	Ext:    typedT,
}

// Invert flips each bit.
var Invert = &ir.OpDef{
	Name:   "tf.Invert",
	Traits: mapping | ir.Exact,
	In:     []ir.Port{{Name: "x", Type: integers}},
	Out:    []ir.Port{{Name: "y", Type: integers}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Not) },
	Ext:    &Info{Laws: Involution, Derived: onlyT},
}

// IsFinite is true but for infinities and NaN.
var IsFinite = &ir.OpDef{
	Name:   "tf.IsFinite",
	Traits: converting | ir.Exact,
	In:     xFloats,
	Out:    yBools,
	Infer:  inferPredicate,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.IsFinite) },
	Ext:    typedT,
}

// IsInf is true for either infinity.
var IsInf = &ir.OpDef{
	Name:   "tf.IsInf",
	Traits: converting | ir.Exact,
	In:     xFloats,
	Out:    yBools,
	Infer:  inferPredicate,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.IsInf) },
	Ext:    typedT,
}

// IsNan is true for NaN.
var IsNan = &ir.OpDef{
	Name:   "tf.IsNan",
	Traits: converting | ir.Exact,
	In:     xFloats,
	Out:    yBools,
	Infer:  inferPredicate,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.IsNaN) },
	Ext:    typedT,
}

// Lgamma is log |Γ(x)|.
var Lgamma = &ir.OpDef{
	Name:   "tf.Lgamma",
	Traits: mapping,
	In:     xFloats,
	Out:    yFloats,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Lgamma) },
	Ext:    typedT,
}

// Log is the natural logarithm.
var Log = &ir.OpDef{
	Name:   "tf.Log",
	Traits: mapping,
	In:     xInexact,
	Out:    yInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Log) },
	Ext:    typedT,
}

// Log1p is Log of 1 + x, accurate near 0.
var Log1p = &ir.OpDef{
	Name:   "tf.Log1p",
	Traits: mapping,
	In:     xInexact,
	Out:    yInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Log1p) },
	Ext:    typedT,
}

// LogicalNot is !x.
var LogicalNot = &ir.OpDef{
	Name:   "tf.LogicalNot",
	Traits: mapping | ir.Exact,
	In:     []ir.Port{{Name: "x", Type: bools}},
	Out:    yBools,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Not) },
	Ext:    &Info{Laws: Involution},
}

// Neg is -x.
var Neg = &ir.OpDef{
	Name:   "tf.Neg",
	Traits: mapping | ir.Exact,
	In:     xSignedNumbers,
	Out:    ySignedNumbers,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Neg) },
	Ext:    &Info{Laws: Involution, Derived: onlyT},
}

// Real is the real part.
var Real = &ir.OpDef{
	Name:   "tf.Real",
	Traits: converting | ir.Exact,
	In:     inputComplexes,
	Out:    outputWideFloats,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Real) },
	Ext:    typedTout,
}

// Reciprocal is 1/x.
var Reciprocal = &ir.OpDef{
	Name:   "tf.Reciprocal",
	Traits: mapping,
	In:     xSignedNumbers,
	Out:    ySignedNumbers,
	Eval:   evalReciprocal,
	Ext:    &Info{Laws: Involution, Derived: onlyT},
}

// Rint rounds to the nearest integer, ties to even.
var Rint = &ir.OpDef{
	Name:   "tf.Rint",
	Traits: mapping | ir.Exact,
	In:     xFloats,
	Out:    yFloats,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.RoundEven) },
	Ext:    &Info{Laws: Idempotent, Derived: onlyT},
}

// Round is Rint, and takes integers too.
var Round = &ir.OpDef{
	Name:   "tf.Round",
	Traits: mapping | ir.Exact,
	In:     xSignedNumbers,
	Out:    ySignedNumbers,
	Eval:   evalRound,
	Ext:    &Info{Laws: Idempotent, Derived: onlyT},
}

// Rsqrt is 1/√x.
var Rsqrt = &ir.OpDef{
	Name:   "tf.Rsqrt",
	Traits: mapping,
	In:     xInexact,
	Out:    yInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Rsqrt) },
	Ext:    typedT,
}

// Sign is -1, 0 or 1; NaN stays NaN.
var Sign = &ir.OpDef{
	Name:   "tf.Sign",
	Traits: mapping | ir.Exact,
	In:     xSignedNumbers,
	Out:    ySignedNumbers,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Sign) },
	Ext:    &Info{Laws: Idempotent, Derived: onlyT},
}

// Sin is the sine.
var Sin = &ir.OpDef{
	Name:   "tf.Sin",
	Traits: mapping,
	In:     xInexact,
	Out:    yInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Sin) },
	Ext:    typedT,
}

// Sinh is the hyperbolic sine.
var Sinh = &ir.OpDef{
	Name:   "tf.Sinh",
	Traits: mapping,
	In:     xInexact,
	Out:    yInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Sinh) },
	Ext:    typedT,
}

// Sqrt is √x.
var Sqrt = &ir.OpDef{
	Name:   "tf.Sqrt",
	Traits: mapping,
	In:     xInexact,
	Out:    yInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Sqrt) },
	Ext:    typedT,
}

// Square is x·x.
var Square = &ir.OpDef{
	Name:   "tf.Square",
	Traits: mapping,
	In:     []ir.Port{{Name: "x", Type: plainNumbers}},
	Out:    []ir.Port{{Name: "y", Type: plainNumbers}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Square) },
	Ext:    typedT,
}

// Tan is the tangent.
var Tan = &ir.OpDef{
	Name:   "tf.Tan",
	Traits: mapping,
	In:     xInexact,
	Out:    yInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Tan) },
	Ext:    typedT,
}

// Cast converts to the result's element type.
var Cast = &ir.OpDef{
	Name:   "tf.Cast",
	Traits: converting | ir.Exact,
	In:     xAnyData,
	Out:    yAnyData,
	Attrs:  []ir.AttrDef{{Name: "Truncate", Kind: ir.AnyBool, Optional: true, Default: no}},
	Fold:   foldSameType,
	Eval:   evalCast,
	Ext:    &Info{Derived: []Derived{{Name: "DstT", Result: true}, {Name: "SrcT"}}},
}

// Bucketize counts the boundaries that are at most x.
var Bucketize = &ir.OpDef{
	Name:   "tf.Bucketize",
	Traits: converting | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: bucketed}},
	Out:    []ir.Port{{Name: "output", Type: i32s}},
	Attrs:  []ir.AttrDef{{Name: "boundaries", Kind: ir.AnyF32Array}},
	Eval:   evalBucketize,
	Ext:    typedT,
}

// OnesLike is ones in x's shape.
var OnesLike = &ir.OpDef{
	Name:   "tf.OnesLike",
	Traits: mapping | ir.Exact,
	In:     []ir.Port{{Name: "x", Type: plainOrBools}},
	Out:    []ir.Port{{Name: "y", Type: plainOrBools}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Fill(f.In[0].Shape, number(f.In[0], 1)) },
	Ext:    &Info{Laws: Idempotent, Derived: onlyT},
}

// ZerosLike is zeros in x's shape.
var ZerosLike = &ir.OpDef{
	Name:   "tf.ZerosLike",
	Traits: mapping | ir.Exact,
	In:     xAnyData,
	Out:    yAnyData,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Zeros(f.In[0].DType, f.In[0].Shape...) },
	Ext:    &Info{Laws: Idempotent, Derived: onlyT},
}
