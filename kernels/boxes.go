package kernels

import (
	"math"

	"github.com/assay/assay/tensor"
)

// Suppression says which boxes [Context.NonMaxSuppression] keeps.
type Suppression struct {
	Most     int     // how many at most
	Overlap  float64 // the intersection over union at which a box is dropped
	MinScore float64 // a score must be above this
	Sigma    float64 // if positive, an overlap lowers a score by exp(-overlap²/2σ)
	Pad      bool    // fill the results up to Most with zeros
	// TensorFlow keeps a box that overlaps by exactly Overlap, and with a Sigma drops none for
	// its overlap alone. TFLite drops both kinds.
	TFLite bool
}

// NonMaxSuppression picks, best first, boxes that overlap little with those picked before.
// Each row of boxes holds two opposite corners. It returns their indices as int32, their scores,
// and, as an int32 scalar, how many they are.
func (c *Context) NonMaxSuppression(boxes, scores *tensor.Tensor, s Suppression) (indices, kept, count *tensor.Tensor) {
	n := scores.Len()
	if boxes.Rank() != 2 || boxes.Shape[0] != n || boxes.Shape[1] != 4 || s.Most < 0 {
		tensor.Failf("cannot pick %d of boxes of shape %v with %d scores", s.Most, boxes.Shape, n)
	}
	corners := tensor.Values[float32](c.Cast(boxes, tensor.F32))
	left := tensor.Values[float32](c.Cast(scores, tensor.F32).Clone())
	dropped, floor := float32(math.Inf(-1)), float32(s.MinScore)
	var picked []int
	var pickedScores []float64
	for len(picked) < s.Most {
		c.Spend(16 * n)
		best := -1
		for i, score := range left {
			if score > floor && (best < 0 || score > left[best]) {
				best = i
			}
		}
		if best < 0 {
			break
		}
		picked, pickedScores = append(picked, best), append(pickedScores, float64(left[best]))
		left[best] = dropped
		for i := range left {
			overlap, limit := intersectionOverUnion(corners[4*best:], corners[4*i:]), float32(s.Overlap)
			if !s.TFLite && overlap < 0x1p-126 {
				overlap = 0 // TensorFlow flushes subnormal numbers
			}
			if s.TFLite && overlap >= limit || s.Sigma <= 0 && overlap > limit {
				left[i] = dropped
			} else if s.Sigma > 0 {
				left[i] *= float32(math.Exp(-0.5 / s.Sigma * float64(overlap*overlap)))
			}
		}
	}
	size := len(picked)
	if s.Pad {
		size = s.Most
	}
	indices, kept = c.Zeros(tensor.I32, size), c.Zeros(scores.DType, size)
	for i, box := range picked {
		indices.SetInt(i, int64(box))
		kept.SetFloat(i, pickedScores[i])
	}
	return indices, kept, tensor.Of([]int32{int32(len(picked))})
}

func intersectionOverUnion(a, b []float32) float32 {
	areaA, areaB, shared := float32(1), float32(1), float32(1)
	for axis := range 2 {
		lowA, highA := min(a[axis], a[axis+2]), max(a[axis], a[axis+2])
		lowB, highB := min(b[axis], b[axis+2]), max(b[axis], b[axis+2])
		areaA, areaB = float32(areaA*(highA-lowA)), float32(areaB*(highB-lowB))
		shared = float32(shared * max(min(highA, highB)-max(lowA, lowB), 0))
	}
	if areaA <= 0 || areaB <= 0 {
		return 0
	}
	return shared / (areaA + areaB - shared)
}
