// Package rewrite applies named rules to IR until none applies.
//
// The driver visits ops, folds them and places constants in the order that
// MLIR's greedy driver does, since CHECK lines depend on that.
package rewrite

import (
	"slices"
	"sync"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// Rule is one rewrite. Of the rules for an op, the first listed that applies wins.
type Rule struct {
	Name string
	// Root, or Roots, are the kinds of op that the rule is tried on. With neither, it is tried on all.
	Root  *ir.OpDef
	Roots []*ir.OpDef
	// Apply rewrites op through r, and reports whether it did. If it returns
	// false, the ops that it made are removed; it must have changed nothing else.
	Apply func(r *Rewriter, op *ir.Op) bool
}

// Set is some rules and how to apply them. Declare one as the address of a
// literal; it is indexed on first use, and safe for concurrent use.
type Set struct {
	Rules [][]Rule // in families
	// TopDown visits ops from first to last, as -canonicalize does. MLIR's default is the reverse.
	TopDown bool
	// NoFold leaves out folding, and NoHoist the merging and hoisting of constants.
	NoFold, NoHoist bool

	once     sync.Once
	byRoot   map[*ir.OpDef][]*Rule
	rootless []*Rule
	names    []string
}

// Greedily returns a pass's Run that applies the rules, bottom up, until none applies.
func Greedily(families ...[]Rule) func(*passes.Context, *ir.Op) error {
	return (&Set{Rules: families}).Greedily
}

func (s *Set) index() {
	s.byRoot = map[*ir.OpDef][]*Rule{}
	add := func(root *ir.OpDef, rule *Rule) {
		s.byRoot[root] = append(slices.Clip(s.rulesFor(root)), rule)
	}
	for _, family := range s.Rules {
		for i := range family {
			rule := &family[i]
			s.names = append(s.names, rule.Name)
			if rule.Root != nil {
				add(rule.Root, rule)
			}
			for _, root := range rule.Roots {
				add(root, rule)
			}
			if rule.Root == nil && rule.Roots == nil {
				for root := range s.byRoot {
					add(root, rule)
				}
				s.rootless = append(s.rootless, rule)
			}
		}
	}
}

func (s *Set) rulesFor(def *ir.OpDef) []*Rule {
	if rules, ok := s.byRoot[def]; ok {
		return rules
	}
	return s.rootless
}
