package golden

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/tflmodel"
)

const notInSchema = "is not in the schema, so it cannot be compared; give a newer schema, or ignore it"

// differ compares the golden side, called a, with the new one, b.
type differ struct {
	report  *Report
	opts    Options
	ignored patterns
	rounded bool // floats count as flatc prints them
	seen    map[Difference]bool
	digests map[*byte]*flatbuf.Digest
}

func compareDocuments(report *Report, a, b *side, opts Options) error {
	d := &differ{report: report, opts: opts, ignored: parsePatterns(opts.Ignore), seen: map[Difference]bool{}, digests: map[*byte]*flatbuf.Digest{}}
	for _, s := range []*side{a, b} {
		if s.roundedByFlatc() {
			d.rounded = true
			d.note(s.name + " holds floats rounded as flatc prints them, so they are compared to six decimals" + updateHint(s == a))
		}
		for _, p := range s.Unknown {
			d.add(Changed, parsePath(p), "this field of %s %s", s.name, notInSchema)
		}
	}
	if !tflmodel.IsModel(a.Schema) {
		d.records(nil, a.Root, b.Root)
	} else if err := d.models(a, b); err != nil {
		return err
	}
	if !a.Foreign && !b.Foreign {
		d.data(path{{field: "tail"}}, layoutOfField(plainBytes), a.Tail, b.Tail)
	} else if a.Tail.Present() || b.Tail.Present() {
		d.note(outsideNotCompared + updateHint(a.Foreign))
	}
	return nil
}

const outsideNotCompared = "flatc leaves out the data past a flatbuffer, so that is not compared"

func updateHint(isGolden bool) string {
	if isGolden {
		return "; update the golden file (--update) to make it exact"
	}
	return ""
}

func (d *differ) add(kind Kind, p path, format string, args ...any) {
	if d.ignored.match(p) {
		return
	}
	if diff := (Difference{kind, p.String(), fmt.Sprintf(format, args...)}); !d.seen[diff] {
		d.seen[diff] = true
		d.report.Differences = append(d.report.Differences, diff)
	}
}

func (d *differ) note(text string) {
	if !slices.Contains(d.report.Notes, text) {
		d.report.Notes = append(d.report.Notes, text)
	}
}

// nearness returns the test for unequal floats that pass for equal, or nil if none do.
// rounded is the floats' kind if flatc may have rounded them.
func (d *differ) nearness(rounded flatbuf.Kind) func(x, y float64) bool {
	tolerant := d.opts.AbsTolerance > 0 || d.opts.RelTolerance > 0
	round := d.rounded && rounded.IsFloat()
	if !tolerant && !round {
		return nil
	}
	printed := func(x float64) float64 {
		if rounded == flatbuf.Float32 {
			return rounded.Float(rounded.AsFlatcPrints(uint64(math.Float32bits(float32(x)))))
		}
		return rounded.Float(rounded.AsFlatcPrints(math.Float64bits(x)))
	}
	return func(x, y float64) bool {
		if round {
			x, y = printed(x), printed(y)
		}
		return x == y || x != x && y != y || !math.IsInf(x, 0) && math.Abs(x-y) <= d.opts.AbsTolerance+d.opts.RelTolerance*math.Abs(x)
	}
}

// digest returns a vector's digest, working it out once.
func (d *differ) digest(v flatbuf.Value) *flatbuf.Digest {
	data := v.Bytes()
	if len(data) == 0 {
		return v.Digest()
	}
	if known := d.digests[&data[0]]; known == nil || known.Size != len(data) {
		d.digests[&data[0]] = digestOf(data, "").Digest()
	}
	return d.digests[&data[0]]
}

