package numerics

import (
	"cmp"
	"errors"
	"slices"

	"github.com/assay/assay/interp"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/numerics/internal/sample"
	"github.com/assay/assay/tensor"
)

// maxGuesses is how many plans are tried in search of one that the original accepts.
const maxGuesses = 300

// plan says how to draw each argument so that the original function runs.
type plan []choice

type choice struct {
	shape []int
	tame  sample.Tame
	// fixed holds values known to be valid, for an argument that is an index, a size or an axis.
	fixed *tensor.Tensor
	user  *ir.Op // the op that needs them so
}

func (c *comparison) firstPlan(variant int) plan {
	p := make(plan, len(c.params))
	for i := range p {
		p[i].shape = sample.Shape(c.params[i].typ, variant)
	}
	// In some plans one argument's unknown sizes are 1, so that it broadcasts.
	if variant%2 == 1 && len(p) > 1 {
		i := variant / 2 % len(p)
		p[i].shape = sample.Uniform(c.params[i].typ, len(p[i].shape), 1)
	}
	return p
}

// caution is how closely a draw keeps to what a plan says of values.
type caution uint8

const (
	daring  caution = iota // indices are guessed anew
	steady                 // indices are those known to be valid
	careful                // other numbers are tamed too
)

// draw returns the arguments of one trial.
func (c *comparison) draw(p plan, style *sample.Style, level caution) []*tensor.Tensor {
	inputs := make([]*tensor.Tensor, len(p))
	for i, ch := range p {
		domain := c.params[i].Domain
		if level == careful {
			domain.Tame = ch.tame
		}
		switch {
		case domain.Elem == ir.None:
		case ch.fixed != nil && level != daring:
			inputs[i] = ch.fixed
		case ch.fixed != nil:
			inputs[i] = c.sampler.GuessInts(domain, ch.shape, ch.user)
		default:
			c.admit(domain.Elem.DType, ch.shape)
			inputs[i] = c.sampler.Draw(i, style, domain, ch.shape)
			if style.Tied {
				c.tie(inputs, i)
			}
		}
	}
	return inputs
}

// admit refuses an argument that the budget does not cover, before it is made.
func (c *comparison) admit(d tensor.DType, shape []int) {
	n := tensor.Count(shape)
	if int64(n) > c.opts.Budget/elementCost || n > kernels.DefaultMaxBytes/d.Size() {
		tensor.Fail(kernels.ErrBudget)
	}
	c.drawn += int64(n) * drawCost
}

// tie makes most elements of argument i those of an earlier argument of the same domain.
func (c *comparison) tie(inputs []*tensor.Tensor, i int) {
	t := inputs[i]
	for j, other := range inputs[:i] {
		if other == nil || c.params[j].Domain != c.params[i].Domain || other.Len() == 0 {
			continue
		}
		for k, n := 0, other.Len(); k < min(t.Len(), sample.Period); k++ {
			if c.sampler.IntN(4) > 0 {
				sample.Copy(t, k, other, k%n)
			}
		}
		return
	}
}

// settle searches for a plan on which the original runs, by changing what feeds
// the op that fails and keeping each change that gets at least as far.
func (c *comparison) settle(variant, guesses int) (plan, error) {
	best := c.firstPlan(variant)
	var bestErr error
	bestSteps := -1
	for guess, next := 0, best; guess < guesses && next != nil; guess++ {
		inputs := c.draw(next, &sample.Ordinary, careful)
		_, err := c.before.watched(inputs, true)
		if err == nil {
			return c.pin(next, inputs), nil
		}
		if steps := c.before.watch.steps; steps >= bestSteps {
			best, bestSteps, bestErr = next, steps, err
		}
		if c.spent() > c.allowance()*4 && guess >= int(sample.Tames) || c.before.ctx.Err() != nil {
			break
		}
		next = c.mend(best, bestErr, guess)
	}
	return nil, bestErr
}

