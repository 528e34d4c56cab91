package flatbuf

import "io"

// WriteText writes the document as TensorFlow's flatbuffer_to_string does. That
// format rounds floats, and nothing reads it back.
func (doc *Document) WriteText(w io.Writer) (err error) {
	defer catch(&err)
	t := textWriter{output{w: w}}
	t.record(doc.Root)
	t.put("\n\n")
	t.spill(0)
	return nil
}

type textWriter struct{ output }

func (t *textWriter) record(r *Record) {
	t.put("{")
	t.depth++
	for i, v := range r.fields {
		if i > 0 {
			t.put(",")
		}
		f := &r.Object.Fields[v.id]
		t.newline()
		t.put(f.Name)
		t.put(": ")
		if f.Vector && f.Nested == nil {
			t.vector(&f.Type, v)
		} else {
			t.value(&f.Type, v)
		}
	}
	if t.depth--; len(r.fields) == 0 {
		t.put("\n")
	}
	t.newline()
	t.put("}")
}

func (t *textWriter) vector(elem *Type, v Value) {
	t.put("[ ")
	if data := v.Bytes(); len(data) > 0 {
		t.putScalars(elem, data, (*Type).appendText)
	}
	for i, item := range v.List() {
		if i > 0 {
			t.put(", ")
		}
		t.value(elem, item)
	}
	t.put(" ]")
}

func (t *textWriter) value(of *Type, v Value) {
	switch v.form {
	case recordForm:
		t.record(v.Record())
	case bytesForm:
		t.putString(v.Text(), `\x%02X`)
	case scalarForm:
		t.b = of.appendText(t.b, v.n)
	default:
		t.put("(?)")
	}
}

func (t *Type) appendText(b []byte, bits uint64) []byte {
	switch {
	case t.Kind.IsFloat():
		return t.Kind.appendFixed(b, bits)
	case t.Kind == Bool:
		bits = min(bits, 1)
	case t.Enum != nil:
		if m := t.Enum.ByValue(int64(bits)); m != nil {
			return append(b, m.Name...)
		}
	}
	return t.Kind.appendInt(b, bits)
}
