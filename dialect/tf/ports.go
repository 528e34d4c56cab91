package tf

import "github.com/assay/assay/ir"

// Traits that go together.
const (
	mapping      = ir.Pure | ir.Elementwise | ir.SameType
	converting   = ir.Pure | ir.Elementwise | ir.SameShape
	broadcasting = ir.Pure | ir.Elementwise | ir.Broadcasts
	arithmetic   = broadcasting | ir.SameElementType
)

// Lists of ports that several ops have, named for the ports and then their types.
var (
	activationsFloats    = []ir.Port{{Name: "activations", Type: floats}}
	argsAnyData          = []ir.Port{{Name: "args", Type: anyData, Arity: ir.Variadic}}
	featuresFloats       = []ir.Port{{Name: "features", Type: floats}}
	handleVariants       = []ir.Port{{Name: "handle", Type: variants}}
	inputAnyData         = []ir.Port{{Name: "input", Type: anyData}}
	inputComplexes       = []ir.Port{{Name: "input", Type: complexes}}
	inputNarrowFloats    = []ir.Port{{Name: "input", Type: narrowFloats}}
	outputAnyData        = []ir.Port{{Name: "output", Type: anyData}}
	outputBools          = []ir.Port{{Name: "output", Type: bools}}
	outputFloats         = []ir.Port{{Name: "output", Type: floats}}
	outputHandleVariants = []ir.Port{{Name: "output_handle", Type: variants}}
	outputIndices        = []ir.Port{{Name: "output", Type: indices}}
	outputNumbers        = []ir.Port{{Name: "output", Type: numbers}}
	outputWideFloats     = []ir.Port{{Name: "output", Type: wideFloats}}
	outputsF32s          = []ir.Port{{Name: "outputs", Type: f32s}}
	xAnyData             = []ir.Port{{Name: "x", Type: anyData}}
	xFloats              = []ir.Port{{Name: "x", Type: floats}}
	xInexact             = []ir.Port{{Name: "x", Type: inexact}}
	xSignedNumbers       = []ir.Port{{Name: "x", Type: signedNumbers}}
	xYInexact            = []ir.Port{{Name: "x", Type: inexact}, {Name: "y", Type: inexact}}
	xYIntegers           = []ir.Port{{Name: "x", Type: integers}, {Name: "y", Type: integers}}
	xYPlainNumbers       = []ir.Port{{Name: "x", Type: plainNumbers}, {Name: "y", Type: plainNumbers}}
	xYReals              = []ir.Port{{Name: "x", Type: reals}, {Name: "y", Type: reals}}
	yAnyData             = []ir.Port{{Name: "y", Type: anyData}}
	yBools               = []ir.Port{{Name: "y", Type: bools}}
	yDyInexact           = []ir.Port{{Name: "y", Type: inexact}, {Name: "dy", Type: inexact}}
	yFloats              = []ir.Port{{Name: "y", Type: floats}}
	yInexact             = []ir.Port{{Name: "y", Type: inexact}}
	ySignedNumbers       = []ir.Port{{Name: "y", Type: signedNumbers}}
	zBools               = []ir.Port{{Name: "z", Type: bools}}
	zInexact             = []ir.Port{{Name: "z", Type: inexact}}
	zIntegers            = []ir.Port{{Name: "z", Type: integers}}
	zPlainNumbers        = []ir.Port{{Name: "z", Type: plainNumbers}}
	zReals               = []ir.Port{{Name: "z", Type: reals}}
)

// Derived attributes that several ops have.
var (
	onlyT           = []Derived{{Name: "T"}}
	typedT          = &Info{Derived: onlyT}
	typedTidx       = &Info{Derived: []Derived{{Name: "T"}, {Name: "Tidx", Port: 1}}}
	typedTout       = &Info{Derived: []Derived{{Name: "T"}, {Name: "Tout", Result: true}}}
	typedTindices   = &Info{Derived: []Derived{{Name: "T"}, {Name: "Tindices", Port: 1}}}
	typedSegments   = &Info{Derived: []Derived{{Name: "T"}, {Name: "Tindices", Port: 1}, {Name: "Tnumsegments", Port: 2}}}
	typedTpaddings  = &Info{Derived: []Derived{{Name: "T"}, {Name: "Tpaddings", Port: 1}}}
	typedAssignment = &Info{Derived: []Derived{{Name: "dtype", Port: 1}}}
)
