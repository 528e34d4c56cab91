package tfl

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

var constantOps = []*ir.OpDef{
	Const, QConst, SparseConst, SparseQConst, ExternalConst, NoValue, Densify,
	Fill, ZerosLike, Range, RandomUniform, RandomStandardNormal, Multinomial,
}

// Const is a constant.
var Const = &ir.OpDef{
	Name:   "tfl.pseudo_const",
	Traits: ir.Pure | ir.ConstantLike | ir.Exact,
	Out:    []ir.Port{{Name: "output", Type: anyTensor}},
	Attrs:  []ir.AttrDef{{Name: "value", Kind: ir.AnyElements}},
	Eval:   ir.EvalConstant,
	Ext:    &Info{Quant: Quantizable},
}

// QConst is a quantized constant; value holds the stored integers.
var QConst = &ir.OpDef{
	Name:   "tfl.pseudo_qconst",
	Traits: ir.Pure | ir.Exact,
	Out:    []ir.Port{{Name: "output", Runtime: qConstTypes}},
	Attrs:  []ir.AttrDef{{Name: "qtype", Kind: tensorType}, {Name: "value", Kind: ir.AnyElements}},
	Eval:   ir.EvalConstant,
	Ext:    &Info{},
}

// SparseConst is a constant that is stored compressed.
var SparseConst = &ir.OpDef{
	Name:   "tfl.pseudo_sparse_const",
	Traits: ir.Pure | ir.Exact,
	Out:    []ir.Port{{Name: "output", Type: anyTensor}},
	Attrs: []ir.AttrDef{
		{Name: "value", Kind: ir.AnyElements},
		{Name: "s_param", Kind: sparsity},
		{Name: "compressed_data", Kind: ir.AnyElements},
	},
	Eval: evalSparseConst,
	Ext:  &Info{Quant: Quantizable},
}

// SparseQConst is a quantized constant that is stored compressed.
var SparseQConst = &ir.OpDef{
	Name:   "tfl.pseudo_sparse_qconst",
	Traits: ir.Pure | ir.Exact,
	Out:    []ir.Port{{Name: "output", Runtime: qConstTypes}},
	Attrs: []ir.AttrDef{
		{Name: "qtype", Kind: tensorType},
		{Name: "value", Kind: ir.AnyElements},
		{Name: "s_param", Kind: sparsity},
		{Name: "compressed_data", Kind: ir.AnyElements},
	},
	Eval: evalSparseConst,
	Ext:  &Info{},
}

// ExternalConst is a constant whose elements stay in a file.
var ExternalConst = &ir.OpDef{
	Name:   "tfl.external_const",
	Traits: ir.Pure | ir.Exact,
	Out:    []ir.Port{{Name: "output", Type: anyTensor}},
	Attrs: []ir.AttrDef{
		{Name: "buffer_index", Kind: ir.AnyI32, Optional: true},
		{Name: "external_buffer", Kind: externalBuffer, Optional: true},
	},
	Ext: &Info{Quant: Quantizable},
}

// NoValue stands for an operand that is left out.
var NoValue = &ir.OpDef{
	Name:   "tfl.no_value",
	Traits: ir.Pure | ir.ConstantLike | ir.Exact,
	Out:    []ir.Port{{Name: "none_val", Type: onlyNone}},
	Attrs:  []ir.AttrDef{{Name: "value", Kind: ir.AnyUnit, Optional: true}},
	Eval:   ir.EvalConstant,
	Ext:    &Info{},
}

// Densify expands a sparse constant.
var Densify = &ir.OpDef{
	Name:   "tfl.densify",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: f32OrI8}},
	Out:    []ir.Port{{Name: "output", Runtime: f32OrI8}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.In[0] },
	Ext:    &Info{Builtin: "DENSIFY", Code: 124, checks: []check{keepsElements}},
}

