package filecheck_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/assay/assay/filecheck"
)

// workloads give line i of an input of n lines, and its check; j is a shuffle of i.
var workloads = []struct {
	name string
	line func(i, j int) (check, input string)
	opts filecheck.Options
}{
	{name: "literal", line: func(i, _ int) (string, string) {
		line := fmt.Sprintf("    %%%d = arith.addf %%%d, %%arg0 : tensor<4x128xf32>", i+1, i)
		return "CHECK: " + line, line
	}},
	{name: "captures", line: func(i, _ int) (string, string) {
		if i%20 == 0 {
			return fmt.Sprintf("CHECK-LABEL: func @f%d(\nCHECK-SAME: %%[[V0:[^:]*]]:", i), fmt.Sprintf("func @f%d(%%0: f32) {", i)
		}
		return fmt.Sprintf("CHECK-NEXT: %%[[V%d:.*]] = arith.mulf %%[[V%d]], %%[[V0]] : f32", i%20, i%20-1), fmt.Sprintf("  %%%d = arith.mulf %%%d, %%0 : f32", i%20, i%20-1)
	}},
	{name: "numeric", line: func(i, _ int) (string, string) {
		return "CHECK: offset [[#%x,N:N+16]], size [[#]]", fmt.Sprintf("field offset %x, size 16", 16*i+16)
	}, opts: filecheck.Options{Defines: []string{"#%x,N=0"}}},
	{name: "dag", line: func(i, j int) (string, string) {
		return fmt.Sprintf("CHECK-DAG: %%[[C%d:.*]] = arith.constant %d : i64", j, j*7919), fmt.Sprintf("%%c%d = arith.constant %d : i64", i, i*7919)
	}},
	{name: "dag-alike", line: func(i, _ int) (string, string) {
		return fmt.Sprintf("CHECK-DAG: %%[[C%d:.*]] = memref.alloc()", i), fmt.Sprintf("%%%d = memref.alloc()", i)
	}},
	{name: "many-nots", line: func(i, _ int) (string, string) {
		return fmt.Sprintf("CHECK-NOT: call @removed%d(", i), fmt.Sprintf("call @kept%d()", i)
	}},
	{name: "implicit-not", line: func(i, _ int) (string, string) {
		return fmt.Sprintf("CHECK: @g%d ", i), fmt.Sprintf("global @g%d : tensor<4xf32> = dense<1.0>", i)
	}, opts: filecheck.Options{ImplicitCheckNot: []string{"memref.alloc", "{{cast|empty}}", `{{[a-z]+\.poison}}`}}},
	{name: "alternatives", line: func(i, _ int) (string, string) {
		return "CHECK: {{(load|store)( volatile)?}} {{i(8|16|32)}}, {{([a-z]+, )*}}align", "  store volatile i32, ptr, p, align 4"
	}},
	{name: "sweep", line: func(i, _ int) (string, string) {
		return "CHECK: [[X:[a-z]*|=]] %[[#]],", fmt.Sprintf("%%r = add %%%d, 1", i)
	}},
	{name: "backrefs", line: func(i, _ int) (string, string) {
		return "CHECK: add [[R:r[0-9]+]], [[R]], {{.*}}", fmt.Sprintf("add r%d, r%[1]d, 1", i)
	}},
}

// BenchmarkMatch compiles and matches at sizes ten times apart: the throughput should not fall.
func BenchmarkMatch(b *testing.B) {
	for _, w := range workloads {
		for _, n := range []int{10, 10_000, 100_000} {
			b.Run(fmt.Sprint(w.name, "/", n), func(b *testing.B) {
				var checks, input strings.Builder
				for i, j := range rand.New(rand.NewPCG(1, 1)).Perm(n) {
					check, line := w.line(i, j)
					checks.WriteString("// " + check + "\n")
					input.WriteString(line + "\n")
				}
				b.SetBytes(int64(checks.Len() + input.Len()))
				b.ReportAllocs()
				for b.Loop() {
					c, err := filecheck.Compile("c", checks.String(), w.opts)
					if err == nil {
						err = c.Match(input.String())
					}
					if err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
