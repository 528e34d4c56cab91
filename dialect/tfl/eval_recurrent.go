package tfl

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// memory is an operand that the op overwrites, and finds again on its next run.
type memory struct {
	value *tensor.Tensor
	cell  *any // nil if the operand is computed anew each time
}

// recall reads such an operand. A constant there only stands for a variable
// tensor, which a model stores without contents and the runtime starts at zero.
func recall(f *ir.Frame, i int) memory {
	source := f.Op.In(i).Op()
	for source != nil && source.NumIn() == 1 { // quantize, dequantize and the like
		source = source.In(0).Op()
	}
	if source == nil || source.NumIn() > 0 {
		return memory{value: f.In[i]}
	}
	cell := host(f).State(f.Op.In(i))
	if *cell == nil {
		x := f.In[i]
		zeros := f.Zeros(x.DType, x.Shape...)
		if x.Quant != nil {
			zeros = f.Quantize(f.Zeros(tensor.F32, x.Shape...), x.DType, x.Quant)
		}
		*cell = zeros
	}
	return memory{(*cell).(*tensor.Tensor), cell}
}

func (m memory) store(t *tensor.Tensor) {
	if m.cell != nil {
		*m.cell = t.Reshaped(m.value.Shape...)
	}
}

// rows returns the memory with a row for each member of the batch.
func (m memory) rows(f *ir.Frame, batch int) *tensor.Tensor {
	return f.Reshape(m.value, []int{batch, -1})
}

func cellActivation(op *ir.Op) kernels.Activation {
	name := Activation(op)
	return func(c *kernels.Context, x *tensor.Tensor) *tensor.Tensor {
		switch name {
		case "TANH":
			return c.Unary(kernels.Tanh, x)
		case "RELU":
			return c.Unary(kernels.Relu, x)
		case "RELU6":
			return c.Unary(kernels.Relu6, x)
		case "RELU_N1_TO_1":
			return c.Clip(x, -1, 1)
		case "SIGN_BIT":
			return c.Cast(c.Compare(kernels.Less, x, tensor.New(x.DType)), x.DType)
		}
		return x
	}
}

// lstmOf reads the 17 operands, from first on, that every kind of LSTM has in the same order.
func lstmOf(f *ir.Frame, first int) *kernels.LSTM {
	op, w := f.Op, f.In[first:]
	return &kernels.LSTM{
		Gates: [...]kernels.Gate{
			kernels.InputGate:  {Input: w[0], Recurrent: w[4], Peephole: w[8], Bias: w[11]},
			kernels.ForgetGate: {Input: w[1], Recurrent: w[5], Peephole: w[9], Bias: w[12]},
			kernels.CellGate:   {Input: w[2], Recurrent: w[6], Bias: w[13]},
			kernels.OutputGate: {Input: w[3], Recurrent: w[7], Peephole: w[10], Bias: w[14]},
		},
		Projection: w[15], ProjectionBias: w[16],
		CellClip: op.Float("cell_clip"), ProjectionClip: op.Float("proj_clip"),
		Activation: cellActivation(op), Symmetric: !op.Bool("asymmetric_quantize_inputs"),
	}
}

// intermediate returns the quantization that an attribute gives a value inside an LSTM, or nil.
func intermediate(op *ir.Op, name string) *tensor.Quant {
	if t := op.TypeOf(name); t != nil && t.Quantization() != nil {
		return &t.Quantization().Quant
	}
	return nil
}

// timeMajor swaps a sequence's first two axes, to or from an order with the steps first, unless they are so already.
func timeMajor(f *ir.Frame, x *tensor.Tensor) *tensor.Tensor {
	switch {
	case x == nil:
		return nil
	case x.Rank() != 3 || x.Len() == 0:
		tensor.Failf("a sequence must have rank 3 and some elements, but its shape is %v", x.Shape)
	case !f.Op.Bool("time_major"):
		return f.Transpose(x, []int{1, 0, 2})
	}
	return x
}

// runLSTM takes sequences with their steps first. The two memories are the operands from state on.
func runLSTM(f *ir.Frame, l *kernels.LSTM, x, aux *tensor.Tensor, state int) *tensor.Tensor {
	output, cell := recall(f, state), recall(f, state+1)
	outputs, m := f.RunLSTM(l, x, aux, kernels.Memory{Output: output.rows(f, x.Shape[1]), Cell: cell.rows(f, x.Shape[1])})
	output.store(m.Output)
	cell.store(m.Cell)
	return outputs
}

