package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/filecheck/lint"
)

func ExampleCheck() {
	const test = "// RUN: opt %s | FileCheck %s\n// CHECK: add\n// CHECK-NXET: return\n"
	findings := lint.Check(test, lint.Options{})
	fmt.Println(findings[0])
	fmt.Print(lint.Fix(test, findings))
	// Output:
	// 3:4: error: CHECK-NXET checks nothing; did you mean CHECK-NEXT? [misspelt-directive]
	// // RUN: opt %s | FileCheck %s
	// // CHECK: add
	// // CHECK-NEXT: return
}

const head = "// RUN: opt %s | FileCheck %s --check-prefixes=CHECK,X86\n// CHECK: start\n"

func rules(source string) string {
	var all []string
	for _, f := range lint.Check(source, lint.Options{}) {
		all = append(all, f.Rule)
	}
	return strings.Join(all, " ")
}

func TestRules(t *testing.T) {
	for _, c := range []struct{ line, rule, fixed string }{
		{"// CHEKC: a", lint.MisspeltDirective, "// CHECK: a"},
		{"// CHCK-NEXT: a", lint.MisspeltDirective, "// CHECK-NEXT: a"},
		{"// CHECK-LABLE: a", lint.MisspeltDirective, "// CHECK-LABEL: a"},
		{"// X86-SANE: a", lint.MisspeltDirective, "// X86-SAME: a"},
		{"// CHECK-LITERAL: [[a]]", lint.MisspeltDirective, "// CHECK{LITERAL}: [[a]]"},
		{"// CHECK{LITERAL}-NEXT: a", lint.WrongSeparator, "// CHECK-NEXT{LITERAL}: a"},
		{"// CHECK-NET: a", lint.MisspeltDirective, ""},
		{"// CHECK-DAG-SAME: a", lint.MisspeltDirective, ""},
		{"// CHECK-COUNT: a", lint.MisspeltDirective, ""},
		{"// CHECK-COUNT2: a", lint.WrongSeparator, "// CHECK-COUNT-2: a"},
		{"// CHECK-NEXT return %0 :", lint.MissingColon, "// CHECK-NEXT: return %0 :"},
		{"// CHECK return", lint.MissingColon, "// CHECK: return"},
		{"// CHECK; a.b", lint.MissingColon, "// CHECK: a.b"},
		{"// CHECK-EMPTY", lint.MissingColon, "// CHECK-EMPTY:"},
		{"f(); // CHECK-NEXT : a", lint.SpaceBeforeColon, "f(); // CHECK-NEXT: a"},
		{"// CHECK_NEXT: a", lint.WrongSeparator, "// CHECK-NEXT: a"},
		{"// CHECK NEXT: a", lint.WrongSeparator, "// CHECK-NEXT: a"},
		{"--CHECK: a", lint.WrongSeparator, "-- CHECK: a"},
		{"// CHECK-next: a", lint.WrongCase, "// CHECK-NEXT: a"},
		{"// check: tfl.add", lint.WrongCase, "// CHECK: tfl.add"},
		{"// ARM-LABEL: f\n// ARM: a", lint.UnusedPrefix, ""},
		{"// CHECK-ARM: a", lint.UnusedPrefix, ""},
		{"// X64: mov %eax", lint.UnusedPrefix, ""},
		{"// RNU: opt %s | FileCheck %s --check-prefix=B\n// B-NOT: b", lint.MisspeltRun, "// RUN: opt %s | FileCheck %s --check-prefix=B\n// B-NOT: b"},
		{"// RUN opt -x %s", lint.MisspeltRun, "// RUN: opt -x %s"},
		{"// Run : opt -x %s", lint.MisspeltRun, "// RUN: opt -x %s"},
		{"// CHECK: {{a(}}", lint.Malformed, ""},

		{"// CHECK: %[[A:.*]] = f\n// CHECK: return %[[A:.*]]", lint.RedefinedVariable, ""},
		{"// CHECK: %[[A:.*]] = f", lint.UnusedVariable, ""},
		{"// CHECK-LABEL: @add\nfunc @add() func @add_zero()", lint.AmbiguousLabel, ""},
		{"// CHECK: return %1", lint.OpenNumber, ""},
		{"// CHECK-NOT: call @f\n// CHECK: call", lint.VacuousNot, ""},
		{"// CHECK-NOT: r{{\\d}}", lint.VacuousNot, ""},
		{"// CHECK-NOT: a\n// CHECK-SAME: {{.*}}b", lint.VacuousNot, ""},
	} {
		source := "\ufeff" + strings.ReplaceAll(head+c.line, "\n", "\r\n")
		want := source
		if c.fixed != "" {
			want = "\ufeff" + strings.ReplaceAll(head+c.fixed, "\n", "\r\n")
		}
		if got, fixed := rules(source), lint.Fix(source, lint.Check(source, lint.Options{})); got != c.rule || fixed != want {
			t.Errorf("%q: rules %q, want %q; fixed %q", c.line, got, c.rule, fixed)
		}
	}
	if got := rules("// RUN: opt %s\n// CHECK: a\n"); got != lint.NoFileCheck {
		t.Errorf("without FileCheck: %q", got)
	}
}

