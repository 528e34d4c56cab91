package flatbuf

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"
)

// Parts of a flatbuffer can be shared, so that a small file unfolds into a huge
// tree. It may unfold to maxUnfolding times its size, plus freeUnfolding bytes.
const (
	maxUnfolding  = 8
	freeUnfolding = 16 << 20
	maxUnknown    = 1000 // paths kept in Document.Unknown
)

// Decode verifies a flatbuffer and returns its tree, whose strings and vectors
// point into data. An error names the field that is wrong.
func Decode(schema *Schema, data []byte) (doc *Document, err error) {
	if len(data) < 8 {
		return nil, fmt.Errorf("a file of %d bytes is too short to be a flatbuffer", len(data))
	}
	if LooksLikeJSON(data) {
		return nil, errors.New("the file is JSON, not a binary flatbuffer")
	}
	if id := schema.Identifier; id != "" && string(data[4:8]) != id {
		return nil, fmt.Errorf("the file identifier is %q, not %q", data[4:8], id)
	}
	defer catch(&err)
	d := decoder{data: data[:min(len(data), MaxSize)]}
	d.budget = maxUnfolding*len(d.data) + freeUnfolding
	doc = &Document{Schema: schema, Root: d.table(schema.Root, d.follow(0))}
	doc.Unknown = d.unknown
	doc.SetTail(data, d.end)
	return doc, nil
}

// SetTail makes the tail what a file holds from start on, less its leading padding.
func (doc *Document) SetTail(file []byte, start int) {
	doc.Tail, doc.TailOffset = Value{}, 0
	if tail := bytes.TrimLeft(file[start:], "\x00"); len(tail) > 0 {
		doc.Tail, doc.TailOffset = BytesValue(tail), len(file)-len(tail)
	}
}

type decoder struct {
	trail
	data    []byte
	end     int // of the last byte that anything uses
	budget  int
	count   int // of records
	unknown []string

	records []Record // slabs
	values  []Value
}

// span checks that size bytes at pos are inside the file and aligned, and returns them.
func (d *decoder) span(what string, pos, size, align int) []byte {
	switch {
	case pos < 0 || size > len(d.data)-pos:
		d.failf("%s of %d bytes at offset %d lies outside the file, which has %d bytes: it is cut off or corrupt", what, size, pos, len(d.data))
	case pos&(align-1) != 0:
		d.failf("%s at offset %d is not aligned to %d bytes", what, pos, align)
	}
	d.end = max(d.end, pos+size)
	if d.budget -= size; d.budget < 0 {
		d.failf("shared parts unfold to over %d times the file's size", maxUnfolding)
	}
	return d.data[pos : pos+size : pos+size]
}

// follow returns where the offset stored at pos points.
func (d *decoder) follow(pos int) int {
	offset := flatbuffers.GetUOffsetT(d.span("an offset", pos, 4, 4))
	if offset == 0 {
		d.failf("the offset at %d points at itself", pos)
	}
	return pos + int(offset)
}

func (d *decoder) newValues(n int) []Value {
	if n > MaxRecords {
		d.failf("the vector has over %d elements", MaxRecords)
	}
	if n > len(d.values) {
		d.values = make([]Value, max(n, min(len(d.data)/16, 2048)))
	}
	v := d.values[:n:n]
	d.values = d.values[n:]
	return v
}

func (d *decoder) newRecord(o *Object, fields int) *Record {
	if d.count++; d.count > MaxRecords {
		d.failf("the file has over %d tables and structs", MaxRecords)
	}
	if len(d.records) == 0 {
		d.records = make([]Record, min(len(d.data)/64+1, 512))
	}
	r := &d.records[0]
	d.records = d.records[1:]
	r.Object, r.fields = o, d.newValues(fields)[:0]
	return r
}

func (d *decoder) noteUnknown(what string) {
	if len(d.unknown) < maxUnknown {
		d.push(what)
		d.unknown = append(d.unknown, d.String())
		d.pop()
	}
}

