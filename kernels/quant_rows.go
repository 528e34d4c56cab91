package kernels

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/assay/assay/kernels/internal/fixed"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// mapStepRows rewrites, in place, each row of x along its last axis. Both count from their zero points.
func (c *Context) mapStepRows(x *tensor.Tensor, o *Output, f func(row []int32)) *tensor.Tensor {
	if x.Rank() == 0 {
		tensor.Failf("the input needs rank 1 or more")
	}
	out := c.quantizedLike(o, x.Shape)
	_, from := perTensor(x)
	_, to := perTensor(out)
	lo, hi := out.DType.IntRange()
	if x.Len() == 0 {
		return out
	}
	wide := c.New(tensor.I32, x.Shape...)
	loopsOf(x.DType).cast(wide, x.Bytes)
	for row := range slices.Chunk(tensor.Values[int32](wide), x.Shape[x.Rank()-1]) {
		subtract(row, from)
		f(row)
		for i, v := range row {
			row[i] = min(max(v+to, int32(lo)), int32(hi))
		}
	}
	loopsOf(tensor.I32).cast(out, wide.Bytes)
	return out
}

// QuantizedSoftmax is [Context.Softmax] of a quantized tensor. TFLite's
// integer kernels need a result that spans 0 to 1; any other goes through floats.
func (c *Context) QuantizedSoftmax(x *tensor.Tensor, beta float64, o Output) *tensor.Tensor {
	scale, _ := perTensor(x)
	steps := func(n float64) bool { return oneScale(o.Quant) && math.Abs(o.Quant.Scales[0]*n-1) < 0.001 }
	switch outBits := 8 * o.DType.Size(); {
	case beta <= 0:
	case x.DType.Size() == 1 && outBits <= 16 && steps(float64(int(1)<<outBits)):
		return c.mapStepRows(x, &o, softmax8(beta*float64(scale), int32(outBits)))
	case x.DType == tensor.I16 && o.DType == tensor.I16 && steps(1<<15):
		return c.mapStepRows(x, &o, softmax16(float64(scale*float32(beta))))
	}
	return c.Requantize(c.Softmax(c.Dequantize(x, tensor.F32), beta), o)
}

func softmax8(scale float64, outBits int32) func(row []int32) {
	const diffBits, sumBits = 5, 12 // before the point
	m := fixed.NewMultiplier(min(scale*(1<<(31-diffBits)), math.MaxInt32))
	var exps [256]int32 // of each distance from the top, plus one, once it is needed
	return func(row []int32) {
		top, sum := slices.Max(row), int32(0)
		for i, v := range row {
			e := &exps[top-v]
			if *e == 0 {
				if *e = 1; int64(top-v)<<max(m.Shift, 0) <= (1<<diffBits-1)<<(31-diffBits) {
					*e += fixed.Wide.Exp(m.Apply(v-top), diffBits)
				}
			}
			row[i] = *e - 1
			sum += fixed.RoundShift(row[i], sumBits)
		}
		zeros := int32(bits.LeadingZeros32(uint32(sum)))
		inverse := fixed.Wide.OneOverOnePlus(int32(uint32(sum)<<zeros - 1<<31))
		for i, e := range row {
			row[i] = fixed.RoundShift(fixed.Mul(inverse, e), sumBits-zeros+31-outBits)
		}
	}
}

// softmaxTables are e^x from -10 to 0, and 1/(1+x) from 0 to 1.
var softmaxTables = sync.OnceValues(func() (exp, inverse *fixed.Table) {
	const steps = math.MaxUint16
	unit := fixed.RangeOf(float64(float32(2.0/steps)), 0)
	return fixed.NewTable(fixed.RangeOf(float64(float32(10.0/steps)), math.MaxInt16), unit, math.Exp),
		fixed.NewTable(fixed.RangeOf(float64(float32(1.0/steps)), math.MinInt16), unit, func(x float64) float64 { return 1 / (1 + x) })
})

