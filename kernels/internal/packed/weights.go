// Package packed drives package simd's tiles over whole products and stencils:
// it lays weights out for them, cuts the work into blocks that stay in cache,
// and checks the bounds that they do not.
package packed

import (
	"github.com/assay/assay/kernels/internal/grid"
	"github.com/assay/assay/kernels/internal/simd"
	"github.com/assay/assay/tensor"
)

// Word is what a product multiplies in one step of 32 bits; its value is the size of an element.
type Word int

// The words.
const (
	Float Word = 4 // a float32
	Pair  Word = 2 // two int16
	Quad  Word = 1 // four int8; the kernel adds 128 to those of X
)

// Weights is the right operand of some products, in the order that the tiles read it.
type Weights struct {
	set   *simd.Set
	word  Word
	parts []part
	data  []uint32
}

// part is the weights of one product.
type part struct {
	of     grid.Product
	steps  []grid.Point // X is where each word starts
	panels []panel
}

// panel is some neighbouring columns, step by step.
type panel struct {
	first, cols int
	width       int // whole vectors: the last overlaps its neighbour, or is padded if it has none
	tile        simd.Tile
	at          int // in data
}

// column returns which column a lane of a panel holds; it may be past the last.
func column(lane, cols, lanes int) int {
	if lastVector := (cols - 1) / lanes * lanes; lane >= lastVector && cols > lanes {
		return lane - lastVector + cols - lanes
	}
	return lane
}

// Size returns about how many bytes the weights of some products take.
func Size(set *simd.Set, word Word, products []grid.Product) (size int) {
	for i := range products {
		size += products[i].Depth.Len() * (32 + (products[i].Cols+set.Lanes)*int(word))
	}
	return size
}

// Pack lays out w, whose elements are of the word's type.
func Pack(set *simd.Set, word Word, products []grid.Product, w []byte) *Weights {
	p := &Weights{set: set, word: word, parts: make([]part, len(products))}
	tiles := [...][]simd.Tile{Float: set.Floats, Pair: set.Pairs, Quad: set.Quads}[word]
	size := 0
	var depth []grid.Point
	for i := range p.parts {
		t := &p.parts[i]
		t.of = products[i]
		depth = t.of.Depth.Points(depth)
		t.steps = words(depth, 4/int(word))
		// The panels are as even as can be, with the wider ones last, so that an overlap stays within one.
		vectors := (t.of.Cols + set.Lanes - 1) / set.Lanes
		for first, left := 0, (vectors+len(tiles)-1)/len(tiles); left > 0; left-- {
			n := vectors / left
			width := n * set.Lanes
			t.panels = append(t.panels, panel{first, min(width, t.of.Cols-first), width, tiles[n-1], size})
			first, vectors, size = first+width, vectors-n, size+width*len(t.steps)
		}
	}
	data := simd.Aligned(4 * size)
	p.data = tensor.As[uint32](data)
	for i := range p.parts {
		t := &p.parts[i]
		switch depth = t.of.Depth.Points(depth); word {
		case Float:
			fill(t, set.Lanes, 1, depth, p.data, tensor.As[uint32](w))
		case Pair:
			fill(t, set.Lanes, 2, depth, tensor.As[uint16](data), tensor.As[uint16](w))
		default:
			fill(t, set.Lanes, 4, depth, data, w)
		}
	}
	return p
}

// words groups points that follow each other in X, up to n at a time. Each result's Y is the
// index of its first point. A short word's other elements, and an empty product's one word, get weights of zero.
func words(depth []grid.Point, n int) []grid.Point {
	steps := make([]grid.Point, 0, len(depth)/n+1)
	for k, point := range depth {
		if last := len(steps) - 1; last < 0 || k-steps[last].Y == n || point.X != depth[k-1].X+1 {
			steps = append(steps, grid.Point{X: point.X, Y: k})
		}
	}
	return steps[:max(len(steps), 1)]
}

func fill[T any](t *part, lanes, perWord int, depth []grid.Point, data, w []T) {
	var offsets [4 * simd.MaxLanes]int
	for _, p := range t.panels {
		columns := offsets[:max(p.width*min(p.cols/lanes, 1), p.cols)]
		for lane := range columns {
			columns[lane] = (p.first + column(lane, p.cols, lanes)) * t.of.ColStride
		}
		step := 0
		for k, point := range depth {
			if step+1 < len(t.steps) && t.steps[step+1].Y == k {
				step++
			}
			dst, src := data[(p.at+step*p.width)*perWord+k-t.steps[step].Y:], w[point.Y:]
			if perWord == 1 && t.of.ColStride == 1 && p.cols == p.width {
				copy(dst[:p.cols], src[p.first:])
				continue
			}
			for lane, offset := range columns {
				dst[lane*perWord] = src[offset]
			}
		}
	}
}

// Serves reports whether the weights were packed for such products.
func (p *Weights) Serves(set *simd.Set, word Word, products []grid.Product) bool {
	if p == nil || p.set != set || p.word != word || len(products) != len(p.parts) {
		return false
	}
	for i := range products {
		a, b := &products[i], &p.parts[i].of
		if a.Cols != b.Cols || a.ColStride != b.ColStride || a.Channel != b.Channel || !a.Depth.Equal(&b.Depth) {
			return false
		}
	}
	return true
}

// Columns is what a product or a stencil starts from and ends with, for each of its columns.
type Columns struct {
	Start  []uint32     // the bits of a float32 or an int32
	Scales []simd.Scale // if the results are requantized to bytes

	requantize func(*simd.Job)
}

// NewColumns returns columns that start from zero. Unless it is nil, scale is asked to fill each lane.
func NewColumns(set *simd.Set, cols int, scale func(s *simd.Scale, lane, col int)) Columns {
	c := Columns{Start: make([]uint32, max(cols, set.Lanes))}
	if scale != nil {
		c.Scales = make([]simd.Scale, (cols+set.Lanes-1)/set.Lanes)
		c.requantize = set.Rectify
		for i := range len(c.Scales) * set.Lanes {
			s, lane := &c.Scales[i/set.Lanes], i%set.Lanes
			if scale(s, lane, min(column(i, cols, set.Lanes), cols-1)); !s.Rectifying(lane) {
				c.requantize = set.Requantize
			}
		}
	}
	return c
}
