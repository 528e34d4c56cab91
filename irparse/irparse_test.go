package irparse_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
)

func options() irparse.Options {
	return irparse.Options{Dialects: std.Dialects(), AllowUnregistered: true}
}

func load(text string) (*ir.Op, error) {
	module, err := irparse.Parse(&ir.Source{Name: "in", Text: []byte(text)}, options())
	if err != nil {
		return nil, err
	}
	return module, ir.Verify(module)
}

func parse(t interface{ Fatalf(string, ...any) }, text string) *ir.Op {
	module, err := load(text)
	if err != nil {
		t.Fatalf("%s\nin:\n%s", irparse.Explain(err), text)
	}
	return module
}

func Example() {
	source := &ir.Source{Name: "half.mlir", Text: []byte(`
		func.func @half() -> f32 {
		  %x = arith.constant 0.5 : f32
		  func.return %x : f32
		}`)}
	module, err := irparse.Parse(source, irparse.Options{Dialects: std.Dialects()})
	if err == nil {
		err = ir.Verify(module)
	}
	if err != nil {
		fmt.Print(irparse.Explain(err))
		return
	}
	fmt.Printf("%s", irparse.Print(module))
	// Output:
	// module {
	//   func.func @half() -> f32 {
	//     %cst = arith.constant 5.000000e-01 : f32
	//     return %cst : f32
	//   }
	// }
}

// Each right-hand side is what mlir-opt 22 prints.
var spellings = [][2]string{
	{`0.1 : f32`, `1.000000e-01 : f32`},
	{`0.123456789 : f32`, `0.123456791 : f32`},
	{`0.7 : f32`, `0.699999988 : f32`},
	{`16777217.0 : f32`, `0x4B800000 : f32`},
	{`1.2345678e-5 : f32`, `1.23456784E-5 : f32`},
	{`0x7F800001 : f32`, `0x7F800001 : f32`},
	{`1.0e39 : f32`, `0x7F800000 : f32`},
	{`-0.0 : f16`, `-0.000000e+00 : f16`},
	{`1.0e-320`, `9.999880e-321 : f64`},
	{`1000.0 : f8E4M3FN`, `0x7F : f8E4M3FN`},
	{`0.3 : f4E2M1FN`, `5.000000e-01 : f4E2M1FN`},
	{`0.1 : f80`, `0.100000000000000005551 : f80`},
	{`255 : i8`, `-1 : i8`},
	{`1 : i1`, `true`},
	{`0xFFFFFFFFFFFFFFFF : ui64`, `18446744073709551615 : ui64`},
	{`-170141183460469231731687303715884105728 : i128`, `-170141183460469231731687303715884105728 : i128`},
	{`[1, 2.0, 3 : i32, 0x7FF0000000000000 : f64]`, `[1, 2.000000e+00, 3 : i32, 0x7FF0000000000000 : f64]`},
	{`"a\n\"\\é"`, `"a\0A\22\\\C3\A9"`},
	{`{b, "a b" = unit, c = @x::@"y z"}`, `{"a b", b, c = @x::@"y z"}`},
	{`dense<[[1, 1], [1, 1]]> : tensor<2x2xi32>`, `dense<1> : tensor<2x2xi32>`},
	{`dense<"0x0F07"> : tensor<2xi4>`, `dense<[-1, 7]> : tensor<2xi4>`},
	{`dense<"0x05"> : tensor<3xi1>`, `dense<[true, false, true]> : tensor<3xi1>`},
	{`dense<[[], []]> : tensor<2x0xf32>`, `dense<> : tensor<2x0xf32>`},
	{`dense<[">", "\"//"]> : tensor<2x!toy.s>`, `dense<[">", "\22//"]> : tensor<2x!toy.s>`},
	{"dense<[1, // >\n 2]> : tensor<2xi128>", `dense<[1, 2]> : tensor<2xi128>`},
	{`dense<(1, -2)> : tensor<complex<i8>>`, `dense<(1,-2)> : tensor<complex<i8>>`},
	{`dense<1.0> : tensor<1000000x1000000xf32>`, `dense<1.000000e+00> : tensor<1000000x1000000xf32>`},
	{`sparse<[[0, 1]], [5]> : tensor<2x2xi8>`, `sparse<[[0, 1]], 5> : tensor<2x2xi8>`},
	{`array<i1: true, false>`, `array<i1: true, false>`},
	{`affine_map<(i, j)[n] -> (2 + i + 3, n + j, i - j * 2, -(i + j), 7 mod 4)>`, `affine_map<(d0, d1)[s0] -> (d0 + 5, d1 + s0, d0 - d1 * 2, -(d0 + d1), 3)>`},
	{`affine_set<(i) : (i <= 9, i == 0)>`, `affine_set<(d0) : (-d0 + 9 >= 0, d0 == 0)>`},
	{`memref<0x4xf32, affine_map<(i, j) -> (i, j)>, 0>`, `memref<0x4xf32>`},
	{`vector<2x[4]xf32>`, `vector<2x[4]xf32>`},
	{`(() -> ()) -> (() -> i1)`, `(() -> ()) -> (() -> i1)`},
	{`#toy<pretty<1>>`, `#toy.pretty<1>`},
	{`!toy<"a>b" -> c>`, `!toy<"a>b" -> c>`},
	{`!quant.uniform<u8<0:255>:f32:1, {0.5:0, 2.0:3}>`, `!quant.uniform<u8:f32:1, {5.000000e-01,2.000000e+00:3}>`},
	{`loc(fused["a", unknown, fused["a", "b":1:2 to :9]])`, `loc(fused["a", "b":1:2 to :9])`},
}

