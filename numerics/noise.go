package numerics

import (
	"math"
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// noise moves the operands and results of inexact ops by somewhat more than
// rounding can, for one run. How far that moves a function's results is the
// tolerance that they get.
type noise struct {
	subject *subject
	salt    uint64
	// byValue moves equal numbers alike, as rounding does, so that errors can add up.
	byValue bool
	// resultsOnly spares operands, some of which, such as an exponent, bear no change.
	resultsOnly bool
	// sparePlain leaves alone the small, round numbers on which arithmetic is exact.
	sparePlain bool

	open []openOp
}

type openOp struct {
	spent   int64
	largest int     // operand
	nonzero int     // elements, among the operands that are not constants
	step    float64 // of the grid that it rounds to, if it fakes quantization
}

func newNoise(s *subject, round int, sparePlain bool) *noise {
	return &noise{subject: s, salt: uint64(round) << 32, byValue: round%2 == 1, resultsOnly: round%8 >= 6, sparePlain: sparePlain}
}

// inexact reports whether op may round. One that is exact in itself still does when it
// converts to another float type or scale, and what it converts from may be a rounded weight.
func inexact(op *ir.Op) bool {
	if !op.Has(ir.Exact | ir.CallLike) {
		return true
	}
	if op.NumOut() != 1 || op.Has(ir.CallLike) || !op.Type().Holds(ir.IsFloat|ir.IsQuant) {
		return false
	}
	for i := range op.NumIn() {
		from := op.In(i).Type
		if from.Element() != op.Type().Element() && (from.Holds(ir.IsQuant|ir.IsFloat) || op.NumIn() == 1 && from.Holds(ir.IsInt)) {
			return true
		}
	}
	return false
}

func (n *noise) before(op *ir.Op, operands []*tensor.Tensor) {
	if !inexact(op) {
		return
	}
	// A float op with quantized weights quantizes its input on the way.
	hybrid := len(operands) > 1 && op.NumOut() > 0 && op.Type().Holds(ir.IsFloat) &&
		slices.ContainsFunc(operands, func(t *tensor.Tensor) bool { return t != nil && t.Quant != nil })
	open := openOp{spent: n.subject.program.Spent, step: fakeStep(op, operands)}
	for i, t := range operands {
		if t == nil {
			continue
		}
		open.largest = max(open.largest, t.Len())
		if op.In(i).Constant() == nil {
			open.nonzero += nonzero(t)
		}
		switch {
		case n.resultsOnly:
		case t.Quant != nil && op.In(i).Op() != nil && op.In(i).Op().NumIn() == 0:
			operands[i] = n.quantized(t)
		case hybrid && i == 0 && t.DType.IsFloat():
			operands[i] = n.floats(t, 1, magnitude(t)/127)
		default:
			operands[i] = n.floats(t, 1, 0)
		}
	}
	n.open = append(n.open, open)
}

func (n *noise) after(op *ir.Op, results []*tensor.Tensor) {
	if !inexact(op) {
		return
	}
	open := n.open[len(n.open)-1]
	n.open = n.open[:len(n.open)-1]
	work := float64(open.largest)
	if len(op.Regions) == 0 {
		work = max(work, float64(n.subject.program.Spent-open.spent))
	}
	for i, t := range results {
		switch {
		case t == nil:
		case t.Quant != nil:
			results[i] = n.quantized(t)
		default:
			// A long sum's error grows with the root of its length, or with its length if the terms are alike.
			terms := work / float64(max(1, t.Len()))
			if open.nonzero > 0 {
				terms = min(terms, float64(open.nonzero))
			}
			results[i] = n.floats(t, max(1, math.Sqrt(terms)/8+terms/512), open.step+roundingOf(t.DType).underflow)
		}
	}
}

// nonzero counts the elements that could add to a sum's error.
func nonzero(t *tensor.Tensor) (n int) {
	if t.DType != tensor.F32 {
		return t.Len()
	}
	for _, x := range tensor.Values[float32](t) {
		if x != 0 {
			n++
		}
	}
	return n
}

// fakeStep returns the widest step of an op that rounds floats as quantizing would, and 0 for any other.
func fakeStep(op *ir.Op, operands []*tensor.Tensor) (step float64) {
	bits := op.Int("num_bits")
	if bits < 2 {
		return 0
	}
	span := op.Float("max") - op.Float("min")
	if len(operands) == 3 && operands[1].Len() == operands[2].Len() {
		for i := range operands[1].Len() {
			span = max(span, operands[2].Float(i)-operands[1].Float(i))
		}
	}
	return span / (math.Ldexp(1, bits) - 2)
}

// rounding is how far a float type's numbers are moved.
type rounding struct {
	ulp       float64
	relative  float64 // as a share of their size
	underflow float64 // near zero, where some runtimes flush and others do not
}

func roundingOf(d tensor.DType) rounding {
	switch d {
	case tensor.F16:
		return rounding{0x1p-10, 0x1p-9, 0x1p-24}
	case tensor.BF16:
		return rounding{0x1p-7, 0x1p-6, 0x1p-126}
	case tensor.F32, tensor.C64:
		return rounding{0x1p-23, 0x1p-18, 0x1p-126}
	}
	return rounding{0x1p-52, 0x1p-40, 0x1p-1022}
}

// draw returns a number whose size is from a half to one, of either sign.
func (n *noise) draw(i int, x float64) float64 {
	h := uint64(i)
	if n.byValue {
		h = math.Float64bits(x)
	}
	h = (h ^ h>>29 + n.salt*0x9E3779B97F4A7C15) * 0xBF58476D1CE4E5B9
	h = (h ^ h>>31) * 0x94D049BB133111EB
	h ^= h >> 29
	return math.Float64frombits(h&(1<<63|1<<52-1) | 1022<<52)
}

// floats moves each number by scale times its type's share, and by absolute.
func (n *noise) floats(t *tensor.Tensor, scale, absolute float64) *tensor.Tensor {
	if !t.DType.IsFloat() && !t.DType.IsComplex() {
		return t
	}
	n.salt++
	moved := t.Clone()
	r, parts := roundingOf(t.DType), realParts(moved)
	share := min(r.relative*scale, 0.25)
	move := func(i int, x, size float64) float64 {
		if n.sparePlain && absolute <= r.underflow && plain(x) || math.IsInf(size, 0) {
			return x
		}
		return x + n.draw(i, x)*(size*share+absolute)
	}
	if t.DType == tensor.F32 {
		values := tensor.Values[float32](moved)
		for i, x := range values {
			values[i] = float32(move(i, float64(x), math.Abs(float64(x))))
		}
		return moved
	}
	for i := range parts.Len() {
		x := parts.Float(i)
		size := math.Abs(x)
		if t.DType.IsComplex() {
			size = max(size, math.Abs(parts.Float(i^1)))
		} else if t.DType == tensor.F16 && x != 0 {
			size = max(size, 0x1p-14) // below this its steps get no finer
		}
		parts.SetFloat(i, move(i, x, size))
	}
	return moved
}

// quantized moves most values by one step.
func (n *noise) quantized(t *tensor.Tensor) *tensor.Tensor {
	n.salt++
	moved := t.Clone()
	for i := range t.Len() {
		v := t.Int(i)
		step := int64(n.draw(i, float64(v)) / 0.6) // 1 or -1, and one time in five, 0
		if v+step > t.Quant.Max || v+step < t.Quant.Min {
			step = -step
		}
		moved.SetInt(i, v+step)
	}
	return moved
}

// plain reports whether x is a small multiple of a sixteenth.
func plain(x float64) bool { return math.Abs(x) <= 1024 && x*16 == math.Trunc(x*16) }
