package rewrite_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
)

func apply(run func(*passes.Context, *ir.Op) error, body string) string {
	text := strings.ReplaceAll("func.func @f(%x: T) -> T {\n"+body+"\n}", "T", "tensor<2xf32>")
	module, err := irparse.Parse(&ir.Source{Name: "t", Text: []byte(text)}, irparse.Options{Dialects: all.Dialects()})
	if err == nil {
		m := passes.Manager{Dialects: all.Dialects()}
		err = m.Run(context.Background(), module, passes.Step{Pass: &passes.Pass{Name: "test", Run: run}})
	}
	if err != nil {
		return err.Error()
	}
	return strings.ReplaceAll(string(irparse.Print(module)), "tensor<2xf32>", "T")
}

func Example() {
	rules := []rewrite.Rule{{Name: "abs-of-neg", Root: tfl.Abs, Apply: func(r *rewrite.Rewriter, abs *ir.Op) bool {
		neg := abs.In(0).From(tfl.Neg)
		return neg != nil && r.Replace(abs, tfl.Abs, neg.In(0))
	}}}
	fmt.Print(apply(rewrite.Greedily(rules), `
		%0 = "tfl.neg"(%x) : (T) -> T
		%1 = "tfl.neg"(%0) : (T) -> T
		%2 = "tfl.abs"(%1) : (T) -> T
		return %2 : T`))
	// Output:
	// module {
	//   func.func @f(%arg0: T) -> T {
	//     %0 = "tfl.abs"(%arg0) : (T) -> T
	//     return %0 : T
	//   }
	// }
}

const sine = `%0 = "tfl.sin"(%x) : (T) -> T
return %0 : T`

func becomes(name string, from, to *ir.OpDef) rewrite.Rule {
	return rewrite.Rule{Name: name, Root: from, Apply: func(r *rewrite.Rewriter, op *ir.Op) bool { return r.Replace(op, to, op.In(0)) }}
}

func TestLoopingRulesAreNamed(t *testing.T) {
	set := &rewrite.Set{Rules: [][]rewrite.Rule{{becomes("there", tfl.Sin, tfl.Cos), becomes("back", tfl.Cos, tfl.Sin)}}}
	for _, run := range []func(*passes.Context, *ir.Op) error{set.Greedily, set.Convert} {
		if got, want := apply(run, sine), "t:1:1: error: -test does not converge; these rules keep firing: back, there"; got != want {
			t.Errorf("got %s", got)
		}
	}
}

func TestARuleThatGivesUpLeavesNothing(t *testing.T) {
	set := &rewrite.Set{Rules: [][]rewrite.Rule{{
		{Name: "gives-up", Root: tfl.Sin, Apply: func(r *rewrite.Rewriter, op *ir.Op) bool {
			r.New(tfl.Exp, nil, r.New(tfl.Log, nil, op.In(0)))
			return false
		}},
		becomes("first", tfl.Sin, tfl.Cos), becomes("second", tfl.Sin, tfl.Abs), becomes("next", tfl.Cos, tfl.Neg),
	}}}
	if got := apply(set.Convert, sine); strings.Count(got, `"tfl.`) != 1 || !strings.Contains(got, "tfl.neg") {
		t.Errorf("got %s", got)
	}
}

func TestARuleThatTripsIsAnError(t *testing.T) {
	rules := []rewrite.Rule{{Name: "careless", Apply: func(_ *rewrite.Rewriter, op *ir.Op) bool { return op.In(5) == nil }}}
	if got := apply(rewrite.Greedily(rules), sine); !strings.Contains(got, "error: 'func.return' op cannot be rewritten by rule careless") {
		t.Errorf("got %s", got)
	}
}

// Constants that already lead the block stay; each later one goes to its very start.
func TestConstantsAreMergedAndHoistedInMLIRsOrder(t *testing.T) {
	got := apply(rewrite.Greedily(), `
		%a = arith.constant dense<2.0> : T
		%0 = "tfl.pow"(%x, %a) : (T, T) -> T
		%b = arith.constant dense<3.0> : T
		%1 = "tfl.pow"(%0, %b) : (T, T) -> T
		%c = arith.constant dense<4.0> : T
		%2 = "tfl.pow"(%1, %c) : (T, T) -> T
		%d = arith.constant dense<2.0> : T
		%3 = "tfl.pow"(%2, %d) : (T, T) -> T
		return %3 : T`)
	order := ""
	for _, rest := range strings.Split(got, "dense<")[1:] {
		order += rest[:1]
	}
	if order != "432" {
		t.Errorf("got %s", got)
	}
}
