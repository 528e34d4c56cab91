package std

import (
	"slices"

	"github.com/assay/assay/ir"
)

// ControlFlow is the cf dialect: branches between blocks.
var ControlFlow = &ir.Dialect{Name: "cf", Open: true, Ops: [][]*ir.OpDef{{Br, CondBr, Assert}}}

var condition = &ir.Constraint{Test: func(t *ir.Type) bool { return t == ir.I1 }, Summary: "1-bit signless integer"}

const branchArguments = "('(' operands! ':' TYPE(operands) ')')?"

// Br goes to its successor, whose arguments its operands become.
var Br = &ir.OpDef{
	Name:   "cf.br",
	Traits: ir.Pure | ir.Terminator,
	In:     anyOperands,
	Syntax: &ir.Syntax{Format: "SUCCESSOR " + branchArguments + " ATTRS"},
	Verify: verifyBranch,
}

// CondBr goes to its first successor if the condition holds, and else to its second.
var CondBr = &ir.OpDef{
	Name:   "cf.cond_br",
	Traits: ir.Pure | ir.Terminator | ir.SegmentedIn,
	In:     []ir.Port{{Name: "condition", Type: condition}, {Name: "operands", Arity: ir.Variadic}, {Name: "others", Arity: ir.Variadic}},
	Syntax: &ir.Syntax{Format: "condition ',' SUCCESSOR " + branchArguments + " ',' SUCCESSOR ('(' others! ':' TYPE(others) ')')? ATTRS"},
	Verify: verifyBranch,
}

// Assert stops the program unless its operand is true.
var Assert = &ir.OpDef{
	Name:   "cf.assert",
	In:     []ir.Port{{Name: "arg", Type: condition}},
	Attrs:  []ir.AttrDef{{Name: "msg", Kind: ir.AnyString}},
	Syntax: &ir.Syntax{Format: "arg ',' msg ATTRS"},
}

// verifyBranch checks each variadic port against its successor's arguments.
func verifyBranch(op *ir.Op) error {
	first := slices.IndexFunc(op.Def.In, func(p ir.Port) bool { return p.Arity == ir.Variadic })
	if want := len(op.Def.In) - first; len(op.Successors()) != want {
		return op.Errorf("requires %d successors but found %d", want, len(op.Successors()))
	}
	for i, to := range op.Successors() {
		given := op.Group(first + i)
		if len(given) != len(to.Args) {
			return op.Loc.Errorf("branch has %d operands for successor #%d, but target block has %d", len(given), i, len(to.Args))
		}
		for j, v := range given {
			if v.Type != to.Args[j].Type {
				return op.Loc.Errorf("type mismatch for bb argument #%d of successor #%d", j, i)
			}
		}
	}
	return nil
}
