package sample

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// These guess what an argument must be for its function to run at all. Nothing
// here knows an op: a guess is right if the program accepts it.

// maxGuessedLen keeps a shape borrowed from other values from being huge.
const maxGuessedLen = 1 << 20

// Shape gives the unknown dimensions of typ small sizes that are unequal along
// the tensor, yet agree from the right with those of other arguments under the same variant.
func Shape(typ *ir.Type, variant int) []int {
	if !typ.IsShaped() {
		return nil
	}
	shape := slices.Clone(typ.Shape)
	if typ.Unranked {
		shape = slices.Repeat([]int{ir.Dynamic}, [...]int{2, 3, 1, 4, 0}[variant%5])
	}
	for i, d := range shape {
		if d == ir.Dynamic {
			shape[i] = [...]int{3, 2, 4, 5, 1}[(len(shape)-1-i+variant)%5]
		}
	}
	return shape
}

// Uniform gives every unknown dimension one size.
func Uniform(typ *ir.Type, rank, size int) []int {
	return like(typ, slices.Repeat([]int{size}, rank), size)
}

// like fills typ's unknown dimensions from model, aligned at the right, or else with size.
func like(typ *ir.Type, model []int, size int) []int {
	if !typ.IsShaped() {
		return nil
	}
	shape := slices.Clone(typ.Shape)
	if typ.Unranked {
		shape = slices.Clone(model)
	}
	for i, d := range shape {
		if j := i + len(model) - len(shape); d == ir.Dynamic && j >= 0 && model[j] != ir.Dynamic {
			shape[i] = model[j]
		} else if d == ir.Dynamic {
			shape[i] = size
		}
	}
	return shape
}

// GuessShape returns another shape for an argument of type typ, given the op
// that failed on it and the shapes that the arguments have now.
func (s *Sampler) GuessShape(typ *ir.Type, now []int, failed *ir.Op, others [][]int) []int {
	models, sizes := slices.Clone(others), []int{1, 1, 2, 3, 4, 6, 8}
	for _, v := range append(failed.Ins(), failed.Outs()...) {
		if v.Type.Ranked() {
			models, sizes = append(models, v.Type.Shape), append(sizes, v.Type.Shape...)
		}
		if v.Type.Len() <= 8 {
			ints, _ := v.Ints()
			sizes = append(sizes, ints...)
		}
	}
	size := func() int { return max(1, sizes[s.IntN(len(sizes))]) }
	var shape []int
	switch choice := s.IntN(7); {
	case choice < 2:
		shape = like(typ, models[s.IntN(len(models))], size())
	case choice == 2:
		shape = Uniform(typ, s.IntN(5), size())
	case choice == 6 && failed.NumOut() > 0 && failed.Type().Len() > 0:
		// As many elements as the result has.
		shape = Uniform(typ, 1, 1)
		if i := max(0, slices.Index(typ.Shape, ir.Dynamic)); typ.Dim(i) == ir.Dynamic && i < len(shape) {
			shape[i] = max(1, failed.Type().Len()/max(1, tensor.Count(shape)))
		}
	case len(now) > 0:
		shape = slices.Clone(now)
		for _, i := range s.Perm(len(shape)) {
			if typ.Dim(i) == ir.Dynamic {
				if shape[i] = size(); choice < 5 {
					break
				}
			}
		}
	}
	if shape == nil || tensor.Count(shape) > maxGuessedLen {
		return Shape(typ, s.IntN(5))
	}
	return shape
}

// GuessInts returns values for an integer argument that may be a shape, axes,
// a permutation, sizes or indices, judging by the types of an op that uses it.
func (s *Sampler) GuessInts(d Domain, shape []int, user *ir.Op) *tensor.Tensor {
	t := tensor.New(d.Elem.DType, shape...)
	var in, out []int
	if user.NumIn() > 0 && user.NumOut() > 0 {
		in, out = like(user.In(0).Type, nil, 2), like(user.Type(), nil, 2)
	}
	n := t.Len()
	at := func(dims []int, i int) int {
		if len(dims) == 0 {
			return 1
		}
		return dims[(i%len(dims)+len(dims))%len(dims)]
	}
	perm, offset := s.Perm(min(n, 8)), s.IntN(5)
	guesses := []func(i int) int{
		func(int) int { return 0 },
		func(int) int { return 1 },
		func(int) int { return s.IntN(2) },
		func(int) int { return s.IntN(5) - 1 },
		func(i int) int { return i + offset - 1 },
		func(i int) int { return at(perm, i) },
		func(i int) int { return i * at(out, 0) / n },
		func(i int) int { return at(out, i+offset) },
		func(i int) int { return at(in, i) },
		func(i int) int { return s.IntN(max(1, at(in, i))) },
		func(i int) int { return at(out, i) / max(1, at(in, i)) },
		func(i int) int { return (at(out, i/2) - at(in, i/2) + i%2) / 2 },
		func(i int) int { return slices.Index(in, at(out, i)) },
	}
	guess := guesses[s.IntN(len(guesses))]
	if n == len(out) && s.IntN(3) == 0 {
		guess = func(i int) int { return out[i] }
	}
	lo, hi := intRange(Domain{Elem: d.Elem, Lo: d.Lo, Hi: d.Hi})
	for i := range n {
		t.SetInt(i, min(max(int64(guess(i)), lo), hi))
	}
	return t
}
