package quantize

import (
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// Default is -tfl-default-quant.
var Default = &passes.Pass{
	Name: "tfl-default-quant",
	Doc:  "give every float value that has no range a made-up one, to measure a model's speed",
	Options: []passes.Option{
		{Name: "default-min", Default: -1.0, Doc: "the low end of that range"},
		{Name: "default-max", Default: 1.0, Doc: "its high end"},
		{Name: "is-signed", Default: false, Doc: "use signed storage"},
	},
	Alters: "clips values to a made-up range",
	Run:    giveDefaults,
}

func giveDefaults(c *passes.Context, fn *ir.Op) error {
	elem := scheme{bits: 8, signed: c.Bool("is-signed")}.over(oneRange(c.Float("default-min"), c.Float("default-max")))
	if elem == nil {
		return fn.Loc.Errorf("the default range must be finite")
	}
	values := slices.Clone(fn.Body().Args)
	for op := range fn.Walk() {
		if op.Has(ir.ConstantLike) && !op.Parent().Is(tfl.CustomTF) || quantizable(op) {
			values = append(values, op.Outs()...)
		}
	}
	var b ir.Builder
	var biases []*ir.Value
	for _, v := range values {
		if !isFloat(v) || onlyUser(v, tfl.Quantize) != nil {
			continue
		}
		if layer, _ := biasUser(v); layer != nil {
			biases = append(biases, v)
		} else {
			insertPair(&b, v, elem, false)
		}
	}
	// A bias's scale follows from those of the other operands, which all have one by now.
	for _, v := range biases {
		layer, rule := biasUser(v)
		factors := make([]*ir.Type, len(rule.factors))
		for i, operand := range rule.factors {
			if stored := dequantized(layer.In(operand)); stored != nil {
				factors[i] = stored.Type.Element()
			}
		}
		if elem := accumulator(v.Type, factors, rule.times, false); elem != nil {
			insertPair(&b, v, elem, false)
		}
	}
	return nil
}

func biasUser(v *ir.Value) (*ir.Op, biasRule) {
	for use := range v.Uses() {
		for _, rule := range biasRules(use.User()) {
			if rule.operand == use.Index() {
				return use.User(), rule
			}
		}
	}
	return nil, biasRule{}
}
