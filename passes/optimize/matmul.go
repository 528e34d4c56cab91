package optimize

import (
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes/rewrite"
)

// matMuls let a batch_matmul do the transposing around it.
var matMuls = []rewrite.Rule{
	{Name: "transposed-matmul-to-fully-connected", Root: tfl.BatchMatMul, Apply: transposedMatMulToFullyConnected},
	{Name: "fold-transpose-into-matmul", Root: tfl.BatchMatMul, Apply: foldTransposeIntoMatMul},
	{Name: "fold-transpose-after-matmul", Root: tfl.Transpose, Apply: foldTransposeAfterMatMul},
	{Name: "fold-rotations-around-matmul", Root: tfl.Transpose, Apply: foldRotationsAroundMatMul},
}

// maxMatMulRank is the greatest rank that the batch_matmul kernel takes.
const maxMatMulRank = 5

var adjoints = [2]string{"adj_x", "adj_y"}

func withAdjoints(mm *ir.Op, x, y bool) ir.Dict {
	return mm.Attrs.With("adj_x", ir.BoolAttr(x)).With("adj_y", ir.BoolAttr(y))
}

// matrixTransposed returns x if v is x with its last two dimensions swapped.
func matrixTransposed(v *ir.Value) *ir.Value {
	op := plain(v, tfl.Transpose)
	if perm := permutation(op); len(perm) >= 2 && slices.Equal(perm, lastTwoSwapped(len(perm))) && isCanonical(op.In(1)) {
		return op.In(0)
	}
	return nil
}

// replaceByFullyConnected replaces mm by the product of x and the transpose of weights.
func replaceByFullyConnected(r *rewrite.Rewriter, mm *ir.Op, x, weights *ir.Value, asymmetric ir.Attr) bool {
	attrs := ir.NewDict(
		ir.Named("asymmetric_quantize_inputs", asymmetric),
		ir.Named(tfl.ActivationAttr, ir.StringAttr("NONE")),
		ir.Named(keepNumDims, ir.BoolAttr(true)),
		ir.Named("weights_format", ir.StringAttr("DEFAULT")),
	)
	return become(r, mm, tfl.FullyConnected, attrs, x, weights, tfl.None(&r.Builder))
}

// suitsFullyConnected reports whether mm has one matrix, not empty, on the right, and elements that are no plain integers.
func suitsFullyConnected(mm *ir.Op) bool {
	return mm.In(1).Type.Rank() == 2 && mm.In(1).Type.Len() != 0 && mm.Type().Holds(ir.IsFloat|ir.IsQuant)
}

// transposedMatMulToFullyConnected turns matmul(x, transpose(w)) into fc(x, w).
func transposedMatMulToFullyConnected(r *rewrite.Rewriter, mm *ir.Op) bool {
	w := matrixTransposed(mm.In(1))
	return w != nil && suitsFullyConnected(mm) && !mm.Bool("adj_x") && !mm.Bool("adj_y") &&
		replaceByFullyConnected(r, mm, mm.In(0), w, mm.Attrs.Get("asymmetric_quantize_inputs"))
}

// foldTransposeIntoMatMul flips adj_x or adj_y in place of a transposed operand.
func foldTransposeIntoMatMul(r *rewrite.Rewriter, mm *ir.Op) bool {
	for side := range adjoints {
		if x := matrixTransposed(mm.In(side)); x != nil && !perAxis(x.Type) {
			return replaceByAdjoint(r, mm, side, x)
		}
	}
	return false
}

// replaceByAdjoint gives mm an operand that is the transpose of the one it has.
func replaceByAdjoint(r *rewrite.Rewriter, mm *ir.Op, side int, x *ir.Value) bool {
	operands := mm.Ins()
	operands[side] = x
	if side == 0 && !mm.Bool("adj_x") && tfl.MisreadsAdjoint(x.Type, operands[1].Type) {
		return false
	}
	return r.ReplaceOp(mm, mm.Def, mm.Attrs.With(adjoints[side], ir.BoolAttr(!mm.Bool(adjoints[side]))), operands...)
}

// isSymmetric reports whether mm's operands may change places: a quantized kernel treats them differently.
func isSymmetric(mm *ir.Op) bool {
	return mm.In(0).Type.Element() == mm.In(1).Type.Element() && !isQuantized(mm.In(0))
}

// swappedMatMul makes the transpose of mm's result.
func swappedMatMul(r *rewrite.Rewriter, mm *ir.Op, t *ir.Type) *ir.Value {
	return r.NewWith(mm.Def, t, withAdjoints(mm, !mm.Bool("adj_y"), !mm.Bool("adj_x")), mm.In(1), mm.In(0))
}

