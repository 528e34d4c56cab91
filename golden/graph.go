package golden

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	tfl "github.com/assay/assay/tflmodel"
)

// graphDiffer compares a subgraph with its twin.
type graphDiffer struct {
	*modelDiffer
	path    path
	keys    map[*tfl.Tensor]string
	renamed []*tfl.Tensor
}

func tensorLabel(t *tfl.Tensor) string {
	if t == nil {
		return "none"
	}
	return label(t.Name, t.Index)
}

func typeOf(t *tfl.Tensor) string {
	name := tfl.TensorTable.Fields[tfl.TensorType].Format(uint64(t.Int(tfl.TensorType)))
	shape := t.Shape()
	return strings.ToLower(name) + strings.ReplaceAll(fmt.Sprint(shape[:min(len(shape), 16)]), " ", ",")
}

// nameTensors adds the index to the keys of tensors that share a name.
func (d *graphDiffer) nameTensors(g *tfl.Graph) {
	count := map[string]int{}
	for _, t := range g.Tensors {
		count[t.Name]++
	}
	for _, t := range g.Tensors {
		if count[t.Name] > 1 {
			d.keys[t] = t.Name + label("", t.Index)
		}
	}
}

func (d *graphDiffer) key(t *tfl.Tensor) string {
	if key, ok := d.keys[t]; ok {
		return key
	}
	return tensorLabel(t)
}

// opKey names an operator by its code and its first result.
func (d *graphDiffer) opKey(op *tfl.Op) string {
	if len(op.Outputs) == 0 || op.Outputs[0] == nil || op.Outputs[0].Name == "" {
		return tfl.CodeName(op.Code) + " " + label("", op.Index)
	}
	return tfl.CodeName(op.Code) + " " + d.key(op.Outputs[0])
}

func (d *graphDiffer) compare(a, b *tfl.Graph) {
	d.keys = map[*tfl.Tensor]string{}
	d.nameTensors(a)
	d.nameTensors(b)
	d.records(d.path, a.Record, b.Record, tfl.SubGraphTensors, tfl.SubGraphInputs, tfl.SubGraphOutputs, tfl.SubGraphOperators)
	d.edges(d.path, "inputs", a.Inputs, b.Inputs)
	d.edges(d.path, "outputs", a.Outputs, b.Outputs)
	d.operators(a, b)
	d.order(a)
	for _, t := range a.Tensors {
		if t.Twin != nil {
			d.tensor(t, t.Twin, b)
		}
	}
	d.loners(Removed, a)
	d.loners(Added, b)
	d.renames()
}

// operators reports in the order of the graph.
func (d *graphDiffer) operators(a, b *tfl.Graph) {
	next := 0
	addedBefore := func(end int) {
		for ; next < end; next++ {
			if op := b.Ops[next]; op.Twin == nil {
				d.add(Added, d.path.item("operators", d.opKey(op)), "%s", d.describe(op))
			}
		}
	}
	for _, op := range a.Ops {
		p := d.path.item("operators", d.opKey(op))
		if op.Twin == nil {
			d.add(Removed, p, "%s", d.describe(op))
			continue
		}
		addedBefore(op.Twin.Index)
		d.operator(p, op, op.Twin)
	}
	addedBefore(len(b.Ops))
}

func (d *graphDiffer) describe(op *tfl.Op) string {
	var reads, gives, readers []string
	for _, t := range op.Inputs {
		switch {
		case t != nil && t.Data().Present():
			reads = append(reads, "a constant "+typeOf(t))
		case t != nil:
			reads = append(reads, shown(d.key(t)))
		}
	}
	for _, t := range op.Outputs {
		if t == nil {
			continue
		}
		gives = append(gives, typeOf(t))
		for _, use := range t.Uses[:min(len(t.Uses), 4)] {
			if use.Op == nil {
				readers = append(readers, "output "+strconv.Itoa(use.Slot))
			} else {
				readers = append(readers, shown(d.opKey(use.Op)))
			}
		}
	}
	return "reads " + list(reads) + "; gives " + list(gives) + " to " + list(slices.Compact(readers))
}

func list(items []string) string {
	const most = 3
	switch {
	case len(items) == 0:
		return "nothing"
	case len(items) > most:
		items = append(items[:most:most], "...")
	}
	return strings.Join(items, ", ")
}

func (d *graphDiffer) operator(p path, a, b *tfl.Op) {
	except := []int{tfl.OperatorOpcodeIndex, tfl.OperatorInputs, tfl.OperatorOutputs, tfl.OperatorIntermediates,
		tfl.OperatorCustomOptions, tfl.OperatorLargeCustomOptionsOffset, tfl.OperatorLargeCustomOptionsSize}
	if x, y := tfl.CodeName(a.Code), tfl.CodeName(b.Code); x != y || tfl.BuiltinCode(a.Code) != tfl.BuiltinCode(b.Code) {
		d.add(Changed, p.field("opcode"), "%s -> %s", shown(x), shown(y))
		if !d.ignored.match(p.field("opcode")) {
			except = append(except, tfl.OperatorBuiltinOptionsType, tfl.OperatorBuiltinOptions2Type)
		}
	} else {
		d.codes(a.Code, b.Code)
	}
	d.edges(p, "inputs", a.Inputs, b.Inputs)
	d.edges(p, "outputs", a.Outputs, b.Outputs)
	d.edges(p, "intermediates", a.Intermediates, b.Intermediates)
	d.records(p, a.Record, d.renumbered(b.Record, nil), except...)
	d.stored(p.field("custom_options"), layoutOfField(plainBytes), a.Record, b.Record,
		tfl.OperatorCustomOptions, tfl.OperatorLargeCustomOptionsOffset, tfl.OperatorLargeCustomOptionsSize)
}

