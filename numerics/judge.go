package numerics

import (
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/assay/assay/numerics/internal/sample"
	"github.com/assay/assay/tensor"
)

const (
	// noiseRounds is how often each function is run with noise before a gap is called a difference.
	noiseRounds = 24
	// A round closes a good share of the gaps that rounding made. So if earlyRounds leave
	// nine in ten of manyGaps open, a large function is spared the rest.
	earlyRounds, manyGaps = 6, 4096
	// gapsAtOnce bounds the memory that the gaps of a large result take.
	gapsAtOnce = 1 << 21
	// margin widens the spread that noise gave, which is only a sample.
	margin = 1.5
	// nearOverflow is the share of its exponent range past which the original
	// comes so close to overflowing that the rewritten function may.
	nearOverflow = 0.7
)

var (
	errSaturated = errors.New("a quantized value saturates")
	errUnstable  = errors.New("rounding decides a shape")
)

// rewrittenError is what kept the rewritten function, rather than the original, from giving a verdict.
type rewrittenError struct{ error }

func (e rewrittenError) Unwrap() error { return e.error }

// judge runs both functions on one input. It returns nil and nil if they agree,
// and an error if the input proves nothing.
func (c *comparison) judge(inputs []*tensor.Tensor) (*Difference, error) {
	want, err := c.before.watched(inputs, true)
	if err != nil {
		return nil, err
	}
	if c.misfit != nil {
		return &Difference{Inputs: inputs, Before: want, Failure: c.misfit, Element: -1}, nil
	}
	got, err := c.after.watched(inputs, false)
	if err != nil && beyondUs(c.before.ctx, err) {
		return nil, rewrittenError{err}
	}
	d := &Difference{Inputs: inputs, Before: want, After: got, Failure: err, Element: -1}
	if err == nil {
		d.Result = otherShape(want, got)
	}
	if err != nil || d.Result >= 0 {
		if c.shapesAreUnstable(d) {
			return nil, errUnstable
		}
		return d, nil
	}
	var gaps []gap
	for batch := range c.gapsOf(want, got) {
		if gaps = c.unexplained(d, batch); len(gaps) > 0 {
			break
		}
	}
	switch seen := &c.after.watch; {
	case len(gaps) == 0:
		return nil, nil
	case seen.overflowed && c.before.watch.peak > nearOverflow:
		return nil, errOverflow
	case seen.saturated && !c.before.ranged:
		// Nothing in the original says that this input is one that the scales were meant for.
		return nil, errSaturated
	}
	d.Result, d.Element = gaps[0].result, gaps[0].index
	if want[d.Result].DType.IsComplex() {
		d.Element /= 2
	}
	return d, nil
}

// otherShape returns the first result whose shapes differ, or -1.
func otherShape(a, b []*tensor.Tensor) int {
	for i, t := range a {
		if (t == nil) != (b[i] == nil) || t != nil && !slices.Equal(t.Shape, b[i].Shape) {
			return i
		}
	}
	return -1
}

// shapesAreUnstable reports whether noise alone can give each function the other's shapes.
func (c *comparison) shapesAreUnstable(d *Difference) bool {
	for round := range noiseRounds / 2 {
		sparePlain := allPlain(d.Inputs)
		if moved := c.before.noisy(d.Inputs, round, sparePlain); moved != nil && d.After != nil && otherShape(moved, d.After) < 0 {
			return true
		}
		if moved := c.after.noisy(d.Inputs, round, sparePlain); moved != nil && otherShape(moved, d.Before) < 0 {
			return true
		}
	}
	return false
}

// noisy runs the function with one round of noise. It returns nil if that fails.
func (s *subject) noisy(inputs []*tensor.Tensor, round int, sparePlain bool) []*tensor.Tensor {
	if round == 0 && s.ranged {
		return s.unrounded(inputs)
	}
	n := newNoise(s, round, sparePlain)
	results, _ := s.run(inputs, n.before, n.after)
	return results
}

// gap is an element, or a part of a complex one, on which the results are not equal.
type gap struct {
	result, index int
	sides         [2]band
}

// band is a value, and the span that noise moves it over.
type band struct {
	value, lo, hi float64
	nan           bool // it is NaN, or noise can make it so
}

func bandOf(x float64) band {
	if x != x {
		return band{x, math.Inf(1), math.Inf(-1), true}
	}
	return band{x, x, x, false}
}

func (b *band) include(x float64, integer bool) {
	if x != x {
		b.nan = true
		return
	}
	b.lo, b.hi = min(b.lo, x), max(b.hi, x)
	if integer && b.hi-b.lo > 1+math.Abs(b.value)/1000 {
		// An integer that noise makes jump is an index among near ties, and could be any of them.
		b.lo, b.hi = math.Inf(-1), math.Inf(1)
	}
}

// reach returns the span with its margin, and as wide on either side.
func (b band) reach() (lo, hi float64) {
	spread := margin * max(b.value-b.lo, b.hi-b.value)
	if spread < math.Inf(1) {
		return b.value - spread, b.value + spread
	}
	return b.lo, b.hi
}

