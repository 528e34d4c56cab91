package numerics

import (
	"hash/crc32"
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// Noise says what rounding could do. In the two cases here it is known that rounding is no excuse.

// rounds reports whether op may round a number that is not an integer.
func rounds(op *ir.Op) bool {
	fractional := func(v *ir.Value) bool { return v.Type.Holds(ir.IsFloat | ir.IsComplex | ir.IsQuant) }
	return !op.Has(ir.ConstantLike|ir.Terminator) && inexact(op) &&
		(slices.ContainsFunc(op.Outs(), fractional) || slices.ContainsFunc(op.Ins(), fractional))
}

// inexcusable returns the gaps that stand whatever noise shows.
func (c *comparison) inexcusable(d *Difference, gaps []gap) []gap {
	switch before, after := c.before, c.after; {
	case before.coarse || after.coarse:
	case before.rounding == 0:
		// An exact program may be given some rounding, but not so much as to lose its values or change an integer.
		return slices.DeleteFunc(slices.Clone(gaps), func(g gap) bool { return !d.Before[g.result].DType.IsInt() && !g.gross() })
	case before.rounding == after.rounding && slices.Equal(before.roundedValues(d.Inputs), after.roundedValues(d.Inputs)):
		// Both rounded alike at every step, so exact ops made the gaps.
		return gaps
	}
	return nil
}

// roundedValues returns a sorted digest of each result that an inexact op gives.
func (s *subject) roundedValues(inputs []*tensor.Tensor) (digests []uint64) {
	_, err := s.run(inputs, nil, func(op *ir.Op, results []*tensor.Tensor) {
		if !rounds(op) {
			return
		}
		for _, t := range results {
			if t != nil {
				digests = append(digests, uint64(crc32.ChecksumIEEE(t.Bytes))<<32|uint64(uint32(len(t.Bytes))))
			}
		}
	})
	if err != nil {
		tensor.Fail(err) // it has just run on this input, so only a cancellation comes here
	}
	slices.Sort(digests)
	return digests
}
