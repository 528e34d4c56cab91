package kernels

import (
	"github.com/assay/assay/kernels/internal/grid"
	"github.com/assay/assay/tensor"
)

// The plain twins of the packed kernels. Each sum runs in the order of its
// grid.

type summable interface {
	int8 | int16 | int32 | int64 | float32 | float64 | complex64 | complex128
}

// unfused is a product that no machine fuses with an addition that follows.
func unfused[T number | complexNum](a, b T) T {
	return T(a * b) //nolint:unconvert // the conversion is what forbids it
}

// sumProducts computes products of tensors of one type. Unsigned integers wrap just as signed ones do.
func (c *Context) sumProducts(out, x, w *tensor.Tensor, products []grid.Product, work int) {
	var rows func(out, x, w []byte, p *grid.Product, depth []grid.Point, lo, hi int)
	switch out.DType {
	case tensor.I8, tensor.U8:
		rows = productRows[int8]
	case tensor.I16, tensor.U16:
		rows = productRows[int16]
	case tensor.I32, tensor.U32:
		rows = productRows[int32]
	case tensor.I64, tensor.U64:
		rows = productRows[int64]
	case tensor.F32:
		rows = productRows[float32]
	case tensor.F64:
		rows = productRows[float64]
	case tensor.C64:
		rows = productRows[complex64]
	case tensor.C128:
		rows = productRows[complex128]
	default:
		Unsupported("a product of %v elements", out.DType)
	}
	for i := range products {
		p := &products[i]
		c.points = p.Depth.Points(c.points)
		if n := p.Rows.Len(); c.threadsFor(work/len(products)) == 1 {
			rows(out.Bytes, x.Bytes, w.Bytes, p, c.points, 0, n)
		} else {
			c.parallel(n, work/len(products), func(_, lo, hi int) { rows(out.Bytes, x.Bytes, w.Bytes, p, c.points, lo, hi) })
		}
	}
}

func productRows[T summable](outBytes, xBytes, wBytes []byte, p *grid.Product, depth []grid.Point, lo, hi int) {
	out, x, w, step := tensor.As[T](outBytes), tensor.As[T](xBytes), tensor.As[T](wBytes), p.ColStride
	for r := lo; r < hi; r++ {
		from, to := p.Rows.At(r)
		row, n := out[to:to+p.Cols], 0
		for ; n+4 <= len(row); n += 4 {
			var s0, s1, s2, s3 T
			for _, k := range depth {
				v, at := x[from+k.X], k.Y+n*step
				s0 += unfused(v, w[at])
				s1 += unfused(v, w[at+step])
				s2 += unfused(v, w[at+2*step])
				s3 += unfused(v, w[at+3*step])
			}
			row[n], row[n+1], row[n+2], row[n+3] = s0, s1, s2, s3
		}
		for ; n < len(row); n++ {
			var sum T
			for _, k := range depth {
				sum += unfused(x[from+k.X], w[k.Y+n*step])
			}
			row[n] = sum
		}
	}
}

// sumStencils computes weighted stencils of tensors of one type.
func (c *Context) sumStencils(out, x, w *tensor.Tensor, stencils []grid.Stencil, work int) {
	switch out.DType {
	case tensor.I8, tensor.U8:
		weighTaps[int8](c, out, x, w, stencils, work)
	case tensor.I16, tensor.U16:
		weighTaps[int16](c, out, x, w, stencils, work)
	case tensor.I32, tensor.U32:
		weighTaps[int32](c, out, x, w, stencils, work)
	case tensor.I64, tensor.U64:
		weighTaps[int64](c, out, x, w, stencils, work)
	case tensor.F32:
		weighTaps[float32](c, out, x, w, stencils, work)
	case tensor.F64:
		weighTaps[float64](c, out, x, w, stencils, work)
	case tensor.C64:
		weighTaps[complex64](c, out, x, w, stencils, work)
	case tensor.C128:
		weighTaps[complex128](c, out, x, w, stencils, work)
	default:
		Unsupported("a product of %v elements", out.DType)
	}
}

func weighTaps[T summable](c *Context, result, image, filter *tensor.Tensor, stencils []grid.Stencil, work int) {
	x, w := tensor.As[T](image.Bytes), tensor.As[T](filter.Bytes)
	eachPixel(c, result, stencils, work, func(pixel []T, from int, taps []grid.Point) {
		clear(pixel)
		for _, k := range taps {
			in, weights := x[from+k.X:][:len(pixel)], w[k.Y:][:len(pixel)]
			for n := range pixel {
				pixel[n] += unfused(in[n], weights[n])
			}
		}
	})
}

// eachPixel calls compute with the channels of each result, the offset of its window, and its taps.
func eachPixel[T any](c *Context, result *tensor.Tensor, stencils []grid.Stencil, work int, compute func(pixel []T, from int, taps []grid.Point)) {
	out, channels := tensor.As[T](result.Bytes), result.Shape[result.Rank()-1]
	for i := range stencils {
		s := &stencils[i]
		c.points = s.Taps.Points(c.points)
		c.parallel(s.Rows.Len(), min(work, s.Rows.Len()*len(c.points)*channels), func(_, lo, hi int) {
			for r := lo; r < hi; r++ {
				from, to := s.Rows.At(r)
				compute(out[to:to+channels], from, c.points)
			}
		})
	}
}
