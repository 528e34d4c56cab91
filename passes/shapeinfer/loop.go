package shapeinfer

import (
	"slices"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
)

// join returns the most telling type that covers two others.
func join(a, b *ir.Type) *ir.Type {
	switch {
	case a == b || !a.IsTensor():
		return a
	case !a.Ranked() || a.Rank() != b.Rank():
		return ir.UnrankedTensor(a.Elem)
	}
	shape := slices.Clone(a.Shape)
	for i, size := range b.Shape {
		if size != shape[i] {
			shape[i] = ir.Dynamic
		}
	}
	return a.WithShape(shape...)
}

func joinAll(a, b []*ir.Type) []*ir.Type {
	if len(a) != len(b) {
		return nil
	}
	joined := make([]*ir.Type, len(a))
	for i := range a {
		joined[i] = join(a[i], b[i])
	}
	return joined
}

// loop refines a loop's condition and body by the types that hold at every turn, and returns those.
func (in *inference) loop(op *ir.Op) []*ir.Type {
	if in.trial || op.NumIn() != op.NumOut() {
		return nil
	}
	carried := ir.TypesOf(op.Ins())
	if op.Bool("shape_invariant") {
		// The declared results are the invariant.
		carried = joinAll(carried, ir.TypesOf(op.Outs()))
	} else if op.Is(tf.WhileRegion) {
		in.widen(carried, op.Regions[1])
	} else if body := in.symbols[op.Str("body")]; body != nil && body.Body() != nil {
		in.widen(carried, body.Regions[0])
	}
	for _, r := range op.Regions {
		in.arguments(r, carried)
		in.region(r)
	}
	in.calls(op, carried)
	return carried
}

// widen gives up the sizes that the body is seen to change, though a loop without shape_invariant promises not to.
func (in *inference) widen(carried []*ir.Type, body *ir.Region) {
	in.trial = true
	defer func() { in.trial = false }()
	for widened := true; widened; {
		var b ir.Builder
		scratch := b.Bare(tf.NoOp, nil, nil, nil)
		b.CloneRegion(scratch.AddRegion(nil), body, ir.Mapping{})
		in.arguments(scratch.Regions[0], carried)
		in.region(scratch.Regions[0])
		next := scratch.Regions[0].Yields()
		scratch.Erase()
		widened = false
		for i := 0; len(next) == len(carried) && i < len(next); i++ {
			if wider := join(carried[i], next[i]); !ir.CompatibleShapes(carried[i], next[i]) && wider != carried[i] {
				carried[i], widened = wider, true
			}
		}
	}
}
