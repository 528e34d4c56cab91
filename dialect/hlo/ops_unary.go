package hlo

import (
	"github.com/assay/assay/dialect/internal/read"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

var unaryOps = []*ir.OpDef{
	Abs, Cbrt, Ceil, Cosine, CountLeadingZeros, Exp, Expm1, Floor, Imag, IsFinite, Log, Log1p, Logistic, Negate, Not,
	Popcnt, Real, RoundAway, RoundEven, Rsqrt, Sign, Sine, Sqrt, Tan, Tanh,
	Convert, BitcastConvert, ReducePrecision, UniformQuantize, UniformDequantize,
}

const (
	mapping      = ir.Pure | ir.Elementwise | ir.SameShape
	exactMapping = mapping | ir.Exact
	moving       = ir.Pure | ir.Exact
)

var accuracy = []ir.AttrDef{{Name: "result_accuracy", Optional: true}}

// The functions of one element. Each has its kernel as Ext.
var (
	Cbrt              = &ir.OpDef{Name: "mhlo.cbrt", Ext: kernels.Cbrt, Traits: mapping, In: inexactOperand, Out: result, Attrs: accuracy, Syntax: &oneType, Verify: verifyCompatible, Eval: evalUnary}
	Ceil              = &ir.OpDef{Name: "mhlo.ceil", Ext: kernels.Ceil, Traits: exactMapping, In: floatOperand, Out: result, Syntax: &oneType, Verify: verifyCompatible, Eval: evalUnary}
	Cosine            = &ir.OpDef{Name: "mhlo.cosine", Ext: kernels.Cos, Traits: mapping, In: inexactOperand, Out: result, Attrs: accuracy, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalUnary}
	CountLeadingZeros = &ir.OpDef{Name: "mhlo.count_leading_zeros", Ext: kernels.LeadingZeros, Traits: exactMapping, In: intOperand, Out: result, Syntax: &oneType, Verify: verifyCompatible, Eval: evalUnary}
	Erf               = &ir.OpDef{Name: "mhlo.erf", Ext: kernels.Erf, Traits: mapping, In: floatOperand, Out: result, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalUnary}
	Exp               = &ir.OpDef{Name: "mhlo.exponential", Ext: kernels.Exp, Traits: mapping, In: inexactOperand, Out: result, Attrs: accuracy, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalUnary}
	Expm1             = &ir.OpDef{Name: "mhlo.exponential_minus_one", Ext: kernels.Expm1, Traits: mapping, In: inexactOperand, Out: result, Attrs: accuracy, Syntax: &oneType, Verify: verifyCompatible, Eval: evalUnary}
	Floor             = &ir.OpDef{Name: "mhlo.floor", Ext: kernels.Floor, Traits: exactMapping, In: floatOperand, Out: result, Syntax: &oneType, Verify: verifyCompatible, Eval: evalUnary}
	Log               = &ir.OpDef{Name: "mhlo.log", Ext: kernels.Log, Traits: mapping, In: inexactOperand, Out: result, Attrs: accuracy, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalUnary}
	Log1p             = &ir.OpDef{Name: "mhlo.log_plus_one", Ext: kernels.Log1p, Traits: mapping, In: inexactOperand, Out: result, Attrs: accuracy, Syntax: &oneType, Verify: verifyCompatible, Eval: evalUnary}
	Logistic          = &ir.OpDef{Name: "mhlo.logistic", Ext: kernels.Logistic, Traits: mapping, In: inexactOperand, Out: result, Attrs: accuracy, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalUnary}
	Negate            = &ir.OpDef{Name: "mhlo.negate", Ext: kernels.Neg, Traits: exactMapping, In: numberOperand, Out: result, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalUnary}
	Not               = &ir.OpDef{Name: "mhlo.not", Ext: kernels.Not, Traits: exactMapping, In: bitsOperand, Out: result, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalUnary}
	Popcnt            = &ir.OpDef{Name: "mhlo.popcnt", Ext: kernels.PopCount, Traits: exactMapping, In: intOperand, Out: result, Syntax: &oneType, Verify: verifyCompatible, Eval: evalUnary}
	RoundAway         = &ir.OpDef{Name: "mhlo.round_nearest_afz", Ext: kernels.RoundAway, Traits: exactMapping, In: floatOperand, Out: result, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalUnary}
	RoundEven         = &ir.OpDef{Name: "mhlo.round_nearest_even", Ext: kernels.RoundEven, Traits: exactMapping, In: floatOperand, Out: result, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalUnary}
	Rsqrt             = &ir.OpDef{Name: "mhlo.rsqrt", Ext: kernels.Rsqrt, Traits: mapping, In: inexactOperand, Out: result, Attrs: accuracy, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalUnary}
	Sign              = &ir.OpDef{Name: "mhlo.sign", Ext: kernels.Sign, Traits: exactMapping, In: numberOperand, Out: result, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalUnary}
	Sine              = &ir.OpDef{Name: "mhlo.sine", Ext: kernels.Sin, Traits: mapping, In: inexactOperand, Out: result, Attrs: accuracy, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalUnary}
	Sqrt              = &ir.OpDef{Name: "mhlo.sqrt", Ext: kernels.Sqrt, Traits: mapping, In: inexactOperand, Out: result, Attrs: accuracy, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalUnary}
	Tan               = &ir.OpDef{Name: "mhlo.tan", Ext: kernels.Tan, Traits: mapping, In: inexactOperand, Out: result, Attrs: accuracy, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalUnary}
	Tanh              = &ir.OpDef{Name: "mhlo.tanh", Ext: kernels.Tanh, Traits: mapping, In: inexactOperand, Out: result, Attrs: accuracy, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalUnary}

	Abs      = &ir.OpDef{Name: "mhlo.abs", Ext: kernels.Abs, Traits: exactMapping, In: numberOperand, Out: result, Syntax: &oneType, Infer: inferReal, Verify: verifyInferred, Fold: foldSmall, Eval: evalUnary}
	Imag     = &ir.OpDef{Name: "mhlo.imag", Ext: kernels.Imag, Traits: exactMapping, In: inexactOperand, Out: result, Syntax: &oneType, Infer: inferReal, Verify: verifyInferred, Eval: evalUnary}
	Real     = &ir.OpDef{Name: "mhlo.real", Ext: kernels.Real, Traits: exactMapping, In: inexactOperand, Out: result, Syntax: &oneType, Infer: inferReal, Verify: verifyInferred, Eval: evalUnary}
	IsFinite = &ir.OpDef{Name: "mhlo.is_finite", Ext: kernels.IsFinite, Traits: exactMapping, In: floatOperand, Out: boolResult, Syntax: &functionType, Infer: inferBool, Eval: evalUnary}
)

func evalUnary(f *ir.Frame) *tensor.Tensor {
	return stored(f, f.Unary(f.Op.Def.Ext.(kernels.UnaryOp), realOperand(f, 0)))
}

func inferReal(op *ir.Op) []*ir.Type {
	t := op.In(0).Type
	if t.Holds(ir.IsComplex) {
		t = t.WithElement(t.Element().Elem)
	}
	return []*ir.Type{t}
}

func inferBool(op *ir.Op) []*ir.Type { return []*ir.Type{op.In(0).Type.WithElement(ir.I1)} }

// Convert gives each element another type.
var Convert = &ir.OpDef{
	Name: "mhlo.convert", Traits: exactMapping, In: operand, Out: result, Syntax: &oneType,
	Fold: foldUnchanged, Eval: evalConvert,
}

// UniformQuantize rounds numbers to a quantized type.
var UniformQuantize = &ir.OpDef{
	Name: "mhlo.uniform_quantize", Traits: exactMapping, In: floatOperand, Out: result, Syntax: &oneType, Eval: evalConvert,
}

// UniformDequantize gives the numbers that quantized ones stand for.
var UniformDequantize = &ir.OpDef{
	Name: "mhlo.uniform_dequantize", Traits: mapping, In: floatOperand, Out: result, Syntax: &oneType, Eval: evalConvert,
}

func evalConvert(f *ir.Frame) *tensor.Tensor { return stored(f, computedAs(f, 0)) }

// BitcastConvert reads the bits of the elements as another type.
var BitcastConvert = &ir.OpDef{
	Name: "mhlo.bitcast_convert", Traits: moving, In: operand, Out: result, Syntax: &functionType, Verify: verifyInferred,
	Infer: func(op *ir.Op) []*ir.Type {
		shape, from, to := shapeOf(op, 0), op.In(0).Type.Element(), read.Element(op)
		switch last := len(shape) - 1; {
		case from.Width == 0 || to.Width == 0:
			return nil
		case from.Width > to.Width:
			shape = append(shape[:last+1:last+1], from.Width/to.Width)
		case from.Width < to.Width:
			require(last >= 0 && (shape[last] < 0 || shape[last] == to.Width/from.Width), "requires compatible bit widths")
			shape = shape[:last]
		}
		return []*ir.Type{ir.Tensor(to, shape...)}
	},
	Eval: func(f *ir.Frame) *tensor.Tensor { return f.Bitcast(f.In[0], resultDType(f)) },
}

// ReducePrecision rounds as a narrower float type would.
var ReducePrecision = &ir.OpDef{
	Name: "mhlo.reduce_precision", Traits: exactMapping, In: floatOperand, Out: result,
	Attrs: []ir.AttrDef{{Name: "exponent_bits", Kind: ir.AnyI32}, {Name: "mantissa_bits", Kind: ir.AnyI32}},
	Syntax: &ir.Syntax{
		Format: "operand ',' 'format' '=' @exponent_mantissa(exponent_bits, mantissa_bits) ATTRS ':' @same_operands_and_result_type",
		Parts:  parts,
	},
	Verify: func(op *ir.Op) error {
		if op.Int("exponent_bits") < 1 || op.Int("mantissa_bits") < 0 {
			return op.Errorf("exponent_bits must be at least 1, and mantissa_bits at least 0")
		}
		return verifyCompatible(op)
	},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return stored(f, f.ReducePrecision(realOperand(f, 0), f.Op.Int("exponent_bits"), f.Op.Int("mantissa_bits")))
	},
}