func softmax16(scale float64) func(row []int32) {
	m := fixed.NewMultiplier(scale / (10.0 / math.MaxUint16))
	exp, inverse := softmaxTables()
	return func(row []int32) {
		top, sum := slices.Max(row), int64(0)
		for i, v := range row {
			row[i] = exp.At(m.Apply(v-top) + math.MaxInt16)
			sum += int64(row[i])
		}
		shift := bits.Len64(uint64(sum)) - 1
		factor := int64(inverse.At(int32((sum<<30>>shift+1<<13)>>14) - 3<<15))
		for i, e := range row {
			row[i] = int32(max((int64(e)*factor+1<<(shift-1))>>shift, 0))
		}
	}
}

// QuantizedL2Normalize is [Context.L2Normalize] of a quantized tensor.
func (c *Context) QuantizedL2Normalize(x *tensor.Tensor, epsilon float64, o Output) *tensor.Tensor {
	if x.DType.Size() > 1 || !oneScale(o.Quant) || o.Quant.Scales[0] != 1.0/128 {
		return c.Requantize(c.L2Normalize(c.Dequantize(x, tensor.F32), epsilon), o)
	}
	return c.mapStepRows(x, &o, func(row []int32) {
		var sum int32
		for _, v := range row {
			sum += v * v
		}
		m, before := fixed.InvSqrt(sum).Shifted(7), int32(0)
		if x.DType == tensor.U8 {
			m, before = m.Shifted(-7), 7
		}
		for i, v := range row {
			row[i] = m.Apply(v << before)
		}
	})
}

// QuantizedSum sums a quantized tensor along axes, or if mean is set, averages it.
func (c *Context) QuantizedSum(x *tensor.Tensor, axes []int, keep, mean bool, o Output) *tensor.Tensor {
	from, zero := perTensor(x)
	sums := c.Reduce(Add, c.Cast(x, tensor.I32), axes, keep)
	out := c.quantizedLike(&o, sums.Shape)
	to, _ := perTensor(out)
	n := x.Len() / max(out.Len(), 1)
	sums.Quant = &tensor.Quant{Scales: x.Quant.Scales, ZeroPoints: []int64{int64(zero) * int64(n)}, Axis: -1}
	if !mean && x.DType == tensor.I8 { // the one sum that TFLite scales in floats
		scale := from / to
		bias := float32(float32(-zero) * scale * float32(n))
		return c.mapSteps(out, sums, &o, func(v int32) int32 {
			return int32(roundedStep(float32(float32(v+zero*int32(n))*scale)+bias, 0, -1<<30, 1<<30))
		})
	}
	m := fixed.NewMultiplier(float64(from) / float64(to))
	if mean && n > 0 {
		shift := min(int32(bits.Len(uint(n))-1), 32, 31+m.Shift)
		m = fixed.Multiplier{Mantissa: int32(int64(m.Mantissa) << shift / int64(n)), Shift: m.Shift - shift}
	}
	return c.mapSteps(out, sums, &o, m.Apply)
}

// QuantizedProduct multiplies a quantized tensor along axes. Each factor takes an equal share of the rescaling.
func (c *Context) QuantizedProduct(x *tensor.Tensor, axes []int, keep bool, o Output) *tensor.Tensor {
	if x.Len() == 0 {
		return c.Requantize(c.Reduce(Mul, c.Dequantize(x, tensor.F32), axes, keep), o)
	}
	axes = must(shapes.Axes(axes, x.Rank()))
	factors := tensor.Values[int64](c.Transpose(c.centered(x, tensor.I64), append(shapes.Others(x.Rank(), axes), axes...)))
	out := c.quantizedLike(&o, must(shapes.Reduce(x.Shape, axes, keep)))
	from, _ := perTensor(x)
	to, zero := perTensor(out)
	lo, hi := out.DType.IntRange()
	n := len(factors) / out.Len()
	m := fixed.NewMultiplier(float64(from) / math.Pow(float64(to), 1/float64(n)))
	for i := range out.Len() {
		product := factors[i*n]
		for _, v := range factors[i*n+1 : (i+1)*n] {
			product = int64(m.ApplyWide(product * v))
		}
		out.SetInt(i, min(max(int64(m.ApplyWide(product)+zero), lo), hi))
	}
	return out
}
