package tf

import "github.com/assay/assay/ir"

// Info is the Ext of a tf op.
type Info struct {
	Laws    Law
	Derived []Derived
}

// Law is a set of facts about an op that passes may rely on.
type Law uint8

// The laws.
const (
	Idempotent     Law = 1 << iota // f(f(x)) is f(x)
	Involution                     // f(f(x)) is x
	NoFold                         // it stays even when its operands are constants
	LayoutAgnostic                 // it commutes with a transpose of all its operands
)

// Derived declares an attribute that TensorFlow stores and the IR reads off a port's types.
type Derived struct {
	Name   string
	Is     derivation
	Result bool // whether Port counts results, not operands
	Port   int
}

type derivation uint8

const (
	isElementType derivation = iota
	isElementTypes
	isCount
	isShapes
	isFirstShape
	isHeldType // of the tensor within a resource or a variant
	isHeldShape
)

var noInfo Info

// InfoOf returns what is known of a tf op; never nil.
func InfoOf(def *ir.OpDef) *Info {
	if info, ok := def.Ext.(*Info); ok {
		return info
	}
	return &noInfo
}

// DerivedAttrs returns op's derived attributes. Their values are of the kinds
// [ir.TypeAttr], [ir.IntAttr] and [ShapeAttr], or arrays of those.
func DerivedAttrs(op *ir.Op) ir.Dict {
	var entries []ir.NamedAttr
	for _, d := range InfoOf(op.Def).Derived {
		var values []*ir.Value
		if d.Result {
			values = resultGroup(op, d.Port)
		} else {
			values = op.Group(d.Port)
		}
		entries = append(entries, ir.Named(d.Name, d.Is.of(ir.TypesOf(values))))
	}
	return ir.NewDict(entries...)
}

// resultGroup returns the results that belong to port i.
func resultGroup(op *ir.Op, i int) []*ir.Value {
	sizes := op.Ints("resultSegmentSizes")
	if !op.Has(ir.SegmentedOut) {
		sizes = make([]int, len(op.Def.Out))
		for p, port := range op.Def.Out {
			if sizes[p] = 1; port.Arity == ir.Variadic {
				sizes[p] = op.NumOut() - len(sizes) + 1
			}
		}
	}
	outs := op.Outs()
	for _, n := range sizes[:i] {
		outs = outs[n:]
	}
	return outs[:sizes[i]]
}

func (d derivation) of(types []*ir.Type) ir.Attr {
	switch d {
	case isCount:
		return ir.I64Attr(len(types))
	case isElementTypes, isShapes:
		each := map[derivation]derivation{isElementTypes: isElementType, isShapes: isFirstShape}[d]
		list := make(ir.ArrayAttr, len(types))
		for i := range types {
			list[i] = each.of(types[i:])
		}
		return list
	}
	if len(types) == 0 {
		return nil
	}
	t := types[0]
	if d == isHeldType || d == isHeldShape {
		if t = Held(t); t == nil {
			return nil
		}
	}
	if d == isFirstShape || d == isHeldShape {
		return ShapeAttr{Shape: t.Shape, Unranked: !t.Ranked()}
	}
	return ir.TypeAttr{Type: t.Element()}
}
