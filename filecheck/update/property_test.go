package update_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/filecheck"
	"github.com/assay/assay/filecheck/update"
)

var cases = flag.Uint64("cases", 200, "how many programs the property tests try")

// op is a line of a random program. Its operands are ids, of ops or (0 and 1) of parameters.
type op struct {
	id, a, b   int
	name, attr string
}

type program []op

func randomProgram(r *rand.Rand) (p program) {
	for id := 2; id < 5+r.IntN(8); id++ {
		name := []string{"add", "mul", "sub", "maximum", "pow"}[r.IntN(5)]
		p = append(p, op{id: id, a: r.IntN(id), b: r.IntN(id), name: name})
	}
	return p
}

// lines prints the ops, given how to write a value's definition and its use.
func (p program) lines(def, use func(id int) string) (lines []string) {
	for _, o := range p {
		lines = append(lines, fmt.Sprintf("%s = tfl.%s %s, %s %s: tensor<4xf32>", def(o.id), o.name, use(o.a), use(o.b), o.attr))
	}
	return lines
}

// String numbers the values in order, as a compiler would.
func (p program) String() string {
	name := func(id int) string {
		if id < 2 {
			return fmt.Sprint("%arg", id)
		}
		return fmt.Sprint("%", slices.IndexFunc(p, func(o op) bool { return o.id == id }))
	}
	return "func.func @f(%arg0: f32, %arg1: f32) {\n  " + strings.Join(p.lines(name, name), "\n  ") + "\n  return\n}\n"
}

func (p program) checks(r *rand.Rand, allNext bool) string {
	s := "// CHECK-LABEL: func @f(\n// CHECK-SAME: %[[V0:.*]]: f32, %[[V1:.*]]: f32)\n"
	def := func(id int) string { return fmt.Sprintf("%%[[V%d:.*]]", id) }
	use := func(id int) string { return fmt.Sprintf("%%[[V%d]]", id) }
	for _, line := range p.lines(def, use) {
		if r.IntN(3) == 0 {
			line = strings.Replace(line, "4x", "{{[0-9]+}}x", 1)
		}
		if allNext || r.IntN(2) == 0 {
			s += "// CHECK-NEXT: " + line + "\n"
		} else {
			s += "// a comment\n// CHECK: " + line + "\n"
		}
	}
	return s + "// CHECK-NEXT: return\n"
}

// differing counts the lines of a that b lacks, whatever their suffix.
func differing(a, b string) (n int) {
	a, b = strings.ReplaceAll(a, "-NEXT", ""), strings.ReplaceAll(b, "-NEXT", "")
	for line := range strings.Lines(a) {
		if !strings.Contains(b, line) {
			n++
		}
	}
	return n
}

func TestMendChangesOnlyWhatChanged(t *testing.T) {
	mended := map[string]int{}
	for seed := range *cases {
		r := rand.New(rand.NewPCG(seed, 1))
		before := randomProgram(r)
		change := []string{"rename", "attribute", "insert", "reorder"}[seed%4]
		checks, after, i := before.checks(r, change == "insert" || r.IntN(2) == 0), slices.Clone(before), r.IntN(len(before)-1)
		lost, gained := 1, 1
		switch change {
		case "rename":
			after[i].name = "squared_difference"
		case "attribute":
			after[i].attr = `{fused = "RELU"} `
		case "insert":
			after, lost = slices.Insert(after, i, op{id: 99, a: 0, b: 1, name: "div"}), 0
		case "reorder":
			x, y := after[i], after[i+1]
			if y.a == x.id || y.b == x.id || x.name == y.name && x.a == y.a && x.b == y.b {
				continue
			}
			after[i], after[i+1], lost, gained = y, x, 0, 0
		}
		if filecheck.Match(checks, before.String()) != nil || filecheck.Match(checks, after.String()) == nil {
			continue
		}
		mended[change]++
		calls := []update.Call{{Input: after.String()}}
		got, err := update.Mend(t.Context(), checks, calls)
		again, _ := update.Mend(t.Context(), got, calls)
		fault := ""
		switch {
		case err != nil:
			fault = err.Error()
		case filecheck.Match(got, after.String()) != nil:
			fault = "fails on the new output"
		case filecheck.Match(got, before.String()) == nil:
			fault = "passes on the old output"
		case differing(checks, got) > lost || differing(got, checks) > gained:
			fault = "changed too much"
		case again != got:
			fault = "changed again"
		}
		if fault != "" {
			t.Errorf("seed %d, %s: %s\n%s\n%s\n%s", seed, change, fault, checks, after, got)
		}
	}
	if t.Log(mended); len(mended) != 4 {
		t.Error("some kind of change was never tried")
	}
}

func TestGeneratedChecksSeeSwappedOperands(t *testing.T) {
	for seed := range *cases {
		r := rand.New(rand.NewPCG(seed, 2))
		p := randomProgram(r)
		calls := []update.Call{{Input: "module {\n" + p.String() + "}\n"}}
		test, err := update.Generate("// RUN: x\n"+p.String(), calls)
		if err == nil {
			err = filecheck.Match(test, p.String())
		}
		if again, _ := update.Generate(test, calls); err != nil || again != test {
			t.Fatalf("seed %d: %v\n%s\n%s", seed, err, test, again)
		}
		for i, o := range p {
			swapped := slices.Clone(p)
			if swapped[i].a, swapped[i].b = o.b, o.a; o.a != o.b && filecheck.Match(test, swapped.String()) == nil {
				t.Fatalf("seed %d: the checks pass\n%s\n%s", seed, swapped, test)
			}
		}
	}
}
