// Package flatbuf reads, verifies and writes any flatbuffer, driven by its schema.
//
// [Decode] checks a binary and gives a tree of [Record] values that point into
// it. [ParseJSON] gives the same tree from JSON, strict or as flatc relaxes it.
// A tree can be changed, and written out again as a binary, as JSON that loses
// nothing, or in the text format of FlatBuffers' own ToString.
package flatbuf

// Limits on what is read.
const (
	// MaxDepth is how deeply tables, structs and included schemas may nest.
	MaxDepth = 64
	// MaxRecords is how many tables and structs a file may hold, counting shared ones each time.
	MaxRecords = 8 << 20
	// MaxSize is the format's limit on a flatbuffer, without the data stored past it.
	MaxSize = 1<<31 - 1
)

// Kind is the sort of a type.
type Kind uint8

// The kinds of type. Those up to Float64 are scalars.
const (
	Bool Kind = iota + 1
	Int8
	Uint8
	Int16
	Uint16
	Int32
	Uint32
	Int64
	Uint64
	Float32
	Float64
	String
	Table
	Struct
	Union
)

var kinds = [...]struct {
	name, alias string
	size        int
}{
	Bool: {"bool", "bool", 1}, Int8: {"byte", "int8", 1}, Uint8: {"ubyte", "uint8", 1},
	Int16: {"short", "int16", 2}, Uint16: {"ushort", "uint16", 2},
	Int32: {"int", "int32", 4}, Uint32: {"uint", "uint32", 4},
	Int64: {"long", "int64", 8}, Uint64: {"ulong", "uint64", 8},
	Float32: {"float", "float32", 4}, Float64: {"double", "float64", 8},
	String: {"string", "string", 4}, Table: {"table", "", 4}, Struct: {"struct", "", 0}, Union: {"union", "", 4},
}

// String returns the schema language's word for k.
func (k Kind) String() string { return kinds[k].name }

// Size is the bytes that a scalar, or an offset to anything else, takes.
func (k Kind) Size() int { return kinds[k].size }

// IsScalar reports whether k is a number or a bool.
func (k Kind) IsScalar() bool { return k <= Float64 }

// IsFloat reports whether k is a floating-point number.
func (k Kind) IsFloat() bool { return k == Float32 || k == Float64 }

// IsSigned reports whether k is a signed integer.
func (k Kind) IsSigned() bool { return k == Int8 || k == Int16 || k == Int32 || k == Int64 }

// Schema describes a family of flatbuffers.
type Schema struct {
	Root       *Object
	Identifier string // four bytes, or empty
}

// Object is a table or a struct.
type Object struct {
	Name   string
	Fields []Field // a field's index is its id; a union's NAME_type comes just before it

	Size, Align int // of a struct
}

// Field is a member of a table or a struct.
type Field struct {
	Name string
	Type
	Default uint64 // of a scalar, as [Value.Bits] gives it
	Align   int    // a vector's force_align
	Offset  int    // within a struct

	Optional bool    // a scalar with no default
	Required bool    // a buffer without it is invalid
	Key      bool    // vectors of this object are sorted by it
	Flex     bool    // these bytes are a FlexBuffer
	Hash     string  // the function that makes a string in JSON into this integer
	Nested   *Object // the root of the flatbuffer that these bytes hold
}

// Type is the type of a field, or of each element if it is a vector.
type Type struct {
	Kind   Kind
	Vector bool
	Len    int     // of a fixed array in a struct, which also counts as a Vector
	Object *Object // for a table or a struct
	Enum   *Enum   // for an enum, a union, or a union's type field
}

// Enum is an enumeration, or the members of a union.
type Enum struct {
	Name   string
	Values []EnumValue
	Flags  bool // values are bits, and combine
}

// EnumValue is one name of an [Enum].
type EnumValue struct {
	Name  string
	Value int64
	Type  Type // of a union's member
}

// Elem is the type of a vector's elements.
func (t Type) Elem() Type {
	t.Vector, t.Len = false, 0
	return t
}

// layout gives the size and alignment of one element where it is stored inline.
func (t *Type) layout() (size, align int) {
	if t.Kind == Struct {
		return t.Object.Size, t.Object.Align
	}
	return t.Kind.Size(), t.Kind.Size()
}

// FieldID returns the id of the field with that name, or -1.
func (o *Object) FieldID(name string) int {
	for id := range o.Fields {
		if o.Fields[id].Name == name {
			return id
		}
	}
	return -1
}

// ByValue returns the member that has a value, or nil.
func (e *Enum) ByValue(v int64) *EnumValue {
	if 0 <= v && v < int64(len(e.Values)) && e.Values[v].Value == v {
		return &e.Values[v]
	}
	for i := range e.Values {
		if e.Values[i].Value == v {
			return &e.Values[i]
		}
	}
	return nil
}

// ByName returns the member that has a name, or nil.
func (e *Enum) ByName(name string) *EnumValue {
	for i := range e.Values {
		if e.Values[i].Name == name {
			return &e.Values[i]
		}
	}
	return nil
}

// member returns the type that a union holds under a tag, or nil for NONE and unknown tags.
func (e *Enum) member(tag uint64) *Type {
	if m := e.ByValue(int64(tag)); m != nil && tag != 0 {
		return &m.Type
	}
	return nil
}
