package golden

import (
	"bytes"
	"fmt"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/assay/assay/flatbuf"
	tfl "github.com/assay/assay/tflmodel"
)

// model is a side that is a TFLite model.
type model struct {
	*side
	graphs []*tfl.Graph
	used   map[*flatbuf.Record]bool // buffers and operator codes
}

func newModel(s *side) (*model, error) {
	graphs, err := tfl.Graphs(s.Root)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	m := &model{side: s, graphs: graphs, used: map[*flatbuf.Record]bool{}}
	for _, g := range graphs {
		for _, t := range g.Tensors {
			m.used[t.Buffer] = true
		}
		for _, op := range g.Ops {
			m.used[op.Code] = true
		}
	}
	for i, v := range s.Root.Get(tfl.ModelMetadata).List() {
		buffer, err := tfl.Follow(v.Record(), tfl.MetadataBuffer, s.Root, tfl.ModelBuffers)
		if err != nil {
			return nil, fmt.Errorf("%s: metadata[%d].%w", s.name, i, err)
		}
		m.used[buffer] = true
	}
	return m, nil
}

// modelDiffer compares two aligned models.
type modelDiffer struct {
	*differ
	a, b  *model
	equal map[[2]*flatbuf.Record]bool // buffers found to hold the same bytes
}

func (d *differ) models(golden, got *side) error {
	a, err := newModel(golden)
	if err != nil {
		return err
	}
	b, err := newModel(got)
	if err != nil {
		return err
	}
	m := &modelDiffer{differ: d, a: a, b: b, equal: map[[2]*flatbuf.Record]bool{}}
	tfl.Align(a.graphs, b.graphs, m.fingerprinter())
	d.records(nil, a.Root, b.Root, tfl.ModelOperatorCodes, tfl.ModelSubgraphs, tfl.ModelBuffers,
		tfl.ModelMetadataBuffer, tfl.ModelMetadata, tfl.ModelSignatureDefs)
	m.subgraphs()
	m.signatures()
	m.metadata()
	m.unused()
	return nil
}

// fingerprinter hashes a tensor's data: quickly, unless it has to match a digest.
func (m *modelDiffer) fingerprinter() func(*tfl.Tensor) uint64 {
	seed, known := maphash.MakeSeed(), map[*flatbuf.Record]uint64{}
	digests := m.a.hasDigests() || m.b.hasDigests()
	return func(t *tfl.Tensor) uint64 {
		data := t.Data()
		h, ok := known[t.Buffer]
		switch {
		case ok || !data.Present():
			return h
		case digests:
			h = maphash.String(seed, m.digest(data).SHA256)
		default:
			h = maphash.Bytes(seed, data.Bytes())
		}
		known[t.Buffer] = h
		return h
	}
}

func graphLabel(g *tfl.Graph) string { return label(g.Name, g.Index) }

func label(name string, index int) string {
	if name == "" {
		return "#" + strconv.Itoa(index)
	}
	return name
}

func (m *modelDiffer) subgraphs() {
	for _, g := range m.a.graphs {
		p := path{{"subgraphs", graphLabel(g)}}
		if g.Twin == nil {
			m.add(Removed, p, "%d operators", len(g.Ops))
			continue
		}
		if g.Index == 0 && g.Twin.Index != 0 {
			m.add(Changed, p, "it is no longer the first, which is the one that runs")
		}
		(&graphDiffer{modelDiffer: m, path: p}).compare(g, g.Twin)
	}
	for _, g := range m.b.graphs {
		if g.Twin == nil {
			m.add(Added, path{{"subgraphs", graphLabel(g)}}, "%d operators", len(g.Ops))
		}
	}
}

// byKey walks two lists of tables side by side. Those with one key pair up in order.
func (m *modelDiffer) byKey(p path, field string, a, b []flatbuf.Value, key func(*flatbuf.Record) string,
	describe func(*model, *flatbuf.Record) string, compare func(p path, a, b *flatbuf.Record)) {
	waiting, paired := map[string][]*flatbuf.Record{}, map[*flatbuf.Record]bool{}
	for _, v := range b {
		waiting[key(v.Record())] = append(waiting[key(v.Record())], v.Record())
	}
	for _, v := range a {
		k := key(v.Record())
		if others := waiting[k]; len(others) > 0 {
			waiting[k], paired[others[0]] = others[1:], true
			compare(p.item(field, k), v.Record(), others[0])
		} else {
			m.add(Removed, p.item(field, k), "%s", describe(m.a, v.Record()))
		}
	}
	for _, v := range b {
		if !paired[v.Record()] {
			m.add(Added, p.item(field, key(v.Record())), "%s", describe(m.b, v.Record()))
		}
	}
}

func textField(id int) func(*flatbuf.Record) string {
	return func(r *flatbuf.Record) string { return r.Get(id).Text() }
}

func at[T any](list []*T, i int64) *T {
	if uint64(i) < uint64(len(list)) {
		return list[i]
	}
	return nil
}