// mend returns a variation of a plan that failed, or nil if none could help.
func (c *comparison) mend(p plan, err error, guess int) plan {
	failed, ok := errors.AsType[*interp.Error](err)
	if !ok || errors.Is(err, kernels.ErrUnsupported) && failed.Op.Def.Eval == nil {
		return nil
	}
	byValue := dueToValues(err)
	culprits := c.feeding(failed.Op)
	flexible := slices.DeleteFunc(slices.Clone(culprits), func(i int) bool { return !c.params[i].isDynamic() && !c.params[i].isPlainInt() })
	p = slices.Clone(p)
	if !byValue && len(flexible) > 0 && guess%8 != 7 {
		c.guessStructure(p, flexible, failed.Op, guess)
		return p
	}
	// Floats too can be the cause of a failure, as a range's bounds are.
	tries := 4 * int(sample.Tames)
	if len(culprits) == 0 || len(flexible) == 0 && guess >= tries {
		return nil
	}
	for _, i := range culprits {
		if p[i].tame = sample.Tame(guess + 1); p[i].tame >= sample.Tames {
			p[i].tame = sample.Tame(c.sampler.IntN(int(sample.Tames)))
		}
	}
	return p
}

func (c *comparison) guessStructure(p plan, flexible []int, failed *ir.Op, guess int) {
	shapes := make([][]int, len(p))
	for i := range p {
		shapes[i] = p[i].shape
	}
	// Some guesses change every argument alike, since they must often agree; most change one or two.
	together := guess%6 == 1
	rank, size, one := c.sampler.IntN(5), 1+c.sampler.IntN(4), flexible[c.sampler.IntN(len(flexible))]
	for _, i := range flexible {
		param, ch := &c.params[i], &p[i]
		if i != one && !together && c.sampler.IntN(3) > 0 {
			continue
		}
		switch {
		case !param.isDynamic():
		case together:
			ch.shape = sample.Uniform(param.typ, rank, size)
		default:
			ch.shape = c.sampler.GuessShape(param.typ, ch.shape, failed, shapes)
		}
		if param.isPlainInt() {
			c.admit(param.Elem.DType, ch.shape)
			ch.user, ch.fixed = failed, c.sampler.GuessInts(param.Domain, ch.shape, failed)
		}
	}
}

// feeding returns the arguments that op's operands depend on; all, if op is not in the function's own block.
func (c *comparison) feeding(op *ir.Op) (args []int) {
	seen := map[*ir.Value]bool{}
	all := op.Block() != c.before.fn.Body()
	for pending := op.Ins(); len(pending) > 0 && !all; {
		v := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !seen[v] && v.Op() != nil {
			pending, all = append(pending, v.Op().Ins()...), len(v.Op().Regions) > 0
		}
		seen[v] = true
	}
	for i := range c.params {
		if all || len(op.Regions) > 0 || seen[c.params[i].value] {
			args = append(args, i)
		}
	}
	return args
}

// pin fixes each integer argument at values that have just been accepted, perhaps by luck.
func (c *comparison) pin(p plan, accepted []*tensor.Tensor) plan {
	for i := range p {
		if users := c.params[i].value.Users(); c.params[i].isPlainInt() && len(users) > 0 {
			p[i].fixed, p[i].user = accepted[i], cmp.Or(p[i].user, users[0])
		}
	}
	return p
}

// loosen frees each fixed argument that may take other values: it is data, or a divisor.
func (c *comparison) loosen(p plan) {
	runs := func() bool {
		_, err := c.before.watched(c.draw(p, &sample.Wide, careful), true)
		return err == nil
	}
	for i := range p {
		fixed := p[i]
		for _, tame := range []sample.Tame{sample.Wild, sample.Positive} {
			if p[i].fixed == nil {
				break
			}
			if p[i].fixed, p[i].tame = nil, tame; !runs() || tensor.Count(fixed.shape) < 4 && !runs() {
				p[i] = fixed
			}
		}
	}
}

// levels returns the degrees of caution that make a difference to p, the most daring first.
func (p plan) levels() []caution {
	levels := []caution{steady}
	if slices.ContainsFunc(p, func(ch choice) bool { return ch.fixed != nil }) {
		levels = []caution{daring, steady}
	}
	if slices.ContainsFunc(p, func(ch choice) bool { return ch.tame != sample.Wild }) {
		levels = append(levels, careful)
	}
	return levels
}
