// Package tflmodel knows TFLite's model format: its schema, the data that a
// model keeps past its flatbuffer, and a model as a graph that can be aligned
// with another.
//
// A model is a [flatbuf.Document]. The constants of this package are the ids of
// its fields, as in root.Get(ModelSubgraphs).
package tflmodel

//go:generate go run ./internal/genschema $TFLITE_SCHEMA

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/flatbuf"
)

// Identifier marks a flatbuffer as a TFLite model.
const Identifier = "TFL3"

// Schema is TFLite's schema.
var Schema = &flatbuf.Schema{Root: ModelTable, Identifier: Identifier}

// IsModel reports whether a schema is a version of TFLite's: its core tables
// agree with the built-in ones as far as both go.
func IsModel(schema *flatbuf.Schema) bool {
	return schema == Schema || schema.Identifier == Identifier && sameLayout(schema.Root, ModelTable)
}

func sameLayout(a, b *flatbuf.Object) bool {
	for id := range min(len(a.Fields), len(b.Fields)) {
		f, g := &a.Fields[id], &b.Fields[id]
		if f.Kind != g.Kind || f.Vector != g.Vector || f.Object != nil && !sameLayout(f.Object, g.Object) {
			return false
		}
	}
	return true
}

// Outside, as a buffer's offset or an operator's large_custom_options_offset,
// asks [Encode] to store the data somewhere past the flatbuffer. Offsets 0 and
// 1 mean that it is inside.
const Outside = 2

// MaxSharing is how many times its own size a model may unfold to, when data that tensors share is counted for each.
const MaxSharing = 256

// external is a table whose bytes are stored past the flatbuffer.
type external struct {
	*flatbuf.Record
	data, offset, size int // the ids of those fields
	path               func() string
}

func externals(root *flatbuf.Record) []external {
	var all []external
	for i, v := range root.Get(ModelBuffers).List() {
		if r := v.Record(); uint64(r.Int(BufferOffset)) >= Outside {
			all = append(all, external{r, BufferData, BufferOffset, BufferSize,
				func() string { return fmt.Sprintf("buffers[%d]", i) }})
		}
	}
	for i, subgraph := range root.Get(ModelSubgraphs).List() {
		for j, v := range subgraph.Record().Get(SubGraphOperators).List() {
			if r := v.Record(); uint64(r.Int(OperatorLargeCustomOptionsOffset)) >= Outside {
				all = append(all, external{r, OperatorCustomOptions, OperatorLargeCustomOptionsOffset, OperatorLargeCustomOptionsSize,
					func() string { return fmt.Sprintf("subgraphs[%d].operators[%d]", i, j) }})
			}
		}
	}
	return all
}

// Decode is [flatbuf.Decode]. If the schema is TFLite's, data stored past the
// flatbuffer is also put in the field it belongs to, beside its offset and size.
func Decode(schema *flatbuf.Schema, file []byte) (*flatbuf.Document, error) {
	doc, err := flatbuf.Decode(schema, file)
	if err != nil || !IsModel(schema) {
		return doc, err
	}
	var end, total uint64
	for _, e := range externals(doc.Root) {
		offset, size := uint64(e.Int(e.offset)), uint64(e.Int(e.size))
		switch {
		case e.Get(e.data).Present(): // the runtime prefers it, too
		case offset > uint64(len(file)) || size > uint64(len(file))-offset:
			return nil, fmt.Errorf("%s.%s: %d bytes at offset %d lie outside the file, which has %d bytes: it is cut off or corrupt",
				e.path(), e.Object.Fields[e.offset].Name, size, offset, len(file))
		case total+size > MaxSharing*uint64(len(file)):
			return nil, fmt.Errorf("%s: shared data unfolds to over %d times the file's size", e.path(), MaxSharing)
		default:
			e.Set(e.data, flatbuf.BytesValue(file[offset:offset+size]))
			end, total = max(end, offset+size), total+size
		}
	}
	if doc.Tail.Present() && int(end) > doc.TailOffset {
		doc.SetTail(file, int(end))
	}
	return doc, nil
}

// Encode is the inverse of [Decode]. Data past the flatbuffer keeps its offset
// if there is room; the document is given the offsets that were used.
func Encode(doc *flatbuf.Document) ([]byte, error) {
	if !IsModel(doc.Schema) {
		return doc.Encode()
	}
	outside := externals(doc.Root)
	if len(outside) == 0 {
		return doc.Encode()
	}
	slices.SortStableFunc(outside, func(a, b external) int { return cmp.Compare(a.Int(a.offset), b.Int(b.offset)) })
	contents, room := make([][]byte, len(outside)), len(doc.Tail.Bytes())+32
	for i, e := range outside {
		switch v := e.Get(e.data); {
		case v.Digest() != nil:
			return nil, fmt.Errorf("%s: %w", e.path(), flatbuf.ErrDigest)
		case !v.Present() && e.Int(e.size) != 0:
			return nil, fmt.Errorf("%s: its data was stored past the flatbuffer, and is not in this dump", e.path())
		}
		contents[i] = e.Get(e.data).Bytes()
		room += len(contents[i]) + 16
	}
	for i, e := range outside {
		defer e.Set(e.data, e.Get(e.data))
		e.Set(e.data, flatbuf.Value{}).SetInt(e.size, int64(len(contents[i])))
	}
	// The flatbuffer is encoded twice: for its length, and then with the offsets.
	inner := flatbuf.Document{Schema: doc.Schema, Root: doc.Root}
	file, err := inner.Encode()
	if err != nil {
		return nil, err
	}
	file = slices.Grow(file, room)
	var lastWanted, at int
	for i, e := range outside {
		wanted := int(e.Int(e.offset))
		if i == 0 || wanted != lastWanted || !bytes.Equal(contents[i], contents[i-1]) {
			file, at = flatbuf.AppendAt(file, contents[i], wanted)
		}
		lastWanted = wanted
		e.SetInt(e.offset, int64(at))
	}
	head, err := inner.Encode()
	if err != nil {
		return nil, err
	}
	if copy(file, head); doc.Tail.Present() {
		return doc.AppendTail(file)
	}
	return append(file, make([]byte, 16+-len(file)&15)...), nil // optimized kernels read past a buffer's end
}

// BuiltinCode returns the operator that an OperatorCode names, in either of its two fields.
func BuiltinCode(code *flatbuf.Record) int64 {
	return max(code.Int(OperatorCodeDeprecatedBuiltinCode), code.Int(OperatorCodeBuiltinCode))
}

// NamesSubgraph reports whether a field holds the index of a subgraph, or several.
func NamesSubgraph(f *flatbuf.Field) bool {
	return strings.Contains(f.Name, "subgraph_ind") || f.Name == "subgraph" || f.Name == "called_computations"
}

// Options returns an operator's builtin options, from either union, or nil.
func Options(op *flatbuf.Record) *flatbuf.Record {
	return cmp.Or(op.Get(OperatorBuiltinOptions).Record(), op.Get(OperatorBuiltinOptions2).Record())
}
