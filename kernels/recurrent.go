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

// The places of an LSTM's gates.
const (
	InputGate = iota // without weights, it is coupled to the ForgetGate: the two sum to one
	ForgetGate
	CellGate
	OutputGate
)

// LSTM is the weights of a long short-term memory cell.
type LSTM struct {
	Gates                      [4]Gate
	Projection, ProjectionBias *tensor.Tensor
	CellClip, ProjectionClip   float64 // 0 means none
	Activation                 Activation
	Symmetric                  bool          // see [Output]
	Hidden                     *tensor.Quant // of a quantized cell's result before its projection
	Backward                   bool          // takes the steps from the last to the first
}

// Memory is what an LSTM carries from one step to the next; both are [batch, size].
type Memory struct{ Output, Cell *tensor.Tensor }

// firstGate is the first that has weights.
func (l *LSTM) firstGate() int { return int(oneIf(l.Gates[InputGate].Input == nil)) }

// stack is the matrices of an LSTM's gates, and all of them as one.
type stack struct {
	parts [4]*tensor.Tensor
	whole *tensor.Tensor
}

// stacked joins one matrix of each gate, so that a single product serves them all.
func (c *Context) stacked(l *LSTM, cells int, matrix func(*Gate) *tensor.Tensor) *tensor.Tensor {
	var parts [4]*tensor.Tensor
	for i := l.firstGate(); i < len(parts); i++ {
		w := matrix(&l.Gates[i])
		if parts[i] = w; w == nil || w.Rank() != 2 || w.Shape[0] != cells || (w.Quant == nil) != (parts[l.firstGate()].Quant == nil) {
			tensor.Failf("each gate needs weights of one kind, with a row for each of the %d cells", cells)
		}
	}
	s := c.derived(parts[ForgetGate], stackedForm, func() any { return new(stack) }).(*stack)
	if s.parts == parts {
		return s.whole
	}
	whole := c.Concat(parts[l.firstGate():], 0)
	if whole.Quant != nil {
		q := &tensor.Quant{}
		for _, w := range parts[l.firstGate():] {
			for row := range cells {
				q.Scales, q.ZeroPoints = append(q.Scales, w.Quant.Scales[row%len(w.Quant.Scales)]), append(q.ZeroPoints, w.Quant.ZeroPoints[row%len(w.Quant.Scales)])
			}
		}
		whole = whole.WithQuant(q)
	}
	if s.whole == nil && c.kept[parts[ForgetGate]] != nil {
		s.parts, s.whole = parts, whole
		c.Keep(whole)
	}
	return whole
}

// RunLSTM takes an LSTM through x, which is [steps, batch, depth], and a second input that may be nil.
// It returns the output of each step, as [steps, batch, size], and the last memory.
func (c *Context) RunLSTM(l *LSTM, x, aux *tensor.Tensor, m Memory) (*tensor.Tensor, Memory) {
	if x.Rank() != 3 || m.Cell.Rank() != 2 || m.Cell.Len() == 0 || m.Cell.Shape[0] != x.Shape[1] || m.Output.Rank() != 2 || m.Output.Shape[0] != x.Shape[1] {
		tensor.Failf("memories of shapes %v and %v do not fit an input of shape %v", m.Output.Shape, m.Cell.Shape, x.Shape)
	}
	cells, o, step := m.Cell.Shape[1], Output{Symmetric: l.Symmetric}, c.floatLSTMStep
	for _, g := range l.Gates {
		for _, t := range [...]*tensor.Tensor{g.Peephole, g.Norm, g.Bias} {
			if t != nil && t.Len() != cells {
				tensor.Failf("a gate's vector of shape %v does not fit %d cells", t.Shape, cells)
			}
		}
	}
	if x.Quant != nil {
		o.DType, step = tensor.I32, c.quantizedLSTMStep
	}
	fed := c.FullyConnected(x, c.stacked(l, cells, func(g *Gate) *tensor.Tensor { return g.Input }), nil, true, o)
	if aux != nil {
		fed = c.Binary(Add, fed, c.FullyConnected(aux, c.stacked(l, cells, func(g *Gate) *tensor.Tensor { return g.Aux }), nil, true, o))
	}
	recurrent := c.stacked(l, cells, func(g *Gate) *tensor.Tensor { return g.Recurrent })
	outputs := c.like(m.Output, x.Shape[0], x.Shape[1], m.Output.Shape[1])
	m.Cell = c.copyOf(m.Cell)
	advance := step(l, x, m)
	for t := range x.Shape[0] {
		if l.Backward {
			t = x.Shape[0] - 1 - t
		}
		echo, before := c.FullyConnected(m.Output, recurrent, nil, true, o), m.Output
		if m.Output = advance(fed.Bytes[t*len(echo.Bytes):][:len(echo.Bytes)], echo.Bytes); !slices.Equal(m.Output.Shape, before.Shape) {
			tensor.Failf("an output of shape %v does not fit a memory of shape %v", m.Output.Shape, before.Shape)
		}
		copy(outputs.Bytes[t*len(before.Bytes):], m.Output.Bytes)
	}
	return outputs, m
}

