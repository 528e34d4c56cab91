package numerics_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"strings"
	"testing"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
)

func parse(t testing.TB, text string) *ir.Op {
	t.Helper()
	module, err := irparse.Parse(&ir.Source{Name: "test.mlir", Text: []byte(text)}, irparse.Options{Dialects: all.Dialects()})
	if err == nil {
		err = ir.Verify(module)
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return module
}

// program turns an expression in x and y, such as "relu(sub(x, 0.5))", into a function of tfl ops on the given type.
func program(t testing.TB, typ, expression string) *ir.Op {
	t.Helper()
	tree, err := parser.ParseExpr(expression)
	if err != nil {
		t.Fatal(err)
	}
	cut := max(strings.LastIndex(typ, "x"), strings.Index(typ, "<")) + 1
	shape, elem := typ[:cut], strings.TrimSuffix(typ[cut:], ">")
	var body strings.Builder
	var emit func(e ast.Expr) (name, typ string)
	emit = func(e ast.Expr) (string, string) {
		call, isCall := e.(*ast.CallExpr)
		text, name := types.ExprString(e), fmt.Sprintf("%%v%d_%d", e.Pos(), e.End())
		if text == "x" || text == "y" {
			return "%" + text, typ
		}
		if !isCall {
			fmt.Fprintf(&body, "%s = arith.constant dense<%s> : tensor<%s>\n", name, text, elem)
			return name, "tensor<" + elem + ">"
		}
		var names, operandTypes []string
		for _, arg := range call.Args {
			n, t := emit(arg)
			names, operandTypes = append(names, n), append(operandTypes, t)
		}
		op, attrs, result := types.ExprString(call.Fun), "", typ
		switch op {
		case "add", "sub", "mul", "div":
			attrs = `{fused_activation_function = "NONE"}`
		case "greater", "greater_equal", "less", "less_equal", "equal":
			result = shape + "i1>"
		}
		fmt.Fprintf(&body, "%s = \"tfl.%s\"(%s) %s : (%s) -> %s\n", name, op, strings.Join(names, ", "), attrs, strings.Join(operandTypes, ", "), result)
		return name, result
	}
	name, result := emit(tree)
	return parse(t, fmt.Sprintf("func.func @f(%%x: %s, %%y: %[1]s) -> %s {\n%sreturn %s : %[2]s\n}", typ, result, &body, name))
}
