package tf_test

import (
	"fmt"
	"testing"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

func Example() {
	block := new(ir.Region).NewBlock(ir.Tensor(ir.F32, ir.Dynamic, 3))
	b := tf.Builder{Builder: new(ir.Builder).AtEnd(block)}
	sums := b.Reduce(tf.Sum, block.Args[0], b.Ints(ir.I64, -1), true)
	fmt.Println(sums.Type, ir.AttrString(tf.DerivedAttrs(sums.Op())))
	fmt.Println(tf.Evaluate(b.Call(tf.FloorMod, b.Ints(ir.I32, -7, 7), b.Int(ir.I32, 3))))
	// Output:
	// tensor<?x1xf32> {T = f32, Tidx = i64}
	// [2, 1]
}

func TestProtoAttr(t *testing.T) {
	for _, c := range []struct {
		elem       *ir.Type
		text, want string
	}{
		{ir.I16, `tensor_shape { dim { size: 3 } } tensor_content: "\001\000\'\000\377\377"`, "[1, 39, -1]"},
		{ir.F32, `float_val: -1.5e-3 float_val: -inf`, "[-0.0015, -Inf, -Inf]"},
		{ir.I64, `int64_val: -9223372036854775808`, "[-9223372036854775808, -9223372036854775808, -9223372036854775808]"},
		{ir.F16, `half_val: 15360`, "[1, 1, 1]"},
		{ir.C64, `scomplex_val: 1 scomplex_val: -2`, "[(1-2i), (1-2i), (1-2i)]"},
		{ir.String, `string_val: "a\\" string_val: "b"`, `["a\\", "b", "b"]`},
		{ir.I1, `dtype: DT_BOOL`, "[false, false, false]"},
		{ir.I32, `tensor_content: "\001"`, "a tensor_proto of 1 bytes does not fill tensor<3xi32>"},
		{ir.I32, `tensor_content: "\001`, "in a tensor_proto: literal not terminated"},
	} {
		var got string
		attr := tf.ProtoAttr{Type: ir.Tensor(c.elem, 3), Text: "tftensor$" + c.text}
		if err := tensor.Try(func() { got = attr.Tensor().String() }); err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.text, got, c.want)
		}
	}
}

func FuzzProtoAttr(f *testing.F) {
	f.Add(`float_val: -1.5 tensor_content: "\001"`)
	f.Fuzz(func(t *testing.T, text string) {
		var got *tensor.Tensor
		if tensor.Try(func() { got = tf.ProtoAttr{Type: ir.Tensor(ir.F32, 2), Text: text}.Tensor() }) == nil && len(got.Bytes) != 8 {
			t.Errorf("got %d bytes for two floats", len(got.Bytes))
		}
	})
}

// TestDeclarations checks what the tables could get wrong without any op being run.
func TestDeclarations(t *testing.T) {
	for _, family := range tf.Dialect.Ops {
		for _, def := range family {
			if tf.Dialect.Lookup(def.Name) != def {
				t.Errorf("%s is declared twice", def.Name)
			}
			for _, a := range def.Attrs {
				if a.Default != nil && !a.Kind.Accepts(a.Default) {
					t.Errorf("%s refuses the default of %s", def.Name, a.Name)
				}
			}
			for _, d := range tf.InfoOf(def).Derived {
				if d.Result && d.Port >= len(def.Out) || !d.Result && d.Port >= len(def.In) {
					t.Errorf("%s derives %s from a port that it lacks", def.Name, d.Name)
				}
			}
		}
	}
}
