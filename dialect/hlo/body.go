package hlo

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// body is a region that computes on scalars, such as a reducer, to be applied at every index of some tensors.
// One that holds only elementwise ops is run once, on the whole tensors.
type body struct {
	frame  *ir.Frame
	region *ir.Region
	whole  bool
	values map[*ir.Value]*tensor.Tensor
}

func bodyOf(f *ir.Frame, region int) *body {
	b := &body{frame: f, region: f.Op.Regions[region], whole: true, values: map[*ir.Value]*tensor.Tensor{}}
	block := b.region.Entry()
	for op := range block.Ops() {
		if !op.Has(ir.Terminator) && (!op.Has(ir.Elementwise|ir.ConstantLike) || op.NumOut() != 1 || op.Type().Rank() != 0) {
			b.whole = false
		}
		for _, v := range op.Ins() {
			if c := v.Constant(); c != nil && b.whole {
				b.values[v] = ir.Typed(ir.ConstantTensor(c), v.Type)
			} else if v.Block() != block {
				b.whole = false
			}
		}
	}
	return b
}

// apply takes tensors of one shape, and returns tensors of that shape.
func (b *body) apply(args ...*tensor.Tensor) []*tensor.Tensor {
	if !b.whole {
		return b.applyEach(args)
	}
	const opCost = 64 // an op on few elements still takes time
	k, block := b.frame.Context, b.region.Entry()
	for i, v := range block.Args {
		b.values[v] = ir.Typed(args[i], v.Type)
	}
	for op := range block.Ops() {
		k.Spend(opCost)
		step := ir.Frame{Context: k, Op: op, In: make([]*tensor.Tensor, op.NumIn())}
		for i := range step.In {
			step.In[i] = b.values[op.In(i)]
		}
		if op.Has(ir.Terminator) {
			for i, x := range step.In {
				step.In[i] = k.BroadcastTo(x, args[0].Shape)
			}
			return step.In
		}
		b.values[op.Out(0)] = ir.Typed(step.Run()[0], op.Type())
	}
	return nil
}

func (b *body) applyEach(args []*tensor.Tensor) []*tensor.Tensor {
	f, yield := b.frame, b.region.Entry().Last()
	if f.Host == nil {
		kernels.Unsupported("folding this region")
	}
	outs := make([]*tensor.Tensor, yield.NumIn())
	for i := range outs {
		outs[i] = f.New(yield.In(i).Type.Element().DType, args[0].Shape...)
	}
	for at := range args[0].Len() {
		scalars := make([]*tensor.Tensor, len(args))
		for i, x := range args {
			scalars[i] = element(x, at)
		}
		for i, y := range f.Host.Region(b.region, scalars...) {
			copy(element(outs[i], at).Bytes, y.Bytes)
		}
	}
	return outs
}

// element returns a scalar that shares x's storage.
func element(x *tensor.Tensor, i int) *tensor.Tensor {
	size := x.DType.Size()
	return &tensor.Tensor{DType: x.DType, Quant: x.Quant, Bytes: x.Bytes[i*size:][:size]}
}

// onlyOp returns the op of a block that does no more than apply it to the first two arguments, in order.
func onlyOp(block *ir.Block) *ir.Op {
	op := block.First()
	if op == nil || op.Next() == nil || op.Next() != block.Last() || len(block.Args) < 2 || op.NumOut() != 1 ||
		!slices.Equal(op.Ins(), block.Args[:2]) || !slices.Equal(block.Last().Ins(), op.Outs()) {
		return nil
	}
	return op
}

// combiner returns the kernel that a body of two arguments amounts to, if one does.
func (b *body) combiner() (kernels.BinaryOp, bool) {
	op := onlyOp(b.region.Entry())
	if op == nil || !op.Has(ir.Commutative) || op.Type().Holds(ir.IsQuant|ir.IsI2|ir.IsI4|ir.IsUI4|ir.IsOtherInt) {
		return 0, false
	}
	kernel, ok := op.Def.Ext.(kernels.BinaryOp)
	return kernel, ok
}
