package numerics

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/numerics/internal/sample"
	"github.com/assay/assay/tensor"
)

const (
	// workPerTrial times the number of trials is what a function may spend before its trials are cut short.
	workPerTrial = 250_000
	// minTrials is how many inputs even the largest function gets.
	minTrials = 4
	// drawCost is what drawing one element counts as.
	drawCost = 4
	// elementCost is what holding one element of a value counts as against the budget:
	// moving it through memory takes as long as that many multiplications.
	elementCost = 64
	// maxHeld bounds, in elements, the memory that a run takes beyond the program's own constants.
	maxHeld = 1 << 26
	// shapeVariants is how many sets of sizes a function with dynamic shapes is tried with.
	shapeVariants = 5
)

// comparison is the check of one function.
type comparison struct {
	opts          *Options
	hint          Hint
	before, after *subject
	params        []param
	misfit        error // why the results cannot even be compared
	sampler       *sample.Sampler

	drawn    int64
	agreed   int
	setAside error // why the first input that proved nothing did not
}

func (c *comparison) spent() int64     { return c.drawn + c.before.spent + c.after.spent }
func (c *comparison) allowance() int64 { return int64(c.opts.Trials) * workPerTrial }

func compareFunctions(ctx context.Context, p pairing, opts *Options, hint Hint) Result {
	params, mismatch := paramsOf(p.before, p.after, hint)
	if mismatch != nil {
		return *mismatch
	}
	misfit := otherResults(p.before, p.after)
	if misfit != nil && opts.MayChangeResults {
		return unchecked(changedInterface, misfit.Error())
	}
	closures := [2][]*ir.Op{reachable(p.before, p.beforeSymbols), reachable(p.after, p.afterSymbols)}
	c := &comparison{
		opts: opts, hint: hint, params: params, misfit: misfit,
		before: newSubject(ctx, p.before, p.beforeSymbols, closures[0], opts.Budget),
		after:  newSubject(ctx, p.after, p.afterSymbols, closures[1], opts.Budget),
	}
	if op := cmp.Or(c.before.random, c.after.random); op != nil {
		return unchecked("the results are random", op.Name())
	}
	if max(c.before.elements, c.after.elements)*elementCost > float64(opts.Budget) || max(c.before.held, c.after.held) > maxHeld {
		return obstacle(kernels.ErrBudget, "")
	}
	c.before.calls = max(c.before.calls, c.after.calls)
	c.after.calls = c.before.calls

	var d *Difference
	switch {
	case opts.Inputs != nil:
		d, _ = c.try(c.given())
	case len(params) == 0:
		d = c.tryConstant()
	default:
		marks := &sample.Landmarks{}
		for side, closure := range closures {
			for _, fn := range closure {
				marks.Collect(fn, side)
			}
		}
		c.sampler = sample.New(opts.Seed, marks)
		if d = c.search(); d != nil {
			d = c.shrink(d)
		}
	}
	return c.verdict(d)
}

func (c *comparison) verdict(d *Difference) Result {
	switch _, rewritten := errors.AsType[rewrittenError](c.setAside); {
	case d != nil:
		d.original, d.rewritten = c.before.fn, c.after.fn
		return Result{Outcome: Differs, Trials: c.agreed + 1, Difference: d}
	case c.before.ctx.Err() != nil:
		return unchecked("the check was stopped", c.before.ctx.Err().Error())
	case c.agreed > 0:
		return Result{Outcome: Agrees, Trials: c.agreed}
	case rewritten:
		return obstacle(c.setAside, "the rewritten function")
	}
	return obstacle(c.setAside, "the original")
}

// given returns the caller's inputs, with the quantization of the arguments that they are for.
func (c *comparison) given() []*tensor.Tensor {
	if len(c.opts.Inputs) != len(c.params) {
		tensor.Failf("it takes %d arguments, but %d were given", len(c.params), len(c.opts.Inputs))
	}
	inputs := slices.Clone(c.opts.Inputs)
	for i, t := range inputs {
		if t != nil && t.DType.IsInt() {
			inputs[i] = ir.Typed(t, c.params[i].typ)
		}
	}
	return inputs
}

// try judges one input, and reports whether it proved anything.
func (c *comparison) try(inputs []*tensor.Tensor) (d *Difference, proved bool) {
	d, err := c.judge(inputs)
	if _, rewritten := errors.AsType[rewrittenError](err); c.setAside == nil || rewritten {
		c.setAside = err
	}
	if err == nil && d == nil {
		c.agreed++
	}
	return d, err == nil
}

