package tfl

import (
	"slices"

	"github.com/assay/assay/ir"
)

// rule is a check that has one message.
type rule struct {
	summary string
	holds   func(op *ir.Op) bool
}

func (r *rule) on(op *ir.Op) error {
	if r.holds(op) {
		return nil
	}
	return unmet(op, "%s", r.summary)
}

func unmet(op *ir.Op, format string, args ...any) error {
	return op.Errorf("failed to verify that "+format, args...)
}

// Checks of an operand's rank. One that is unranked, or none, passes.
type (
	rankIs      struct{ operand, rank int }
	rankAtMost  struct{ operand, rank int }
	rankAtLeast struct{ operand, rank int }
	// rankFrom is rankAtLeast with the message of rankIs, which tests expect.
	rankFrom struct{ operand, rank int }
	ranksAre struct {
		operands []int
		rank     int
	}
)

const anyRank = 1 << 30

func rankWithin(v *ir.Value, lo, hi int) bool {
	r := v.Type.Rank()
	return r < 0 || lo <= r && r <= hi
}

func checkRank(op *ir.Op, operand, lo, hi int, words string, rank int) error {
	if rankWithin(op.In(operand), lo, hi) {
		return nil
	}
	return unmet(op, "operand %d is %s%d-D", operand, words, rank)
}

func (c rankIs) on(op *ir.Op) error   { return checkRank(op, c.operand, c.rank, c.rank, "", c.rank) }
func (c rankFrom) on(op *ir.Op) error { return checkRank(op, c.operand, c.rank, anyRank, "", c.rank) }
func (c rankAtMost) on(op *ir.Op) error {
	return checkRank(op, c.operand, 0, c.rank, "at most ", c.rank)
}

func (c rankAtLeast) on(op *ir.Op) error {
	return checkRank(op, c.operand, c.rank, anyRank, "at least ", c.rank)
}

func (c ranksAre) on(op *ir.Op) error {
	for _, operand := range c.operands {
		if err := (rankIs{operand, c.rank}).on(op); err != nil {
			return err
		}
	}
	return nil
}

// dimsEqual compares a dimension of one static operand with one of another.
type dimsEqual struct{ a, dimA, b, dimB int }

func (c dimsEqual) on(op *ir.Op) error {
	if a, b := op.In(c.a).Type, op.In(c.b).Type; a.Static() && b.Static() && a.Dim(c.dimA) != b.Dim(c.dimB) {
		return unmet(op, "dim %d of operand %d equals to dim %d of operand %d", c.dimA, c.a, c.dimB, c.b)
	}
	return nil
}

// biasPerFilter is the position of a 3-D convolution's bias.
type biasPerFilter int

func (c biasPerFilter) on(op *ir.Op) error {
	if bias, filter := op.In(int(c)).Type, op.In(1).Type; bias.Static() && filter.Static() && bias.Len() != filter.Dim(4) {
		return unmet(op, "bias must has num of elements equals to 4th dim of filter")
	}
	return nil
}

// elementsLike reports whether a's elements are b's, or are stored as b's quantized ones are.
func elementsLike(a, b *ir.Type) bool {
	a, b = a.Element(), b.Element()
	const bytes, nibbles = ir.IsUI8 | ir.IsQUInt8, ir.IsI4 | ir.IsUI4 | ir.IsQ4
	switch {
	case a == b, a.Holds(bytes) && b.Holds(bytes), a.Holds(nibbles) && b.Holds(nibbles):
		return true
	case a.Holds(ir.IsQuant):
		return a.Class == b.Class && (a.Quant == nil || b.Quant == nil || a.Width == b.Width)
	}
	return b.Quant != nil && a == b.Quant.Storage()
}

// likeResult checks that the first result has an operand's elements.
type likeResult struct {
	operand int
	summary string
}

func (c likeResult) on(op *ir.Op) error {
	if op.NumIn() <= c.operand || op.NumOut() == 0 || op.In(c.operand).IsNone() || elementsLike(op.Type(), op.In(c.operand).Type) {
		return nil
	}
	return unmet(op, "%s", c.summary)
}

// alike checks that an operand has the elements of a model operand.
type alike struct {
	model, operand int
	summary        string
}

func (c alike) on(op *ir.Op) error {
	if elementsLike(op.In(c.operand).Type, op.In(c.model).Type) {
		return nil
	}
	return unmet(op, "%s", c.summary)
}

