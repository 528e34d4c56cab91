package tflite

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/dialect/quantfork"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tflmodel"
)

// graphExporter writes one block as a subgraph. A value's ID is the index of its tensor,
// or -1 for none; a control token's is that of its operator.
type graphExporter struct {
	*exporter
	index int
	name  string
	block *ir.Block
	debug bool

	tensors, operators []*flatbuf.Record
	named              [2]bool // whether the entry attribute names the arguments, and the results
}

func (g *graphExporter) ends() [2][]*ir.Value {
	return [2][]*ir.Value{g.block.Args, g.block.Last().Ins()}
}

// reserveNames gives the arguments and results the names in the entry attribute.
func (g *graphExporter) reserveNames(fn *ir.Op) {
	for i, values := range g.ends() {
		list, ok := entryOf(fn).Get(ends[i].names).(ir.StringAttr)
		names := strings.FieldsFunc(string(list), func(r rune) bool { return r == ',' })
		if ok && len(names) != len(values) {
			g.warn(fn.Loc, "invalid entry function specification: %d names for %d %s", len(names), len(values), ends[i].names)
			return
		}
		g.named[i] = len(names) == len(values)
		for j, name := range names {
			g.names.reserve(throughStats(values[j]), strings.TrimSpace(name))
		}
	}
}

// throughStats returns the value that has the tensor which v stands for.
func throughStats(v *ir.Value) *ir.Value {
	for v.From(quantfork.Stats) != nil {
		v = v.Op().In(0)
	}
	return v
}

func (g *graphExporter) build() {
	for i, arg := range g.block.Args {
		name := g.names.reserved[arg]
		if name == "" || !g.named[0] {
			if name = "arg" + strconv.Itoa(i); g.name != "main" {
				name = g.name + "_" + name
			}
		}
		g.addTensor(g.block.Parent(), arg, name)
	}
	position := 0
	for op := g.block.First(); op != g.block.Last(); op = op.Next() {
		if r := g.export(op); r != nil && g.debug {
			r.SetInt(tflmodel.OperatorDebugMetadataIndex, int64(position))
		}
		position++
	}
	last := g.block.Last()
	if both := g.ends(); slices.ContainsFunc(slices.Concat(both[:]...), (*ir.Value).IsNone) {
		failOp(g.block.Parent(), "takes or returns none, but a subgraph's inputs and outputs are tensors")
	}
	g.subgraphs[g.index] = flatbuf.NewRecord(tflmodel.SubGraphTable).
		Set(tflmodel.SubGraphTensors, records(g.tensors)).
		Set(tflmodel.SubGraphInputs, g.indices(last, g.block.Args)).
		Set(tflmodel.SubGraphOutputs, g.indices(last, last.Ins())).
		Set(tflmodel.SubGraphOperators, records(g.operators)).
		Set(tflmodel.SubGraphName, flatbuf.StringValue(g.name))
}

// indices returns the tensors of values that user reads.
func (g *graphExporter) indices(user *ir.Op, values []*ir.Value) flatbuf.Value {
	indices := make([]int32, len(values))
	for i, v := range values {
		if v.Block() != g.block {
			failOp(user, "uses a value from outside its subgraph")
		}
		indices[i] = v.ID
	}
	return flatbuf.VectorValue(indices)
}

// export adds the tensors of an op, and returns its operator if it has one.
func (g *graphExporter) export(outer *ir.Op) *flatbuf.Record {
	if outer.Def == quantfork.Stats {
		outer.Out(0).ID = outer.In(0).ID
		return nil
	}
	op, results := outer, outer.Outs()
	if outer.Def == tfl.ControlNode {
		if op, results = outer.Body().First(), results[:len(results)-1]; op.Next() != outer.Body().Last() || !slices.Equal(op.Outs(), op.Next().Ins()) {
			failOp(outer, "must hold one op, and yield its results")
		}
	}
	intermediates := g.addIntermediates(op)
	for _, v := range results {
		name := g.names.result(v, op)
		if op.Def == tfl.NumericVerify {
			index := op.In(0).ID
			name = fmt.Sprintf("NumericVerify/%s:%d", g.tensors[index].Get(tflmodel.TensorName).Text(), index)
		}
		g.addTensor(op, v, name)
	}
	if isConstant(op) {
		if outer != op {
			failOp(outer, "cannot order a constant")
		}
		return nil
	}
	r := g.operator(op).Set(tflmodel.OperatorOutputs, g.indices(op, results))
	if intermediates != nil {
		r.Set(tflmodel.OperatorIntermediates, flatbuf.VectorValue(intermediates))
	}
	if outer != op {
		outer.Out(len(results)).ID = int32(len(g.operators))
		for _, token := range outer.Ins() {
			g.control[g.index] = append(g.control[g.index], controlEdge{int(token.ID), len(g.operators)})
		}
	}
	g.operators = append(g.operators, r)
	return r
}

// region writes a region as a subgraph of its own, and returns its index.
func (g *graphExporter) region(op *ir.Op, r *ir.Region, builtin string) int {
	if len(r.Blocks) != 1 {
		failOp(op, "must have one block in each region")
	}
	if call := soleCall(r.Entry()); call != nil && slices.Equal(call.Ins(), r.Entry().Args) {
		return g.subgraphOf(op, call.Callee())
	}
	index := len(g.subgraphs)
	g.subgraphs, g.control = append(g.subgraphs, nil), append(g.control, nil)
	(&graphExporter{exporter: g.exporter, index: index, name: builtin + strconv.Itoa(index), block: r.Entry()}).build()
	return index
}

// sign adds the function's signature, if it has all the names for one.
func (g *graphExporter) sign(fn *ir.Op) {
	key, ok := firstString(fn.Attrs.Get(exportedAttr))
	if !ok || len(entryOf(fn)) == 0 || g.named != [2]bool{true, true} {
		return
	}
	signature := flatbuf.NewRecord(tflmodel.SignatureDefTable).
		Set(tflmodel.SignatureDefSignatureKey, flatbuf.StringValue(key)).SetInt(tflmodel.SignatureDefSubgraphIndex, int64(g.index))
	for i, values := range g.ends() {
		attrs, _ := fn.Attrs.Get(ends[i].attrs).(ir.ArrayAttr)
		if len(attrs) != len(values) {
			return
		}
		entries := make([]*flatbuf.Record, len(values))
		for j, v := range values {
			dict, _ := attrs[j].(ir.Dict)
			name, ok := firstString(dict.Get(indexPathAttr))
			if !ok {
				return
			}
			entries[j] = flatbuf.NewRecord(tflmodel.TensorMapTable).Set(tflmodel.TensorMapName, flatbuf.StringValue(name)).SetInt(tflmodel.TensorMapTensorIndex, int64(v.ID))
		}
		slices.SortStableFunc(entries, func(a, b *flatbuf.Record) int {
			return cmp.Compare(a.Get(tflmodel.TensorMapName).Text(), b.Get(tflmodel.TensorMapName).Text())
		})
		signature.Set([2]int{tflmodel.SignatureDefInputs, tflmodel.SignatureDefOutputs}[i], records(entries))
	}
	g.signatures = append(g.signatures, signature)
}
