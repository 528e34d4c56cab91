// Package tflite turns IR into a TFLite model, and a model into IR, as
// TensorFlow's flatbuffer_translate does.
package tflite

import (
	"slices"
	"strings"

	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/ir"
)

// Attributes of modules, functions and constants that a model has a place for.
const (
	descriptionAttr = "tfl.description"
	metadataAttr    = "tfl.metadata"
	versionAttr     = "tfl.schema_version"
	variableAttr    = "tfl.is_variable"
	entryAttr       = "tf.entry_function"
	semanticsAttr   = "tf_saved_model.semantics"
	exportedAttr    = "tf_saved_model.exported_names"
	indexPathAttr   = "tf_saved_model.index_path"
)

// Names of metadata that export writes by itself.
const (
	runtimeVersionKey = "min_runtime_version"
	bufferLocationKey = "buffer_location"
	controlEdgesKey   = "model_control_dependencies"
	debugMetadataKey  = "debug_metadata"
)

const schemaVersion = 3

// intermediateAttrs are the types of an LSTM's intermediate tensors, in the model's order.
var intermediateAttrs = [...]string{
	"input_to_input_intermediate", "input_to_forget_intermediate", "input_to_cell_intermediate",
	"input_to_output_intermediate", "effective_hidden_scale_intermediate",
}

// ends describes a function's arguments, and then its results.
var ends = [2]struct{ names, attrs string }{{"inputs", "arg_attrs"}, {"outputs", "res_attrs"}}

type integer interface {
	int | int32 | int64 | uint8 | uint16 | uint32
}

func convert[To, From integer](values []From) []To {
	out := make([]To, len(values))
	for i, v := range values {
		out[i] = To(v)
	}
	return out
}

func int32s(v flatbuf.Value) []int { return convert[int](flatbuf.Vector[int32](v)) }

func int32Vector(values []int) flatbuf.Value { return flatbuf.VectorValue(convert[int32](values)) }

func records(list []*flatbuf.Record) flatbuf.Value {
	values := make([]flatbuf.Value, len(list))
	for i, r := range list {
		values[i] = flatbuf.RecordValue(r)
	}
	return flatbuf.ListValue(values)
}

// setUnion stores a table, and its name, in the union whose value has that id.
func setUnion(r *flatbuf.Record, id int, member *flatbuf.Record) *flatbuf.Record {
	tag := r.Object.Fields[id].Enum.ByName(member.Object.Name).Value
	return r.SetInt(id-1, tag).Set(id, flatbuf.RecordValue(member))
}

// newMember returns an empty table of the kind that a union has under that name.
func newMember(union *flatbuf.Enum, name string) *flatbuf.Record {
	return flatbuf.NewRecord(union.ByName(name).Type.Object)
}

// sortedDict is [ir.NewDict] for entries that a file gives, which may be many and in any order.
func sortedDict(entries []ir.NamedAttr) ir.Dict {
	slices.SortStableFunc(entries, func(a, b ir.NamedAttr) int { return strings.Compare(a.Name, b.Name) })
	return ir.NewDict(entries...)
}

func firstString(a ir.Attr) (string, bool) {
	if list, _ := a.(ir.ArrayAttr); len(list) > 0 {
		s, ok := list[0].(ir.StringAttr)
		return string(s), ok
	}
	return "", false
}
