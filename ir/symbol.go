package ir

import "strconv"

// Symbol returns the name that op defines, or "".
func (op *Op) Symbol() string {
	name, _ := op.Attrs.Get("sym_name").(StringAttr)
	return string(name)
}

// Public reports whether a symbol may be used from outside its module.
func (op *Op) Public() bool {
	v := op.Str("sym_visibility")
	return v == "" || v == "public"
}

// Signature returns a function's type.
func (op *Op) Signature() *Type { return op.TypeOf("function_type") }

// SyncSignature makes a function's type that of its arguments and of what its last block returns.
func (op *Op) SyncSignature() {
	blocks := op.Regions[0].Blocks
	out := op.Signature().Out
	if ret := blocks[len(blocks)-1].last; ret != nil && ret.Has(ReturnLike) {
		out = TypesOf(ret.Ins())
	}
	op.SetAttr("function_type", TypeAttr{Function(TypesOf(blocks[0].Args), out)})
}

// Enclosing returns the nearest op that holds op and has one of the traits, or nil.
func (op *Op) Enclosing(traits Trait) *Op {
	for op = op.Parent(); op != nil && !op.Has(traits); {
		op = op.Parent()
	}
	return op
}

// Functions returns the functions that have a body in a module and its nested
// modules. For a function, it returns that.
func (op *Op) Functions() []*Op {
	switch body := op.Body(); {
	case body == nil:
	case op.Has(FunctionLike):
		return []*Op{op}
	case op.Has(SymbolTable):
		var all []*Op
		for inner := range body.Ops() {
			all = append(all, inner.Functions()...)
		}
		return all
	}
	return nil
}

// Symbols is the symbols that a module defines, by name.
type Symbols map[string]*Op

// Symbols indexes the symbols that op sees: its own if it is a module, else its module's.
// It takes time in their number, so keep the result.
func (op *Op) Symbols() Symbols {
	if !op.Has(SymbolTable) {
		op = op.Enclosing(SymbolTable)
	}
	table := Symbols{}
	if op == nil || op.Body() == nil {
		return table
	}
	for inner := range op.Body().Ops() {
		if name := inner.Symbol(); name != "" {
			table[name] = inner
		}
	}
	return table
}

// Add enters a symbol, first renaming it with a suffix if its name is taken.
func (s Symbols) Add(op *Op) {
	base := op.Symbol()
	name := base
	for i := 0; s[name] != nil; i++ {
		name = base + "_" + strconv.Itoa(i)
	}
	op.SetAttr("sym_name", StringAttr(name))
	s[name] = op
}

// SymbolsIn calls visit with each symbol that an attribute refers to.
// An attribute of another package takes part by having a method Children() []Attr.
func SymbolsIn(a Attr, visit func(name string)) {
	switch a := a.(type) {
	case SymbolAttr:
		visit(string(a))
	case ArrayAttr:
		for _, e := range a {
			SymbolsIn(e, visit)
		}
	case Dict:
		for _, e := range a {
			SymbolsIn(e.Value, visit)
		}
	case interface{ Children() []Attr }:
		SymbolsIn(ArrayAttr(a.Children()), visit)
	}
}

// SymbolUses calls visit with each symbol that op's own attributes refer to.
func (op *Op) SymbolUses(visit func(name string)) {
	for _, e := range op.Attrs {
		SymbolsIn(e.Value, visit)
	}
	if op.Rare != nil {
		SymbolsIn(op.Rare.Properties, visit)
	}
}

// Callee returns the name of the function that a CallLike op runs.
func (op *Op) Callee() string {
	for _, e := range op.Attrs {
		if name, ok := e.Value.(SymbolAttr); ok {
			return string(name)
		}
	}
	return ""
}
