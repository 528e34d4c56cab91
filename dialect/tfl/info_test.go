package tfl_test

import (
	"slices"
	"testing"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
)

// TestInfoFitsDeclarations holds the positions in each op's Info to its ports, and builtin codes apart.
func TestInfoFitsDeclarations(t *testing.T) {
	builtins := map[int]string{}
	for _, def := range slices.Concat(tfl.Dialect.Ops...) {
		info := tfl.InfoOf(def)
		if def.Ext != info || tfl.Dialect.Lookup(def.Name) != def {
			t.Errorf("%s has no Info, or shares its name", def.Name)
		}
		if other, taken := builtins[info.Code]; info.Builtin != "" && taken && other != info.Builtin {
			t.Errorf("%s and %s have one code", other, info.Builtin)
		} else if info.Builtin != "" {
			builtins[info.Code] = info.Builtin
		}
		operands := slices.Concat(info.Stateful, info.DynamicRange)
		if info.Bias != nil {
			operands = append(operands, info.Bias.Operand, info.Bias.Factors[0], info.Bias.Factors[1])
		}
		if info.Weights != nil {
			operands = append(operands, info.Weights.Operand)
		}
		if len(operands) > 0 && slices.Max(operands) >= len(def.In) || info.MinOperands > len(def.In) {
			t.Errorf("%s's Info names an operand that it does not have", def.Name)
		}
	}
}

// TestMalformedOpsAreRefused gives each op too few and too many operands, and no attributes or regions.
func TestMalformedOpsAreRefused(t *testing.T) {
	var b ir.Builder
	x := b.Constant(tfl.Const, ir.DenseInts(ir.I32, 1))
	for _, def := range slices.Concat(tfl.Dialect.Ops...) {
		variadic := slices.ContainsFunc(def.In, func(p ir.Port) bool { return p.Arity == ir.Variadic })
		for n := range len(def.In) + 2 {
			op := b.Bare(def, slices.Repeat([]*ir.Type{x.Type}, len(def.Out)), slices.Repeat([]*ir.Value{x}, n), nil)
			if tfl.VerifyRuntime(op) == nil && n != len(def.In) && !variadic {
				t.Errorf("%s is accepted with %d operands", def.Name, n)
			}
		}
	}
}
