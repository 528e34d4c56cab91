package shapes

import (
	"fmt"
	"slices"
)

// Blocks are the stages between a tensor and its form with blocks of space moved into the batch.
type Blocks struct {
	Space     []int // the tensor
	Low, High []int // its padding along every axis
	Padded    []int
	Split     []int // Padded, with each axis of space cut into blocks and a place within them
	Perm      []int // brings the places to the front of Split
	Batched   []int
}

func newBlocks(shape, block, paddings []int) (b Blocks, err error) {
	if len(block) >= len(shape) || len(paddings) != 2*len(block) || !Static(paddings) || Count(block) <= 0 {
		return b, fmt.Errorf("blocks of %v with margins %v do not fit shape %v", block, paddings, shape)
	}
	b.Low, b.High = Paddings(slices.Concat([]int{0, 0}, paddings, make([]int, 2*(len(shape)-len(block)-1))))
	for i := range block {
		b.Perm = append(b.Perm, 2*i+2)
	}
	b.Perm = append(b.Perm, Others(len(shape)+len(block), b.Perm)...)
	return b, nil
}

func (b *Blocks) split(block []int) {
	b.Split = []int{b.Padded[0]}
	for i, n := range block {
		b.Split = append(b.Split, b.Batched[i+1], n)
	}
	b.Split = append(b.Split, b.Padded[len(block)+1:]...)
}

// divide reports false if n does not divide a size that is known.
func divide(size, n int) (int, bool) {
	if size < 0 {
		return Unknown, true
	}
	return size / n, size%n == 0
}

// SpaceToBatch works out the stages from the tensor. Paddings holds a low and a high for each axis of block.
func SpaceToBatch(shape, block, paddings []int) (Blocks, error) {
	b, err := newBlocks(shape, block, paddings)
	if err != nil {
		return b, err
	}
	b.Space = shape
	if b.Padded, err = Pad(shape, b.Low, b.High, nil); err != nil {
		return b, err
	}
	b.Batched = slices.Clone(b.Padded)
	b.Batched[0] = Count([]int{shape[0], Count(block)})
	for i, n := range block {
		var ok bool
		if b.Batched[i+1], ok = divide(b.Padded[i+1], n); !ok {
			return b, fmt.Errorf("blocks of %v do not divide the padded shape %v", block, b.Padded)
		}
	}
	b.split(block)
	return b, nil
}

// BatchToSpace works out the stages from the batched form.
func BatchToSpace(shape, block, crops []int) (Blocks, error) {
	b, err := newBlocks(shape, block, crops)
	if err != nil {
		return b, err
	}
	b.Batched, b.Padded = shape, slices.Clone(shape)
	var ok bool
	if b.Padded[0], ok = divide(shape[0], Count(block)); !ok {
		return b, fmt.Errorf("blocks of %v do not divide the batch of shape %v", block, shape)
	}
	for i, n := range block {
		b.Padded[i+1] = Count([]int{shape[i+1], n})
	}
	b.split(block)
	b.Space = slices.Clone(b.Padded)
	for i, d := range b.Padded {
		if d >= 0 {
			if b.Space[i] -= b.Low[i] + b.High[i]; b.Space[i] < 0 {
				return b, fmt.Errorf("crops %v remove more than shape %v has", crops, b.Padded)
			}
		}
	}
	return b, nil
}
