package kernels

import (
	"math"

	"github.com/assay/assay/kernels/internal/fixed"
	"github.com/assay/assay/kernels/internal/grid"
	"github.com/assay/assay/tensor"
)

// weighing computes a layer's sums over tensors of one integer type.
type weighing func(out, x, w *tensor.Tensor)

func (l *layer) multiplyQuantized(products []grid.Product, work int) {
	if !l.multiplyFast(products, work) {
		l.quantized(func(out, x, w *tensor.Tensor) { l.c.sumProducts(out, x, w, products, work) })
	}
}

func (l *layer) multiplyHybrid(products []grid.Product) {
	l.hybrid(func(out, x, w *tensor.Tensor) { l.c.sumProducts(out, x, w, products, out.Len()) })
}

// quantized sums the operands less their zero points, and rescales the sums to the result's steps.
func (l *layer) quantized(sum weighing) {
	c := l.c
	wide := l.x.DType.Size() > 1 && (l.bias == nil || l.bias.DType == tensor.I64)
	sums := c.New(tensor.I64, l.out.Shape...)
	sum(sums, c.centered(l.x), c.centeredWeights(l.w))
	multipliers := l.multipliers()
	zero := l.out.Quant.ZeroPoints[0]
	lo, hi := l.o.storedBounds(l.out)
	for i, v := range tensor.Values[int64](sums) {
		channel := i % len(multipliers)
		if l.bias != nil {
			v += l.bias.Int(channel)
		}
		if wide {
			v = int64(multipliers[channel].ApplyWide(v))
		} else {
			v = int64(multipliers[channel].Apply(int32(v)))
		}
		l.out.SetInt(i, min(max(v+zero, lo), hi))
	}
}

func (c *Context) centeredWeights(w *tensor.Tensor) *tensor.Tensor {
	return c.derived(w, centeredForm, func() any { return c.centered(w) }).(*tensor.Tensor)
}

// weightScales returns the weights' scale for each channel of the result.
func (l *layer) weightScales() []float64 {
	scales, channels := l.w.Quant.Scales, l.out.Shape[l.out.Rank()-1]
	if len(scales) == channels {
		return scales
	}
	if len(scales) != 1 {
		tensor.Failf("weights with %d scales cannot give %d channels", len(scales), channels)
	}
	all := make([]float64, channels)
	for i := range all {
		all[i] = scales[0]
	}
	return all
}

// multipliers returns what takes each channel's sums to the result's steps.
func (l *layer) multipliers() []fixed.Multiplier {
	in, _ := perTensor(l.x)
	out, _ := perTensor(l.out)
	scales := l.weightScales()
	multipliers := make([]fixed.Multiplier, len(scales))
	for i, s := range scales {
		product := float64(in) * float64(float32(s))
		if l.coarse && len(l.w.Quant.Scales) == 1 {
			product = float64(float32(product))
		}
		multipliers[i] = fixed.NewMultiplier(product / float64(out))
	}
	return multipliers
}

// hybrid multiplies floats by quantized weights as TFLite does: it quantizes each
// batch of x to 8 bits over that batch's own range, sums integers, and scales back.
func (l *layer) hybrid(sum weighing) {
	c, x := l.c, tensor.Values[float32](l.x)
	size := l.rowSize
	if size == 0 {
		size = tensor.Count(l.x.Shape[1:])
	}
	steps := c.New(tensor.I64, l.x.Shape...)
	scales := make([]float32, max(len(x)/max(size, 1), 1))
	for b := range scales {
		scales[b] = quantizeRow(tensor.Values[int64](steps)[b*size:], x[b*size:][:size], l.o.Symmetric)
	}
	sums := c.New(tensor.I64, l.out.Shape...)
	sum(sums, steps, c.centeredWeights(l.w))
	out, weights := tensor.Values[float32](l.out), l.weightScales()
	each := len(out) / len(scales)
	for i, v := range tensor.Values[int64](sums) {
		out[i] = float32(v) * float32(scales[i/each]*float32(weights[i%len(weights)]))
	}
	l.finish()
}

// quantizeRow writes x in 8-bit steps, less their zero point, and returns the size of a step.
func quantizeRow(steps []int64, x []float32, symmetric bool) float32 {
	var lo, hi float32
	for _, v := range x {
		lo, hi = min(lo, v), max(hi, v)
	}
	if lo == hi {
		clear(steps[:len(x)])
		return 1
	}
	if symmetric {
		extent := max(-lo, hi)
		for i, v := range x {
			steps[i] = int64(min(max(math.Round(float64(v*(127/extent))), -127), 127))
		}
		return extent / 127
	}
	scale := (float64(hi) - float64(lo)) / 255
	zero := math.Round(min(max(-128-float64(lo)/scale, -128), 127))
	inverse := 1 / float32(scale)
	for i, v := range x {
		steps[i] = int64(min(max(math.Round(float64(float32(zero)+float32(v*inverse))), -128), 127) - zero)
	}
	return float32(scale)
}

// storedBounds returns the ends of a quantized result, in its stored integers.
func (o *Output) storedBounds(out *tensor.Tensor) (lo, hi int64) {
	lo, hi = out.DType.IntRange()
	if !o.Clamp {
		return lo, hi
	}
	scale, zero := perTensor(out)
	stored := func(x float64) int64 {
		return int64(min(max(float64(zero)+math.Round(float64(float32(x)/scale)), float64(lo)), float64(hi)))
	}
	return stored(o.Min), stored(o.Max)
}
