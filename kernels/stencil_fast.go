package kernels

import (
	"math"
	"slices"

	"github.com/assay/assay/kernels/internal/fixed"
	"github.com/assay/assay/kernels/internal/grid"
	"github.com/assay/assay/kernels/internal/packed"
	"github.com/assay/assay/kernels/internal/simd"
	"github.com/assay/assay/tensor"
)

// newSweep returns a sweep that lacks only its tile, weights and columns, or nil if plain Go should do the stencils.
func (l *layer) newSweep(stencils []grid.Stencil, work int) *packed.Sweep {
	channels := l.out.Shape[l.out.Rank()-1]
	set := l.c.vectors(channels)
	if set == nil || work < packedFrom || slices.ContainsFunc(stencils, func(s grid.Stencil) bool { return s.Taps.Len() == 0 }) {
		return nil
	}
	return &packed.Sweep{Operands: l.operands(l.x), Set: set, Stencils: stencils, Channels: channels}
}

// sweep counts its arithmetic for more than a product's, which reuses what it loads.
func (c *Context) sweep(s *packed.Sweep, work int) { c.tasks(s.Prepare(), 4*work, s.Do) }

func (l *layer) depthwiseFast(stencils []grid.Stencil, work int) bool {
	s := l.newSweep(stencils, work)
	switch {
	case s == nil:
		return false
	case l.x.DType == tensor.F32 && l.w.Quant == nil:
		s.Tile, s.Weights, s.Columns = s.Set.WeighFloats, tensor.As[uint32](l.w.Bytes), l.floatColumns(s.Set, 0, s.Channels)
	case l.x.Quant != nil && l.allBytes():
		p := l.prepared()
		if p.taps == nil {
			p.taps = make([]uint32, l.w.Len())
			for i, v := range tensor.Values[int16](l.c.centered(l.w, tensor.I16)) {
				p.taps[i] = uint32(uint16(v))
			}
		}
		s.Tile, s.Weights = s.Set.WeighBytes, p.taps
		s.X, s.Zero = l.c.signedBytes(l.x)
		s.Columns = p.columns(l, s.Set, true, func() []packed.Columns {
			return []packed.Columns{l.byteColumns(s.Set, l.multipliers(), 0, s.Channels)}
		})[0]
	default:
		return false
	}
	l.c.sweep(s, work)
	return true
}

// signedBytes returns a quantized tensor of 8 bits as int8, and their zero point.
func (c *Context) signedBytes(x *tensor.Tensor) ([]byte, int32) {
	_, zero := perTensor(x)
	if x.DType == tensor.I8 {
		return x.Bytes, zero
	}
	signed := c.New(tensor.I8, x.Shape...).Bytes[:len(x.Bytes)]
	for i, v := range x.Bytes {
		signed[i] = v ^ 0x80
	}
	return signed, zero - 128
}

func (p *pool) maxFast() bool {
	s := p.newSweep(p.stencils, p.work)
	var lowest uint32
	switch {
	case s == nil:
		return false
	case p.x.DType == tensor.F32:
		s.Tile, s.Columns, lowest = s.Set.MaxFloats, packed.NewColumns(s.Set, s.Channels, nil), math.Float32bits(-math.MaxFloat32)
	case p.x.DType == tensor.I8 && p.out.Quant != nil:
		lo, hi := p.o.storedBounds(p.out)
		one := fixed.NewMultiplier(1)
		s.Tile, lowest = s.Set.MaxBytes, 1<<32-128
		s.Columns = packed.NewColumns(s.Set, s.Channels, func(s *simd.Scale, lane, _ int) {
			s.SetLane(lane, one.Mantissa, one.Shift, 0, 0, int32(lo), int32(hi))
		})
	default:
		return false
	}
	fillRun(s.Start, lowest)
	s.Weights = s.Start
	p.c.sweep(s, p.work)
	return true
}

// averageFast weighs each tap by its share.
func (p *pool) averageFast() bool {
	s := p.newSweep(p.stencils, p.work)
	if s == nil || p.x.DType != tensor.F32 {
		return false
	}
	s.Tile, s.Columns, s.Weights = s.Set.WeighFloats, packed.NewColumns(s.Set, s.Channels, nil), make([]uint32, s.Channels)
	for i := range p.stencils {
		s.Stencils = p.stencils[i : i+1]
		fillRun(s.Weights, math.Float32bits(1/float32(s.Stencils[0].Taps.Len())))
		p.c.sweep(s, stencilWork(s.Stencils, s.Channels))
	}
	return true
}
