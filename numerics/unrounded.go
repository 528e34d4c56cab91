package numerics

import (
	"math"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// unrounded runs a function as if quantizing and then dequantizing only clipped,
// and lost nothing else. That is within what the scales allow, and it is the one
// case that noise would never hit on: the one in which values that were equal still are.
func (s *subject) unrounded(inputs []*tensor.Tensor) []*tensor.Tensor {
	source := map[*tensor.Tensor]*tensor.Tensor{} // what each quantized value was made from
	var operand *tensor.Tensor
	results, _ := s.run(inputs, func(_ *ir.Op, operands []*tensor.Tensor) {
		if operand = nil; len(operands) == 1 {
			operand = operands[0]
		}
	}, func(op *ir.Op, results []*tensor.Tensor) {
		if operand == nil || len(results) != 1 || results[0] == nil || !op.Has(ir.Exact) {
			return
		}
		switch t, exact := results[0], source[operand]; {
		case t.Quant != nil && operand.DType.IsFloat():
			source[t] = operand
		case exact != nil && t.DType == exact.DType:
			results[0] = t.Clone()
			for i := range t.Len() {
				if math.Abs(t.Float(i)-exact.Float(i)) <= stepAt(operand, i) {
					results[0].SetFloat(i, exact.Float(i))
				}
			}
		}
	})
	return results
}
