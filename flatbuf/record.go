package flatbuf

import (
	"iter"
	"math"
	"slices"
	"unsafe"
)

// Document is a whole flatbuffer.
type Document struct {
	Schema *Schema
	Root   *Record

	// Tail is what the file holds past the flatbuffer, such as an appended
	// archive, or its digest. TailOffset is where it starts.
	Tail       Value
	TailOffset int

	// Unknown holds the path of each field that the schema does not know.
	// Those fields are not in the tree.
	Unknown []string

	// Foreign is set for JSON that [Document.WriteJSON] did not write.
	Foreign bool
}

type form uint8

const (
	absent form = iota
	scalarForm
	bytesForm
	recordForm
	listForm
	digestForm
)

// Value is what a field or an element holds; its type is the schema's to say.
// The zero Value is an absent one. Asked for what it does not hold, a Value
// gives zero.
type Value struct {
	n    uint64 // a scalar's bits, or a length
	p    unsafe.Pointer
	id   uint16 // within a Record
	form form
}

// Digest stands in for a vector of scalars that was left out of a JSON file.
type Digest struct {
	SHA256  string // in hexadecimal
	Size    int    // in bytes
	Summary string // for people to read
}

// ScalarValue holds an integer, extended to 64 bits, or a float's own bits.
func ScalarValue(bits uint64) Value { return Value{form: scalarForm, n: bits} }

// BytesValue holds a string, or a vector of scalars in little-endian order. It does not copy b.
func BytesValue(b []byte) Value {
	return Value{form: bytesForm, n: uint64(len(b)), p: unsafe.Pointer(unsafe.SliceData(b))}
}

// StringValue holds a string.
func StringValue(s string) Value {
	return Value{form: bytesForm, n: uint64(len(s)), p: unsafe.Pointer(unsafe.StringData(s))}
}

// Number is a Go type that a vector's elements can have.
type Number interface {
	bool | int8 | uint8 | int16 | uint16 | int32 | uint32 | int64 | uint64 | float32 | float64
}

// VectorValue holds a vector of scalars. It does not copy them.
func VectorValue[T Number](v []T) Value {
	var zero T
	return Value{form: bytesForm, n: uint64(len(v)) * uint64(unsafe.Sizeof(zero)), p: unsafe.Pointer(unsafe.SliceData(v))}
}

// RecordValue holds a table or a struct; it is absent if r is nil.
func RecordValue(r *Record) Value {
	if r == nil {
		return Value{}
	}
	return Value{form: recordForm, p: unsafe.Pointer(r)}
}

// ListValue holds a vector of anything but scalars.
func ListValue(items []Value) Value {
	return Value{form: listForm, n: uint64(len(items)), p: unsafe.Pointer(unsafe.SliceData(items))}
}

// DigestValue holds a digest in place of a vector.
func DigestValue(d *Digest) Value { return Value{form: digestForm, p: unsafe.Pointer(d)} }

// Present reports whether v holds anything.
func (v Value) Present() bool { return v.form != absent }

// Bits returns a scalar as [ScalarValue] takes it.
func (v Value) Bits() uint64 {
	if v.form != scalarForm {
		return 0
	}
	return v.n
}

// Bytes returns a string or a vector of scalars, which the caller must not change.
func (v Value) Bytes() []byte {
	if v.form != bytesForm {
		return nil
	}
	return unsafe.Slice((*byte)(v.p), v.n)
}

// Text returns a string, without copying it.
func (v Value) Text() string {
	b := v.Bytes()
	return unsafe.String(unsafe.SliceData(b), len(b))
}

// Record returns a table or a struct.
func (v Value) Record() *Record {
	if v.form != recordForm {
		return nil
	}
	return (*Record)(v.p)
}

// List returns the elements of a vector of anything but scalars.
func (v Value) List() []Value {
	if v.form != listForm {
		return nil
	}
	return unsafe.Slice((*Value)(v.p), v.n)
}

// Digest returns the digest that stands in for a vector, or nil.
func (v Value) Digest() *Digest {
	if v.form != digestForm {
		return nil
	}
	return (*Digest)(v.p)
}

