package interp

import (
	"strings"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// function is a function's ops as steps, and a slot for each of its values.
type function struct {
	blocks  map[*ir.Block]*block
	slots   []*tensor.Tensor
	lastUse []int32 // for each slot, the last step of the outermost blocks that needs it
	busy    bool
	held    []int32          // the slots whose tensors are in buffers on loan
	live    []*tensor.Tensor // scratch
}

type block struct {
	args  []*ir.Value
	first int32 // the slot of the first argument; the others follow
	steps []step
	exit  *step // the terminator, if there is one
}

// step is an op, ready to run.
type step struct {
	frame    ir.Frame
	in       []int32
	out      int32 // the slot of the first result; the others follow
	constant bool
	// invariant says that the results depend on constants alone, so that they can be kept in known.
	invariant bool
	known     []*tensor.Tensor
	loop      bool
	entries   int // how often a loop has run other code since it began
}

// planner gives out slots while a function is prepared.
type planner struct {
	*Program
	f         *function
	slotOf    map[*ir.Value]int32
	invariant []bool
	outer     int32 // the step of the outermost block that is being prepared
}

func (p *Program) prepare(fn *ir.Op) *function {
	pl := planner{Program: p, f: &function{blocks: map[*ir.Block]*block{}}, slotOf: map[*ir.Value]int32{}}
	pl.region(fn.Regions[0], true)
	pl.f.slots = make([]*tensor.Tensor, len(pl.f.lastUse))
	return pl.f
}

func (pl *planner) define(v *ir.Value) {
	pl.slotOf[v] = int32(len(pl.f.lastUse))
	pl.f.lastUse, pl.invariant = append(pl.f.lastUse, 0), append(pl.invariant, false)
}

// region numbers all of a region's values before it looks at their uses, which may come first in the text.
func (pl *planner) region(r *ir.Region, outermost bool) {
	for _, b := range r.Blocks {
		prepared := &block{args: b.Args, first: int32(len(pl.f.lastUse))}
		pl.f.blocks[b] = prepared
		for _, v := range b.Args {
			pl.define(v)
		}
		count := 0
		for op := b.First(); op != nil; op = op.Next() {
			for i := range op.NumOut() {
				pl.define(op.Out(i))
			}
			count++
		}
		prepared.steps = make([]step, count)
	}
	for _, b := range r.Blocks {
		prepared, op := pl.f.blocks[b], b.First()
		for i := range prepared.steps {
			if outermost {
				pl.outer = int32(i)
			}
			pl.step(&prepared.steps[i], op)
			op = op.Next()
		}
		if last := len(prepared.steps) - 1; last >= 0 && b.Last().Has(ir.Terminator|ir.ReturnLike) {
			prepared.exit, prepared.steps = &prepared.steps[last], prepared.steps[:last]
		}
	}
}

func (pl *planner) step(s *step, op *ir.Op) {
	s.frame = ir.Frame{Context: &pl.Context, Op: op, In: make([]*tensor.Tensor, op.NumIn()), Host: (*host)(pl.Program)}
	s.invariant = op.Has(ir.Pure|ir.ConstantLike) && !op.Has(ir.Random|ir.CallLike) && len(op.Regions) == 0
	s.constant = s.invariant && op.NumIn() == 0
	s.loop = strings.Contains(op.Name(), "while") || strings.Contains(op.Name(), "While")
	s.in = make([]int32, op.NumIn())
	for i := range s.in {
		slot, ok := pl.slotOf[op.In(i)]
		if !ok {
			pl.current = s
			tensor.Failf("operand %d is defined outside the function", i)
		}
		s.in[i], pl.f.lastUse[slot] = slot, pl.outer
		s.invariant = s.invariant && pl.invariant[slot]
	}
	if op.NumOut() > 0 {
		s.out = pl.slotOf[op.Out(0)]
	}
	for i := range op.NumOut() {
		pl.invariant[int(s.out)+i] = s.invariant
	}
	for _, r := range op.Regions {
		pl.region(r, false)
	}
}
