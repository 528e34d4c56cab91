package tf

import (
	"fmt"

	"github.com/assay/assay/dialect/internal/resource"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// This file evaluates calls, branches, loops and the ops on resources.

func evalAssert(f *ir.Frame) *tensor.Tensor {
	if !truth(only(f.In[0])) {
		tensor.Failf("assertion failed: %v", f.In[1:])
	}
	return f.Results()
}

func evalCall(f *ir.Frame) *tensor.Tensor { return f.Results(f.Host.Call(f.Op.Str("f"), f.In...)...) }

func evalIf(f *ir.Frame) *tensor.Tensor {
	branch := "else_branch"
	if truth(f.In[0]) {
		branch = "then_branch"
	}
	return f.Results(f.Host.Call(f.Op.Str(branch), f.In[1:]...)...)
}

func evalIfRegion(f *ir.Frame) *tensor.Tensor {
	if truth(f.In[0]) {
		return f.Results(f.Host.Region(f.Op.Regions[0])...)
	}
	return f.Results(f.Host.Region(f.Op.Regions[1])...)
}

func evalCase(f *ir.Frame) *tensor.Tensor {
	branches, i := f.Op.Attr("branches").(ir.ArrayAttr), scalar(f.In[0])
	if i < 0 || i >= len(branches) {
		i = len(branches) - 1
	}
	return f.Results(f.Host.Call(string(branches[i].(ir.SymbolAttr)), f.In[1:]...)...)
}

func evalWhile(f *ir.Frame) *tensor.Tensor {
	state, cond, body := f.In, f.Op.Str("cond"), f.Op.Str("body")
	for truth(f.Host.Call(cond, state...)[0]) {
		state = f.Host.Call(body, state...)
	}
	return f.Results(state...)
}

func evalWhileRegion(f *ir.Frame) *tensor.Tensor {
	for state := f.In; ; state = f.Host.Region(f.Op.Regions[1], state...) {
		// After the condition itself, the region may yield what the body is to get.
		yielded := f.Host.Region(f.Op.Regions[0], state...)
		if len(yielded) > 1 {
			state = yielded[1:]
		}
		if !truth(yielded[0]) {
			return f.Results(state...)
		}
	}
}

// evalHandle gives a resource that has no name one of its own.
func evalHandle(f *ir.Frame) *tensor.Tensor {
	name := f.Op.Str("shared_name")
	if name == "" {
		name = fmt.Sprintf("%p", f.Op)
	}
	return resource.Handle(f.Op.Str("container"), name)
}

func update(f *ir.Frame, op kernels.BinaryOp) *tensor.Tensor {
	return resource.Assign(f, f.Binary(op, resource.Read(f), f.In[1]))
}

func evalResourceGather(f *ir.Frame) *tensor.Tensor {
	batch := f.Op.Int("batch_dims")
	return f.Gather(resource.Read(f), f.In[1], batch, batch)
}
