package tfl

import (
	"slices"
	"strconv"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
)

// The verifiers of ops that rearrange elements.

func verifyReshape(op *ir.Op) error {
	want, err := reshapeResult(op)
	switch in, out := op.In(0).Type, op.Type(); {
	case err != nil:
		return err
	case in.Static() && out.Static() && in.Len() != out.Len():
		return op.Errorf("requires 'output' number of elements to match 'input' number of elements, but got %d and %d", out.Len(), in.Len())
	case !ir.CompatibleShapes(out, want):
		return op.Errorf("requires 'output' type '%v' to be cast compatible with expected type '%v'", out, want)
	}
	return nil
}

func verifyTranspose(op *ir.Op) error {
	in, out := op.In(0).Type, op.Type()
	if n := op.In(1).Type.Len(); n != ir.Dynamic && !rankWithin(op.In(0), n, n) {
		return op.Errorf("perm tensor elements size is not equal to input tensor rank")
	}
	perm, ok := op.In(1).Ints()
	if !ok {
		return nil
	}
	for i := range perm {
		var err error
		if perm[i], err = shapes.Axis(perm[i], len(perm)); err != nil {
			return op.Errorf("perm[%d] must be in [-rank, rank)", i)
		}
		if slices.Contains(perm[:i], perm[i]) {
			return op.Errorf("perm[%d] cannot have duplicated axis", i)
		}
	}
	if in.Static() && out.Static() {
		shape := make([]int, len(perm))
		for i, axis := range perm {
			shape[i] = in.Shape[axis]
		}
		if !slices.Equal(shape, out.Shape) {
			return op.Errorf("expect output type %v, got %v", in.WithShape(shape...), out)
		}
	}
	if a, b := in.Quantization(), out.Quantization(); a != nil && b != nil && a.PerAxis() && b.PerAxis() &&
		b.Axis < len(perm) && perm[b.Axis] != a.Axis {
		return op.Errorf("has mismatched quantized axes of input and output")
	}
	return nil
}

func verifyConcatenation(op *ir.Op) error {
	out := op.Type()
	if !out.Ranked() {
		return nil
	}
	axis, err := shapes.Axis(op.Int("axis"), out.Rank())
	if err != nil {
		return op.Errorf("concatenation dimension must be in [-rank, rank)")
	}
	total := 0
	for i := range op.NumIn() {
		t := op.In(i).Type
		if !rankWithin(op.In(i), out.Rank(), out.Rank()) {
			return op.Errorf("rank of operand #%d must be equal to rank of output, expected %d, got %d", i, out.Rank(), t.Rank())
		}
		if total != ir.Dynamic && t.Dim(axis) != ir.Dynamic {
			total += t.Dim(axis)
		} else {
			total = ir.Dynamic
		}
	}
	for d := range out.Shape {
		if d != axis {
			if err := verifyJoinedDim(op, d); err != nil {
				return err
			}
		}
	}
	if differ(total, out.Dim(axis)) {
		return op.Errorf("dimension size of dimension #%d of output must be equal to the sum of dimension sizes of dimension #%[1]d, "+
			"expected %d, got %d", axis, total, out.Dim(axis))
	}
	return nil
}

// verifyJoinedDim checks that a concatenation's operands and result agree on a dimension that is not its axis.
func verifyJoinedDim(op *ir.Op, d int) error {
	want, from := op.Type().Dim(d), -1
	for i := range op.NumIn() {
		switch got := op.In(i).Type.Dim(d); {
		case want == ir.Dynamic:
			want, from = got, i
		case differ(got, want):
			source := "output"
			if from >= 0 {
				source = "operand #" + strconv.Itoa(from)
			}
			return op.Errorf("dimension size of dimension #%d of operand #%d must be equal to dimension size of dimension #%[1]d of %[3]s, "+
				"expected %d, got %d", d, i, source, want, got)
		}
	}
	return nil
}

// differ reports whether two sizes are known and unequal.
func differ(a, b int) bool { return a != b && a != ir.Dynamic && b != ir.Dynamic }

