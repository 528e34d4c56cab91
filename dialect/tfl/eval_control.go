package tfl

import (
	"math/rand/v2"
	"slices"
	"strconv"

	state "github.com/assay/assay/dialect/internal/resource"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

func host(f *ir.Frame) ir.Host {
	if f.Host == nil {
		kernels.Unsupported("%s outside a running program", f.Op.Name())
	}
	return f.Host
}

func holds(condition *tensor.Tensor) bool {
	if condition.Len() != 1 {
		tensor.Failf("a condition must hold one value, but its shape is %v", condition.Shape)
	}
	return condition.Int(0) != 0
}

func evalIf(f *ir.Frame) *tensor.Tensor {
	branch := f.Op.Regions[1]
	if holds(f.In[0]) {
		branch = f.Op.Regions[0]
	}
	return f.Results(host(f).Region(branch)...)
}

func evalWhile(f *ir.Frame) *tensor.Tensor {
	values := f.In
	// An outlined loop also carries the values that its regions take from outside, and has no arguments for those.
	run := func(r *ir.Region) []*tensor.Tensor {
		return host(f).Region(r, values[:min(len(values), len(r.Entry().Args))]...)
	}
	for holds(run(f.Op.Regions[0])[0]) {
		values = run(f.Op.Regions[1])
	}
	return f.Results(values...)
}

// evalBody runs the op's first region on its operands.
func evalBody(f *ir.Frame) *tensor.Tensor {
	return f.Results(host(f).Region(f.Op.Regions[0], f.In...)...)
}

// evalControlNode needs no value for its token: ops run in order.
func evalControlNode(f *ir.Frame) *tensor.Tensor {
	return f.Results(append(host(f).Region(f.Op.Regions[0]), nil)...)
}

func evalCallOnce(f *ir.Frame) *tensor.Tensor {
	if called := host(f).State(f.Op); *called == nil {
		*called = true
		f.Host.Call(f.Op.Str("session_init_function"))
	}
	return f.Results()
}

func evalCustom(f *ir.Frame) *tensor.Tensor {
	kernels.Unsupported("the custom op %q", f.Op.Str("custom_code"))
	return nil
}

func evalVarHandle(f *ir.Frame) *tensor.Tensor {
	return state.Handle(f.Op.Str("container"), f.Op.Str("shared_name"))
}

func evalReadVariable(f *ir.Frame) *tensor.Tensor { return state.Read(f) }

func evalAssignVariable(f *ir.Frame) *tensor.Tensor { return state.Assign(f, f.In[1]) }

func evalHashtable(f *ir.Frame) *tensor.Tensor {
	return state.Handle("table", strconv.Itoa(f.Op.Int("table_id")))
}

func evalHashtableImport(f *ir.Frame) *tensor.Tensor { return state.Import(f) }

func evalHashtableFind(f *ir.Frame) *tensor.Tensor { return state.Find(f) }

// evalHashtableSize gives one number, which the runtime holds in a vector and the converter may call a scalar.
func evalHashtableSize(f *ir.Frame) *tensor.Tensor {
	size := tensor.Of([]int64{int64(state.Size(f))}, 1)
	if f.Op.Type().Rank() == 0 {
		return size.Reshaped()
	}
	return size
}

// generator returns the op's source of random numbers. They are not the runtime's, but its seeds fix them.
func generator(f *ir.Frame) *rand.Rand {
	cell := host(f).State(f.Op)
	if *cell == nil {
		*cell = rand.New(rand.NewPCG(uint64(f.Op.Int("seed")), uint64(f.Op.Int("seed2"))))
	}
	return (*cell).(*rand.Rand)
}

func draw(f *ir.Frame, next func(*rand.Rand) float64) *tensor.Tensor {
	r, out := generator(f), f.New(resultDType(f, 0), f.In[0].Ints()...)
	for i := range out.Len() {
		out.SetFloat(i, next(r))
	}
	return out
}

func evalRandomUniform(f *ir.Frame) *tensor.Tensor {
	return draw(f, func(r *rand.Rand) float64 { return float64(r.Float32()) })
}

func evalRandomStandardNormal(f *ir.Frame) *tensor.Tensor { return draw(f, (*rand.Rand).NormFloat64) }

func evalMultinomial(f *ir.Frame) *tensor.Tensor {
	logits, samples := f.In[0], intOperand(f, 1)
	if logits.Rank() != 2 || logits.Shape[1] == 0 {
		tensor.Failf("logits must have rank 2 and some classes, but their shape is %v", logits.Shape)
	}
	r, out := generator(f), f.New(resultDType(f, 0), logits.Shape[0], samples)
	classes := logits.Shape[1]
	cumulative := f.Scan(kernels.Add, f.Softmax(logits, 1), 1, false, false).Floats()
	for i := range out.Len() {
		class, _ := slices.BinarySearch(cumulative[i/samples*classes:][:classes-1], r.Float64())
		out.SetInt(i, int64(class))
	}
	return out
}
