package quantize

import (
	"math"
	"slices"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
)

// biasRule says that an operand's scale is the product of those of some others, times a number.
type biasRule struct {
	operand int
	factors []int
	times   float64
}

func biasRules(op *ir.Op) []biasRule {
	if bias := tfl.InfoOf(op.Def).Bias; bias != nil && bias.Operand < op.NumIn() {
		return []biasRule{{bias.Operand, bias.Factors[:], 1}}
	}
	if isFullLSTM(op) {
		return lstmBiasRules(op)
	}
	return nil
}

// setBias derives a bias's parameters, and reports whether those of its factors were known.
func (p *propagation) setBias(op *ir.Op, rule biasRule) bool {
	bias := op.In(rule.operand)
	if !isFloat(bias) || p.ofOperand(op, rule.operand).elem != nil {
		return true
	}
	factors := make([]*ir.Type, len(rule.factors))
	for i, operand := range rule.factors {
		factors[i] = p.ofOperand(op, operand).elem
	}
	elem := accumulator(bias.Type, factors, rule.times, p.Bool("legacy-float-scale"))
	if elem == nil {
		return false
	}
	// A bias that its type cannot hold stays float, and so does its op.
	if q := elem.Quant; q.PerAxis() && bias.Type.Static() && !fits(q, bias.Type) {
		return true
	}
	elem = p.makeRoom(op, rule, elem)
	if a := floatConstant(bias); a == nil || !clips(a, elem.Quant) {
		p.setOperand(op, rule.operand, elem)
	}
	return true
}

// makeRoom coarsens the weights of the channels whose bias would fill over half
// of the accumulator, and returns the bias's type after that.
func (p *propagation) makeRoom(op *ir.Op, rule biasRule, elem *ir.Type) *ir.Type {
	const largest = math.MaxInt32 / 2
	layer, bias := tfl.InfoOf(op.Def).Weights, floatConstant(op.In(rule.operand))
	if layer == nil || bias == nil || floatConstant(op.In(layer.Operand)) == nil || !fits(elem.Quant, bias.Type) {
		return elem
	}
	input := p.ofOperand(op, rule.factors[0]+rule.factors[1]-layer.Operand).elem.Quant
	q, weights := *elem.Quant, *p.ofOperand(op, layer.Operand).elem.Quant
	if input.PerAxis() {
		return elem
	}
	q.Scales, weights.Scales = slices.Clone(q.Scales), slices.Clone(weights.Scales)
	extent := rangesOf(bias, q.Axis)
	for i := range extent.lo {
		if size := max(-extent.lo[i], extent.hi[i]); size/q.Scales[i] > largest && size <= math.MaxFloat32 {
			q.Scales[i] = size / largest
			weights.Scales[i] = q.Scales[i] / input.Scales[0]
		}
	}
	if q.Type() == elem {
		return elem
	}
	if shared := op.In(layer.Operand); !shared.HasOneUse() {
		op.SetIn(layer.Operand, p.After(shared.Op()).Constant(std.Constant, shared.Constant()))
	}
	p.ofOperand(op, layer.Operand).elem = weights.Type()
	return q.Type()
}
