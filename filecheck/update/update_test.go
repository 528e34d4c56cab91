package update_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/filecheck"
	"github.com/assay/assay/filecheck/update"
)

func ExampleMend() {
	checks := "// CHECK: %[[SUM:.*]] = add %arg0, {{.*}}\n// CHECK: return %[[SUM]]\n"
	mended, err := update.Mend(context.Background(), checks, []update.Call{{Input: "%0 = addf %arg0, %arg1\nreturn %0\n"}})
	fmt.Print(mended, err)
	// Output:
	// // CHECK: %[[SUM:.*]] = addf %arg0, {{.*}}
	// // CHECK: return %[[SUM]]
	// <nil>
}

func ExampleGenerate() {
	const function = "func.func @f(%arg0: f32) {\n  %0 = math.exp %arg0 : f32\n  return %0 : f32\n}\n"
	test, _ := update.Generate("// RUN: opt %s | FileCheck %s\n"+function, []update.Call{{Input: function}})
	fmt.Print(test)
	// Output:
	// // RUN: opt %s | FileCheck %s
	// // CHECK-LABEL: func.func @f(
	// // CHECK-SAME:  %[[ARG0:[a-z0-9_]+]]: f32) {
	// // CHECK-NEXT:    %[[EXP:[a-z0-9_]+]] = math.exp %[[ARG0]] : f32
	// // CHECK-NEXT:    return %[[EXP]] : f32
	// // CHECK-NEXT:  }
	// func.func @f(%arg0: f32) {
	//   %0 = math.exp %arg0 : f32
	//   return %0 : f32
	// }
}

func TestMend(t *testing.T) {
	for name, c := range map[string]struct{ checks, input, want string }{
		"a word":         {"CHECK: const 3\n", "const 4\n", "CHECK: const 4\n"},
		"a whole line":   {"CHECK: a\nCHECK-NEXT: add\n", "a\nmul\n", "CHECK: a\nCHECK-NEXT: mul\n"},
		"blanks stay":    {"\ufeff; CHECK:\tx  =\tadd   1 \r\n; CHECK: y", "x = sub 1\ny\n", "\ufeff; CHECK:\tx  =\tsub   1 \r\n; CHECK: y"},
		"not a later op": {"CHECK: t.add %a\nCHECK: t.neg\nCHECK: t.add %a\n", "t.sub %a\nt.neg\nt.add %a\n", "CHECK: t.sub %a\nCHECK: t.neg\nCHECK: t.add %a\n"},
		"operands": {"CHECK: f(%[[A:.*]], %[[B:.*]])\nCHECK: sub %[[A]], %[[B]] : i8\n", "f(%0, %1)\nsub %1, %0 : i8\n",
			"CHECK: f(%[[A:.*]], %[[B:.*]])\nCHECK: sub %[[B]], %[[A]] : i8\n"},
		"an added line": {"// CHECK: %[[A:.*]] = one\n// CHECK-NEXT: ret %[[A]];", "%0 = one\n%1 = t.neg %0;\nret %1;\n",
			"// CHECK: %[[A:.*]] = one\n// CHECK-NEXT: %[[NEG:[a-z0-9_]+]] = t.neg %[[A]];\n// CHECK-NEXT: ret %[[NEG]];"},
		"an added blank": {"CHECK: a\nCHECK-NEXT: b\n", "a\n\nb\n", "CHECK: a\nCHECK-EMPTY:\nCHECK-NEXT: b\n"},
		"a swap":         {"CHECK:      first\nCHECK-NEXT: second\nCHECK-NEXT: end\n", "x\ny\nsecond\nfirst\nend\n", "CHECK:      second\nCHECK-NEXT: first\nCHECK-NEXT: end\n"},
		"a lost tail":    {"CHECK: load x volatile\n", "load x\n", "CHECK: load x{{$}}\n"},
		"a lost middle":  {"CHECK: add {fast} : f32\n", "add : f32\n", "CHECK: add : f32\n"},
		"brackets":       {"CHECK: dense<1> : tensor\n", "dense<[[1]]> : tensor\n", `CHECK: dense<{{\[}}[1]]> : tensor` + "\n"},
		"a keyword":      {"CHECK: a\nCHECK-NEXT: b\n", "a\nRUN: x\nb\n", "CHECK: a\nCHECK-NEXT: RUN{{[:]}} x\nCHECK-NEXT: b\n"},
		"after code":     {"f(); // CHECK: a\ng(); // CHECK-NEXT: b\n", "a\nc\nb\n", "f(); // CHECK: a\n// CHECK-NEXT: c\ng(); // CHECK-NEXT: b\n"},
		"a label":        {"CHECK-LABEL: func @foo(\nCHECK: ret 1\n", "func private @foo(\nret 2\n", "CHECK-LABEL: func private @foo(\nCHECK: ret 2\n"},
		"a DAG":          {"CHECK-DAG: const 1 :\nCHECK-DAG: const 2 :\n", "const 2 :\nconst 7 :\n", "CHECK-DAG: const 7 :\nCHECK-DAG: const 2 :\n"},
		"a COUNT":        {"CHECK-COUNT-2: store i8\nCHECK-NEXT: ret\n", "store i16\nstore i16\nret\n", "CHECK-COUNT-2: store i16\nCHECK-NEXT: ret\n"},
		"a SAME":         {"CHECK: op\nCHECK-SAME: axis = 1\n", "op {axis = 2}\n", "CHECK: op\nCHECK-SAME: axis = 2\n"},
		"LITERAL":        {"CHECK{LITERAL}: x = [[1]]\n", "x = [[2]]\n", "CHECK{LITERAL}: x = [[2]]\n"},

		"refuses a NOT":         {"CHECK: a\nCHECK-NOT: b\n", "a\nb\n", ""},
		"refuses a lost line":   {"CHECK: t.one\nCHECK-NEXT: t.two\nCHECK-NEXT: t.three\n", "t.one\nt.three\n", ""},
		"refuses a lower count": {"CHECK-COUNT-3: store i8\n", "store i8\nstore i8\n", ""},
		"refuses a capture":     {"CHECK: call f(x), %[[A:[0-9]+]]\n", "call f(x)\n", ""},
		"refuses by a hole":     {"CHECK: call foo{{.*}} nounwind : i32\n", "call foo() : i32\n", ""},
		"refuses a tie":         {"CHECK: dialect.add\n", "dialect.xxx\ndialect.yyy\n", ""},
		"refuses a function":    {"CHECK-LABEL: func @foo_a(\nfunc @foo_a() {}\nfunc @foo_b() {}\n", "func @foo_b() {}\n", ""},
		"refuses no output":     {"CHECK: a\n", "", ""},
	} {
		got, err := update.Mend(t.Context(), c.checks, []update.Call{{Input: c.input}})
		if got != c.want {
			t.Errorf("%s: got %q (%v), want %q", name, got, err, c.want)
		}
	}
}

