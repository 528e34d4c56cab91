package hlo

import (
	"slices"
	"strings"

	"github.com/assay/assay/ir"
)

// Stable returns the stablehlo twin of an mhlo op, or nil if it has none.
func Stable(def *ir.OpDef) *ir.OpDef { return dialects().Lookup(stableName(def)) }

func stableName(def *ir.OpDef) string { return "stablehlo." + strings.TrimPrefix(def.Name, "mhlo.") }

// stableOps derives stablehlo from mhlo. A twin means the same, but spells lists
// as array<...>, has more custom forms, and is never folded.
func stableOps() []*ir.OpDef {
	defs := slices.Concat(twinned...)
	twins := make([]ir.OpDef, len(defs))
	for i, def := range defs {
		twin := &twins[i]
		*twin = *def
		twin.Name, twin.Fold, twin.Attrs = stableName(def), nil, slices.Clone(def.Attrs)
		for k := range twin.Attrs {
			twin.Attrs[k].Kind = stableKind(twin.Attrs[k].Kind)
		}
		if format := stableFormat(def); format != "" {
			twin.Syntax = &ir.Syntax{Format: format, Parts: parts, ResultName: portName}
		} else if def == Constant {
			twin.Syntax = &ir.Syntax{Parse: parseConstant, Print: printConstant, ResultName: constantName}
		}
		defs[i] = twin
	}
	return defs
}

func stableKind(kind *ir.AttrKind) *ir.AttrKind {
	switch kind {
	case &intList:
		return &intArray
	case &boolList:
		return &boolArray
	case &direction, &comparisonType, &fftType:
		twin := *kind
		twin.Like = ir.EnumAttr{Dialect: "stablehlo", Name: kind.Like.(ir.EnumAttr).Name}
		return &twin
	}
	return kind
}

func constantName(op *ir.Op, _ int) string {
	if op.Type().Holds(ir.IsInt | ir.IsI1) {
		return "c"
	}
	return "cst"
}

// stableFormat returns the custom form of a twin, where that is not the mhlo op's.
func stableFormat(def *ir.OpDef) string {
	const types = " ATTRS ':' FUNCTYPE"
	switch def {
	case Broadcast:
		return "operand ',' 'sizes' '=' broadcast_sizes" + types
	case BroadcastInDim, DynamicBroadcastInDim:
		return "OPERANDS ',' 'dims' '=' broadcast_dimensions" + types
	case Cholesky:
		return "operand ( ',' 'lower' '=' lower!)? ATTRS ':' @same_operands_and_result_type"
	case Concatenate, GetDimensionSize, SetDimensionSize:
		return "OPERANDS ',' 'dim' '=' dimension" + types
	case Dot:
		return "OPERANDS ~ @precision(precision_config)" + types
	case DotGeneral:
		return "OPERANDS ',' @dot_dimension_numbers(dot_dimension_numbers) ~ @precision(precision_config, algorithm)" + types
	case DynamicIota:
		return "OPERANDS ',' 'dim' '=' iota_dimension" + types
	case DynamicSlice:
		return "OPERANDS ',' 'sizes' '=' slice_sizes" + types
	case Einsum:
		return "OPERANDS ',' 'config' '=' einsum_config" + types
	case FFT:
		return "operand ',' 'type' '=' @enum(fft_type) ',' 'length' '=' fft_length" + types
	case Iota:
		return "'dim' '=' iota_dimension ATTRS ':' TYPE(result)"
	case Pad:
		return "OPERANDS ',' 'low' '=' edge_padding_low ',' 'high' '=' edge_padding_high ',' 'interior' '=' interior_padding" + types
	case Reverse:
		return "operand ',' 'dims' '=' dimensions ATTRS ':' @same_operands_and_result_type"
	case Rng:
		return "OPERANDS ',' 'distribution' '=' @enum(rng_distribution)" + types
	case RngBitGenerator:
		return "operand ',' 'algorithm' '=' @enum(rng_algorithm)" + types
	case Slice:
		return "operand @slice_ranges(start_indices, limit_indices, strides)" + types
	case Transpose:
		return "operand ',' 'dims' '=' permutation" + types
	}
	return ""
}
