package std

import (
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// This file evaluates the arith, tensor and shape ops.

// unsigned is the Ext of an op that reads its signless operands as unsigned.
type unsigned kernels.BinaryOp

func asUnsigned(f *ir.Frame, x *tensor.Tensor) *tensor.Tensor {
	if x.DType.IsInt() && !x.DType.IsUnsigned() {
		return f.Cast(x, x.DType-tensor.I8+tensor.U8)
	}
	return x
}

// asSigned reads true as -1.
func asSigned(f *ir.Frame, x *tensor.Tensor) *tensor.Tensor {
	if x.DType == tensor.Bool {
		return f.Unary(kernels.Neg, f.Cast(x, tensor.I8))
	}
	return x
}

// toResult converts to the result's element type. An integer keeps its low bits, for i1 too.
func toResult(f *ir.Frame, x *tensor.Tensor) *tensor.Tensor {
	if f.Op.Type().Element() == ir.I1 && x.DType.IsInt() {
		x = f.Binary(kernels.And, x, tensor.Scalar(x.DType, 1))
	}
	return f.Cast(x, f.Op.Type().Element().DType)
}

// requireWholeWidth refuses types such as i4, whose arithmetic would wrap at the width of their storage.
func requireWholeWidth(f *ir.Frame) {
	for _, t := range []*ir.Type{f.Op.In(0).Type.Element(), f.Op.Type().Element()} {
		if t != ir.I1 && t.Width != 8*t.DType.Size() {
			kernels.Unsupported("arithmetic on %v", t)
		}
	}
}

func evalArithmetic(f *ir.Frame) *tensor.Tensor {
	requireWholeWidth(f)
	if op, ok := f.Op.Def.Ext.(unsigned); ok {
		return toResult(f, f.Binary(kernels.BinaryOp(op), asUnsigned(f, f.In[0]), asUnsigned(f, f.In[1])))
	}
	op := f.Op.Def.Ext.(kernels.BinaryOp)
	result := toResult(f, f.Binary(op, asSigned(f, f.In[0]), asSigned(f, f.In[1])))
	if flags := f.Op.Attrs.Get("overflowFlags"); flags != nil {
		refuseWrap(f, op, result, ir.AttrString(flags))
	}
	return result
}

// refuseWrap fails if an op that is marked as never wrapping did: its result is then undefined.
func refuseWrap(f *ir.Frame, op kernels.BinaryOp, result *tensor.Tensor, flags string) {
	for i, read := range [...]func(*ir.Frame, *tensor.Tensor) *tensor.Tensor{asSigned, asUnsigned} {
		flag := [...]string{"nsw", "nuw"}[i]
		if !strings.Contains(flags, flag) {
			continue
		}
		a, b, got := read(f, f.In[0]).Floats(), read(f, f.In[1]).Floats(), read(f, result).Floats()
		for j, x := range a {
			exact := x * math.Exp2(b[j])
			switch op {
			case kernels.Add:
				exact = x + b[j]
			case kernels.Sub:
				exact = x - b[j]
			case kernels.Mul:
				exact = x * b[j]
			}
			// A wrap is off by at least the type's whole range, which no rounding here comes near.
			if math.Abs(exact-got[j]) > math.Ldexp(1, f.Op.Type().Element().Width-1) {
				tensor.Failf("the result wraps, although it is marked %s", flag)
			}
		}
	}
}

// evalShift refuses a count that is not below the width, for which the result is undefined.
func evalShift(f *ir.Frame) *tensor.Tensor {
	width := f.Op.Type().Element().Width
	if slices.ContainsFunc(f.In[1].Ints(), func(count int) bool { return count < 0 || count >= width }) {
		tensor.Failf("a count of %v is not from 0 to %d", f.In[1], width-1)
	}
	return evalArithmetic(f)
}

func evalNeg(f *ir.Frame) *tensor.Tensor { return f.Unary(kernels.Neg, f.In[0]) }

func evalSignedCast(f *ir.Frame) *tensor.Tensor {
	requireWholeWidth(f)
	return toResult(f, asSigned(f, f.In[0]))
}

func evalUnsignedCast(f *ir.Frame) *tensor.Tensor {
	requireWholeWidth(f)
	return toResult(f, asUnsigned(f, f.In[0]))
}

// relation returns the comparison that a predicate ends in.
func relation(predicate string) kernels.CompareOp {
	return kernels.CompareOp(slices.Index([]string{"eq", "ne", "lt", "le", "gt", "ge"}, predicate[len(predicate)-2:]))
}

func evalCmpI(f *ir.Frame) *tensor.Tensor {
	predicate, read := IntPredicates[f.Op.Int("predicate")], asSigned
	if requireWholeWidth(f); predicate[0] == 'u' {
		read = asUnsigned
	}
	return f.Compare(relation(predicate), read(f, f.In[0]), read(f, f.In[1]))
}

// evalCmpF gives, where either operand is NaN, true for the unordered predicates and false for the ordered.
func evalCmpF(f *ir.Frame) *tensor.Tensor {
	a, b, predicate := f.In[0], f.In[1], FloatPredicates[f.Op.Int("predicate")]
	flag := func(holds bool) *tensor.Tensor { return tensor.Of([]bool{holds}) }
	ordinary := flag(predicate == "ord" || predicate == "true")
	if !slices.Contains([]string{"false", "ord", "uno", "true"}, predicate) {
		ordinary = f.Compare(relation(predicate), a, b)
	}
	unordered := f.Binary(kernels.Or, f.Unary(kernels.IsNaN, a), f.Unary(kernels.IsNaN, b))
	return f.Select(unordered, flag(strings.HasPrefix(predicate, "u") || predicate == "true"), ordinary)
}

func evalSelect(f *ir.Frame) *tensor.Tensor { return f.Select(f.In[0], f.In[1], f.In[2]) }

func evalFirst(f *ir.Frame) *tensor.Tensor { return f.In[0] }

func index(n int) *tensor.Tensor { return tensor.Of([]int64{int64(n)}) }

func evalRank(f *ir.Frame) *tensor.Tensor { return index(f.In[0].Rank()) }

func evalDim(f *ir.Frame) *tensor.Tensor {
	return f.Gather(f.Shape(f.In[0], tensor.I64), f.In[1], 0, 0)
}

func evalExtract(f *ir.Frame) *tensor.Tensor {
	if len(f.In) == 1 {
		return f.In[0]
	}
	return f.GatherND(f.In[0], f.Pack(f.In[1:], 0))
}

func evalFromElements(f *ir.Frame) *tensor.Tensor {
	t := f.Op.Type()
	if len(f.In) == 0 {
		return f.New(t.Elem.DType, t.Shape...)
	}
	return f.Pack(f.In, 0).Reshaped(t.Shape...)
}

func evalShapeOf(f *ir.Frame) *tensor.Tensor { return f.Shape(f.In[0], tensor.I64) }

func foldShapeOf(op *ir.Op) []ir.Folded {
	if t := op.In(0).Type; t.Static() && op.Type() == ir.Tensor(ir.Index, t.Rank()) {
		return ir.FoldToAttr(ir.DenseInts(ir.Index, t.Shape...))
	}
	return nil
}

func evalConstShape(f *ir.Frame) *tensor.Tensor { return ir.ConstantTensor(f.Op.Attr("shape")) }

func evalBroadcastShapes(f *ir.Frame) *tensor.Tensor {
	shape := f.New(tensor.I64, 0)
	for _, other := range f.In {
		shape = f.BroadcastArgs(shape, other)
	}
	return shape
}

func evalShapeRank(f *ir.Frame) *tensor.Tensor { return index(f.In[0].Len()) }

func evalNumElements(f *ir.Frame) *tensor.Tensor { return index(shapes.Count(f.In[0].Ints())) }

func evalGetExtent(f *ir.Frame) *tensor.Tensor { return f.Gather(f.In[0], f.In[1], 0, 0) }

func evalConcatShapes(f *ir.Frame) *tensor.Tensor { return f.Concat(f.In, 0) }

func evalSplitAt(f *ir.Frame) *tensor.Tensor {
	at := int(f.In[1].Int(0))
	if at < 0 {
		at += f.In[0].Len()
	}
	return f.Results(f.SplitSizes(f.In[0], 0, []int{at, f.In[0].Len() - at})...)
}

// witness returns the proof that a constraint holds, or fails.
func witness(holds bool, complaint string) *tensor.Tensor {
	if !holds {
		tensor.Failf("%s", complaint)
	}
	return tensor.Of([]bool{true})
}

func evalCstrBroadcastable(f *ir.Frame) *tensor.Tensor {
	return witness(evalBroadcastShapes(f) != nil, "")
}

func evalShapeEq(f *ir.Frame) *tensor.Tensor {
	return tensor.Of([]bool{!slices.ContainsFunc(f.In, func(s *tensor.Tensor) bool { return !tensor.Identical(s, f.In[0]) })})
}

func evalCstrEq(f *ir.Frame) *tensor.Tensor {
	return witness(evalShapeEq(f).Int(0) != 0, "the shapes differ")
}

func evalCstrRequire(f *ir.Frame) *tensor.Tensor {
	return witness(f.In[0].Int(0) != 0, f.Op.Str("msg"))
}

func evalConstWitness(f *ir.Frame) *tensor.Tensor {
	return witness(f.Op.Bool("passing"), "the constraint never holds")
}

func evalAssuming(f *ir.Frame) *tensor.Tensor { return f.Results(f.Host.Region(f.Op.Regions[0])...) }
