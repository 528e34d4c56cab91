package tac

import (
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/tensor"
)

// Alternatives is -tfl-get-alternative-subgraph.
var Alternatives = &passes.Pass{
	Name:    "tfl-get-alternative-subgraph",
	Doc:     "add a copy of each subgraph for every other device that can run it",
	Scope:   passes.WholeModule,
	Options: deviceSpecs,
	Run:     addAlternatives,
}

func addAlternatives(c *passes.Context, module *ir.Op) error {
	chosen, err := chosenDevices(c)
	if err != nil {
		return err
	}
	symbols := module.Symbols()
	for _, fn := range module.Functions() {
		own, subgraph := targetOf(fn), fn.Str(interfaceAttr)
		if subgraph == "" || fn.Parent() != module {
			continue
		}
		if own == (target{}) {
			return fn.Errorf("has %s, but not both %s and %s", interfaceAttr, deviceAttr, inferenceAttr)
		}
		for _, t := range targetsBeside(own, chosen) {
			name := t.functionName(subgraph)
			if symbols[name] != nil {
				continue
			}
			other := fn.Clone()
			other.SetAttr("sym_name", ir.StringAttr(name))
			other.SetAttr("sym_visibility", ir.StringAttr("private"))
			other.SetAttr(costAttr, nil)
			module.Body().Insert(other, nil)
			if t.inference == float && isQuantized(own.inference) {
				computeInFloats(other)
			}
			if err := adapt(c, other, t); err != nil {
				return err
			}
			if symbols[name] = other; !runsOn(device(t.device), other) {
				other.Erase()
			}
		}
		if err := adapt(c, fn, own); err != nil {
			return err
		}
	}
	return nil
}

// targetsBeside lists the other ways to run a subgraph: a quantized one may also run in floats.
func targetsBeside(own target, chosen []*hardware) (all []target) {
	kinds := []inference{own.inference}
	if isQuantized(own.inference) {
		kinds = append(kinds, float)
	}
	for _, h := range chosen {
		for _, kind := range kinds {
			if t := (target{h.name, kind}); t != own {
				all = append(all, t)
			}
		}
	}
	return all
}

// adapt rewrites a function for a target, and marks it as that target's.
func adapt(c *passes.Context, fn *ir.Op, t target) error {
	if h := device(t.device); h != nil {
		if err := h.rules.Greedily(c, fn); err != nil {
			return err
		}
	}
	for op := range fn.Walk() {
		if op == fn || computes(op) {
			t.mark(op)
		}
	}
	return nil
}

func runsOn(h *hardware, fn *ir.Op) bool {
	for op := range fn.Walk() {
		if computes(op) && !h.supports(op) {
			return false
		}
	}
	return true
}

// computeInFloats dequantizes what a function's ops take, and quantizes only what leaves them.
func computeInFloats(fn *ir.Op) {
	var b ir.Builder
	unrounded := map[*ir.Value]*ir.Value{}
	for op := range fn.Walk() {
		if !computes(op) || len(op.Regions) > 0 || op.Is(tfl.Quantize, tfl.Dequantize, tfl.Custom) || !isQuantized(inferenceOf(op)) {
			continue
		}
		for i, v := range op.Ins() {
			if exact := unrounded[v]; exact != nil {
				op.SetIn(i, exact)
			} else if v.Type.Holds(ir.IsQuant) {
				op.SetIn(i, dequantized(b.Before(op), v))
			}
		}
		b.After(op)
		for _, v := range op.Outs() {
			if t := v.Type; t.Holds(ir.IsQuant) {
				rounded := b.NewWith(tfl.Quantize, t, ir.Dict{ir.Named("qtype", ir.TypeAttr{Type: t})}, v)
				v.ReplaceUses(rounded)
				rounded.Op().SetIn(0, v)
				// A range that starts at zero may stand for a ReLU that was left out, and so must stay.
				if v.Type = t.WithElement(ir.F32); !startsAtZero(t.Quantization()) {
					unrounded[rounded] = v
				}
			}
		}
	}
}

func startsAtZero(q *ir.Quant) bool { return q != nil && slices.Contains(q.ZeroPoints, q.Min) }

// dequantized folds a 32-bit bias, for which the runtime has no dequantize.
func dequantized(b *ir.Builder, v *ir.Value) *ir.Value {
	if v.Type.Holds(ir.IsQ32) && v.From(tfl.QConst) != nil {
		bias := ir.Compute(func(k *kernels.Context) *tensor.Tensor {
			return k.Dequantize(ir.Typed(ir.ConstantTensor(v.Op().Attr("value")), v.Type), tensor.F32)
		})
		if bias != nil {
			return b.Constant(tfl.Const, ir.Dense(bias))
		}
	}
	return b.New(tfl.Dequantize, v.Type.WithElement(ir.F32), v)
}
