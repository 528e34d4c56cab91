package tensor_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/assay/assay/tensor"
)

func Example() {
	t := tensor.Of([]float32{1, 2, 3, 4, 5, 6.5}, 2, 3)
	fmt.Println(t.Describe(), t)
	fmt.Println(t.Reshaped(3, 2).Format(3))
	fmt.Println(tensor.Try(func() { t.Reshaped(4) }))
	// Output:
	// float32[2, 3] [[1, 2, 3], [4, 5, 6.5]]
	// [[1, 2], [3, ...]]
	// cannot reshape [2 3] to [4]
}

// Just off the tie between two neighbours, rounding through float32 would land on the tie and go wrong.
func TestHalvesRoundOnce(t *testing.T) {
	for _, d := range []tensor.DType{tensor.F16, tensor.BF16} {
		pair := tensor.New(d, 2)
		for bits := uint16(0); bits < 0x7B00; bits++ {
			tensor.As[uint16](pair.Bytes)[0], tensor.As[uint16](pair.Bytes)[1] = bits, bits+1
			lo, hi := pair.Float(0), pair.Float(1)
			tie := (lo + hi) / 2
			for x, want := range map[float64]float64{math.Nextafter(tie, lo): lo, math.Nextafter(tie, hi): hi, tie: pair.Float(int(bits & 1))} {
				if got := tensor.Scalar(d, x).Float(0); got != want {
					t.Fatalf("%v: %g rounds to %g, want %g", d, x, got, want)
				}
			}
		}
	}
}

func TestCountSaturates(t *testing.T) {
	if got := tensor.Count([]int{1 << 40, 1 << 40}); got != math.MaxInt {
		t.Errorf("got %d", got)
	}
	if got := tensor.Count([]int{1 << 40, 1 << 40, 0}); got != 0 {
		t.Errorf("with a zero: got %d", got)
	}
}

func TestRealFollowsTheAxis(t *testing.T) {
	q := tensor.Of([]int8{3, 3, 3, 3}, 2, 2).WithQuant(&tensor.Quant{Scales: []float64{1, 0.5}, ZeroPoints: []int64{0, 1}, Axis: 0})
	if got := [...]float64{q.Real(0), q.Real(1), q.Real(2), q.Real(3)}; got != [...]float64{3, 3, 1, 1} {
		t.Errorf("got %v", got)
	}
}

func TestTryCatchesBoundsChecks(t *testing.T) {
	err := tensor.Try(func() { tensor.New(tensor.F32, 2).Float(2) })
	if err == nil || !strings.Contains(err.Error(), "malformed operands") {
		t.Errorf("got %v", err)
	}
}
