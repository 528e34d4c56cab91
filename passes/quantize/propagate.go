package quantize

import (
	"slices"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// plan is how one float value is to be stored.
type plan struct {
	// value is the float value, or the quantized one if the program already has its pair.
	value *ir.Value
	elem  *ir.Type // nil until it is decided
	given bool     // the program says it, so it never changes
	moved bool     // per-axis parameters that an op carried to another axis

	// Ops that need other parameters get a requantization.
	produced  *ir.Type
	consumers []consumer

	isWeights bool // a constant that its own elements give a range
	layer     *ir.Op
}

type consumer struct {
	op      *ir.Op
	operand int
	elem    *ir.Type
}

// propagation spreads quantization parameters from the values that have them
// to those that kernels tie to them, and then writes them all down as pairs.
type propagation struct {
	*passes.Context
	ir.Builder
	measure bool // work out the ranges of constants and of bounded results
	plans   map[*ir.Value]*plan
	order   []*plan
	work    []*ir.Op
	settled map[*ir.Op]bool
}

func propagate(c *passes.Context, fn *ir.Op, measure bool) {
	p := &propagation{Context: c, measure: measure, plans: map[*ir.Value]*plan{}, settled: map[*ir.Op]bool{}}
	for op := range fn.Walk() {
		if op.Is(std.Constant) && floatConstant(op.Out(0)) != nil && !op.Parent().Is(tfl.CustomTF) {
			p.classify(op)
		}
	}
	for _, arg := range fn.Body().Args {
		p.ofResult(arg)
	}
	for op := range fn.Walk() {
		if op.Is(std.Constant) || quantizable(op) {
			p.work = append(p.work, op)
		}
	}
	for len(p.work) > 0 {
		op := p.work[len(p.work)-1]
		if p.work = p.work[:len(p.work)-1]; !p.settled[op] {
			p.settled[op] = p.visit(op)
		}
	}
	for _, plan := range p.order {
		p.write(plan)
	}
}

// classify finds out whether a constant is weights. Each use whose scale
// depends on other values gets a copy of its own.
func (p *propagation) classify(constant *ir.Op) {
	v := constant.Out(0)
	shared := !v.HasOneUse()
	for _, use := range slices.Collect(v.Uses()) {
		user, i := use.User(), use.Index()
		dependent := keepsScale(user) || user.Is(tfl.Quantize) ||
			slices.ContainsFunc(biasRules(user), func(rule biasRule) bool { return rule.operand == i })
		w := tfl.InfoOf(user.Def).Weights
		if !dependent {
			plan := p.ofResult(v)
			if plan.isWeights = true; w == nil || !w.Coefficient || w.Operand != i {
				continue
			}
			if plan.layer == nil || p.channelAxis(plan.layer) == p.channelAxis(user) {
				plan.layer = user
				continue
			}
		}
		if shared {
			use.Set(p.Before(constant).Constant(std.Constant, v.Constant()))
		}
		if !dependent { // its channels lie along another axis than its twin's
			plan := p.ofResult(use.Value())
			plan.isWeights, plan.layer = true, user
		}
	}
	if v.Unused() {
		constant.Erase()
	}
}

func (p *propagation) planOf(v *ir.Value) *plan {
	found := p.plans[v]
	if found == nil {
		found = &plan{value: v}
		if v.Type.Holds(ir.IsQuant) {
			found.elem, found.given = v.Type.Element(), true
		}
		p.plans[v], p.order = found, append(p.order, found)
	}
	return found
}

func (p *propagation) ofResult(v *ir.Value) *plan {
	if q := onlyUser(v, tfl.Quantize); q != nil && isFloat(v) {
		v = q.Out(0)
	}
	return p.planOf(v)
}

func (p *propagation) ofOperand(op *ir.Op, i int) *plan {
	v := op.In(i)
	if stored := dequantized(v); stored != nil {
		v = stored
	}
	return p.planOf(v)
}

// decide gives a value its parameters, and has the ops around it looked at again.
func (p *propagation) decide(plan *plan, elem *ir.Type) {
	plan.elem = elem
	if op := plan.value.Op(); op != nil {
		p.work = append(p.work, op)
	}
	for use := range plan.value.Uses() {
		p.work = append(p.work, use.User())
	}
}

func (p *propagation) setResult(v *ir.Value, elem *ir.Type) {
	switch plan := p.ofResult(v); {
	case elem == nil || plan.elem == elem:
	case plan.elem == nil:
		p.decide(plan, elem)
	default:
		plan.produced = elem
	}
}

func (p *propagation) setOperand(op *ir.Op, i int, elem *ir.Type) {
	switch plan := p.ofOperand(op, i); {
	case elem == nil || plan.elem == elem:
	case plan.elem == nil:
		p.decide(plan, elem)
	default:
		plan.consumers = append(plan.consumers, consumer{op, i, elem})
	}
}

// visit applies what op's kernel demands, and reports whether it knew enough to.
func (p *propagation) visit(op *ir.Op) (settled bool) {
	switch {
	case op.Is(std.Constant):
		if plan := p.plans[op.Out(0)]; p.measure && plan != nil && plan.isWeights && plan.elem == nil {
			p.setResult(op.Out(0), p.weightsType(plan))
		}
		return true
	case !quantizable(op):
		return true
	case keepsScale(op):
		return p.shareScale(op)
	}
	if fixed := tfl.InfoOf(op.Def).FixedRange; fixed != nil && p.measure && p.Str("qdq-conversion-mode") == "None" && isFloat(op.Out(0)) {
		s := activations(p.Context)
		if given := p.ofOperand(op, 0).elem; given != nil && given.Quant != nil && p.ofResult(op.Out(0)).elem == nil {
			s.bits, s.signed = given.Quant.Bits, given.Quant.Signed
		}
		if scale, ok := fixed.For(s.bits, s.signed); ok {
			p.setResult(op.Out(0), ir.Uniform(s.bits, s.signed, ir.F32, scale.Scale, scale.ZeroPoint).Type())
		}
	}
	settled = true
	for _, rule := range biasRules(op) {
		settled = p.setBias(op, rule) && settled
	}
	return settled
}

// channelAxis returns the axis along which a layer's weights get a scale each, or -1.
func (p *propagation) channelAxis(layer *ir.Op) int {
	if !p.Bool("quantize-signed") || p.Bool("disable-per-channel") || layer.Is(tfl.FullyConnected) && p.Bool("disable-per-channel-for-dense-layers") {
		return -1
	}
	return tfl.InfoOf(layer.Def).Weights.Axis
}

func (p *propagation) weightsType(plan *plan) *ir.Type {
	s, axis := activations(p.Context), -1
	if plan.layer != nil {
		s.bits, s.narrow, s.symmetric, axis = 8, true, s.signed, p.channelAxis(plan.layer)
	} else if s.bits == 16 && slices.ContainsFunc(plan.value.Users(), func(op *ir.Op) bool { return tfl.InfoOf(op.Def).DynamicRange != nil }) {
		s.bits, s.narrow = 8, true
	}
	return s.over(rangesOf(floatConstant(plan.value), axis))
}

// write puts a plan into the program.
func (p *propagation) write(plan *plan) {
	v := plan.value
	if plan.elem == nil || v.Unused() && v.Op() == nil {
		return
	}
	if !plan.given {
		insertPair(&p.Builder, v, plan.elem, !plan.moved)
		v = onlyUser(v, tfl.Quantize).Out(0)
	}
	if q := v.Op(); plan.produced != nil {
		q.SetIn(0, newQuantize(p.Before(q), q.In(0), plan.produced, false))
	}
	made := map[*ir.Type]*ir.Value{}
	for _, c := range plan.consumers {
		old := c.op.In(c.operand)
		if made[c.elem] == nil {
			made[c.elem] = p.New(tfl.Dequantize, old.Type, newQuantize(afterDefinition(&p.Builder, v), v, c.elem, false))
		}
		if c.op.SetIn(c.operand, made[c.elem]); old.Unused() && old.From(tfl.Dequantize) != nil {
			old.Op().Erase()
		}
	}
}
