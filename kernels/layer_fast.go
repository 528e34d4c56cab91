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

const (
	// packedFrom is the arithmetic below which plain loops finish before weights are packed.
	packedFrom = 1 << 10
	// vectorGain is about how much more arithmetic the tiles do, in a given time, than an elementwise loop.
	vectorGain = 16
	// maxRemembered bounds the tables that a Context keeps, and the columns of layers that share some weights.
	maxRemembered = 1 << 10
)

// prepared is what the fast paths work out from weights.
type prepared struct {
	products *packed.Weights
	heaviest int64    // the greatest sum of a column's magnitudes, of integer weights
	taps     []uint32 // of a depthwise layer of bytes
	finishes map[finish][]packed.Columns
}

// finish is what a layer's columns depend on, besides its weights.
type finish struct {
	bias     *tensor.Tensor
	in, out  *tensor.Quant
	min, max float64
	set      *simd.Set
	stencil  bool
}

func (l *layer) prepared() *prepared {
	return l.c.derived(l.w, packedForm, func() any { return new(prepared) }).(*prepared)
}

// columns returns the layer's columns, and makes them only once if its weights are kept.
func (p *prepared) columns(l *layer, set *simd.Set, stencil bool, build func() []packed.Columns) []packed.Columns {
	if l.c.kept[l.w] == nil || l.bias != nil && len(l.bias.Bytes) >= keptFrom && l.c.kept[l.bias] == nil {
		return build()
	}
	key := finish{l.bias, l.x.Quant, l.out.Quant, l.o.Min, l.o.Max, set, stencil}
	known := p.finishes[key]
	if known == nil {
		if p.finishes == nil || len(p.finishes) > maxRemembered {
			p.finishes = map[finish][]packed.Columns{}
		}
		known = build()
		p.finishes[key] = known
	}
	return known
}

func (l *layer) operands(x *tensor.Tensor) packed.Operands {
	lo, hi := l.o.bounds()
	return packed.Operands{X: x.Bytes, Out: l.out.Bytes, Lo: float32(lo), Hi: float32(hi)}
}

// tasks runs n tasks of the tiles, which together do so much arithmetic.
func (c *Context) tasks(n, work int, do func(w *packed.Worker, lo, hi int)) {
	work /= vectorGain
	for len(c.workers) < c.threadsFor(work) {
		c.workers = append(c.workers, new(packed.Worker))
	}
	c.parallel(n, work, func(thread, lo, hi int) { do(c.workers[thread], lo, hi) })
}

// productSet returns the loops for some products, or nil if plain Go should do them.
func (l *layer) productSet(products []grid.Product, work int) *simd.Set {
	if work < packedFrom || l.c.kept[l.w] == nil && work < 2*l.w.Len() {
		return nil
	}
	set := l.c.vectors(max(products[0].Cols, 8))
	if set == nil || !l.c.fits(packed.Size(set, packed.Float, products), 1) {
		return nil
	}
	return set
}

// pack returns the weights, laid out for the products.
func (l *layer) pack(set *simd.Set, word packed.Word, products []grid.Product) *prepared {
	p := l.prepared()
	if p.products.Serves(set, word, products) {
		return p
	}
	w := l.w
	if word == packed.Pair {
		w, p.heaviest = l.c.centered(w, tensor.I16), 0
		for i := range products {
			p.heaviest = max(p.heaviest, slices.Max(columnSums(&products[i], tensor.Values[int16](w), true)))
		}
	}
	p.products, p.finishes = packed.Pack(set, word, products, w.Bytes), nil
	return p
}

// columnSums adds up each column of a product's weights, or their magnitudes.
func columnSums[T int8 | int16](p *grid.Product, w []T, magnitudes bool) []int64 {
	sums, depth := make([]int64, p.Cols), p.Depth.Points(nil)
	for n := range sums {
		for _, k := range depth {
			v := int64(w[k.Y+n*p.ColStride])
			if magnitudes {
				v = max(v, -v)
			}
			sums[n] += v
		}
	}
	return sums
}

func (l *layer) runProducts(p *prepared, set *simd.Set, products []grid.Product, o packed.Operands, work int, build func(*grid.Product) packed.Columns) {
	columns := p.columns(l, set, false, func() []packed.Columns {
		all := make([]packed.Columns, len(products))
		for i := range all {
			all[i] = build(&products[i])
		}
		return all
	})
	m := packed.NewMultiplication(p.products, products, columns, o, l.c.threadsFor(work/vectorGain))
	l.c.tasks(m.Tasks(), work, m.Do)
}

