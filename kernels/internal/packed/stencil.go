package packed

import (
	"sort"

	"github.com/assay/assay/kernels/internal/grid"
	"github.com/assay/assay/kernels/internal/simd"
)

// stagedSums is about how many sums wait to be requantized, few enough to stay in the first cache.
const stagedSums = 4 << 10

// Sweep is some stencils, each with a tap and at least a vector of channels, cut into tasks: a block of rows each.
// X and Out hold float32, or bytes if the columns have scales.
type Sweep struct {
	Operands
	Columns
	Set      *simd.Set
	Tile     simd.Tile
	Stencils []grid.Stencil
	Channels int
	Weights  []uint32 // a float32 or an int16 in each; a maximum ignores them, but needs as many
	Zero     int32    // of X

	block int
	ends  []int
}

// Prepare checks the bounds, and returns the number of tasks.
func (s *Sweep) Prepare() (tasks int) {
	s.block = min(max(stagedSums/s.Channels/s.Tile.Rows, 1)*s.Tile.Rows, blockRows)
	s.ends = make([]int, len(s.Stencils))
	size := resultSize(&s.Columns)
	for i := range s.Stencils {
		t := &s.Stencils[i]
		checkBounds(&t.Rows, &t.Taps, s.Channels, s.Channels, len(s.X)/size, len(s.Out)/size)
		checkBounds(&t.Taps, &grid.Grid{Axes: []grid.Axis{{}}}, 0, s.Channels, 0, len(s.Weights))
		tasks += (t.Rows.Len() + s.block - 1) / s.block
		s.ends[i] = tasks
	}
	return tasks
}

// Do does the tasks from lo up to hi.
func (s *Sweep) Do(w *Worker, lo, hi int) {
	for task := lo; task < hi; {
		i := sort.SearchInts(s.ends, task+1)
		t, first := &s.Stencils[i], task*s.block
		if i > 0 {
			first -= s.ends[i-1] * s.block
		}
		w.taps = t.Taps.Points(w.taps)
		for n := t.Rows.Len(); first < n && task < hi; first, task = first+s.block, task+1 {
			rows, to := min(s.block, n-first), &w.from
			w.aim(&t.Rows, first, rows)
			j := &w.job
			j.X, j.W, j.Out, j.Start = start(s.X), start(s.Weights), start(s.Out), start(s.Start)
			j.Steps, j.NumSteps, j.Cols, j.Lo, j.Hi, j.Zero = &w.taps[0], len(w.taps), s.Channels, s.Lo, s.Hi, s.Zero
			if s.Scales != nil {
				j.Out, to = start(w.stage(rows, s.Channels)), &w.to
			}
			if w.run(&s.Tile, rows, to); s.Scales != nil {
				w.requantize(&s.Columns, 0, start(s.Out), &w.from[0], rows)
			}
		}
	}
}
