package convert

import (
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
)

var unwrap = &passes.Pass{
	Name: "tfl-convert-unwrap",
	Doc:  "take ops out of graphs and islands, and spell updates of variables as reads and writes",
	Run: (&rewrite.Set{NoFold: true, Rules: [][]rewrite.Rule{{
		{Name: "unwrap-graph", Root: tf.Graph, Apply: unwrapGraph},
		{Name: "split-variable-update", Roots: []*ir.OpDef{tf.AssignAddVariableOp, tf.AssignSubVariableOp}, Apply: splitUpdate},
		{Name: "split-variable-gather", Root: tf.ResourceGather, Apply: splitGather},
	}}}).Convert,
}

// unwrapGraph runs the islands in the order written, which respects their controls.
func unwrapGraph(r *rewrite.Rewriter, graph *ir.Op) bool {
	fetch := graph.Body().Last()
	for op := range graph.Body().Ops() {
		if op != fetch && !op.Is(tf.Island) {
			return false
		}
	}
	for island := graph.Body().First(); island != fetch; island = island.Next() {
		yield := island.Body().Last()
		for op := island.Body().First(); op != yield; op = island.Body().First() {
			op.MoveBefore(graph)
		}
		for i, v := range yield.Ins() {
			r.ReplaceUses(island.Out(i), v)
		}
	}
	return r.ReplaceWith(graph, fetch.Ins()...)
}

// read gives the variable's value, in the type that its handle states or else with any shape.
func read(r *rewrite.Rewriter, handle *ir.Value, elem *ir.Type) *ir.Value {
	t := tf.Held(handle.Type)
	if t == nil {
		t = ir.UnrankedTensor(elem)
	}
	return r.New(tf.ReadVariableOp, t, handle)
}

func splitUpdate(r *rewrite.Rewriter, op *ir.Op) bool {
	handle, change, combine := op.In(0), op.In(1), tf.AddV2
	if op.Is(tf.AssignSubVariableOp) {
		combine = tf.Sub
	}
	return r.Replace(op, tf.AssignVariableOp, handle, r.New(combine, nil, read(r, handle, change.Type.Element()), change))
}

func splitGather(r *rewrite.Rewriter, op *ir.Op) bool {
	if op.Int("batch_dims") < 0 {
		return false
	}
	axis := tf.Builder{Builder: &r.Builder}.Int(ir.I32, op.Int("batch_dims"))
	attrs := ir.Dict{ir.Named("batch_dims", op.Attr("batch_dims"))}
	return r.ReplaceOp(op, tf.GatherV2, attrs, read(r, op.In(0), op.Type().Element()), op.In(1), axis)
}