// Fill repeats a scalar to fill a shape.
var Fill = &ir.OpDef{
	Name:   "tfl.fill",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "dims", Runtime: indexTypes}, {Name: "input", Runtime: fillTypes}},
	Out:    []ir.Port{{Name: "result", Runtime: fillTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Fill(f.In[0].Ints(), f.In[1]) },
	Ext: &Info{
		Builtin: "FILL", Code: 94,
		Quant:  Quantizable | SameScale,
		checks: []check{likeResult{1, "input and result must have same element type"}},
	},
}

// ZerosLike is zeros in the shape of its operand.
var ZerosLike = &ir.OpDef{
	Name:   "tfl.zeros_like",
	Traits: ir.Pure | ir.SameType | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: zerosLikeTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: zerosLikeTypes}},
	Eval:   evalZerosLike,
	Ext:    &Info{Builtin: "ZEROS_LIKE", Code: 93, Options: "ZerosLikeOptions"},
}

// Range counts from start towards limit, in steps of delta.
var Range = &ir.OpDef{
	Name:   "tfl.range",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "start", Runtime: rangeTypes},
		{Name: "limit", Runtime: rangeTypes},
		{Name: "delta", Runtime: rangeTypes},
	},
	Out:    []ir.Port{{Name: "result", Runtime: rangeTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.RangeTFLite(f.In[0], f.In[1], f.In[2]) },
	Ext: &Info{
		Builtin: "RANGE", Code: 96,
		checks: []check{rankIs{0, 0}, rankIs{1, 0}, rankIs{2, 0}, allLikeResult},
	},
}

// RandomUniform draws evenly from [0, 1).
var RandomUniform = &ir.OpDef{
	Name:   "tfl.random_uniform",
	Traits: ir.Random,
	In:     []ir.Port{{Name: "shape", Runtime: onlyI32}},
	Out:    []ir.Port{{Name: "out", Runtime: onlyF32}},
	Attrs:  randomUniformAttrs,
	Eval:   evalRandomUniform,
	Ext:    &Info{Builtin: "RANDOM_UNIFORM", Code: 148, Options: "RandomOptions"},
}

// RandomStandardNormal draws from the normal distribution.
var RandomStandardNormal = &ir.OpDef{
	Name:   "tfl.random_standard_normal",
	Traits: ir.Random,
	In:     []ir.Port{{Name: "shape", Runtime: onlyI32}},
	Out:    []ir.Port{{Name: "out", Runtime: onlyF32}},
	Attrs:  randomUniformAttrs,
	Eval:   evalRandomStandardNormal,
	Ext:    &Info{Builtin: "RANDOM_STANDARD_NORMAL", Code: 146, Options: "RandomOptions"},
}

// Multinomial draws class indices, given their log probabilities.
var Multinomial = &ir.OpDef{
	Name:   "tfl.multinomial",
	Traits: ir.Random,
	In:     []ir.Port{{Name: "logits", Runtime: onlyF32}, {Name: "num_samples", Runtime: onlyI32}},
	Out:    []ir.Port{{Name: "out", Runtime: i32OrI64}},
	Attrs:  randomUniformAttrs,
	Eval:   evalMultinomial,
	Ext:    &Info{Builtin: "MULTINOMIAL", Code: 149, Options: "RandomOptions"},
}

// What several of these ops share.
var (
	randomUniformAttrs = []ir.AttrDef{
		{Name: "seed", Kind: ir.AnyI64, Optional: true, Default: ir.IntAttr{Type: ir.I64}},
		{Name: "seed2", Kind: ir.AnyI64, Optional: true, Default: ir.IntAttr{Type: ir.I64}},
	}
)

// The element types that the runtime's kernels take, in the order that messages list them.
var (
	qConstTypes    = &ir.Constraint{OneOf: elements{qui8, qi8, qui4, qi16, qui16, tfQUInt8}}
	fillTypes      = &ir.Constraint{OneOf: elements{f32, f16, f8E4M3FN, f8E5M2, i32, i64, i1, qi8, qi16, str}}
	zerosLikeTypes = &ir.Constraint{OneOf: elements{i64, i32, f32}}
	rangeTypes     = &ir.Constraint{OneOf: elements{i32, f32, i64}}
)
