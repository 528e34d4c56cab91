package xla

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/tool"
)

// Cluster is -tf-xla-cluster. It marks each largest connected group of allowed ops with
// _XlaCluster, but never so that a group needs, through other ops, a result of its own.
var Cluster = &passes.Pass{
	Name:  "tf-xla-cluster",
	Doc:   "mark connected groups of tf ops for XLA to compile together",
	Scope: passes.WholeModule, // clusters are numbered across functions
	Options: []passes.Option{
		{Name: "ops", Default: "", Doc: "the categories and op names allowed, or FUSIBLE for every category; all tf ops if empty"},
		{Name: "min-size", Default: 4, Doc: "the fewest ops in a cluster"},
	},
	Run: cluster,
}

const clusterAttr = "_XlaCluster"

// allowList returns the names of the ops that the words stand for.
func allowList(words []string) (map[string]bool, error) {
	meanings := map[string][]string{}
	for _, category := range categories {
		ops := strings.Fields(category.ops)
		meanings[category.name], meanings["FUSIBLE"] = ops, append(meanings["FUSIBLE"], ops...)
	}
	known, allowed := meanings["FUSIBLE"], map[string]bool{}
	for _, word := range words {
		word = strings.TrimSpace(word)
		ops := meanings[word]
		if name := strings.TrimPrefix(word, "tf."); ops == nil && (slices.Contains(known, name) || tf.Dialect.Lookup("tf."+name) != nil) {
			ops = []string{name}
		}
		if ops == nil {
			err := fmt.Errorf("-tf-xla-cluster: '%s' is neither a category nor an op", word)
			if near := tool.Nearest(word, slices.Concat(slices.Sorted(maps.Keys(meanings)), known)); near != "" {
				err = fmt.Errorf("%w; did you mean '%s'?", err, near)
			}
			return nil, err
		}
		for _, name := range ops {
			allowed["tf."+name] = true
		}
	}
	return allowed, nil
}

// clusterer marks the blocks of a module.
type clusterer struct {
	allowed map[string]bool // empty if all are
	minSize int
	taken   map[string]bool // the names that clusters have
	next    int
}

func cluster(c *passes.Context, module *ir.Op) error {
	allowed, err := allowList(c.List("ops"))
	if err != nil {
		return err
	}
	cl := clusterer{allowed: allowed, minSize: c.Int("min-size"), taken: map[string]bool{}}
	var blocks []*ir.Block
	for op := range module.Walk() {
		if name := op.Str(clusterAttr); name != "" {
			cl.taken[name] = true
		}
		if wrapped(op) == op {
			for _, r := range op.Regions {
				blocks = append(blocks, r.Blocks...)
			}
		}
	}
	for _, block := range blocks {
		cl.mark(block)
	}
	return nil
}

// wrapped returns the one op within an island, which then stands for it in the graph, or else op itself.
func wrapped(op *ir.Op) *ir.Op {
	if body := op.Body(); body != nil && op.Name() == "tf_executor.island" && body.First() != nil && body.First().Next() == body.Last() {
		return body.First()
	}
	return op
}

// admits leaves out the ops that are in a cluster already.
func (cl *clusterer) admits(op *ir.Op) bool {
	return op.Def.Dialect() == "tf" && !op.Has(ir.Terminator) && op.Attr(clusterAttr) == nil && (len(cl.allowed) == 0 || cl.allowed[op.Name()])
}

func (cl *clusterer) mark(block *ir.Block) {
	var g graph
	ops, nodeOf := slices.Collect(block.Ops()), map[*ir.Op]int{}
	lastEffect := -1
	for i, op := range ops {
		var inputs []int
		for inner := range op.Walk() {
			for k := range inner.NumIn() {
				if from, ok := nodeOf[inner.In(k).Op()]; ok {
					inputs = append(inputs, from)
				}
			}
		}
		// Effects keep their order. In a graph of islands, control edges say so.
		after := -1
		if wrapped(op) == op && !op.Pure() {
			after, lastEffect = lastEffect, i
		}
		nodeOf[op] = i
		g.add(cl.admits(wrapped(op)), inputs, after)
	}
	g.contract()
	names := map[int]ir.Attr{}
	for i, op := range ops {
		if group := g.find(i); g.nodes[group].allowed && g.nodes[group].size >= cl.minSize {
			if names[group] == nil {
				names[group] = cl.newName()
			}
			wrapped(op).SetAttr(clusterAttr, names[group])
		}
	}
}

func (cl *clusterer) newName() ir.Attr {
	for {
		name := "cluster_" + strconv.Itoa(cl.next)
		if cl.next++; !cl.taken[name] {
			return ir.StringAttr(name)
		}
	}
}
