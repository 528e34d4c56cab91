package ir

import "math"

// narrowestRange is the least width of a quantized range; a narrower one is widened around zero.
const narrowestRange = 1e-6

// UniformOver returns the quantization that spreads the stored values from least to greatest
// over each range. Its storage is the narrowest of 4, 8, 16 and 32 bits that has the given bits.
// With narrow, the least stored value is not used. With one range, axis is -1.
func UniformOver(bits int, signed, narrow bool, expressed *Type, mins, maxs []float64, axis int) Quant {
	q := Quant{Bits: 4, Signed: signed, Expressed: expressed}
	for q.Bits < min(bits, 32) {
		q.Bits *= 2
	}
	q.Axis = axis
	if q.Min, q.Max = q.FullRange(); narrow {
		q.Min++
	}
	q.Cover(mins, maxs)
	return q
}

// Cover sets the scales and zero points so that Min and Max stand for the ends
// of each range, as nearly as they can while zero is exact.
func (q *Quant) Cover(mins, maxs []float64) {
	q.Scales, q.ZeroPoints = make([]float64, len(mins)), make([]int64, len(mins))
	first, last := float64(q.Min), float64(q.Max)
	for i, lo := range mins {
		hi := maxs[i]
		if hi-lo < narrowestRange {
			lo, hi = -narrowestRange/2, narrowestRange/2
		}
		scale := (hi - lo) / (last - first)
		// Either end gives the zero point; the one of smaller terms rounds less.
		zero := last - hi/scale
		if math.Abs(first)+math.Abs(lo/scale) < math.Abs(last)+math.Abs(hi/scale) {
			zero = first - lo/scale
		}
		q.Scales[i], q.ZeroPoints[i] = scale, int64(math.Round(min(max(zero, first), last)))
	}
}