func (m *modelDiffer) signatures() {
	m.byKey(nil, "signature_defs", m.a.Root.Get(tfl.ModelSignatureDefs).List(), m.b.Root.Get(tfl.ModelSignatureDefs).List(),
		textField(tfl.SignatureDefSignatureKey), func(*model, *flatbuf.Record) string { return "a signature" }, m.signature)
}

func (m *modelDiffer) signature(p path, a, b *flatbuf.Record) {
	g, h := at(m.a.graphs, a.Int(tfl.SignatureDefSubgraphIndex)), at(m.b.graphs, b.Int(tfl.SignatureDefSubgraphIndex))
	if g == nil || h == nil || g.Twin != h {
		m.records(p, a, m.renumbered(b, nil))
		return
	}
	m.records(p, a, b, tfl.SignatureDefInputs, tfl.SignatureDefOutputs, tfl.SignatureDefSubgraphIndex)
	tensor := func(of *model, entry *flatbuf.Record) *tfl.Tensor {
		if of == m.a {
			return at(g.Tensors, entry.Int(tfl.TensorMapTensorIndex))
		}
		return at(h.Tensors, entry.Int(tfl.TensorMapTensorIndex))
	}
	describe := func(of *model, entry *flatbuf.Record) string { return shown(tensorLabel(tensor(of, entry))) }
	for _, id := range []int{tfl.SignatureDefInputs, tfl.SignatureDefOutputs} {
		m.byKey(p, tfl.SignatureDefTable.Fields[id].Name, a.Get(id).List(), b.Get(id).List(), textField(tfl.TensorMapName), describe,
			func(p path, x, y *flatbuf.Record) {
				if t, u := tensor(m.a, x), tensor(m.b, y); t == nil && u == nil {
					m.records(p, x, y)
				} else {
					m.edge(p, t, u)
					m.records(p, x, y, tfl.TensorMapTensorIndex)
				}
			})
	}
}

func (m *model) buffer(index int64) *flatbuf.Record {
	if buffers := m.Root.Get(tfl.ModelBuffers).List(); uint64(index) < uint64(len(buffers)) {
		return buffers[index].Record()
	}
	return nil
}

// asText returns a buffer's contents in quotes, if they are a short line of text.
func asText(v flatbuf.Value) (string, bool) {
	text := string(bytes.TrimRight(v.Bytes()[:min(len(v.Bytes()), 64)], "\x00"))
	ok := text != "" && len(v.Bytes()) <= 64 && !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsPrint(r) })
	return strconv.Quote(text), ok
}

func describeBuffer(buffer *flatbuf.Record) string {
	if text, ok := asText(buffer.Get(tfl.BufferData)); ok {
		return text
	}
	return showData(layoutOfField(plainBytes), buffer.Get(tfl.BufferData))
}

func (m *modelDiffer) metadata() {
	buffer := func(of *model, entry *flatbuf.Record) *flatbuf.Record {
		return of.buffer(entry.Int(tfl.MetadataBuffer))
	}
	m.byKey(nil, "metadata", m.a.Root.Get(tfl.ModelMetadata).List(), m.b.Root.Get(tfl.ModelMetadata).List(), textField(tfl.MetadataName),
		func(of *model, entry *flatbuf.Record) string { return describeBuffer(buffer(of, entry)) },
		func(p path, x, y *flatbuf.Record) {
			m.records(p, x, y, tfl.MetadataBuffer)
			m.opaque(p, buffer(m.a, x), buffer(m.b, y))
		})
	a, b := flatbuf.Vector[int32](m.a.Root.Get(tfl.ModelMetadataBuffer)), flatbuf.Vector[int32](m.b.Root.Get(tfl.ModelMetadataBuffer))
	if len(a) != len(b) {
		m.add(Changed, path{{field: "metadata_buffer"}}, "%d entries -> %d", len(a), len(b))
	}
	for i := range min(len(a), len(b)) {
		x, y := m.a.buffer(int64(a[i])), m.b.buffer(int64(b[i]))
		m.a.used[x], m.b.used[y] = true, true
		m.opaque(path{{"metadata_buffer", strconv.Itoa(i)}}, x, y)
	}
}

// opaque compares buffers that no tensor gives a type.
func (m *modelDiffer) opaque(p path, a, b *flatbuf.Record) {
	x, isText := asText(a.Get(tfl.BufferData))
	if y, ok := asText(b.Get(tfl.BufferData)); isText && ok && x != y {
		m.add(Changed, p, "%s -> %s", x, y)
	} else {
		m.buffers(p, layoutOfField(plainBytes), a, b)
	}
}

// buffers compares what two buffers hold; either may be nil.
func (m *modelDiffer) buffers(p path, l layout, a, b *flatbuf.Record) {
	if m.equal[[2]*flatbuf.Record{a, b}] {
		return
	}
	if x, y := a.Get(tfl.BufferData), b.Get(tfl.BufferData); len(x.Bytes()) > 0 && bytes.Equal(x.Bytes(), y.Bytes()) {
		m.equal[[2]*flatbuf.Record{a, b}] = true
	}
	m.stored(p, l, a, b, tfl.BufferData, tfl.BufferOffset, tfl.BufferSize)
	if a != nil && b != nil {
		m.records(p, a, b, tfl.BufferData, tfl.BufferOffset, tfl.BufferSize)
	}
}

