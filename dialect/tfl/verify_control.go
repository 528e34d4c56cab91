package tfl

import "github.com/assay/assay/ir"

// verifyBlock checks that a region is one block that ends in a yield.
func verifyBlock(op *ir.Op, i int, name string) error {
	r := op.Regions[i]
	if len(r.Blocks) != 1 {
		return op.Errorf("region #%d ('%s') failed to verify constraint: region with 1 blocks", i, name)
	}
	if last := r.Entry().Last(); last == nil || last.Name() != "tfl.yield" {
		return op.Errorf("expects regions to end with 'tfl.yield'")
	}
	return nil
}

func verifyIf(op *ir.Op) error {
	for i, name := range [...]string{"then_region", "else_region"} {
		if i == 1 && len(op.Regions[i].Blocks) == 0 {
			break
		}
		if err := verifyBlock(op, i, name); err != nil {
			return err
		}
		block := op.Regions[i].Entry()
		if len(block.Args) > 0 {
			return op.Errorf("region #%d should have no arguments", i)
		}
		if n := block.Last().NumIn(); n != op.NumOut() {
			return op.Errorf("region #%d yields %d values, but the op has %d results", i, n, op.NumOut())
		}
	}
	return nil
}

func verifyWhile(op *ir.Op) error {
	for i, name := range [...]string{"cond", "body"} {
		if err := verifyBlock(op, i, name); err != nil {
			return err
		}
	}
	if op.NumIn() != op.NumOut() {
		return op.Errorf("number of operands does not match number of results (%d != %d)", op.NumIn(), op.NumOut())
	}
	cond, body := op.Regions[0].Entry().Args, op.Regions[1].Entry().Args
	if len(cond) != len(body) {
		return op.Errorf("number of arguments in condition function does not match number of arguments in body function (%d != %d)",
			len(cond), len(body))
	}
	for i := range cond {
		if a, b := cond[i].Type, body[i].Type; !ir.CompatibleShapes(a, b) {
			return op.Errorf("condition function's argument type does not match body function's argument type at index %d ('%v' != '%v')", i, a, b)
		}
	}
	return nil
}

func verifyControlNode(op *ir.Op) error {
	if parent := op.Parent(); parent == nil || parent.Name() != "func.func" {
		return op.Errorf("expects parent op 'func.func'")
	}
	if err := verifyBlock(op, 0, "body"); err != nil {
		return err
	}
	if len(op.Body().Args) > 0 {
		return op.Errorf("expects body without any arguments")
	}
	yield := op.Body().Last()
	if yield.NumIn() != op.NumOut()-1 {
		return yield.Errorf("has %d operand, but control_node returns %d", yield.NumIn(), op.NumOut()-1)
	}
	for i, v := range yield.Ins() {
		if v.Type != op.Out(i).Type {
			return yield.Errorf("operand #%d type mismatch control_node results", i)
		}
	}
	return nil
}
