package quantize

import (
	"math"

	"github.com/assay/assay/dialect/quantfork"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes/rewrite"
	"github.com/assay/assay/tensor"
)

// The integer kernels of LSTM and SVDF dictate the storage of each operand.

// An LSTM's operands. Those of its four gates are consecutive; there are three peepholes.
const (
	lstmInputWeights   = 1
	lstmPeepholes      = 9
	lstmBiases         = 12
	lstmProjection     = 16
	lstmProjectionBias = 17
	lstmOutputState    = 18
	lstmCellState      = 19
	lstmLayerNorms     = 20
)

const hiddenIntermediate = "effective_hidden_scale_intermediate"

var gateIntermediates = [...]string{
	"input_to_input_intermediate", "input_to_forget_intermediate", "input_to_cell_intermediate", "input_to_output_intermediate",
}

func isFullLSTM(op *ir.Op) bool {
	return op.Is(tfl.LSTM, tfl.UnidirectionalSequenceLSTM) && op.NumIn() == lstmLayerNorms+4
}

// pairOperand makes op read operand i, or what it records the range of, through a pair.
func pairOperand(r *rewrite.Rewriter, op *ir.Op, i int, elem *ir.Type) {
	if elem == nil {
		return
	}
	x, stats := op.In(i), op.In(i).From(quantfork.Stats)
	if stats != nil {
		x = stats.In(0)
	}
	if r.SetIn(op, i, newPair(&r.Builder, x, elem, false)); stats != nil && stats.Unused() {
		r.Erase(stats)
	}
}

func pairWeights(r *rewrite.Rewriter, op *ir.Op, i, bits int) {
	if a := floatConstant(op.In(i)); a != nil {
		pairOperand(r, op, i, weightScheme(bits, r.Ctx.Bool("legacy-float-scale")).over(rangesOf(a, -1)))
	}
}

// prepareLSTM places the pairs of a calibrated LSTM's weights and states. Its biases follow by propagation.
func prepareLSTM(r *rewrite.Rewriter, op *ir.Op) bool {
	if !isFullLSTM(op) || !r.Ctx.Bool("post-training-quantize") || op.In(lstmCellState).From(quantfork.Stats) == nil {
		return false
	}
	// The cell's scale is a power of two, so that the kernel can shift by it.
	lo, hi := layerRange(op.In(lstmCellState).Op())
	bound := math.Exp2(math.Ceil(math.Log2(max(math.Abs(lo), math.Abs(hi), 1e-6))))
	if !(bound <= math.MaxFloat32) {
		return false
	}
	pairOperand(r, op, lstmCellState, ir.Uniform(16, true, ir.F32, bound/32768, 0).Type())
	shareOutputRange(op)
	legacy := r.Ctx.Bool("legacy-float-scale")
	if input := op.In(0).From(quantfork.Stats); input != nil && activations(r.Ctx).bits == 16 {
		pairOperand(r, op, 0, weightScheme(16, legacy).over(oneRange(layerRange(input))))
	}
	if state := op.In(lstmOutputState).From(quantfork.Stats); state != nil && activations(r.Ctx).bits == 16 {
		lo, hi := layerRange(state)
		pairOperand(r, op, lstmOutputState, scheme{bits: 16, signed: true, legacy: legacy}.over(oneRange(min(lo, -hi), max(hi, -lo))))
	}
	for i := lstmInputWeights; i < op.NumIn(); i++ {
		switch {
		case i < lstmPeepholes || i == lstmProjection:
			pairWeights(r, op, i, 8)
		case i < lstmBiases || i >= lstmLayerNorms:
			pairWeights(r, op, i, 16)
		}
	}
	for _, name := range gateIntermediates {
		quantizeIntermediate(op, name, weightScheme(16, legacy))
	}
	quantizeIntermediate(op, hiddenIntermediate, scheme{bits: 8, signed: true, legacy: legacy})
	return true
}

// shareOutputRange gives the output and the state that it becomes one range.
func shareOutputRange(op *ir.Op) {
	state, output := op.In(lstmOutputState).From(quantfork.Stats), onlyUser(op.Out(0), quantfork.Stats)
	if state == nil || output == nil {
		return
	}
	lo, hi := layerRange(state)
	outputLo, outputHi := layerRange(output)
	both := ir.Dense(tensor.Of([]float32{float32(min(lo, outputLo)), float32(max(hi, outputHi))}, 2))
	state.SetAttr("layerStats", both)
	output.SetAttr("layerStats", both)
}

func quantizeIntermediate(op *ir.Op, name string, s scheme) {
	if t := op.TypeOf(name); t != nil {
		if lo, hi, ok := t.CalibratedRange(); ok {
			if elem := s.over(oneRange(lo, hi)); elem != nil {
				op.SetAttr(name, ir.TypeAttr{Type: t.WithElement(elem)})
			}
		}
	}
}

// hiddenQuantization returns nil unless the LSTM's inner values were calibrated too.
func hiddenQuantization(op *ir.Op) *ir.Quant {
	if t := op.TypeOf(hiddenIntermediate); t != nil {
		return t.Quantization()
	}
	return nil
}

// lstmBiasRules says which scales those of an LSTM's biases are products of.
func lstmBiasRules(op *ir.Op) (rules []biasRule) {
	for gate := range 4 {
		rule := biasRule{lstmBiases + gate, []int{0, lstmInputWeights + gate}, 1}
		if !op.In(lstmLayerNorms + gate).IsNone() {
			rule.factors, rule.times = []int{lstmLayerNorms + gate}, 1.0/1024
		}
		rules = append(rules, rule)
	}
	if hidden := hiddenQuantization(op); hidden != nil {
		rules = append(rules, biasRule{lstmProjectionBias, []int{lstmProjection}, hidden.Scales[0]})
	}
	return rules
}

// prepareSVDF places the pairs of a calibrated SVDF's weights and state.
func prepareSVDF(r *rewrite.Rewriter, op *ir.Op) bool {
	const featureWeights, timeWeights, state = 1, 2, 4
	stats := op.In(state).From(quantfork.Stats)
	if stats == nil || !r.Ctx.Bool("post-training-quantize") {
		return false
	}
	elem := weightScheme(16, r.Ctx.Bool("legacy-float-scale")).over(oneRange(layerRange(stats)))
	if elem == nil {
		return false
	}
	pairOperand(r, op, state, elem)
	pairWeights(r, op, featureWeights, 8)
	if a := floatConstant(op.In(timeWeights)); a != nil {
		// Ten bits leave the kernel's sums room in 32.
		extent := rangesOf(a, -1)
		if bound := max(-extent.lo[0], extent.hi[0], 1e-6); bound <= math.MaxFloat32 {
			q := ir.Uniform(16, true, ir.F32, bound/512, 0)
			q.Min, q.Max = -512, 512
			pairOperand(r, op, timeWeights, q.Type())
		}
	}
	return true
}
