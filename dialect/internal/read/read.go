// Package read holds the readers of operands and attributes that several dialects spell alike.
package read

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// Element returns the element type that op's first result has or, if it has none yet, that of its first operand.
func Element(op *ir.Op) *ir.Type {
	if op.NumOut() > 0 && op.Type() != nil {
		return op.Type().Element()
	}
	return op.In(0).Type.Element()
}

// Resize returns the size, which is the second operand, and the settings of an op that resizes images.
func Resize(f *ir.Frame) kernels.Resize {
	size := f.In[1].Ints()
	if len(size) != 2 {
		tensor.Failf("expected a height and a width, but got %v", size)
	}
	return kernels.Resize{
		Height: size[0], Width: size[1],
		AlignCorners: f.Op.Bool("align_corners"), HalfPixelCenters: f.Op.Bool("half_pixel_centers"),
	}
}
