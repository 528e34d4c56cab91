package tfl

import (
	"math"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// The ops mean what TFLite's reference kernels compute, and Eval hooks here and in the other eval files say so.

// resultOf describes the op's first result to a kernel.
func resultOf(f *ir.Frame) kernels.Output {
	elem := f.Op.Type().Element()
	o := kernels.Output{DType: elem.DType}
	if elem.Quant != nil {
		o.Quant = &elem.Quant.Quant
	}
	return o
}

// activated is resultOf with the op's fused activation. The runtime clamps to the finite
// floats even without one, and treats TANH and SIGN_BIT as none outside its recurrent kernels.
func activated(f *ir.Frame) kernels.Output {
	checkChannelAxis(f)
	o := resultOf(f)
	o.Clamp, o.Min, o.Max = true, -math.MaxFloat32, math.MaxFloat32
	if o.DType == tensor.F64 {
		o.Min, o.Max = -math.MaxFloat64, math.MaxFloat64
	}
	switch f.Op.Str(ActivationAttr) {
	case "RELU":
		o.Min = 0
	case "RELU6":
		o.Min, o.Max = 0, 6
	case "RELU_N1_TO_1":
		o.Min, o.Max = -1, 1
	default:
		o.Clamp = o.DType.IsFloat()
	}
	return o
}

// afterActivation applies the activation of an op whose kernel has none, if it names one.
func afterActivation(f *ir.Frame, x *tensor.Tensor) *tensor.Tensor {
	if Activation(f.Op) == "NONE" {
		return x
	}
	o := activated(f)
	return clamp(f, x, o.Min, o.Max)
}

func clamp(f *ir.Frame, x *tensor.Tensor, lo, hi float64) *tensor.Tensor {
	if x.Quant == nil {
		return f.Clip(x, lo, hi)
	}
	o := resultOf(f)
	o.Clamp, o.Min, o.Max = true, lo, hi
	return f.QuantizedRelu(x, 1, o)
}

// unquantized returns the real numbers that x stands for. It serves the ops that have no integer kernel.
func unquantized(f *ir.Frame, x *tensor.Tensor) *tensor.Tensor {
	if x.Quant == nil {
		return x
	}
	return f.Dequantize(x, tensor.F32)
}

// inResultSteps returns an operand whose elements are about to be moved, on the result's scale.
func inResultSteps(f *ir.Frame, x *tensor.Tensor) *tensor.Tensor {
	if o := resultOf(f); x.Quant != nil && o.Quant != nil && x.Quant != o.Quant && !o.Quant.PerAxis() {
		return f.Requantize(x, o)
	}
	return x
}

func allInResultSteps(f *ir.Frame) []*tensor.Tensor {
	if f.In[0].Quant == nil {
		return f.In
	}
	parts := make([]*tensor.Tensor, len(f.In))
	for i, x := range f.In {
		parts[i] = inResultSteps(f, x)
	}
	return parts
}

func resultDType(f *ir.Frame, i int) tensor.DType {
	d := f.Op.Out(i).Type.Element().DType
	if d == tensor.Invalid {
		kernels.Unsupported("a result of type %v", f.Op.Out(i).Type)
	}
	return d
}

// intOperand reads an operand that holds one integer.
func intOperand(f *ir.Frame, i int) int {
	if f.In[i].Len() != 1 {
		tensor.Failf("operand %d must hold one number, but its shape is %v", i, f.In[i].Shape)
	}
	return int(f.In[i].Int(0))
}

func unary(f *ir.Frame, op kernels.UnaryOp) *tensor.Tensor {
	if f.In[0].Quant != nil {
		return f.QuantizedUnary(op, f.In[0], resultOf(f))
	}
	return f.Unary(op, f.In[0])
}

func binary(f *ir.Frame, op kernels.BinaryOp) *tensor.Tensor {
	if f.In[0].Quant != nil || f.In[1].Quant != nil {
		return f.QuantizedBinary(op, f.In[0], f.In[1], resultOf(f))
	}
	return f.Binary(op, f.In[0], f.In[1])
}

// arithmetic is binary with a fused activation.
func arithmetic(f *ir.Frame, op kernels.BinaryOp) *tensor.Tensor {
	switch a, b, o := f.In[0], f.In[1], activated(f); {
	case a.Quant != nil || b.Quant != nil:
		return f.QuantizedBinary(op, a, b, o)
	case !o.Clamp:
		return f.Binary(op, a, b)
	case a.DType.IsInt() && o.Max > 6:
		return f.Unary(kernels.Relu, f.Binary(op, a, b))
	default:
		return f.BinaryClipped(op, a, b, o.Min, o.Max)
	}
}

func extreme(f *ir.Frame, op kernels.BinaryOp) *tensor.Tensor {
	in := allInResultSteps(f)
	return f.Binary(op, in[0], in[1])
}

func compare(f *ir.Frame, op kernels.CompareOp) *tensor.Tensor {
	if f.In[0].Quant != nil || f.In[1].Quant != nil {
		return f.QuantizedCompare(op, f.In[0], f.In[1])
	}
	return f.Compare(op, f.In[0], f.In[1])
}

func evalAddN(f *ir.Frame) *tensor.Tensor {
	sum := unquantized(f, f.In[0])
	for _, x := range f.In[1:] {
		sum = f.Binary(kernels.Add, sum, unquantized(f, x))
	}
	return f.Requantize(sum, resultOf(f))
}

func evalRelu6(f *ir.Frame) *tensor.Tensor {
	if f.In[0].Quant != nil {
		return clamp(f, f.In[0], 0, 6)
	}
	return f.Unary(kernels.Relu6TFLite, f.In[0])
}

func evalLeakyRelu(f *ir.Frame) *tensor.Tensor {
	if f.In[0].Quant != nil {
		return f.QuantizedRelu(f.In[0], f.Op.Float("alpha"), resultOf(f))
	}
	return f.LeakyRelu(f.In[0], f.Op.Float("alpha"))
}

func evalGelu(f *ir.Frame) *tensor.Tensor {
	if f.Op.Bool("approximate") {
		return unary(f, kernels.GeluTanh)
	}
	return unary(f, kernels.Gelu)
}

func reduce(f *ir.Frame, op kernels.BinaryOp) *tensor.Tensor {
	switch x, axes, keep := f.In[0], f.In[1].Ints(), f.Op.Bool("keep_dims"); {
	case x.Quant != nil && op == kernels.Add:
		return f.QuantizedSum(x, axes, keep, false, resultOf(f))
	case x.Quant != nil && op == kernels.Mul:
		return f.QuantizedProduct(x, axes, keep, resultOf(f))
	default:
		return inResultSteps(f, f.Reduce(op, x, axes, keep))
	}
}

func evalMean(f *ir.Frame) *tensor.Tensor {
	x, axes, keep := f.In[0], f.In[1].Ints(), f.Op.Bool("keep_dims")
	if x.Quant != nil {
		return f.QuantizedSum(x, axes, keep, true, resultOf(f))
	}
	return f.Mean(x, axes, keep)
}

func segments(f *ir.Frame, op kernels.BinaryOp) *tensor.Tensor {
	return f.SegmentReduce(op, f.In[0], f.In[1], intOperand(f, 2))
}

func evalCumsum(f *ir.Frame) *tensor.Tensor {
	return f.Scan(kernels.Add, f.In[0], intOperand(f, 1), f.Op.Bool("exclusive"), f.Op.Bool("reverse"))
}

func evalStridedSlice(f *ir.Frame) *tensor.Tensor {
	spec := tf.SliceSpec(f.Op, f.In[1].Ints(), f.In[2].Ints(), f.In[3].Ints())
	spec.Offset = f.Op.Bool("offset")
	return f.StridedSlice(f.In[0], spec)
}

// evalPad serves Pad and PadV2.
func evalPad(f *ir.Frame) *tensor.Tensor {
	low, high := paddings(f)
	var value *tensor.Tensor
	if len(f.In) > 2 {
		value = inResultSteps(f, f.In[2])
	}
	return f.Pad(inResultSteps(f, f.In[0]), low, high, nil, value)
}

func evalMirrorPad(f *ir.Frame) *tensor.Tensor {
	low, high := paddings(f)
	return f.MirrorPad(f.In[0], low, high, f.Op.Str("mode") == "SYMMETRIC")
}

func paddings(f *ir.Frame) (low, high []int) {
	table := f.In[1].Ints()
	if len(table) != 2*f.In[0].Rank() || !shapes.Static(table) {
		tensor.Failf("expected two amounts of padding, neither negative, for each axis of shape %v, but got %v", f.In[0].Shape, f.In[1])
	}
	return shapes.Paddings(table)
}

func evalDilate(f *ir.Frame) *tensor.Tensor {
	gaps := f.In[1].Ints()
	for i := range gaps {
		gaps[i]--
	}
	none := make([]int, len(gaps))
	return f.Pad(f.In[0], none, none, gaps, f.In[2])
}

func evalEmbeddingLookup(f *ir.Frame) *tensor.Tensor {
	table, d := f.In[1], resultDType(f, 0)
	if table.Quant == nil || !d.IsFloat() {
		return f.Gather(table, f.In[0], 0, 0)
	}
	if table.Quant.PerAxis() {
		return f.Gather(f.Dequantize(table, d), f.In[0], 0, 0)
	}
	return f.Dequantize(f.Gather(table, f.In[0], 0, 0), d)
}

func evalBucketize(f *ir.Frame) *tensor.Tensor {
	list, _ := f.Op.Attr("boundaries").(ir.ArrayAttr)
	boundaries := make([]float64, len(list))
	for i, a := range list {
		boundaries[i] = ir.ConstantTensor(a).Float(0)
	}
	return f.Bucketize(f.In[0], boundaries)
}

func evalZerosLike(f *ir.Frame) *tensor.Tensor {
	if f.In[0].Quant != nil {
		return f.Requantize(f.Zeros(tensor.F32, f.In[0].Shape...), resultOf(f))
	}
	return f.Zeros(f.In[0].DType, f.In[0].Shape...)
}

// evalQuantize clamps to the whole range of the storage: a model has no way to record a narrower one.
func evalQuantize(f *ir.Frame) *tensor.Tensor {
	q := f.Op.Type().Quantization()
	if q == nil {
		kernels.Unsupported("a result of type %v", f.Op.Type())
	}
	whole := q.Quant
	whole.Min, whole.Max = q.FullRange()
	return f.Quantize(f.In[0], resultDType(f, 0), &whole)
}

func evalFakeQuant(f *ir.Frame) *tensor.Tensor {
	op := f.Op
	return f.FakeQuant(f.In[0], []float64{op.Float("min")}, []float64{op.Float("max")}, op.Int("num_bits"), op.Bool("narrow_range"))
}

// evalNumericVerify returns how far a quantized tensor is from its reference.
func evalNumericVerify(f *ir.Frame) *tensor.Tensor {
	return f.Binary(kernels.Sub, f.Dequantize(f.In[0], f.In[1].DType), f.In[1])
}
