package sample

import (
	"math"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// Domain is the values that an argument may take.
type Domain struct {
	Elem   *ir.Type
	Lo, Hi float64 // infinite where there is no bound
	Tame   Tame
}

// Tame is a way to pull numbers into the domain of ops such as log, asin and division.
type Tame uint8

// The ways to tame, in the order to try them.
const (
	Wild Tame = iota
	Positive
	Small
	Unit
	AboveOne
	Minute
	Negative
	Tames // their number
)

func (t Tame) apply(x float64) float64 {
	a := math.Abs(x)
	switch t {
	case Positive:
		return a
	case Small:
		return x / (1 + a) / 4
	case Unit:
		return (a + 0.01) / (a + 1.02)
	case AboveOne:
		return 1 + a
	case Minute:
		return x / (1 + a) / 100
	case Negative:
		return -a
	}
	return x
}

// Draw returns a tensor of the given shape for an argument, drawn from a domain.
func (s *Sampler) Draw(arg int, style *Style, d Domain, shape []int) *tensor.Tensor {
	t := tensor.New(d.Elem.DType, shape...)
	if q := d.Elem.Quant; q != nil {
		t.Quant = &q.Quant
	}
	n, draw := t.Len(), s.drawer(arg, style, d, t)
	switch {
	case n == 0:
	case style.form == splat:
		draw(0)
		repeat(t, 1)
	case style.form == sparse && d.Tame == Wild && d.Lo <= 0 && 0 <= d.Hi:
		for range 1 + min(n, Period)/64 {
			draw(s.IntN(n))
		}
	default:
		for i := range min(n, Period) {
			draw(i)
		}
		repeat(t, Period)
	}
	return t
}

// Period is how many elements of a tensor are drawn; a longer one repeats them.
// It is prime, so that the repeats line up with no row or plane.
const Period = 16381

// repeat fills t with copies of its first n elements.
func repeat(t *tensor.Tensor, n int) {
	for done := n; done < len(t.Strings); {
		done += copy(t.Strings[done:], t.Strings[:done])
	}
	for done := n * t.DType.Size(); done < len(t.Bytes); {
		done += copy(t.Bytes[done:], t.Bytes[:done])
	}
}

// drawer returns a function that draws element i of t.
func (s *Sampler) drawer(arg int, style *Style, d Domain, t *tensor.Tensor) func(i int) {
	marked := s.Landmarks.source(s, style, t, arg)
	float := func(i int) float64 {
		var x float64
		if marked != nil {
			x = marked(i)
		} else {
			x = s.float(style)
		}
		return s.confine(d.Tame.apply(x), d)
	}
	switch {
	case t.DType == tensor.String:
		return func(i int) { t.Strings[i] = [...]string{"", "a", "b", "word"}[s.IntN(4)] }
	case t.DType == tensor.Bool:
		return func(i int) { t.SetInt(i, int64(s.IntN(2))) }
	case t.DType.IsComplex():
		return func(i int) { t.SetComplex(i, complex(float(i), float(i))) }
	case t.DType.IsFloat():
		top := MaxFloat(t.DType) / 4
		return func(i int) {
			x := float(i)
			if math.Abs(x) > top {
				x = math.Mod(x, top)
			}
			t.SetFloat(i, x)
		}
	case t.Quant != nil && d.Elem.Width <= 16 && style.scale >= 1 && d.Tame == Wild && math.IsInf(d.Hi, 1):
		// Its whole range is what is ordinary for a quantized value.
		return func(i int) { t.SetInt(i, s.between(t.Quant.Min, t.Quant.Max)) }
	case t.Quant != nil && d.Elem.Width <= 16:
		return func(i int) { SetReal(t, i, float(i)) }
	}
	lo, hi := intRange(d)
	return func(i int) {
		if marked != nil {
			t.SetInt(i, min(max(saturate(marked(i)), lo), hi))
		} else {
			t.SetInt(i, s.integer(style, lo, hi))
		}
	}
}

// confine draws again, evenly, for a number outside the bounds.
func (s *Sampler) confine(x float64, d Domain) float64 {
	if d.Lo <= x && x <= d.Hi {
		return x
	}
	if math.IsInf(d.Hi, 1) {
		return 2*d.Lo - x
	}
	if math.IsInf(d.Lo, -1) {
		return 2*d.Hi - x
	}
	return d.Lo + s.Float64()*(d.Hi-d.Lo)
}

// quantizedBiasReach keeps a 32-bit quantized argument, which is a bias, from overflowing an accumulator.
const quantizedBiasReach = 1 << 12

func intRange(d Domain) (lo, hi int64) {
	lo, hi = d.Elem.DType.IntRange()
	if spare := 8*d.Elem.DType.Size() - d.Elem.Width; spare > 0 {
		lo, hi = lo>>spare, hi>>spare
	}
	if d.Elem.Quant != nil {
		return max(lo, -quantizedBiasReach), min(hi, quantizedBiasReach)
	}
	if d.Tame != Wild {
		lo = 1
	}
	lo = max(lo, saturate(math.Ceil(d.Lo)))
	return lo, max(lo, min(hi, saturate(math.Floor(d.Hi))))
}

func saturate(x float64) int64 {
	if x >= math.MaxInt64 {
		return math.MaxInt64
	}
	return int64(max(x, math.MinInt64))
}

// MaxFloat returns the largest finite value of a float type, or of a complex type's parts.
func MaxFloat(d tensor.DType) float64 {
	switch d {
	case tensor.F16:
		return 65504
	case tensor.BF16:
		return 0x1.FEp127
	case tensor.F32, tensor.C64:
		return math.MaxFloat32
	}
	return math.MaxFloat64
}

// SetReal stores the nearest that t can come to x, quantized or not.
func SetReal(t *tensor.Tensor, i int, x float64) {
	q := t.Quant
	if q == nil {
		t.SetFloat(i, x)
		return
	}
	c := t.Channel(i)
	t.SetInt(i, min(max(saturate(math.Round(x/q.Scales[c])+float64(q.ZeroPoints[c])), q.Min), q.Max))
}

// Copy sets element i of dst to element j of src, which has the same type.
func Copy(dst *tensor.Tensor, i int, src *tensor.Tensor, j int) {
	if dst.DType == tensor.String {
		dst.Strings[i] = src.Strings[j]
		return
	}
	size := dst.DType.Size()
	copy(dst.Bytes[i*size:][:size], src.Bytes[j*size:])
}
