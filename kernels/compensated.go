package kernels

import (
	"math"

	"github.com/assay/assay/tensor"
)

// CompensatedDense multiplies rows of x by the transpose of weights, and adds
// a bias, which may be nil. It carries what each addition rounds away, so that
// small terms survive huge ones that cancel: a folded constant is computed
// once, and should not depend on an order of summation.
func (c *Context) CompensatedDense(x, weights, bias *tensor.Tensor) *tensor.Tensor {
	if weights.Rank() != 2 || weights.Shape[1] == 0 || x.Len()%weights.Shape[1] != 0 || bias != nil && bias.Len() != weights.Shape[0] {
		tensor.Failf("cannot multiply %s by weights %s", x.Describe(), weights.Describe())
	}
	units, depth := weights.Shape[0], weights.Shape[1]
	out := c.New(tensor.F32, x.Len()/depth, units)
	c.Spend(out.Len() * depth)
	xs, ws, ys := tensor.Values[float32](x), tensor.Values[float32](weights), tensor.Values[float32](out)
	for i := range ys {
		row, column := xs[i/units*depth:][:depth], ws[i%units*depth:][:depth]
		var sum, lost float64
		if bias != nil {
			sum = bias.Float(i % units)
		}
		for k, a := range row {
			term := float64(float64(a) * float64(column[k]))
			next := sum + term
			added := next - sum
			sum, lost = next, lost+((sum-(next-added))+(term-added))
		}
		if !math.IsInf(sum, 0) {
			sum += lost
		}
		ys[i] = float32(sum)
	}
	return out
}