// foldTransposeAfterMatMul turns transpose(matmul(x, y)) into the product of the transposes, unless y is weights.
func foldTransposeAfterMatMul(r *rewrite.Rewriter, op *ir.Op) bool {
	mm := sole(matrixTransposed(op.Out(0)), tfl.BatchMatMul)
	if mm == nil || !mm.Bool("adj_y") && tfl.MisreadsAdjoint(mm.In(1).Type, mm.In(0).Type) {
		return false
	}
	return isSymmetric(mm) && !isWeights(mm.In(1)) && r.ReplaceWith(op, swappedMatMul(r, mm, op.Type()))
}

// constantToRightOfMatMul turns matmul(c, x) into the transpose of the product of the transposes, in which c is weights.
func constantToRightOfMatMul(r *rewrite.Rewriter, mm *ir.Op) bool {
	c := mm.In(0)
	if c.Constant() == nil || c.Type.Rank() != 2 || isWeights(mm.In(1)) || !isSymmetric(mm) || mm.Type().Rank() < 2 {
		return false
	}
	swap := lastTwoSwapped(mm.Type().Rank())
	return r.ReplaceWith(mm, transpose(r, swappedMatMul(r, mm, transposedType(mm.Type(), swap)), swap))
}

// isWeights reports whether v is a constant or dequantized, and has at most been reshaped or cut since.
func isWeights(v *ir.Value) bool {
	for range 8 {
		switch op := v.Op(); {
		case op.Is(tfl.Reshape):
			v = op.In(0)
		case op.Is(tfl.Split):
			v = op.In(1)
		default:
			return v.Constant() != nil || op.Is(tfl.Dequantize, tfl.QConst)
		}
	}
	return false
}

// rotation reports whether perm keeps the first batch dimensions and exchanges the two runs of
// those that follow. It returns where in the input the second run starts.
func rotation(perm []int, batch int) (split int, ok bool) {
	if batch >= len(perm) || perm[batch] <= batch {
		return 0, false
	}
	all := shapes.Iota(len(perm))
	split = perm[batch]
	return split, slices.Equal(perm, slices.Concat(all[:batch], all[split:], all[batch:split]))
}

// rotated returns x if v is reshape(transpose(x)), and that comes to transposing a batch of matrices.
// The rows of each are x's dimensions up to split, and its columns the rest.
func rotated(v *ir.Value) (x *ir.Value, split int) {
	flatten, batch := staticReshape(v), v.Type.Rank()-2
	if flatten == nil || batch < 0 {
		return nil, 0
	}
	op := plain(flatten.In(0), tfl.Transpose)
	split, ok := rotation(permutation(op), batch)
	if !ok {
		return nil, 0
	}
	x = op.In(0)
	if !x.Type.Static() || !slices.Equal(x.Type.Shape[:batch], leading(v.Type, 2)) || shapes.Count(x.Type.Shape[split:]) != v.Type.Dim(-2) {
		return nil, 0
	}
	return x, split
}

// foldRotationIntoMatMul turns matmul(a, reshape(transpose(x))) into matmul(a, reshape(x)) with adj_y flipped.
func foldRotationIntoMatMul(r *rewrite.Rewriter, mm *ir.Op) bool {
	y := mm.In(1)
	x, _ := rotated(y)
	return x != nil && replaceByAdjoint(r, mm, 1, reshape(r, x, append(leading(y.Type, 2), y.Type.Dim(-1), y.Type.Dim(-2))...))
}

// foldRotationsAroundMatMul recognizes x·w spelt as (wᵀ·xᵀ)ᵀ, with x's batch flattened in between.
func foldRotationsAroundMatMul(r *rewrite.Rewriter, op *ir.Op) bool {
	unflatten := staticReshape(private(op.In(0)))
	if unflatten == nil {
		return false
	}
	mm := sole(unflatten.In(0), tfl.BatchMatMul)
	if mm == nil || mm.Type().Rank() != 2 || mm.Bool("adj_y") || !isSymmetric(mm) {
		return false
	}
	x, split := rotated(mm.In(1))
	if x == nil || split >= maxMatMulRank {
		return false
	}
	batch := slices.Clip(x.Type.Shape[:split])
	if first, ok := rotation(permutation(op), 0); !ok || first != 1 || !slices.Equal(unflatten.Type().Shape[1:], batch) {
		return false
	}
	rows := reshape(r, x, append(batch, mm.In(1).Type.Dim(0))...)
	return r.ReplaceOp(op, mm.Def, withAdjoints(mm, false, !mm.Bool("adj_x")), rows, mm.In(0))
}
