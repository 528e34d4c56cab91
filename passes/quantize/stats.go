package quantize

import (
	"github.com/assay/assay/dialect/quantfork"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes/rewrite"
)

// layerRange returns the range that a quantfork.stats records for the whole tensor.
func layerRange(stats *ir.Op) (lo, hi float64) {
	ends := ir.ConstantTensor(stats.Attr("layerStats"))
	return ends.Float(0), ends.Float(1)
}

// recorded returns the finest ranges that a quantfork.stats has.
func recorded(stats *ir.Op) ranges {
	if stats.Attr("axisStats") == nil || stats.Int("axis") < 0 {
		return oneRange(layerRange(stats))
	}
	r := ranges{axis: stats.Int("axis")}
	for ends := ir.ConstantTensor(stats.Attr("axisStats")).Floats(); len(ends) > 0; ends = ends[2:] {
		r.lo, r.hi = append(r.lo, ends[0]), append(r.hi, ends[1])
	}
	return r
}

// statsToPair replaces a recorded range by a pair that covers it.
func statsToPair(r *rewrite.Rewriter, stats *ir.Op) bool {
	x := stats.In(0)
	if !isFloat(x) {
		return r.ReplaceWith(stats, x)
	}
	extent := recorded(stats)
	for i := range extent.lo {
		const least = 1e-6 // a range this narrow was never really exercised
		if lo, hi := min(extent.lo[i], 0), max(extent.hi[i], 0); hi-lo < least {
			extent.lo[i], extent.hi[i] = lo-least, hi+least
		}
	}
	s := activations(r.Ctx)
	if s.signed && x.Constant() == nil && isFilter(stats.Out(0)) {
		s = weightScheme(8, s.legacy)
	}
	elem := s.over(extent)
	if elem == nil {
		return r.Fail(stats.Errorf("records a range that is not finite"))
	}
	return r.ReplaceWith(stats, r.New(tfl.Dequantize, stats.Type(), newQuantize(&r.Builder, x, elem, true)))
}

// isFilter reports whether a layer multiplies by v, and so needs its zero point to be 0.
func isFilter(v *ir.Value) bool {
	for use := range v.Uses() {
		if w := tfl.InfoOf(use.User().Def).Weights; w != nil && w.Coefficient && w.Axis >= 0 && w.Operand == use.Index() {
			return true
		}
		if user := use.User(); user.Is(tfl.Transpose, tfl.Reshape) && isFilter(user.Out(0)) {
			return true
		}
	}
	return false
}

// dropImpliedStats removes the ranges of values whose scale something else
// dictates, since keeping them would only force a requantization.
func dropImpliedStats(fn *ir.Op) {
	var all []*ir.Op
	implied := map[*ir.Op]bool{}
	for op := range fn.Walk() {
		if op.Is(quantfork.Stats) {
			all, implied[op] = append(all, op), impliedByOthers(op)
		}
	}
	// Where operands meet in one scale, that of the result serves them all.
	for i := len(all) - 1; i >= 0; i-- {
		stats := all[i]
		op := stats.In(0).Op()
		if op == nil || !keepsScale(op) || impliedByOthers(stats) {
			continue
		}
		for _, v := range op.Ins() {
			if earlier := v.From(quantfork.Stats); earlier != nil && (v.HasOneUse() || covers(stats, earlier)) {
				implied[earlier] = true
			}
		}
	}
	for _, stats := range all {
		if implied[stats] {
			stats.ReplaceWith(stats.In(0))
		}
	}
}

// impliedByOthers reports whether a value's scale is given by a quantize of it, by its op's kernel, or by its op's one float operand.
func impliedByOthers(stats *ir.Op) bool {
	op := stats.In(0).Op()
	switch {
	case onlyUser(stats.Out(0), tfl.Quantize) != nil:
		return true
	case op == nil:
		return false
	case tfl.InfoOf(op.Def).FixedRange != nil:
		return true
	case !keepsScale(op) || !quantizable(op):
		return false
	}
	floats, ranged := 0, false
	for _, v := range op.Ins() {
		if isFloat(v) {
			floats, ranged = floats+1, v.From(quantfork.Stats) != nil
		}
	}
	return floats == 1 && ranged
}

func covers(outer, inner *ir.Op) bool {
	lo, hi := layerRange(outer)
	innerLo, innerHi := layerRange(inner)
	return min(lo, 0) <= innerLo && innerHi <= max(hi, 0)
}