// dataChange says how two vectors differ, or gives "" if they do not.
func (d *differ) dataChange(l layout, a, b flatbuf.Value, near func(x, y float64) bool) string {
	x, y := a.Bytes(), b.Bytes()
	switch {
	case a.Digest() != nil || b.Digest() != nil:
		if p, q := d.digest(a), d.digest(b); p != nil && q != nil && p.SHA256 == q.SHA256 && p.Size == q.Size {
			return ""
		}
		return "the digest differs: " + showData(l, a) + " -> " + showData(l, b)
	case len(x) != len(y):
		return showData(l, a) + " -> " + showData(l, b)
	case bytes.Equal(x, y):
		return ""
	}
	if c := l.changes(x, y, near); c.count > 0 {
		return l.describe(c, len(x))
	}
	return ""
}

// data compares the contents of buffers.
func (d *differ) data(p path, l layout, a, b flatbuf.Value) {
	if d.ignored.match(p) {
		return
	}
	if text := d.dataChange(l, a, b, d.nearness(0)); text != "" {
		d.addData(p, a, text)
	}
}

func (d *differ) addData(p path, golden flatbuf.Value, text string) {
	if d.add(Changed, p, "%s", text); golden.Digest() != nil && !d.ignored.match(p) {
		d.note("the golden file holds only digests of large data; with --update --full it can say which values changed, and apply a tolerance")
	}
}

func showData(l layout, v flatbuf.Value) string {
	switch digest := v.Digest(); {
	case digest != nil:
		return fmt.Sprintf("%d bytes (%s)", digest.Size, shown(digest.Summary))
	case len(v.Bytes()) == 0:
		return "nothing"
	}
	return fmt.Sprintf("%d bytes (%s)", len(v.Bytes()), l.summarize(v.Bytes()))
}

// node is a value and its type, as go-cmp sees a tree.
type node struct {
	Type  flatbuf.Type
	Value flatbuf.Value
	items []node // of a list
}

func fieldNode(r *flatbuf.Record, id int) node {
	n := node{Type: r.Object.Fields[id].Type, Value: r.Effective(id)}
	if !n.Type.Vector || n.Value.Record() != nil {
		n.Type = r.TypeOf(id, 0)
	}
	for i, item := range n.Value.List() {
		n.items = append(n.items, node{Type: r.TypeOf(id, i), Value: item})
	}
	return n
}

func (d *differ) equal(a, b node) bool {
	x, y := a.Value, b.Value
	switch t := a.Type; {
	case !x.Present() || !y.Present():
		return x.Present() == y.Present()
	case t != b.Type:
		return false
	case t.Kind.IsScalar() && t.Vector:
		return x.Digest() == nil && y.Digest() == nil && bytes.Equal(x.Bytes(), y.Bytes()) ||
			d.dataChange(layoutOfField(t), x, y, d.nearness(t.Kind)) == ""
	case t.Vector:
		return slices.EqualFunc(a.items, b.items, d.equal)
	case t.Object != nil:
		return d.equalRecords(x.Record(), y.Record())
	case t.Kind.IsFloat() && x.Bits() != y.Bits():
		near := d.nearness(t.Kind)
		return near != nil && near(t.Kind.Float(x.Bits()), t.Kind.Float(y.Bits()))
	}
	return x.Bits() == y.Bits() && x.Text() == y.Text()
}

func (d *differ) equalRecords(a, b *flatbuf.Record, except ...int) bool {
	for id := range a.Object.Fields {
		if (a.Get(id).Present() || b.Get(id).Present()) && !slices.Contains(except, id) && !d.equal(fieldNode(a, id), fieldNode(b, id)) {
			return false
		}
	}
	return true
}

// records reports the differences between two tables of one type, leaving out some fields.
func (d *differ) records(p path, a, b *flatbuf.Record, except ...int) {
	// go-cmp is far slower than equal, so it is given only what is known to differ.
	if d.equalRecords(a, b, except...) {
		return
	}
	opens := func(x, y node) bool {
		return x.Type == y.Type && x.Value.Present() && y.Value.Present() && x.Type.Kind >= flatbuf.String &&
			(x.Type.Vector || x.Type.Object != nil) && !d.equal(x, y)
	}
	cmp.Equal(fieldsOf(a, except...), fieldsOf(b, except...),
		cmp.FilterValues(func(x, y node) bool { return !opens(x, y) }, cmp.Comparer(func(x, y node) bool { return d.equal(x, y) && d.equal(y, x) })),
		cmp.FilterValues(opens, cmp.Transformer("open", func(n node) any {
			if n.Type.Vector {
				return n.items
			}
			return fieldsOf(n.Value.Record())
		})),
		cmp.AllowUnexported(node{}),
		cmp.Reporter(&reporter{differ: d, base: p}))
}

