package golden

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/tflmodel"
)

// A golden file holds a digest in place of a buffer of over maxInlineBytes. Other
// vectors, such as a tensor's scales, mean more to a reader, and are kept up to maxInlineVector.
const (
	maxInlineBytes  = 256
	maxInlineVector = 1024
)

// render returns what the golden file should hold to match got. It keeps the file's format.
func (o *Options) render(got, golden File) ([]byte, error) {
	format := formatOf(golden)
	switch {
	case !o.structured(got, golden) || format == mlirFormat && formatOf(got) == mlirFormat:
		return textLike(golden.Data, got.Data), nil
	case format == mlirFormat:
		return nil, fmt.Errorf("%s: an .mlir golden can be updated only from MLIR; use a .json one", golden.Name)
	}
	s, err := o.load(got)
	switch {
	case err != nil:
		return nil, err
	case format != jsonFormat && s.binary != nil:
		return s.binary, nil
	case format != jsonFormat:
		return tflmodel.Encode(s.Document)
	}
	ignored := parsePatterns(o.Ignore)
	for _, path := range s.Unknown {
		if !ignored.match(parsePath(path)) {
			return nil, fmt.Errorf("%s: %s %s", got.Name, path, notInSchema)
		}
	}
	if !o.Full && !o.wasFull(golden) {
		if err := shrink(s.Document); err != nil {
			return nil, fmt.Errorf("%s: %w", got.Name, err)
		}
	}
	var b bytes.Buffer
	err = s.WriteJSON(&b)
	return textLike(golden.Data, b.Bytes()), err
}

// largeness returns the test for a field that is stored as a digest.
func largeness(schema *flatbuf.Schema) func(r *flatbuf.Record, id int, v flatbuf.Value) bool {
	model := tflmodel.IsModel(schema)
	return func(r *flatbuf.Record, id int, v flatbuf.Value) bool {
		switch f := &r.Object.Fields[id]; {
		case !f.Kind.IsScalar() || f.Len > 0 || f.Flex || f.Enum != nil:
			return false
		case model && f.Kind == flatbuf.Int32 && r.Object.Name != tflmodel.Int32VectorTable.Name: // indices, which make the graph
			return false
		case f.Kind.Size() == 1:
			return len(v.Bytes()) > maxInlineBytes
		}
		return len(v.Bytes()) > maxInlineVector
	}
}

// wasFull reports whether assay wrote a golden with its large buffers whole, which an update must not undo.
func (o *Options) wasFull(golden File) bool {
	s, err := o.load(golden)
	return err == nil && !s.Foreign && anyField(s.Root, largeness(s.Schema))
}

func digestOf(data []byte, summary string) flatbuf.Value {
	sum := sha256.Sum256(data)
	return flatbuf.DigestValue(&flatbuf.Digest{SHA256: hex.EncodeToString(sum[:]), Size: len(data), Summary: summary})
}

// shrink replaces large vectors by their digests.
func shrink(doc *flatbuf.Document) error {
	holders := map[*flatbuf.Record]*tflmodel.Tensor{}
	if tflmodel.IsModel(doc.Schema) {
		graphs, err := tflmodel.Graphs(doc.Root)
		if err != nil {
			return err
		}
		for _, g := range graphs {
			for _, t := range g.Tensors {
				if holders[t.Buffer] == nil {
					holders[t.Buffer] = t
				}
			}
		}
	}
	isLarge := largeness(doc.Schema)
	anyField(doc.Root, func(r *flatbuf.Record, id int, v flatbuf.Value) bool {
		if isLarge(r, id, v) {
			layout := layoutOfField(r.Object.Fields[id].Type)
			if t := holders[r]; t != nil {
				layout = layoutOfTensor(t)
			}
			r.Set(id, digestOf(v.Bytes(), layout.summarize(v.Bytes())))
		}
		return false
	})
	if tail := doc.Tail.Bytes(); len(tail) > maxInlineBytes {
		doc.Tail = digestOf(tail, "")
	}
	return nil
}
