package kernels

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

func ExampleContext_Binary() {
	var c Context
	column, row := tensor.Of([]int32{10, 20}, 2, 1), tensor.Of([]int32{1, 2, 3}, 3)
	fmt.Println(c.Binary(Add, column, row))
	// Output: [[11, 12, 13], [21, 22, 23]]
}

// counted returns a tensor whose elements all differ, of a type of any width.
func (d dice) counted(c *Context, shape ...int) *tensor.Tensor {
	dtype := []tensor.DType{tensor.U8, tensor.I16, tensor.F32, tensor.I64, tensor.C128}[d.IntN(5)]
	return c.Cast(c.Iota(tensor.I32, []int{tensor.Count(shape)}, 0), dtype).Reshaped(shape...)
}

// pointwise compares each element with its definition.
func pointwise(got *tensor.Tensor, want func(index []int) float64) string {
	for i := range got.Len() {
		if w := want(got.Index(i)); got.Float(i) != w {
			return fmt.Sprintf("element %v of %s is %v, want %v", got.Index(i), got.Describe(), got.Float(i), w)
		}
	}
	return ""
}

func TestBroadcastFollowsItsDefinition(t *testing.T) {
	seeds(t, 300, func(c *Context, d dice) string {
		shape := d.sizes(d.IntN(5), 1, 4)
		if len(shape) > 0 && d.IntN(4) == 0 {
			shape[d.IntN(len(shape))] = d.between(500, 1100)
		}
		operand := func() (*tensor.Tensor, func([]int) float64) {
			own := slices.Clone(shape[d.IntN(len(shape)+1):])
			for i := range own {
				own[i] = []int{1, own[i], own[i]}[d.IntN(3)]
			}
			x := d.floats(own...)
			return x, func(index []int) float64 {
				index = slices.Clone(index[len(index)-len(own):])
				for i := range index {
					index[i] %= own[i]
				}
				return elementAt(x, index...)
			}
		}
		a, atA := operand()
		b, atB := operand()
		return pointwise(c.Binary(Sub, a, b), func(i []int) float64 { return float64(float32(atA(i) - atB(i))) }) +
			pointwise(c.Select(c.Compare(Greater, a, b), a, b), func(i []int) float64 { return max(atA(i), atB(i)) })
	})
}

func TestMovementFollowsItsDefinition(t *testing.T) {
	seeds(t, 300, func(c *Context, d dice) string {
		rank := d.between(1, 4)
		x, perm := d.counted(c, d.sizes(rank, 2, 9)...), d.Perm(rank)
		low, high, gaps := d.sizes(rank, -1, 2), d.sizes(rank, -1, 2), d.sizes(rank, 0, 2)
		before, after := d.sizes(rank, 0, 1), d.sizes(rank, 0, 1)
		return pointwise(c.Transpose(x, perm), func(i []int) float64 { return elementAt(x, shapes.Pick(i, shapes.Inverse(perm))...) }) +
			pointwise(c.Pad(x, low, high, gaps, tensor.Scalar(x.DType, 7)), func(i []int) float64 {
				for a := range i {
					at := i[a] - low[a]
					if i[a] = at / (gaps[a] + 1); at < 0 || at%(gaps[a]+1) != 0 || i[a] >= x.Shape[a] {
						return 7
					}
				}
				return elementAt(x, i...)
			}) +
			pointwise(c.MirrorPad(x, before, after, false), func(i []int) float64 {
				for a := range i {
					at := max(i[a]-before[a], before[a]-i[a])
					i[a] = min(at, 2*(x.Shape[a]-1)-at)
				}
				return elementAt(x, i...)
			})
	})
}

func TestMovementsUndoEachOther(t *testing.T) {
	seeds(t, 200, func(c *Context, d dice) string {
		x, axis := d.counted(c, 2, 2*d.between(1, 3), 2*d.between(1, 3), d.between(1, 5)), d.between(-4, 3)
		block, margins := []int{2, 2}, []int{1, 1, 0, 2}
		for name, back := range map[string]*tensor.Tensor{
			"pack":    c.Pack(c.Unpack(x, axis), axis),
			"concat":  c.Concat(c.SplitSizes(x, axis, []int{1, 0, -1}), axis),
			"reverse": c.Reverse(c.Reverse(x, []int{axis}), []int{axis}),
			"depth":   c.DepthToSpace(c.SpaceToDepth(x, 2), 2),
			"batch":   c.BatchToSpace(c.SpaceToBatch(x, block, margins), block, margins),
			"diag":    c.MatrixDiagPart(c.MatrixDiag(x)),
			"tile":    c.Slice(c.Tile(x, []int{1, 2, 1, 3}), []int{0, x.Shape[1], 0, 2 * x.Shape[3]}, x.Shape),
		} {
			if !tensor.Identical(back, x) {
				return fmt.Sprintf("%s turns %v into %v", name, x, back)
			}
		}
		return ""
	})
}

