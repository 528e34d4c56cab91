// Package sample draws the inputs of the numerics check: ordinary values, and
// then those at which bugs hide.
package sample

import (
	"math"
	"math/rand/v2"
)

// Sampler draws tensors. Equal seeds give equal draws.
type Sampler struct {
	*rand.Rand
	Landmarks *Landmarks

	cycles map[int]*cycle // by argument
}

// New returns a sampler for a seed.
func New(seed uint64, marks *Landmarks) *Sampler {
	return &Sampler{Rand: rand.New(rand.NewPCG(seed, 0)), Landmarks: marks, cycles: map[int]*cycle{}}
}

// Style is a way to draw all the arguments of one trial.
type Style struct {
	form  form
	scale float64 // of floats
	reach int64   // of integers; 0 means the whole type
	// Tied asks that arguments of one shape share most of their elements.
	Tied bool
}

type form uint8

const (
	normal form = iota
	halves
	landmarks
	echo
	sparse
	mixed
	splat
	positive
	negative
	ends
	signs
)

// Ordinary is the style of a first trial.
var Ordinary = Style{form: normal, scale: 1, reach: 8}

// Wide is ordinary floats, and integers too large to be indices by luck.
var Wide = Style{form: normal, scale: 1, reach: 100}

// Signs draws 1 and -1, so that every element weighs the same.
var Signs = Style{form: signs, scale: 1, reach: 8}

// AtLandmarks draws the programs' own constants and their neighbours.
var AtLandmarks = Style{form: landmarks, scale: 1, reach: 8}

// Styles has the most telling first, since a large program can afford only a few.
var Styles = []Style{
	Ordinary,
	{form: normal, scale: 8, reach: 100},
	AtLandmarks,
	{form: halves, scale: 4, reach: 2},
	{form: normal, scale: 1e-3, reach: 70000},
	{form: ends, scale: 100},
	{form: sparse, scale: 1, reach: 3},
	{form: mixed},
	{form: halves, scale: 1, reach: 3, Tied: true},
	{form: normal, scale: 0.2, reach: 1000},
	{form: echo, scale: 1, reach: 8},
	{form: negative, scale: 4, reach: 20},
	{form: normal, scale: 1e-6, reach: 1 << 26},
	{form: positive, scale: 1e4, reach: 300},
	{form: splat, scale: 0},
	{form: normal, scale: 1, reach: 50, Tied: true},
	{form: normal, scale: 1e-10, reach: 1},
	{form: normal, scale: 1e7},
	{form: halves, scale: 16, reach: 16},
	{form: normal, scale: 25, reach: 40},
	{form: normal, scale: 0.03, reach: 4},
	{form: ends, scale: 1e11, Tied: true},
	{form: splat, scale: 3, reach: 8},
	{form: sparse, scale: 1000, reach: 1000},
	{form: normal, scale: 1e-17, reach: 200},
	{form: positive, scale: 1, reach: 8},
	{form: negative, scale: 1000, reach: 1 << 16},
	{form: normal, scale: 1e18, reach: 1 << 40},
	{form: normal, scale: 3e-5, reach: 6},
	{form: mixed, Tied: true},
	{form: ends, scale: 1e24},
	{form: normal, scale: 1e-27, reach: 12},
}

// float draws one number.
func (s *Sampler) float(style *Style) float64 {
	switch style.form {
	case halves:
		n := int(2 * style.scale)
		return float64(s.IntN(2*n+1)-n) / 2
	case signs:
		return float64(2*s.IntN(2) - 1)
	case mixed:
		return math.Ldexp(s.Float64()*2-1, s.IntN(64)-32)
	case positive:
		return math.Abs(s.NormFloat64()) * style.scale
	case negative:
		return -math.Abs(s.NormFloat64()) * style.scale
	}
	return s.NormFloat64() * style.scale
}

// integer draws one number from lo to hi.
func (s *Sampler) integer(style *Style, lo, hi int64) int64 {
	switch {
	case style.form == ends && s.IntN(4) > 0:
		return min(max([...]int64{lo, hi, lo + 1, hi - 1, -1, 0, 1, hi/2 + 1}[s.IntN(8)], lo), hi)
	case style.form == mixed:
		return s.between(lo, hi) >> s.IntN(1+int(math.Log2(float64(max(hi, 1)))))
	case style.form == splat && style.scale == 0:
		return min(max(0, lo), hi)
	}
	from, to := lo, hi
	if style.reach > 0 {
		from, to = max(lo, -style.reach), min(hi, style.reach)
	}
	switch style.form {
	case positive:
		from = max(from, 1)
	case negative:
		to = min(to, -1)
	}
	if from > to {
		from, to = lo, hi
	}
	return s.between(from, to)
}

func (s *Sampler) between(lo, hi int64) int64 {
	if span := uint64(hi-lo) + 1; span != 0 {
		return lo + int64(s.Uint64N(span))
	}
	return int64(s.Uint64())
}
