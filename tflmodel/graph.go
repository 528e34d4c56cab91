package tflmodel

import (
	"fmt"

	"github.com/assay/assay/flatbuf"
)

// MaxRank is how many dimensions a tensor may have.
const MaxRank = 1024

// Graph is a subgraph with its indices turned into pointers.
type Graph struct {
	*flatbuf.Record
	Index           int
	Name            string
	Tensors         []*Tensor
	Ops             []*Op
	Inputs, Outputs []*Tensor

	Paired[Graph]
}

// Tensor is a tensor of a [Graph].
type Tensor struct {
	*flatbuf.Record
	Index    int
	Name     string
	Buffer   *flatbuf.Record // nil if the model has no buffers
	Producer *Op             // the first operator that writes it, or nil
	Uses     []Use

	Paired[Tensor]
}

// Use is a place where a tensor is read: an input of Op, or an output of the graph if Op is nil.
type Use struct {
	Op   *Op
	Slot int
}

// Op is an operator of a [Graph]. A tensor that is left out is nil.
type Op struct {
	*flatbuf.Record
	Index                          int
	Code                           *flatbuf.Record
	Inputs, Outputs, Intermediates []*Tensor

	Paired[Op]
	traits *traits
}

// Data is the tensor's constant contents: bytes, a digest, or nothing.
func (t *Tensor) Data() flatbuf.Value {
	if v := t.Buffer.Get(BufferData); len(v.Bytes()) > 0 || v.Digest() != nil {
		return v
	}
	return flatbuf.Value{}
}

// Shape is the tensor's dimensions, with 1 for those that can change.
func (t *Tensor) Shape() []int32 { return flatbuf.Vector[int32](t.Get(TensorShape)) }

// CodeName is the name of the builtin operator, or the custom code, that an OperatorCode stands for.
func CodeName(code *flatbuf.Record) string {
	builtin := BuiltinCode(code)
	if custom := code.Get(OperatorCodeCustomCode).Text(); builtin == OpCustom && custom != "" {
		return custom
	}
	names := BuiltinOperatorEnum
	if fields := code.Object.Fields; len(fields) > OperatorCodeBuiltinCode && fields[OperatorCodeBuiltinCode].Enum != nil {
		names = fields[OperatorCodeBuiltinCode].Enum // which may be newer
	}
	if m := names.ByValue(builtin); m != nil {
		return m.Name
	}
	return fmt.Sprintf("BUILTIN_%d", builtin)
}

// Graphs returns a model's subgraphs. An error names the field whose index is out of range.
func Graphs(model *flatbuf.Record) ([]*Graph, error) {
	var graphs []*Graph
	for i, v := range model.Get(ModelSubgraphs).List() {
		g := &Graph{Record: v.Record(), Index: i, Name: v.Record().Get(SubGraphName).Text()}
		if err := g.link(model); err != nil {
			return nil, fmt.Errorf("subgraphs[%d].%w", i, err)
		}
		graphs = append(graphs, g)
	}
	return graphs, nil
}

// Follow returns the element of one of the model's lists that a field of r points at.
func Follow(r *flatbuf.Record, id int, model *flatbuf.Record, list int) (*flatbuf.Record, error) {
	items, i := model.Get(list).List(), r.Int(id)
	switch {
	case uint64(i) < uint64(len(items)):
		return items[i].Record(), nil
	case i == 0 && list == ModelBuffers: // the empty one, which need not be stored
		return nil, nil
	}
	return nil, fmt.Errorf("%s: index %d is outside the model's %d %s", r.Object.Fields[id].Name, i, len(items), ModelTable.Fields[list].Name)
}

func (g *Graph) link(model *flatbuf.Record) (err error) {
	tensors, ops := g.Get(SubGraphTensors).List(), g.Get(SubGraphOperators).List()
	g.Tensors, g.Ops = newNodes[Tensor](len(tensors)), newNodes[Op](len(ops))
	for i, t := range g.Tensors {
		t.Record, t.Index = tensors[i].Record(), i
		if t.Name = t.Get(TensorName).Text(); len(t.Shape()) > MaxRank {
			return fmt.Errorf("tensors[%d].shape: it has over %d dimensions", i, MaxRank)
		}
		if t.Buffer, err = Follow(t.Record, TensorBuffer, model, ModelBuffers); err != nil {
			return fmt.Errorf("tensors[%d].%w", i, err)
		}
	}
	for i, op := range g.Ops {
		op.Record, op.Index = ops[i].Record(), i
		if err := g.linkOp(op, model); err != nil {
			return fmt.Errorf("operators[%d].%w", i, err)
		}
	}
	if g.Inputs, err = g.resolve(g.Record, SubGraphInputs); err != nil {
		return err
	}
	g.Outputs, err = g.resolve(g.Record, SubGraphOutputs)
	addUses(g.Outputs, nil)
	return err
}

func newNodes[T any](n int) []*T {
	slab, nodes := make([]T, n), make([]*T, n)
	for i := range slab {
		nodes[i] = &slab[i]
	}
	return nodes
}

func (g *Graph) linkOp(op *Op, model *flatbuf.Record) (err error) {
	if op.Code, err = Follow(op.Record, OperatorOpcodeIndex, model, ModelOperatorCodes); err != nil {
		return err
	}
	if op.Inputs, err = g.resolve(op.Record, OperatorInputs); err != nil {
		return err
	}
	if op.Outputs, err = g.resolve(op.Record, OperatorOutputs); err != nil {
		return err
	}
	addUses(op.Inputs, op)
	for _, t := range op.Outputs {
		if t != nil && t.Producer == nil {
			t.Producer = op
		}
	}
	op.Intermediates, err = g.resolve(op.Record, OperatorIntermediates)
	return err
}

func addUses(tensors []*Tensor, op *Op) {
	for slot, t := range tensors {
		if t != nil {
			t.Uses = append(t.Uses, Use{op, slot})
		}
	}
}

func (g *Graph) resolve(r *flatbuf.Record, id int) ([]*Tensor, error) {
	indices := flatbuf.Vector[int32](r.Get(id))
	tensors := make([]*Tensor, len(indices))
	for i, index := range indices {
		switch {
		case uint32(index) < uint32(len(g.Tensors)):
			tensors[i] = g.Tensors[index]
		case index != -1:
			return nil, fmt.Errorf("%s[%d]: index %d is outside the subgraph's %d tensors", r.Object.Fields[id].Name, i, index, len(g.Tensors))
		}
	}
	return tensors, nil
}
