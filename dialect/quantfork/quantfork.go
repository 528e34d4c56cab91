// Package quantfork declares the ops that carry quantization hints through the
// converter: casts, fake quantization and recorded ranges.
package quantfork

import (
	"github.com/assay/assay/dialect/internal/quantcast"
	"github.com/assay/assay/ir"
)

// Dialect is quantfork.
var Dialect = &ir.Dialect{
	Name: "quantfork",
	Ops: [][]*ir.OpDef{{
		QCast, DCast, SCast, ConstFakeQuant, ConstFakeQuantPerAxis, Stats, StatsRef, CoupledRef, Region, Return,
	}},
}

var (
	realValued = &ir.Constraint{
		Elems: ir.IsFloat | ir.IsQuant, Scalar: true,
		Summary: "primitive/tensor/vector of real valued primitive (float or quantized type)",
	}
	realOrStorage = &ir.Constraint{
		Elems: ir.IsFloat | ir.IsQuant | ir.IsSignedInt | ir.IsOtherInt | ir.IsI1, Scalar: true,
		Summary: "real valued or storage primitive or container type",
	}
	floats = &ir.Constraint{Elems: ir.IsF32, Summary: "tensor of 32-bit float values"}

	realIn  = []ir.Port{{Name: "arg", Type: realValued}}
	realOut = []ir.Port{{Name: "result", Type: realValued}}
)

// QCast rounds floats to a quantized type.
var QCast = &ir.OpDef{Name: "quantfork.qcast", Traits: ir.Pure | ir.Exact, In: realIn, Out: realOut, Eval: quantcast.Convert}

// DCast gives the floats that quantized elements stand for.
var DCast = &ir.OpDef{Name: "quantfork.dcast", Traits: ir.Pure | ir.Exact, In: realIn, Out: realOut, Eval: quantcast.Convert}

// SCast views quantized elements as their stored integers, or the reverse.
var SCast = &ir.OpDef{
	Name:   "quantfork.scast",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "arg", Type: realOrStorage}},
	Out:    []ir.Port{{Name: "result", Type: realOrStorage}},
	Fold:   quantcast.FoldInverse,
	Eval:   quantcast.Reinterpret,
}

// ConstFakeQuant rounds floats to those that a quantization of [min, max] could hold.
var ConstFakeQuant = &ir.OpDef{
	Name:   "quantfork.const_fake_quant",
	Traits: ir.Pure | ir.SameType,
	In:     []ir.Port{{Name: "inputs", Type: floats}},
	Out:    []ir.Port{{Name: "outputs", Type: floats}},
	Attrs: []ir.AttrDef{
		{Name: "min", Kind: ir.AnyF32},
		{Name: "max", Kind: ir.AnyF32},
		{Name: "num_bits", Kind: ir.AnyI64},
		{Name: "narrow_range", Kind: ir.AnyBool, Optional: true, Default: ir.BoolAttr(false)},
		{Name: "is_signed", Kind: ir.AnyBool, Optional: true, Default: ir.BoolAttr(false)},
	},
	Eval: evalFakeQuant,
}

// ConstFakeQuantPerAxis is ConstFakeQuant with a range for each index along an axis.
var ConstFakeQuantPerAxis = &ir.OpDef{
	Name:   "quantfork.const_fake_quant_per_axis",
	Traits: ir.Pure | ir.SameType,
	In:     []ir.Port{{Name: "inputs", Type: floats}},
	Out:    []ir.Port{{Name: "outputs", Type: floats}},
	Attrs: []ir.AttrDef{
		{Name: "min", Kind: ir.AnyF32Array},
		{Name: "max", Kind: ir.AnyF32Array},
		{Name: "axis", Kind: ir.AnyI64},
		{Name: "num_bits", Kind: ir.AnyI64},
		{Name: "narrow_range", Kind: ir.AnyBool, Optional: true, Default: ir.BoolAttr(false)},
		{Name: "is_signed", Kind: ir.AnyBool, Optional: true, Default: ir.BoolAttr(false)},
	},
	Eval: evalFakeQuant,
}

// Stats passes a value on, and records the range that it was seen to have.
var Stats = &ir.OpDef{
	Name:   "quantfork.stats",
	Traits: ir.SameType | ir.Exact,
	In:     realIn,
	Out:    realOut,
	Attrs: []ir.AttrDef{
		{Name: "layerStats", Kind: ir.AnyElements},
		{Name: "axisStats", Kind: ir.AnyElements, Optional: true},
		{Name: "axis", Kind: ir.AnyI64, Optional: true},
	},
	Verify: verifyStats,
	Eval:   passOn,
}

// StatsRef passes a value on, and names the place where its range is recorded.
var StatsRef = &ir.OpDef{
	Name:   "quantfork.stats_ref",
	Traits: ir.SameType | ir.Exact,
	In:     realIn,
	Out:    realOut,
	Attrs:  []ir.AttrDef{{Name: "statsKey", Kind: ir.AnyString}},
	Eval:   passOn,
}

// CoupledRef passes a value on. All that have one key must be quantized alike.
var CoupledRef = &ir.OpDef{
	Name:   "quantfork.coupled_ref",
	Traits: ir.SameType | ir.Exact,
	In:     realIn,
	Out:    realOut,
	Attrs:  []ir.AttrDef{{Name: "coupledKey", Kind: ir.AnyString}},
	Eval:   passOn,
}

// Region holds float ops that one quantized kernel will replace.
var Region = &ir.OpDef{
	Name:   "quantfork.region",
	Traits: ir.Pure | ir.Isolated,
	In:     []ir.Port{{Name: "inputs", Arity: ir.Variadic}},
	Out:    []ir.Port{{Name: "outputs", Arity: ir.Variadic}},
	Attrs: []ir.AttrDef{
		{Name: "input_specs", Kind: ir.AnyArray},
		{Name: "output_specs", Kind: ir.AnyArray},
		{Name: "logical_kernel", Kind: ir.AnyString},
	},
	Regions: 1,
	Verify:  verifyRegion,
	Eval:    evalRegion,
}

// Return ends a Region.
var Return = &ir.OpDef{
	Name:   "quantfork.return",
	Traits: ir.Terminator | ir.ReturnLike,
	In:     []ir.Port{{Name: "results", Arity: ir.Variadic}},
}
