package tf

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// Activations and their gradients.
var activationOps = []*ir.OpDef{
	Elu, EluGrad, LeakyRelu, LeakyReluGrad, LogSoftmax, Relu, ReluGrad, Relu6, Relu6Grad, RsqrtGrad, Selu,
	Sigmoid, SigmoidGrad, Softmax, Softplus, Softsign, SqrtGrad, Tanh, TanhGrad,
}

var alphaAttr = []ir.AttrDef{{Name: "alpha", Kind: ir.AnyF32, Optional: true, Default: ir.F32Attr(0.2)}}

// Elu is x for positive x, and exp(x) - 1 otherwise.
var Elu = &ir.OpDef{
	Name:   "tf.Elu",
	Traits: mapping,
	In:     featuresFloats,
	Out:    activationsFloats,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Elu) },
	Ext:    typedT,
}

// EluGrad is the gradient of Elu, from its result.
var EluGrad = &ir.OpDef{
	Name:   "tf.EluGrad",
	Traits: mapping,
	In:     []ir.Port{{Name: "gradients", Type: floats}, {Name: "outputs", Type: floats}},
	Out:    []ir.Port{{Name: "backprops", Type: floats}},
	Eval:   evalEluGrad,
	Ext:    typedT,
}

// LeakyRelu is x for positive x, and alpha · x otherwise.
var LeakyRelu = &ir.OpDef{
	Name:   "tf.LeakyRelu",
	Traits: mapping,
	In:     featuresFloats,
	Out:    activationsFloats,
	Attrs:  alphaAttr,
	Fold:   foldLeakyRelu,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.LeakyRelu(f.In[0], f.Op.Float("alpha")) },
	Ext:    typedT,
}

// LeakyReluGrad is the gradient of LeakyRelu.
var LeakyReluGrad = &ir.OpDef{
	Name:   "tf.LeakyReluGrad",
	Traits: mapping,
	In:     []ir.Port{{Name: "gradients", Type: floats}, {Name: "features", Type: floats}},
	Out:    []ir.Port{{Name: "backprops", Type: floats}},
	Attrs:  alphaAttr,
	Eval:   evalLeakyReluGrad,
	Ext:    typedT,
}

// LogSoftmax is the logarithm of Softmax.
var LogSoftmax = &ir.OpDef{
	Name:   "tf.LogSoftmax",
	Traits: ir.Pure | ir.SameType,
	In:     []ir.Port{{Name: "logits", Type: floats}},
	Out:    []ir.Port{{Name: "logsoftmax", Type: floats}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.LogSoftmax(f.In[0]) },
	Ext:    typedT,
}

// Relu is max(x, 0).
var Relu = &ir.OpDef{
	Name:   "tf.Relu",
	Traits: mapping | ir.Exact,
	In:     []ir.Port{{Name: "features", Type: rectified}},
	Out:    []ir.Port{{Name: "activations", Type: rectified}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Relu) },
	Ext:    &Info{Laws: Idempotent | LayoutAgnostic, Derived: onlyT},
}

// ReluGrad is the gradient of Relu.
var ReluGrad = &ir.OpDef{
	Name:   "tf.ReluGrad",
	Traits: mapping | ir.Exact,
	In:     []ir.Port{{Name: "gradients", Type: reals}, {Name: "features", Type: reals}},
	Out:    []ir.Port{{Name: "backprops", Type: reals}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return wherePositive(f, f.In[1], f.In[0], number(f.In[0], 0)) },
	Ext:    typedT,
}

// Relu6 holds x between 0 and 6.
var Relu6 = &ir.OpDef{
	Name:   "tf.Relu6",
	Traits: mapping | ir.Exact,
	In:     []ir.Port{{Name: "features", Type: reals}},
	Out:    []ir.Port{{Name: "activations", Type: reals}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Relu6) },
	Ext:    &Info{Laws: Idempotent, Derived: onlyT},
}

// Relu6Grad is the gradient of Relu6.
var Relu6Grad = &ir.OpDef{
	Name:   "tf.Relu6Grad",
	Traits: mapping | ir.Exact,
	In:     []ir.Port{{Name: "gradients", Type: reals}, {Name: "features", Type: reals}},
	Out:    []ir.Port{{Name: "backprops", Type: reals}},
	Eval:   evalRelu6Grad,
	Ext:    typedT,
}

// RsqrtGrad is the gradient of Rsqrt, from its result.
var RsqrtGrad = &ir.OpDef{
	Name:   "tf.RsqrtGrad",
	Traits: mapping,
	In:     yDyInexact,
	Out:    zInexact,
	Eval:   evalRsqrtGrad,
	Ext:    typedT,
}

// Selu is Elu, scaled to keep a mean of 0 and a variance of 1.
var Selu = &ir.OpDef{
	Name:   "tf.Selu",
	Traits: mapping,
	In:     featuresFloats,
	Out:    activationsFloats,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Selu) },
	Ext:    typedT,
}

// Sigmoid is 1 / (1 + exp(-x)).
var Sigmoid = &ir.OpDef{
	Name:   "tf.Sigmoid",
	Traits: mapping,
	In:     xInexact,
	Out:    yInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Logistic) },
	Ext:    typedT,
}

// SigmoidGrad is the gradient of Sigmoid, from its result.
var SigmoidGrad = &ir.OpDef{
	Name:   "tf.SigmoidGrad",
	Traits: mapping,
	In:     yDyInexact,
	Out:    zInexact,
	Eval:   evalSigmoidGrad,
	Ext:    typedT,
}

// Softmax is exp(x), divided by its sum along the last axis.
var Softmax = &ir.OpDef{
	Name:   "tf.Softmax",
	Traits: ir.Pure | ir.SameType,
	In:     []ir.Port{{Name: "logits", Type: floats}},
	Out:    []ir.Port{{Name: "softmax", Type: floats}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Softmax(f.In[0], 1) },
	Ext:    typedT,
}

// Softplus is log(1 + exp(x)).
var Softplus = &ir.OpDef{
	Name:   "tf.Softplus",
	Traits: mapping,
	In:     featuresFloats,
	Out:    activationsFloats,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Softplus) },
	Ext:    typedT,
}

// Softsign is x / (1 + |x|).
var Softsign = &ir.OpDef{
	Name:   "tf.Softsign",
	Traits: mapping,
	In:     featuresFloats,
	Out:    activationsFloats,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Softsign) },
	Ext:    typedT,
}

// SqrtGrad is the gradient of Sqrt, from its result.
var SqrtGrad = &ir.OpDef{
	Name:   "tf.SqrtGrad",
	Traits: mapping,
	In:     yDyInexact,
	Out:    zInexact,
	Eval:   evalSqrtGrad,
	Ext:    typedT,
}

// Tanh is the hyperbolic tangent.
var Tanh = &ir.OpDef{
	Name:   "tf.Tanh",
	Traits: mapping,
	In:     xInexact,
	Out:    yInexact,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Tanh) },
	Ext:    &Info{Laws: LayoutAgnostic, Derived: onlyT},
}

// TanhGrad is the gradient of Tanh, from its result.
var TanhGrad = &ir.OpDef{
	Name:   "tf.TanhGrad",
	Traits: mapping,
	In:     yDyInexact,
	Out:    zInexact,
	Eval:   evalTanhGrad,
	Ext:    typedT,
}
