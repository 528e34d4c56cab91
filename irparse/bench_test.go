package irparse_test

import (
	"encoding/hex"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
)

// workloads returns modules that stress ops, decimal weights and hexadecimal ones.
func workloads() [][2]string {
	r := rand.New(rand.NewPCG(1, 2))
	module := func(n int, op func(b *strings.Builder, i int)) string {
		var b strings.Builder
		b.WriteString("func.func @main(%v0: tensor<1x28x28x8xf32>) {\n")
		for i := range n {
			op(&b, i)
		}
		return b.String() + "  return\n}\n"
	}
	return [][2]string{
		{"ops", module(100_000, func(b *strings.Builder, i int) {
			const t = "tensor<1x28x28x8xf32>"
			fmt.Fprintf(b, "  %%v%d = \"toy.op%d\"(%%v%d, %%v%d) {padding = \"SAME\", strides = [1, %d, 1, 1]} : (%s, %[6]s) -> %[6]s\n",
				i+1, i%7, i, max(i-r.IntN(9), 0), r.IntN(3), t)
		})},
		{"decimal", module(5_000, func(b *strings.Builder, i int) {
			fmt.Fprintf(b, "  %%c%d = arith.constant dense<[0.0", i)
			for range 95 {
				fmt.Fprintf(b, ", %.7e", r.NormFloat64()/10)
			}
			b.WriteString("]> : tensor<96xf32>\n")
		})},
		{"hex", module(8, func(b *strings.Builder, i int) {
			data := make([]byte, 1<<20)
			_, _ = rand.NewChaCha8([32]byte{byte(i)}).Read(data)
			fmt.Fprintf(b, "  %%c%d = arith.constant dense<\"0x%s\"> : tensor<%dxf32>\n", i, hex.EncodeToString(data), len(data)/4)
		})},
	}
}

func BenchmarkParse(b *testing.B) {
	for _, w := range workloads() {
		source := &ir.Source{Text: []byte(w[1])}
		b.Run(w[0], func(b *testing.B) {
			b.SetBytes(int64(len(source.Text)))
			for b.Loop() {
				if _, err := irparse.Parse(source, options()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkPrint(b *testing.B) {
	for _, w := range workloads() {
		module := parse(b, w[1])
		b.Run(w[0], func(b *testing.B) {
			b.SetBytes(int64(len(w[1])))
			for b.Loop() {
				if err := (irparse.Style{}).Write(io.Discard, module); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
