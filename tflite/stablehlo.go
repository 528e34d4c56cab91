package tflite

import (
	"strings"

	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tflmodel"
)

// A StableHLO op's attributes go by the names of its options, but for those that these tables map.

const stablehloPrefix = "STABLEHLO_"

// stablehloTable returns the options table of a builtin such as STABLEHLO_REDUCE_WINDOW, or nil.
func stablehloTable(builtin string) *flatbuf.Object {
	name := strings.ReplaceAll(builtin, "_", "") + "Options"
	for _, m := range tflmodel.BuiltinOptions2Enum.Values {
		if strings.EqualFold(m.Name, name) {
			return m.Type.Object
		}
	}
	return nil
}

// dimensionAttr returns the attribute in which a stablehlo op groups its dimension numbers, and its kind.
func dimensionAttr(op string) (name, kind string) {
	switch op {
	case "gather":
		return "dimension_numbers", "gather"
	case "scatter":
		return "scatter_dimension_numbers", "scatter"
	case "dot_general":
		return "dot_dimension_numbers", "dot"
	case "convolution":
		return "dimension_numbers", "conv"
	}
	return "", ""
}

// hloEnum says how an option spells the values of an enum attribute, in the order of their numbers.
type hloEnum struct {
	field, attr, enum string
	values            []string
}

var hloEnums = [...]hloEnum{
	{"comparison_direction", "comparison_direction", "comparison_direction", []string{"EQ", "NE", "GE", "GT", "LE", "LT"}},
	{"compare_type", "compare_type", "comparison_type", []string{"NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"}},
	{"precision_config", "precision_config", "precision", []string{"DEFAULT", "HIGH", "HIGHEST"}},
	{"algorithm", "rng_algorithm", "rng_algorithm", []string{"DEFAULT", "PHILOX", "THREE_FRY"}},
	{"api_version", "api_version", "api_version", []string{
		"API_VERSION_UNSPECIFIED", "API_VERSION_ORIGINAL", "API_VERSION_STATUS_RETURNING", "API_VERSION_STATUS_RETURNING_UNIFIED", "API_VERSION_TYPED_FFI",
	}},
}

func hloEnumOf(field string) *hloEnum {
	for i := range hloEnums {
		if hloEnums[i].field == field {
			return &hloEnums[i]
		}
	}
	return nil
}

// unstoredCallAttrs are the attributes of a custom call that a model has no place for.
var unstoredCallAttrs = [...]string{"operand_layouts", "output_operand_aliases", "result_layouts"}

func asList(a ir.Attr) ir.ArrayAttr {
	list, _ := a.(ir.ArrayAttr)
	return list
}
