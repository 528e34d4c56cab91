package fixed

import (
	"math"
	"sync"
)

// Range is the real numbers that the ends of int16 stand for.
type Range[T float32 | float64] struct{ Lo, Hi T }

// RangeOf returns the range of int16 values that have a scale and a zero point.
func RangeOf[T float32 | float64](scale T, zero int32) Range[T] {
	return Range[T]{scale * T(math.MinInt16-zero), scale * T(math.MaxInt16-zero)}
}

// Table is a function of int16 values, as 512 straight pieces.
type Table [513]int16

// NewTable samples f, working in T. Each sample is moved by half of its piece's error in the middle.
//
//nolint:unconvert // the conversions forbid fused multiply-adds
func NewTable[T float32 | float64](in, out Range[T], f func(float64) float64) *Table {
	step, perUnit := (in.Hi-in.Lo)/512, 65536/(out.Hi-out.Lo)
	at := func(x T) T { return T(T(f(float64(x))) * perUnit) }
	round := func(x T) T { return T(math.Round(float64(x))) }
	store := func(x T) int16 {
		if x != x {
			return 0
		}
		return int16(min(max(x, math.MinInt16), math.MaxInt16))
	}
	var t Table
	for i := range 512 {
		x := in.Lo + T(T(i)*step)
		sample := round(at(x))
		chord := round((at(in.Lo+T(T(i+1)*step)) + sample) / 2)
		t[i] = store(sample - round((chord-round(at(x+step/2)))/2))
	}
	t[512] = store(round(at(in.Hi)))
	return &t
}

// At interpolates the table at x, which is first held within int16.
func (t *Table) At(x int32) int32 {
	x = Narrow.saturate(int64(x))
	piece := t[256+x>>7:]
	return int32(piece[0] + int16((int32(piece[1]-piece[0])*(x&127)+64)>>7))
}

// sigmoids is 65536/(1+e^-x) for x in steps of 1/24, raised so that the chords straddle the curve.
var sigmoids = sync.OnceValue(func() *[256]int32 {
	f := func(i float64) float64 { return 65536 / (1 + math.Exp(-i/24)) }
	var t [256]int32
	for i := range t {
		x := float64(i)
		t[i] = int32(math.Round(f(x) + (f(x+0.5)-(f(x)+f(x+1))/2)/2))
	}
	t[255] = math.MaxUint16
	return &t
})

// Sigmoid16 computes the logistic function, or tanh, of int16 values of some scale, as fractions of 16 bits.
func Sigmoid16(scale float32, tanh bool) func(int32) int32 {
	factor, shift := float64(scale)*4096*3, int32(0)
	for ; factor <= math.MaxInt16/2.0 && shift <= 30; shift++ {
		factor *= 2
	}
	table, between := sigmoids(), int32(9)
	if tanh {
		between = 8 // tanh(x) is 2*logistic(2x) - 1
	}
	return func(x int32) int32 {
		v := (int64(x)*int64(factor) + 1<<shift>>1) >> shift
		size := max(v, -v)
		y := int32(0x7FFF << 10)
		if i := size >> between; i < 255 {
			y = table[i]<<between + int32(size&(1<<between-1))*(table[i+1]-table[i])
		} else if tanh {
			y = 0xFFFF << 8
		}
		switch {
		case tanh && v >= 0:
			return (y - 1<<23 + 1<<7) >> 8
		case tanh:
			return (1<<23 - y + 1<<7 - 1) >> 8
		case v >= 0:
			return (y + 1<<9) >> 10
		}
		return (1<<25 - y + 1<<9 - 1) >> 10
	}
}

// NarrowTable is a function of fixed-point int16 values, worked out for each of them.
type NarrowTable [1 << 16]int16

// At returns the function of x.
func (t *NarrowTable) At(x int16) int32 { return int32(t[uint16(x)]) }

// MaxTableBits is the most bits before the point that [TanhTable] takes.
const MaxTableBits = 6

type lazyTable struct {
	once  sync.Once
	table *NarrowTable
}

var (
	tanhTables    [MaxTableBits + 1]lazyTable
	logisticTable lazyTable
)

// get fills the table from a function that has f(x) + f(-x) = total.
func (l *lazyTable) get(f func(x, intBits int32) int32, intBits, total int32) *NarrowTable {
	l.once.Do(func() {
		l.table = new(NarrowTable)
		for x := range int32(1<<15 + 1) {
			y := f(-x, intBits)
			l.table[uint16(x)], l.table[uint16(-x)] = int16(total-y), int16(y)
		}
	})
	return l.table
}

// TanhTable returns Narrow.Tanh for so many bits before the point.
func TanhTable(intBits int32) *NarrowTable { return tanhTables[intBits].get(Narrow.Tanh, intBits, 0) }

// GateBits is the bits before the point in the sums of an LSTM's gates.
const GateBits = 3

// LogisticTable returns Narrow.Logistic for GateBits.
func LogisticTable() *NarrowTable { return logisticTable.get(Narrow.Logistic, GateBits, Narrow.one()) }
