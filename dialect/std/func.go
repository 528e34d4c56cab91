package std

import (
	"slices"
	"strings"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// FuncDialect is the dialect of functions and calls.
var FuncDialect = &ir.Dialect{Name: "func", Ops: [][]*ir.OpDef{{Func, Return, Call, CallIndirect, FuncConstant}}}

var (
	functionTypeKind = &ir.AttrKind{Summary: "type attribute of function type", Test: func(a ir.Attr) bool {
		t, ok := a.(ir.TypeAttr)
		return ok && t.Type.Kind == ir.KindFunction
	}}
	dictsKind = &ir.AttrKind{Summary: "Array of dictionary attributes", Test: func(a ir.Attr) bool {
		array, ok := a.(ir.ArrayAttr)
		return ok && !slices.ContainsFunc(array, func(e ir.Attr) bool { return !ir.IsA[ir.Dict](e) })
	}}
)

// Func is a function, or the declaration of one if its region is empty.
var Func = &ir.OpDef{
	Name:   "func.func",
	Traits: ir.FunctionLike | ir.Isolated,
	Attrs: []ir.AttrDef{
		{Name: "sym_name", Kind: ir.AnyString},
		{Name: "function_type", Kind: functionTypeKind},
		{Name: "sym_visibility", Kind: ir.AnyString, Optional: true},
		{Name: "arg_attrs", Kind: dictsKind, Optional: true},
		{Name: "res_attrs", Kind: dictsKind, Optional: true},
		{Name: "no_inline", Kind: ir.AnyUnit, Optional: true},
	},
	Regions: 1,
	Syntax:  &ir.Syntax{Parse: parseFunc, Print: printFunc, DefaultDialect: "func"},
	Verify:  verifyFunc,
}

// NewFunc makes a function that has an entry block and no ops.
func NewFunc(b *ir.Builder, name string, in, out []*ir.Type) *ir.Op {
	fn := b.Op(Func, nil, nil, ir.NewDict(ir.Named("sym_name", ir.StringAttr(name)), ir.Named("function_type", ir.TypeAttr{Type: ir.Function(in, out)})))
	fn.Regions[0].NewBlock(in...)
	return fn
}

func verifyFunc(op *ir.Op) error {
	signature, body := op.Signature(), op.Body()
	switch visibility := op.Str("sym_visibility"); {
	case !op.Public() && visibility != "private" && visibility != "nested":
		return op.Errorf(`visibility expected to be one of ["public", "private", "nested"], but got "%s"`, visibility)
	case body == nil && op.Public():
		return op.Errorf("symbol declaration cannot have public visibility")
	case body != nil && len(body.Args) != len(signature.In):
		return op.Errorf("entry block must have %d arguments to match function signature", len(signature.In))
	}
	if err := verifyPortAttrs(op, "arg_attrs", "argument", len(signature.In)); err != nil {
		return err
	}
	for i := 0; body != nil && i < len(body.Args); i++ {
		if got, want := body.Args[i].Type, signature.In[i]; got != want {
			return op.Errorf("type of entry block argument #%d('%v') must match the type of the corresponding argument in function signature('%v')", i, got, want)
		}
	}
	return verifyPortAttrs(op, "res_attrs", "result", len(signature.Out))
}

func verifyPortAttrs(op *ir.Op, name, what string, want int) error {
	dicts, present := op.Attr(name).(ir.ArrayAttr)
	if present && len(dicts) != want {
		return op.Errorf("expects %s attribute array to have the same number of elements as the number of function %ss, got %d, but expected %d", what, what, len(dicts), want)
	}
	for _, d := range dicts {
		for _, e := range d.(ir.Dict) {
			if !strings.Contains(e.Name, ".") {
				return op.Errorf("%ss may only have dialect attributes", what)
			}
		}
	}
	return nil
}

// Return ends a function.
var Return = &ir.OpDef{
	Name:   "func.return",
	Traits: ir.Pure | ir.Terminator | ir.ReturnLike,
	In:     anyOperands,
	Syntax: &ir.Syntax{Format: "ATTRS (OPERANDS! ':' TYPE(OPERANDS))?"},
	Verify: verifyReturn,
}

func verifyReturn(op *ir.Op) error {
	fn := op.Parent()
	if !fn.Is(Func) {
		return op.Errorf("expects parent op 'func.func'")
	}
	want := fn.Signature().Out
	if len(want) != op.NumIn() {
		return op.Errorf("has %d operands, but enclosing function (@%s) returns %d", op.NumIn(), fn.Symbol(), len(want))
	}
	for i, t := range want {
		if got := op.In(i).Type; got != t {
			return op.Loc.Errorf("type of return operand %d ('%v') doesn't match function result type ('%v') in function @%s", i, got, t, fn.Symbol())
		}
	}
	return nil
}

// Call runs the function named callee.
var Call = &ir.OpDef{
	Name:   "func.call",
	Traits: ir.CallLike | ir.Exact,
	In:     anyOperands,
	Out:    anyResults,
	Attrs: []ir.AttrDef{
		{Name: "callee", Kind: ir.AnySymbol},
		{Name: "arg_attrs", Kind: dictsKind, Optional: true},
		{Name: "res_attrs", Kind: dictsKind, Optional: true},
		{Name: "no_inline", Kind: ir.AnyUnit, Optional: true},
	},
	Syntax:        &ir.Syntax{Format: "callee '(' OPERANDS ')' ATTRS ':' FUNCTYPE"},
	VerifySymbols: verifyCall,
	Eval:          func(f *ir.Frame) *tensor.Tensor { return f.Results(f.Host.Call(f.Op.Str("callee"), f.In...)...) },
}

func verifyCall(op *ir.Op, symbols ir.Symbols) error {
	callee := symbols[op.Str("callee")]
	if !callee.Is(Func) || !functionTypeKind.Accepts(callee.Attr("function_type")) {
		return op.Errorf("'%s' does not reference a valid function", op.Str("callee"))
	}
	signature := callee.Signature()
	if len(signature.In) != op.NumIn() {
		return op.Errorf("incorrect number of operands for callee")
	}
	for i, t := range signature.In {
		if got := op.In(i).Type; got != t {
			return op.Errorf("operand type mismatch: expected operand type '%v', but provided '%v' for operand number %d", t, got, i)
		}
	}
	if len(signature.Out) != op.NumOut() {
		return op.Errorf("incorrect number of results for callee")
	}
	for i, t := range signature.Out {
		if op.Out(i).Type != t {
			return op.Errorf("result type mismatch at index %d", i)
		}
	}
	return nil
}

// FuncConstant is a function as a value.
var FuncConstant = &ir.OpDef{
	Name:   "func.constant",
	Traits: ir.Pure,
	Out:    anyResult,
	Attrs:  []ir.AttrDef{{Name: "value", Kind: ir.AnySymbol}},
	Syntax: &ir.Syntax{Format: "ATTRS value ':' TYPE(result)", ResultName: func(*ir.Op, int) string { return "f" }},
	VerifySymbols: func(op *ir.Op, symbols ir.Symbols) error {
		switch fn := symbols[op.Str("value")]; {
		case !fn.Is(Func):
			return op.Errorf("reference to undefined function '%s'", op.Str("value"))
		case fn.Signature() != op.Type():
			return op.Errorf("reference to function with mismatched type")
		}
		return nil
	},
}

// CallIndirect runs the function that its first operand is.
var CallIndirect = &ir.OpDef{
	Name:   "func.call_indirect",
	In:     []ir.Port{{Name: "callee"}, {Name: "arguments", Arity: ir.Variadic}},
	Out:    anyResults,
	Syntax: &ir.Syntax{Format: "callee '(' arguments ')' ATTRS ':' @callee_type", Parts: calleeType},
	Verify: func(op *ir.Op) error {
		if op.In(0).Type != ir.Function(ir.TypesOf(op.Ins()[1:]), ir.TypesOf(op.Outs())) {
			return op.Errorf("failed to verify that callee types match argument and result types")
		}
		return nil
	},
}

var calleeType = []ir.Part{{
	Name: "callee_type",
	Parse: func(p ir.Parser, s *ir.OpState, _ []string) {
		t := p.FunctionType()
		s.OperandTypes, s.Results = append([]*ir.Type{t}, t.In...), t.Out
	},
	Print: func(p ir.Printer, op *ir.Op, _ []string) { p.Type(op.In(0).Type) },
}}
