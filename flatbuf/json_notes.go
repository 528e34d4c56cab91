package flatbuf

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
)

// "$schema" is the one key outside the schema that flatc steps over, so its
// string carries all that flatc has no place for, as notes between spaces:
//
//	assay-flatbuffer/1        the format's version, first in the root table
//	tail:OFFSET=BASE64        the data past the flatbuffer
//	tail-digest:SIZE=SHA256   or its digest
//	nan:FIELD:INDEX=BITS      a NaN of this table that has a payload
//	flex:FIELD=BASE64         the bytes of a FlexBuffer, where its JSON would give others
const (
	formatFamily  = "assay-flatbuffer/"
	formatVersion = formatFamily + "1"
)

func (doc *Document) notes() []string {
	notes := []string{formatVersion}
	if d := doc.Tail.Digest(); d != nil {
		return append(notes, fmt.Sprintf("tail-digest:%d=%s", d.Size, d.SHA256))
	} else if doc.Tail.Present() {
		return append(notes, fmt.Sprintf("tail:%d=%s", doc.TailOffset, base64.StdEncoding.EncodeToString(doc.Tail.Bytes())))
	}
	return notes
}

// withoutPayload returns the usual NaN for any NaN, and other scalars as they are.
func (k Kind) withoutPayload(bits uint64) uint64 {
	if sign, inf, nan := k.floatMasks(); k.IsFloat() && bits&^sign > inf {
		return bits&sign | nan
	}
	return bits
}

func (t *Type) appendWithoutPayload(b []byte, bits uint64) []byte {
	return t.appendJSON(b, t.Kind.withoutPayload(bits))
}

// Scalars returns the bytes of a vector of kind k, or of one scalar.
func (v Value) Scalars(k Kind) []byte {
	if v.form == scalarForm {
		return k.Append(nil, v.n)
	}
	return v.Bytes()
}

func appendNaNNotes(notes []string, r *Record) []string {
	for _, v := range r.fields {
		if f := &r.Object.Fields[v.id]; f.Kind.IsFloat() && r.Object.Size == 0 {
			data, size := v.Scalars(f.Kind), f.Kind.Size()
			for i := range len(data) / size {
				if bits := f.Kind.Load(data[i*size:]); bits != f.Kind.withoutPayload(bits) {
					notes = append(notes, fmt.Sprintf("nan:%s:%d=%#x", f.Name, i, bits))
				}
			}
		}
	}
	return notes
}

// checkFormat looks at the version in a "$schema", before anything that it may have changed is read.
func (p *jsonParser) checkFormat() {
	if format, _, _ := strings.Cut(p.peekText("a string"), " "); strings.HasPrefix(format, formatFamily) {
		if p.doc.Foreign = false; format != formatVersion {
			p.failf("the file has format %.40q, and this version of assay reads only %q", format, formatVersion)
		}
	}
}

// applyNotes carries out the notes in the current string, which belongs to r.
func (p *jsonParser) applyNotes(r *Record) {
	for note := range strings.FieldsSeq(p.text) {
		kind, rest, _ := strings.Cut(note, ":")
		where, value, _ := strings.Cut(rest, "=")
		number, err := strconv.Atoi(where[strings.IndexByte(where, ':')+1:])
		ok := err == nil && number >= 0
		switch kind {
		case "tail":
			data, err := base64.StdEncoding.DecodeString(value)
			p.doc.Tail, p.doc.TailOffset, ok = BytesValue(data), number, ok && err == nil
		case "tail-digest":
			p.doc.Tail = DigestValue(&Digest{SHA256: value, Size: number})
		case "nan":
			field, _, _ := strings.Cut(where, ":")
			bits, err := strconv.ParseUint(value, 0, 64)
			if ok = ok && err == nil; ok {
				restoreNaN(r, r.Object.FieldID(field), number, bits)
			}
		case "flex":
			data, err := base64.StdEncoding.DecodeString(value)
			if id := r.Object.FieldID(where); id >= 0 && r.Object.Fields[id].Flex && bytes.Equal(r.Get(id).Bytes(), rebuiltFlex(data)) {
				r.Set(id, BytesValue(data))
			}
			ok = err == nil
		default:
			continue
		}
		if !ok {
			p.failf("the note %.40q is garbled", note)
		}
	}
}

// restoreNaN gives a NaN its payload, unless someone has since edited it away.
func restoreNaN(r *Record, id, i int, bits uint64) {
	v := r.Get(id)
	if !v.Present() || !r.Object.Fields[id].Kind.IsFloat() {
		return
	}
	k := r.Object.Fields[id].Kind
	data := v.Scalars(k)
	if i >= len(data)/k.Size() || k.Load(data[i*k.Size():]) != k.withoutPayload(bits) {
		return
	}
	if copy(data[i*k.Size():], k.Append(nil, bits)); v.form == scalarForm {
		r.Set(id, ScalarValue(bits))
	}
}
