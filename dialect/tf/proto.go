package tf

import (
	"fmt"
	"strconv"
	"strings"
	"text/scanner"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// ProtoAttr is #tf_type<tensor_proto : "0x..."> : type: a TensorProto in protobuf's text format.
type ProtoAttr struct {
	Type *ir.Type
	Text string
}

// AppendTo implements [ir.Attr].
func (a ProtoAttr) AppendTo(b []byte) []byte {
	b = fmt.Appendf(b, `#tf_type<tensor_proto : "0x%X">`, a.Text)
	if a.Type != nil {
		b = append(b, " : "+a.Type.String()...)
	}
	return b
}

// WithType returns a with the type that follows it in the text.
func (a ProtoAttr) WithType(t *ir.Type) ir.Attr { return ProtoAttr{t, a.Text} }

// ValueType returns the tensor's type.
func (a ProtoAttr) ValueType() *ir.Type { return a.Type }

// Tensor decodes the elements. It fails through [tensor.Fail].
func (a ProtoAttr) Tensor() *tensor.Tensor {
	if a.Type == nil || !a.Type.Static() || a.Type.Elem.DType == tensor.Invalid {
		kernels.Unsupported("a tensor_proto of type %v", a.Type)
	}
	t := new(kernels.Context).Zeros(a.Type.Elem.DType, a.Type.Shape...)
	content, values := protoElements(strings.TrimPrefix(a.Text, "tftensor$"))
	if content != "" {
		if len(content) != len(t.Bytes) {
			tensor.Failf("a tensor_proto of %d bytes does not fill %v", len(content), a.Type)
		}
		copy(t.Bytes, content)
		return t
	}
	parts := 1
	if t.DType.IsComplex() {
		parts = 2
	}
	// The last value listed stands for all the rest.
	for i, listed := 0, len(values)/parts; listed > 0 && i < t.Len(); i++ {
		setProtoElement(t, i, values[min(i, listed-1)*parts:])
	}
	return t
}

func setProtoElement(t *tensor.Tensor, i int, text []string) {
	number := func(s string) float64 {
		x, err := strconv.ParseFloat(s, 64)
		if err != nil {
			tensor.Fail(fmt.Errorf("in a tensor_proto: %w", err))
		}
		return x
	}
	switch d := t.DType; {
	case d == tensor.String:
		t.Strings[i] = text[0]
	case d == tensor.Bool:
		tensor.Values[bool](t)[i] = text[0] == "true"
	case d.IsComplex():
		t.SetComplex(i, complex(number(text[0]), number(text[1])))
	case d == tensor.F16 || d == tensor.BF16:
		tensor.As[uint16](t.Bytes)[i] = uint16(number(text[0]))
	case d.IsFloat():
		t.SetFloat(i, number(text[0]))
	default:
		digits, negative := strings.CutPrefix(text[0], "-")
		n, err := strconv.ParseUint(digits, 10, 64)
		if err != nil {
			tensor.Fail(fmt.Errorf("in a tensor_proto: %w", err))
		}
		if negative {
			n = -n
		}
		t.SetInt(i, int64(n))
	}
}

// protoElements returns the field tensor_content, and the fields whose names end in _val.
func protoElements(text string) (content string, values []string) {
	var s scanner.Scanner
	// Go's strings escape as protobuf's do, but for the single quote.
	s.Init(strings.NewReader(strings.NewReplacer(`\\`, `\\`, `\'`, `'`).Replace(text)))
	s.Error = func(_ *scanner.Scanner, message string) { tensor.Failf("in a tensor_proto: %s", message) }
	for s.Scan() != scanner.EOF {
		field := s.TokenText()
		if field != "tensor_content" && !strings.HasSuffix(field, "_val") || s.Scan() != ':' {
			continue
		}
		value := ""
		kind := s.Scan()
		if kind == '-' {
			value, kind = "-", s.Scan()
		}
		if value += s.TokenText(); kind == scanner.String {
			value, _ = strconv.Unquote(value) // the scanner has checked it
		}
		if field == "tensor_content" {
			content = value
		} else {
			values = append(values, value)
		}
	}
	return content, values
}