// lstmStep takes the gates' products with the input and with the last output, each
// [batch, gates, cells]. It changes the cells in place, and returns the next output.
type lstmStep func(fed, echo []byte) *tensor.Tensor

func (c *Context) floatLSTMStep(l *LSTM, _ *tensor.Tensor, m Memory) lstmStep {
	cells, n, first := tensor.Values[float32](m.Cell), m.Cell.Shape[1], l.firstGate()
	var peepholes [4][]float32
	for i, g := range l.Gates {
		if g.Peephole != nil {
			peepholes[i] = tensor.Values[float32](c.Dequantize(g.Peephole, tensor.F32))
		}
	}
	var gates [4]*tensor.Tensor
	for i := range gates {
		gates[i] = c.New(tensor.F32, m.Cell.Shape...)
	}
	// open computes a gate, and unless it is the CellGate, squashes it.
	open := func(i int, fed, echo []float32) []float32 {
		g, sums := &l.Gates[i], tensor.As[float32](gates[i].Bytes)
		for at, from := 0, (i-first)*n; at < len(sums); at, from = at+n, from+(4-first)*n {
			binaryNumber(Add, sums[at:at+n], fed[from:], echo[from:])
			for j, w := range peepholes[i] {
				sums[at+j] += float32(w * cells[at+j])
			}
		}
		if g.Norm != nil {
			copy(sums, tensor.Values[float32](c.Binary(Mul, c.Standardize(gates[i], 1e-8), g.Norm)))
		}
		for at := 0; g.Bias != nil && at < len(sums); at += n {
			binaryNumber(Add, sums[at:at+n], sums[at:], tensor.Values[float32](g.Bias))
		}
		if i == CellGate {
			return tensor.Values[float32](l.Activation(c, gates[i]))
		}
		if !c.unaryFast(Logistic, gates[i], gates[i]) {
			unaryFloat(Logistic, sums, sums)
		}
		return sums
	}
	return func(fedBytes, echoBytes []byte) *tensor.Tensor {
		fed, echo := tensor.As[float32](fedBytes), tensor.As[float32](echoBytes)
		keep, update, admit := open(ForgetGate, fed, echo), open(CellGate, fed, echo), tensor.As[float32](gates[InputGate].Bytes)
		if first == InputGate {
			open(InputGate, fed, echo)
		}
		for j := range cells {
			if first != InputGate {
				admit[j] = 1 - keep[j]
			}
			cells[j] = float32(keep[j]*cells[j]) + float32(admit[j]*update[j])
		}
		if l.CellClip > 0 {
			clip(cells, cells, float32(-l.CellClip), float32(l.CellClip))
		}
		open(OutputGate, fed, echo)
		output := c.Binary(Mul, gates[OutputGate], l.Activation(c, m.Cell))
		if l.Projection == nil {
			return output
		}
		o := Output{Clamp: l.ProjectionClip > 0, Min: -l.ProjectionClip, Max: l.ProjectionClip, Symmetric: l.Symmetric}
		return c.FullyConnected(output, l.Projection, l.ProjectionBias, false, o)
	}
}
