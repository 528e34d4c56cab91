package golden

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/x448/float16"

	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/tflmodel"
)

// layout says how to read some bytes as numbers.
type layout struct {
	name  string
	bits  int // of a number
	float bool
	widen func(dst []float64, data []byte) []float64
	shape []int32 // if it is known
}

func widen[T int8 | uint8 | int16 | uint16 | int32 | uint32 | int64 | uint64 | float32 | float64](dst []float64, data []byte) []float64 {
	values := flatbuf.Vector[T](flatbuf.BytesValue(data))
	dst = dst[:len(values)]
	for i, v := range values {
		dst[i] = float64(v)
	}
	return dst
}

func widenHalves(convert func(uint16) float32) func([]float64, []byte) []float64 {
	return func(dst []float64, data []byte) []float64 {
		dst = dst[:0]
		for _, v := range flatbuf.Vector[uint16](flatbuf.BytesValue(data)) {
			dst = append(dst, float64(convert(v)))
		}
		return dst
	}
}

func layoutOfField(t flatbuf.Type) layout {
	return layout{name: t.Kind.String(), bits: 8 * t.Kind.Size(), float: t.Kind.IsFloat(), widen: [...]func([]float64, []byte) []float64{
		flatbuf.Bool: widen[uint8], flatbuf.Int8: widen[int8], flatbuf.Uint8: widen[uint8],
		flatbuf.Int16: widen[int16], flatbuf.Uint16: widen[uint16], flatbuf.Int32: widen[int32], flatbuf.Uint32: widen[uint32],
		flatbuf.Int64: widen[int64], flatbuf.Uint64: widen[uint64], flatbuf.Float32: widen[float32], flatbuf.Float64: widen[float64],
	}[t.Kind]}
}

var plainBytes = flatbuf.Type{Kind: flatbuf.Uint8, Vector: true}

var tensorKinds = [...]flatbuf.Kind{
	tflmodel.TypeFloat32: flatbuf.Float32, tflmodel.TypeFloat64: flatbuf.Float64,
	tflmodel.TypeComplex64: flatbuf.Float32, tflmodel.TypeComplex128: flatbuf.Float64,
	tflmodel.TypeInt8: flatbuf.Int8, tflmodel.TypeInt16: flatbuf.Int16, tflmodel.TypeInt32: flatbuf.Int32, tflmodel.TypeInt64: flatbuf.Int64,
	tflmodel.TypeUint16: flatbuf.Uint16, tflmodel.TypeUint32: flatbuf.Uint32, tflmodel.TypeUint64: flatbuf.Uint64,
}

// layoutOfTensor reads complex numbers as pairs, and strings and the like as bytes.
func layoutOfTensor(t *tflmodel.Tensor) layout {
	code, kind := t.Int(tflmodel.TensorType), flatbuf.Uint8
	if uint64(code) < uint64(len(tensorKinds)) && tensorKinds[code] != 0 {
		kind = tensorKinds[code]
	}
	l := layoutOfField(flatbuf.Type{Kind: kind})
	switch code {
	case tflmodel.TypeFloat16:
		l = layout{bits: 16, float: true, widen: widenHalves(func(h uint16) float32 { return float16.Frombits(h).Float32() })}
	case tflmodel.TypeBfloat16:
		l = layout{bits: 16, float: true, widen: widenHalves(func(h uint16) float32 { return math.Float32frombits(uint32(h) << 16) })}
	case tflmodel.TypeInt2, tflmodel.TypeInt4, tflmodel.TypeUint4:
		l.bits = tflmodel.ElementBits(code)
		l.widen = func(dst []float64, data []byte) []float64 { return widen[int8](dst, tflmodel.Unpack(data, code)) }
	}
	if l.name = typeOf(t); l.bits == tflmodel.ElementBits(code) && !t.Get(tflmodel.TensorSparsity).Present() {
		l.shape = t.Shape()
	}
	return l
}

// blockSize is how many bytes are widened at a time.
const blockSize = 2048

func (l layout) count(size int) int { return size * 8 / l.bits }

func (l layout) scratch(size int) []float64 { return make([]float64, l.count(min(size, blockSize))) }

func (l layout) format(x float64) string {
	if !l.float {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return strconv.FormatFloat(x, 'g', -1, max(l.bits, 32))
}

func (l layout) summarize(data []byte) string {
	lo, hi, sum := math.Inf(1), math.Inf(-1), 0.0
	scratch := l.scratch(len(data))
	for block := range slices.Chunk(data, blockSize) {
		for _, x := range l.widen(scratch, block) {
			if sum += x; x < lo {
				lo = x
			}
			if x > hi {
				hi = x
			}
		}
	}
	return fmt.Sprintf("%s min %s max %s mean %.6g", l.name, l.format(lo), l.format(hi), sum/float64(l.count(len(data))))
}

// change describes how two vectors of one length differ.
type change struct {
	count    int
	at       int // where the largest change is
	from, to float64
	size     float64
}

func (c *change) add(at int, from, to float64) {
	size := math.Abs(to - from)
	if size != size {
		size = math.Inf(1)
	}
	if c.count++; c.count == 1 || size > c.size {
		c.at, c.from, c.to, c.size = at, from, to, size
	}
}

// changes compares two vectors of one size. near, if not nil, says which unequal floats pass for equal.
func (l layout) changes(a, b []byte, near func(x, y float64) bool) (c change) {
	xs, ys := l.scratch(len(a)), l.scratch(len(b))
	for start := 0; start < len(a); start += blockSize {
		p, q := a[start:min(start+blockSize, len(a))], b[start:min(start+blockSize, len(b))]
		if bytes.Equal(p, q) {
			continue
		}
		xs, ys = l.widen(xs, p), l.widen(ys, q)
		first, size := l.count(start), l.bits/8
		for i, x := range xs {
			// Widening can hide a change in a NaN or a huge integer, so those go by their bytes.
			y := ys[i]
			if math.Float64bits(x) == math.Float64bits(y) && (math.Abs(x) < 1<<53 || bytes.Equal(p[i*size:][:size], q[i*size:][:size])) {
				continue
			}
			if !l.float || near == nil || !near(x, y) {
				c.add(first+i, x, y)
			}
		}
		if whole := len(xs) * l.bits / 8; !bytes.Equal(p[whole:], q[whole:]) {
			c.add(first+len(xs), 0, 0) // a ragged end
		}
	}
	return c
}

func (l layout) describe(c change, size int) string {
	if c.count == 1 {
		return fmt.Sprintf("1 of %d values changed, at %s: %s -> %s", l.count(size), l.position(c.at), l.format(c.from), l.format(c.to))
	}
	return fmt.Sprintf("%d of %d values changed, by at most %.3g, at %s: %s -> %s",
		c.count, l.count(size), c.size, l.position(c.at), l.format(c.from), l.format(c.to))
}

// position spells an index by the shape, if it lies in that.
func (l layout) position(flat int) string {
	indices, rest := make([]string, len(l.shape)), flat
	for axis, dim := range slices.Backward(l.shape) {
		size := max(int(dim), 1)
		indices[axis], rest = strconv.Itoa(rest%size), rest/size
	}
	if rest > 0 || len(indices) == 0 {
		indices = []string{strconv.Itoa(flat)}
	}
	return "[" + strings.Join(indices, ",") + "]"
}
