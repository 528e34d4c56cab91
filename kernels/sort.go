package kernels

import (
	"cmp"
	"math/bits"
	"slices"
	"sort"

	"github.com/assay/assay/tensor"
)

// ranking returns a comparison of x's elements by their positions. NaN is the greatest.
func (c *Context) ranking(x *tensor.Tensor) func(i, j int) int {
	switch {
	case x.DType.IsFloat():
		keys := tensor.Values[float64](c.Cast(x, tensor.F64))
		return func(i, j int) int { return cmp.Compare(-keys[j], -keys[i]) }
	case x.DType == tensor.U64:
		keys := tensor.Values[uint64](x)
		return func(i, j int) int { return cmp.Compare(keys[i], keys[j]) }
	}
	keys := tensor.Values[int64](c.Cast(x, tensor.I64))
	return func(i, j int) int { return cmp.Compare(keys[i], keys[j]) }
}

// Less returns the test of whether one of x's elements, given by position, is below another.
func (c *Context) Less(x *tensor.Tensor) func(i, j int) bool {
	if x.DType.IsFloat() {
		keys := tensor.Values[float64](c.Cast(x, tensor.F64))
		return func(i, j int) bool { return keys[i] < keys[j] }
	}
	rank := c.ranking(x)
	return func(i, j int) bool { return rank(i, j) < 0 }
}

// TopK returns the k greatest elements along the last axis, greatest first, and their
// indices as integers of type d. Of equal elements, the earlier comes first.
func (c *Context) TopK(x *tensor.Tensor, k int, d tensor.DType) (values, indices *tensor.Tensor) {
	last := axisOf(x, -1)
	rows, n, _ := around(x, last)
	if k < 0 || k > n {
		tensor.Failf("cannot take the top %d of %d elements", k, n)
	}
	shape := resized(x.Shape, last, k)
	values, indices = c.like(x, shape...), c.New(d, shape...)
	if k == 0 {
		return values, indices
	}
	c.Spend(x.Len())
	rank, best := c.ranking(x), make([]int, 0, 2*k)
	trim := func() {
		slices.SortFunc(best, func(i, j int) int { return cmp.Or(rank(j, i), i-j) })
		best = best[:k]
	}
	for r := range rows {
		// Candidates gather until there are 2k; the kth best so far then bars most that follow.
		bar := -1
		best = best[:0]
		for i := r * n; i < (r+1)*n; i++ {
			if bar < 0 || rank(i, bar) > 0 {
				if best = append(best, i); len(best) == 2*k {
					trim()
					bar = best[k-1]
				}
			}
		}
		trim()
		for j, i := range best {
			copyRun(values, r*k+j, x, i, 1)
			indices.SetInt(r*k+j, int64(i-r*n))
		}
	}
	return values, indices
}

// Sort reorders tensors of one shape together along an axis, stably.
// Less compares the elements at two positions, which count from the start of the tensors.
func (c *Context) Sort(xs []*tensor.Tensor, axis int, less func(i, j int) bool) []*tensor.Tensor {
	outer, n, inner := around(xs[0], axisOf(xs[0], axis))
	outs := make([]*tensor.Tensor, len(xs))
	for i, x := range xs {
		if !slices.Equal(x.Shape, xs[0].Shape) {
			tensor.Failf("cannot sort shapes %v and %v together", xs[0].Shape, x.Shape)
		}
		outs[i] = c.like(x, x.Shape...)
	}
	if xs[0].Len() == 0 {
		return outs
	}
	c.Spend(xs[0].Len() * bits.Len(uint(n)))
	order := make([]int, n)
	for line := range outer * inner {
		first := line/inner*n*inner + line%inner
		for k := range order {
			order[k] = first + k*inner
		}
		sort.SliceStable(order, func(a, b int) bool { return less(order[a], order[b]) })
		for i, x := range xs {
			for k, from := range order {
				copyRun(outs[i], first+k*inner, x, from, 1)
			}
		}
	}
	return outs
}

// Unique returns a vector's distinct elements in the order they first appear,
// and where among those each element is, as integers of type d.
func (c *Context) Unique(x *tensor.Tensor, d tensor.DType) (values, indices *tensor.Tensor) {
	if x.Rank() != 1 {
		tensor.Failf("expected a vector, but got shape %v", x.Shape)
	}
	indices = c.New(d, x.Len())
	var firsts []int64
	switch {
	case x.DType == tensor.String:
		firsts = distinct(x.Strings, indices)
	case x.DType.IsFloat():
		firsts = distinct(x.Floats(), indices)
	default:
		firsts = distinct(x.Ints(), indices)
	}
	return c.Gather(x, tensor.Of(firsts, len(firsts)), 0, 0), indices
}

func distinct[T comparable](keys []T, indices *tensor.Tensor) (firsts []int64) {
	seen := map[T]int{}
	for i, key := range keys {
		id, ok := seen[key]
		if !ok {
			id = len(firsts)
			seen[key], firsts = id, append(firsts, int64(i))
		}
		indices.SetInt(i, int64(id))
	}
	return firsts
}

// Bucketize returns, as int32, how many of the sorted boundaries each element has reached.
func (c *Context) Bucketize(x *tensor.Tensor, boundaries []float64) *tensor.Tensor {
	if !slices.IsSorted(boundaries) {
		tensor.Failf("boundaries %v are not sorted", boundaries)
	}
	out := c.New(tensor.I32, x.Shape...)
	for i := range x.Len() {
		v := x.Float(i)
		out.SetInt(i, int64(sort.Search(len(boundaries), func(k int) bool { return v < boundaries[k] })))
	}
	return out
}
