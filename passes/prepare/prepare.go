// Package prepare brings a tf program into the forms that legalization to tfl
// expects. Convolutions become tfl ops here already, so that the work on their
// filters can still be folded, and moved across quantization, as tf ops.
package prepare

import (
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/canonical"
	"github.com/assay/assay/passes/rewrite"
)

// Passes is all the passes of this package.
var Passes = passes.List{TF, DilatedConv, Layout}

// TF is -tfl-prepare-tf.
var TF = &passes.Pass{
	Name: "tfl-prepare-tf",
	Doc:  "simplify tf ops for legalization, and turn convolutions and fake quantization into tfl ops",
	Options: []passes.Option{
		{Name: "allow-bf16-and-f16-type-legalization", Default: false, Doc: "convert convolutions of 16-bit floats too"},
		{Name: "use-fake-quant-num-bits", Default: false, Doc: "use only as many stored values as a fake quantization has steps"},
	},
	Run: func(c *passes.Context, f *ir.Op) error {
		if err := beforeFolding.Convert(c, f); err != nil {
			return err
		}
		return withFolding.Greedily(c, f)
	},
}

var (
	// Folding a fake quantization of weights would lose its range, and an
	// identity or a converted convolution would hide a dilated one.
	beforeFolding = &rewrite.Set{Rules: [][]rewrite.Rule{identities, fakeQuant, dilated}, NoFold: true}
	withFolding   = &rewrite.Set{Rules: [][]rewrite.Rule{convolutions, norms, slicing, reordering, substitutes, constants}}
)

func builder(r *rewrite.Rewriter) tf.Builder { return tf.Builder{Builder: &r.Builder} }

var identities = []rewrite.Rule{{
	Name: "remove-identity",
	Roots: []*ir.OpDef{
		tf.Identity, tf.IdentityN, tf.Snapshot, tf.StopGradient, tf.PreventGradient,
		tf.CheckNumerics, tf.PlaceholderWithDefault, tf.XlaSharding,
	},
	Apply: removeIdentity,
}}

// removeIdentity keeps an Identity that changes the type only for users other than tf ops, which may insist on it.
func removeIdentity(r *rewrite.Rewriter, op *ir.Op) (changed bool) {
	if op.NumIn() != op.NumOut() {
		return false
	}
	for i := range op.NumOut() {
		x, y := op.In(i), op.Out(i)
		for use := range y.Uses() {
			if x.Type == y.Type || x.Type.Element() == y.Type.Element() && use.User().Def.Dialect() == "tf" {
				use.Set(x)
				changed = true
			}
		}
		if !y.Unused() && !op.Is(tf.Identity) {
			r.ReplaceUses(y, r.New(tf.Identity, y.Type, x))
		}
	}
	return op.Unused() && r.Erase(op) || changed
}

var constants = []rewrite.Rule{
	{Name: "constant-to-tfl", Root: tf.Const, Apply: constantToTFL},
	canonical.TFReshapeOfReshape,
}

func constantToTFL(r *rewrite.Rewriter, op *ir.Op) bool {
	a, ok := op.Attr("value").(*ir.DenseAttr)
	return ok && a.Type == op.Type() && r.ReplaceWith(op, r.Constant(tfl.Const, a))
}

// takesFloats reports whether TFLite is to compute on v's element type.
func takesFloats(r *rewrite.Rewriter, v *ir.Value) bool {
	return v.Type.Holds(ir.IsF32) || v.Type.Holds(ir.IsF16|ir.IsBF16) && r.Ctx.Bool("allow-bf16-and-f16-type-legalization")
}
