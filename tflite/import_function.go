package tflite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
	"github.com/assay/assay/tflmodel"
)

// functionImporter builds the body of one function.
type functionImporter struct {
	*importer
	graph *tflmodel.Graph
	fn    *ir.Op

	values  []*ir.Value // by tensor
	weights []*ir.Value // by tensor: a constant in the narrow range
	cut     map[*tflmodel.Tensor]bool
	none    *ir.Value

	// The operator and the tensor being read, if any.
	op     *tflmodel.Op
	tensor *tflmodel.Tensor
}

func (f *functionImporter) describePlace() string {
	place := fmt.Sprintf("subgraphs[%d]", f.graph.Index)
	switch {
	case f.tensor != nil:
		return fmt.Sprintf("%s.tensors[%d]", place, f.tensor.Index)
	case f.op != nil:
		return fmt.Sprintf("%s.operators[%d] (%s)", place, f.op.Index, tflmodel.CodeName(f.op.Code))
	}
	return place
}

// afterwards runs work once all functions are built, blaming the current operator for a failure.
func (f *functionImporter) afterwards(work func()) {
	op := f.op
	f.later = append(f.later, func() {
		f.place, f.op = f.describePlace, op
		work()
	})
}

func (f *functionImporter) build(signature *flatbuf.Record) {
	f.place = f.describePlace
	f.values, f.weights = make([]*ir.Value, len(f.graph.Tensors)), make([]*ir.Value, len(f.graph.Tensors))
	inputs, outputs := f.graph.Inputs, f.graph.Outputs
	if f.fn.Public() {
		inputs, outputs = f.chosen(f.Inputs, inputs), f.chosen(f.Outputs, outputs)
	}
	if slices.Contains(inputs, nil) || slices.Contains(outputs, nil) {
		tensor.Failf("an input or output has the index -1")
	}
	block := f.fn.Regions[0].NewBlock()
	f.b.AtEnd(block)
	f.cut = map[*tflmodel.Tensor]bool{}
	for _, t := range inputs {
		if f.values[t.Index] != nil {
			tensor.Failf("tensor %d is an input twice", t.Index)
		}
		f.b.Loc = f.named(t.Name)
		f.values[t.Index] = f.withStats(t, block.AddArg(f.typeOf(t, computed), f.fn.Loc))
		f.cut[t] = len(f.Inputs) > 0
	}
	ops := make([]*ir.Op, len(f.graph.Ops))
	needed := f.needed(outputs)
	for i, op := range f.graph.Ops {
		if f.op = op; needed == nil || needed[i] {
			ops[i] = f.operator(op)
		}
	}
	f.op = nil
	results := make([]*ir.Value, len(outputs))
	for i, t := range outputs {
		results[i] = f.value(t, true)
	}
	f.b.Loc = ir.Loc{Given: f.file}
	f.b.Op(std.Return, nil, results, nil)
	f.fn.SyncSignature()
	if f.graph.Index < len(f.control) {
		edges := f.control[f.graph.Index]
		f.afterwards(func() { f.addControlNodes(ops, edges) })
	}
	if f.fn.Public() {
		f.nameEnds([2][]*tflmodel.Tensor{inputs, outputs})
	}
	if signature != nil {
		f.sign(signature, [2][]*tflmodel.Tensor{inputs, outputs})
	}
}

// chosen returns the tensors that have the names, or the subgraph's own if there are none.
func (f *functionImporter) chosen(names []string, own []*tflmodel.Tensor) []*tflmodel.Tensor {
	if len(names) == 0 {
		return own
	}
	var tensors []*tflmodel.Tensor
	for _, name := range names {
		i := slices.IndexFunc(f.graph.Tensors, func(t *tflmodel.Tensor) bool { return t.Name == name })
		if i < 0 {
			tensor.Failf("no tensor is named %q", name)
		}
		tensors = append(tensors, f.graph.Tensors[i])
	}
	return tensors
}

// needed marks the operators that the outputs are computed by; it is nil unless the rest are to be left out.
func (f *functionImporter) needed(outputs []*tflmodel.Tensor) []bool {
	if !f.Prune {
		return nil
	}
	needed := make([]bool, len(f.graph.Ops))
	for work := slices.Clone(outputs); len(work) > 0; work = work[1:] {
		if t := work[0]; t != nil && f.values[t.Index] == nil && t.Producer != nil && !needed[t.Producer.Index] {
			needed[t.Producer.Index] = true
			work = append(work, t.Producer.Inputs...)
		}
	}
	return needed
}

// value returns what stands for a tensor, making a constant at its first use.
func (f *functionImporter) value(t *tflmodel.Tensor, isWeights bool) *ir.Value {
	if t == nil {
		if f.none == nil {
			f.b.Loc = ir.Loc{Given: f.file}
			f.none = tfl.None(&f.b)
		}
		return f.none
	}
	slot, role := &f.values[t.Index], constant
	if *slot == nil && (isWeights || t.Get(tflmodel.TensorSparsity).Present()) && hasNarrowForm(t) {
		slot, role = &f.weights[t.Index], weights
	}
	if *slot == nil {
		f.b.Loc = f.named(t.Name)
		*slot = f.constant(t, role)
	}
	return *slot
}

func (f *functionImporter) nameEnds(tensors [2][]*tflmodel.Tensor) {
	var entry ir.Dict
	for i, end := range ends {
		var names []string
		for _, t := range tensors[i] {
			names = append(names, t.Name)
		}
		if slices.ContainsFunc(names, func(name string) bool { return name != "" }) {
			entry = append(entry, ir.Named(end.names, ir.StringAttr(strings.Join(names, ","))))
		}
	}
	if entry != nil {
		f.fn.SetAttr(entryAttr, entry)
	}
}

func (f *functionImporter) sign(signature *flatbuf.Record, tensors [2][]*tflmodel.Tensor) {
	for i, id := range [2]int{tflmodel.SignatureDefInputs, tflmodel.SignatureDefOutputs} {
		names := map[int][]ir.Attr{} // a tensor may be returned twice
		for _, v := range signature.Get(id).List() {
			index := int(v.Record().Int(tflmodel.TensorMapTensorIndex))
			names[index] = append(names[index], ir.StringAttr(v.Record().Get(tflmodel.TensorMapName).Text()))
		}
		attrs, named := make(ir.ArrayAttr, len(tensors[i])), false
		for j, t := range tensors[i] {
			if attrs[j] = (ir.Dict{}); len(names[t.Index]) > 0 {
				attrs[j], named = ir.Dict{ir.Named(indexPathAttr, ir.ArrayAttr{names[t.Index][0]})}, true
				names[t.Index] = names[t.Index][1:]
			}
		}
		if named {
			f.fn.SetAttr(ends[i].attrs, attrs)
		}
	}
	f.fn.SetAttr(exportedAttr, ir.ArrayAttr{ir.StringAttr(signature.Get(tflmodel.SignatureDefSignatureKey).Text())})
}
