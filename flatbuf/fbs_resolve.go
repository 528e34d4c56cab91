package flatbuf

import (
	"math"
	"strconv"
	"strings"
)

// maxTableSize is what a vtable's 16-bit offsets can reach.
const maxTableSize = math.MaxUint16

func builtinKind(name string) Kind {
	for k := Bool; k <= String; k++ {
		if name == kinds[k].name || name == kinds[k].alias {
			return k
		}
	}
	return 0
}

// find returns the declaration that a name means where it stands, trying the innermost namespace first.
func (s *schemaSet) find(it *item, name string) *declaration {
	for scope := it.namespace; ; scope = scope[:strings.LastIndexByte(scope[:len(scope)-1], '.')+1] {
		if d := s.named[scope+name]; d != nil {
			return d
		}
		if scope == "" {
			it.at.failf("unknown type %s", name)
		}
	}
}

func (s *schemaSet) lookup(it *item, name string) Type {
	if k := builtinKind(name); k != 0 {
		return Type{Kind: k}
	}
	return s.find(it, name).Type
}

// resolve turns the declarations' members into fields and values.
func (s *schemaSet) resolve() {
	for _, d := range s.declarations {
		if d.Enum != nil {
			s.resolveEnum(d)
		}
	}
	for _, d := range s.declarations {
		if d.Kind == Struct {
			s.resolveStruct(d, 0)
		}
	}
	for _, d := range s.declarations {
		if d.Kind == Table {
			s.resolveTable(d)
		}
	}
}

func (it *item) has(attribute string) bool {
	_, ok := it.attributes[attribute]
	return ok
}

// alignment returns the item's force_align, or 0.
func (it *item) alignment() int {
	n, err := strconv.Atoi(it.attributes["force_align"])
	if it.has("force_align") && (err != nil || n < 1 || n > 256 || n&(n-1) != 0) {
		it.at.failf("force_align must be a power of two up to 256")
	}
	return n
}

func (s *schemaSet) resolveEnum(d *declaration) {
	e, storage, next := d.Enum, d.Kind, int64(0)
	e.Flags = d.has("bit_flags")
	if d.Kind == Union {
		e.Values, storage, next = []EnumValue{{Name: "NONE"}}, Uint8, 1
	}
	for i := range d.members {
		m := &d.members[i]
		text := m.value
		if text == "" {
			text = strconv.FormatInt(next, 10)
		}
		bits, err := storage.parseInt(text)
		if err != nil {
			m.at.failf("%s: %v", m.name, err)
		}
		v := EnumValue{Name: m.name, Value: int64(bits)}
		if next = v.Value + 1; e.Flags {
			if bits >= uint64(8*storage.Size()) {
				m.at.failf("%v has no bit %d", storage, v.Value)
			}
			v.Value = 1 << bits
		}
		if d.Kind == Union {
			if v.Type = s.lookup(m, m.typeName); v.Type.Kind.IsScalar() || v.Type.Kind == Union {
				m.at.failf("a union holds only tables, structs and strings")
			}
		}
		e.Values = append(e.Values, v)
	}
}

func (s *schemaSet) resolveField(m *item) Field {
	f := Field{Name: m.name, Type: s.lookup(m, m.typeName), Align: m.alignment(), Key: m.has("key"), Required: m.has("required")}
	f.Vector, f.Len = m.vector, m.length
	f.Flex, f.Hash = m.has("flexbuffer") && f.Kind == Uint8 && f.Vector && f.Len == 0, m.attributes["hash"]
	if m.has("offset64") || m.has("vector64") {
		m.at.failf("64-bit offsets are not supported")
	}
	if root, ok := m.attributes["nested_flatbuffer"]; ok {
		t := s.lookup(m, root)
		if f.Nested = t.Object; t.Kind != Table || f.Kind != Uint8 || !f.Vector || f.Len > 0 {
			m.at.failf("a nested flatbuffer is a table in a [ubyte]")
		}
	}
	if f.Optional = m.value == "null"; m.value != "" && !f.Optional && f.Kind.IsScalar() {
		var err error
		if f.Default, err = f.parseScalar(m.value); err != nil {
			m.at.failf("the default of %s: %v", m.name, err)
		}
	}
	return f
}

func (s *schemaSet) resolveStruct(d *declaration, depth int) {
	o := d.Object
	switch {
	case d.laying || depth > MaxDepth:
		d.at.failf("struct %s contains itself, or nests deeper than %d", d.name, MaxDepth)
	case o.Size > 0:
		return
	case len(d.members) == 0:
		d.at.failf("struct %s has no fields", d.name)
	}
	d.laying, o.Align = true, d.alignment()
	for i := range d.members {
		m := &d.members[i]
		f := s.resolveField(m)
		if f.Kind == Struct {
			s.resolveStruct(s.find(m, m.typeName), depth+1)
		} else if !f.Kind.IsScalar() {
			m.at.failf("a struct holds only scalars, structs and arrays of them")
		}
		if f.Vector && f.Len == 0 {
			m.at.failf("an array in a struct needs a length")
		}
		size, align := f.layout()
		f.Offset, f.Required = (o.Size+align-1)&-align, true
		o.Size, o.Align = f.Offset+size*max(f.Len, 1), max(o.Align, align)
		if o.Size > maxTableSize {
			m.at.failf("struct %s is larger than %d bytes", d.name, maxTableSize)
		}
		o.Fields = append(o.Fields, f)
	}
	d.laying, o.Size = false, (o.Size+o.Align-1)&-o.Align
}

func (s *schemaSet) resolveTable(d *declaration) {
	byID, names, size := map[int]Field{}, map[string]bool{}, 4
	for i := range d.members {
		m := &d.members[i]
		f := s.resolveField(m)
		if f.Len > 0 {
			m.at.failf("only a struct can hold an array")
		}
		fields := []Field{f}
		if f.Kind == Union {
			fields = []Field{{Name: f.Name + "_type", Type: Type{Kind: Uint8, Vector: f.Vector, Enum: f.Enum}}, f}
		}
		first := len(byID)
		if m.has("id") {
			id, err := strconv.Atoi(m.attributes["id"])
			if err != nil {
				m.at.failf("the id of %s is not a number", m.name)
			}
			first = id + 1 - len(fields)
		}
		for j, f := range fields {
			if _, taken := byID[first+j]; taken || names[f.Name] {
				m.at.failf("another field has the name or the id of %s", f.Name)
			}
			byID[first+j], names[f.Name] = f, true
			if width, _ := f.layout(); f.Vector {
				size += 4
			} else {
				size += max(width, 2)
			}
		}
	}
	if size > maxTableSize {
		d.at.failf("table %s is larger than %d bytes", d.name, maxTableSize)
	}
	for id := range len(byID) {
		f, ok := byID[id]
		if !ok {
			d.at.failf("table %s has no field with id %d", d.name, id)
		}
		d.Object.Fields = append(d.Object.Fields, f)
	}
}
