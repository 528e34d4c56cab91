package packed

import (
	"errors"
	"unsafe"

	"github.com/assay/assay/kernels/internal/grid"
	"github.com/assay/assay/kernels/internal/simd"
	"github.com/assay/assay/tensor"
)

const (
	// blockRows is the most rows done at once. Every tile's rows divide it.
	blockRows = 120
	// maxTileRows is the most rows that a tile has.
	maxTileRows = 10
)

// Operands is the arrays of a product or a stencil.
type Operands struct {
	X, Out []byte
	Lo, Hi float32 // the bounds of float results
}

// Worker is one thread's scratch space.
type Worker struct {
	job      simd.Job
	from, to [blockRows + maxTileRows]grid.Point
	taps     []grid.Point
	staged   []byte // results on their way to Out
	stride   int    // between the rows in to
}

func start[T any](s []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(s)) }

// aim takes up n rows from first on. The last is repeated, for a tile that runs past it.
func (w *Worker) aim(rows *grid.Grid, first, n int) {
	rows.Fill(w.from[:n], first)
	for i := range maxTileRows {
		w.from[n+i] = w.from[n-1]
	}
}

// stage returns space for n rows of 32-bit results, which w.to then points into.
func (w *Worker) stage(n, stride int) []byte {
	if size := 4 * (n + maxTileRows) * stride; len(w.staged) < size {
		w.staged = simd.Aligned(size)
	}
	if w.stride != stride {
		w.stride = stride
		for i := range w.to {
			w.to[i].Y = i * stride
		}
	}
	return w.staged
}

// run covers n rows with a tile. A few left over go one by one, and more fill up a last tile.
func (w *Worker) run(t *simd.Tile, n int, to *[blockRows + maxTileRows]grid.Point) {
	j, whole := &w.job, n/t.Rows*t.Rows
	if 3*(n-whole) > t.Rows {
		whole += t.Rows
	}
	if whole > 0 {
		j.From, j.To, j.Count = &w.from[0], &to[0], whole
		t.Many(j)
	}
	if whole < n {
		j.From, j.To, j.Count, j.Pace = &w.from[whole], &to[whole], n-whole, 0
		t.One(j)
	}
}

// requantize turns n staged rows, from a vector of the columns on, into bytes at out, where the rows' points say.
func (w *Worker) requantize(c *Columns, vector int, out unsafe.Pointer, rows *grid.Point, n int) {
	j := &w.job
	j.X, j.Out, j.From, j.To, j.Count, j.Scales = start(w.staged), out, rows, &w.to[0], n, &c.Scales[vector]
	c.requantize(j)
}

// checkBounds fails unless rows that read so many elements at each of some steps, and write cols, stay within their arrays.
func checkBounds(rows, steps *grid.Grid, reads, cols, inLen, outLen int) {
	least, most := rows.Span()
	ok := least.Y >= 0 && most.Y+cols <= outLen
	if steps.Len() > 0 {
		first, last := steps.Span()
		ok = ok && least.X+first.X >= 0 && most.X+last.X+reads <= inLen
	}
	if !ok {
		tensor.Fail(errors.New("an operand has fewer elements than its shape says"))
	}
}
