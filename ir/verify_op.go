package ir

import (
	"fmt"
	"strconv"
	"strings"
)

// verifyDeclared checks op against the ports, attributes and traits of its declaration.
func verifyDeclared(op *Op) error {
	def := op.Def
	for i := range op.operands {
		if op.In(i) == nil {
			return op.Loc.Errorf("null operand found")
		}
	}
	if op.Has(Undeclared) {
		return nil
	}
	var inRoom, outRoom [8]int
	in, inOK := op.portSizes(def.In, op.NumIn(), SegmentedIn, inRoom[:0])
	out, outOK := op.portSizes(def.Out, op.NumOut(), SegmentedOut, outRoom[:0])
	switch n := len(op.Regions); {
	case n < def.Regions || n > def.Regions && !op.Has(VariadicRegions):
		return op.Errorf("%s", countMessage("region", def.Regions, n, op.Has(VariadicRegions)))
	case !outOK:
		return portCountError(op, "result", def.Out, op.NumOut(), op.Has(SegmentedOut))
	case !inOK:
		return portCountError(op, "operand", def.In, op.NumIn(), op.Has(SegmentedIn))
	}
	for i := range def.Attrs {
		d := &def.Attrs[i]
		switch a := op.Attrs.Get(d.Name); {
		case a == nil && !d.Optional:
			return op.Errorf("requires attribute '%s'", d.Name)
		case a != nil && !d.Kind.Accepts(a):
			return op.Errorf("attribute '%s' failed to satisfy constraint: %s", d.Name, d.Kind.Summary)
		}
	}
	if err := verifyPorts(op, "operand", def.In, in, op.In); err != nil {
		return err
	}
	if err := verifyPorts(op, "result", def.Out, out, op.Out); err != nil {
		return err
	}
	return verifyTraits(op)
}

func portCountError(op *Op, what string, ports []Port, found int, segmented bool) error {
	if segmented {
		return op.Errorf("%s count (%d) does not match with the sizes specified in attribute '%sSegmentSizes'", what, found, what)
	}
	fixed := 0
	for _, p := range ports {
		if p.Arity == One {
			fixed++
		}
	}
	if found > fixed && fixed < len(ports) {
		return op.Errorf("has %d %ss, which do not fit its %s groups", found, what, what)
	}
	return op.Errorf("%s", countMessage(what, fixed, found, fixed < len(ports)))
}

func countMessage(what string, want, found int, orMore bool) string {
	switch {
	case orMore:
		return fmt.Sprintf("expected %d or more %ss, but found %d", want, what, found)
	case want == 0:
		return "requires zero " + what + "s"
	case want == 1 && what == "operand":
		return "requires a single operand"
	case want == 1:
		return "requires one " + what
	}
	return fmt.Sprintf("expected %d %ss, but found %d", want, what, found)
}

func verifyPorts(op *Op, what string, ports []Port, sizes []int, value func(int) *Value) error {
	i := 0
	for p, size := range sizes {
		if size == 0 && ports[p].NotEmpty {
			return op.Errorf("requires at least one %s for '%s'", what, ports[p].Name)
		}
		for range size {
			switch port, t := &ports[p], value(i).Type; {
			case !port.Type.Accepts(t):
				return port.Refusal(op, what, i, port.Type, t)
			case port.Type == nil && port.Runtime != nil && !t.IsTensor():
				return port.Refusal(op, what, i, port.Runtime, t)
			}
			i++
		}
	}
	return nil
}

func verifyTraits(op *Op) error {
	const typeTraits = SameOperandTypes | SameOperandElementTypes | SameShape | SameElementType | SameType | Broadcasts
	if !op.Has(typeTraits) || op.NumIn() == 0 {
		return nil
	}
	first, n := op.In(0).Type, op.NumIn()
	for i := 1; i < n+op.NumOut(); i++ {
		var t *Type
		if i < n {
			t = op.In(i).Type
		} else {
			t = op.Out(i - n).Type
		}
		if t == first {
			continue
		}
		sameElement, sameShape := t.Element() == first.Element(), CompatibleShapes(t, first)
		switch {
		case i < n && op.Has(SameOperandTypes):
			return op.Errorf("requires all operands to have the same type")
		case i < n && op.Has(SameOperandElementTypes) && !sameElement:
			return op.Errorf("requires the same element type for all operands")
		case op.Has(SameType) && (!sameElement || !sameShape):
			return op.Errorf("requires the same type for all operands and results")
		case op.Has(SameShape) && !sameShape:
			return op.Errorf("requires the same shape for all operands and results")
		case op.Has(SameElementType) && !sameElement:
			return op.Errorf("requires the same element type for all operands and results")
		case op.Has(Broadcasts):
			if err := verifyBroadcast(op); err != nil {
				return err
			}
		}
	}
	return nil
}

func verifyBroadcast(op *Op) error {
	var shape []int
	ranked := 0
	for i := range op.operands {
		if t := op.In(i).Type; t.Ranked() {
			var ok bool
			if shape, ok = BroadcastShapes(shape, t.Shape); !ok {
				return op.Errorf("operands don't have broadcast-compatible shapes")
			}
			ranked++
		}
	}
	for i := range op.results {
		t := op.results[i].Type
		if ranked == 0 || !t.Ranked() {
			continue
		}
		// Unranked operands may add leading dimensions, so only the trailing ones are known.
		tail := t.Shape[max(0, len(t.Shape)-len(shape)):]
		if !compatibleDims(tail, shape) {
			return op.Errorf("result type %s not broadcast compatible with broadcasted operands's shapes %s", quoteShape(t.Shape), quoteShape(shape))
		}
	}
	return nil
}

func quoteShape(shape []int) string {
	dims := make([]string, len(shape))
	for i, d := range shape {
		if dims[i] = strconv.Itoa(d); d == Dynamic {
			dims[i] = "?"
		}
	}
	return "'" + strings.Join(dims, "x") + "'"
}
