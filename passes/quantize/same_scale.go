package quantize

import (
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// shareScale gives all of an op's float operands and results one type, and reports whether one was known.
func (p *propagation) shareScale(op *ir.Op) bool {
	var in, out []*plan
	for i := range op.NumIn() {
		if isFloat(op.In(i)) {
			in = append(in, p.ofOperand(op, i))
		}
	}
	for _, v := range op.Outs() {
		if isFloat(v) {
			out = append(out, p.ofResult(v))
		}
	}
	source := leader(op, in, out)
	if source == nil {
		return false
	}
	elem := source.elem
	if q := elem.Quant; q != nil && q.PerAxis() {
		// Which axis they belong to is known only going forward, through a few ops.
		if moved := movedAxis(op, *q); moved != nil && len(in) == 1 && source == in[0] && len(out) == 1 {
			out[0].moved = moved != elem
			p.setResult(op.Out(0), moved)
		}
		return true
	}
	if !slices.Contains(out, source) {
		elem = covering(elem, in)
	}
	rescales := tfl.InfoOf(op.Def).Quant.Has(tfl.RescalesUint8) && elem.DType == tensor.U8
	for i := range op.NumIn() {
		if !isFloat(op.In(i)) {
			continue
		}
		if known := p.ofOperand(op, i).elem; !rescales || known == nil || known.DType != tensor.U8 {
			p.setOperand(op, i, elem)
		}
	}
	for _, v := range op.Outs() {
		if isFloat(v) {
			p.setResult(v, elem)
		}
	}
	return true
}

// covering widens a type until it clips none of the operands.
func covering(elem *ir.Type, in []*plan) *ir.Type {
	for _, other := range in {
		if other.elem == nil || other.elem == elem || elem.Quant == nil || other.elem.Quant == nil || other.elem.Quant.PerAxis() {
			continue
		}
		q, a, b := *elem.Quant, span(elem.Quant), span(other.elem.Quant)
		switch {
		case holds(&q, b):
		case holds(other.elem.Quant, a):
			elem = other.elem
		default:
			q.Cover([]float64{min(a.lo[0], b.lo[0])}, []float64{max(a.hi[0], b.hi[0])})
			elem = q.Type()
		}
	}
	return elem
}

// leader picks whose parameters the others take: given ones before derived
// ones, and among those a sole operand, a sole result, or else the first.
func leader(op *ir.Op, in, out []*plan) *plan {
	candidates := slices.Concat(in, out)
	if op.NumIn() != 1 && op.NumOut() == 1 {
		candidates = slices.Concat(out, in)
	}
	for _, mustBeGiven := range [...]bool{true, false} {
		for _, c := range candidates {
			if c.elem != nil && (c.given || !mustBeGiven) {
				return c
			}
		}
	}
	return nil
}

// movedAxis returns per-axis parameters as they apply to op's result, or nil if their axis is lost.
func movedAxis(op *ir.Op, q ir.Quant) *ir.Type {
	from, to := op.In(0).Type, op.Type()
	if !from.Static() || !to.Static() || !fits(&q, from) {
		return nil
	}
	axis := -1
	switch {
	case op.Is(tfl.Transpose):
		perm, _ := op.In(1).Ints()
		axis = slices.IndexFunc(perm, func(d int) bool { return d == q.Axis || d+len(perm) == q.Axis })
	case op.Is(tfl.BroadcastTo):
		axis = q.Axis + to.Rank() - from.Rank()
	case op.Is(tfl.Reshape):
		for d, size := range to.Shape {
			if size == len(q.Scales) && tensor.Count(to.Shape[d+1:]) == tensor.Count(from.Shape[q.Axis+1:]) {
				axis = d
			}
		}
	}
	if q.Axis = axis; axis < 0 || !fits(&q, to) {
		return nil
	}
	return q.Type()
}
