package golden

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/tflmodel"
)

type format int

const (
	otherFormat format = iota
	tfliteFormat
	jsonFormat
	mlirFormat
)

// formatOf goes by a file's contents, and by its name where they do not tell.
func formatOf(f File) format {
	ext := strings.ToLower(filepath.Ext(f.Name))
	switch {
	case len(f.Data) >= 8 && string(f.Data[4:8]) == tflmodel.Identifier && isBinary(f.Data):
		return tfliteFormat
	case ext == ".mlir":
		return mlirFormat
	case flatbuf.LooksLikeJSON(f.Data) || ext == ".json":
		return jsonFormat
	case ext == ".tflite":
		return tfliteFormat
	case ext == "" && !isBinary(f.Data) && bytes.Contains(f.Data, []byte("func.func")):
		return mlirFormat
	}
	return otherFormat
}

func isBinary(data []byte) bool { return bytes.IndexByte(data[:min(len(data), 8000)], 0) >= 0 }

// structured reports whether two files are to be compared as flatbuffers.
func (o *Options) structured(a, b File) bool {
	if o.Schema != nil {
		return true
	}
	x, y := formatOf(a), formatOf(b)
	switch {
	case x == tfliteFormat || y == tfliteFormat:
		return true
	case x == otherFormat || y == otherFormat:
		return false
	case x != y:
		return true
	case x == mlirFormat:
		return o.LoadMLIR != nil && bytes.Contains(a.Data, []byte("tfl.")) && bytes.Contains(b.Data, []byte("tfl."))
	}
	return isModelDump(a.Data) || isModelDump(b.Data)
}

func isModelDump(json []byte) bool {
	return bytes.Contains(json, []byte("subgraphs")) && bytes.Contains(json, []byte("operator_codes"))
}

// side is a file as a tree.
type side struct {
	*flatbuf.Document
	name   string
	binary []byte // unless it was JSON
}

func (o *Options) load(f File) (s *side, err error) {
	schema := o.Schema
	if schema == nil {
		schema = tflmodel.Schema
	}
	s = &side{name: f.Name, binary: f.Data}
	switch formatOf(f) {
	case jsonFormat:
		s.binary = nil
		s.Document, err = flatbuf.ParseJSON(schema, f.Name, f.Data)
		return s, err
	case mlirFormat:
		if o.LoadMLIR == nil {
			return nil, fmt.Errorf("%s: reading MLIR as a model needs Options.LoadMLIR, or the assay command", f.Name)
		}
		if s.binary, err = o.LoadMLIR(f.Name, f.Data); err != nil {
			return nil, err
		}
	}
	if s.Document, err = tflmodel.Decode(schema, s.binary); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return s, nil
}

// anyField reports whether test holds for a field of r or of anything in it. test may replace the field.
func anyField(r *flatbuf.Record, test func(r *flatbuf.Record, id int, v flatbuf.Value) bool) bool {
	for id, v := range r.Fields() {
		if test(r, id, v) || anyField(v.Record(), test) {
			return true
		}
		for _, item := range v.List() {
			if anyField(item.Record(), test) {
				return true
			}
		}
	}
	return false
}

func (s *side) hasDigests() bool {
	return anyField(s.Root, func(_ *flatbuf.Record, _ int, v flatbuf.Value) bool { return v.Digest() != nil })
}

// roundedByFlatc reports whether the side is JSON that has floats, all of them as flatc prints them.
func (s *side) roundedByFlatc() bool {
	floats := false
	return s.Foreign && !anyField(s.Root, func(r *flatbuf.Record, id int, v flatbuf.Value) bool {
		k := r.Object.Fields[id].Kind
		if !k.IsFloat() {
			return false
		}
		for data := v.Scalars(k); len(data) > 0; data = data[k.Size():] {
			if floats = true; k.AsFlatcPrints(k.Load(data)) != k.Load(data) {
				return true
			}
		}
		return false
	}) && floats
}
