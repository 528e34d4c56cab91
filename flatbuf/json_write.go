package flatbuf

import (
	"fmt"
	"io"
	"strings"
)

// WriteJSON writes the document as strict JSON from which [ParseJSON] gives the same tree.
func (doc *Document) WriteJSON(w io.Writer) (err error) {
	defer catch(&err)
	j := jsonWriter{output{w: w}}
	j.record(doc.Root, doc.notes())
	j.put("\n")
	j.spill(0)
	return nil
}

type jsonWriter struct{ output }

// rawByteEscape writes rawByteBase plus a byte.
const rawByteEscape = `\uDC%02X`

func (j *jsonWriter) record(r *Record, notes []string) {
	j.put("{")
	first := true
	key := func(name string) {
		if !first {
			j.put(",")
		}
		first = false
		j.newline()
		j.putString(name, rawByteEscape)
		j.put(": ")
	}
	j.depth++
	if notes = appendFlexNotes(appendNaNNotes(notes, r), r); len(notes) > 0 {
		key("$schema")
		j.putString(strings.Join(notes, " "), rawByteEscape)
	}
	for _, v := range r.fields {
		key(r.Object.Fields[v.id].Name)
		j.field(r, v)
	}
	if j.depth--; !first {
		j.newline()
	}
	j.put("}")
}

func (j *jsonWriter) field(r *Record, v Value) {
	format := (*Type).appendWithoutPayload
	if r.Object.Size > 0 {
		format = (*Type).appendJSON // flatc takes no note in a struct
	}
	switch f := &r.Object.Fields[v.id]; {
	case v.form == digestForm:
		d := v.Digest()
		j.b = fmt.Appendf(j.b, `{"bytes": %d, "summary": `, d.Size)
		j.putString(d.Summary, rawByteEscape)
		j.put(`, "sha256": `)
		j.putString(d.SHA256, rawByteEscape)
		j.put("}")
	case f.Flex:
		j.put(flexJSON(v.Bytes()))
	case v.form == scalarForm:
		j.b = format(&f.Type, j.b, v.n)
	case !f.Vector || f.Nested != nil:
		j.value(v)
	case v.form == listForm:
		items := v.List()
		j.lines(len(items), func(i int) { j.value(items[i]) })
	default:
		j.scalars(&f.Type, v.Bytes(), format)
	}
}

func (j *jsonWriter) value(v Value) {
	switch v.form {
	case recordForm:
		j.record(v.Record(), nil)
	case bytesForm:
		j.putString(v.Text(), rawByteEscape)
	default:
		j.put("null")
	}
}

func (j *jsonWriter) scalars(t *Type, data []byte, format scalarFormat) {
	width := 32 * t.Kind.Size()
	if t.Kind.IsFloat() {
		width /= 4
	}
	if 0 < len(data) && len(data) <= width {
		j.put("[")
		j.putScalars(t, data, format)
		j.put("]")
		return
	}
	j.lines((len(data)+width-1)/width, func(i int) {
		j.putScalars(t, data[i*width:min((i+1)*width, len(data))], format)
	})
}

// lines writes an array with n lines inside.
func (j *jsonWriter) lines(n int, line func(i int)) {
	j.put("[")
	j.depth++
	for i := range n {
		if i > 0 {
			j.put(",")
		}
		j.newline()
		line(i)
	}
	if j.depth--; n > 0 {
		j.newline()
	}
	j.put("]")
}
