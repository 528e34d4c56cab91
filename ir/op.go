package ir

import "slices"

// Op is an operation. A [Builder] makes one.
type Op struct {
	Def     *OpDef
	Attrs   Dict // inherent and discardable alike
	Regions []*Region
	Loc     Loc
	Rare    *Rare // nil for most ops
	// Mark is scratch space for the rewrite driver.
	Mark int32

	order      int32 // increases along the block, while block.ordered
	operands   []Use
	results    []Value
	block      *Block
	prev, next *Op
}

// Rare holds the parts that few ops have.
type Rare struct {
	Successors []*Block
	Properties Attr // the <...> of an op that has no declared attributes to read it into
}

// Name returns the op's name, with its dialect.
func (op *Op) Name() string { return op.Def.Name }

// Is reports whether op, which may be nil, is one of defs.
func (op *Op) Is(defs ...*OpDef) bool { return op != nil && slices.Contains(defs, op.Def) }

// Has reports whether op has any of the traits.
func (op *Op) Has(traits Trait) bool { return op.Def.Traits&traits != 0 }

// NumIn is the number of operands.
func (op *Op) NumIn() int { return len(op.operands) }

// In returns operand i.
func (op *Op) In(i int) *Value { return op.operands[i].value }

// Ins returns a copy of the operands.
func (op *Op) Ins() []*Value {
	values := make([]*Value, len(op.operands))
	for i := range values {
		values[i] = op.operands[i].value
	}
	return values
}

// SetIn changes operand i.
func (op *Op) SetIn(i int, v *Value) { op.operands[i].Set(v) }

// SetIns replaces all the operands.
func (op *Op) SetIns(values ...*Value) {
	op.dropOperands()
	op.linkOperands(make([]Use, len(values)), values)
}

func (op *Op) linkOperands(uses []Use, values []*Value) {
	op.operands = uses
	for i, v := range values {
		uses[i].user = op
		uses[i].Set(v)
	}
}

func (op *Op) dropOperands() {
	for i := range op.operands {
		op.operands[i].Set(nil)
	}
}

// NumOut is the number of results.
func (op *Op) NumOut() int { return len(op.results) }

// Out returns result i.
func (op *Op) Out(i int) *Value { return &op.results[i] }

// Outs returns the results.
func (op *Op) Outs() []*Value {
	values := make([]*Value, len(op.results))
	for i := range values {
		values[i] = &op.results[i]
	}
	return values
}

// Type returns the type of the first result.
func (op *Op) Type() *Type { return op.results[0].Type }

// Unused reports whether no result is used.
func (op *Op) Unused() bool {
	for i := range op.results {
		if op.results[i].firstUse != nil {
			return false
		}
	}
	return true
}

// Successors returns the blocks that op may branch to.
func (op *Op) Successors() []*Block {
	if op.Rare == nil {
		return nil
	}
	return op.Rare.Successors
}

// Attr returns the named attribute, its declared default if it is absent, or else nil.
func (op *Op) Attr(name string) Attr {
	if a := op.Attrs.Get(name); a != nil {
		return a
	}
	if d := op.Def.AttrDef(name); d != nil {
		return d.Default
	}
	return nil
}

// SetAttr sets an attribute, or removes it if value is nil.
func (op *Op) SetAttr(name string, value Attr) { op.Attrs = op.Attrs.With(name, value) }

// The readers below give the zero value for an attribute that is absent or of another kind.

// Str reads a string, an enum's value or a symbol's name.
func (op *Op) Str(name string) string {
	switch a := op.Attr(name).(type) {
	case StringAttr:
		return string(a)
	case EnumAttr:
		return a.Value
	case SymbolAttr:
		return string(a)
	}
	return ""
}

// Int reads an integer.
func (op *Op) Int(name string) int {
	v, _ := AsInt(op.Attr(name))
	return v
}

// Bool reads a boolean, or whether a unit attribute is present.
func (op *Op) Bool(name string) bool {
	a := op.Attr(name)
	v, _ := AsInt(a)
	return v != 0 || a == UnitAttr{}
}

// Float reads a float.
func (op *Op) Float(name string) float64 {
	a, _ := op.Attr(name).(FloatAttr)
	return a.Value
}

// Ints reads a list of integers in any of its forms.
func (op *Op) Ints(name string) []int {
	v, _ := AsInts(op.Attr(name))
	return v
}

// TypeOf reads a type attribute.
func (op *Op) TypeOf(name string) *Type {
	a, _ := op.Attr(name).(TypeAttr)
	return a.Type
}
