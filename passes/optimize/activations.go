package optimize

import (
	"math"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes/rewrite"
)

// activations recognize a function that is spelt out in elementwise ops.
var activations = []rewrite.Rule{
	{Name: "fuse-hard-swish", Roots: []*ir.OpDef{tfl.Mul, tfl.Div}, Apply: fuseHardSwish},
	{Name: "fuse-gelu", Root: tfl.Mul, Apply: fuseGelu},
	{Name: "fuse-logistic", Root: tfl.Div, Apply: fuseLogistic},
	{Name: "fuse-elu", Roots: selects, Apply: fuseElu},
	{Name: "fuse-leaky-relu-from-select", Roots: selects, Apply: fuseSelectedLeakyRelu},
	{Name: "fuse-leaky-relu-from-maximum", Root: tfl.Maximum, Apply: fuseMaximumLeakyRelu},
	{Name: "fuse-prelu", Root: tfl.Add, Apply: fusePRelu},
}

var selects = []*ir.OpDef{tfl.Select, tfl.SelectV2}

// isPlainFloat reports whether op gives floats that kernels for activations take, with no activation of its own.
func isPlainFloat(op *ir.Op) bool {
	return op.Type().Holds(ir.IsF32|ir.IsF16|ir.IsBF16) && !activated(op)
}

// A product is a constant times two values.
type product struct {
	scale   float64
	factors [2]*ir.Value
	count   int
}

// productOf multiplies out op, a mul or a div, and the unshared ones that it
// is made of, however they are grouped. It reports whether two values are left.
func productOf(op *ir.Op) (product, bool) {
	p := product{scale: 1}
	p.includeOperands(op, 2)
	return p, p.count == 2
}

func (p *product) includeOperands(op *ir.Op, depth int) {
	switch x, c := withScalar(op); {
	case x != nil && op.Is(tfl.Div):
		p.scale /= c
		p.include(x, depth)
	case x != nil:
		p.scale *= c
		p.include(x, depth)
	case op.Is(tfl.Mul):
		p.include(op.In(0), depth)
		p.include(op.In(1), depth)
	default:
		p.include(op.Out(0), 0)
	}
}

func (p *product) include(v *ir.Value, depth int) {
	if op := sole(v, tfl.Mul, tfl.Div); op != nil && depth > 0 {
		p.includeOperands(op, depth-1)
		return
	}
	if p.count < len(p.factors) {
		p.factors[p.count] = v
	}
	p.count++
}

// gated returns x if op is scale * x * gate, and isGate(x, gate).
func gated(op *ir.Op, scale float64, isGate func(x, gate *ir.Value) bool) *ir.Value {
	if p, ok := productOf(op); ok && isPlainFloat(op) && near(p.scale, scale, op.Type()) {
		for i, x := range p.factors {
			if isGate(x, p.factors[1-i]) {
				return x
			}
		}
	}
	return nil
}

// fuseHardSwish turns x * relu6(x + 3) / 6 into hard_swish(x).
func fuseHardSwish(r *rewrite.Rewriter, op *ir.Op) bool {
	x := gated(op, 1.0/6, func(x, gate *ir.Value) bool {
		if add := gate.From(tfl.Add); add != nil && tfl.Activation(add) == "RELU6" {
			y, c := withScalar(add)
			return y == x && c == 3
		}
		return applied(argument(gate, tfl.Relu6), tfl.Add, 3) == x
	})
	return x != nil && become(r, op, tfl.HardSwish, nil, x)
}

// fuseGelu turns x * (1 + erf(x / sqrt 2)) / 2, the same with erfc, and the tanh approximation into gelu(x).
func fuseGelu(r *rewrite.Rewriter, op *ir.Op) bool {
	approximate := false
	x := gated(op, 0.5, func(x, gate *ir.Value) bool {
		odd := private(applied(private(gate), tfl.Add, 1))
		approximate = isGeluTanh(odd, x)
		negated := applied(private(argument(private(gate), tf.Erfc)), tfl.Mul, math.Sqrt2/2)
		return approximate || argument(negated, tfl.Neg) == x || applied(private(argument(odd, tf.Erf)), tfl.Mul, math.Sqrt2/2) == x
	})
	return x != nil && become(r, op, tfl.Gelu, ir.Dict{ir.Named("approximate", ir.BoolAttr(approximate))}, x)
}

