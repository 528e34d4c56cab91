package interp

import (
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// ErrMismatch says that an op's result disagrees with its declared type.
var ErrMismatch = errors.New("a result disagrees with its declared type")

// Error is the failure of an op. It wraps its cause, which may be [ErrMismatch],
// one of the errors of package kernels, or the error of a context.
type Error struct {
	Op  *ir.Op
	Err error
}

// failureOf shows the operands where a kernel stumbled over them without a word of its own.
func failureOf(f *ir.Frame, err error) *Error {
	if tripped, ok := errors.AsType[runtime.Error](err); ok {
		operands := make([]string, len(f.In))
		for i, t := range f.In {
			operands[i] = describe(t)
		}
		err = fmt.Errorf("its operands (%s) do not fit its attributes, its result types or each other: %w", strings.Join(operands, ", "), tripped)
	}
	return &Error{Op: f.Op, Err: err}
}

func (e *Error) Error() string { return Place(e.Op) + ": " + e.Err.Error() }

// Place returns "file:line:column: 'NAME' op". An op from a model has its number there, and the name of its result.
func Place(op *ir.Op) string {
	place, loc := "'"+op.Name()+"' op", op.Loc.Location()
	if source := op.Loc.Source; source != nil {
		line, column := source.Position(op.Loc.Offset)
		return fmt.Sprintf("%s:%d:%d: %s", source.Name, line, column, place)
	}
	if label, ok := loc.Metadata.(ir.StringAttr); ok {
		number, _, _ := strings.Cut(string(label), ":")
		place = number + ": " + place
	}
	if loc.Kind == ir.FusedLocation && len(loc.Parts) > 0 {
		loc = loc.Parts[0]
	}
	if loc.Kind == ir.NameLocation {
		place += fmt.Sprintf(" %.80q", loc.Name)
	}
	return place
}

func (e *Error) Unwrap() error { return e.Err }

// limitError is a limit on loops or calls that was passed. It counts as a spent budget.
type limitError string

func (e limitError) Error() string { return string(e) }
func (limitError) Unwrap() error   { return kernels.ErrBudget }

// Fits reports whether t can be a value of type typ. A type whose elements
// no tensor stores, such as a resource, is its ops' own affair and fits anything.
func Fits(t *tensor.Tensor, typ *ir.Type) bool {
	elem := typ.Element()
	switch {
	case elem.DType == tensor.Invalid:
		return true
	case t == nil:
		return false
	case t.DType != elem.DType && (elem.Quant == nil || !t.DType.IsInt() || t.DType.Size() != elem.DType.Size()):
		return false
	case typ.Unranked:
		return true
	case len(t.Shape) != len(typ.Shape):
		return false
	}
	for i, d := range typ.Shape {
		if d != t.Shape[i] && d != ir.Dynamic {
			return false
		}
	}
	return true
}

func describe(t *tensor.Tensor) string {
	if t == nil {
		return "nothing"
	}
	return t.Describe()
}