// Vector returns a vector of scalars, which the caller must not change.
func Vector[T Number](v Value) []T {
	var zero T
	size, b := unsafe.Sizeof(zero), v.Bytes()
	if len(b) < int(size) {
		return nil
	}
	if uintptr(v.p)%size != 0 {
		b = append(make([]byte, 0, len(b)+16), b...) // large enough for the allocator to align
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(b))), len(b)/int(size))
}

// Record is a table or a struct. A nil *Record reads as one with no fields.
type Record struct {
	Object *Object
	fields []Value // those present, by id
}

// NewRecord returns an o that has no field set.
func NewRecord(o *Object) *Record { return &Record{Object: o} }

// Clone returns a copy of r that shares its fields' contents.
func (r *Record) Clone() *Record { return &Record{r.Object, slices.Clone(r.fields)} }

// Fields yields the id and value of each field that is present.
func (r *Record) Fields() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		for i := 0; r != nil && i < len(r.fields); i++ {
			if !yield(int(r.fields[i].id), r.fields[i]) {
				return
			}
		}
	}
}

// Get returns a field as it is stored.
func (r *Record) Get(id int) Value {
	if r != nil {
		for i := range r.fields {
			if int(r.fields[i].id) == id {
				return r.fields[i]
			}
		}
	}
	return Value{}
}

// Effective returns a field; for an absent scalar, its default.
func (r *Record) Effective(id int) Value {
	v := r.Get(id)
	if v.Present() || r == nil || id < 0 || id >= len(r.Object.Fields) {
		return v
	}
	if f := &r.Object.Fields[id]; f.Kind.IsScalar() && !f.Vector && !f.Optional {
		return ScalarValue(f.Default)
	}
	return v
}

// Int returns an integer, bool or enum field, or its default.
func (r *Record) Int(id int) int64 { return int64(r.Effective(id).Bits()) }

// Float returns a floating-point field, or its default.
func (r *Record) Float(id int) float64 {
	if v := r.Effective(id); v.Present() {
		return r.Object.Fields[id].Kind.Float(v.n)
	}
	return 0
}

// Set stores a field, even one equal to its default. An absent v removes it.
func (r *Record) Set(id int, v Value) *Record {
	v.id = uint16(id)
	i := len(r.fields)
	for i > 0 && r.fields[i-1].id >= v.id {
		i--
	}
	switch found := i < len(r.fields) && r.fields[i].id == v.id; {
	case found && v.Present():
		r.fields[i] = v
	case found:
		r.fields = slices.Delete(r.fields, i, i+1)
	case v.Present():
		if r.fields == nil {
			r.fields = make([]Value, 0, min(len(r.Object.Fields), 6))
		}
		r.fields = slices.Insert(r.fields, i, v)
	}
	return r
}

// SetInt stores an integer, bool or enum field, unless x is its default.
func (r *Record) SetInt(id int, x int64) *Record { return r.setScalar(id, uint64(x)) }

// SetFloat stores a floating-point field, unless x is its default.
func (r *Record) SetFloat(id int, x float64) *Record {
	if r.Object.Fields[id].Kind == Float32 {
		return r.setScalar(id, uint64(math.Float32bits(float32(x))))
	}
	return r.setScalar(id, math.Float64bits(x))
}

// SetBool stores a bool field, unless x is its default.
func (r *Record) SetBool(id int, x bool) *Record {
	if x {
		return r.setScalar(id, 1)
	}
	return r.setScalar(id, 0)
}

func (r *Record) setScalar(id int, bits uint64) *Record {
	if f := &r.Object.Fields[id]; bits == f.Default && !f.Optional {
		return r.Set(id, Value{})
	}
	return r.Set(id, ScalarValue(bits))
}

// TypeOf returns the type of what a field holds, or for a vector, of element i.
// For a union that is the member's type, and for a nested flatbuffer, its root's.
func (r *Record) TypeOf(id, i int) Type {
	f := &r.Object.Fields[id]
	switch {
	case f.Nested != nil:
		return Type{Kind: Table, Object: f.Nested}
	case f.Kind != Union:
		return f.Elem()
	}
	tags := r.Get(id - 1)
	tag := tags.Bits()
	if b := tags.Bytes(); i < len(b) {
		tag = uint64(b[i])
	}
	if t := f.Enum.member(tag); t != nil {
		return *t
	}
	return f.Elem()
}
