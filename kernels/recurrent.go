package kernels

import (
	"slices"

	"github.com/assay/assay/tensor"
)

// Activation is a function that a recurrent cell applies to each element.
type Activation func(c *Context, x *tensor.Tensor) *tensor.Tensor

// Gate is the weights of one gate of an LSTM. Only Input and Recurrent are needed.
type Gate struct {
	Input, Aux, Recurrent *tensor.Tensor // [cells, depth] each
	Peephole, Norm, Bias  *tensor.Tensor // [cells] each
	// Scale is the step of a quantized gate's sum before it is normalized.
	Scale float64
}

// LSTM is the weights of a long short-term memory cell. An In gate
// without weights is coupled to the Forget gate: the two sum to one.
type LSTM struct {
	In, Forget, Cell, Out      Gate
	Projection, ProjectionBias *tensor.Tensor
	CellClip, ProjectionClip   float64 // 0 means none
	Activation                 Activation
	Symmetric                  bool          // see [Output]
	Hidden                     *tensor.Quant // of a quantized cell's result before its projection
}

// Memory is what an LSTM carries from one step to the next; both are [batch, size].
type Memory struct{ Output, Cell *tensor.Tensor }

// LSTMStep advances an LSTM by an input of shape [batch, depth], and a second one that may be nil.
func (c *Context) LSTMStep(l *LSTM, x, aux *tensor.Tensor, m Memory) Memory {
	if x.Quant != nil {
		return c.quantizedLSTMStep(l, x, m)
	}
	o := Output{Symmetric: l.Symmetric}
	gate := func(g *Gate, cell *tensor.Tensor) *tensor.Tensor {
		if g.Input == nil || g.Recurrent == nil {
			tensor.Failf("a gate has no weights")
		}
		sum := c.Binary(Add, c.FullyConnected(x, g.Input, nil, false, o), c.FullyConnected(m.Output, g.Recurrent, nil, false, o))
		if aux != nil && g.Aux != nil {
			sum = c.Binary(Add, sum, c.FullyConnected(aux, g.Aux, nil, false, o))
		}
		if g.Peephole != nil {
			sum = c.Binary(Add, sum, c.Binary(Mul, cell, c.Dequantize(g.Peephole, x.DType)))
		}
		if g.Norm != nil {
			sum = c.Binary(Mul, c.Standardize(sum, 1e-8), g.Norm)
		}
		if g.Bias != nil {
			sum = c.Binary(Add, sum, g.Bias)
		}
		return sum
	}
	forget := c.Unary(Logistic, gate(&l.Forget, m.Cell))
	var admit *tensor.Tensor
	if l.In.Input == nil {
		admit = c.Binary(Sub, tensor.Scalar(x.DType, 1), forget)
	} else {
		admit = c.Unary(Logistic, gate(&l.In, m.Cell))
	}
	cell := c.Binary(Add, c.Binary(Mul, forget, m.Cell), c.Binary(Mul, admit, l.Activation(c, gate(&l.Cell, nil))))
	if l.CellClip > 0 {
		cell = c.Clip(cell, -l.CellClip, l.CellClip)
	}
	output := c.Binary(Mul, c.Unary(Logistic, gate(&l.Out, cell)), l.Activation(c, cell))
	if l.Projection != nil {
		o.Clamp, o.Min, o.Max = l.ProjectionClip > 0, -l.ProjectionClip, l.ProjectionClip
		output = c.FullyConnected(output, l.Projection, l.ProjectionBias, false, o)
	}
	return Memory{output, cell}
}

// SVDF is the weights of a filter over time that has been factored to a low rank.
type SVDF struct {
	Features *tensor.Tensor // [filters, depth]
	Times    *tensor.Tensor // [filters, steps remembered]
	Bias     *tensor.Tensor // [filters/Rank], or nil
	Rank     int
}

// SVDFStep takes in x, of shape [batch, depth]. The state is [batch, filters * steps], oldest step first.
func (c *Context) SVDFStep(s *SVDF, x, state *tensor.Tensor, o Output) (output, next *tensor.Tensor) {
	if x.Rank() != 2 || s.Times.Rank() != 2 || s.Rank < 1 || s.Times.Shape[0]%s.Rank != 0 || s.Times.Len() == 0 {
		tensor.Failf("an input of shape %v, time weights of shape %v and rank %d do not fit", x.Shape, s.Times.Shape, s.Rank)
	}
	batch, filters, steps := x.Shape[0], s.Times.Shape[0], s.Times.Shape[1]
	var newest *tensor.Tensor
	if x.Quant != nil {
		newest = c.rescaled(c.stepProducts(x, s.Features, nil), x, s.Features, Output{DType: state.DType, Quant: state.Quant})
	} else {
		newest = c.FullyConnected(x, s.Features, nil, false, Output{Symmetric: o.Symmetric})
	}
	kept := c.Slice(state.Reshaped(batch, filters, steps), []int{0, 0, 1}, []int{-1, -1, -1})
	next = c.Concat([]*tensor.Tensor{kept, newest.Reshaped(batch, filters, 1)}, 2)
	next.Quant = state.Quant
	history, times := next, s.Times
	if x.Quant != nil {
		history, times = c.centered(next, tensor.I64), c.centeredWeights(times)
	} else {
		times = c.Dequantize(times, x.DType)
	}
	output = c.Reduce(Add, c.Binary(Mul, history, times).Reshaped(batch, filters/s.Rank, s.Rank*steps), []int{2}, false)
	if s.Bias != nil {
		output = c.Binary(Add, output, c.Cast(s.Bias, output.DType))
	}
	if x.Quant != nil {
		output = c.rescaled(output, state, s.Times, o)
	}
	return output, next.Reshaped(slices.Clone(state.Shape)...)
}