func (g gap) closed() bool {
	a, b := g.sides[0], g.sides[1]
	if a.lo == a.hi && b.lo == b.hi && a.value == b.value {
		return false // they differ in bits that a float64 does not hold, or they are strings
	}
	if a.nan && b.value != b.value {
		return true
	}
	aLo, aHi := a.reach()
	bLo, bHi := b.reach()
	return aLo <= bHi && bLo <= aHi
}

// gross reports whether the gap is no residue of rounding at the scale of plain numbers.
func (g gap) gross() bool {
	a, b := g.sides[0].value, g.sides[1].value
	return !(math.Abs(a-b) < 0.01*max(1, math.Abs(a), math.Abs(b)))
}

// gapsOf yields, in batches, the elements that differ by more than their last bits, and than the test allows.
func (c *comparison) gapsOf(want, got []*tensor.Tensor) iter.Seq[[]gap] {
	return func(yield func([]gap) bool) {
		var gaps []gap
		for r, a := range want {
			b := got[r]
			if a == nil || a.DType == tensor.Invalid || a.Quant == b.Quant && tensor.Identical(a, b) {
				continue
			}
			if a.DType.IsInt() && b.DType.IsInt() && (a.Quant == nil || b.Quant == nil) {
				a, b = a.WithQuant(nil), &tensor.Tensor{DType: a.DType, Shape: b.Shape, Bytes: b.Bytes}
				want[r], got[r] = a, b
			}
			a, b = realParts(a), realParts(b)
			for i := range a.Len() {
				if !c.alike(a, b, i) {
					gaps = append(gaps, gap{r, i, [2]band{bandOf(valueAt(a, i)), bandOf(valueAt(b, i))}})
				}
				if len(gaps) == gapsAtOnce {
					if !yield(gaps) {
						return
					}
					gaps = gaps[:0]
				}
			}
		}
		if len(gaps) > 0 {
			yield(gaps)
		}
	}
}

// valueAt reads an element, taking infinity for the largest number, to which TFLite clamps it.
func valueAt(t *tensor.Tensor, i int) float64 {
	if t.DType == tensor.String {
		return 0
	}
	top := sample.MaxFloat(t.DType)
	return min(max(t.Real(i), -top), top)
}

func (c *comparison) alike(a, b *tensor.Tensor, i int) bool {
	if a.DType == tensor.String {
		return a.Strings[i] == b.Strings[i]
	}
	x, y := valueAt(a, i), valueAt(b, i)
	allowed := c.hint.Absolute + c.hint.Relative*math.Abs(x)
	switch {
	case a.Quant != b.Quant:
		allowed += (stepAt(a, i) + stepAt(b, i)) / 2
	case a.DType.IsFloat():
		allowed += 2 * roundingOf(a.DType).ulp * math.Abs(x)
	case allowed == 0:
		return a.Int(i) == b.Int(i)
	}
	return math.Abs(x-y) <= allowed || x != x && y != y
}

func stepAt(t *tensor.Tensor, i int) float64 {
	if t.Quant == nil {
		return 0
	}
	return t.Quant.Scales[t.Channel(i)]
}

// unexplained returns the gaps that rounding does not account for.
func (c *comparison) unexplained(d *Difference, gaps []gap) []gap {
	if standing := c.inexcusable(d, gaps); len(standing) > 0 {
		return standing
	}
	var gross []gap
	if allPlain(d.Inputs) {
		gross = slices.DeleteFunc(slices.Clone(gaps), func(g gap) bool { return !g.gross() })
	}
	if gaps = c.survivors(d, gaps, false); len(gaps) > 0 {
		return gaps
	}
	// Noise blurs a tie. On plain numbers nothing rounds, so there a tie is real.
	return c.survivors(d, gross, true)
}

func (c *comparison) survivors(d *Difference, gaps []gap, sparePlain bool) []gap {
	subjects, nominal := [2]*subject{c.before, c.after}, [2][]*tensor.Tensor{d.Before, d.After}
	atFirst := len(gaps)
	for run := 0; run < 2*noiseRounds && len(gaps) > 0; run++ {
		if run == 2*earlyRounds && len(gaps) >= manyGaps && len(gaps) > atFirst/10*9 {
			break
		}
		side := run % 2
		moved := subjects[side].noisy(d.Inputs, run/2, sparePlain)
		if moved == nil || otherShape(moved, nominal[side]) >= 0 {
			continue
		}
		for r, t := range moved {
			if t != nil { // read it as gapsOf read the nominal result
				moved[r] = realParts(&tensor.Tensor{DType: nominal[side][r].DType, Quant: nominal[side][r].Quant, Shape: t.Shape, Bytes: t.Bytes})
			}
		}
		open := gaps[:0]
		for _, g := range gaps {
			t := moved[g.result]
			g.sides[side].include(valueAt(t, g.index), t.DType.IsInt() && t.Quant == nil)
			if !g.closed() {
				open = append(open, g)
			}
		}
		gaps = open
	}
	return gaps
}

func allPlain(inputs []*tensor.Tensor) bool {
	for _, t := range inputs {
		if t == nil || !t.DType.IsFloat() {
			continue
		}
		for i := range t.Len() {
			if !plain(t.Float(i)) {
				return false
			}
		}
	}
	return true
}
