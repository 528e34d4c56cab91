// Package calc is a toy compiler from arithmetic to the code of a stack machine.
package calc

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
	"strings"

	"github.com/assay/assay/tool"
)

// Main is the calc command. It compiles each line of a file that is not a "#" comment.
func Main(_ context.Context, env *tool.Env) int {
	flags := tool.NewFlags("Usage: calc [-O] FILE")
	fold := flags.Bool("O", false, "fold constants")
	if status, done := flags.ParseEnv(env); done {
		return status
	}
	if len(flags.Rest) != 1 {
		return env.Failf(tool.ExitUsage, "expected one file")
	}
	source, err := env.ReadFile(flags.Rest[0])
	if err != nil {
		return env.Failf(tool.ExitUsage, "%v", err)
	}
	for i, line := range strings.Split(string(source), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		code, err := Compile(line, *fold)
		if err != nil {
			return env.Failf(tool.ExitFailed, "line %d: %v", i+1, err)
		}
		fmt.Fprintf(env.Stdout, "; %s\n%sprint\n", line, code)
	}
	return tool.ExitOK
}

// Compile returns the instructions for an expression, one on a line.
func Compile(expression string, fold bool) (string, error) {
	tree, err := parser.ParseExpr(expression)
	if err != nil {
		return "", err
	}
	return emit(tree, fold)
}

func emit(node ast.Expr, fold bool) (string, error) {
	if n, ok := constant(node, fold); ok {
		return fmt.Sprintf("const %d\n", n), nil
	}
	switch node := node.(type) {
	case *ast.Ident:
		return "load " + node.Name + "\n", nil
	case *ast.ParenExpr:
		return emit(node.X, fold)
	case *ast.BinaryExpr:
		name := map[token.Token]string{token.ADD: "add", token.MUL: "mul"}[node.Op]
		if name == "" {
			return "", fmt.Errorf("no instruction for %s", node.Op)
		}
		left, err := emit(node.X, fold)
		if err != nil {
			return "", err
		}
		right, err := emit(node.Y, fold)
		return left + right + name + "\n", err
	}
	return "", fmt.Errorf("cannot compile column %d", node.Pos())
}

// constant returns the value of a number or, when folding, of arithmetic on numbers.
func constant(node ast.Expr, fold bool) (int, bool) {
	switch node := node.(type) {
	case *ast.BasicLit:
		n, err := strconv.Atoi(node.Value)
		return n, err == nil
	case *ast.ParenExpr:
		return constant(node.X, fold)
	case *ast.BinaryExpr:
		x, xKnown := constant(node.X, fold)
		y, yKnown := constant(node.Y, fold)
		if node.Op == token.MUL {
			return x * y, fold && xKnown && yKnown
		}
		return x + y, fold && xKnown && yKnown && node.Op == token.ADD
	}
	return 0, false
}