// stored compares data that may lie past the flatbuffer. Its offset there is no difference.
func (m *modelDiffer) stored(p path, l layout, a, b *flatbuf.Record, data, offset, size int) {
	x, y := a.Get(data), b.Get(data)
	aOut, bOut := uint64(a.Int(offset)) >= tfl.Outside, uint64(b.Int(offset)) >= tfl.Outside
	if aOut != bOut && (aOut || len(x.Bytes()) > 0 || x.Digest() != nil) && (bOut || len(y.Bytes()) > 0 || y.Digest() != nil) {
		places := map[bool]string{false: "in the flatbuffer", true: "past the flatbuffer"}
		m.add(Changed, path{{field: "buffers"}, {field: "offset"}}, "data %s -> %s", places[aOut], places[bOut])
	}
	if aOut && bOut && (!x.Present() || !y.Present()) {
		if m.note(outsideNotCompared + updateHint(!x.Present())); a.Int(size) != b.Int(size) {
			m.add(Changed, p, "%d bytes -> %d", a.Int(size), b.Int(size))
		}
		return
	}
	m.data(p, l, x, y)
}

// unused compares the operator codes and the data that nothing refers to.
func (m *modelDiffer) unused() {
	spare := func(of *model, id int) []flatbuf.Value {
		return slices.DeleteFunc(slices.Clone(of.Root.Get(id).List()), func(v flatbuf.Value) bool {
			data := v.Record().Get(tfl.BufferData)
			return of.used[v.Record()] || id == tfl.ModelBuffers && len(data.Bytes()) == 0 && data.Digest() == nil && v.Record().Int(tfl.BufferSize) == 0
		})
	}
	m.byKey(nil, "operator_codes", spare(m.a, tfl.ModelOperatorCodes), spare(m.b, tfl.ModelOperatorCodes), tfl.CodeName,
		func(*model, *flatbuf.Record) string { return "no operator uses it" }, func(_ path, a, b *flatbuf.Record) { m.codes(a, b) })
	m.byKey(nil, "buffers", spare(m.a, tfl.ModelBuffers), spare(m.b, tfl.ModelBuffers), func(*flatbuf.Record) string { return "unused" },
		func(_ *model, r *flatbuf.Record) string { return describeBuffer(r) }, m.opaque)
}

// codes compares the entries of one operator. Many operators share one, and it is reported once.
func (m *modelDiffer) codes(a, b *flatbuf.Record) {
	m.records(path{{"operator_codes", tfl.CodeName(a)}}, a, b, tfl.OperatorCodeDeprecatedBuiltinCode, tfl.OperatorCodeBuiltinCode)
}

// renumbered returns a table of the new model with the golden one's numbers for
// the subgraphs, and for the tensors of g, that it refers to. One with no twin gets a number that is in neither.
func (m *modelDiffer) renumbered(r *flatbuf.Record, g *tfl.Graph) *flatbuf.Record {
	const noTwin = 1_000_000
	subgraph := func(i int64) int64 {
		if s := at(m.b.graphs, i); s == nil {
			return i
		} else if s.Twin != nil {
			return int64(s.Twin.Index)
		}
		return noTwin + i
	}
	tensor := func(i int64) int64 {
		if t := at(g.Tensors, i); t == nil {
			return i
		} else if t.Twin != nil {
			return int64(t.Twin.Index)
		}
		return noTwin + i
	}
	out := r
	set := func(id int, v flatbuf.Value) {
		if out == r {
			out = r.Clone()
		}
		out.Set(id, v)
	}
	for id := range r.Object.Fields {
		switch f := &r.Object.Fields[id]; {
		case f.Kind == flatbuf.Table || f.Kind == flatbuf.Union:
			if inner := r.Get(id).Record(); inner != nil {
				if changed := m.renumbered(inner, g); changed != inner {
					set(id, flatbuf.RecordValue(changed))
				}
			}
		case f.Kind != flatbuf.Int32 && f.Kind != flatbuf.Uint32:
		case f.Vector:
			if tfl.NamesSubgraph(f) && len(r.Get(id).Bytes()) > 0 {
				indices := slices.Clone(flatbuf.Vector[int32](r.Get(id)))
				for i, index := range indices {
					indices[i] = int32(subgraph(int64(index)))
				}
				set(id, flatbuf.VectorValue(indices))
			}
		case tfl.NamesSubgraph(f):
			set(id, flatbuf.ScalarValue(uint64(subgraph(r.Int(id)))))
		case g != nil && (f.Name == "scales" || f.Name == "zero_points"):
			set(id, flatbuf.ScalarValue(uint64(tensor(r.Int(id)))))
		}
	}
	return out
}
