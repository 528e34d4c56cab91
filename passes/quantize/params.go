package quantize

import (
	"math"
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// This file chooses scales and zero points, and rounds constants to them.

// scheme says how a range becomes a quantized type.
type scheme struct {
	bits      int
	signed    bool
	narrow    bool // the least stored value is not used
	symmetric bool // the range is widened to be as long on each side of zero
	legacy    bool // scales are worked out in single precision
}

// weightScheme is how weights are stored where the kernel needs a zero point of 0.
func weightScheme(bits int, legacy bool) scheme {
	return scheme{bits: bits, signed: true, narrow: true, symmetric: true, legacy: legacy}
}

// ranges is the extent of a tensor's values: in all, or for each index along an axis.
type ranges struct {
	lo, hi []float64
	axis   int // -1 if there is one range
}

func oneRange(lo, hi float64) ranges { return ranges{[]float64{lo}, []float64{hi}, -1} }

// over returns the element type that covers the ranges and zero, or nil if one is not finite.
func (s scheme) over(r ranges) *ir.Type {
	los, his := slices.Clone(r.lo), slices.Clone(r.hi)
	for i := range los {
		lo, hi := min(los[i], 0), max(his[i], 0)
		if s.symmetric {
			hi = max(hi, -lo)
			lo = -hi
		}
		if los[i], his[i] = lo, hi; !(hi-lo <= math.MaxFloat64) {
			return nil
		}
	}
	if len(los) == 0 {
		return nil
	}
	q := ir.UniformOver(s.bits, s.signed, s.narrow, ir.F32, los, his, r.axis)
	for i := range los {
		lo, steps := float32(los[i]), float32(q.Max-q.Min)
		if scale := (float32(his[i]) - lo) / steps; s.legacy && scale*steps >= 1e-6 && scale <= math.MaxFloat32 {
			q.Scales[i] = float64(scale)
			q.ZeroPoints[i] = min(max(int64(math.Round(float64(float32(q.Min)-lo/scale))), q.Min), q.Max)
		}
		if s.symmetric && s.signed {
			q.ZeroPoints[i] = 0
		}
	}
	return q.Type()
}

// channels calls visit with each run of a constant's elements that share an index along axis.
func channels(a *ir.DenseAttr, axis int, visit func(channel, start int, run []float32)) {
	values := tensor.As[float32](a.Bytes)
	count, length := 1, max(len(values), 1)
	if axis >= 0 {
		count, length = a.Type.Shape[axis], tensor.Count(a.Type.Shape[axis+1:])
	}
	for start, c := 0, 0; start < len(values); start += length {
		visit(c, start, values[start:start+length])
		if c++; c == count {
			c = 0
		}
	}
}

// maxChannels is the longest axis that gets a scale for each index.
const maxChannels = 1 << 24

// rangesOf measures a float constant, for each index along axis if it has that axis.
func rangesOf(a *ir.DenseAttr, axis int) ranges {
	count := 1
	if axis >= 0 && axis < a.Type.Rank() && a.Type.Shape[axis] <= maxChannels {
		count = a.Type.Shape[axis]
	} else {
		axis = -1
	}
	if x, ok := a.SplatValue(); ok {
		all := slices.Repeat([]float64{x}, count)
		return ranges{all, all, axis}
	}
	r := ranges{make([]float64, count), make([]float64, count), axis}
	channels(a, axis, func(c, _ int, run []float32) {
		var lo, hi, nan float32
		for _, x := range run {
			if x < lo {
				lo = x
			}
			if x > hi {
				hi = x
			}
			if x != x {
				nan = x
			}
		}
		r.lo[c], r.hi[c] = min(r.lo[c], float64(lo+nan)), max(r.hi[c], float64(hi))
	})
	return r
}

// fits reports whether q's scales are as many as the axis of t that they lie along.
func fits(q *ir.Quant, t *ir.Type) bool {
	return !q.PerAxis() || q.Axis < t.Rank() && t.Shape[q.Axis] == len(q.Scales)
}

// clips reports whether storing a constant as q moves an element by more than rounding does.
func clips(a *ir.DenseAttr, q *ir.Quant) bool {
	if !fits(q, a.Type) {
		return false
	}
	return !holds(q, rangesOf(a, q.Axis))
}

// holds reports whether each range is within a step of what q can stand for.
func holds(q *ir.Quant, r ranges) bool {
	for i := range r.lo {
		scale, zero := q.Scales[i], q.ZeroPoints[i]
		if r.lo[i] < scale*float64(q.Min-zero-1) || r.hi[i] > scale*float64(q.Max-zero+1) {
			return false
		}
	}
	return true
}

// span returns what per-tensor parameters can stand for.
func span(q *ir.Quant) ranges {
	return oneRange(q.Scales[0]*float64(q.Min-q.ZeroPoints[0]), q.Scales[0]*float64(q.Max-q.ZeroPoints[0]))
}

// stored rounds a float constant to the signless integers of q. It returns nil if it cannot.
func stored(a *ir.DenseAttr, q *ir.Quant, legacy bool) *ir.DenseAttr {
	t := a.Type.WithElement(q.Storage())
	switch {
	case !fits(q, a.Type) || t.Elem == ir.I1:
		return nil
	case a.Splat && !q.PerAxis():
		one := stored(&ir.DenseAttr{Type: ir.Tensor(ir.F32), Bytes: a.Bytes}, q, legacy)
		return ir.SplatOf(t, one.Compact())
	case a.Splat:
		a = &ir.DenseAttr{Type: a.Type, Bytes: a.Tensor().Bytes}
	}
	out := tensor.New(t.Elem.DType, t.Shape...)
	lo, hi, spare := float64(q.Min), float64(q.Max), 64-q.Bits
	channels(a, q.Axis, func(c, start int, run []float32) {
		scale, zero := q.Scales[c], float64(q.ZeroPoints[c])
		for i, x := range run {
			var v float64
			switch {
			case legacy && zero == 0:
				v = math.Round(float64(x * (1 / float32(scale))))
			case q.Bits == 8: // the converter adds the zero point first only here, which shows at halves
				v = math.Round(float64(x)/scale + zero)
			default:
				v = math.Round(float64(x)/scale) + zero
			}
			if v > hi {
				v = hi
			} else if !(v >= lo) {
				v = lo
			}
			out.SetInt(start+i, int64(v)<<spare>>spare)
		}
	})
	return ir.DenseRaw(t, out.Bytes, nil)
}

// accumulator returns the type of a bias that is added to products of values of
// the given types, times a factor. It returns nil if one is unknown, or they disagree.
func accumulator(bias *ir.Type, factors []*ir.Type, times float64, legacy bool) *ir.Type {
	q := ir.Uniform(32, true, ir.F32, 1, 0)
	for _, t := range factors {
		if t == nil || t.Quant == nil {
			return nil
		}
		scales := t.Quant.Scales
		if len(q.Scales) == 1 {
			q.Scales = slices.Repeat(q.Scales, len(scales))
		} else if len(scales) != 1 && len(scales) != len(q.Scales) {
			return nil
		}
		for i := range q.Scales {
			q.Scales[i] *= scales[i%len(scales)]
		}
	}
	for i := range q.Scales {
		if q.Scales[i] *= times; legacy {
			q.Scales[i] = float64(float32(q.Scales[i]))
		}
	}
	if len(q.Scales) > 1 {
		q.Axis, q.ZeroPoints = max(bias.Rank()-1, 0), make([]int64, len(q.Scales))
	}
	return q.Type()
}

// withSign returns the type that stands for the same numbers as q, in signed or unsigned storage.
func withSign(q ir.Quant, signed bool) *ir.Type {
	before, _ := q.FullRange()
	q.Signed = signed
	after, _ := q.FullRange()
	q.Min, q.Max, q.ZeroPoints = q.Min+after-before, q.Max+after-before, slices.Clone(q.ZeroPoints)
	for i := range q.ZeroPoints {
		q.ZeroPoints[i] += after - before
	}
	return q.Type()
}
