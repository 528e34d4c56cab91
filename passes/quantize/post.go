package quantize

import (
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
	"github.com/assay/assay/tensor"
)

// Post is -tfl-post-quantize.
var Post = &passes.Pass{
	Name:    "tfl-post-quantize",
	Doc:     "make functions take and return quantized values, and drop the pairs that no kernel took",
	Scope:   passes.WholeModule,
	Options: []passes.Option{{Name: "enable-no-side-effect", Default: "", Doc: "A=true lets an unused custom op A be deleted"}},
	Run: func(c *passes.Context, module *ir.Op) error {
		called := calledFunctions(module)
		for _, fn := range module.Functions() {
			if err := tidying.Greedily(c, fn); err != nil {
				return err
			}
			if !called[fn.Symbol()] {
				dropAdaptors(fn)
			}
			if err := finishing.Greedily(c, fn); err != nil {
				return err
			}
		}
		return nil
	},
}

// RemovePairs is -tfl-post-quantize-remove-qdq.
var RemovePairs = &passes.Pass{
	Name: "tfl-post-quantize-remove-qdq",
	Doc:  "drop every volatile quantize and dequantize pair",
	Run:  rewrite.Greedily([]rewrite.Rule{{Name: "drop-volatile-pair", Root: tfl.Dequantize, Apply: dropVolatilePair}}),
}

var (
	tidyingRules = []rewrite.Rule{
		{Name: "requantize-in-kernel", Root: tfl.Quantize, Apply: requantizeInKernel},
		{Name: "prune-unused", Roots: []*ir.OpDef{tfl.LSTM, tfl.UnidirectionalSequenceLSTM, tfl.SVDF, tfl.Custom, tfl.CustomTF}, Apply: pruneUnused},
	}
	tidying   = &rewrite.Set{Rules: [][]rewrite.Rule{tidyingRules}}
	finishing = &rewrite.Set{Rules: [][]rewrite.Rule{tidyingRules, {
		{Name: "drop-inner-volatile-pair", Root: tfl.Dequantize, Apply: dropInnerVolatilePair},
		{Name: "rearrange-quantized-constant", Roots: []*ir.OpDef{tfl.Transpose, tfl.Reshape}, Apply: rearrangeConstant},
	}}}
)

// requantizeInKernel has a kernel that rescales its result anyway give the scale that it is then requantized to.
// That must not widen the range, since the narrower one clips, perhaps in place of a relu.
func requantizeInKernel(r *rewrite.Rewriter, op *ir.Op) bool {
	x := op.In(0)
	if x.Type == op.Type() {
		return r.ReplaceWith(op, x)
	}
	from, to, kernel := x.Type.Quantization(), op.Type().Quantization(), x.Op()
	if from == nil || to == nil || to.PerAxis() || from.PerAxis() || from.Bits != to.Bits || from.Signed != to.Signed || kernel == nil || !x.HasOneUse() {
		return false
	}
	if info := tfl.InfoOf(kernel.Def); !quantizable(kernel) || kernel.Has(ir.Exact) || keepsScale(kernel) || info.FixedRange != nil || info.Stateful != nil {
		return false
	}
	if !holds(from, span(to)) {
		return false
	}
	x.Type = op.Type()
	return r.ReplaceWith(op, x)
}

// pruneUnused deletes an op whose results are unused, and whose only effect is on state of its own.
func pruneUnused(r *rewrite.Rewriter, op *ir.Op) bool {
	harmless, _ := customOption(r.Ctx, "enable-no-side-effect", op)
	ownState := tfl.InfoOf(op.Def).Stateful != nil
	for _, i := range tfl.InfoOf(op.Def).Stateful {
		ownState = ownState && i < op.NumIn() && op.In(i).HasOneUse()
	}
	return op.Unused() && (ownState || harmless == "true" || wrapsUnknownFunction(op)) && r.Erase(op)
}

// dropVolatilePair undoes a quantization that only a dequantize reads.
func dropVolatilePair(r *rewrite.Rewriter, op *ir.Op) bool {
	q := op.In(0).From(tfl.Quantize, tfl.QConst)
	switch {
	case q == nil || !isVolatile(q):
		return false
	case q.Is(tfl.QConst):
		floats := ir.Compute(func(k *kernels.Context) *tensor.Tensor {
			return k.Dequantize(ir.Typed(ir.ConstantTensor(q.Attr("value")), q.Type()), op.Type().Elem.DType)
		})
		return floats != nil && ir.Dense(floats).Type == op.Type() && r.ReplaceWith(op, r.Const(ir.Dense(floats)))
	case q.In(0).Type.Holds(ir.IsQuant):
		return r.SetIn(op, 0, q.In(0))
	}
	return q.In(0).Type == op.Type() && r.ReplaceWith(op, q.In(0))
}

// dropInnerVolatilePair spares the pairs of arguments and results, which say how those may be stored.
func dropInnerVolatilePair(r *rewrite.Rewriter, op *ir.Op) bool {
	if q := op.In(0).From(tfl.Quantize); q != nil && q.In(0).Op() == nil {
		return false
	}
	return (!op.Out(0).HasOneUse() || !op.Out(0).Users()[0].Has(ir.Terminator)) && dropVolatilePair(r, op)
}

// rearrangeConstant transposes or reshapes a quantized constant now.
func rearrangeConstant(r *rewrite.Rewriter, op *ir.Op) bool {
	constant := op.In(0).From(tfl.QConst)
	if constant == nil || !op.Type().Static() || op.Type().Len() != constant.Type().Len() {
		return false
	}
	value, _ := constant.Attr("value").(*ir.DenseAttr)
	if value == nil || value.Type.Len() != op.Type().Len() {
		return false
	}
	if op.Is(tfl.Transpose) && !value.Splat {
		perm, known := op.In(1).Ints()
		moved := ir.Compute(func(k *kernels.Context) *tensor.Tensor { return k.Transpose(value.Tensor(), perm) })
		if !known || moved == nil {
			return false
		}
		value = ir.DenseOf(value.Type.Elem, moved)
	}
	value = value.WithType(op.Type().WithElement(value.Type.Elem))
	return r.ReplaceOp(op, tfl.QConst, ir.NewDict(ir.Named("qtype", ir.TypeAttr{Type: op.Type()}), ir.Named("value", value)))
}
