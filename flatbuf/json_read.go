package flatbuf

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/assay/assay/flatbuf/flex"
	"github.com/assay/assay/tool"
)

// ParseJSON reads what [Document.WriteJSON] or flatc wrote, or any JSON that
// flatc reads: comments, bare names and last commas are allowed. Errors start
// with name and the place.
func ParseJSON(schema *Schema, name string, src []byte) (doc *Document, err error) {
	defer catch(&err)
	p := jsonParser{doc: &Document{Schema: schema, Foreign: true}}
	p.open(name, src)
	p.doc.Root = p.record(schema.Root)
	if p.token != endToken {
		p.unexpected("the end of the file")
	}
	return p.doc, nil
}

// LooksLikeJSON reports whether a file starts as the JSON of a flatbuffer does.
func LooksLikeJSON(src []byte) bool {
	// A binary starts with a small number, and so has a zero byte early on.
	if bytes.IndexByte(src[:min(len(src), 8)], 0) >= 0 {
		return false
	}
	var l lexer
	var err error
	defer catch(&err)
	l.open("", src)
	return l.token == '{'
}

type jsonParser struct {
	lexer
	doc          *Document
	depth, count int
}

func (p *jsonParser) enter() {
	if p.depth++; p.depth > 2*MaxDepth { // structs within the deepest table
		p.failf("values nest deeper than %d", 2*MaxDepth)
	}
}

func (p *jsonParser) record(o *Object) *Record {
	if p.count++; p.count > MaxRecords {
		p.failf("the file has over %d tables and structs", MaxRecords)
	}
	p.enter()
	r, start := NewRecord(o), p.lexer
	var early []lexer // unions that came before their types
	var notes []lexer
	p.expect('{')
	p.each('}', func() {
		key := p.lexer
		id := o.FieldID(p.takeText("a field name"))
		p.expect(':')
		switch {
		case key.text == "$schema":
			notes = append(notes, p.lexer)
			p.checkFormat()
			p.takeText("a string")
		case id < 0:
			key.failf("%s has no field %.60q%s", o.Name, key.text, suggest(o, key.text))
		case r.Get(id).Present():
			key.failf("the field %s is given twice", key.text)
		case p.token == wordToken && p.text == "null":
			p.next()
		case o.Fields[id].Kind == Union && !r.Get(id-1).Present():
			early = append(early, key)
			p.skip()
		default:
			r.Set(id, p.field(r, id))
		}
	})
	end := p.lexer
	for _, p.lexer = range early {
		id := o.FieldID(p.takeText("a field name"))
		if p.next(); r.Get(id).Present() {
			p.failf("the field %s is given twice", o.Fields[id].Name)
		}
		r.Set(id, p.field(r, id))
	}
	for _, p.lexer = range notes {
		p.applyNotes(r)
	}
	for id := range o.Fields {
		if f := &o.Fields[id]; f.Required && !r.Get(id).Present() {
			start.failf("%s needs the field %s", o.Name, f.Name)
		}
	}
	p.lexer = end
	p.depth--
	return r
}

func suggest(o *Object, name string) string {
	var names []string
	for i := range o.Fields {
		names = append(names, o.Fields[i].Name)
	}
	if near := tool.Nearest(name, names); near != "" {
		return "; did you mean " + near + "?"
	}
	return ""
}

// skip steps over any value.
func (p *jsonParser) skip() {
	for open := 0; ; {
		switch p.token {
		case '{', '[':
			open++
		case '}', ']':
			open--
		case endToken:
			p.unexpected("a value")
		}
		if p.next(); open <= 0 {
			return
		}
	}
}

func (p *jsonParser) field(r *Record, id int) Value {
	f := &r.Object.Fields[id]
	switch {
	case f.Flex:
		return BytesValue(flex.Marshal(p.flexValue()))
	case f.Hash != "" && p.token == stringToken && !f.Vector && f.Kind.IsScalar():
		return ScalarValue(f.hash(p.takeText("a string")))
	case !f.Vector || f.Nested != nil:
		return p.value(r.TypeOf(id, 0))
	case f.Kind.IsScalar() && p.token == '{' && f.Len == 0:
		return p.digest()
	}
	start := p.lexer
	var v Value
	var n int
	if f.Kind.IsScalar() {
		v = BytesValue(p.scalars(&f.Type))
		n = len(v.Bytes()) / f.Kind.Size()
	} else {
		v = ListValue(p.list(r, id))
		n = len(v.List())
	}
	want := f.Len
	if f.Kind == Union {
		want = len(r.Get(id - 1).Bytes())
	}
	if n != want && (want > 0 || f.Kind == Union) {
		start.failf("%s needs %d elements, but has %d", f.Name, want, n)
	}
	return v
}

