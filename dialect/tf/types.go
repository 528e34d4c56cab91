package tf

import (
	"strings"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// TypeDialect is the !tf_type types and #tf_type attributes.
var TypeDialect = &ir.Dialect{Name: "tf_type", ParseType: parseType, ParseAttr: parseAttr}

// scalarTypes lists the types that have a name, or a "ref" twin that has one.
var scalarTypes = [...]struct {
	name    string
	class   ir.TypeSet
	dtype   tensor.DType
	builtin bool // only the twin is a !tf_type
}{
	{"string", ir.IsString, tensor.String, false},
	{"resource", ir.IsResource, tensor.Invalid, false},
	{"variant", ir.IsVariant, tensor.Invalid, false},
	{"qint8", ir.IsQInt8, tensor.I8, false},
	{"qint16", ir.IsQInt16, tensor.I16, false},
	{"qint32", ir.IsQInt32, tensor.I32, false},
	{"quint8", ir.IsQUInt8, tensor.U8, false},
	{"quint16", ir.IsQUInt16, tensor.U16, false},
	{"bool", ir.IsI1, tensor.Bool, true},
	{"int8", ir.IsI8, tensor.I8, true},
	{"int16", ir.IsI16, tensor.I16, true},
	{"int32", ir.IsI32, tensor.I32, true},
	{"int64", ir.IsI64, tensor.I64, true},
	{"uint8", ir.IsUI8, tensor.U8, true},
	{"uint16", ir.IsUI16, tensor.U16, true},
	{"uint32", ir.IsUI32, tensor.U32, true},
	{"uint64", ir.IsUI64, tensor.U64, true},
	{"half", ir.IsF16, tensor.F16, true},
	{"bfloat16", ir.IsBF16, tensor.BF16, true},
	{"f32", ir.IsF32, tensor.F32, true},
	{"f64", ir.IsF64, tensor.F64, true},
	{"complex64", ir.IsC64, tensor.C64, true},
	{"complex128", ir.IsC128, tensor.C128, true},
}

// Type returns !tf_type.NAME, such as "quint8" or "f32ref", or nil if there is
// none. A resource or a variant may say what tensors it holds.
func Type(name string, held ...*ir.Type) *ir.Type {
	base, ref := strings.CutSuffix(name, "ref")
	for _, s := range &scalarTypes {
		if s.name != base || s.builtin && !ref {
			continue
		}
		text := []byte("!tf_type." + name)
		if len(held) > 0 {
			text = append(ir.AppendTypes(append(text, '<'), held), '>')
		}
		t := ir.Type{Kind: ir.KindDialect, Name: "tf_type." + name, Class: s.class, DType: s.dtype, In: held}
		return ir.Spelt(string(text), t)
	}
	return nil
}

// Resource returns the element type of a handle of a variable or a table.
func Resource(held ...*ir.Type) *ir.Type { return Type("resource", held...) }

// Variant returns the element type of a value of any kind, such as a list.
func Variant(held ...*ir.Type) *ir.Type { return Type("variant", held...) }

// Held returns the one tensor type that t's resources or variants say they hold, or nil.
func Held(t *ir.Type) *ir.Type {
	if elem := t.Element(); t.Holds(ir.IsResource|ir.IsVariant) && len(elem.In) == 1 {
		return elem.In[0]
	}
	return nil
}

func parseType(p ir.Parser, word string) *ir.Type {
	var held []*ir.Type
	if (word == "resource" || word == "variant") && p.Is("<") {
		p.List("<", ">", func() {
			at, t := p.Offset(), p.Type()
			if !t.IsTensor() {
				p.FailAt(at, "expected TensorType, but got '%v'", t)
			}
			held = append(held, t)
		})
	}
	return Type(word, held...)
}
