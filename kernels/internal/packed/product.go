package packed

import (
	"math"
	"slices"
	"sort"
	"unsafe"

	"github.com/assay/assay/kernels/internal/grid"
	"github.com/assay/assay/kernels/internal/simd"
)

// blockWords is the most words of a float panel that are done at once, so that
// they and their successors, which are fetched meanwhile, stay in the second cache.
const blockWords = 32 << 10

// Multiplication is some products, cut into tasks: a block of rows by a panel each.
type Multiplication struct {
	Operands
	weights  *Weights
	products []grid.Product
	columns  []Columns
	block    int   // the rows in one
	ends     []int // the number of tasks up to the end of each product
}

// NewMultiplication prepares the products that the weights serve. Results are float32
// for Float words, and otherwise int32, or bytes if the columns have scales.
func NewMultiplication(weights *Weights, products []grid.Product, columns []Columns, o Operands, threads int) *Multiplication {
	m := &Multiplication{o, weights, products, columns, blockRows, make([]int, len(products))}
	if panels := weights.parts[0].panels; threads > 1 { // several tasks for each, so that they finish together
		blocks, tile := ceilDiv(4*threads, len(products)*len(panels)), panels[len(panels)-1].tile.Rows
		m.block = min(max(ceilDiv(products[0].Rows.Len(), blocks*tile), 2)*tile, blockRows)
	}
	if weights.word != Float {
		m.X = slices.Grow(m.X, 4) // the last word may be short
	}
	tasks := 0
	for i := range products {
		p := &products[i]
		if rows := p.Rows.Len(); rows > 0 {
			checkBounds(&p.Rows, &p.Depth, 1, p.Cols, len(o.X)/int(weights.word), len(o.Out)/resultSize(&columns[i]))
			tasks += ceilDiv(rows, m.block) * len(weights.parts[i].panels)
		}
		m.ends[i] = tasks
	}
	return m
}

func ceilDiv(x, n int) int { return (x + n - 1) / n }

func resultSize(c *Columns) int {
	if c.Scales != nil {
		return 1
	}
	return 4
}

// Tasks returns how many there are.
func (m *Multiplication) Tasks() int { return m.ends[len(m.ends)-1] }

// Do does the tasks from lo up to hi.
func (m *Multiplication) Do(w *Worker, lo, hi int) {
	for task := lo; task < hi; {
		i := sort.SearchInts(m.ends, task+1)
		p, t, within := &m.products[i], &m.weights.parts[i], task
		if i > 0 {
			within -= m.ends[i-1]
		}
		first, panels := within/len(t.panels)*m.block, t.panels[within%len(t.panels):]
		panels = panels[:min(len(panels), hi-task)]
		rows, x := min(m.block, p.Rows.Len()-first), start(m.X)
		w.aim(&p.Rows, first, rows)
		if p.Depth.Len() == 0 { // its one word must read a number, and one that is there
			x = unsafe.Pointer(new(uint32))
			for r := range w.from {
				w.from[r].X = 0
			}
		}
		for k := range panels {
			m.panel(w, x, t.steps, &panels[k], &m.columns[i], rows)
		}
		task += len(panels)
	}
}

func (m *Multiplication) panel(w *Worker, x unsafe.Pointer, steps []grid.Point, p *panel, c *Columns, rows int) {
	set, size := m.weights.set, resultSize(c)
	j, to, out, narrow := &w.job, &w.from, m.Out[p.first*size:], p.cols < set.Lanes
	j.X, j.Out, j.Cols, j.Start = x, start(out), max(p.cols, set.Lanes), start(c.Start[p.first:])
	if narrow || c.Scales != nil {
		j.Out, to = start(w.stage(rows, p.width)), &w.to
	}
	block := len(steps)
	if m.weights.word == Float {
		block = ceilDiv(len(steps), ceilDiv(len(steps)*p.width, blockWords))
	}
	for k := 0; k < len(steps); k += block {
		j.Steps, j.NumSteps = &steps[k], min(block, len(steps)-k)
		j.Lo, j.Hi = float32(math.Inf(-1)), float32(math.Inf(1))
		if k+block >= len(steps) {
			j.Lo, j.Hi = m.Lo, m.Hi
		}
		at := p.at + k*p.width
		next := (at + j.NumSteps*p.width) % len(m.weights.data)
		j.W, j.Ahead = start(m.weights.data[at:]), uintptr(start(m.weights.data[next:]))
		j.Pace = uintptr(min(4*p.width/max(rows/p.tile.Rows, 1), simd.CacheLine))
		w.run(&p.tile, rows, to)
		j.Start = nil
	}
	switch {
	case c.Scales != nil && !narrow:
		w.requantize(c, p.first/set.Lanes, start(out), &w.from[0], rows)
	case c.Scales != nil:
		w.requantize(c, 0, start(w.staged), &w.to[0], rows)
		fallthrough
	case narrow:
		for r, row := range w.from[:rows] {
			copy(out[row.Y*size:][:p.cols*size], w.staged[r*p.width*size:])
		}
	}
}