func (p *jsonParser) list(r *Record, id int) []Value {
	var items []Value
	p.expect('[')
	p.each(']', func() {
		if t := r.TypeOf(id, len(items)); t.Kind == Union && p.text == "null" && p.accept(wordToken) {
			items = append(items, Value{})
		} else {
			items = append(items, p.value(t))
		}
	})
	// Readers search these by halves, so flatc sorts them.
	if f := &r.Object.Fields[id]; f.Object != nil && f.Len == 0 && p.doc.Foreign {
		if key := slices.IndexFunc(f.Object.Fields, func(f Field) bool { return f.Key }); key >= 0 {
			slices.SortStableFunc(items, func(a, b Value) int {
				return compareKeys(f.Object.Fields[key].Kind, a.Record().Effective(key), b.Record().Effective(key))
			})
		}
	}
	return items
}

func compareKeys(k Kind, a, b Value) int {
	switch {
	case k.IsFloat():
		return cmp.Compare(k.Float(a.n), k.Float(b.n))
	case k.IsSigned():
		return cmp.Compare(int64(a.Bits()), int64(b.Bits()))
	}
	return cmp.Or(cmp.Compare(a.Bits(), b.Bits()), bytes.Compare(a.Bytes(), b.Bytes()))
}

func (p *jsonParser) value(t Type) Value {
	switch t.Kind {
	case Table, Struct:
		return RecordValue(p.record(t.Object))
	case Union:
		p.failf("a value of the union %s needs a _type field that names its member", t.Enum.Name)
	case String:
		if p.token != stringToken {
			p.unexpected("a string")
		}
		return StringValue(p.takeText("a string"))
	}
	return ScalarValue(p.scalar(&t))
}

func (p *jsonParser) scalar(t *Type) uint64 {
	bits, err := t.parseScalar(p.peekText("a number"))
	if err != nil {
		p.failf("%v", err)
	}
	p.next()
	return bits
}

func (p *jsonParser) scalars(t *Type) []byte {
	var b []byte
	if t.Kind == Uint8 && p.token == '[' {
		b = p.plainBytes()
	}
	p.expect('[')
	p.each(']', func() { b = t.Kind.Append(b, p.scalar(t)) })
	return b
}

// plainBytes reads, after the current token, as many "123," as follow. Weights are nearly all of a model's JSON.
func (p *jsonParser) plainBytes() []byte {
	src := p.src[p.pos:]
	src = src[:max(bytes.IndexByte(src, ']'), 0)]
	b := make([]byte, 0, bytes.Count(src, []byte{','})+8)
	done := 0
	for i := 0; i+3 < len(src); {
		if isSpace(src[i]) {
			i++
			continue
		}
		value, end := 0, i
		for ; end < i+3 && isDigit(src[end]); end++ {
			value = 10*value + int(src[end]-'0')
		}
		if end == i || src[end] != ',' || value > 255 {
			break
		}
		b, i, done = append(b, byte(value)), end+1, end+1
	}
	p.pos += done
	return b
}

func (p *jsonParser) digest() Value {
	d, start := &Digest{}, p.lexer
	p.next()
	p.each('}', func() {
		key := p.takeText("a field name")
		p.expect(':')
		switch key {
		case "sha256":
			d.SHA256 = p.takeText("a string")
		case "summary":
			d.Summary = p.takeText("a string")
		case "bytes":
			d.Size = int(p.scalar(&Type{Kind: Int64}))
		default:
			start.unexpected("'['")
		}
	})
	if d.SHA256 == "" || d.Size <= 0 {
		start.unexpected("'['")
	}
	return DigestValue(d)
}