func TestReductionsFollowTheirDefinition(t *testing.T) {
	seeds(t, 300, func(c *Context, d dice) string {
		rank := d.between(1, 4)
		shape, axes := d.sizes(rank, 1, 5), d.sizes(d.IntN(4), 0, rank-1)
		shape[d.IntN(rank)] = d.between(1, 70)
		x := c.Cast(c.Binary(Mul, d.floats(shape...), tensor.Scalar(tensor.F32, 50)), []tensor.DType{tensor.I32, tensor.I64}[d.IntN(2)])
		x = c.Cast(x, []tensor.DType{x.DType, tensor.F32}[d.IntN(2)])
		kept := shapes.Others(rank, axes)
		sums, greatest := map[string]float64{}, map[string]float64{}
		for i := range x.Len() {
			key := fmt.Sprint(shapes.Pick(x.Index(i), kept))
			if _, seen := sums[key]; !seen || x.Float(i) > greatest[key] {
				greatest[key] = x.Float(i)
			}
			sums[key] += x.Float(i)
		}
		return pointwise(c.Reduce(Add, x, axes, false), func(i []int) float64 { return sums[fmt.Sprint(i)] }) +
			pointwise(c.Reduce(Max, x, axes, false), func(i []int) float64 { return greatest[fmt.Sprint(i)] })
	})
}

func TestFFTFollowsItsDefinition(t *testing.T) {
	seeds(t, 60, func(c *Context, d dice) string {
		n := d.between(1, 40)
		x := c.Cast(d.floats(n), tensor.F64)
		spectrum := c.RFFT(x, []int{n})
		for k := range spectrum.Len() {
			var want complex128
			for i := range n {
				want += cmplx.Rect(x.Float(i), -2*math.Pi*float64(i*k)/float64(n))
			}
			if cmplx.Abs(spectrum.Complex(k)-want) > 1e-10 {
				return fmt.Sprintf("bin %d of %d is %v, want %v", k, n, spectrum.Complex(k), want)
			}
		}
		return gap(c.IRFFT(spectrum, []int{n}), x, 1e-10)
	})
}