type fieldKey struct {
	ID   int // first, for go-cmp to sort by
	Name string
}

func fieldsOf(r *flatbuf.Record, except ...int) map[fieldKey]node {
	fields := map[fieldKey]node{}
	for id, f := range r.Object.Fields {
		if !slices.Contains(except, id) {
			fields[fieldKey{id, f.Name}] = fieldNode(r, id)
		}
	}
	return fields
}

// reporter turns go-cmp's unequal leaves into differences.
type reporter struct {
	*differ
	base  path
	steps cmp.Path
}

func (r *reporter) PushStep(s cmp.PathStep) { r.steps = append(r.steps, s) }
func (r *reporter) PopStep()                { r.steps = r.steps[:len(r.steps)-1] }

func (r *reporter) Report(result cmp.Result) {
	if result.Equal() {
		return
	}
	p := r.base
	var a, b node
	for _, s := range r.steps {
		switch s := s.(type) {
		case cmp.MapIndex:
			p = p.field(s.Key().Interface().(fieldKey).Name)
		case cmp.SliceIndex:
			index, inB := s.SplitKeys()
			if index < 0 {
				index = inB
			}
			p[len(p)-1].key = strconv.Itoa(index)
		default:
			continue
		}
		x, y := s.Values()
		if a, b = (node{}), (node{}); x.IsValid() {
			a = x.Interface().(node)
		}
		if y.IsValid() {
			b = y.Interface().(node)
		}
	}
	r.leaf(p, a, b)
}

// maxListed is the longest vector that a report spells out.
const maxListed = 8

func isLong(n node) bool {
	return n.Type.Kind.IsScalar() && (n.Value.Digest() != nil || len(n.Value.Bytes()) > maxListed*n.Type.Kind.Size())
}

func (d *differ) leaf(p path, a, b node) {
	switch {
	case d.equal(a, b): // a relative tolerance holds one way only
	case !a.Value.Present():
		d.add(Added, p, "%s", show(b, 0))
	case !b.Value.Present():
		d.add(Removed, p, "%s", show(a, 0))
	case isLong(a) || isLong(b):
		d.addData(p, a.Value, d.dataChange(layoutOfField(a.Type), a.Value, b.Value, d.nearness(a.Type.Kind)))
	default:
		d.add(Changed, p, "%s -> %s", show(a, 0), show(b, 0))
	}
}

// show spells a value on part of a line.
func show(n node, depth int) string {
	var parts []string
	switch t := n.Type; {
	case !n.Value.Present():
		return "none"
	case isLong(n):
		return showData(layoutOfField(t), n.Value)
	case t.Vector && t.Kind.IsScalar():
		for scalar := range slices.Chunk(n.Value.Bytes(), t.Kind.Size()) {
			parts = append(parts, t.Format(t.Kind.Load(scalar)))
		}
	case t.Vector && (depth > 1 || len(n.items) > 2):
		return fmt.Sprintf("[%d items]", len(n.items))
	case t.Vector:
		for _, item := range n.items {
			parts = append(parts, show(item, depth+1))
		}
	case t.Object != nil && depth > 1:
		return "{...}"
	case t.Object != nil:
		for id := range n.Value.Record().Fields() {
			parts = append(parts, t.Object.Fields[id].Name+": "+show(fieldNode(n.Value.Record(), id), depth+1))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case t.Kind == flatbuf.String:
		return `"` + shown(n.Value.Text()) + `"`
	default:
		return t.Format(n.Value.Bits())
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
