package sample

import (
	"math"
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// Limits on what is taken from a program's constants.
const (
	marksPerConstant = 8
	maxMarks         = 96
	maxEchoes        = 32
)

// Landmarks is the numbers at which two programs are most likely to part.
type Landmarks struct {
	seenIn map[float64]uint8 // bit 0: the first program; bit 1: the second
	found  []float64
	echoes []*tensor.Tensor

	floats, ints []float64 // found and their neighbours, most telling first; made on demand
}

// cycle gives its values in turn, which reaches each even through a scalar, and then by chance, which pairs them.
type cycle struct {
	values []float64
	next   int
}

func (c *cycle) take(s *Sampler) float64 {
	if c.next++; c.next <= len(c.values) {
		return c.values[c.next-1]
	}
	return c.values[s.IntN(len(c.values))]
}

// Collect takes the numbers in a function's constants and attributes. Side is 0 or 1.
func (l *Landmarks) Collect(fn *ir.Op, side int) {
	for op := range fn.Walk() {
		for _, entry := range op.Attrs {
			switch a := entry.Value.(type) {
			case ir.FloatAttr:
				l.Add(a.Value, side)
			case ir.IntAttr:
				if op.Has(ir.ConstantLike) {
					l.Add(float64(a.Value), side)
				}
			case *ir.DenseAttr:
				if a.Type.Holds(ir.IsFloat|ir.IsInt) && a.Type.Elem.DType != tensor.Invalid {
					l.addConstant(a.Compact(), side)
				}
			}
		}
	}
}

func (l *Landmarks) addConstant(t *tensor.Tensor, side int) {
	n := t.Len()
	if n <= marksPerConstant {
		for i := range n {
			l.Add(t.Float(i), side)
		}
	}
	if n > 1 && len(l.echoes) < maxEchoes {
		l.echoes = append(l.echoes, t)
	}
}

// Add takes one number.
func (l *Landmarks) Add(x float64, side int) {
	if !(math.Abs(x) < 1e30) {
		return
	}
	if l.seenIn == nil {
		l.seenIn = map[float64]uint8{}
	}
	if l.seenIn[x] == 0 {
		l.found = append(l.found, x)
	}
	l.seenIn[x] |= 1 << side
	l.floats, l.ints = nil, nil
}

// Len is how many values there are to try.
func (l *Landmarks) Len() int {
	l.prepare()
	return len(l.floats)
}

func (l *Landmarks) prepare() {
	if l.floats != nil {
		return
	}
	// A number that only one program has is where a rewrite went to work.
	shared := func(x float64) int { return int(l.seenIn[x] / 3) }
	marks := slices.Clone(l.found)
	slices.SortStableFunc(marks, func(a, b float64) int { return shared(a) - shared(b) })
	marks = marks[:min(len(marks), maxMarks)]
	for _, x := range [...]float64{0, 1, -1, 6, 3, -3} { // where activations bend
		if l.seenIn[x] == 0 {
			marks = append(marks, x)
		}
	}
	floats, ints := slices.Clone(marks), append([]float64{math.MaxInt64, math.MinInt64}, marks...)
	sorted := slices.Sorted(slices.Values(marks))
	for i, x := range sorted[1:] {
		floats = append(floats, (x+sorted[i])/2)
	}
	for _, x := range marks {
		step := max(math.Abs(x), 1e-20) * 0x1p-12
		floats, ints = append(floats, x-step, x+step), append(ints, x-1, x+1)
		if x != 0 && l.seenIn[x] != 0 {
			up := math.Nextafter32(float32(x), math.MaxFloat32)
			down := math.Nextafter32(float32(x), -math.MaxFloat32)
			floats, ints = append(floats, float64(up), float64(down), -x, math.Sqrt(math.Abs(x)/2)), append(ints, -x)
		}
	}
	l.floats, l.ints = floats, ints
}

// source returns where a style takes t's elements from, or nil if it draws them at random.
func (l *Landmarks) source(s *Sampler, style *Style, t *tensor.Tensor, arg int) func(i int) float64 {
	if l == nil || style.form != landmarks && style.form != echo {
		return nil
	}
	if style.form == echo {
		// An argument equal to a constant meets each channel's own threshold.
		for _, i := range s.Perm(len(l.echoes)) {
			if c := l.echoes[i]; t.Len()%c.Len() == 0 {
				n := c.Len()
				return func(i int) float64 { return c.Float(i % n) }
			}
		}
	}
	l.prepare()
	values := l.floats
	if t.DType.IsInt() && t.Quant == nil {
		values = l.ints
	}
	// Each argument has its own cycle: were they to share one, each would meet only some of the values.
	c := s.cycles[arg]
	if c == nil {
		c = &cycle{values: slices.Clone(values)}
		s.cycles[arg] = c
		if arg > 0 {
			s.Shuffle(len(values), func(i, j int) { c.values[i], c.values[j] = c.values[j], c.values[i] })
		}
	}
	return func(int) float64 { return c.take(s) }
}
