package irparse_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
)

// checkStable holds every style to this: what is printed reads back, and prints the same.
func checkStable(t interface{ Fatalf(string, ...any) }, module *ir.Op) {
	want := irparse.Print(module)
	for _, style := range []irparse.Style{{}, {Generic: true}, {Locations: true}} {
		text := style.Print(module)
		if got := irparse.Print(parse(t, string(text))); !bytes.Equal(got, want) {
			t.Fatalf("%+v printed\n%s\nwhich reads back as\n%s\nand not as\n%s", style, text, got, want)
		}
	}
}

func pick[T any](t *rapid.T, options ...T) T { return rapid.SampledFrom(options).Draw(t, "choice") }

func drawScalar(t *rapid.T) *ir.Type {
	if rapid.Bool().Draw(t, "float") {
		return ir.FloatNamed(pick(t, "f32", "f64", "f16", "bf16", "tf32", "f8E4M3FN", "f8E5M2FNUZ", "f6E2M3FN"))
	}
	return ir.Int(pick(t, 8, 16, 32, 64, 128), pick(t, ir.Signless, ir.Signed, ir.Unsigned))
}

func drawAttr(t *rapid.T, depth int) ir.Attr {
	switch kind := rapid.IntRange(0, 4+min(depth, 2)).Draw(t, "kind"); kind {
	case 0:
		return ir.StringAttr(rapid.SliceOfN(rapid.Byte(), 0, 8).Draw(t, "string"))
	case 1:
		return ir.IntAttr{Type: ir.I64, Value: rapid.Int64().Draw(t, "int")}
	case 2:
		return ir.FloatAttr{Type: ir.F64, Value: math.Float64frombits(rapid.Uint64().Draw(t, "bits"))}
	case 3:
		return ir.SymbolAttr(rapid.String().Draw(t, "symbol"))
	case 4:
		typ := ir.Tensor(drawScalar(t), rapid.SliceOfN(rapid.IntRange(0, 6), 0, 3).Draw(t, "shape")...)
		size, width := ir.ElementSize(typ.Elem), typ.Elem.Width
		data := rapid.SliceOfN(rapid.Byte(), typ.Len()*size, typ.Len()*size).Draw(t, "data")
		for i := range data {
			data[i] &= byte(1<<min(max(width-i%size*8, 0), 8) - 1)
		}
		return ir.DenseRaw(typ, data, nil)
	case 5:
		return ir.ArrayAttr{drawAttr(t, depth-1), drawAttr(t, depth-1)}
	}
	return ir.NewDict(ir.Named("k"+rapid.String().Draw(t, "key"), drawAttr(t, depth-1)))
}

func TestAttributesSurviveText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := drawAttr(t, 3)
		got, err := irparse.ParseAttr(ir.AttrString(want), nil)
		if err != nil || !ir.AttrEqual(got, want) {
			t.Fatalf("%s reads back as %v, %v", ir.AttrString(want), got, err)
		}
	})
}

func TestEveryHalfSurvivesText(t *testing.T) {
	for _, typ := range []*ir.Type{ir.F16, ir.BF16} {
		array := ir.DenseArrayAttr{Elem: typ}
		for bits := range uint64(1 << 16) {
			array.Floats = append(array.Floats, ir.FloatFromBits(bits, typ))
		}
		back, err := irparse.ParseAttr(ir.AttrString(array), nil)
		if err != nil {
			t.Fatal(err)
		}
		for bits, x := range back.(ir.DenseArrayAttr).Floats {
			if got := ir.FloatBits(x, typ); got != uint64(bits) {
				t.Fatalf("%v %#x reads back as %#x", typ, bits, got)
			}
		}
	}
}

func fillBlock(t *rapid.T, block *ir.Block, visible []*ir.Value, depth int) {
	b := new(ir.Builder).AtEnd(block)
	visible = append(visible[:len(visible):len(visible)], block.Args...)
	for range rapid.IntRange(0, 4).Draw(t, "ops") {
		visible = append(visible, b.Constant(std.Constant, pick[ir.Attr](t, ir.I32Attr(-1), ir.F32Attr(2), ir.BoolAttr(true))))
		results := make([]*ir.Type, rapid.IntRange(0, 3).Draw(t, "results"))
		for i := range results {
			results[i] = ir.Tensor(drawScalar(t), pick(t, 1, ir.Dynamic))
		}
		op := b.Op(ir.UndeclaredOp("toy.op"), results, []*ir.Value{pick(t, visible...)}, ir.NewDict(ir.Named("a", drawAttr(t, 1))))
		for range rapid.IntRange(0, min(depth, 2)).Draw(t, "regions") {
			fillBlock(t, op.AddRegion(nil).NewBlock(results...), visible, depth-1)
		}
		visible = append(visible, op.Outs()...)
	}
}

func TestProgramsSurviveText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		module := std.NewModule(ir.Loc{})
		fillBlock(t, module.Body(), nil, 2)
		checkStable(t, module)
	})
}

func FuzzParse(f *testing.F) {
	for _, c := range spellings {
		f.Add(fmt.Sprintf(`"a.b"() {x = %s} : () -> ()`, c[0]))
	}
	for _, c := range mistakes {
		f.Add(c[0])
	}
	f.Add(`#l = loc("a")
		func.func @f(%c: i1, %x: tensor<?xf32> {a.b} loc(#l)) -> (index {a.c}) {
		  %0 = arith.constant 0 : index
		  %r:2 = "a.b"() <{p = dense_resource<r> : tensor<i8>}> ({ ^bb0(%y: i1): }) : () -> (i1, i1) loc(#later)
		  cf.cond_br %r#1, ^a(%0 : index), ^b
		^b:
		  %d = tensor.dim %x, %0 : tensor<?xf32>
		  %e = arith.cmpi slt, %d, %0 : index
		  cf.br ^a(%d : index)
		^a(%n: index):
		  return %n : index
		}
		#later = loc(callsite(#l at "f":1:2))
		{-# dialect_resources: {builtin: {r: "0x0100000007"}} #-}`)
	f.Fuzz(func(t *testing.T, text string) {
		module, err := load(text)
		if err == nil {
			// Affine maps are simplified a step at a time, so only a second reading must be stable.
			checkStable(t, parse(t, string(irparse.Print(module))))
		} else if report := irparse.Explain(err); !strings.Contains(report, "in:") || strings.Contains(err.Error(), "runtime error") {
			t.Fatalf("no clear, located error: %s", report)
		}
	})
}
