package tensor

// Quant says what real numbers a tensor's integers stand for:
// scale * (stored - zero point).
type Quant struct {
	Scales     []float64 // one, or one for each index along Axis
	ZeroPoints []int64   // as many as Scales
	Axis       int       // -1 if one scale serves the whole tensor
	Min, Max   int64     // the stored values allowed
}

// PerAxis reports whether each index along an axis has its own scale.
func (q *Quant) PerAxis() bool { return q.Axis >= 0 }

// Channel returns the index into t.Quant.Scales that applies to element i.
func (t *Tensor) Channel(i int) int {
	q := t.Quant
	if !q.PerAxis() || len(q.Scales) == 1 {
		return 0
	}
	if q.Axis >= t.Rank() || t.Shape[q.Axis] != len(q.Scales) {
		Failf("%d scales do not fit axis %d of shape %v", len(q.Scales), q.Axis, t.Shape)
	}
	return i / Count(t.Shape[q.Axis+1:]) % len(q.Scales)
}

// Real returns the number that element i stands for, quantized or not.
func (t *Tensor) Real(i int) float64 {
	if t.Quant == nil {
		return t.Float(i)
	}
	c := t.Channel(i)
	return t.Quant.Scales[c] * float64(t.Int(i)-t.Quant.ZeroPoints[c])
}