func (d *graphDiffer) edges(p path, field string, a, b []*tfl.Tensor) {
	if len(a) != len(b) {
		names := func(tensors []*tfl.Tensor) string {
			var all []string
			for _, t := range tensors[:min(len(tensors), 4)] {
				all = append(all, shown(d.key(t)))
			}
			return fmt.Sprintf("%d (%s)", len(tensors), list(all))
		}
		d.add(Changed, p.field(field), "%s -> %s", names(a), names(b))
		return
	}
	for i, t := range a {
		if t == nil || b[i] == nil || t.Twin != b[i] {
			d.edge(p.item(field, strconv.Itoa(i)), t, b[i])
		}
	}
}

// edge compares the tensors in one role. An operator that came or went between
// a tensor and its reader has its own entry, and is looked through.
func (m *modelDiffer) edge(p path, a, b *tfl.Tensor) {
	ends := sources(b)
	if a == nil && b == nil || slices.ContainsFunc(sources(a), func(t *tfl.Tensor) bool { return t.Twin != nil && slices.Contains(ends, t.Twin) }) {
		return
	}
	describe := func(t *tfl.Tensor) string {
		if t == nil {
			return "none"
		}
		return shown(tensorLabel(t)) + " (" + typeOf(t) + ")"
	}
	m.add(Changed, p, "%s -> %s", describe(a), describe(b))
}

// sources returns t, and what it is computed from by operators that have no twin.
func sources(t *tfl.Tensor) []*tfl.Tensor {
	const most = 64
	if t == nil {
		return nil
	}
	found := []*tfl.Tensor{t}
	for i := 0; i < len(found); i++ {
		if op := found[i].Producer; op != nil && op.Twin == nil {
			for _, in := range op.Inputs[:min(len(op.Inputs), most)] {
				if in != nil && len(found) < most && !slices.Contains(found, in) {
					found = append(found, in)
				}
			}
		}
	}
	return found
}

// order reports the first operators that run the other way round.
func (d *graphDiffer) order(a *tfl.Graph) {
	var last *tfl.Op
	for _, op := range a.Ops {
		if op.Twin == nil {
			continue
		}
		if last != nil && op.Twin.Index < last.Twin.Index {
			d.add(Changed, d.path.field("order"), "%s now runs before %s", shown(d.opKey(op)), shown(d.opKey(last)))
			return
		}
		last = op
	}
}

func (d *graphDiffer) tensor(a, b *tfl.Tensor, bGraph *tfl.Graph) {
	p := d.path.item("tensors", d.key(a))
	if a.Name != b.Name && !nameMoved(a.Name, b) && !nameMoved(b.Name, a) && !d.ignored.match(p.field("name")) {
		d.renamed = append(d.renamed, a)
	}
	d.records(p, a.Record, d.renumbered(b.Record, bGraph), tfl.TensorName, tfl.TensorBuffer)
	switch {
	case !a.Data().Present() && !b.Data().Present() && a.Buffer.Int(tfl.BufferSize) == 0 && b.Buffer.Int(tfl.BufferSize) == 0:
	case a.Int(tfl.TensorType) != b.Int(tfl.TensorType) && !d.ignored.match(p.field("type")): // the data cannot but differ
	default:
		d.buffers(p.field("data"), layoutOfTensor(a), a.Buffer, b.Buffer)
	}
}

// nameMoved reports whether a name went to the result of an operator with no
// twin that reads t, as an output's does when an operator is put at the end.
func nameMoved(name string, t *tfl.Tensor) bool {
	return name != "" && slices.ContainsFunc(t.Uses, func(use tfl.Use) bool {
		return use.Op != nil && use.Op.Twin == nil && len(use.Op.Outputs) > 0 && use.Op.Outputs[0] != nil && use.Op.Outputs[0].Name == name
	})
}

// loners reports the tensors with no twin that no other entry accounts for.
func (d *graphDiffer) loners(kind Kind, g *tfl.Graph) {
	accounted := map[*tfl.Tensor]bool{}
	for _, t := range g.Inputs {
		accounted[t] = true
	}
	for _, op := range g.Ops {
		for _, t := range op.Intermediates {
			accounted[t] = true
		}
	}
	for _, t := range g.Tensors {
		if t.Twin == nil && t.Producer == nil && len(t.Uses) == 0 && !accounted[t] {
			d.add(kind, d.path.item("tensors", d.key(t)), "%s, which no operator uses", typeOf(t))
		}
	}
}

// renames gives many changed names one entry, since a converter renumbers them all at once.
func (d *graphDiffer) renames() {
	var changes []string
	for _, t := range d.renamed[:min(len(d.renamed), 4)] {
		changes = append(changes, fmt.Sprintf(`"%s" -> "%s"`, shown(t.Name), shown(t.Twin.Name)))
	}
	switch {
	case len(changes) == 1:
		d.add(Changed, d.path.item("tensors", d.key(d.renamed[0])).field("name"), "%s", changes[0])
	case len(changes) > 1:
		d.add(Changed, d.path.field("tensors").field("name"), "%d tensors are renamed: %s", len(d.renamed), list(changes))
	}
}
