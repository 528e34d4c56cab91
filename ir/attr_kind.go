package ir

import "slices"

// AttrKind is a set of attributes.
type AttrKind struct {
	Test    func(Attr) bool // nil accepts any
	Enum    []string        // if set, the strings or enum values allowed
	Summary string          // the text after "failed to satisfy constraint:"

	// Like is any attribute of the kind. With it, a [Syntax] Format spells the
	// attribute short: a number without its type, a dense array as [1, 2], and an
	// enum as its bare value. Without it, the attribute is spelt in full.
	Like Attr
}

// Accepts reports whether a is in the set. A nil AttrKind accepts anything.
func (k *AttrKind) Accepts(a Attr) bool {
	if k == nil {
		return true
	}
	if k.Enum != nil {
		s, ok := a.(StringAttr)
		if e, isEnum := a.(EnumAttr); isEnum {
			s, ok = StringAttr(e.Value), true
		}
		if !ok || !slices.Contains(k.Enum, string(s)) {
			return false
		}
	}
	return k.Test == nil || k.Test(a)
}

// Kinds of attribute that most dialects use.
var (
	AnyBool     = &AttrKind{Test: IsA[BoolAttr], Summary: "bool attribute"}
	AnyString   = &AttrKind{Test: IsA[StringAttr], Summary: "string attribute", Like: StringAttr("")}
	AnyUnit     = &AttrKind{Test: IsA[UnitAttr], Summary: "unit attribute"}
	AnyType     = &AttrKind{Test: IsA[TypeAttr], Summary: "any type attribute"}
	AnySymbol   = &AttrKind{Test: IsA[SymbolAttr], Summary: "flat symbol reference attribute"}
	AnyArray    = &AttrKind{Test: IsA[ArrayAttr], Summary: "array attribute"}
	AnyDict     = &AttrKind{Test: IsA[Dict], Summary: "dictionary of named attribute values"}
	AnyI32      = &AttrKind{Test: func(a Attr) bool { return AttrType(a) == I32 }, Summary: "32-bit signless integer attribute", Like: IntAttr{Type: I32}}
	AnyI64      = &AttrKind{Test: func(a Attr) bool { return AttrType(a) == I64 }, Summary: "64-bit signless integer attribute", Like: IntAttr{Type: I64}}
	AnyF32      = &AttrKind{Test: func(a Attr) bool { return AttrType(a) == F32 }, Summary: "32-bit float attribute", Like: FloatAttr{Type: F32}}
	AnyI32Array = &AttrKind{Test: func(a Attr) bool { return IsArrayOf(a, I32) }, Summary: "32-bit integer array attribute"}
	AnyI64Array = &AttrKind{Test: func(a Attr) bool { return IsArrayOf(a, I64) }, Summary: "64-bit integer array attribute"}
	AnyF32Array = &AttrKind{Test: func(a Attr) bool { return IsArrayOf(a, F32) }, Summary: "32-bit float array attribute"}
	AnyElements = &AttrKind{Test: isElements, Summary: "constant vector/tensor attribute"}
)

// IsA reports whether a is a T.
func IsA[T Attr](a Attr) bool {
	_, ok := a.(T)
	return ok
}

// IsArrayOf reports whether a is an array of attributes of type elem.
func IsArrayOf(a Attr, elem *Type) bool {
	array, ok := a.(ArrayAttr)
	return ok && !slices.ContainsFunc(array, func(e Attr) bool { return AttrType(e) != elem })
}

func isElements(a Attr) bool {
	t := AttrType(a)
	return t != nil && t.IsShaped()
}