func TestGeneralValues(t *testing.T) {
	var c Context
	nan := float32(math.NaN())
	ints := func(v ...int32) *tensor.Tensor { return tensor.Of(v, len(v)) }
	floats := func(v ...float32) *tensor.Tensor { return tensor.Of(v, len(v)) }
	first := func(x, _ *tensor.Tensor) *tensor.Tensor { return x }
	second := func(_, x *tensor.Tensor) *tensor.Tensor { return x }
	square := ints(1, 2, 3, 4).Reshaped(2, 2)
	for i, test := range []struct {
		got  *tensor.Tensor
		want string
	}{
		{c.Binary(Max, floats(nan, 1), floats(1, nan)), "[NaN, NaN]"},
		{c.Binary(MaxTFLite, floats(nan, 1), floats(1, nan)), "[1, NaN]"},
		{c.Reduce(MaxTFLite, floats(1, nan), []int{0}, false), "1"},
		{c.Reduce(Min, floats(), []int{0}, false), "+Inf"},
		{c.Unary(SignTFLite, floats(nan, -2)), "[0, -1]"},
		{c.Binary(FloorDiv, ints(-7, 7, math.MinInt32), ints(2, -2, -1)), "[-4, -4, -2147483648]"},
		{c.Binary(FloorMod, ints(-7, 7), ints(2, -2)), "[1, -1]"},
		{c.Binary(RemXLA, ints(-7, 7), ints(2, 0)), "[-1, 7]"},
		{c.Binary(PowXLA, ints(-1, 2, 3), ints(-3, -1, 4)), "[-1, 0, 81]"},
		{c.Binary(ShiftRightLogical, ints(-1, -1), ints(28, 32)), "[15, 0]"},
		{c.Binary(ShiftRightArithmetic, ints(-8, -8), ints(1, -1)), "[-4, -1]"},
		{c.Binary(Zeta, floats(2), floats(1)), "[1.644934]"},
		{c.Unary(Digamma, floats(1, -0.5)), "[-0.5772157, 0.036489975]"},
		{c.Unary(LeadingZeros, ints(0, 1, -1)), "[32, 31, 0]"},
		{c.Cast(floats(nan, 1e20, -1.9), tensor.I8), "[0, 127, -1]"},
		{c.ReducePrecision(floats(1.0625, 1e5, 1e-6), 5, 3), "[1, +Inf, 0]"},
		{c.Scan(Add, ints(1, 2, 3), 0, true, true), "[5, 3, 0]"},
		{c.ArgMax(floats(1, nan, 3, 3), 0, tensor.I32), "2"},
		{second(c.TopK(ints(1, 5, 2, 5, 9, 0, 5), 3, tensor.I32)), "[4, 1, 3]"},
		{first(c.Unique(ints(3, 1, 3, 2), tensor.I32)), "[3, 1, 2]"},
		{c.Where(ints(0, 1, 1, 0).Reshaped(2, 2)), "[[0, 1], [1, 0]]"},
		{c.Range(ints(5), ints(0), ints(-2)), "[5, 3, 1]"},
		{c.StridedSlice(square, shapes.SliceSpec{Begin: []int{-1, 0}, End: []int{0, 0}, Strides: []int{1, -1}, ShrinkAxisMask: 1, BeginMask: 2, EndMask: 2}), "[4, 3]"},
		{c.ScatterND(ints(1, 1, 0).Reshaped(3, 1), ints(1, 2, 4), []int{3}), "[4, 3, 0]"},
		{c.Einsum("ii,ij->j", square, square), "[13, 18]"},
		{c.Gather(tensor.Of([]string{"a", "b"}, 2), ints(1, 0), 0, 0), `["b", "a"]`},
	} {
		if got := test.got.String(); got != test.want {
			t.Errorf("case %d gives %s, want %s", i, got, test.want)
		}
	}
}

func TestPerAxisScalesFollowTheirAxis(t *testing.T) {
	var c Context
	x := tensor.Of([]int8{1, 1, 1, 1, 1, 1}, 2, 3).WithQuant(&tensor.Quant{Scales: []float64{1, 2, 3}, ZeroPoints: []int64{0, 0, 0}, Axis: 1})
	moved := c.Slice(c.ExpandDims(c.Transpose(x, []int{1, 0}), 0), []int{0, 1, 0}, []int{1, 2, 1})
	if got := c.Dequantize(moved, tensor.F32).String(); got != "[[[2], [3]]]" {
		t.Errorf("got %s", got)
	}
}

func TestGeneralKernelsRefuseBadOperands(t *testing.T) {
	c := Context{MaxBytes: 1 << 20}
	x := tensor.Of([]int32{0, 5, 1}, 3)
	for want, compute := range map[string]func(){
		"do not broadcast":         func() { c.Binary(Add, x, tensor.New(tensor.I32, 2)) },
		"division by zero":         func() { c.Binary(Div, x, x) },
		"index 5 is out of range":  func() { c.Gather(x, x, 0, 0) },
		"out of range for shape":   func() { c.Slice(x, []int{2}, []int{2}) },
		"is not a permutation":     func() { c.Transpose(x, []int{1}) },
		"past the memory limit":    func() { c.Tile(x, []int{1 << 40}) },
		"different element types":  func() { c.Concat([]*tensor.Tensor{x, tensor.New(tensor.F32, 1)}, 0) },
		"cannot take the top 4 of": func() { c.TopK(x, 4, tensor.I32) },
	} {
		if err := tensor.Try(compute); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that says %q", err, want)
		}
	}
}

func BenchmarkGeneral(b *testing.B) {
	var c Context
	tiny, large := tensor.New(tensor.F32, 4), tensor.New(tensor.F32, 64, 128, 128)
	for name, compute := range map[string]func(){
		"tiny-add":       func() { c.Binary(Add, tiny, tiny) },
		"tiny-broadcast": func() { c.Binary(Add, tiny, tensor.New(tensor.F32)) },
		"transpose":      func() { c.Transpose(large, []int{2, 0, 1}) },
		"sum":            func() { c.Reduce(Add, large, []int{1}, false) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				compute()
			}
		})
	}
}
