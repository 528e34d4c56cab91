package numerics

import (
	"math"
	"slices"

	"github.com/assay/assay/numerics/internal/sample"
	"github.com/assay/assay/tensor"
)

// minIsolated is the length below which the sparse trials reach every element anyway.
const minIsolated = 16

// isolate looks for a small fault that the rounding of a long sum hides, such as
// one wrong weight. It keeps zeroing the half of the input that has less to do with
// the widest gap: rounding shrinks with the number of terms, and a fault does not.
func (c *comparison) isolate(p plan) *Difference {
	arg, n := -1, minIsolated
	for i, ch := range p {
		if d := c.params[i].Domain; d.Elem.DType.IsFloat() && d.Lo <= 0 && 0 <= d.Hi && tensor.Count(ch.shape) > n {
			arg, n = i, tensor.Count(ch.shape)
		}
	}
	runs := 4 * int64(math.Log2(float64(n)))
	if arg < 0 || c.agreed == 0 || runs*c.before.program.Spent > 4*c.allowance() {
		return nil
	}
	inputs := c.draw(p, &sample.Signs, careful)
	whole, size := inputs[arg], inputs[arg].DType.Size()
	only := func(lo, hi int) []*tensor.Tensor {
		part := slices.Clone(inputs)
		part[arg] = tensor.New(whole.DType, whole.Shape...)
		copy(part[arg].Bytes[lo*size:], whole.Bytes[lo*size:hi*size])
		return part
	}
	if c.widestGap(inputs) == 0 {
		return nil
	}
	lo, hi := 0, n
	for hi-lo > 1 {
		if mid := (lo + hi) / 2; c.widestGap(only(lo, mid)) >= c.widestGap(only(mid, hi)) {
			hi = mid
		} else {
			lo = mid
		}
	}
	d, _ := c.try(only(lo, hi))
	return d
}

// widestGap returns how far apart the functions' results come, or 0 if they cannot be compared.
func (c *comparison) widestGap(inputs []*tensor.Tensor) (widest float64) {
	want, errBefore := c.before.run(inputs, nil, nil)
	got, errAfter := c.after.run(inputs, nil, nil)
	if errBefore != nil || errAfter != nil || otherShape(want, got) >= 0 {
		return 0
	}
	for gaps := range c.gapsOf(want, got) {
		for _, g := range gaps {
			if apart := math.Abs(g.sides[0].value - g.sides[1].value); apart > widest {
				widest = apart
			}
		}
	}
	return widest
}
