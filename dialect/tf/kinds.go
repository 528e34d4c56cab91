package tf

import (
	"slices"

	"github.com/assay/assay/ir"
)

// Defaults of attributes.
var (
	yes, no   ir.Attr = ir.BoolAttr(true), ir.BoolAttr(false)
	zero, one ir.Attr = ir.I64Attr(0), ir.I64Attr(1)
	minusOne  ir.Attr = ir.I64Attr(-1)
	eight     ir.Attr = ir.I64Attr(8)
	fourOnes  ir.Attr = ir.ArrayAttr{one, one, one, one}
	fiveOnes  ir.Attr = ir.ArrayAttr{one, one, one, one, one}
)

const oneOf = "string attribute whose value is "

// Strings from a list.
var (
	paddings           = &ir.AttrKind{Enum: []string{"SAME", "VALID"}, Summary: oneOf + "SAME, or VALID"}
	paddingsOrExplicit = &ir.AttrKind{Enum: []string{"SAME", "VALID", "EXPLICIT"}, Summary: oneOf + "SAME, or VALID, or EXPLICIT"}
	imageFormats       = &ir.AttrKind{Enum: []string{"NHWC", "NCHW"}, Summary: "'NHWC' or 'NCHW' convnet data format"}
	volumeFormats      = &ir.AttrKind{Enum: []string{"NDHWC", "NCDHW"}, Summary: oneOf + "NDHWC, or NCDHW"}
	vectorizedFormats  = &ir.AttrKind{Enum: []string{"NHWC", "NCHW", "NCHW_VECT_C"}, Summary: oneOf + "NHWC, or NCHW, or NCHW_VECT_C"}
	mirrorModes        = &ir.AttrKind{Enum: []string{"REFLECT", "SYMMETRIC"}, Summary: oneOf + "REFLECT, or SYMMETRIC"}
	roundModes         = &ir.AttrKind{Enum: []string{"HALF_TO_EVEN", "HALF_UP"}, Summary: oneOf + "HALF_TO_EVEN, or HALF_UP"}

	imageOrVolumeFormats = &ir.AttrKind{
		Enum:    []string{"NHWC", "NCHW", "NDHWC", "NCDHW"},
		Summary: oneOf + "NHWC, or NCHW, or NDHWC, or NCDHW",
	}
	alignments = &ir.AttrKind{
		Enum:    []string{"LEFT_RIGHT", "RIGHT_LEFT", "LEFT_LEFT", "RIGHT_RIGHT"},
		Summary: oneOf + "LEFT_RIGHT, or RIGHT_LEFT, or LEFT_LEFT, or RIGHT_RIGHT",
	}
)

const (
	intFrom  = "64-bit signless integer attribute whose minimum value is "
	intsFrom = "64-bit integer array attribute with at least "
)

// Numbers and lists.
var (
	atLeast0 = &ir.AttrKind{Test: func(a ir.Attr) bool { return isIntFrom(a, 0) }, Summary: intFrom + "0"}
	atLeast1 = &ir.AttrKind{Test: func(a ir.Attr) bool { return isIntFrom(a, 1) }, Summary: intFrom + "1"}
	atLeast2 = &ir.AttrKind{Test: func(a ir.Attr) bool { return isIntFrom(a, 2) }, Summary: intFrom + "2"}
	fourInts = &ir.AttrKind{Test: func(a ir.Attr) bool { return hasInts(a, 4) }, Summary: intsFrom + "4 elements"}
	fiveInts = &ir.AttrKind{Test: func(a ir.Attr) bool { return hasInts(a, 5) }, Summary: intsFrom + "5 elements"}

	anyShape   = &ir.AttrKind{Test: ir.IsA[ShapeAttr], Summary: "TensorFlow shape attribute"}
	shapeList  = &ir.AttrKind{Test: isListOf[ShapeAttr], Summary: "tensorflow shape attribute array"}
	typeList   = &ir.AttrKind{Test: isListOf[ir.TypeAttr], Summary: "type array attribute"}
	symbolList = &ir.AttrKind{Test: isListOf[ir.SymbolAttr], Summary: "symbol ref array attribute"}
)

func isIntFrom(a ir.Attr, least int64) bool {
	n, ok := a.(ir.IntAttr)
	return ok && n.Type == ir.I64 && n.Value >= least
}

func hasInts(a ir.Attr, least int) bool {
	return ir.IsArrayOf(a, ir.I64) && len(a.(ir.ArrayAttr)) >= least
}

func isListOf[T ir.Attr](a ir.Attr) bool {
	list, ok := a.(ir.ArrayAttr)
	return ok && !slices.ContainsFunc(list, func(e ir.Attr) bool { return !ir.IsA[T](e) })
}
