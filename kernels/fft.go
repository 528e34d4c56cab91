package kernels

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/assay/assay/tensor"
)

// FFT is the discrete Fourier transform, or its inverse, over the last n axes.
func (c *Context) FFT(x *tensor.Tensor, n int, inverse bool) *tensor.Tensor {
	z := c.copyOf(c.Cast(x, tensor.C128))
	for axis := -n; axis < 0; axis++ {
		c.transformAxis(z, axisOf(z, axis), inverse)
	}
	return c.Cast(z, complexType(x.DType))
}

// RFFT transforms real x, cut or padded to lengths along its last axes.
// It keeps the half of the last axis that determines the rest.
func (c *Context) RFFT(x *tensor.Tensor, lengths []int) *tensor.Tensor {
	return c.fitLastAxes(c.FFT(c.fitLastAxes(x, lengths), len(lengths), false), halfSpectrum(lengths))
}

// IRFFT undoes [Context.RFFT].
func (c *Context) IRFFT(x *tensor.Tensor, lengths []int) *tensor.Tensor {
	z := c.fitLastAxes(c.fitLastAxes(c.Cast(x, tensor.C128), halfSpectrum(lengths)), lengths)
	for axis := -len(lengths); axis < -1; axis++ {
		c.transformAxis(z, axisOf(z, axis), true)
	}
	n := lengths[len(lengths)-1]
	for rest := tensor.Values[complex128](z); len(rest) > 0; rest = rest[n:] {
		for k := n/2 + 1; k < n; k++ {
			rest[k] = cmplx.Conj(rest[n-k])
		}
	}
	c.transformAxis(z, z.Rank()-1, true)
	return c.Cast(z, partType(x.DType))
}

func halfSpectrum(lengths []int) []int {
	if len(lengths) == 0 {
		tensor.Failf("a Fourier transform needs at least one length")
	}
	last := len(lengths) - 1
	return resized(lengths, last, min(lengths[last], lengths[last]/2+1))
}

// fitLastAxes returns a copy of x, cut or padded with zeros.
func (c *Context) fitLastAxes(x *tensor.Tensor, lengths []int) *tensor.Tensor {
	first, high := axisOf(x, -len(lengths)), make([]int, x.Rank())
	for i, n := range lengths {
		high[first+i] = n - x.Shape[first+i]
	}
	return c.Pad(x, make([]int, x.Rank()), high, nil, nil)
}

// transformAxis works in place.
func (c *Context) transformAxis(z *tensor.Tensor, axis int, inverse bool) {
	outer, n, inner := around(z, axis)
	if z.Len() == 0 {
		return
	}
	turn, scale := -2*math.Pi/float64(n), complex(1, 0)
	if inverse {
		turn, scale = -turn, complex(1/float64(n), 0)
	}
	roots := make([]complex128, n)
	for k := range roots {
		roots[k] = cmplx.Rect(1, turn*float64(k))
	}
	var factors []int
	for rest, p := n, 2; rest > 1; {
		if rest%p != 0 {
			p++
			continue
		}
		c.Spend(z.Len() * p)
		factors, rest = append(factors, p), rest/p
	}
	values, line := tensor.Values[complex128](z), make([]complex128, n)
	scratch := make([]complex128, slices.Max(append(factors, 1)))
	for i := range outer * inner {
		src := values[i/inner*n*inner+i%inner:]
		cooleyTukey(line, src, inner, factors, roots, scratch)
		for k, v := range line {
			src[k*inner] = mulComplex(v, scale)
		}
	}
}

// cooleyTukey transforms the elements of src that lie step apart. Factors are those of len(dst).
func cooleyTukey(dst, src []complex128, step int, factors []int, roots, scratch []complex128) {
	if len(factors) == 0 {
		dst[0] = src[0]
		return
	}
	n, p := len(dst), factors[0]
	m, spacing := n/p, len(roots)/n
	for r := range p {
		cooleyTukey(dst[r*m:][:m], src[r*step:], step*p, factors[1:], roots, scratch)
	}
	for k := range m {
		if p == 2 {
			even, odd := dst[k], mulComplex(dst[k+m], roots[k*spacing])
			dst[k], dst[k+m] = even+odd, even-odd
			continue
		}
		for r := range p {
			scratch[r] = dst[r*m+k]
		}
		for j := k; j < n; j += m {
			sum := scratch[0]
			for r := 1; r < p; r++ {
				sum += mulComplex(scratch[r], roots[r*j%n*spacing])
			}
			dst[j] = sum
		}
	}
}
