package tac

import (
	"slices"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// Pick is -tfl-pick-subgraphs. Where the calls form a tree its choice is the cheapest; elsewhere it is a good one.
var Pick = &passes.Pass{
	Name:   "tfl-pick-subgraphs",
	Doc:    "make each call use the alternative that is cheapest overall",
	Scope:  passes.WholeModule,
	Alters: "may run a quantized subgraph in floats, where nothing saturates on the way",
	Run: func(_ *passes.Context, module *ir.Op) error {
		alternatives := map[string][]*ir.Op{}
		for _, fn := range module.Functions() {
			if name := fn.Str(interfaceAttr); name != "" && targetOf(fn) != (target{}) {
				alternatives[name] = append(alternatives[name], fn)
			}
		}
		for _, fn := range module.Functions() {
			decide(plan(fn, alternatives))
		}
		return nil
	},
}

// step is a call of a subgraph.
type step struct {
	call    *ir.Op
	choices []choice
	inputs  []*link
}

type choice struct {
	target
	fn *ir.Op
	// cost counts the best way to get the inputs and, once they are decided, the way to the users.
	cost float64
}

// link is the values that one step takes from another.
type link struct {
	from            *step
	elements, bytes float64
}

func (l *link) cost(from, to target) (cost float64) {
	const perByte, perTransfer, perElement = 5, 10, 2
	if from.device != to.device {
		cost = perByte*l.bytes + perTransfer
	}
	switch a, b := from.inference, to.inference; {
	case a == b:
	case a == unknown || b == unknown:
		cost += unlistedCost
	case isQuantized(a) || isQuantized(b):
		cost += perElement * l.elements
	}
	return cost
}

func (s *step) best() *choice {
	best := &s.choices[0]
	for i := range s.choices {
		if s.choices[i].cost < best.cost {
			best = &s.choices[i]
		}
	}
	return best
}

// plan returns a function's steps in order, with what each choice costs up to there.
func plan(fn *ir.Op, alternatives map[string][]*ir.Op) (steps []*step) {
	stepOf := map[*ir.Op]*step{}
	for op := range fn.Walk() {
		if !op.Is(std.Call) {
			continue
		}
		s, signature := &step{call: op, inputs: linksTo(op, stepOf)}, ir.Function(ir.TypesOf(op.Ins()), ir.TypesOf(op.Outs()))
		for _, other := range alternatives[op.Str(interfaceAttr)] {
			if other.Signature() == signature && other.Parent() == fn.Parent() {
				s.choices = append(s.choices, s.consider(other))
			}
		}
		if s.choices == nil {
			continue
		}
		// Only differences matter, and totals would double at every diamond.
		least := s.best().cost
		for i := range s.choices {
			s.choices[i].cost -= least
		}
		steps, stepOf[op] = append(steps, s), s
	}
	return steps
}

func linksTo(call *ir.Op, stepOf map[*ir.Op]*step) (links []*link) {
	linkOf := map[*step]*link{}
	for _, v := range call.Ins() {
		from := stepOf[v.Op()]
		if from == nil {
			continue
		}
		if linkOf[from] == nil {
			linkOf[from] = &link{from: from}
			links = append(links, linkOf[from])
		}
		n := float64(max(v.Type.Len(), 0))
		linkOf[from].elements += n
		linkOf[from].bytes += n * float64(v.Type.Element().DType.Size())
	}
	return links
}

func (s *step) consider(fn *ir.Op) choice {
	c := choice{target: targetOf(fn), fn: fn, cost: fn.Float(costAttr)}
	if fn.Attr(costAttr) == nil {
		c.cost = device(c.device).functionCost(fn)
	}
	for _, l := range s.inputs {
		ways := make([]float64, len(l.from.choices))
		for i, from := range l.from.choices {
			ways[i] = from.cost + l.cost(from.target, c.target)
		}
		c.cost += slices.Min(ways)
	}
	return c
}

// decide goes from the last step to the first.
func decide(steps []*step) {
	for _, s := range slices.Backward(steps) {
		best := s.best()
		s.call.SetAttr("callee", ir.SymbolAttr(best.fn.Symbol()))
		best.mark(s.call)
		for _, l := range s.inputs {
			for i, from := range l.from.choices {
				l.from.choices[i].cost += l.cost(from.target, best.target)
			}
		}
	}
}
