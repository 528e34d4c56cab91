package ir

import (
	"slices"
	"strings"

	"github.com/assay/assay/tensor"
)

// OpDef declares a kind of op, all in one place. An op's kind is the address of its OpDef.
//
// Write one as a plain literal, sharing ports and constraints through variables,
// so that it is static data and costs nothing at start-up. A hook cannot name
// the variable that it is stored in; it can compare with op.Def instead.
type OpDef struct {
	Name    string // with its dialect: "tfl.add"
	Traits  Trait
	In, Out []Port
	Attrs   []AttrDef // the inherent ones
	Regions int       // how many a new op gets; with VariadicRegions, the least

	// Syntax is the custom form; nil if there is only the generic one.
	Syntax *Syntax
	// Verify checks what ports, attributes and traits cannot say. They have been checked.
	Verify func(op *Op) error
	// VerifySymbols checks what op says of other symbols.
	VerifySymbols func(op *Op, symbols Symbols) error
	// Infer works out the result types from operands, which may be constants, and
	// attributes. It returns nil if it cannot. The types that the results have so far may be nil.
	Infer func(op *Op) []*Type
	// Fold finds the results without making an op. It returns nil if it cannot, and
	// InPlace if it only changed op.
	Fold func(op *Op) []Folded
	// Eval computes the result. For any number of results but one, it returns f.Results(...).
	Eval func(f *Frame) *tensor.Tensor

	// Ext is whatever else the dialect keeps about the op.
	Ext any
}

// Dialect returns the part of the name before its first dot.
func (d *OpDef) Dialect() string {
	name, _, _ := strings.Cut(d.Name, ".")
	return name
}

// Trait is a set of facts about a kind of op.
type Trait uint32

// The traits.
const (
	// Pure ops have no effects: they may be merged, moved, and deleted if unused.
	Pure Trait = 1 << iota
	// ReadOnly ops change nothing, but two may differ: they may be deleted if unused.
	ReadOnly
	// PureIfBodyIs ops have only the effects of the ops that they hold.
	PureIfBodyIs
	// Commutative ops have their constant operands moved last by folding.
	Commutative
	// ConstantLike ops have no operand, and give the attribute "value".
	ConstantLike
	// Exact ops never round: they compare, select, or move data. The numerics check adds no noise to them.
	Exact
	// Elementwise ops compute each element from the matching ones of their operands, broadcast.
	Elementwise
	// Random ops give other results each time, so that no two runs can be compared.
	Random

	// SameOperandTypes and the next five are checked by the verifier, with MLIR's messages.
	SameOperandTypes
	SameOperandElementTypes
	SameShape       // of operands and results
	SameElementType // of operands and results
	SameType        // both of those, under one message
	Broadcasts      // the result's shape is the operands', broadcast

	Terminator      // ends a block
	ReturnLike      // a terminator whose operands are its region's results
	NoTerminator    // its blocks need none
	GraphRegions    // in its regions a use may come before its definition
	Isolated        // its regions use no value from outside
	KeepsConstants  // constants are not hoisted out of its regions
	VariadicRegions // it may have more regions than Regions says
	FunctionLike    // has sym_name, function_type and a body
	SymbolTable     // a module
	CallLike        // runs the function named by its first symbol attribute, on its operands
	SegmentedIn     // operandSegmentSizes divides the operands among the ports
	SegmentedOut    // resultSegmentSizes does the same for results
	Undeclared      // nothing is known but its name
)

// Arity is how many values a port takes.
type Arity uint8

// The arities.
const (
	One Arity = iota
	Optional
	Variadic
)

// Port declares an operand or a result, or a run of them.
type Port struct {
	Name  string
	Type  *Constraint // nil accepts any type
	Arity Arity
	// NotEmpty makes a variadic port take at least one value.
	NotEmpty bool
	// Runtime is what the target's runtime accepts, where that is less. Of it the
	// verifier asks only, if there is no Type, that the value is a tensor.
	Runtime *Constraint
}

// Constraint is a set of types: by default, tensors of any shape.
type Constraint struct {
	Elems    TypeSet          // 0 accepts any element type
	OneOf    []*Elements      // in place of Elems and Summary
	Ranks    uint16           // bit r accepts rank r; 0 accepts any
	Unranked bool             // with Ranks, accepts unranked tensors too
	Ranked   bool             // refuses unranked tensors
	Static   bool             // refuses unknown sizes
	Scalar   bool             // accepts scalars and vectors of Elems too
	None     bool             // accepts none too
	Test     func(*Type) bool // if set, decides alone
	Summary  string           // the text after "must be"
}

// Elements is a set of element types that messages have a name for.
type Elements struct {
	Set     TypeSet
	Summary string
}

// Describe returns the text after "must be".
func (c *Constraint) Describe() string {
	if c.Summary != "" {
		return c.Summary
	}
	names := make([]string, len(c.OneOf))
	for i, e := range c.OneOf {
		names[i] = e.Summary
	}
	return "tensor of " + strings.Join(names, " or ") + " values"
}