func (d *decoder) table(o *Object, pos int) *Record {
	if len(d.trail) >= MaxDepth {
		d.failf("tables nest deeper than %d", MaxDepth)
	}
	at := pos - int(flatbuffers.GetSOffsetT(d.span("a table", pos, 4, 4)))
	size := int(flatbuffers.GetVOffsetT(d.span("a vtable", at, 4, 2)))
	if size < 4 || size%2 != 0 {
		d.failf("the vtable at offset %d has the impossible size %d", at, size)
	}
	slots := d.span("a vtable", at+4, size-4, 2)
	present := 0
	for i := 0; i < len(slots); i += 2 {
		if slots[i]|slots[i+1] != 0 {
			present++
		}
	}
	r := d.newRecord(o, present)
	for id := range max(len(slots)/2, len(o.Fields)) {
		offset := 0
		if 2*id < len(slots) {
			offset = int(flatbuffers.GetVOffsetT(slots[2*id:]))
		}
		switch {
		case offset == 0:
			if id < len(o.Fields) && o.Fields[id].Required {
				d.failf("the required field %s is missing", o.Fields[id].Name)
			}
		case id >= len(o.Fields):
			d.noteUnknown(fmt.Sprintf("#%d", id))
		default:
			d.push(o.Fields[id].Name)
			v := d.field(r, id, pos+offset)
			d.pop()
			if v.id = uint16(id); v.Present() {
				r.fields = append(r.fields, v)
			}
		}
	}
	return r
}

func (d *decoder) field(r *Record, id, pos int) Value {
	f := &r.Object.Fields[id]
	switch {
	case f.Kind == Union && !f.Vector:
		return d.member(f.Enum, r.Get(id-1).Bits(), pos)
	case !f.Vector:
		return d.inline(&f.Type, pos)
	}
	pos = d.follow(pos)
	n := int(flatbuffers.GetUOffsetT(d.span("a vector's length", pos, 4, 4)))
	switch {
	case f.Nested != nil:
		return d.nested(f.Nested, d.span("a nested flatbuffer", pos+4, n, 1))
	case f.Kind != Union:
		return d.elements(&f.Type, pos+4, n)
	}
	tags := r.Get(id - 1).Bytes()
	if len(tags) != n {
		d.failf("%d union values have %d types", n, len(tags))
	}
	items := d.newValues(n)
	for i, tag := range tags {
		d.at(i)
		items[i] = d.member(f.Enum, uint64(tag), pos+4+4*i)
	}
	return ListValue(items)
}

func (d *decoder) nested(root *Object, data []byte) Value {
	if len(data) == 0 {
		return Value{}
	}
	outer, end := d.data, d.end
	d.data = data
	r := d.table(root, d.follow(0))
	d.data, d.end = outer, end
	return RecordValue(r)
}

// member reads the value of a union, whose offset is at pos.
func (d *decoder) member(union *Enum, tag uint64, pos int) Value {
	t := union.member(tag)
	switch {
	case t == nil:
		if tag != 0 {
			d.noteUnknown(fmt.Sprintf("#%d", tag))
		}
		return Value{}
	case t.Kind == Struct:
		pos = d.follow(pos)
	}
	return d.inline(t, pos)
}

// elements reads a vector or an array.
func (d *decoder) elements(t *Type, pos, n int) Value {
	size, _ := t.layout()
	// Writers differ in how they align 8-byte elements, and readers accept that.
	b := d.span("a vector", pos, n*size, 1)
	if t.Kind.IsScalar() {
		return BytesValue(b)
	}
	items := d.newValues(n)
	for i := range items {
		d.at(i)
		items[i] = d.inline(t, pos+i*size)
	}
	return ListValue(items)
}

// inline reads one scalar or struct at pos, or what the offset there points at.
func (d *decoder) inline(t *Type, pos int) Value {
	switch t.Kind {
	case Table:
		return RecordValue(d.table(t.Object, d.follow(pos)))
	case Struct:
		return RecordValue(d.structure(t.Object, pos))
	case String:
		pos = d.follow(pos)
		n := int(flatbuffers.GetUOffsetT(d.span("a string's length", pos, 4, 4)))
		b := d.span("a string", pos+4, n+1, 1)
		if b[n] != 0 {
			d.failf("the string at offset %d does not end with a zero byte", pos)
		}
		return BytesValue(slices.Clip(b[:n]))
	}
	return ScalarValue(t.Kind.Load(d.span("a number", pos, t.Kind.Size(), t.Kind.Size())))
}

func (d *decoder) structure(o *Object, pos int) *Record {
	d.span("a struct", pos, o.Size, 1)
	r := d.newRecord(o, len(o.Fields))
	for id := range o.Fields {
		f := &o.Fields[id]
		d.push(f.Name)
		if f.Vector {
			r.Set(id, d.elements(&f.Type, pos+f.Offset, f.Len))
		} else {
			r.Set(id, d.inline(&f.Type, pos+f.Offset))
		}
		d.pop()
	}
	return r
}