func TestNoFalseAlarms(t *testing.T) {
	for _, line := range []string{
		"// CHECK lines below are generated.", "// CHECK-NEXT is not used here, since %0 may move", "// Check that it folds.",
		"// Check: the result is a constant", "// The CHECK-NOT above guards this", "// CHECK-NOT would be too weak", "// CHECK that x.y folds to a zero",
		"// COM: CHECK-NXET: a", "// CHECK-OFF: %[[A]]", "// DISABLED-CHECK-NEXT: a", "// TODO-CHECK: a", "// NOCHECK: %[[A]]", "// XCHECK-NEXT: a",
		"// NOTE: see %[[A]]", "// TODO(b/1): x", "// Input: %0", "// IEEE-754: rounds", "// CHECKS: a", "CHECK(x > 0);", "check: br label %x",
		"// RUN lines use %s for the file.", "// Run: the pass on %s", "// REQUIRES: x86",
		"// RUNX: opt %s | FileCheck %s --check-prefix=B\n// B-NOT: a",
		"// RUN: %if x86 %{ opt %s | FileCheck %s --check-prefix=B %}\n// B-NOT: a",
		"// RUN: opt %s | \\\n// RUN: FileCheck %s \\\n// RUN: -check-prefix B\n// B-NOT: a",
		"// RUN: %check %s\n// B-NOT: a", "// RUN: opt %s | FileCheck %s --check-prefix=%arch\n// B-NOT: a",
		"// RUN: sh -c 'opt %s | FileCheck %s --check-prefix=B'\n// B-NOT: a", "// RUN: cc -verify=B %s\n// B-NEXT: a",
		"// lint-ignore: misspelt-directive\n// CHEKC: a", "// CHECK: %1\n// lint-ignore-file: open-number, wrong-case",
		"// CHECK: %[[_A:.*]] = f", "// CHECK: %[[A:.*]] = f\n// CHECK: g %[[A]]\n// CHECK: %[[A:.*]] = g\n// CHECK: h %[[A]]",
	} {
		if got := lint.Check(head+line+"\n", lint.Options{}); len(got) > 0 {
			t.Errorf("%q: %v", line, got)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(head + "// CHECK - next : a\n// RUN %s -x\n// A-DAG: [[X:.]] %1\nx // CHECK-NOT: a\n// CHECK-LABEL: @f")
	f.Fuzz(func(t *testing.T, source string) {
		if fixed := lint.Fix(source, lint.Check(source, lint.Options{})); strings.Count(fixed, "\n") != strings.Count(source, "\n") {
			t.Errorf("fixing changed the lines: %q", fixed)
		}
	})
}