// evalLSTM serves LSTM and UnidirectionalSequenceLSTM.
func evalLSTM(f *ir.Frame) *tensor.Tensor {
	if f.Op.Bool("diagonal_recurrent_tensors") {
		kernels.Unsupported("diagonal recurrent weights")
	}
	l := lstmOf(f, 1)
	l.Hidden = intermediate(f.Op, "effective_hidden_scale_intermediate")
	for i, name := range [...]string{"input", "forget", "cell", "output"} {
		if l.Gates[i].Norm = f.In[20+i]; l.Gates[i].Norm != nil {
			if q := intermediate(f.Op, "input_to_"+name+"_intermediate"); q != nil {
				l.Gates[i].Scale = q.Scales[0]
			}
		}
	}
	if f.In[0].Rank() == 2 {
		return f.Squeeze(runLSTM(f, l, f.ExpandDims(f.In[0], 0), nil, 18), []int{0})
	}
	return timeMajor(f, runLSTM(f, l, timeMajor(f, f.In[0]), nil, 18))
}

func evalBidirectionalSequenceLSTM(f *ir.Frame) *tensor.Tensor {
	forward, backward := lstmOf(f, 1), lstmOf(f, 18)
	backward.Backward = true
	for i := range forward.Gates {
		forward.Gates[i].Aux, backward.Gates[i].Aux = f.In[40+i], f.In[44+i]
	}
	x, aux := timeMajor(f, f.In[0]), timeMajor(f, f.In[39])
	backwardX := x
	if aux != nil && forward.Gates[kernels.ForgetGate].Aux == nil { // without weights of its own, it is the backward cell's input
		backwardX, aux = aux, nil
	}
	a, b := timeMajor(f, runLSTM(f, forward, x, aux, 35)), timeMajor(f, runLSTM(f, backward, backwardX, aux, 37))
	if f.Op.Bool("merge_outputs") {
		a = f.Concat([]*tensor.Tensor{a, b}, 2)
	}
	return f.Results([]*tensor.Tensor{a, b}[:f.Op.NumOut()]...)
}

// evalBasicLSTM has one matrix for all its gates, and returns its two temporaries too.
func evalBasicLSTM(f *ir.Frame) *tensor.Tensor {
	var o kernels.Output
	if f.In[0].Quant != nil {
		o = kernels.Output{DType: tensor.I16, Quant: &tensor.Quant{Scales: []float64{0x1p-12}, ZeroPoints: []int64{0}, Axis: -1}}
	}
	joined := f.Concat(f.In[:2], -1)
	sums := f.FullyConnected(joined, f.In[2], f.In[3], true, o)
	m := f.BasicLSTMCell(sums, f.In[4])
	return f.Results(m.Output, m.Cell, joined, sums)
}

func evalUnidirectionalSequenceRNN(f *ir.Frame) *tensor.Tensor {
	steps, state, activate := f.Unpack(timeMajor(f, f.In[0]), 0), recall(f, 4), cellActivation(f.Op)
	o := kernels.Output{Symmetric: !f.Op.Bool("asymmetric_quantize_inputs")}
	hidden := state.rows(f, steps[0].Shape[0])
	for i, x := range steps {
		sum := f.Binary(kernels.Add, f.FullyConnected(x, f.In[1], f.In[3], false, o), f.FullyConnected(hidden, f.In[2], nil, false, o))
		hidden = activate(f.Context, sum)
		steps[i] = hidden
	}
	state.store(hidden)
	return timeMajor(f, f.Pack(steps, 0))
}

// evalSVDF leaves a quantized result's activation to its range, as the runtime does.
func evalSVDF(f *ir.Frame) *tensor.Tensor {
	state, o := recall(f, 4), resultOf(f)
	o.Symmetric = !f.Op.Bool("asymmetric_quantize_inputs")
	output, next := f.SVDFStep(&kernels.SVDF{Features: f.In[1], Times: f.In[2], Bias: f.In[3], Rank: f.Op.Int("rank")}, f.In[0], state.value, o)
	state.store(next)
	if output.Quant != nil {
		return output
	}
	return cellActivation(f.Op)(f.Context, output)
}
