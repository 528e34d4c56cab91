package kernels

import (
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// view is a way through a tensor's elements. Nearly all data movement is a copy from one view to another.
type view struct {
	t       *tensor.Tensor
	offset  int
	strides []int
}

func viewOf(t *tensor.Tensor) view { return view{t, 0, shapes.Strides(t.Shape)} }

// viewAt starts at the element begin, and takes steps, if given, along each axis.
func viewAt(t *tensor.Tensor, begin, steps []int) view {
	v := viewOf(t)
	for i, b := range begin {
		if v.offset += b * v.strides[i]; steps != nil {
			v.strides[i] *= steps[i]
		}
	}
	return v
}

// read returns the block of the given shape that starts where v does.
func (c *Context) read(v view, shape []int) *tensor.Tensor {
	out := c.like(v.t, shape...)
	copyView(viewOf(out), v, shape)
	return out
}

func copyView(dst, src view, shape []int) {
	if tensor.Count(shape) > 0 {
		copyAxes(dst.t, src.t, dst.offset, src.offset, coalesce(shape, dst.strides, src.strides))
	}
}

// stride is an axis of n steps, which move by a in one tensor and by b in another.
type stride struct{ n, a, b int }

// coalesce merges the axes that can be walked as one. It returns at least two.
func coalesce(shape, a, b []int) []stride {
	axes := append(make([]stride, 0, len(shape)+2), stride{n: 1}, stride{1, 1, 1})
	for i, n := range shape {
		switch last := &axes[len(axes)-1]; {
		case n == 1:
		case last.n == 1 || last.a == n*a[i] && last.b == n*b[i]:
			*last = stride{last.n * n, a[i], b[i]}
		default:
			axes = append(axes, stride{n, a[i], b[i]})
		}
	}
	if len(axes) > 2 {
		return axes[1:]
	}
	return axes
}

// walk calls visit with the two offsets of each position along axes.
func walk(axes []stride, a, b int, visit func(a, b int)) {
	if len(axes) == 0 {
		visit(a, b)
		return
	}
	for i := range axes[0].n {
		walk(axes[1:], a+i*axes[0].a, b+i*axes[0].b, visit)
	}
}

func copyAxes(dst, src *tensor.Tensor, to, from int, axes []stride) {
	if src.DType == tensor.String {
		copyElements(dst.Strings, src.Strings, to, from, axes)
	} else {
		copyBytes(src.DType.Size(), dst.Bytes, src.Bytes, to, from, axes)
	}
}

func copyBytes(size int, dst, src []byte, to, from int, axes []stride) {
	switch size {
	case 1:
		copyElements(dst, src, to, from, axes)
	case 2:
		copyElements(tensor.As[uint16](dst), tensor.As[uint16](src), to, from, axes)
	case 4:
		copyElements(tensor.As[uint32](dst), tensor.As[uint32](src), to, from, axes)
	case 8:
		copyElements(tensor.As[uint64](dst), tensor.As[uint64](src), to, from, axes)
	default:
		copyElements(tensor.As[[2]uint64](dst), tensor.As[[2]uint64](src), to, from, axes)
	}
}

func copyElements[T any](dst, src []T, to, from int, axes []stride) {
	rows, cols := axes[0], axes[1]
	switch {
	case len(axes) > 2:
		for i := range rows.n {
			copyElements(dst, src, to+i*rows.a, from+i*rows.b, axes[1:])
		}
	case cols.a == 1 && cols.b == 1 && cols.n > 4:
		for i := range rows.n {
			copy(dst[to+i*rows.a:][:cols.n], src[from+i*rows.b:])
		}
	case cols.a == 1 && cols.b == 0:
		for i := range rows.n {
			fillRun(dst[to+i*rows.a:][:cols.n], src[from+i*rows.b])
		}
	case cols.a == 1 && rows.b == 1 && rows.n >= 4:
		copyTransposed(dst[to:], src, from, rows, cols)
	default:
		for i := range rows.n {
			d, s := to+i*rows.a, from+i*rows.b
			for range cols.n {
				dst[d] = src[s]
				d, s = d+cols.a, s+cols.b
			}
		}
	}
}

func fillRun[T any](dst []T, v T) {
	head := dst[:min(len(dst), 32)]
	for i := range head {
		head[i] = v
	}
	for n := len(head); n < len(dst); {
		n += copy(dst[n:], dst[:min(n, 4096)])
	}
}

// copyTransposed copies a matrix whose columns are contiguous in src. It takes
// four rows at once, within a band of columns whose cache lines stay loaded.
func copyTransposed[T any](dst, src []T, from int, rows, cols stride) {
	const band = 64
	for j := 0; j < cols.n; j += band {
		w := min(band, cols.n-j)
		for i := 0; i < rows.n; i += 4 {
			i := min(i, rows.n-4) // the last four may overlap those before
			to, s := i*rows.a+j, from+i+j*cols.b
			d0, d1, d2, d3 := dst[to:][:w], dst[to+rows.a:][:w], dst[to+2*rows.a:][:w], dst[to+3*rows.a:][:w]
			for k := range d0 {
				four := src[s : s+4 : s+4]
				d0[k], d1[k], d2[k], d3[k] = four[0], four[1], four[2], four[3]
				s += cols.b
			}
		}
	}
}

// copyRun copies n neighbouring elements.
func copyRun(dst *tensor.Tensor, to int, src *tensor.Tensor, from, n int) {
	if src.DType == tensor.String {
		copy(dst.Strings[to:to+n], src.Strings[from:from+n])
		return
	}
	size := src.DType.Size()
	copy(dst.Bytes[to*size:(to+n)*size], src.Bytes[from*size:(from+n)*size])
}

// copyOf returns a copy of x to write to.
func (c *Context) copyOf(x *tensor.Tensor) *tensor.Tensor {
	out := c.like(x, x.Shape...)
	copyRun(out, 0, x, 0, x.Len())
	return out
}

// alongAxis returns a per-axis quantization whose axis has moved.
func alongAxis(q *tensor.Quant, axis int) *tensor.Quant {
	moved := *q
	moved.Axis = axis
	return &moved
}
