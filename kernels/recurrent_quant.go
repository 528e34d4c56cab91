package kernels

import (
	"math"

	"github.com/assay/assay/kernels/internal/fixed"
	"github.com/assay/assay/tensor"
)

// productMultiplier takes products of the steps of a and b to the steps of q.
func productMultiplier(a, b *tensor.Tensor, q *tensor.Quant) fixed.Multiplier {
	scaleA, _ := perTensor(a)
	scaleB, _ := perTensor(b)
	to, _ := perTensor(&tensor.Tensor{DType: a.DType, Quant: q})
	return fixed.NewMultiplier(float64(scaleA * scaleB / to))
}

// rescaledProduct is FullyConnected as the recurrent kernels round it, with all three scales in float32.
func (c *Context) rescaledProduct(x, w, bias *tensor.Tensor, o Output) *tensor.Tensor {
	return c.rescaled(c.FullyConnected(x, w, bias, false, Output{DType: tensor.I32}), productMultiplier(x, w, o.Quant), o)
}

// rescaled multiplies int32 sums, in place, and stores them as o says.
func (c *Context) rescaled(sums *tensor.Tensor, m fixed.Multiplier, o Output) *tensor.Tensor {
	out, values := c.quantizedLike(&o, sums.Shape), tensor.Values[int32](sums)
	_, zero := perTensor(out)
	lo, hi := o.storedBounds(out)
	for i, v := range values {
		values[i] = min(max(m.Apply(v)+zero, int32(lo)), int32(hi))
	}
	loopsOf(tensor.I32).cast(out, sums.Bytes)
	return out
}

func saturate16(x int32) int16 { return int16(min(max(x, math.MinInt16), math.MaxInt16)) }

// quantizedGate is a gate whose sums are 16-bit fixed point.
type quantizedGate struct {
	*Gate
	fed, echo, peep fixed.Multiplier
	bias, peephole  []int32
	sums            []int16
}

func (c *Context) newQuantizedGate(g *Gate, x *tensor.Tensor, m Memory) quantizedGate {
	steps := &tensor.Quant{Scales: []float64{1.0 / (1 << (15 - fixed.GateBits))}, ZeroPoints: []int64{0}}
	q := quantizedGate{Gate: g, bias: make([]int32, m.Cell.Shape[1]), sums: make([]int16, m.Cell.Len())}
	if g.Norm != nil {
		steps.Scales[0] = g.Scale
	} else if g.Bias != nil {
		q.bias = tensor.Values[int32](c.Cast(g.Bias, tensor.I32))
	}
	q.fed, q.echo = productMultiplier(x, g.Input, steps), productMultiplier(m.Output, g.Recurrent, steps)
	if g.Peephole != nil {
		q.peep, q.peephole = productMultiplier(m.Cell, g.Peephole, steps), tensor.Values[int32](c.Cast(g.Peephole, tensor.I32))
	}
	return q
}

// sum fills the gate's sums from its products, whose rows lie pitch apart.
func (q *quantizedGate) sum(fed, echo []int32, pitch int, cells []int16) []int16 {
	for at, from := 0, 0; at < len(q.sums); at, from = at+len(q.bias), from+pitch {
		row := q.sums[at:][:len(q.bias)]
		for j, bias := range q.bias {
			row[j] = saturate16(int32(saturate16(q.fed.Apply(fed[from+j]+bias))) + q.echo.Apply(echo[from+j]))
		}
		for j, w := range q.peephole {
			row[j] = saturate16(int32(row[j]) + q.peep.Apply(w*int32(cells[at+j])))
		}
		if q.Norm != nil {
			normalizeGate(row, q.Gate)
		}
	}
	return q.sums
}

