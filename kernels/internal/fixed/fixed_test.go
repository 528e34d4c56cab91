package fixed

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestRoundings(t *testing.T) {
	for i, c := range [][2]int32{
		{RoundShift(5, 1), 3}, {RoundShift(-5, 1), -3}, {RoundShift(-5, 2), -1},
		{Mul(3, 1<<30), 2}, {Mul(-3, 1<<30), -1}, {Mul(math.MinInt32, math.MinInt32), math.MaxInt32},
		{NewMultiplier(0.25).Apply(5), 2}, // 1.25, rounded twice
		{NewMultiplier(0.25).ApplyWide(5), 1},
		{NewMultiplier(1e-12).Apply(math.MaxInt32), 0},
		{int32(RoundDiv(-7, 2)), -4},
	} {
		if c[0] != c[1] {
			t.Errorf("case %d: got %d, want %d", i, c[0], c[1])
		}
	}
}

func TestFunctionsFollowTheRealOnes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	logistic := func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
	sine := NewTable(RangeOf(1.0/32768, 0), RangeOf(1.0/32768, 0), math.Sin)
	for range 2000 {
		hold := func(name string, x float64, got int32, unit, want, tolerance float64) {
			if math.Abs(float64(got)/unit-want) > tolerance {
				t.Fatalf("%s(%v) is %v, want %v", name, x, float64(got)/unit, want)
			}
		}
		for w, tolerance := range map[Width]float64{Narrow: 5e-4, Wide: 1e-6} {
			raw, unit := int32(r.Uint32())>>(32-w), math.Exp2(float64(w-1))
			x := float64(raw) * 8 / unit
			hold("exp", x, w.Exp(min(raw, -raw), 3), unit, math.Exp(-math.Abs(x)), tolerance)
			hold("logistic", x, w.Logistic(raw, 3), unit, logistic(x), tolerance)
			hold("tanh", x, w.Tanh(raw, 3), unit, math.Tanh(x), tolerance)
		}
		raw := int32(int16(r.Uint32()))
		x := float64(raw) / 4096
		hold("table", x, sine.At(raw), 1<<15, math.Sin(x/8), 1e-4)
		hold("16-bit logistic", x, Sigmoid16(1.0/4096, false)(raw), 1<<15, logistic(x), 1e-4)
		hold("16-bit tanh", x, Sigmoid16(1.0/4096, true)(raw), 1<<15, math.Tanh(x), 1e-4)
		n := 2 + r.Int32N(1<<r.IntN(31))
		hold("inverse square root", float64(n), InvSqrt(n).Apply(1<<30), 1<<30, 1/math.Sqrt(float64(n)), 1e-6)
	}
}
