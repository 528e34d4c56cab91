package interp_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/interp"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// load returns a program of the first function in a text.
func load(text string) *interp.Program {
	module, err := irparse.Parse(&ir.Source{Name: "a.mlir", Text: []byte(text)}, irparse.Options{Dialects: all.Dialects(), AllowUnregistered: true})
	if err == nil {
		err = ir.Verify(module)
	}
	if err != nil {
		panic(err)
	}
	return interp.New(module.Functions()[0])
}

func Example() {
	p := load(`func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
	  %y = "tfl.square"(%x) : (tensor<?xf32>) -> tensor<?xf32>
	  return %y : tensor<?xf32>
	}`)
	results, err := p.Run(context.Background(), tensor.Of([]float32{1, 2, 3}, 3))
	fmt.Println(results, err)
	// Output: [[1, 4, 9]] <nil>
}

func ints(values ...int32) *tensor.Tensor { return tensor.Of(values, len(values)) }

func expect(t *testing.T, p *interp.Program, want string, args ...*tensor.Tensor) {
	t.Helper()
	if got, err := p.Run(t.Context(), args...); err != nil || fmt.Sprint(got) != want {
		t.Errorf("got %v, %v; want %s", got, err, want)
	}
}

// expand spells out the types of the tests' programs.
var expand = strings.NewReplacer("$I", "tensor<1xi32>", "$B", "tensor<1xi1>", "$F", "tensor<?xf32>", "$R", "tensor<!tf_type.resource>").Replace

const doubleUntil = `func.func @main(%x: $I, %limit: $I) -> $I {
  %r = "tfl.while"(%x) ({
  ^bb0(%a: $I):
    %c = "tfl.less"(%a, %limit) : ($I, $I) -> $B
    "tfl.yield"(%c) : ($B) -> ()
  }, {
  ^bb0(%a: $I):
    %b = tfl.add %a, %a {fused_activation_function = "NONE"} : $I
    "tfl.yield"(%b) : ($I) -> ()
  }) : ($I) -> $I
  return %r : $I
}`

const factorial = `func.func @factorial(%n: $I) -> $I {
  %one = "tfl.pseudo_const"() {value = dense<1> : $I} : () -> $I
  %last = "tfl.equal"(%n, %one) : ($I, $I) -> $B
  %r = "tfl.if"(%last) ({
    "tfl.yield"(%one) : ($I) -> ()
  }, {
    %m = tfl.sub %n, %one {fused_activation_function = "NONE"} : $I
    %rest = func.call @factorial(%m) : ($I) -> $I
    %p = tfl.mul %n, %rest {fused_activation_function = "NONE"} : $I
    "tfl.yield"(%p) : ($I) -> ()
  }) : ($B) -> $I
  return %r : $I
}`

func TestControlFlow(t *testing.T) {
	expect(t, load(expand(doubleUntil)), "[[192]]", ints(3), ints(100))
	expect(t, load(expand(factorial)), "[[120]]", ints(5))
	branches := load(expand(`func.func @main(%c: i1, %a: $I, %b: $I) -> $I {
	  cf.cond_br %c, ^end(%a : $I), ^negate(%b : $I)
	^negate(%x: $I):
	  %n = "tfl.neg"(%x) : ($I) -> $I
	  cf.br ^end(%n : $I)
	^end(%r: $I):
	  return %r : $I
	}`))
	expect(t, branches, "[[1]]", tensor.Of([]bool{true}), ints(1), ints(2))
	expect(t, branches, "[[-2]]", tensor.Of([]bool{false}), ints(1), ints(2))
}

