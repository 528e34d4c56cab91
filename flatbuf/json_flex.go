package flatbuf

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"math"
	"strconv"

	"github.com/assay/assay/flatbuf/flex"
)

// flexJSON returns what a field marked flexbuffer holds, on one line. If it is corrupt, that is an empty string.
func flexJSON(data []byte) string {
	v, err := flex.Unmarshal(data)
	if err != nil || v == nil {
		return `""` // null would leave the field out
	}
	var text bytes.Buffer
	o := output{w: &text}
	o.putFlex(v)
	o.spill(0)
	return text.String()
}

func (o *output) putFlex(v any) {
	each := func(open, end string, n int, item func(int)) {
		o.put(open)
		for i := range n {
			if i > 0 {
				o.put(", ")
			}
			item(i)
		}
		o.put(end)
	}
	switch v := v.(type) {
	case nil:
		o.put("null")
	case string:
		o.putString(v, rawByteEscape)
	case []byte:
		o.putString(string(v), rawByteEscape)
	case float64:
		o.b = (&Type{Kind: Float64}).appendWithoutPayload(o.b, math.Float64bits(v))
	case flex.Typed:
		o.putFlex([]any(v))
	case []any:
		each("[", "]", len(v), func(i int) { o.putFlex(v[i]) })
	case flex.Map:
		each("{", "}", len(v), func(i int) {
			o.putFlex(v[i].Key)
			o.put(": ")
			o.putFlex(v[i].Value)
		})
	default:
		o.b = fmt.Append(o.b, v)
	}
}

// flexValue reads any JSON value.
func (p *jsonParser) flexValue() any {
	p.enter()
	defer func() { p.depth-- }()
	switch {
	case p.accept('['):
		items := []any{}
		p.each(']', func() { items = append(items, p.flexValue()) })
		return items
	case p.accept('{'):
		entries := flex.Map{}
		p.each('}', func() {
			key := p.takeText("a key")
			p.expect(':')
			entries = append(entries, flex.Entry{Key: key, Value: p.flexValue()})
		})
		return entries
	case p.token == stringToken:
		return p.takeText("a string")
	}
	switch text := p.peekText("a value"); text {
	case "null":
		p.next()
		return nil
	case "true", "false":
		return p.takeText("a bool") == "true"
	default:
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			p.next()
			return n
		}
	}
	return math.Float64frombits(p.scalar(&Type{Kind: Float64}))
}

// rebuiltFlex returns the bytes that a FlexBuffer's JSON gives.
func rebuiltFlex(data []byte) []byte {
	var p jsonParser
	p.open("", []byte(flexJSON(data)))
	return flex.Marshal(p.flexValue())
}

func appendFlexNotes(notes []string, r *Record) []string {
	for _, v := range r.fields {
		if f := &r.Object.Fields[v.id]; f.Flex && !bytes.Equal(v.Bytes(), rebuiltFlex(v.Bytes())) {
			notes = append(notes, "flex:"+f.Name+"="+base64.StdEncoding.EncodeToString(v.Bytes()))
		}
	}
	return notes
}
