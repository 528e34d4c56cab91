package xla

import (
	"math/rand/v2"
	"testing"
)

// acyclic reports whether the groups that groupOf gives form a DAG.
func acyclic(n int, edges [][2]int, groupOf func(int) int) bool {
	waiting, next := make([]int, n), make([][]int, n)
	for _, e := range edges {
		if a, b := groupOf(e[0]), groupOf(e[1]); a != b {
			waiting[b]++
			next[a] = append(next[a], b)
		}
	}
	var done []int
	for i := range n {
		if waiting[i] == 0 {
			done = append(done, i)
		}
	}
	for i := 0; i < len(done); i++ {
		for _, b := range next[done[i]] {
			if waiting[b]--; waiting[b] == 0 {
				done = append(done, b)
			}
		}
	}
	return len(done) == n
}

func TestClustersAreAcyclicAndLargest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 3000 {
		var g graph
		var edges [][2]int
		n := 2 + random.IntN(30)
		for i := range n {
			var inputs []int
			for range min(i, random.IntN(4)) {
				from := random.IntN(i)
				inputs, edges = append(inputs, from), append(edges, [2]int{from, i})
			}
			after := -1
			if i > 0 && random.IntN(8) == 0 {
				after = random.IntN(i)
				edges = append(edges, [2]int{after, i})
			}
			g.add(random.IntN(4) > 0, inputs, after)
		}
		g.contract()
		if !acyclic(n, edges, g.find) {
			t.Fatalf("trial %d: the clusters of %v form a cycle", trial, edges)
		}
		for _, e := range g.joins {
			a, b := g.find(e[0]), g.find(e[1])
			merged := func(i int) int {
				if g.find(i) == b {
					return a
				}
				return g.find(i)
			}
			if a != b && acyclic(n, edges, merged) {
				t.Fatalf("trial %d: the ends of %v in %v could be merged", trial, e, edges)
			}
		}
		for i, node := range g.nodes {
			if !node.allowed && g.nodes[g.find(i)].size != 1 {
				t.Fatalf("trial %d: node %d is not allowed, but is in a cluster", trial, i)
			}
		}
	}
}
