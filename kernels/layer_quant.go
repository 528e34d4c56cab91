package kernels

import (
	"math"
	"slices"

	"github.com/assay/assay/kernels/internal/fixed"
	"github.com/assay/assay/kernels/internal/grid"
	"github.com/assay/assay/tensor"
)

// weighing returns a layer's sums as int32 or int64, given its input in steps from the zero point, none larger than largest.
type weighing func(steps *tensor.Tensor, largest int64) *tensor.Tensor

func (l *layer) weighProducts(products []grid.Product, work int) weighing {
	return func(steps *tensor.Tensor, largest int64) *tensor.Tensor {
		sums := l.multiplySteps(steps, largest, products, work)
		if sums == nil {
			sums = l.c.New(tensor.I64, l.out.Shape...)
			l.c.sumProducts(sums, l.c.Cast(steps, tensor.I64), l.c.centeredWeights(l.w), products, work)
		}
		return sums
	}
}

func (l *layer) weighStencils(stencils []grid.Stencil, work int) weighing {
	return func(steps *tensor.Tensor, _ int64) *tensor.Tensor {
		sums := l.c.New(tensor.I64, l.out.Shape...)
		l.c.sumStencils(sums, l.c.Cast(steps, tensor.I64), l.c.centeredWeights(l.w), stencils, work)
		return sums
	}
}

// quantized sums the operands less their zero points, and rescales the sums to the result's steps.
func (l *layer) quantized(weigh weighing) {
	_, from := perTensor(l.x)
	least, most := l.x.DType.IntRange()
	largest, stepType := max(int64(from)-least, most-int64(from)), tensor.I16
	if int64(from)-least > 1<<15 || most-int64(from) >= 1<<15 {
		stepType = tensor.I64
	}
	weighed := weigh(l.c.centered(l.x, stepType), largest)
	if l.bias == nil && l.out.Quant == nil {
		l.out = l.c.Cast(weighed, l.dtype)
		return
	}
	sums := tensor.Values[int64](l.c.Cast(weighed, tensor.I64))
	if l.bias != nil {
		bias := tensor.Values[int64](l.c.Cast(l.bias, tensor.I64))
		for row := range slices.Chunk(sums, len(bias)) {
			binaryNumber(Add, row, row, bias)
		}
	}
	if l.out.Quant != nil {
		wide := l.x.DType.Size() > 1 && (l.bias == nil || l.bias.DType == tensor.I64)
		multipliers, zero := l.multipliers(), l.out.Quant.ZeroPoints[0]
		lo, hi := l.o.storedBounds(l.out)
		for row := range slices.Chunk(sums, len(multipliers)) {
			for i, m := range multipliers {
				if wide {
					row[i] = min(max(int64(m.ApplyWide(row[i]))+zero, lo), hi)
				} else {
					row[i] = min(max(int64(m.Apply(int32(row[i]))+int32(zero)), lo), hi)
				}
			}
		}
	}
	loopsOf(tensor.I64).cast(l.out, bytesOf(sums))
}

func (c *Context) centeredWeights(w *tensor.Tensor) *tensor.Tensor {
	return c.derived(w, centeredForm, func() any { return c.centered(w, tensor.I64) }).(*tensor.Tensor)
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
func (l *layer) hybrid(weigh weighing) {
	c, x := l.c, tensor.Values[float32](l.x)
	size := l.rowSize
	if size == 0 {
		size = tensor.Count(l.x.Shape[1:])
	}
	steps := c.New(tensor.I16, l.x.Shape...)
	scales := make([]float32, max(len(x)/max(size, 1), 1))
	f := &folder{Set: c.vectors(size)}
	for b := range scales {
		scales[b] = quantizeRow(f, tensor.Values[int16](steps)[b*size:], x[b*size:][:size], l.o.Symmetric)
	}
	weighed := weigh(steps, math.MaxUint8)
	if l.scaleSumsFast(weighed, scales) {
		return
	}
	sums := tensor.Values[int64](c.Cast(weighed, tensor.I64))
	out, weights := tensor.Values[float32](l.out), l.weightScales()
	each := len(out) / len(scales)
	for row := 0; row < len(out); row += len(weights) {
		scale := scales[row/each]
		for i, w := range weights {
			out[row+i] = float32(sums[row+i]) * float32(scale*float32(w))
		}
	}
	l.finish()
}

// quantizeRow writes x in 8-bit steps, less their zero point, and returns the size of a step.
// The folder has no Set if the loops are to be plain.
func quantizeRow(f *folder, steps []int16, x []float32, symmetric bool) (scale float32) {
	var lo, hi float32
	if f.Set != nil {
		lo, hi = min(f.extreme(x, -1), 0), max(f.extreme(x, 1), 0)
	} else {
		for _, v := range x {
			if v < lo {
				lo = v
			} else if v > hi {
				hi = v
			}
		}
	}
	var inverse, zero, least float32
	switch extent := max(-lo, hi); {
	case extent == 0:
		clear(steps[:len(x)])
		return 1
	case symmetric:
		scale, inverse, least = extent/127, 127/extent, -127
	default:
		exact := (float64(hi) - float64(lo)) / 255
		scale, least = float32(exact), -128
		if inverse = 1 / scale; !math.IsInf(exact, 0) {
			zero = float32(math.Round(min(-128-float64(lo)/exact, 127)))
		}
	}
	if f.Set != nil {
		f.Steps(&steps[:len(x)][0], &x[0], len(x), inverse, zero, least, 127)
		return scale
	}
	for i, v := range x {
		steps[i] = int16(roundedStep(zero+float32(v*inverse), 0, float64(least), 127)) - int16(zero)
	}
	return scale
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