func TestMendSharedLines(t *testing.T) {
	const checks = "CHECK: func\nCHECK-NEXT: op i8\nA: a\nB: b\n"
	calls := func(a, b string) []update.Call {
		return []update.Call{
			{Options: filecheck.Options{Prefixes: []string{"CHECK", "A"}}, Input: "func\n" + a + "\na\n"},
			{Options: filecheck.Options{Prefixes: []string{"CHECK", "B"}}, Input: "func\n" + b + "\nb\n"},
		}
	}
	for _, c := range [][3]string{
		{"op i16", "op i16", "CHECK-NEXT: op i16"},
		{"op i8", "op i16", "A-NEXT: op i8\nB-NEXT: op i16"},
		{"new\nop i8", "op i8", "A-NEXT: new\nCHECK-NEXT: op i8"},
	} {
		got, err := update.Mend(t.Context(), checks, calls(c[0], c[1]))
		if want := strings.Replace(checks, "CHECK-NEXT: op i8", c[2], 1); got != want {
			t.Errorf("got %q (%v), want %q", got, err, want)
		}
	}
	if got, err := update.Mend(t.Context(), "CHECK: op i8\n", []update.Call{{Input: "op i8"}, {Input: "op i16"}}); err == nil {
		t.Errorf("calls with one prefix and two needs gave %q", got)
	}
}

func FuzzMend(f *testing.F) {
	f.Add("CHECK: %[[A:.*]] = one\nCHECK-NEXT: ret %[[A]]\nCHECK-DAG: x [[#N:]]\nCHECK-LABEL: func @f", "%0 = two\nz\nret %0\nx 1\nfunc @g() {\n}")
	f.Add("// RUN: x\nfunc @f() {\n}\n", "func @f(%a: i8) {\n%0 = b %a\n}")
	f.Fuzz(func(t *testing.T, checks, input string) {
		calls := []update.Call{{Input: input}}
		_, _ = update.Generate(checks, calls) // it must not panic
		if mended, err := update.Mend(t.Context(), checks, calls); err == nil {
			if err := filecheck.Match(mended, input); err != nil {
				t.Fatalf("%q fails: %v", mended, err)
			}
		}
	})
}
