package tfl

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// checkChannelAxis refuses weights whose scales lie along another axis than the
// layer's channels: its kernel would apply them to the channels regardless.
func checkChannelAxis(f *ir.Frame) {
	if w := InfoOf(f.Op.Def).Weights; w != nil && w.Axis >= 0 {
		if q := f.In[w.Operand].Quant; q != nil && len(q.Scales) > 1 && q.Axis != w.Axis {
			tensor.Failf("the weights' scales lie along axis %d, but their channels along axis %d", q.Axis, w.Axis)
		}
	}
}
