// Package hlo declares XLA's dialects: mhlo, its twin stablehlo, and chlo, whose ops broadcast.
//
// Each variable that names no dialect is an mhlo op; [Stable] gives its twin.
package hlo

import (
	"slices"
	"sync"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// twinned is the ops that mhlo and stablehlo share.
var twinned = [][]*ir.OpDef{unaryOps, binaryOps, layoutOps, dynamicOps, linearOps, regionOps, controlOps, otherOps}

var dialects = sync.OnceValue(func() ir.Dialects {
	// They are open, since there is nothing to check or compute in the ops for devices and tokens.
	return ir.Dialects{
		{Name: "mhlo", Open: true, Ops: append(slices.Clip(twinned), mhloOnlyOps), ParseAttr: attrParser("mhlo"), Constant: constantMaker(Constant)},
		{Name: "stablehlo", Open: true, Derive: stableOps, ParseAttr: attrParser("stablehlo")},
		{Name: "chlo", Open: true, Ops: [][]*ir.OpDef{chloOps}, Constant: constantMaker(ChloConstant)},
	}
})

// Dialects returns mhlo, stablehlo and chlo.
func Dialects() ir.Dialects { return slices.Clip(dialects()) }

func constantMaker(def *ir.OpDef) func(*ir.Builder, ir.Attr, *ir.Type) *ir.Value {
	return func(b *ir.Builder, value ir.Attr, t *ir.Type) *ir.Value {
		if ir.AttrType(value) != t {
			return nil
		}
		return b.Constant(def, value)
	}
}

// must turns an error into the failure that Infer and Eval hooks end with.
func must[T any](v T, err error) T {
	if err != nil {
		tensor.Fail(err)
	}
	return v
}

// IntsAttr returns a named list of integers, in the form that mhlo's ops take.
func IntsAttr(name string, list []int) ir.NamedAttr {
	return ir.Named(name, ir.DenseInts(ir.I64, list...))
}
