package tensor

import (
	"strconv"
	"strings"
)

// String returns the elements as nested lists, cut short after the first few.
func (t *Tensor) String() string { return t.Format(24) }

// Format returns the elements as nested lists, with "..." after limit of them.
func (t *Tensor) Format(limit int) string {
	n := t.Len()
	if n == 0 {
		return "[]"
	}
	var b strings.Builder
	depth := t.Rank()
	b.WriteString(strings.Repeat("[", depth))
	for i := range n {
		if i > 0 {
			ended := t.listsEndingAt(i)
			b.WriteString(strings.Repeat("]", ended) + ", ")
			if i >= limit {
				b.WriteString("...")
				depth -= ended
				break
			}
			b.WriteString(strings.Repeat("[", ended))
		}
		b.WriteString(t.ElementString(i))
	}
	return b.String() + strings.Repeat("]", depth)
}

func (t *Tensor) listsEndingAt(i int) (n int) {
	for d := t.Rank() - 1; d > 0 && i%t.Shape[d] == 0; d-- {
		i /= t.Shape[d]
		n++
	}
	return n
}

// ElementString returns element i in the shortest form that identifies it.
func (t *Tensor) ElementString(i int) string {
	switch d := t.DType; {
	case d == String:
		return strconv.Quote(t.Strings[i])
	case d == Bool:
		return strconv.FormatBool(t.Int(i) != 0)
	case d == U64:
		return strconv.FormatUint(uint64(t.Int(i)), 10)
	case d.IsInt():
		return strconv.FormatInt(t.Int(i), 10)
	case d.IsComplex():
		return strconv.FormatComplex(t.Complex(i), 'g', -1, 8*d.Size())
	}
	return strconv.FormatFloat(t.Float(i), 'g', -1, max(32, 8*t.DType.Size()))
}

// Describe returns the type and shape, as in float32[2, 3].
func (t *Tensor) Describe() string {
	dims := make([]string, t.Rank())
	for i, d := range t.Shape {
		dims[i] = strconv.Itoa(d)
	}
	return t.DType.String() + "[" + strings.Join(dims, ", ") + "]"
}

// Index returns the coordinates of element i.
func (t *Tensor) Index(i int) []int {
	index := make([]int, t.Rank())
	for d := t.Rank() - 1; d >= 0; d-- {
		index[d], i = i%t.Shape[d], i/t.Shape[d]
	}
	return index
}
