package tf

import (
	"strings"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// Builder makes tf ops, and infers their types.
type Builder struct{ *ir.Builder }

// Call makes an op that has one result, and returns that.
func (b Builder) Call(def *ir.OpDef, operands ...*ir.Value) *ir.Value {
	return b.New(def, nil, operands...)
}

// Const makes a Const.
func (b Builder) Const(value *ir.DenseAttr) *ir.Value { return b.Constant(Const, value) }

// Scalar makes a constant of rank 0 and of like's element type.
func (b Builder) Scalar(like *ir.Value, x float64) *ir.Value {
	return b.Const(ir.Splat(like.Type.WithShape(), x))
}

// Int makes a constant of rank 0.
func (b Builder) Int(elem *ir.Type, n int) *ir.Value {
	return b.Const(ir.DenseOf(elem, tensor.FromInts(elem.DType, []int{n})))
}

// Ints makes a constant of rank 1.
func (b Builder) Ints(elem *ir.Type, list ...int) *ir.Value {
	return b.Const(ir.DenseInts(elem, list...))
}

// Cast makes a Cast of v to t that rounds.
func (b Builder) Cast(v *ir.Value, t *ir.Type) *ir.Value {
	return b.NewWith(Cast, t, ir.NewDict(ir.Named("Truncate", no)), v)
}

// Compare makes one of the six comparisons.
func (b Builder) Compare(def *ir.OpDef, x, y *ir.Value) *ir.Value {
	var attrs ir.Dict
	if def == Equal || def == NotEqual {
		attrs = ir.NewDict(ir.Named("incompatible_shape_error", yes))
	}
	return b.NewWith(def, nil, attrs, x, y)
}

// Reduce makes a reduction.
func (b Builder) Reduce(def *ir.OpDef, x, axes *ir.Value, keep bool) *ir.Value {
	return b.NewWith(def, nil, ir.NewDict(ir.Named("keep_dims", ir.BoolAttr(keep))), x, axes)
}

// Shape makes the shape of x, in integers of type elem.
func (b Builder) Shape(x *ir.Value, elem *ir.Type) *ir.Value {
	return b.New(Shape, ir.Tensor(elem, x.Type.Rank()), x)
}

// Transpose permutes the axes of x.
func (b Builder) Transpose(x *ir.Value, perm ...int) *ir.Value {
	return b.Call(Transpose, x, b.Ints(ir.I32, perm...))
}

// Placement returns the attributes that an op made in op's stead inherits: its device and its annotations.
func Placement(op *ir.Op) ir.Dict {
	var kept ir.Dict
	for _, a := range op.Attrs {
		if a.Name == "device" || strings.HasPrefix(a.Name, "_") {
			kept = append(kept, a)
		}
	}
	return kept
}