// floatColumns start from the bias.
func (l *layer) floatColumns(set *simd.Set, channel, cols int) packed.Columns {
	columns := packed.NewColumns(set, cols, nil)
	if l.bias != nil {
		copy(columns.Start, tensor.As[uint32](l.bias.Bytes)[channel:][:cols])
	}
	return columns
}

// byteColumns add the bias and requantize.
func (l *layer) byteColumns(set *simd.Set, multipliers []fixed.Multiplier, channel, cols int) packed.Columns {
	_, zero := perTensor(l.out)
	lo, hi := l.o.storedBounds(l.out)
	return packed.NewColumns(set, cols, func(s *simd.Scale, lane, col int) {
		var bias int32
		if l.bias != nil {
			bias = int32(l.bias.Int(channel + col))
		}
		m := multipliers[channel+col]
		s.SetLane(lane, m.Mantissa, m.Shift, bias, zero, int32(lo), int32(hi))
	})
}

func (l *layer) multiplyFloats(products []grid.Product, work int) bool {
	set := l.productSet(products, work)
	if set == nil || l.x.DType != tensor.F32 {
		return false
	}
	l.runProducts(l.pack(set, packed.Float, products), set, products, l.operands(l.x), work, func(p *grid.Product) packed.Columns {
		return l.floatColumns(set, p.Channel, p.Cols)
	})
	return true
}

// allBytes reports whether a quantized layer's operands and result take 8 bits.
func (l *layer) allBytes() bool {
	return l.x.DType.Size() == 1 && l.w.DType.Size() == 1 && l.out.DType.Size() == 1 && l.out.Quant != nil
}

func (l *layer) multiplyBytes(products []grid.Product, work int) bool {
	set := l.productSet(products, work)
	if set == nil || !l.allBytes() {
		return false
	}
	x, word := l.x, packed.Quad
	if set.Quads == nil || x.DType != tensor.I8 || l.w.DType != tensor.I8 || !symmetric(l.w.Quant) {
		x, word = l.c.centered(x, tensor.I16), packed.Pair
	}
	var multipliers []fixed.Multiplier
	l.runProducts(l.pack(set, word, products), set, products, l.operands(x), work, func(p *grid.Product) packed.Columns {
		if multipliers == nil {
			multipliers = l.multipliers()
		}
		columns := l.byteColumns(set, multipliers, p.Channel, p.Cols)
		if word == packed.Quad {
			for n, sum := range columnSums(p, tensor.Values[int8](l.w), false) {
				columns.Start[n] = uint32(-sum * (x.Quant.ZeroPoints[0] + 128))
			}
		}
		return columns
	})
	return true
}

// multiplySteps returns the sums of int16 steps, none larger than largest, or nil if it cannot.
func (l *layer) multiplySteps(steps *tensor.Tensor, largest int64, products []grid.Product, work int) *tensor.Tensor {
	set := l.productSet(products, work)
	if set == nil || steps.DType != tensor.I16 || l.w.DType.Size() > 1 && (l.w.DType != tensor.I16 || !symmetric(l.w.Quant)) {
		return nil
	}
	p := l.pack(set, packed.Pair, products)
	sum := func(x *tensor.Tensor) *tensor.Tensor {
		raw := layer{c: l.c, x: x, w: l.w, out: l.c.New(tensor.I32, l.out.Shape...)}
		raw.runProducts(p, set, products, raw.operands(x), work, func(p *grid.Product) packed.Columns { return packed.NewColumns(set, p.Cols, nil) })
		return raw.out
	}
	switch {
	case p.heaviest*largest <= math.MaxInt32:
		return sum(steps)
	case p.heaviest*math.MaxUint8 > math.MaxInt32:
		return nil
	}
	// The sums could overflow, but not those of each step's two bytes.
	high, low := l.c.New(tensor.I16, steps.Shape...), l.c.New(tensor.I16, steps.Shape...)
	highs, lows := tensor.Values[int16](high), tensor.Values[int16](low)
	for i, v := range tensor.Values[int16](steps) {
		highs[i], lows[i] = v>>8, v&0xFF
	}
	shifted := l.c.Binary(Mul, l.c.Cast(sum(high), tensor.I64), tensor.Scalar(tensor.I64, 1<<8))
	return l.c.Binary(Add, shifted, l.c.Cast(sum(low), tensor.I64))
}