func verifyPack(op *ir.Op) error {
	if op.NumIn() != op.Int("values_count") {
		return op.Errorf("input count should match 'values_count' attribute")
	}
	first := op.In(0).Type
	if _, err := shapes.Axis(op.Int("axis"), first.Rank()+1); first.Ranked() && err != nil {
		return op.Loc.Errorf("op attribute 'axis' should be in range [-rank - 1, rank + 1), got rank = %d, and axis = %d", first.Rank(), op.Int("axis"))
	}
	for i := range op.NumIn() {
		if t := op.In(i).Type; !ir.CompatibleShapes(first, t) {
			return op.Errorf("operands should be of the same type. got '%v', '%v'", first, t)
		}
	}
	return nil
}

// splitAxis checks what Split and SplitV have in common. It returns -1 if the axis or the rank is not known.
func splitAxis(op *ir.Op, input, axis *ir.Value) (int, error) {
	if op.NumOut() != op.Int("num_splits") {
		return -1, op.Errorf("output count should match 'num_splits' attribute")
	}
	given, _ := axis.Ints()
	if len(given) != 1 || !input.Type.Ranked() {
		return -1, nil
	}
	d, err := shapes.Axis(given[0], input.Type.Rank())
	if err != nil {
		return -1, op.Errorf("'split_dim' should be in [-rank, rank)")
	}
	return d, nil
}

func verifyParts(op *ir.Op, whole *ir.Type, axis int, sizes []int) error {
	shape := slices.Clone(whole.Shape)
	for i, size := range sizes {
		shape[axis] = size
		if want := whole.WithShape(shape...); !ir.CompatibleShapes(want, op.Out(i).Type) {
			return op.Errorf("output #%d should be '%v' instead got '%v'", i, want, op.Out(i).Type)
		}
	}
	return nil
}

func verifySplit(op *ir.Op) error {
	whole, n := op.In(1).Type, op.NumOut()
	axis, err := splitAxis(op, op.In(1), op.In(0))
	switch {
	case axis < 0 || whole.Dim(axis) == ir.Dynamic:
		return err
	case whole.Dim(axis)%n != 0:
		return op.Errorf("'num_splits' should evenly divide 'split_dim' axis")
	}
	return verifyParts(op, whole, axis, slices.Repeat([]int{whole.Dim(axis) / n}, n))
}

func verifySplitV(op *ir.Op) error {
	whole := op.In(0).Type
	axis, err := splitAxis(op, op.In(0), op.In(2))
	sizes, ok := op.In(1).Ints()
	switch {
	case axis < 0 || whole.Dim(axis) == ir.Dynamic || !ok:
		return err
	case len(sizes) != op.NumOut():
		return op.Errorf("'size_splits' should be '%v'", op.In(1).Type.WithShape(op.NumOut()))
	}
	rest, left := -1, whole.Dim(axis)
	for i, size := range sizes {
		switch {
		case size < -1:
			return op.Errorf("elements of 'size_splits' should be greater than or equal to -1")
		case size >= 0:
			left -= size
		case rest >= 0:
			return op.Errorf("'size_splits' can only have one -1")
		default:
			rest = i
		}
	}
	switch {
	case rest >= 0 && left < 0:
		return op.Errorf("sum of non-negative elements of 'size_splits' is greater than the dimension size of 'split_dim' axis")
	case rest >= 0:
		sizes[rest] = left
	case left != 0:
		return op.Errorf("sum of 'size_splits' should match the dimension size of 'split_dim' axis")
	}
	return verifyParts(op, whole, axis, sizes)
}