// isGeluTanh reports whether v is tanh(sqrt(2 / pi) * (x + 0.044715 * x^3)).
func isGeluTanh(v, x *ir.Value) bool {
	sum := sole(applied(private(argument(v, tfl.Tanh)), tfl.Mul, math.Sqrt2/math.SqrtPi), tfl.Add)
	cube := private(applied(private(other(sum, x)), tfl.Mul, 0.044715))
	return applied(cube, tfl.Pow, 3) == x || squared(other(plain(cube, tfl.Mul), x)) == x
}

// squared returns x if v is x * x.
func squared(v *ir.Value) *ir.Value {
	if mul := plain(v, tfl.Mul); mul != nil && mul.In(0) == mul.In(1) {
		return mul.In(0)
	}
	return argument(v, tfl.Square)
}

// fuseLogistic turns 1 / (exp(-x) + 1) into logistic(x).
func fuseLogistic(r *rewrite.Rewriter, div *ir.Op) bool {
	x := argument(argument(applied(div.In(1), tfl.Add, 1), tfl.Exp), tfl.Neg)
	return x != nil && isPlainFloat(div) && isUniform(div.In(0), 1, x.Type) && become(r, div, tfl.Logistic, nil, x)
}

func isUniform(v *ir.Value, want float64, t *ir.Type) bool {
	c, ok := uniform(v, t)
	return ok && c == want
}

// keepsPositive reports whether sel is select(x > 0, x, ...), or the same with >=.
func keepsPositive(sel *ir.Op) bool {
	x := sel.In(1)
	return isPlainFloat(sel) && (applied(sel.In(0), tfl.Greater, 0) == x || applied(sel.In(0), tfl.GreaterEqual, 0) == x)
}

// fuseElu turns select(x > 0, x, exp(x) - 1) into elu(x). The exponent may be
// select(x > 0, 0, x), which keeps exp from overflowing.
func fuseElu(r *rewrite.Rewriter, sel *ir.Op) bool {
	x, exp := sel.In(1), applied(sel.In(2), tfl.Sub, 1)
	if exp == nil {
		exp = applied(sel.In(2), tfl.Add, -1)
	}
	exponent := argument(exp, tfl.Exp)
	if guard := plain(exponent, selects...); exponent != x && guard != nil && guard.In(0) == sel.In(0) && isUniform(guard.In(1), 0, x.Type) {
		exponent = guard.In(2)
	}
	return exponent == x && keepsPositive(sel) && become(r, sel, tfl.Elu, nil, x)
}

// fuseSelectedLeakyRelu turns select(x >= 0, x, x * alpha) into leaky_relu(x).
func fuseSelectedLeakyRelu(r *rewrite.Rewriter, sel *ir.Op) bool {
	x, alpha := withScalar(plain(sel.In(2), tfl.Mul))
	return x == sel.In(1) && keepsPositive(sel) && replaceByLeakyRelu(r, sel, x, alpha)
}

// fuseMaximumLeakyRelu turns maximum(x * alpha, x) into leaky_relu(x). Past 1, alpha would scale the positive side.
func fuseMaximumLeakyRelu(r *rewrite.Rewriter, op *ir.Op) bool {
	return isPlainFloat(op) && eitherOrder(op, func(scaled, x *ir.Value) bool {
		y, alpha := withScalar(sole(scaled, tfl.Mul))
		return y == x && alpha <= 1 && replaceByLeakyRelu(r, op, x, alpha)
	})
}

func replaceByLeakyRelu(r *rewrite.Rewriter, op *ir.Op, x *ir.Value, alpha float64) bool {
	return become(r, op, tfl.LeakyRelu, ir.Dict{ir.Named("alpha", ir.F32Attr(alpha))}, x)
}

// fusePRelu turns relu(x) + slope * relu(-x) into prelu(x, -slope). The op wants one dimension less of the slope than of x.
func fusePRelu(r *rewrite.Rewriter, add *ir.Op) bool {
	return isPlainFloat(add) && eitherOrder(add, func(positive, negative *ir.Value) bool {
		x := argument(positive, tfl.Relu)
		return x != nil && eitherOrder(sole(negative, tfl.Mul), func(slope, rectified *ir.Value) bool {
			return argument(argument(rectified, tfl.Relu), tfl.Neg) == x &&
				slope.Type.Rank() == x.Type.Rank()-1 && fits(slope.Type, x.Type) &&
				become(r, add, tfl.PRelu, nil, x, r.New(tfl.Neg, slope.Type, slope))
		})
	})
}