// tryConstant judges a function that takes nothing. Its one result is all there
// is to it, so here equal results count even if they hold NaN.
func (c *comparison) tryConstant() *Difference {
	d, proved := c.try(nil)
	if !proved && c.misfit == nil {
		want, errBefore := c.before.run(nil, nil, nil)
		got, errAfter := c.after.run(nil, nil, nil)
		if errBefore != nil || errAfter != nil || otherShape(want, got) >= 0 {
			return nil
		}
		for range c.gapsOf(want, got) {
			return nil
		}
		c.agreed++
	}
	return d
}

// search looks for an input on which the functions part.
func (c *comparison) search() *Difference {
	plans := c.plans()
	if len(plans) == 0 {
		return nil
	}
	styles := c.schedule(plans[0])
	until := c.spent() + c.allowance()
	for trial, style := range styles {
		hopeless := c.agreed == 0 && errors.Is(c.setAside, kernels.ErrUnsupported) && trial > 0
		if hopeless || min(c.agreed*2, trial) >= minTrials && c.spent() > until || c.spent() > 8*until || c.before.ctx.Err() != nil {
			break
		}
		p := plans[trial%len(plans)]
		for _, level := range p.levels() {
			if d, proved := c.try(c.draw(p, style, level)); d != nil {
				return d
			} else if proved {
				break
			}
		}
	}
	return c.isolate(plans[0])
}

// plans returns ways to draw arguments that the original accepts.
func (c *comparison) plans() (plans []plan) {
	variants, heaviest := 1, int64(0)
	if slices.ContainsFunc(c.params, func(p param) bool { return p.isDynamic() }) {
		variants = shapeVariants
	}
	for variant, guesses := 0, maxGuesses; variant < variants; variant++ {
		p, err := c.settle(variant, guesses)
		if err != nil && variant == 0 {
			c.setAside = err
			return nil
		}
		if guesses = maxGuesses / 20; err == nil {
			heaviest = max(heaviest, c.before.program.Spent)
			// A drawn size or count must not make one trial take all of the budget.
			c.before.program.Budget = min(c.opts.Budget, 16*heaviest+workPerTrial)
			c.loosen(p)
			plans = append(plans, p)
		}
		if c.spent() > c.allowance()/4 {
			break
		}
	}
	return plans
}

// schedule returns the style of each trial: each in turn, and enough at
// landmarks that even a scalar argument meets them all.
func (c *comparison) schedule(p plan) []*sample.Style {
	styles := make([]*sample.Style, c.opts.Trials)
	for i := range styles {
		styles[i] = &sample.Styles[i%len(sample.Styles)]
	}
	if c.spent()*int64(len(styles)) > c.allowance()*8 {
		return styles
	}
	c.findThresholds(p)
	elements := 1
	for _, ch := range p {
		elements = max(elements, tensor.Count(ch.shape))
	}
	extra := min(c.sampler.Landmarks.Len()/elements+1, 4*c.opts.Trials)
	return append(styles, slices.Repeat([]*sample.Style{&sample.AtLandmarks}, extra)...)
}

// findThresholds adds to the landmarks the inputs that bring a computed value
// to a constant that it is compared with. It runs each function on two uniform
// inputs, and takes the value to be linear in them.
func (c *comparison) findThresholds(p plan) {
	const x0, x1 = 0.75, 1.25
	for side, s := range [...]*subject{c.before, c.after} {
		seen := map[*ir.Op]float64{}
		for _, x := range [...]float64{x0, x1} {
			inputs := c.draw(p, &sample.Ordinary, careful)
			for i, t := range inputs {
				if t != nil && t.DType.IsFloat() {
					inputs[i] = ir.Splat(ir.Tensor(c.params[i].Elem, t.Shape...), x).Tensor()
				}
			}
			_, _ = s.run(inputs, func(op *ir.Op, operands []*tensor.Tensor) { // what it saw before any failure will do
				value, threshold, ok := comparedWithConstant(op, operands)
				if first, again := seen[op]; ok && again && value != first {
					root := x0 + (threshold-first)*(x1-x0)/(value-first)
					c.sampler.Landmarks.Add(float64(float32(root)), side)
				} else if ok && x == x0 {
					seen[op] = value
				}
			}, nil)
		}
	}
}

func comparedWithConstant(op *ir.Op, operands []*tensor.Tensor) (value, threshold float64, ok bool) {
	if !op.Has(ir.Exact) || !op.Has(ir.Elementwise) || len(operands) != 2 {
		return 0, 0, false
	}
	for i, t := range operands {
		other := operands[1-i]
		if op.In(i).Constant() != nil && op.In(1-i).Op() != nil && t.DType.IsFloat() && other.DType.IsFloat() && t.Len() > 0 && other.Len() > 0 {
			return other.Float(0), t.Float(0), !math.IsNaN(other.Float(0))
		}
	}
	return 0, 0, false
}
