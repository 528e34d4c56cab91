package tfl

import (
	"errors"
	"slices"
	"strings"

	"github.com/assay/assay/dialect/internal/read"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
)

// verifyInferred checks that op's results have shapes that the inferred ones allow.
func verifyInferred(op *ir.Op, inferred []*ir.Type, err error) error {
	if err == nil {
		agree := len(inferred) == op.NumOut()
		for i, t := range inferred {
			agree = agree && ir.CompatibleShapes(t, op.Out(i).Type)
		}
		if agree {
			return nil
		}
		err = op.Errorf("inferred type(s) %s are incompatible with return type(s) of operation %s",
			quoteTypes(inferred), quoteTypes(ir.TypesOf(op.Outs())))
	}
	return errors.Join(err, op.Errorf("failed to infer returned types"))
}

func quoteTypes(types []*ir.Type) string {
	texts := make([]string, len(types))
	for i, t := range types {
		texts[i] = "'" + t.String() + "'"
	}
	return strings.Join(texts, ", ")
}

func inferComparison(op *ir.Op) []*ir.Type {
	t := ir.Broadcast(op.In(0).Type, op.In(1).Type)
	if t == nil {
		return nil
	}
	return []*ir.Type{t.WithElement(ir.I1)}
}

func inferConv2D(op *ir.Op) []*ir.Type {
	types, _ := conv2DResults(op)
	return types
}

func verifyConv2DResults(op *ir.Op) error {
	types, err := conv2DResults(op)
	return verifyInferred(op, types, err)
}

func conv2DResults(op *ir.Op) ([]*ir.Type, error) {
	input, filter := op.In(0).Type, op.In(1).Type
	if !rankWithin(op.In(0), 4, 4) || !rankWithin(op.In(1), 4, 4) {
		return nil, op.Loc.Errorf("Invalid ranks")
	}
	if !input.Ranked() || !filter.Ranked() {
		return []*ir.Type{ir.UnrankedTensor(read.Element(op))}, nil
	}
	shape := [4]int{input.Dim(0), ir.Dynamic, ir.Dynamic, filter.Dim(0)}
	for i, names := range [...][2]string{{"stride_h", "dilation_h_factor"}, {"stride_w", "dilation_w_factor"}} {
		size, window, stride, dilation := input.Dim(i+1), filter.Dim(i+1), op.Int(names[0]), op.Int(names[1])
		switch {
		case size == ir.Dynamic || window == ir.Dynamic:
			continue
		case stride <= 0:
			return nil, op.Loc.Errorf("Stride must be > 0, but got %d", stride)
		case dilation <= 0:
			return nil, op.Loc.Errorf("Dilation rate must be >= 1, but got %d", dilation)
		case op.Str("padding") == "VALID":
			size -= (window - 1) * dilation
		}
		if shape[i+1] = (size + stride - 1) / stride; shape[i+1] < 0 {
			return nil, op.Loc.Errorf("Computed output size would be negative: %d", shape[i+1])
		}
	}
	return []*ir.Type{ir.Tensor(read.Element(op), shape[:]...)}, nil
}

func inferReshape(op *ir.Op) []*ir.Type {
	t, err := reshapeResult(op)
	if err != nil {
		return nil
	}
	return []*ir.Type{t}
}

// maxInferredRank keeps the length that a shape operand claims from being allocated.
const maxInferredRank = 1 << 10

func reshapeResult(op *ir.Op) (*ir.Type, error) {
	input, sizes, elem := op.In(0).Type, op.In(1).Type, read.Element(op)
	if !rankWithin(op.In(1), 1, 1) {
		return nil, op.Errorf("requires 'shape' to be rank 1, but got %d", sizes.Rank())
	}
	if !sizes.Static() || sizes.Len() > maxInferredRank {
		return ir.UnrankedTensor(elem), nil
	}
	shape, ok := op.In(1).Ints()
	if !ok {
		return ir.Tensor(elem, slices.Repeat([]int{ir.Dynamic}, sizes.Len())...), nil
	}
	unknown, known := -1, 1
	for i, d := range shape {
		switch {
		case d == ir.Dynamic && unknown >= 0:
			return nil, op.Errorf("requires 'shape' to have at most one dynamic dimension, but got multiple dynamic "+
				"dimensions at indices %d and %d. You need to set up the unspecified size(s) to avoid this problem, "+
				"for example,setting batch size in keras model or setting unspecified input size(s) with fixed ones.", unknown, i)
		case d == ir.Dynamic:
			unknown = i
		case d < 0:
			return nil, op.Errorf("requires 'shape' to have dimensions greater than -1, but got %d at index %d", d, i)
		case d > 0:
			known = product(known, d)
		}
	}
	if unknown >= 0 && input.Static() && known > 0 {
		// Where both shapes have a zero, the other sizes settle the unknown one.
		total := 1
		for _, d := range input.Shape {
			if d > 0 || !slices.Contains(shape, 0) {
				total *= d
			}
		}
		if total%known != 0 {
			return nil, op.Errorf("requires 'input' number of elements be a multiple of %d, but got %d", known, total)
		}
		shape[unknown] = total / known
	}
	return ir.Tensor(elem, shape...), nil
}

func inferUnpack(op *ir.Op) []*ir.Type {
	types, _ := unpackResults(op)
	return types
}

func verifyUnpackResults(op *ir.Op) error {
	types, err := unpackResults(op)
	if err == nil && op.Int("num") != op.NumOut() {
		return op.Errorf("output count should match 'num' attribute")
	}
	return verifyInferred(op, types, err)
}

func unpackResults(op *ir.Op) ([]*ir.Type, error) {
	t, n := op.In(0).Type, op.Int("num")
	if t.Ranked() {
		axis, err := shapes.Axis(op.Int("axis"), t.Rank())
		switch {
		case t.Len() == 0:
			return nil, op.Loc.Errorf("number of elements in input should be larger than 0")
		case t.Rank() == 0:
			return nil, op.Loc.Errorf("input should be of rank larger than 0")
		case err != nil:
			return nil, op.Loc.Errorf("attribute 'axis' should be in range [-rank, rank), got axis = %d, and rank = %d", op.Int("axis"), t.Rank())
		case t.Dim(axis) != ir.Dynamic && t.Dim(axis) != n:
			return nil, op.Loc.Errorf("output count should match 'num' attribute")
		}
		t = t.WithShape(slices.Delete(slices.Clone(t.Shape), axis, axis+1)...)
	}
	return slices.Repeat([]*ir.Type{t}, op.NumOut()), nil
}

// inferSequenceLSTM gives the input's shape, with the output state's width as its last size.
func inferSequenceLSTM(op *ir.Op) []*ir.Type {
	input, state := op.In(0).Type, op.In(18).Type
	if input.Rank() != 3 || state.Rank() != 2 {
		return []*ir.Type{ir.Tensor(read.Element(op), ir.Dynamic, ir.Dynamic, ir.Dynamic)}
	}
	return []*ir.Type{ir.Tensor(read.Element(op), input.Dim(0), input.Dim(1), state.Dim(1))}
}