func TestSpellings(t *testing.T) {
	for _, c := range spellings {
		for _, text := range c {
			a, err := irparse.ParseAttr(text, std.Dialects())
			if err != nil {
				t.Errorf("%s: %v", text, err)
			} else if got := ir.AttrString(a); got != c[1] {
				t.Errorf("%s prints as %s, want %s", text, got, c[1])
			}
		}
	}
}

var mistakes = [][2]string{
	{`"a.b"() {x = !0<a<>>} : () -> ()`, `in:1:14: error: invalid dialect namespace '0'`},
	{`"a.b"() {x = #a-b.c} : () -> ()`, `in:1:14: error: invalid dialect namespace 'a-b'`},
	{`toy.op %x`, `in:1:1: error: custom op 'toy.op' is unknown; have the compiler print it with -mlir-print-op-generic`},
	{`"func.fun"() : () -> ()`, `did you mean 'func.func'?`},
	{`"a.b"(%x) : (i1) -> ()`, `in:1:7: error: use of undeclared SSA value name`},
	{"%x = \"a.b\"() : () -> i1\n%x = \"a.b\"() : () -> i1", `in:2:1: error: redefinition of SSA value '%x'`},
	{"%x = \"a.b\"() : () -> i1\n\"a.b\"(%x) : (i8) -> ()", `in:2:7: error: use of value '%x' expects different type than prior uses: 'i8' vs 'i1'`},
	{"%x = \"a.b\"() : () -> i1\n\"a.b\"(%x#1) : (i1) -> ()", `reference to invalid result number`},
	{`%x:2 = "a.b"() : () -> i1`, `operation defines 1 results but was provided 2 to bind`},
	{"\"a.b\"() // c\n\n", `in:1:8: error: expected ':' followed by operation type`},
	{`"a.b"()[^x] : () -> ()`, `reference to an undefined block`},
	{`"a.b"() {a, a} : () -> ()`, `duplicate key 'a'`},
	{`"a.b"() : () -> () loc(#l)`, `location alias was never defined`},
	{`#a = 256 : i8`, `in:1:6: error: integer constant out of range`},
	{`#a = 1 : f32`, `add a trailing dot`},
	{`#a = "x`, `expected '"' in string literal`},
	{`#a = dense<[1, 2]> : tensor<3xi8>`, `inferred shape of elements literal ([2]) does not match type ([3])`},
	{`#a = dense<[[1], 2]> : tensor<2x1xi8>`, `ranks are not consistent`},
	{`#a = dense<[1]> : tensor<1000000000000xi64>`, `does not match type`},
	{`#a = dense<"0x0102"> : tensor<3xi8>`, `hex data size is invalid`},
	{`#a = dense<"0x0102030g"> : tensor<4xi8>`, `hex digits`},
	{`#a = sparse<[[2]], [1]> : tensor<2xi8>`, `sparse index #0 is not contained`},
	{`!a = tensor<99999999999999999999xf32>`, `invalid dimension`},
	{"func.func @f() {\n  \"a.b\"(%x) : (i1) -> ()\n  %x = arith.constant true\n  return\n}", `in:2:3: error: operand #0 does not dominate this use`},
	{"ML\xEFR\x0d", `bytecode`},
}

