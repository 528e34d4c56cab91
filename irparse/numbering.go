package irparse

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/ir"
)

// numbering names values and blocks as MLIR does. A value's ID is its number,
// or the complement of an index into names.
type numbering struct {
	// generic ignores suggested names, and never repeats a number.
	generic     bool
	next        counters
	names       []valueName
	inUse       map[string]bool
	taken       []string // the keys of inUse, oldest first
	sawSuffixed bool
	blocks      map[*ir.Block]*blockInfo
}

type counters struct{ value, argument, conflict int32 }

// valueName is prefix and number; either may be absent. It names a run of count results.
type valueName struct {
	prefix       string
	number       int32 // -1 if absent
	first, count int32
	conflict     bool // the number follows an underscore
}

type blockInfo struct {
	index        int
	predecessors []int
}

// number names op's results and all that it holds.
func (n *numbering) number(op *ir.Op) {
	n.results(op)
	n.regions(op)
}

// regions goes last to first, which shows only in the generic form.
func (n *numbering) regions(op *ir.Op) {
	for _, r := range slices.Backward(op.Regions) {
		next, taken := n.next, len(n.taken)
		n.region(r)
		for _, name := range n.taken[taken:] {
			delete(n.inUse, name)
		}
		if n.taken = n.taken[:taken]; !n.generic {
			n.next = next
		}
	}
}

func (n *numbering) region(r *ir.Region) {
	nested := false
	for i, b := range r.Blocks {
		for _, arg := range b.Args {
			n.argument(arg, i == 0)
		}
		for op := b.First(); op != nil; op = op.Next() {
			n.results(op)
			nested = nested || len(op.Regions) > 0
		}
	}
	if len(r.Blocks) > 1 {
		n.labels(r)
	}
	for i := len(r.Blocks) - 1; i >= 0 && nested; i-- {
		for op := r.Blocks[i].Last(); op != nil; op = op.Prev() {
			n.regions(op)
		}
	}
}

func (n *numbering) labels(r *ir.Region) {
	if n.blocks == nil {
		n.blocks = map[*ir.Block]*blockInfo{}
	}
	for i, b := range r.Blocks {
		n.blocks[b] = &blockInfo{index: i}
	}
	for i, b := range r.Blocks {
		if b.Last() == nil {
			continue
		}
		for _, to := range b.Last().Successors() {
			if info := n.blocks[to]; info != nil {
				info.predecessors = append(info.predecessors, i)
			}
		}
	}
}

func (n *numbering) argument(arg *ir.Value, entry bool) {
	if !entry {
		arg.ID = n.next.value
		n.next.value++
		return
	}
	if syntax := arg.Block().Parent().Def.Syntax; syntax != nil && syntax.ArgName != nil && !n.generic {
		if name := syntax.ArgName(arg); name != "" {
			arg.ID = n.add(n.unique(name))
			return
		}
	}
	arg.ID = n.add(valueName{prefix: "arg", number: n.next.argument})
	n.next.argument++
}

func (n *numbering) results(op *ir.Op) {
	if op.NumOut() == 0 {
		return
	}
	var suggest func(*ir.Op, int) string
	if syntax := op.Def.Syntax; syntax != nil && syntax.ResultName != nil {
		suggest = syntax.ResultName
	} else if out := op.Def.Out; len(out) > 1 && !slices.ContainsFunc(out, func(p ir.Port) bool { return p.Name == "" }) {
		suggest = portNames(op)
	}
	if suggest == nil || n.generic {
		for i := range op.NumOut() {
			op.Out(i).ID = n.next.value
		}
		n.next.value++
		return
	}
	var id int32
	for i, last := 0, ""; i < op.NumOut(); i++ {
		if suggested := suggest(op, i); i == 0 || suggested != "" && suggested != last {
			name := n.unique(suggested)
			name.first = int32(i)
			id, last = n.add(name), suggested
		}
		op.Out(i).ID = id
		n.names[^id].count++
	}
}

func portNames(op *ir.Op) func(*ir.Op, int) string {
	names := make([]string, op.NumOut())
	for i, port := range op.Def.Out {
		for _, v := range op.OutGroup(i) {
			names[v.Index()] = port.Name
		}
	}
	return func(_ *ir.Op, i int) string { return names[i] }
}

func (n *numbering) add(name valueName) int32 {
	n.names = append(n.names, name)
	return ^int32(len(n.names) - 1)
}

// unique returns a name, with a suffix if it is in use; a number if it is empty.
func (n *numbering) unique(name string) valueName {
	if name == "" {
		n.next.value++
		return valueName{number: n.next.value - 1}
	}
	name = sanitized(name)
	// Names with a suffix are not recorded, which leaves suggestions that look like one to check.
	stem, suffix, suffixed := cutSuffix(name)
	if n.sawSuffixed = n.sawSuffixed || suffixed; n.inUse[name] || suffixed && n.inUse[stem] && suffix < int(n.next.conflict) {
		for n.sawSuffixed && n.inUse[name+"_"+strconv.Itoa(int(n.next.conflict))] {
			n.next.conflict++
		}
		n.next.conflict++
		return valueName{prefix: name, number: n.next.conflict - 1, conflict: true}
	}
	if n.inUse == nil {
		n.inUse = map[string]bool{}
	}
	n.inUse[name], n.taken = true, append(n.taken, name)
	return valueName{prefix: name, number: -1}
}

// sanitized makes a suggestion a valid name that no argument's can equal.
func sanitized(name string) string {
	for i := range len(name) {
		if !isWordByte(name[i]) && name[i] != '-' {
			name = name[:i] + "_" + name[i+1:]
		}
	}
	if isDigit(name[0]) {
		name = "_" + name
	}
	if strings.HasPrefix(name, "arg") && strings.Trim(name[3:], "0123456789") == "" {
		name += "_"
	}
	return name
}

// cutSuffix splits a name such as cst_12.
func cutSuffix(name string) (stem string, suffix int, found bool) {
	i := strings.LastIndexByte(name, '_')
	if i < 0 || !isDigit(name[len(name)-1]) {
		return name, 0, false
	}
	suffix, err := strconv.Atoi(name[i+1:])
	return name[:i], suffix, err == nil
}

// appendName appends the name of the run of values that v is in, and returns its extent.
func (n *numbering) appendName(b []byte, v *ir.Value) (_ []byte, first, count int) {
	b = append(b, '%')
	if v.ID >= 0 || int(^v.ID) >= len(n.names) {
		if count = 1; v.Op() != nil {
			count = v.Op().NumOut()
		}
		return strconv.AppendInt(b, int64(v.ID), 10), 0, count
	}
	name := &n.names[^v.ID]
	if b = append(b, name.prefix...); name.conflict {
		b = append(b, '_')
	}
	if name.number >= 0 {
		b = strconv.AppendInt(b, int64(name.number), 10)
	}
	return b, int(name.first), int(name.count)
}
