package tflite

import (
	"encoding/binary"
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// controlEdge says that one operator of a subgraph must run before another.
type controlEdge struct{ from, to int }

const controlEdgesVersion = 1

// encodeControlEdges writes varints: the version, the number of subgraphs, and for each, the number of its edges and their ends.
func encodeControlEdges(bySubgraph [][]controlEdge) []byte {
	b := binary.AppendUvarint([]byte{controlEdgesVersion}, uint64(len(bySubgraph)))
	for _, edges := range bySubgraph {
		b = binary.AppendUvarint(b, uint64(len(edges)))
		for _, e := range edges {
			b = binary.AppendVarint(binary.AppendVarint(b, int64(e.from)), int64(e.to))
		}
	}
	return b
}

func decodeControlEdges(b []byte) (bySubgraph [][]controlEdge) {
	next := func() uint64 {
		v, n := binary.Uvarint(b)
		if n <= 0 {
			tensor.Failf("%s is cut off", controlEdgesKey)
		}
		b = b[n:]
		return v
	}
	signed := func() int {
		v := next()
		return int(v>>1) ^ -int(v&1)
	}
	if version := next(); version != controlEdgesVersion {
		tensor.Failf("%s has the unknown version %d", controlEdgesKey, version)
	}
	for range next() {
		var edges []controlEdge
		for range next() {
			edges = append(edges, controlEdge{signed(), signed()})
		}
		bySubgraph = append(bySubgraph, edges)
	}
	return bySubgraph
}

// addControlNodes wraps the ops that edges join. ops is by operator, and nil for those pruned.
func (f *functionImporter) addControlNodes(ops []*ir.Op, edges []controlEdge) {
	before, joined := make([][]int, len(ops)), make([]bool, len(ops))
	for _, e := range edges {
		if e.from < 0 || e.from >= e.to || e.to >= len(ops) {
			tensor.Failf("%s has an edge from operator %d to %d, of %d", controlEdgesKey, e.from, e.to, len(ops))
		}
		if ops[e.from] != nil && ops[e.to] != nil {
			before[e.to], joined[e.from], joined[e.to] = append(before[e.to], e.from), true, true
		}
	}
	tokens := make([]*ir.Value, len(ops))
	for i, op := range ops {
		if !joined[i] {
			continue
		}
		slices.Sort(before[i])
		var waits []*ir.Value
		for _, from := range slices.Compact(before[i]) {
			waits = append(waits, tokens[from])
		}
		node := f.b.Before(op).Op(tfl.ControlNode, append(ir.TypesOf(op.Outs()), tfl.Control()), waits, nil)
		for j, v := range op.Outs() {
			v.ReplaceUses(node.Out(j))
		}
		block := node.Regions[0].NewBlock()
		block.Insert(op, nil)
		f.b.AtEnd(block).Op(tfl.Yield, nil, op.Outs(), nil)
		tokens[i] = node.Out(op.NumOut())
	}
}
