package tfl

import (
	"slices"

	"github.com/assay/assay/ir"
)

// A check is a condition on an op whose ports and attributes are as declared.
type check interface{ on(op *ir.Op) error }

// verifier is a check that words its own errors.
type verifier func(op *ir.Op) error

func (v verifier) on(op *ir.Op) error { return v(op) }

// verify is the Verify hook of every op that has checks or keeps its scale.
func verify(op *ir.Op) error {
	info := InfoOf(op.Def)
	if err := runChecks(op, info.checks); err != nil || !info.Quant.Has(SameScale) {
		return err
	}
	return verifySameScale(op, info.Quant)
}

func runChecks(op *ir.Op, checks []check) error {
	for _, c := range checks {
		if err := c.on(op); err != nil {
			return err
		}
	}
	return nil
}

func verifySameScale(op *ir.Op, traits QuantTrait) error {
	var first *ir.Type
	for i := range op.NumIn() + op.NumOut() {
		var t *ir.Type
		if i < op.NumIn() {
			t = op.In(i).Type.Element()
		} else {
			t = op.Out(i - op.NumIn()).Type.Element()
		}
		switch {
		case t.Quant == nil:
		case first == nil:
			first = t
		case t != first && !mayDiffer(first.Quant, t.Quant, traits):
			return op.Errorf("quantization parameters violate the same scale constraint: %v vs. %v", first, t)
		}
	}
	return nil
}

func mayDiffer(a, b *ir.Quant, traits QuantTrait) bool {
	switch {
	case a.Bits != b.Bits || a.Signed != b.Signed:
		return false
	case traits.Has(RescalesUint8) && a.Bits == 8 && !a.Signed:
		return true
	}
	return traits.Has(AnyAxis) && a.PerAxis() && b.PerAxis() && a.Expressed == b.Expressed &&
		slices.Equal(a.Scales, b.Scales) && slices.Equal(a.ZeroPoints, b.ZeroPoints)
}

// VerifyRuntime checks that the TFLite runtime has a kernel for op's element
// types and shapes, and then that op is well formed. Ops of other dialects pass.
func VerifyRuntime(op *ir.Op) error {
	if !Owns(op) {
		return nil
	}
	if err := verifyRuntimePorts(op, "operand", op.Def.In, op.NumIn(), op.In); err != nil {
		return err
	}
	if err := verifyRuntimePorts(op, "result", op.Def.Out, op.NumOut(), op.Out); err != nil {
		return err
	}
	if op.NumIn() >= len(op.Def.In) && op.NumOut() >= len(op.Def.Out) {
		if err := runChecks(op, InfoOf(op.Def).runtimeChecks); err != nil {
			return err
		}
	}
	return ir.VerifyOp(op)
}

// verifyRuntimePorts relies on no op having a port with runtime types after a variadic one.
func verifyRuntimePorts(op *ir.Op, what string, ports []ir.Port, n int, value func(int) *ir.Value) error {
	for i := 0; i < n && len(ports) > 0; i++ {
		port := &ports[min(i, len(ports)-1)]
		if t := value(i).Type; !port.Runtime.Accepts(t) {
			return port.Refusal(op, what, i, port.Runtime, t)
		}
	}
	return nil
}
