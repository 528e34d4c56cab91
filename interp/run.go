package interp

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// region runs blocks from the entry until one returns.
func (p *Program) region(f *function, r *ir.Region, args []*tensor.Tensor) []*tensor.Tensor {
	b := f.blocks[r.Entry()]
	if b == nil {
		return nil
	}
	// Buffers are reused only where the interpreter knows of every tensor in use.
	reuse := p.current == nil && len(r.Blocks) == 1 && p.Before == nil && p.After == nil
	for branches := 0; ; branches++ {
		p.tick()
		if len(args) != len(b.args) {
			tensor.Failf("a block of %d arguments got %d", len(b.args), len(args))
		}
		for i, v := range b.args {
			f.slots[int(b.first)+i] = ir.Typed(args[i], v.Type)
		}
		p.steps(f, b, reuse)
		if b.exit == nil {
			return nil
		}
		p.current, args = b.exit, make([]*tensor.Tensor, len(b.exit.in))
		for i, slot := range b.exit.in {
			args[i] = f.slots[slot]
		}
		exit := b.exit.frame.Op
		if len(exit.Successors()) == 0 {
			return args
		}
		p.checkIterations(branches / len(r.Blocks))
		var next *ir.Block
		next, args = branch(exit, args)
		b = f.blocks[next]
	}
}

// branch returns the block that a terminator goes to, and that block's arguments.
func branch(op *ir.Op, operands []*tensor.Tensor) (*ir.Block, []*tensor.Tensor) {
	targets, taken := op.Successors(), 0
	switch op.Name() {
	case "cf.br":
		return targets[0], operands
	case "cf.cond_br":
		if operands[0].Int(0) == 0 {
			taken = 1
		}
	case "cf.switch":
		taken = 1 + slices.Index(op.Ints("case_values"), int(operands[0].Int(0)))
	default:
		kernels.Unsupported("%s", op.Name())
	}
	operands = operands[1:]
	for _, skipped := range targets[:taken] {
		operands = operands[len(skipped.Args):]
	}
	return targets[taken], operands[:len(targets[taken].Args)]
}

// tick pays for a step, and stops if the run has been cancelled.
func (p *Program) tick() {
	p.Spend(opCost)
	select {
	case <-p.done:
		tensor.Fail(context.Cause(p.ctx))
	default:
	}
}

func (p *Program) steps(f *function, b *block, reuse bool) {
	hooked := p.Before != nil || p.After != nil
	f.held = f.held[:0]
	for i := range b.steps {
		s := &b.steps[i]
		if s.known != nil && (s.constant || !hooked) {
			copy(f.slots[s.out:], s.known)
			continue
		}
		if reuse {
			p.recycle(true)
		}
		p.current = s
		results := p.step(f, s)
		if s.constant || s.invariant && !hooked {
			s.known = slices.Clone(results)
			for _, t := range results {
				p.Keep(t)
			}
		}
		if reuse && p.Lending() {
			p.sweep(f, int32(i), s.out, len(results))
		}
	}
}

// step runs an op, and returns its results' slots.
func (p *Program) step(f *function, s *step) []*tensor.Tensor {
	p.tick()
	frame, op := &s.frame, s.frame.Op
	for i, slot := range s.in {
		frame.In[i] = f.slots[slot]
	}
	if s.constant {
		if a, ok := op.Attrs.Get("value").(*ir.DenseAttr); ok && a.Splat {
			p.Reserve(a.Type.Elem.DType, a.Type.Shape)
		}
	} else if p.Before != nil {
		p.Before(op, frame.In)
	}
	s.entries, frame.Out = 0, nil
	forgetful := frame.Memo == nil
	computed := frame.Run()
	if forgetful && frame.Memo != nil {
		p.recycle(false) // what the op remembers must outlive the run
	}
	if len(computed) != op.NumOut() {
		tensor.Fail(fmt.Errorf("%w: computed %d results, but %d are declared", ErrMismatch, len(computed), op.NumOut()))
	}
	results := f.slots[s.out:][:len(computed)]
	for i, t := range computed {
		typ := op.Out(i).Type
		if !Fits(t, typ) {
			tensor.Fail(fmt.Errorf("%w: computed %s, but declared %v", ErrMismatch, describe(t), typ))
		}
		results[i] = ir.Typed(t, typ)
	}
	if p.After != nil && !s.constant {
		p.After(op, results)
	}
	return results
}

// sweep gives back the buffers that no step after this one needs.
func (p *Program) sweep(f *function, now, firstResult int32, results int) {
	for slot := firstResult; slot < firstResult+int32(results); slot++ {
		if p.Lent(f.slots[slot]) {
			f.held = append(f.held, slot)
		}
	}
	f.held = slices.DeleteFunc(f.held, func(slot int32) bool { return f.lastUse[slot] <= now })
	f.live = f.live[:0]
	for _, slot := range f.held {
		f.live = append(f.live, f.slots[slot])
	}
	p.Sweep(f.live)
}
