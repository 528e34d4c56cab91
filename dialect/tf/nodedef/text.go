package nodedef

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/tensor"
)

// typeNamed returns the type of a DataType such as DT_FLOAT.
func typeNamed(name string) *ir.Type {
	for _, d := range dataTypes {
		if "DT_"+d.name == name {
			if t, err := irparse.ParseType(d.mlir, ir.Dialects{tf.TypeDialect}); err == nil {
				return t
			}
		}
	}
	tensor.Failf("unknown data type %.40q", name)
	return nil
}

// TensorText returns a tensor as the text of a [tf.ProtoAttr].
func TensorText(t *ir.Type, data []byte) string {
	b := fmt.Appendf(nil, "tftensor$dtype: DT_%s tensor_shape { ", dataTypes[dataType(t.Elem)].name)
	for _, size := range t.Shape {
		b = fmt.Appendf(b, "dim { size: %d } ", size)
	}
	b = append(b, `} tensor_content: "`...)
	for _, c := range data {
		switch i := strings.IndexByte("\n\r\t\"'\\", c); {
		case i >= 0:
			b = append(b, '\\', `nrt"'\`[i])
		case ' ' <= c && c <= '~':
			b = append(b, c)
		default:
			b = append(b, '\\', '0'+c>>6, '0'+c>>3&7, '0'+c&7)
		}
	}
	return string(append(b, '"'))
}

// TypeOfTensorText returns the type that such a text says its tensor has.
func TypeOfTensorText(text string) *ir.Type {
	head, _, _ := strings.Cut(strings.TrimPrefix(text, "tftensor$"), `"`)
	words := strings.Fields(head)
	var name string
	var shape []int
	for i := 1; i < len(words); i++ {
		if words[i-1] == "dtype:" && name == "" {
			name = words[i]
		} else if size, err := strconv.Atoi(words[i]); err == nil && words[i-1] == "size:" {
			shape = append(shape, size)
		}
	}
	return ir.Tensor(typeNamed(name), shape...)
}