// quantizedLSTMStep is TFLite's LSTM of 8-bit inputs and weights, and 16-bit cells.
func (c *Context) quantizedLSTMStep(l *LSTM, x *tensor.Tensor, m Memory) lstmStep {
	if x.DType != tensor.I8 || m.Output.DType != tensor.I8 || m.Cell.DType != tensor.I16 || !oneScale(l.Hidden) {
		Unsupported("a quantized LSTM without 8-bit inputs, 16-bit cells and a type for its hidden values")
	}
	cellScale, _ := perTensor(m.Cell)
	cellBits := 15 + int32(math.Round(math.Log2(float64(cellScale)))) // before the point
	if cellBits < 0 || cellBits > fixed.MaxTableBits {
		tensor.Failf("the cells' scale must be between 2^-15 and 2^-9, but is %v", cellScale)
	}
	cells, n, first := tensor.Values[int16](m.Cell), m.Cell.Shape[1], l.firstGate()
	var gates [4]quantizedGate
	for i := first; i < len(gates); i++ {
		gates[i] = c.newQuantizedGate(&l.Gates[i], x, m)
	}
	logistic, gateTanh, cellTanh := fixed.LogisticTable(), fixed.TanhTable(fixed.GateBits), fixed.TanhTable(cellBits)
	toHidden, zero := fixed.NewMultiplier(float64(1.0/(1<<30)/float32(l.Hidden.Scales[0]))), int32(l.Hidden.ZeroPoints[0])
	return func(fed, echo []byte) *tensor.Tensor {
		sum := func(i int) []int16 {
			return gates[i].sum(tensor.As[int32](fed)[(i-first)*n:], tensor.As[int32](echo)[(i-first)*n:], (4-first)*n, cells)
		}
		forget, update := sum(ForgetGate), sum(CellGate)
		if first == InputGate {
			sum(InputGate)
		}
		for j, cell := range cells {
			keep := logistic.At(forget[j])
			admit := math.MaxInt16 - keep
			if first == InputGate {
				admit = logistic.At(gates[InputGate].sums[j])
			}
			cells[j] = saturate16(fixed.RoundShift(keep*int32(cell), 15) + fixed.RoundShift(admit*gateTanh.At(update[j]), 15+cellBits))
		}
		if l.CellClip > 0 {
			limit := int16(min(float32(l.CellClip)/cellScale, math.MaxInt16))
			clip(cells, cells, -limit, limit)
		}
		hidden := c.like(m.Output, m.Cell.Shape...)
		for j, g := range sum(OutputGate) {
			hidden.Bytes[j] = byte(min(max(toHidden.Apply(logistic.At(g)*cellTanh.At(cells[j]))+zero, math.MinInt8), math.MaxInt8))
		}
		if l.Projection == nil {
			return hidden
		}
		output := c.rescaledProduct(hidden.WithQuant(l.Hidden), l.Projection, l.ProjectionBias, Output{DType: tensor.I8, Quant: m.Output.Quant})
		if scale, _ := perTensor(output); l.ProjectionClip > 0 {
			limit := math.Trunc(min(float64(float32(l.ProjectionClip)/scale), math.MaxInt8))
			return c.Clip(output, -limit, limit)
		}
		return output
	}
}

// normalizeGate is layer normalization in fixed point, with ten extra bits.
func normalizeGate(row []int16, g *Gate) {
	scale, _ := perTensor(g.Norm)
	var sum, squares int64
	for _, v := range row {
		sum, squares = sum+int64(v), squares+int64(v)*int64(v)
	}
	n := int64(len(row))
	mean := sum << 10 / n
	variance := int32((squares*(1<<20/n) - mean*mean) / (1 << 20))
	if variance < 1 {
		variance = max(1, int32(10000*scale))
	}
	standardize, toGate := fixed.InvSqrt(variance), fixed.NewMultiplier(float64(scale)).Shifted(12)
	for i, v := range row {
		weighted := int64(standardize.Apply(int32(v)<<10-int32(mean)))*g.Norm.Int(i) + g.Bias.Int(i)
		row[i] = saturate16(toGate.Apply(int32(fixed.RoundDiv(weighted, 1<<10))))
	}
}

// BasicLSTMCell finishes a step of the simplest LSTM. Its sums are [..., 4*cells]: the input, cell,
// forget and output gates in turn. Quantized sums have 3 bits before the point, cells 4, and outputs none.
func (c *Context) BasicLSTMCell(sums, cell *tensor.Tensor) Memory {
	gates := c.Split(sums, -1, 4)
	if sums.Quant == nil {
		gated := func(gate int, x *tensor.Tensor) *tensor.Tensor {
			return c.Binary(Mul, c.Unary(Logistic, gates[gate]), x)
		}
		cell = c.Binary(Add, gated(0, c.Unary(Tanh, gates[1])), gated(2, cell))
		return Memory{gated(3, c.Unary(Tanh, cell)), cell}
	}
	const w, cellBits = fixed.Narrow, 4
	m, tanh := Memory{c.New(tensor.U8, cell.Shape...), c.copyOf(cell)}, fixed.TanhTable(fixed.GateBits)
	cells := tensor.Values[int16](m.Cell)
	for i, old := range cells {
		sum := func(gate int) int16 { return tensor.Values[int16](gates[gate])[i] }
		gated := func(gate int, x int32) int32 { return w.Mul(fixed.LogisticTable().At(sum(gate)), x) }
		cells[i] = saturate16(fixed.RoundShift(gated(0, tanh.At(sum(1))), cellBits) + gated(2, int32(old)))
		output := gated(3, tanh.At(int16(w.Shift(int32(cells[i]), cellBits-fixed.GateBits))))
		m.Output.Bytes[i] = byte(128 + min(fixed.RoundShift(output, 8), 127))
	}
	return m
}
