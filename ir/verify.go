package ir

import (
	"errors"
	"runtime"

	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/tensor"
)

// Verify checks op and all that it holds. It returns the first fault of each function.
func Verify(op *Op) error {
	v := verifier{}
	if !op.Has(SymbolTable) && op.Parent() != nil {
		v.symbols = op.Symbols()
	}
	return v.tree(op)
}

type verifier struct {
	symbols Symbols
	doms    dominators
}

func (v *verifier) tree(op *Op) error {
	if err := verifyDeclared(op); err != nil {
		return err
	}
	if err := verifyBlocks(op); err != nil {
		return err
	}
	if err := runHook(op, op.Def.Verify); err != nil {
		return err
	}
	if hook := op.Def.VerifySymbols; hook != nil && v.symbols != nil {
		if err := runHook(op, func(op *Op) error { return hook(op, v.symbols) }); err != nil {
			return err
		}
	}
	if op.Has(SymbolTable) && op.Body() != nil {
		return verifyModule(op)
	}
	for _, r := range op.Regions {
		for _, b := range r.Blocks {
			for inner := b.first; inner != nil; inner = inner.next {
				if err := v.member(inner); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (v *verifier) member(op *Op) error {
	for i := range op.operands {
		if err := v.verifyReach(op, i); err != nil {
			return err
		}
	}
	return v.tree(op)
}

// VerifyOp checks op against its declaration, and looks at neither its contents nor its place.
func VerifyOp(op *Op) error {
	if err := verifyDeclared(op); err != nil {
		return err
	}
	return runHook(op, op.Def.Verify)
}

// runHook reports an op so malformed that its hook could not read it.
func runHook(op *Op, hook func(*Op) error) (err error) {
	if hook == nil {
		return nil
	}
	if failed := tensor.Try(func() { err = hook(op) }); failed != nil {
		if _, ok := errors.AsType[runtime.Error](failed); ok {
			return op.Errorf("has %v", failed)
		}
		return op.Errorf("%v", failed)
	}
	return err
}

func verifyModule(module *Op) error {
	symbols := Symbols{}
	var isolated, others []*Op
	for op := range module.Body().Ops() {
		if name := op.Symbol(); name != "" {
			if first := symbols[name]; first != nil {
				return op.Loc.Errorf("redefinition of symbol named '%s'", name).WithNote(first.Loc, "see existing symbol definition here")
			}
			symbols[name] = op
		}
		if op.Has(Isolated) && op.NumIn() == 0 {
			isolated = append(isolated, op)
		} else {
			others = append(others, op)
		}
	}
	v := verifier{symbols: symbols}
	for _, op := range others {
		if err := v.member(op); err != nil {
			return err
		}
	}
	return parallel.Each(len(isolated), func(i int) error {
		v := verifier{symbols: symbols}
		return v.tree(isolated[i])
	})
}

func verifyBlocks(op *Op) error {
	for _, r := range op.Regions {
		optional := op.Has(NoTerminator|Undeclared) && len(r.Blocks) == 1
		for _, b := range r.Blocks {
			switch {
			case optional:
			case b.last == nil:
				return op.Loc.Errorf("empty block: expect at least a terminator")
			case !b.last.Has(Terminator | Undeclared):
				return b.last.Loc.Errorf("block with no terminator, has %s", b.last.Name())
			}
		}
	}
	if op.next != nil && op.Has(Terminator) {
		return op.Errorf("must be the last operation in the parent block")
	}
	for _, to := range op.Successors() {
		switch {
		case op.next != nil:
			return op.Loc.Errorf("operation with block successors must terminate its parent block")
		case to.region != op.block.region:
			return op.Errorf("branching to block of a different region")
		case to == to.region.Entry():
			return op.Parent().Loc.Errorf("entry block of region may not have predecessors")
		}
	}
	return nil
}
