package ir

import (
	"iter"
	"slices"
)

// Value is an op's result or a block's argument.
type Value struct {
	Type *Type
	// ID is scratch space for whoever is working on the enclosing function,
	// such as the printer, which numbers values here instead of in a map.
	ID int32

	index    int32
	op       *Op
	block    *Block
	firstUse *Use
}

// Use is an operand: a link in its value's list of uses.
type Use struct {
	value *Value
	user  *Op
	next  *Use
	prev  **Use
}

// Op returns the op whose result v is, or nil for a block's argument.
func (v *Value) Op() *Op { return v.op }

// From returns the op whose result v is, if it is one of defs, else nil.
func (v *Value) From(defs ...*OpDef) *Op {
	if v.op.Is(defs...) {
		return v.op
	}
	return nil
}

// Index is v's position among its op's results or its block's arguments.
func (v *Value) Index() int { return int(v.index) }

// Block returns the block in which v is defined.
func (v *Value) Block() *Block {
	if v.op != nil {
		return v.op.block
	}
	return v.block
}

// Loc returns where v is defined.
func (v *Value) Loc() Loc {
	switch {
	case v.op != nil:
		return v.op.Loc
	case v.block != nil:
		return v.block.ArgLocs[v.index]
	}
	return Loc{}
}

// IsNone reports whether v stands for an operand that is left out.
func (v *Value) IsNone() bool { return v.Type == None }

// Constant returns the attribute that a constant op gives v, else nil.
func (v *Value) Constant() Attr {
	if v.op == nil || !v.op.Has(ConstantLike) {
		return nil
	}
	return v.op.Attrs.Get("value")
}

// Dense returns v's elements if it is a constant whose elements can be read, else nil.
func (v *Value) Dense() *DenseAttr {
	if a, ok := v.Constant().(*DenseAttr); ok && a.Readable() {
		return a
	}
	return nil
}

// Splat returns the number that every element of v is, if v is such a constant and is not quantized.
func (v *Value) Splat() (float64, bool) {
	a, ok := v.Constant().(*DenseAttr)
	if !ok || v.Type.Holds(IsQuant) {
		return 0, false
	}
	return a.SplatValue()
}

// IsAll reports whether v is a [Value.Splat] of x. It may have any shape: whether it broadcasts is the caller's to check.
func (v *Value) IsAll(x float64) bool {
	got, ok := v.Splat()
	return ok && got == x
}

// Ints returns v's elements if it is a constant of integers.
func (v *Value) Ints() ([]int, bool) { return AsInts(v.Constant()) }

// Unused reports whether no operand is v.
func (v *Value) Unused() bool { return v.firstUse == nil }

// HasOneUse reports whether exactly one operand is v.
func (v *Value) HasOneUse() bool { return v.firstUse != nil && v.firstUse.next == nil }

// Uses yields the operands that are v, newest first. The one yielded may be changed.
func (v *Value) Uses() iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		for u := v.firstUse; u != nil; {
			next := u.next
			if !yield(u) {
				return
			}
			u = next
		}
	}
}

// Users returns the op of each use, newest first; an op may appear twice.
func (v *Value) Users() []*Op {
	var users []*Op
	for u := v.firstUse; u != nil; u = u.next {
		users = append(users, u.user)
	}
	return users
}

// ReplaceUses makes every use of v a use of other.
func (v *Value) ReplaceUses(other *Value) {
	for v != other && v.firstUse != nil {
		v.firstUse.Set(other)
	}
}

// Interpose makes the present uses of v read what wrap makes of it.
func (v *Value) Interpose(wrap func() *Value) {
	uses := slices.AppendSeq(make([]*Use, 0, 4), v.Uses())
	wrapped := wrap()
	for _, use := range uses {
		use.Set(wrapped)
	}
}

// Value returns the value that is used.
func (u *Use) Value() *Value { return u.value }

// User returns the op whose operand this is.
func (u *Use) User() *Op { return u.user }

// Index is the operand's position.
func (u *Use) Index() int {
	i := 0
	for &u.user.operands[i] != u {
		i++
	}
	return i
}

// Set makes the operand v.
func (u *Use) Set(v *Value) {
	if u.value != nil {
		if *u.prev = u.next; u.next != nil {
			u.next.prev = u.prev
		}
	}
	if u.value = v; v == nil {
		return
	}
	if u.next, u.prev = v.firstUse, &v.firstUse; u.next != nil {
		u.next.prev = &u.next
	}
	v.firstUse = u
}
