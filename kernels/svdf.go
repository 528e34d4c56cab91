package kernels

import "github.com/assay/assay/tensor"

// SVDF is the weights of a filter over time that has been factored to a low rank.
type SVDF struct {
	Features *tensor.Tensor // [filters, depth]
	Times    *tensor.Tensor // [filters, steps remembered]
	Bias     *tensor.Tensor // [filters/Rank], or nil
	Rank     int
}

// SVDFStep takes in x, of shape [batch, depth]. The state is [batch, filters * steps], oldest step first.
func (c *Context) SVDFStep(s *SVDF, x, state *tensor.Tensor, o Output) (output, next *tensor.Tensor) {
	if x.Rank() != 2 || s.Times.Rank() != 2 || s.Rank < 1 || s.Times.Shape[0]%s.Rank != 0 || state.Len() == 0 || state.Len() != x.Shape[0]*s.Times.Len() {
		tensor.Failf("an input of shape %v, time weights of shape %v, a state of shape %v and rank %d do not fit", x.Shape, s.Times.Shape, state.Shape, s.Rank)
	}
	var newest *tensor.Tensor
	if x.Quant != nil {
		newest = c.rescaledProduct(x, s.Features, nil, Output{DType: state.DType, Quant: state.Quant})
	} else {
		newest = c.FullyConnected(x, s.Features, nil, false, Output{Symmetric: o.Symmetric})
	}
	steps, size := s.Times.Shape[1], state.DType.Size()
	if sameDType(newest, state); newest.Len()*steps != state.Len() {
		tensor.Failf("feature weights of shape %v do not fit time weights of shape %v", s.Features.Shape, s.Times.Shape)
	}
	// Moving the whole state along by one drops each filter's oldest step into its neighbour's newest.
	next = c.like(state, state.Shape...)
	copy(next.Bytes, state.Bytes[size:])
	copyBytes(size, next.Bytes, newest.Bytes, steps-1, 0, []stride{{n: 1}, {newest.Len(), steps, 1}})

	shape := []int{x.Shape[0], s.Times.Shape[0] / s.Rank}
	if x.Quant == nil {
		output = c.New(tensor.F32, shape...)
		dotRows(tensor.Values[float32](output), tensor.Values[float32](next), tensor.Values[float32](c.Dequantize(s.Times, tensor.F32)))
	} else {
		output = c.New(tensor.I32, shape...)
		dotRows(tensor.Values[int32](output), tensor.Values[int16](c.centered(next, tensor.I16)), tensor.Values[int16](c.centered(s.Times, tensor.I16)))
	}
	if s.Bias != nil {
		output = c.Binary(Add, output, c.Cast(s.Bias, output.DType))
	}
	if x.Quant != nil {
		output = c.rescaled(output, productMultiplier(state, s.Times, o.Quant), o)
	}
	return output, next
}

// dotRows cuts x into a row for each result, and multiplies them by the rows of w, over and over.
func dotRows[S, T number](out []S, x, w []T) {
	n := len(x) / len(out)
	for i := range out {
		var sum S
		weights := w[i*n%len(w):][:n]
		for j, v := range x[i*n:][:n] {
			sum += unfused(S(v), S(weights[j]))
		}
		out[i] = sum
	}
}
