package tf

import "github.com/assay/assay/ir"

// These hooks check the structure that passes and the interpreter rely on. A
// fault in shapes or attributes shows when the op is run, and keeps it from being converted.

// verifyRegions checks that each region is one block that ends in the named op.
func verifyRegions(op *ir.Op, terminator string) error {
	for i, r := range op.Regions {
		if len(r.Blocks) != 1 {
			return op.Errorf("region #%d failed to verify constraint: region with 1 blocks", i)
		}
		if last := r.Entry().Last(); last.Name() != terminator {
			return op.Errorf("expects regions to end with '%s', found '%s'", terminator, last.Name())
		}
	}
	return nil
}

// agree checks that values of one list of types could be given for another.
func agree(op *ir.Op, aName string, a []*ir.Type, bName string, b []*ir.Type) error {
	if len(a) != len(b) {
		return op.Errorf("%ss (size = %d) should have the same number of values as %ss (size = %d)", aName, len(a), bName, len(b))
	}
	for i := range a {
		if a[i].Element().Class != b[i].Element().Class || !ir.CompatibleShapes(a[i], b[i]) {
			return op.Errorf("%s type %v is incompatible with %s type %v at index %d", aName, a[i], bName, b[i], i)
		}
	}
	return nil
}

func verifyOneEach(op *ir.Op) error {
	if op.NumOut() != op.NumIn() {
		return op.Errorf("requires %d result(s), got %d result(s)", op.NumIn(), op.NumOut())
	}
	return nil
}

func verifyGraph(op *ir.Op) error {
	if err := verifyRegions(op, "tf_executor.fetch"); err != nil {
		return err
	}
	fetched := op.Regions[0].Yields()
	return agree(op, "fetch", fetched[:min(len(fetched), op.NumOut())], "result", ir.TypesOf(op.Outs()))
}

func verifyIsland(op *ir.Op) error {
	if err := verifyRegions(op, "tf_executor.yield"); err != nil {
		return err
	}
	return agree(op, "yield operand", op.Regions[0].Yields(), "result", ir.TypesOf(op.Outs()[:op.NumOut()-1]))
}

func verifyIfRegion(op *ir.Op) error {
	err := verifyRegions(op, "tf.Yield")
	for i := 0; err == nil && i < len(op.Regions); i++ {
		if len(op.Regions[i].Entry().Args) > 0 {
			return op.Errorf("region #%d should have no arguments", i)
		}
		err = agree(op, "branch result", op.Regions[i].Yields(), "result", ir.TypesOf(op.Outs()))
	}
	return err
}

func verifyWhileRegion(op *ir.Op) error {
	if err := verifyRegions(op, "tf.Yield"); err != nil {
		return err
	}
	signature := func(r *ir.Region) *ir.Type { return ir.Function(ir.TypesOf(r.Entry().Args), r.Yields()) }
	return verifyLoop(op, signature(op.Regions[0]), signature(op.Regions[1]))
}

// verifyLoop only counts, since a loop may change shapes.
func verifyLoop(op *ir.Op, cond, body *ir.Type) error {
	n := op.NumIn()
	if op.NumOut() != n || len(cond.In) != n || len(body.In) != n || len(body.Out) != n {
		return op.Errorf("has %d operands, so its results, its condition's arguments and its body's arguments and results must be as many", n)
	}
	if len(cond.Out) != 1 && (len(op.Regions) == 0 || len(cond.Out) != n+1) {
		return op.Errorf("requires cond function to have exactly one result")
	}
	return nil
}

// signatureOf returns the type of the function that an attribute names.
func signatureOf(op *ir.Op, symbols ir.Symbols, attr string) (*ir.Type, error) {
	if f := symbols[op.Str(attr)]; f != nil && f.Has(ir.FunctionLike) {
		return f.Signature(), nil
	}
	return nil, op.Errorf("%s refers to an undefined function : %s", attr, op.Str(attr))
}

func verifyWhile(op *ir.Op, symbols ir.Symbols) error {
	cond, err := signatureOf(op, symbols, "cond")
	if err != nil {
		return err
	}
	body, err := signatureOf(op, symbols, "body")
	if err != nil {
		return err
	}
	return verifyLoop(op, cond, body)
}

func verifyIf(op *ir.Op, symbols ir.Symbols) error {
	for _, attr := range [...]string{"then_branch", "else_branch"} {
		branch, err := signatureOf(op, symbols, attr)
		if err == nil {
			err = agree(op, attr+" input", branch.In, "input", ir.TypesOf(op.Ins()[1:]))
		}
		if err == nil {
			err = agree(op, attr+" result", branch.Out, "result", ir.TypesOf(op.Outs()))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
