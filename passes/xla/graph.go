package xla

import (
	"cmp"
	"slices"
)

// graph is a DAG whose allowed nodes are merged along their edges, while it stays acyclic.
type graph struct {
	nodes  []node
	joins  [][2]int // the edges, from and to, that carry a value between allowed nodes
	stamp  int
	budget int
}

type node struct {
	allowed bool
	parent  int // toward the node that stands for its group; the rest is valid only there
	size    int
	level   int      // how many ops that are not allowed lie on the worst path to it
	rank    int      // its place in a topological order of the groups
	edges   [2][]int // backward and forward; they may name merged nodes, and repeat
	seen    int
}

const backward, forward = 0, 1

// searchSteps bounds, per node and edge, the search for cycles, and so keeps clustering linear.
// Past it, groups stay apart where only a search could have joined them.
const searchSteps = 200

// add appends a node that uses inputs, and must follow after, unless that is -1. All come before it.
func (g *graph) add(allowed bool, inputs []int, after int) {
	i := len(g.nodes)
	n := node{allowed: allowed, parent: i, size: 1}
	follow := func(from int, joined bool) {
		if level := g.nodes[from].level; joined {
			n.level, g.joins = max(n.level, level), append(g.joins, [2]int{from, i})
		} else {
			n.level = max(n.level, level+1)
		}
		n.edges[backward], g.nodes[from].edges[forward] = append(n.edges[backward], from), append(g.nodes[from].edges[forward], i)
	}
	for _, from := range inputs {
		follow(from, allowed && g.nodes[from].allowed)
	}
	if after >= 0 && !slices.Contains(inputs, after) {
		follow(after, false)
	}
	g.nodes, g.budget = append(g.nodes, n), g.budget+searchSteps*(1+len(inputs))
}

func (g *graph) find(i int) int {
	for g.nodes[i].parent != i {
		g.nodes[i].parent = g.nodes[g.nodes[i].parent].parent
		i = g.nodes[i].parent
	}
	return i
}

func (g *graph) merge(a, b, rank int) {
	if g.nodes[a].size < g.nodes[b].size {
		a, b = b, a
	}
	big, small := &g.nodes[a], &g.nodes[b]
	small.parent, big.size, big.rank = a, big.size+small.size, rank
	for way := range big.edges {
		big.edges[way], small.edges[way] = append(big.edges[way], small.edges[way]...), nil
	}
}

// contract merges groups until no two that are joined can be.
func (g *graph) contract() {
	// Every path that leaves the allowed ops rises in level, so merging within a level makes no cycle.
	for _, e := range g.joins {
		if a, b := g.find(e[0]), g.find(e[1]); a != b && g.nodes[a].level == g.nodes[b].level {
			g.merge(a, b, 0)
		}
	}
	groups := make([]int, len(g.nodes))
	for i := range groups {
		groups[i] = i
	}
	slices.SortStableFunc(groups, func(a, b int) int { return cmp.Compare(g.nodes[a].level, g.nodes[b].level) })
	for rank, i := range groups {
		g.nodes[i].rank = rank
	}
	// Short edges go first: their searches are cheap, and the likeliest to succeed.
	span := func(e [2]int) int { return g.nodes[e[1]].rank - g.nodes[e[0]].rank }
	slices.SortStableFunc(g.joins, func(a, b [2]int) int { return cmp.Compare(span(a), span(b)) })
	for merged := true; merged && g.budget > 0; {
		merged, g.budget = false, g.budget-len(g.joins)
		refused := map[[2]int]bool{}
		for _, e := range g.joins {
			if pair := [2]int{g.find(e[0]), g.find(e[1])}; pair[0] != pair[1] && !refused[pair] {
				refused[pair] = !g.tryMerge(pair[0], pair[1])
				merged = merged || !refused[pair]
			}
		}
	}
}

// only reports whether all of a's edges one way lead to b. It drops those within a as it goes.
func (g *graph) only(a, way, b int) bool {
	edges := &g.nodes[a].edges[way]
	for len(*edges) > 0 {
		last := len(*edges) - 1
		if to := g.find((*edges)[last]); to != a && to != b {
			*edges = append(*edges, b) // in place of any dropped
			(*edges)[last], (*edges)[last+1] = b, to
			return false
		}
		*edges = (*edges)[:last]
	}
	return true
}

// tryMerge merges the ends of an edge, unless another path joins them. The groups between them
// are put back in order as in Pearce and Kelly's algorithm.
func (g *graph) tryMerge(a, b int) bool {
	switch {
	case g.only(a, forward, b):
		g.merge(a, b, g.nodes[b].rank)
		return true
	case g.only(b, backward, a):
		g.merge(a, b, g.nodes[a].rank)
		return true
	}
	later, ok := g.between(a, forward, b)
	if !ok {
		return false
	}
	earlier, ok := g.between(b, backward, a)
	if !ok {
		return false
	}
	order := slices.Concat(earlier, []int{a, b}, later)
	ranks := make([]int, len(order))
	for i, n := range order {
		ranks[i] = g.nodes[n].rank
	}
	slices.Sort(ranks)
	for i, n := range order {
		g.nodes[n].rank = ranks[i]
	}
	g.merge(a, b, g.nodes[a].rank)
	return true
}

// between returns, in order, the groups that start leads to one way before end's rank.
// It reports false if one of them leads on to end, or the budget is spent.
func (g *graph) between(start, way, end int) ([]int, bool) {
	low, high := min(g.nodes[start].rank, g.nodes[end].rank), max(g.nodes[start].rank, g.nodes[end].rank)
	g.stamp++
	found := []int{start}
	for i := 0; i < len(found); i++ {
		for _, to := range g.nodes[found[i]].edges[way] {
			to = g.find(to)
			if g.budget--; g.budget < 0 || to == end && i > 0 {
				return nil, false
			}
			if n := &g.nodes[to]; n.seen != g.stamp && low < n.rank && n.rank < high {
				n.seen, found = g.stamp, append(found, to)
			}
		}
	}
	found = found[1:]
	slices.SortFunc(found, func(a, b int) int { return cmp.Compare(g.nodes[a].rank, g.nodes[b].rank) })
	return found, true
}
