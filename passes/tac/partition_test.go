package tac

import (
	"math/rand/v2"
	"testing"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
)

func TestPartsAreContiguousAndInOrder(t *testing.T) {
	random, scalar := rand.New(rand.NewPCG(3, 4)), ir.Tensor(ir.F32)
	for trial := range 3000 {
		var b ir.Builder
		fn := std.NewFunc(&b, "f", []*ir.Type{scalar}, nil)
		values, kinds := []*ir.Value{fn.Body().Args[0]}, map[*ir.Op]string{}
		b.AtEnd(fn.Body())
		for range 2 + random.IntN(30) {
			v := b.New(tfl.Maximum, scalar, values[random.IntN(len(values))], values[random.IntN(len(values))])
			values, kinds[v.Op()] = append(values, v), []string{"", "A", "B", "C"}[random.IntN(4)]
		}
		b.Op(std.Return, nil, nil, nil)
		for _, parts := range partition(fn.Body(), func(op *ir.Op) string { return kinds[op] }) {
			for _, p := range parts {
				for i, op := range p.ops[1:] {
					if op.Prev() != p.ops[i] || kinds[op] != kinds[p.ops[0]] {
						t.Fatalf("trial %d: a part is broken up or mixed", trial)
					}
				}
			}
		}
		if err := ir.Verify(fn); err != nil {
			t.Fatalf("trial %d: %v", trial, err)
		}
	}
}