func TestMistakes(t *testing.T) {
	for _, c := range mistakes {
		if _, err := load(c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s\ngave  %v\nwant  %s", c[0], err, c[1])
		}
	}
}

func TestLimits(t *testing.T) {
	chain := func(first, next string, n int) string {
		for i := range n {
			first += "\n" + fmt.Sprintf(next, i+1, i)
		}
		return first
	}
	const many = 100_000
	for name, c := range map[string][2]string{
		"regions":   {strings.Repeat(`"a.b"() ({`, many), "nesting is deeper"},
		"arrays":    {"#a = " + strings.Repeat("[", many), "nesting is deeper"},
		"dicts":     {"#a = " + strings.Repeat("{a = ", many), "nesting is deeper"},
		"types":     {"!a = " + strings.Repeat("tuple<(", many), "nesting is deeper"},
		"elements":  {"#a = dense<" + strings.Repeat("[", many) + "> : tensor<i1>", "nesting is deeper"},
		"locations": {"#a = loc(" + strings.Repeat("callsite(", many), "nesting is deeper"},
		"affine":    {"#a = affine_map<(i) -> (" + strings.Repeat("i + ", many), "nesting is deeper"},
		"chain":     {chain("#a0 = 1", "#a%d = [#a%d]", 2000), "nesting is deeper"},
		"doubling":  {chain("#a0 = 1", "#a%d = [#a%d, #a%[2]d]", 80), "more than the whole input"},
		"uses":      {chain("!a0 = i1", "!a%d = tuple<!a%d, !a%[2]d>", 17) + "\n\"a.b\"() : () -> tuple<" + strings.Repeat("!a17, ", many) + "i1>", "more than the whole input"},
	} {
		if _, err := load(c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: got %.200v, want %q", name, err, c[1])
		}
	}
}

func TestFilesAsSaved(t *testing.T) {
	const clean = "// a comment\nfunc.func @f(%x: i1) -> i1 { // another\n  return %x : i1\n}\n"
	want := string(irparse.Print(parse(t, clean)))
	for _, text := range []string{"\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), clean + "// no newline"} {
		if got := string(irparse.Print(parse(t, text))); got != want {
			t.Errorf("%q prints as\n%s", text, got)
		}
	}
}

func TestExplainShowsPartOfALongLine(t *testing.T) {
	_, err := load("#a = [" + strings.Repeat("1, ", 10_000) + "?, " + strings.Repeat("1, ", 10_000) + "]")
	lines := strings.Split(irparse.Explain(err), "\n")
	if caret := strings.Index(lines[2], "^"); len(lines[1]) > 500 || !strings.HasPrefix(lines[1][caret:], " ?") {
		t.Errorf("got\n%s", strings.Join(lines, "\n"))
	}
}

func TestUTF16IsNamed(t *testing.T) {
	_, err := irparse.Parse(&ir.Source{Name: "f", Text: []byte("\xFF\xFE/\x00/\x00")}, irparse.Options{Dialects: all.Dialects()})
	if got, want := irparse.Explain(err), "f:1:1: error: the file is in UTF-16; save it as UTF-8\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
