package ir

import (
	"slices"
	"strconv"

	"github.com/assay/assay/tensor"
)

// Quant is the content of a !quant.uniform type.
type Quant struct {
	tensor.Quant
	Bits      int
	Signed    bool
	Expressed *Type // the float type that the integers stand for
}

// Uniform returns the parameters of per-tensor quantization over the whole storage range.
func Uniform(bits int, signed bool, expressed *Type, scale float64, zeroPoint int64) Quant {
	q := Quant{Bits: bits, Signed: signed, Expressed: expressed}
	q.Scales, q.ZeroPoints, q.Axis = []float64{scale}, []int64{zeroPoint}, -1
	q.Min, q.Max = q.FullRange()
	return q
}

// FullRange returns the ends of the storage type.
func (q *Quant) FullRange() (lo, hi int64) {
	if q.Signed {
		return -1 << (q.Bits - 1), 1<<(q.Bits-1) - 1
	}
	return 0, 1<<q.Bits - 1
}

// Storage returns the signless integer type of the stored values.
func (q *Quant) Storage() *Type { return Int(q.Bits, Signless) }

// Type returns the element type that has these parameters.
func (q Quant) Type() *Type {
	return intern(q.appendText(make([]byte, 0, 96)), func() *Type {
		q.Scales, q.ZeroPoints = slices.Clone(q.Scales), slices.Clone(q.ZeroPoints)
		return &Type{Kind: KindQuant, Width: q.Bits, Quant: &q, DType: intStorage(q.Bits, !q.Signed), Class: q.class()}
	})
}

func (q *Quant) class() TypeSet {
	i := slices.Index([]int{2, 4, 8, 16, 32}, q.Bits)
	if i < 0 {
		return IsOtherQuant
	}
	return IsQ2 << i
}

func (q *Quant) appendText(b []byte) []byte {
	b = append(b, "!quant.uniform<u"...)
	if q.Signed {
		b[len(b)-1] = 'i'
	}
	b = strconv.AppendInt(b, int64(q.Bits), 10)
	if lo, hi := q.FullRange(); lo != q.Min || hi != q.Max {
		b = strconv.AppendInt(append(b, '<'), q.Min, 10)
		b = append(strconv.AppendInt(append(b, ':'), q.Max, 10), '>')
	}
	b = append(append(b, ':'), q.Expressed.text...)
	if !q.PerAxis() {
		return append(q.appendPair(append(b, ", "...), 0), '>')
	}
	b = append(strconv.AppendInt(append(b, ':'), int64(q.Axis), 10), ", {"...)
	for i := range q.Scales {
		if i > 0 {
			b = append(b, ',')
		}
		b = q.appendPair(b, i)
	}
	return append(b, "}>"...)
}

func (q *Quant) appendPair(b []byte, i int) []byte {
	b = AppendFloat(b, q.Scales[i], F64)
	if q.ZeroPoints[i] != 0 {
		b = strconv.AppendInt(append(b, ':'), q.ZeroPoints[i], 10)
	}
	return b
}
