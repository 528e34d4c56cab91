package tfl

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// WindowAttrs returns the attributes that say how a convolution or a pool of two
// or three axes slides: its padding, which must not be explicit, its strides, and any dilations.
func WindowAttrs(w kernels.Window) ir.Dict {
	padding := "VALID"
	if w.Same {
		padding = "SAME"
	}
	entries := append(make([]ir.NamedAttr, 0, 7), ir.Named("padding", ir.StringAttr(padding)))
	skip := 3 - len(w.Strides)
	for i, stride := range w.Strides {
		entries = append(entries, ir.Named([...]string{"stride_d", "stride_h", "stride_w"}[skip+i], ir.I32Attr(stride)))
	}
	for i, dilation := range w.Dilations {
		name := [...]string{"dilation_d_factor", "dilation_h_factor", "dilation_w_factor"}[skip+i]
		entries = append(entries, ir.Named(name, ir.I32Attr(dilation)))
	}
	return ir.NewDict(entries...)
}

// I32s returns a list, such as a shape, as the constant that tfl ops take.
// It fails, and so a rule that asks for it does not apply, if an entry is too large.
func I32s(list []int) *ir.DenseAttr {
	if slices.ContainsFunc(list, func(n int) bool { return n != int(int32(n)) }) {
		tensor.Failf("%v does not fit in 32 bits", list)
	}
	return ir.DenseInts(ir.I32, list...)
}

// NewReshape makes a reshape of x, whose shape comes from the given kind of constant op.
func NewReshape(b *ir.Builder, x *ir.Value, shape []int, constant *ir.OpDef) *ir.Value {
	return b.New(Reshape, x.Type.WithShape(shape...), x, b.Constant(constant, I32s(shape)))
}

// RoundTrip makes a quantize of x to one type, and a dequantize of that to another.
func RoundTrip(b *ir.Builder, x *ir.Value, quantized, result *ir.Type) *ir.Value {
	return b.New(Dequantize, result, b.NewWith(Quantize, quantized, ir.Dict{ir.Named("qtype", ir.TypeAttr{Type: quantized})}, x))
}

// MisreadsAdjoint reports whether the runtime's batch_matmul is wrong for such operands if adj_x is set.
// Where y's last batch axis has size 1, it merges x's with the rows, even if those are stored as columns.
func MisreadsAdjoint(x, y *ir.Type) bool {
	return x.Rank() > 2 && x.Dim(-3) != 1 && y.Dim(-3) == 1
}