func sameElements(op *ir.Op, operands ...int) bool {
	first := op.In(operands[0]).Type.Element()
	return !slices.ContainsFunc(operands, func(i int) bool { return op.In(i).Type.Element() != first })
}

func countNone(op *ir.Op, operands ...int) (n int) {
	for _, i := range operands {
		if op.In(i).IsNone() {
			n++
		}
	}
	return n
}

// Checks of element types.
var (
	keepsElements         = &likeResult{0, "input and output must have same element type"}
	binaryOperandsAlike   = &alike{0, 1, "binary op operands have same element type"}
	comparedOperandsAlike = &alike{0, 1, "comparison op operands have same element type"}

	allLikeResult = &rule{"operands and output must have same element type", func(op *ir.Op) bool {
		return sameElements(op, 0, 1, 2) && op.Type().Element() == op.In(0).Type.Element()
	}}
	dilateValue = &rule{"output and padding value must have same element type", func(op *ir.Op) bool {
		return op.Type().Element() == op.In(2).Type.Element()
	}}
)

// Checks of shapes.
var (
	singleAxis = &rule{"operand #0 is an 0-d tensor or 1-d tensor w/ 1 element", func(op *ir.Op) bool {
		return op.In(0).Type.Rank() <= 1 && op.In(0).Type.Len() == 1
	}}
	spatialRank   = &rule{"operand 0 has rank range [3, 4]", func(op *ir.Op) bool { return rankWithin(op.In(0), 3, 4) }}
	transposeRank = &rule{"operand 0 is at most 8-D", func(op *ir.Op) bool {
		n := 0
		for _, d := range op.In(0).Type.Shape {
			if d != 1 {
				n++
			}
		}
		return n <= 8
	}}
	fiveSizes = &rule{"operand 0 has num of elements equals to  5", func(op *ir.Op) bool {
		return !op.In(0).Type.Static() || op.In(0).Type.Len() == 5
	}}
	paddingPerDimension = &rule{"operand 0's rank equals operand 1's size", func(op *ir.Op) bool {
		rows := op.In(1).Type.Dim(0)
		return !op.In(1).Type.Static() || rankWithin(op.In(0), rows, rows)
	}}
	paddingRows = &rule{"the first dim size of the padding argument must be at most 5", func(op *ir.Op) bool {
		return op.In(1).Type.Dim(0) <= 5
	}}
	broadcastRank  = &rule{"output dimension count must be at most 8", func(op *ir.Op) bool { return op.In(1).Type.Dim(0) <= 8 }}
	heightAndWidth = &rule{"operand 1's dimension 0 is dynamic or equals 2", func(op *ir.Op) bool {
		size := op.In(1).Type
		return size.Rank() != 0 && (size.Dim(0) == ir.Dynamic || size.Dim(0) == 2)
	}}
	boxCorners    = &rule{"boxes should have dim[1] == 4", func(op *ir.Op) bool { return op.In(0).Type.Dim(1) == 4 }}
	sparseIndices = &rule{
		"the first operand should have a rank <= 2, when its rank is 2 and has static shape, the second dim should be <= 4",
		func(op *ir.Op) bool { return !op.In(0).Type.Static() || op.In(0).Type.Dim(1) <= 4 },
	}
)

// Checks that an LSTM's optional operands come in whole groups.
var (
	lstmPeepholes = &rule{peepholesSummary, func(op *ir.Op) bool {
		input, forget, output := op.In(9).Type, op.In(10).Type, op.In(11).Type
		return elementsLike(forget, output) && (elementsLike(input, forget) || countNone(op, 1, 9) == 2)
	}}
	lstmInputGate = &rule{"the cifg inputs should all be specified or none", func(op *ir.Op) bool {
		return countNone(op, 1, 5, 12) == 0 || countNone(op, 1, 5, 9, 12) == 4 && op.In(20).IsNone()
	}}
	lstmProjection = &rule{projectionSummary, func(op *ir.Op) bool { return !op.In(16).IsNone() || op.In(17).IsNone() }}

	bidirectionalPeepholes  = &rule{peepholesSummary, func(op *ir.Op) bool { return sameElements(op, 9, 10, 11, 26, 27, 28) }}
	bidirectionalProjection = &rule{projectionSummary, func(op *ir.Op) bool {
		return countNone(op, 16, 33) == 0 || countNone(op, 16, 17, 33, 34) == 4
	}}
)

const (
	peepholesSummary  = "the optional peephole weights should all be specified or none"
	projectionSummary = "either projection weight must be specified or both projection weight and projection bias must not be specified"
)
