package tfl

import (
	"slices"

	"github.com/assay/assay/ir"
)

// The verifiers of ops that have weights.

func verifyFullyConnected(op *ir.Op) error {
	in, filter := op.In(0).Type, op.In(1).Type
	if !rankWithin(op.In(1), 2, 2) {
		return op.Errorf("expect 2d filter, got '%v'", filter)
	}
	if op.NumOut() == 0 {
		return op.Errorf("requires at least one result")
	}
	if !in.Static() || !filter.Static() || filter.Len() == 0 {
		return nil
	}
	units, depth, out := filter.Dim(0), filter.Dim(1), op.Type()
	switch {
	case in.Len()%depth != 0:
		return op.Errorf("expect 'input' num_elements %% %d == 0, got input type '%v'", depth, in)
	case op.Str("weights_format") != "DEFAULT" || !out.Static():
		return nil
	case out.Len()%units != 0:
		return op.Errorf("expect 'output' num_elements %% %d == 0, got '%v'", units, out)
	case in.Len()/depth != out.Len()/units:
		return op.Errorf("num_input_elements / z_in != num_output_elements / z_out")
	}
	return nil
}

func verifyBatchMatMul(op *ir.Op) error {
	x, y, out := op.In(0).Type, op.In(1).Type, op.Type()
	if !x.Ranked() || !y.Ranked() {
		return nil
	}
	batch, ok := ir.BroadcastShapes(x.Shape[:x.Rank()-2], y.Shape[:y.Rank()-2])
	switch {
	case !ok:
		return op.Errorf("found incompatible broadcast batch dimensions for lhs shape '%v' and rhs shape '%v'", x, y)
	case !out.Ranked():
		return nil
	case out.Rank() != len(batch)+2:
		return op.Errorf("found invalid output rank, expected %d but got %d", len(batch)+2, out.Rank())
	}
	for i, d := range batch {
		if differ(d, out.Dim(i)) {
			return op.Errorf("has mismatching input batch dimension %d and output batch dimension %d", d, out.Dim(i))
		}
	}
	rows, columns := x.Dim(-2), y.Dim(-1)
	if op.Bool("adj_x") {
		rows = x.Dim(-1)
	}
	if op.Bool("adj_y") {
		columns = y.Dim(-2)
	}
	if differ(rows, out.Dim(-2)) {
		return op.Errorf("found invalid output dimension on row, expected %d but got %d", rows, out.Dim(-2))
	}
	if differ(columns, out.Dim(-1)) {
		return op.Errorf("found invalid output dimension on col, expected %d but got %d", columns, out.Dim(-1))
	}
	return nil
}

func verifyTransposeConv(op *ir.Op) error {
	out, rank := op.Type(), op.In(0).Type.Dim(0)
	if rank != ir.Dynamic && !rankWithin(op.Out(0), rank, rank) {
		return op.Errorf("expect output type has rank = %d, got output type %v", rank, out)
	}
	if shape, ok := op.In(0).Ints(); ok && !ir.CompatibleShapes(out, out.WithShape(shape...)) {
		return op.Errorf("expect output type %v, got %v", out.WithShape(shape...), out)
	}
	return nil
}

func verifyPRelu(op *ir.Op) error {
	in, alpha, out := op.In(0).Type, op.In(1).Type, op.Type()
	if in.Static() && alpha.Static() {
		if alpha.Rank() != in.Rank()-1 {
			return op.Errorf("'alpha' should have one less rank than 'input'.")
		}
		for i, d := range alpha.Shape {
			if d != 1 && d != in.Dim(i+1) {
				return op.Errorf("'alpha' is not broadcastable at dimension %d.", i)
			}
		}
	}
	if in.Static() && out.Static() && !slices.Equal(in.Shape, out.Shape) {
		return op.Errorf("'input' and 'output' should have the same shape.")
	}
	return nil
}

// verifyLSTM holds the weights and the layer normalization to the number of cells.
func verifyLSTM(op *ir.Op) error {
	in, toOutput, recurrent := op.In(0).Type, op.In(4).Type, op.In(8).Type
	if !in.Static() || !op.In(18).Type.Static() || !op.In(19).Type.Static() || !toOutput.Static() || !recurrent.Static() {
		return nil
	}
	cells, batch := toOutput.Dim(0), in.Dim(-2)
	if op.In(18).Type.Len() != batch*recurrent.Dim(1) || op.In(19).Type.Len() != batch*cells ||
		toOutput.Dim(1) != in.Dim(-1) || recurrent.Rank() != 2 || recurrent.Dim(0) != cells {
		return op.Errorf("inputs don't match with the dimensions.")
	}
	if t := op.In(21).Type; t.Static() && (t.Rank() != 1 || t.Dim(0) != cells) {
		return op.Errorf("coefficient inputs have more than 2 dimensions or don't match the dimension " +
			"with input operand `input_to_output_weights`.")
	}
	return nil
}
