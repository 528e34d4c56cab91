package ir_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/tensor"
)

func Example() {
	negate := &ir.OpDef{Name: "toy.negate", Traits: ir.Pure | ir.SameType, In: []ir.Port{{Name: "x"}}, Out: []ir.Port{{Name: "y"}}}
	block := new(ir.Region).NewBlock(ir.Tensor(ir.F32, ir.Dynamic, 3))
	b := new(ir.Builder).AtEnd(block)

	y := b.New(negate, nil, block.Args[0])
	fmt.Println(y.Type, block.Args[0].HasOneUse())
	fmt.Println(ir.VerifyOp(b.New(negate, ir.Tensor(ir.I32, 2, 3), y).Op()))
	// Output:
	// tensor<?x3xf32> true
	// error: 'toy.negate' op requires the same type for all operands and results
}

func read(t *testing.T, text string) *ir.Op {
	t.Helper()
	module, err := irparse.Parse(&ir.Source{Name: "t", Text: []byte(text)}, irparse.Options{Dialects: all.Dialects(), AllowUnregistered: true})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return module
}

// A block dominates another exactly if leaving it out cuts the other off from the entry.
func TestDominanceOnRandomGraphs(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for range 300 {
		n := 3 + random.IntN(6)
		definer, user := 1+random.IntN(n-1), 1+random.IntN(n-1)
		edges := make([][2]int, n)
		var text strings.Builder
		text.WriteString("func.func @f(%c: i1) {\n")
		for i := range edges {
			edges[i] = [2]int{1 + random.IntN(n-1), 1 + random.IntN(n-1)}
			if i > 0 {
				fmt.Fprintf(&text, "^b%d:\n", i)
			}
			if i == definer {
				text.WriteString("%v = arith.constant 1 : i32\n")
			}
			if i == user {
				text.WriteString("\"toy.use\"(%v) : (i32) -> ()\n")
			}
			fmt.Fprintf(&text, "cf.cond_br %%c, ^b%d, ^b%d\n", edges[i][0], edges[i][1])
		}
		reached := []int{0}
		for i := 0; i < len(reached); i++ {
			for _, to := range edges[reached[i]] {
				if to != definer && !slices.Contains(reached, to) {
					reached = append(reached, to)
				}
			}
		}
		if err := ir.Verify(read(t, text.String()+"}")); (err != nil) != slices.Contains(reached, user) {
			t.Fatalf("got %v for\n%s", err, &text)
		}
	}
}

const loop = `func.func @f(%n: i32, %go: i1) -> i32 {
  cf.br ^head(%n : i32)
^exit:
  return %next : i32
^head(%i: i32):
  %next = arith.subi %i, %n : i32
  "toy.scope"() ({ "toy.use"(%next) : (i32) -> () }) : () -> ()
  cf.cond_br %go, ^head(%next : i32), ^exit
}`

func TestACloneIsEqualAndSharesNothing(t *testing.T) {
	module := read(t, loop)
	text, clone := string(irparse.Print(module)), module.Clone()
	if err := ir.Verify(clone); err != nil || string(irparse.Print(clone)) != text {
		t.Fatalf("%v\n%s", err, irparse.Print(clone))
	}
	if !ir.Equivalent(module, clone) {
		t.Error("the clone is not equivalent")
	}
	for op := range clone.Walk() {
		if op.Name() == "arith.subi" {
			op.SetIns(op.In(1), op.In(0))
		}
	}
	if ir.Equivalent(module, clone) || string(irparse.Print(module)) != text {
		t.Error("a change to the clone should show there alone")
	}
}

func TestShapeArithmetic(t *testing.T) {
	typ := func(shape string) *ir.Type {
		parsed, err := irparse.ParseType("tensor<"+shape+"xf32>", nil)
		if err != nil {
			t.Fatal(err)
		}
		return parsed
	}
	for _, c := range [][4]string{
		{"?x3", "2x?", "2x3", "2x3"},
		{"1x?", "?x1", "?x?", "1x1"},
		{"4", "3x1", "3x4", ""},
		{"*", "2", "*", "2"},
		{"2", "3", "", ""},
	} {
		for i, merge := range []func(a, b *ir.Type) *ir.Type{ir.Broadcast, ir.Refine} {
			var want *ir.Type
			if c[2+i] != "" {
				want = typ(c[2+i])
			}
			if got := merge(typ(c[0]), typ(c[1])); got != want || merge(typ(c[1]), typ(c[0])) != want {
				t.Errorf("%v, case %d: got %v", c, i, got)
			}
		}
	}
}

func TestEqualElementsAreStoredAlike(t *testing.T) {
	listed, splat := ir.Dense(tensor.Of([]float32{2, 2, 2}, 3)), ir.Splat(ir.Tensor(ir.F32, 3), 2)
	if !listed.Splat || !ir.AttrEqual(listed, splat) || ir.HashAttr(listed) != ir.HashAttr(splat) {
		t.Errorf("%s is not %s", ir.AttrString(listed), ir.AttrString(splat))
	}
	huge := ir.Splat(ir.Tensor(ir.F32, 1e6, 1e6), 2)
	if err := tensor.Try(func() { huge.Tensor() }); err == nil || huge.Readable() {
		t.Error("a splat of 10^12 elements should be refused")
	}
}