func TestErrors(t *testing.T) {
	one := func(op string) string { return "func.func @main(%x: $I) {\n" + op + "\nreturn\n}" }
	for _, c := range []struct {
		text string
		args []*tensor.Tensor
		tune func(*interp.Program)
		kind error
		says string
	}{
		{doubleUntil, []*tensor.Tensor{ints(0), ints(1)}, func(p *interp.Program) { p.MaxIterations = 50 }, kernels.ErrBudget, "a.mlir:2:8: 'tfl.while' op: the loop has not ended after 50"},
		{doubleUntil, []*tensor.Tensor{ints(0), ints(1)}, func(p *interp.Program) { p.Budget = 10000 }, kernels.ErrBudget, "a.mlir:"},
		{factorial, []*tensor.Tensor{ints(0)}, nil, kernels.ErrBudget, "'func.call' op: calls nest more than"},
		{"func.func @main() {\ncf.br ^a\n^a:\ncf.br ^a\n}", nil, func(p *interp.Program) { p.MaxIterations = 50 }, kernels.ErrBudget, "'cf.br' op: the loop"},
		{one(`"my.op"() : () -> ()`), []*tensor.Tensor{ints(0)}, nil, kernels.ErrUnsupported, "a.mlir:2:1: 'my.op' op"},
		{one(`%y = "tfl.fill"(%x, %x) : ($I, $I) -> tensor<3xi32>`), []*tensor.Tensor{ints(2)}, nil, interp.ErrMismatch, "computed int32[2], but declared tensor<3xi32>"},
		{one(`%y = "tfl.fill"(%x, %x) : ($I, $I) -> tensor<?xi32>`), []*tensor.Tensor{ints(1 << 30)}, nil, kernels.ErrTooLarge, "'tfl.fill' op"},
		{one(`%y = arith.constant dense<1> : tensor<1000xi32>`), []*tensor.Tensor{ints(0)}, func(p *interp.Program) { p.MaxBytes = 100 }, kernels.ErrTooLarge, "'arith.constant' op"},
		{one(`%y = "tfl.gather"(%x, %x) {axis = 0 : i32} : ($I, $I) -> $I`), []*tensor.Tensor{ints(7)}, nil, nil, "'tfl.gather' op: index 7"},
		{one(""), []*tensor.Tensor{ints(1, 2)}, nil, nil, "argument 0 of @main has type tensor<1xi32>, but got int32[2]"},
		{one(""), nil, nil, nil, "@main takes 1 arguments, but got 0"},
	} {
		p := load(expand(c.text))
		if c.tune != nil {
			c.tune(p)
		}
		for range 2 { // a failure leaves the program fit to run
			_, err := p.Run(t.Context(), c.args...)
			if err == nil || c.kind != nil && !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v, want %v that says %q", err, c.kind, c.says)
			}
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p := load(expand(doubleUntil))
	p.After = func(*ir.Op, []*tensor.Tensor) { cancel() }
	if _, err := p.Run(ctx, ints(0), ints(1)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestHooksReplaceValues(t *testing.T) {
	p := load(expand(`func.func @main() -> $I {
	  %c = arith.constant dense<3> : $I
	  %n = "tfl.neg"(%c) : ($I) -> $I
	  return %n : $I
	}`))
	expect(t, p, "[[-3]]")
	p.Before = func(_ *ir.Op, in []*tensor.Tensor) { in[0] = ints(5) }
	expect(t, p, "[[-5]]")
	p.After = func(_ *ir.Op, out []*tensor.Tensor) { out[0] = ints(9) }
	expect(t, p, "[[9]]")
	p.Before, p.After = nil, nil
	expect(t, p, "[[-3]]")
}

func TestStateLastsUntilReset(t *testing.T) {
	p := load(expand(`func.func @main(%x: $I) -> $I {
	  "tfl.call_once"() {session_init_function = "start"} : () -> ()
	  %h = "tfl.var_handle"() {container = "", shared_name = "v"} : () -> $R
	  %old = "tfl.read_variable"(%h) : ($R) -> $I
	  %new = tfl.add %old, %x {fused_activation_function = "NONE"} : $I
	  "tfl.assign_variable"(%h, %new) : ($R, $I) -> ()
	  return %new : $I
	}
	func.func private @start() {
	  %h = "tfl.var_handle"() {container = "", shared_name = "v"} : () -> $R
	  %ten = arith.constant dense<10> : $I
	  "tfl.assign_variable"(%h, %ten) : ($R, $I) -> ()
	  return
	}`))
	expect(t, p, "[[11]]", ints(1))
	expect(t, p, "[[13]]", ints(2))
	p.Reset()
	expect(t, p, "[[13]]", ints(3))
}

// A buffer must outlive every alias of it, every use in a region, and the run that returned it.
func TestReusedBuffersHarmNothing(t *testing.T) {
	text := expand(`func.func @main(%x: $F, %c: $B) -> ($F, $F) {
	  %a = "tfl.neg"(%x) : ($F) -> $F
	  %flat = arith.constant dense<-1> : $I
	  %alias = "tfl.reshape"(%a, %flat) : ($F, $I) -> $F
	  %b = "tfl.square"(%a) : ($F) -> $F
	  %d = "tfl.sqrt"(%b) : ($F) -> $F
	  %e = tfl.sub %d, %alias {fused_activation_function = "NONE"} : $F
	  %f = "tfl.if"(%c) ({
	    %g = tfl.add %b, %e {fused_activation_function = "NONE"} : $F
	    "tfl.yield"(%g) : ($F) -> ()
	  }, {
	    "tfl.yield"(%b) : ($F) -> ()
	  }) : ($B) -> $F
	  %h = "tfl.neg"(%f) : ($F) -> $F
	  %i = tfl.mul %h, %e {fused_activation_function = "NONE"} : $F
	  return %h, %i : $F, $F
	}`)
	p := load(text)
	var results [][]*tensor.Tensor
	for v := range 4 {
		got, err := p.Run(t.Context(), tensor.Of(slices.Repeat([]float32{float32(v)}, 5000), 5000), tensor.Of([]bool{true}, 1))
		if err != nil {
			t.Fatal(err)
		}
		results = append(results, got)
	}
	for i, got := range results {
		v := float64(i)
		if h := -(v*v + 2*v); got[0].Float(4999) != h || got[1].Float(0) != h*2*v {
			t.Errorf("run %d gave %v", i, got)
		}
	}
}

func BenchmarkTinyOps(b *testing.B) {
	const ops = 100
	for name, op := range map[string]string{
		"add":       `tfl.add(%v, %x) {fused_activation_function = "NONE"} : ($T, $T) -> $T`,
		"broadcast": `tfl.mul(%v, %row) {fused_activation_function = "NONE"} : ($T, tensor<2xf32>) -> $T`,
		"tanh":      `"tfl.tanh"(%v) : ($T) -> $T`,
		"transpose": `"tfl.transpose"(%v, %perm) : ($T, tensor<2xi32>) -> $T`,
		"softmax":   `"tfl.softmax"(%v) {beta = 1.0 : f32} : ($T) -> $T`,
		"dense":     `"tfl.fully_connected"(%v, %x, %row) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : ($T, $T, tensor<2xf32>) -> $T`,
	} {
		text := "func.func @main(%x: $T) -> $T {\n%row = arith.constant dense<[1.0, 0.5]> : tensor<2xf32>\n%perm = arith.constant dense<[1, 0]> : tensor<2xi32>\n"
		last := "%x"
		for i := range ops {
			text, last = text+fmt.Sprintf("%%%d = %s\n", i, strings.ReplaceAll(op, "%v", last)), fmt.Sprintf("%%%d", i)
		}
		p, x := load(strings.ReplaceAll(text+"return "+last+" : $T\n}", "$T", "tensor<2x2xf32>")), tensor.Of([]float32{0.1, 0.2, 0.3, 0.4}, 2, 2)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := p.Run(b.Context(), x); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*ops), "ns/tensor-op")
		})
	}
}