// Refusal returns the error for a value of op, "operand" or "result" number i, whose type t is not in c.
func (p *Port) Refusal(op *Op, what string, i int, c *Constraint, t *Type) error {
	summary := c.Describe()
	if p.Arity == Variadic && !strings.HasPrefix(summary, "variadic") {
		summary = "variadic of " + summary
	}
	return op.Errorf("%s #%d must be %s, but got '%v'", what, i, summary, t)
}

// Accepts reports whether t is in the set. A nil Constraint accepts anything.
func (c *Constraint) Accepts(t *Type) bool {
	switch {
	case c == nil:
		return true
	case c.Test != nil:
		return c.Test(t)
	case t == None:
		return c.None
	case c.Elems != 0 && !t.Holds(c.Elems):
		return false
	case c.OneOf != nil && !slices.ContainsFunc(c.OneOf, func(e *Elements) bool { return t.Holds(e.Set) }):
		return false
	case !t.IsTensor():
		return c.Scalar
	case t.Unranked:
		return !c.Ranked && !c.Static && (c.Ranks == 0 || c.Unranked)
	}
	return (c.Ranks == 0 || c.Ranks>>len(t.Shape)&1 != 0) && (!c.Static || t.Static())
}

// AttrDef declares an inherent attribute. One that is not Optional is always
// stored: if the input leaves it out, Default is filled in, or it is an error.
// An Optional one stays absent, and readers see Default.
type AttrDef struct {
	Name     string
	Kind     *AttrKind // nil accepts anything
	Optional bool
	Default  Attr
}

// AttrDef returns the declaration of an inherent attribute, or nil.
func (d *OpDef) AttrDef(name string) *AttrDef {
	for i := range d.Attrs {
		if d.Attrs[i].Name == name {
			return &d.Attrs[i]
		}
	}
	return nil
}

// WithDefaults returns attrs with the defaults that are always stored filled in.
func (d *OpDef) WithDefaults(attrs Dict) Dict {
	shared := true
	for i := range d.Attrs {
		if a := &d.Attrs[i]; !a.Optional && a.Default != nil && attrs.Get(a.Name) == nil {
			if shared {
				attrs, shared = append(make(Dict, 0, len(attrs)+len(d.Attrs)-i), attrs...), false
			}
			attrs = attrs.put(NamedAttr{a.Name, a.Default})
		}
	}
	return attrs
}

// Group returns the operands that belong to port i.
func (op *Op) Group(i int) []*Value {
	sizes, _ := op.portSizes(op.Def.In, op.NumIn(), SegmentedIn, nil)
	start := 0
	for _, n := range sizes[:i] {
		start += n
	}
	return op.Ins()[start : start+sizes[i]]
}

// portSizes appends how many of n values each port takes, and reports whether they add up.
func (op *Op) portSizes(ports []Port, n int, segmented Trait, sizes []int) ([]int, bool) {
	switch {
	case op.Has(segmented & SegmentedIn):
		sizes = op.Ints("operandSegmentSizes")
	case op.Has(segmented & SegmentedOut):
		sizes = op.Ints("resultSegmentSizes")
	default:
		flexible := 0
		for i := range ports {
			if ports[i].Arity != One {
				flexible++
			}
		}
		for i := range ports {
			if ports[i].Arity == One {
				sizes = append(sizes, 1)
			} else {
				sizes = append(sizes, (n-len(ports)+flexible)/flexible)
			}
		}
	}
	if len(sizes) != len(ports) {
		return sizes, false
	}
	for i, size := range sizes {
		if arity := ports[i].Arity; size < 0 || size > 1 && arity != Variadic || size == 0 && arity == One {
			return sizes, false
		}
		n -= size
	}
	return sizes, n == 0
}

// InferTypes works out op's result types from its hook, or else its traits. It returns nil if it cannot.
func (op *Op) InferTypes() (types []*Type) {
	switch {
	case op.Def.Infer != nil:
		if tensor.Try(func() { types = op.Def.Infer(op) }) != nil {
			return nil
		}
		return types
	case op.NumIn() == 0 || op.NumOut() != 1:
		return nil
	}
	merge := Refine
	if op.Has(Broadcasts) {
		merge = Broadcast
	} else if !op.Has(SameType | SameShape) {
		return nil
	}
	t := op.In(0).Type
	for i := 1; i < op.NumIn() && t != nil; i++ {
		t = merge(t, op.In(i).Type)
	}
	if t == nil {
		return nil
	}
	if declared := op.Type(); declared != nil {
		t = t.WithElement(declared.Element())
	}
	return []*Type{t}
}

// Pure reports whether op has no effects, counting the ops that it holds.
func (op *Op) Pure() bool { return op.hasOnly(Pure) }

// Dead reports whether op could be erased without changing the program.
func (op *Op) Dead() bool {
	return op.Unused() && !op.Has(Terminator) && op.hasOnly(Pure|ReadOnly)
}

func (op *Op) hasOnly(harmless Trait) bool {
	if !op.Has(PureIfBodyIs) {
		return op.Has(harmless | ConstantLike)
	}
	for inner := range op.Walk() {
		if !inner.Has(harmless | ConstantLike | PureIfBodyIs | Terminator) {
			return false
		}
	}
	return true
}
