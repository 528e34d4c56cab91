package flatbuf

import (
	"errors"
	"fmt"
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"
)

// ErrDigest is the error for encoding a tree in which a digest stands in for data.
var ErrDigest = errors.New("the data is only a digest")

// maxGap is the most padding that is written to keep data past a flatbuffer where it was.
const maxGap = 16 << 20

// Encode returns the document as a binary. Equal trees give equal bytes.
func (doc *Document) Encode() (data []byte, err error) {
	defer catch(&err)
	var e encoder
	return doc.AppendTail(e.buffer(doc.Root, doc.Schema.Identifier))
}

// AppendTail adds the document's tail to the end of a file.
func (doc *Document) AppendTail(file []byte) ([]byte, error) {
	if doc.Tail.Digest() != nil {
		return nil, fmt.Errorf("past the flatbuffer: %w", ErrDigest)
	}
	file, _ = AppendAt(file, doc.Tail.Bytes(), doc.TailOffset)
	return file, nil
}

// AppendAt adds data to the end of a file: at the wanted offset if padding can
// reach it, and otherwise at the next multiple of 16. It returns the offset.
func AppendAt(file, data []byte, want int) ([]byte, int) {
	if len(data) == 0 {
		return file, len(file)
	}
	if want < len(file) || want-len(file) > maxGap {
		want = (len(file) + 15) &^ 15
	}
	return append(append(file, make([]byte, want-len(file))...), data...), want
}

type offset = flatbuffers.UOffsetT

type encoder struct {
	trail
	b       *flatbuffers.Builder
	empty   offset   // of the one table that stands for all that have no fields
	pending []offset // of what the tables and vectors being written point at
}

func (e *encoder) buffer(root *Record, identifier string) []byte {
	size := sizeBound(RecordValue(root)) + 1024
	if size > MaxSize {
		e.failf("it is larger than the 2 GiB that a flatbuffer can hold")
	}
	outer, empty := e.b, e.empty
	defer func() { e.b, e.empty = outer, empty }()
	e.empty = 0
	e.b = flatbuffers.NewBuilder((size + 63) &^ 63) // a multiple keeps the result aligned in memory
	if at := e.table(root); identifier == "" {
		e.b.Finish(at)
	} else {
		e.b.FinishWithFileIdentifier(at, []byte(identifier))
	}
	return e.b.FinishedBytes()
}

// sizeBound is at least the bytes that v takes, so that weights are copied only once.
func sizeBound(v Value) int {
	size, parts := 16, v.List()
	if r := v.Record(); r != nil {
		size, parts = size+2*len(r.Object.Fields)+r.Object.Size, r.fields
	} else if v.form == bytesForm {
		return int(v.n) + 32
	}
	for _, part := range parts {
		size += sizeBound(part)
	}
	return size
}

func (e *encoder) table(r *Record) offset {
	if len(r.fields) == 0 {
		if e.empty == 0 {
			e.b.StartObject(0)
			e.empty = e.b.EndObject()
		}
		return e.empty
	}
	fields := r.Object.Fields
	base := len(e.pending)
	for _, v := range r.fields {
		var at offset
		if f := &fields[v.id]; f.Vector || f.Kind >= String && f.Kind != Struct {
			e.push(f.Name)
			at = e.field(r, f, v)
			e.pop()
		}
		e.pending = append(e.pending, at)
	}
	e.b.StartObject(len(fields))
	// Wide fields go first, to need the least padding.
	for _, width := range [...]int{8, 4, 2, 1} {
		for i, v := range slices.Backward(r.fields) {
			f, at := &fields[v.id], e.pending[base+i]
			size, align := f.layout()
			if at != 0 {
				align = 4
			}
			switch {
			case min(align, 8) != width:
				continue
			case at != 0:
				e.b.PrependUOffsetT(at)
			default:
				e.b.Prep(align, size)
				store(e.reserve(size), f.Kind, v)
			}
			e.b.Slot(int(v.id))
		}
	}
	e.pending = e.pending[:base]
	return e.b.EndObject()
}

// reserve returns the next size bytes, zeroed.
func (e *encoder) reserve(size int) []byte {
	e.b.Pad(size)
	return e.b.Bytes[e.b.Head():][:size]
}

// store writes a scalar, a struct or an array at the start of b.
func store(b []byte, k Kind, v Value) {
	switch v.form {
	case scalarForm:
		var word [8]byte
		copy(b, k.Append(word[:0], v.n))
	case bytesForm:
		copy(b, v.Bytes())
	case listForm:
		for i, item := range v.List() {
			store(b[i*item.Record().Object.Size:], k, item)
		}
	case recordForm:
		r := v.Record()
		for _, part := range r.fields {
			f := &r.Object.Fields[part.id]
			store(b[f.Offset:], f.Kind, part)
		}
	}
}

// field writes what a table's field points at.
func (e *encoder) field(r *Record, f *Field, v Value) offset {
	size, align := f.layout()
	switch {
	case v.form == digestForm:
		e.failf("%w", ErrDigest)
	case f.Nested != nil:
		return e.scalars(e.buffer(v.Record(), ""), 1, max(f.Align, 16))
	case !f.Vector:
		return e.object(r.TypeOf(int(v.id), 0).Kind, v)
	case f.Kind.IsScalar():
		return e.scalars(v.Bytes(), size, max(f.Align, align))
	}
	items := v.List()
	if f.Kind == Struct {
		e.b.StartVector(size, len(items), max(f.Align, align))
		store(e.reserve(size*len(items)), Struct, v)
		return e.b.EndVector(len(items))
	}
	base := len(e.pending)
	for i, item := range items {
		e.at(i)
		at := e.object(r.TypeOf(int(v.id), i).Kind, item)
		e.pending = append(e.pending, at)
	}
	e.b.StartVector(4, len(items), 4)
	for _, at := range slices.Backward(e.pending[base:]) {
		if at == 0 {
			e.b.PrependUint32(0) // NONE in a vector of unions
		} else {
			e.b.PrependUOffsetT(at)
		}
	}
	e.pending = e.pending[:base]
	return e.b.EndVector(len(items))
}

// object writes a string, a table or a union's struct.
func (e *encoder) object(k Kind, v Value) offset {
	switch k {
	case String:
		return e.b.CreateByteString(v.Bytes())
	case Table:
		return e.table(v.Record())
	case Struct:
		o := v.Record().Object
		e.b.Prep(o.Align, o.Size)
		store(e.reserve(o.Size), Struct, v)
		return e.b.Offset()
	}
	return 0
}

func (e *encoder) scalars(b []byte, size, align int) offset {
	// The builder copies only byte vectors in bulk, so the count is mended after.
	e.b.Prep(max(align, 4), len(b))
	at := e.b.CreateByteVector(b)
	flatbuffers.WriteUint32(e.b.Bytes[e.b.Head():], uint32(len(b)/size))
	return at
}
