package numerics

import (
	"math"
	"slices"
	"strconv"

	"github.com/assay/assay/numerics/internal/sample"
	"github.com/assay/assay/tensor"
)

// maxShrinks is how many simpler inputs are tried.
const maxShrinks = 120

// simplifications, most drastic first.
var simplifications = [...]func(float64) float64{
	func(float64) float64 { return 0 },
	func(float64) float64 { return 1 },
	func(x float64) float64 { return math.Copysign(1, x) },
	math.Round,
	func(x float64) float64 { return significant(x, 1) },
	func(x float64) float64 { return significant(x, 3) },
}

func significant(x float64, digits int) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	return short
}

// shrinker looks for a simpler input that still shows a difference.
type shrinker struct {
	*comparison
	best  *Difference
	tries int
	until int64
}

func (c *comparison) shrink(d *Difference) *Difference {
	s := shrinker{comparison: c, best: d, until: c.spent() + 8*c.allowance()}
	if c.before.program.Spent > 4*c.allowance() {
		return d // even one more try would take too long
	}
	for arg, t := range d.Inputs {
		if t == nil || t.DType == tensor.String || t.DType.IsComplex() {
			continue
		}
		n := t.Len()
		if s.simplify(arg, 0, n, simplifications[:2]) {
			continue
		}
		// Halve the part that is not zero for as long as the difference stays.
		lo, hi := 0, n
		for hi-lo > 1 {
			if mid := (lo + hi) / 2; s.simplify(arg, mid, hi, simplifications[:1]) {
				hi = mid
			} else if s.simplify(arg, lo, mid, simplifications[:1]) {
				lo = mid
			} else {
				break
			}
		}
		s.simplify(arg, lo, hi, simplifications[1:])
	}
	return s.best
}

// simplify applies to some elements of an argument the first of ways that keeps a difference.
func (s *shrinker) simplify(arg, lo, hi int, ways []func(float64) float64) bool {
	old, domain := s.best.Inputs[arg], s.params[arg].Domain
	for _, way := range ways {
		if s.tries++; s.tries > maxShrinks || s.spent() > s.until {
			return false
		}
		t := old.Clone()
		for i := lo; i < hi; i++ {
			if x := way(old.Real(i)); x != old.Real(i) && domain.Lo <= x && x <= domain.Hi {
				sample.SetReal(t, i, x)
			}
		}
		if tensor.Identical(t, old) {
			return true
		}
		inputs := slices.Clone(s.best.Inputs)
		inputs[arg] = t
		if d, _ := s.judge(inputs); d != nil {
			s.best = d
			return true
		}
	}
	return false
}
