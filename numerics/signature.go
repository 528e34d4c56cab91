package numerics

import (
	"fmt"
	"math"
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/numerics/internal/sample"
	"github.com/assay/assay/tensor"
)

const changedInterface = "the function's interface changed"

// param is an argument that both functions can be given.
type param struct {
	value *ir.Value // in the original
	typ   *ir.Type  // what both types allow; quantized if either is
	sample.Domain
}

// paramsOf pairs the functions' arguments, or says why they cannot be compared.
func paramsOf(before, after *ir.Op, hint Hint) ([]param, *Result) {
	fail := func(reason, format string, args ...any) ([]param, *Result) {
		r := unchecked(reason, fmt.Sprintf(format, args...))
		return nil, &r
	}
	a, b := before.Signature(), after.Signature()
	if len(a.In) != len(b.In) {
		return fail(changedInterface, "from %v to %v", a, b)
	}
	if len(a.Out) == 0 {
		return fail("the function returns nothing", "")
	}
	for _, t := range a.Out {
		if t != ir.None && t.Element().DType == tensor.Invalid {
			return fail("a result of a type that cannot be compared", "%v", t)
		}
	}
	params := make([]param, len(a.In))
	for i, t := range a.In {
		typ := ir.Refine(t, b.In[i])
		if typ == nil || !sameKind(t, b.In[i]) {
			return fail(changedInterface, "argument %d from %v to %v", i, t, b.In[i])
		}
		if t != ir.None && t.Element().DType == tensor.Invalid {
			return fail("an argument of a type that cannot be generated", "%v", t)
		}
		if typ.Quantization() == nil && b.In[i].Quantization() != nil {
			typ = typ.WithElement(b.In[i].Element())
		}
		p := &params[i]
		p.value, p.typ, p.Elem = before.Body().Args[i], typ, typ.Element()
		p.Lo, p.Hi = boundsOf(p.value, after.Body().Args[i], hint)
	}
	return params, nil
}

// otherResults returns an error if two functions return other kinds or numbers of results.
func otherResults(before, after *ir.Op) error {
	a, b := before.Signature().Out, after.Signature().Out
	if slices.EqualFunc(a, b, sameKind) {
		return nil
	}
	return fmt.Errorf("it returns (%s), not (%s)", ir.AppendTypes(nil, b), ir.AppendTypes(nil, a))
}

// sameKind reports whether values of two types stand for the same kind of thing.
func sameKind(a, b *ir.Type) bool {
	a, b = a.Element(), b.Element()
	switch {
	case a.Quant != nil && (b.Quant != nil || b.Holds(ir.IsFloat)), b.Quant != nil && a.Holds(ir.IsFloat):
		return true
	case a.DType.IsInt() && b.DType.IsInt():
		return a.DType.Size() == b.DType.Size()
	}
	return a.DType == b.DType
}

// boundsOf returns the range of an argument: as the test gives it, as statistics
// record it, or else as far as the rewritten function's quantization of it reaches.
func boundsOf(before, after *ir.Value, hint Hint) (lo, hi float64) {
	if r, ok := hint.rangeOf(before.Index()); ok {
		return r.Lo, r.Hi
	}
	if before.Type.Element().Width == 64 && isIndex(before) {
		return math.MinInt32, math.MaxInt32
	}
	quantizes := func(op *ir.Op) bool {
		return op.NumIn() == 1 && op.NumOut() == 1 && op.Type().Holds(ir.IsQuant) && op.In(0).Type.Holds(ir.IsFloat)
	}
	for use := range before.Uses() {
		if lo, hi, ok := statedRange(use.User()); ok && lo <= hi {
			return lo, hi
		}
		if quantizes(use.User()) {
			return math.Inf(-1), math.Inf(1)
		}
	}
	for use := range after.Uses() {
		if op := use.User(); quantizes(op) && !op.Type().Quantization().PerAxis() {
			q := op.Type().Quantization()
			return q.Scales[0] * float64(q.Min+1-q.ZeroPoints[0]), q.Scales[0] * float64(q.Max-1-q.ZeroPoints[0])
		}
	}
	return math.Inf(-1), math.Inf(1)
}

// isIndex reports whether an integer only steers ops that work on other data.
// No tensor is so large that such a value needs more than 32 bits.
func isIndex(v *ir.Value) bool {
	for use := range v.Uses() {
		op := use.User()
		if op.NumOut() == 0 || op.Has(ir.Elementwise|ir.CallLike) || len(op.Regions) > 0 || op.Type().Element() == v.Type.Element() || use.Index() == 0 {
			return false
		}
	}
	return v.Type.Holds(ir.IsInt)
}

// isPlainInt reports whether the argument could be an index, a size or an axis.
func (p *param) isPlainInt() bool { return p.Elem.Holds(ir.IsInt | ir.IsIndex) }

func (p *param) isDynamic() bool { return p.typ.IsShaped() && !p.typ.Static() }
