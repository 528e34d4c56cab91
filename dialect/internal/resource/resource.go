// Package resource evaluates the variables and hash tables that tf and tfl ops share.
//
// A handle is a scalar string that names a cell of the interpreter's state.
package resource

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// Handle returns the handle of the variable or table of that name.
func Handle(container, name string) *tensor.Tensor {
	return tensor.Of([]string{container + "/" + name})
}

type key string

// cell returns the state that the first operand is a handle of.
func cell(f *ir.Frame) *any {
	if h := f.In[0]; h == nil || len(h.Strings) != 1 {
		kernels.Unsupported("a resource that no op of the program made")
	}
	return f.Host.State(key(f.In[0].Strings[0]))
}

// Read returns the value of the variable that the first operand names.
func Read(f *ir.Frame) *tensor.Tensor {
	value, ok := (*cell(f)).(*tensor.Tensor)
	if !ok {
		tensor.Failf("variable %v has not been assigned", f.In[0])
	}
	return value
}

// Assign sets the variable that the first operand names, for an op that has no results.
func Assign(f *ir.Frame, value *tensor.Tensor) *tensor.Tensor {
	*cell(f) = value.Clone() // the interpreter may reuse the operand's buffer
	return f.Results()
}

type table struct {
	rows   map[string]int
	values *tensor.Tensor
}

func tableOf(f *ir.Frame) *table {
	if t, ok := (*cell(f)).(*table); ok {
		return t
	}
	return &table{}
}

// Import evaluates an op on a table, keys and values. A table is filled only once.
func Import(f *ir.Frame) *tensor.Tensor {
	keys, values := f.In[1], f.In[2]
	if keys.Len() != values.Len() {
		tensor.Failf("got %d keys, but %d values", keys.Len(), values.Len())
	}
	if tableOf(f).values == nil {
		t := &table{make(map[string]int, keys.Len()), values.Clone().Reshaped(values.Len())}
		for i := keys.Len() - 1; i >= 0; i-- {
			t.rows[keys.ElementString(i)] = i
		}
		*cell(f) = t
	}
	return f.Results()
}

// Find evaluates an op on a table, keys, and the value of a key that is missing.
func Find(f *ir.Frame) *tensor.Tensor {
	t, keys, missing := tableOf(f), f.In[1], f.In[2]
	choices := []*tensor.Tensor{f.Slice(missing.Reshaped(missing.Len()), []int{0}, []int{1})}
	if t.values != nil {
		choices = append(choices, t.values)
	}
	picks := f.Zeros(tensor.I64, keys.Shape...)
	for i := range keys.Len() {
		if row, ok := t.rows[keys.ElementString(i)]; ok {
			picks.SetInt(i, int64(row+1))
		}
	}
	return f.Gather(f.Concat(choices, 0), picks, 0, 0)
}

// Size returns how many keys the table that the first operand names has.
func Size(f *ir.Frame) int { return len(tableOf(f).rows) }