func verifySlice(op *ir.Op) error {
	in := op.In(0).Type
	if in.Static() && op.In(1).Type.Static() && op.In(2).Type.Static() {
		for i, name := range [...]string{"begin", "size"} {
			if op.In(i+1).Type.Len() != in.Rank() {
				return op.Loc.Errorf("%s tensor elements size is not equal to input tensor rank", name)
			}
		}
	}
	begin, _ := op.In(1).Ints()
	size, _ := op.In(2).Ints()
	if i := slices.IndexFunc(begin, func(b int) bool { return b < 0 }); i >= 0 {
		return op.Loc.Errorf("begin[%d] cannot be negative", i)
	}
	if i := slices.IndexFunc(size, func(n int) bool { return n < -1 }); i >= 0 {
		return op.Loc.Errorf("size[%d] cannot be negative other than -1", i)
	}
	if !in.Static() || len(begin) != in.Rank() || len(size) != in.Rank() {
		return nil
	}
	for i, d := range in.Shape {
		if begin[i] > d {
			return op.Errorf("begin[%d] cannot exceed dimension length: %d", i, d)
		}
		if size[i] > d-begin[i] {
			return op.Loc.Errorf("begin[%d] + size[%[1]d] cannot exceed dimension length: %d", i, d)
		}
	}
	return nil
}

func verifyStridedSlice(op *ir.Op) error {
	// Masks let the vectors be longer than the rank.
	rank := op.In(0).Type.Rank()
	if rank < 0 || op.Int("new_axis_mask") != 0 || op.Int("ellipsis_mask") != 0 {
		return nil
	}
	for i := 1; i < op.NumIn(); i++ {
		if n := op.In(i).Type.Dim(0); n > rank {
			return op.Errorf("'%s' has %d elements, but the input has rank %d", op.Def.In[i].Name, n, rank)
		}
	}
	return nil
}

func verifyGather(op *ir.Op) error {
	if t := op.In(0).Type; t.Holds(ir.IsString) && !rankWithin(op.In(0), 1, 1) {
		return op.Errorf("expect 1d input when the given type is string, got '%v'", t)
	}
	return nil
}

func verifyScatterND(op *ir.Op) error {
	indices, updates, shape, out := op.In(0).Type, op.In(1).Type, op.In(2).Type, op.Type()
	if !indices.Static() || !updates.Static() {
		return nil
	}
	outer := indices.Rank() - 1
	for i := range outer {
		if indices.Dim(i) != updates.Dim(i) {
			return op.Errorf("indices.Dims(%d) == %d, but updates.Dims(%[1]d) == %[3]d", i, indices.Dim(i), updates.Dim(i))
		}
	}
	if !shape.Static() {
		return nil
	}
	depth, rank := indices.Dim(-1), shape.Dim(0)
	if rank != updates.Rank()-outer+depth {
		return op.Errorf("shape must be a vector of length %d", updates.Rank()-outer+depth)
	}
	if !rankWithin(op.Out(0), rank, rank) {
		return op.Errorf("output must have the same rank with the length of shape = %d", rank)
	}
	sizes, _ := op.In(2).Ints()
	for i, size := range sizes {
		if at := outer + i - depth; i >= depth && size != updates.Dim(at) {
			return op.Errorf("updates.Dims(%d) == %d, but shape[%d] == %d", at, updates.Dim(at), i, size)
		}
		if differ(size, out.Dim(i)) {
			return op.Errorf("output shape %v must be equal to the value of shape %v", out.Shape, sizes)
		}
	}
	return nil
}

func verifyBitcast(op *ir.Op) error {
	in, out := op.In(0).Type, op.Type()
	wide, narrow, wideName, narrowName := in, out, "input", "output"
	if in.Elem.Width < out.Elem.Width {
		wide, narrow, wideName, narrowName = out, in, "output", "input"
	}
	if !in.Static() || !out.Static() || narrow.Elem.Width == 0 {
		return nil
	}
	parts, want := wide.Elem.Width/narrow.Elem.Width, wide.Shape
	if wide.Elem.Width%narrow.Elem.Width != 0 {
		return op.Errorf("%s element bitwidth is not multiple of %s element bitwidth", wideName, narrowName)
	}
	if parts > 1 {
		want = append(slices.Clone(want), parts)
	}
	if !slices.Equal(want, narrow.Shape) {
		return op.Errorf("expect %s type %v, got %v", narrowName, narrow.WithShape(want...), narrow)
	}
	return nil
}
