package kernels

import (
	"math"
	"slices"

	"github.com/assay/assay/kernels/internal/fixed"
	"github.com/assay/assay/tensor"
)

// stepProducts is FullyConnected on the steps of quantized tensors, as int64 and not rescaled.
func (c *Context) stepProducts(x, weights, bias *tensor.Tensor) *tensor.Tensor {
	if weights == nil {
		tensor.Failf("a gate has no weights")
	}
	return c.FullyConnected(x, weights, bias, false, Output{DType: tensor.I64})
}

// productMultiplier takes products of the steps of a and b to steps of the given size.
func productMultiplier(a, b *tensor.Tensor, to float32) fixed.Multiplier {
	scaleA, _ := perTensor(a)
	scaleB, _ := perTensor(b)
	return fixed.NewMultiplier(float64(scaleA * scaleB / to))
}

// rescaled stores sums of products of the steps of a and b as o says.
func (c *Context) rescaled(sums, a, b *tensor.Tensor, o Output) *tensor.Tensor {
	out := c.quantizedLike(&o, sums.Shape)
	scale, zero := perTensor(out)
	lo, hi := o.storedBounds(out)
	m := productMultiplier(a, b, scale)
	for i, v := range tensor.Values[int64](sums) {
		out.SetInt(i, min(max(int64(m.Apply(int32(v))+zero), lo), hi))
	}
	return out
}

func saturate16(x int32) int16 { return int16(min(max(x, math.MinInt16), math.MaxInt16)) }

// quantizedLSTMStep is TFLite's LSTM of 8-bit inputs and weights, whose gates and cells are 16-bit fixed point.
func (c *Context) quantizedLSTMStep(l *LSTM, x *tensor.Tensor, m Memory) Memory {
	if x.DType != tensor.I8 || m.Cell.DType != tensor.I16 || !oneScale(l.Hidden) {
		Unsupported("a quantized LSTM without 8-bit inputs, 16-bit cells and a type for its hidden values")
	}
	const gateBits = 3 // before the point
	cellScale, _ := perTensor(m.Cell)
	cellBits := 15 + int32(math.Round(math.Log2(float64(cellScale))))
	if cellBits < 0 || cellBits > 6 {
		tensor.Failf("the cells' scale must be between 2^-15 and 2^-9, but is %v", cellScale)
	}
	clip := int16(math.MinInt16)
	if l.CellClip > 0 {
		clip = -int16(min(float32(l.CellClip)/cellScale, math.MaxInt16))
	}
	forget, update := c.quantizedGate(&l.Forget, x, m), c.quantizedGate(&l.Cell, x, m)
	var admit []int16
	if l.In.Input != nil {
		admit = c.quantizedGate(&l.In, x, m)
	}
	m.Cell = c.copyOf(m.Cell)
	cells := tensor.Values[int16](m.Cell)
	for i, cell := range cells {
		keep := fixed.Narrow.Logistic(int32(forget[i]), gateBits)
		take := math.MaxInt16 - keep
		if admit != nil {
			take = fixed.Narrow.Logistic(int32(admit[i]), gateBits)
		}
		added := fixed.RoundShift(take*fixed.Narrow.Tanh(int32(update[i]), gateBits), 15+cellBits)
		if cells[i] = max(saturate16(fixed.RoundShift(keep*int32(cell), 15)+added), clip); l.CellClip > 0 {
			cells[i] = min(cells[i], -clip)
		}
	}
	hidden := c.quantizedLike(&Output{DType: tensor.I8, Quant: l.Hidden}, m.Cell.Shape)
	scale, zero := perTensor(hidden)
	toHidden := fixed.NewMultiplier(float64(1.0 / (1 << 30) / scale))
	for i, g := range c.quantizedGate(&l.Out, x, m) {
		product := fixed.Narrow.Logistic(int32(g), gateBits) * fixed.Narrow.Tanh(int32(cells[i]), cellBits)
		hidden.Bytes[i] = byte(min(max(toHidden.Apply(product)+zero, math.MinInt8), math.MaxInt8))
	}
	if l.Projection == nil {
		return Memory{hidden.WithQuant(m.Output.Quant), m.Cell}
	}
	output := c.rescaled(c.stepProducts(hidden, l.Projection, l.ProjectionBias), hidden, l.Projection, Output{DType: tensor.I8, Quant: m.Output.Quant})
	if scale, _ := perTensor(output); l.ProjectionClip > 0 {
		steps := math.Trunc(min(float64(float32(l.ProjectionClip)/scale), math.MaxInt8))
		output = c.Clip(output, -steps, steps)
	}
	return Memory{output, m.Cell}
}

// quantizedGate returns a gate's sums before their activation.
func (c *Context) quantizedGate(g *Gate, x *tensor.Tensor, m Memory) []int16 {
	scale, bias := float32(1.0/4096), g.Bias
	if g.Norm != nil {
		scale, bias = float32(g.Scale), nil
	}
	gate := make([]int16, m.Cell.Len())
	add := func(sums *tensor.Tensor, by fixed.Multiplier) {
		if sums.Len() != len(gate) {
			tensor.Failf("a gate of shape %v does not fit cells of shape %v", sums.Shape, m.Cell.Shape)
		}
		for i, v := range tensor.Values[int64](sums) {
			gate[i] = saturate16(int32(gate[i]) + by.Apply(int32(v)))
		}
	}
	add(c.stepProducts(x, g.Input, bias), productMultiplier(x, g.Input, scale))
	add(c.stepProducts(m.Output, g.Recurrent, nil), productMultiplier(m.Output, g.Recurrent, scale))
	if g.Peephole != nil {
		add(c.Binary(Mul, c.centered(m.Cell, tensor.I64), c.centeredWeights(g.Peephole)), productMultiplier(m.Cell, g.Peephole, scale))
	}
	if g.Norm != nil && len(gate) > 0 {
		for row := range slices.Chunk(gate, g.Norm.Len()) {
			normalizeGate(row, g)
		}
	}
	return gate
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
