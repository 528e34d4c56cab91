// Package grid describes loop nests as data. Convolutions, matrix products and
// pools differ only in which elements they visit, so each is lowered to grids
// and one inner loop serves them all.
package grid

import "slices"

// Axis is one loop: N steps, each of which moves two offsets by X and Y.
type Axis struct{ N, X, Y int }

// Grid is a loop nest, outermost first, that walks two arrays from offsets X and Y.
type Grid struct {
	X, Y int
	Axes []Axis
}

// Add puts a loop inside the others, merged with its neighbour if they make one run.
func (g *Grid) Add(n, x, y int) {
	last := len(g.Axes) - 1
	switch {
	case n == 1:
	case last >= 0 && g.Axes[last].X == n*x && g.Axes[last].Y == n*y:
		g.Axes[last] = Axis{g.Axes[last].N * n, x, y}
	default:
		g.Axes = append(g.Axes, Axis{n, x, y})
	}
}

// Len is the number of points.
func (g *Grid) Len() int {
	n := 1
	for _, a := range g.Axes {
		n *= a.N
	}
	return n
}

// Inner returns the innermost loop.
func (g *Grid) Inner() Axis {
	if len(g.Axes) == 0 {
		return Axis{1, 1, 1}
	}
	return g.Axes[len(g.Axes)-1]
}

// Equal reports whether two grids visit the same points in the same way.
func (g *Grid) Equal(h *Grid) bool { return g.X == h.X && g.Y == h.Y && slices.Equal(g.Axes, h.Axes) }

// At returns the offsets of point i.
func (g *Grid) At(i int) (x, y int) {
	x, y = g.X, g.Y
	for d := len(g.Axes) - 1; d >= 0 && i > 0; d-- {
		a := g.Axes[d]
		step := i % a.N
		x, y, i = x+step*a.X, y+step*a.Y, i/a.N
	}
	return x, y
}

// Point is a pair of offsets.
type Point struct{ X, Y int }

// Fill writes the offsets of the points from first on.
func (g *Grid) Fill(points []Point, first int) {
	inner := g.Inner()
	for len(points) > 0 {
		x, y := g.At(first)
		run := points[:min(len(points), inner.N-first%inner.N)]
		for i := range run {
			run[i] = Point{x, y}
			x, y = x+inner.X, y+inner.Y
		}
		points, first = points[len(run):], first+len(run)
	}
}

// Points returns every point, in buf if that is large enough.
func (g *Grid) Points(buf []Point) []Point {
	n := g.Len()
	buf = slices.Grow(buf[:0], n)[:n]
	g.Fill(buf, 0)
	return buf
}

// Product is a matrix product over scattered rows. For each point r of Rows and each n below Cols,
//
//	out[r.Y+n] = sum over k in Depth of x[r.X+k.X] * w[k.Y+n*ColStride]
//
// and column n takes the bias and the scale of channel Channel+n.
type Product struct {
	Rows, Depth     Grid
	Cols, ColStride int
	Channel         int
}

// Stencil combines a window of pixels, channel by channel. For each point r of Rows and each channel n,
//
//	out[r.Y+n] = combination over k in Taps of x[r.X+k.X+n], weighted by w[k.Y+n]
type Stencil struct{ Rows, Taps Grid }

// Span returns the least and the greatest of each offset. The grid must have a point.
func (g *Grid) Span() (least, most Point) {
	least, most = Point{g.X, g.Y}, Point{g.X, g.Y}
	for _, a := range g.Axes {
		x, y := (a.N-1)*a.X, (a.N-1)*a.Y
		least, most = Point{least.X + min(x, 0), least.Y + min(y, 0)}, Point{most.X + max(x, 0), most.Y + max(y, 0)}
	}
	return least, most
}
