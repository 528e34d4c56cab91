package ir

// Syntax is an op's custom form: a Format, or else Parse and Print. Many ops may share one.
//
// A Format says what follows the op's name. Its elements are:
//
//	'x'          a keyword or a punctuation mark
//	name         the operand port or the attribute of that name; see [AttrKind.Like]
//	OPERANDS     all the operands
//	REGIONS      all the regions, with commas between them
//	SUCCESSOR    the next successor
//	ATTRS        {...}, with the attributes that appear nowhere else, if there are any
//	TYPE(x)      the types of a port, of OPERANDS or of RESULTS
//	FUNCTYPE     (A, B) -> R; also FUNCTYPE(x, y), for two ports
//	(... x! ...)?          present when the port, attribute or REGIONS x is, or a part's first attribute
//	(... x! ...):(...)?    the same, with an else part
//	~ and _      suppress and force a space
//	@part(a, b)  one of Parts; the attributes among its arguments are left out of ATTRS
//
// Two parts need no declaration. @same_operands_and_result_type is one type if
// all are equal, else FUNCTYPE. @variadic_operand_with_attribute(x) is a port
// with a comma after each operand.
//
// Result types that the text does not state come from [Op.InferTypes], or else
// are the first operand's. Operand types that it does not state are those of
// the operands' definitions.
type Syntax struct {
	Format string
	Parts  []Part

	// Parse reads what follows the op's name, and Print writes it, its first space included.
	// With neither these nor a Format, the op has only the generic form.
	Parse func(p Parser, s *OpState)
	Print func(p Printer, op *Op)

	// ResultName suggests a name for result i, such as "cst". With "", the first
	// result is numbered and a later one joins the run before it, as in %x:2.
	// Without it, an op that has several result ports, all named, gives its results their names.
	ResultName func(op *Op, i int) string
	// ArgName does the same for the arguments of the entry blocks of op's regions.
	ArgName func(arg *Value) string
	// DefaultDialect is the prefix that ops directly within this one leave out.
	DefaultDialect string
}

// Part is a piece of a Format that code reads and prints. Both hooks get the
// arguments as the Format spells them. A space is printed before it, unless "~" precedes it.
// A part that reads types sets all of OperandTypes and Results.
type Part struct {
	Name  string // without the @
	Parse func(p Parser, s *OpState, args []string)
	Print func(p Printer, op *Op, args []string)
}

// TypedAttr is a dialect's attribute that ": type" may follow.
type TypedAttr interface {
	WithType(t *Type) Attr
}

// OpState is an op as far as it has been read.
type OpState struct {
	Def          *OpDef
	Loc          Loc
	Operands     []Operand
	OperandTypes []*Type // if empty, those of the operands' definitions
	Results      []*Type
	Attrs        Dict
	Regions      []*Region
	Successors   []*Block
}

// Set sets an attribute. A nil value is ignored.
func (s *OpState) Set(name string, value Attr) {
	if value != nil {
		s.Attrs = s.Attrs.With(name, value)
	}
}

// SetSignature takes the operand and result types from a function type.
func (s *OpState) SetSignature(t *Type) { s.OperandTypes, s.Results = t.In, t.Out }

// Operand is %name or %name#index. Its definition may come later.
type Operand struct {
	Name   string
	Index  int
	Offset int
}

// Argument is a block argument that is declared outside its region, as a function's are.
type Argument struct {
	Operand
	Type  *Type
	Attrs Dict
	Given *Location // its loc(...), if any
}

// Parser is what custom forms, types and attributes are read through. A method
// that does not find what it needs abandons the parse with a located error, so
// hooks check none.
//
// A token, for Is, Accept and Expect, is a keyword, a punctuation mark or "->".
type Parser interface {
	// Peek returns the next byte that is neither space nor comment; 0 at the end.
	Peek() byte
	// Is reports whether a token comes next.
	Is(token string) bool
	// Accept reads a token if it comes next.
	Accept(token string) bool
	// Expect reads the tokens, which must come next.
	Expect(tokens ...string)
	// List reads open, items with commas between them, and end. If open and
	// end are "", it reads one or more items.
	List(open, end string, item func())

	// Offset is the place of the next token, and Seek returns to such a place.
	Offset() int
	Seek(offset int)
	// Failf abandons the parse at the next token, and FailAt at an offset.
	Failf(format string, args ...any)
	FailAt(offset int, format string, args ...any)

	Word() string   // a bare identifier
	Quoted() string // a string literal, decoded
	Symbol() string // @name
	Int() int
	Ints() []int // [1, 2]
	Float() float64
	// Dims reads sizes that each end in x, as in 2x?x, or *x.
	Dims() (shape []int, unranked bool)

	Type() *Type
	Types() []*Type       // one or more, with commas
	ResultTypes() []*Type // as after an arrow: one type, or a list in parentheses
	FunctionType() *Type
	Attr() Attr
	// AttrLike reads an attribute in the short form that [AttrKind.Like] describes.
	AttrLike(like Attr) Attr
	// Attrs reads {...} into s if it comes next, and KeywordAttrs "attributes {...}".
	Attrs(s *OpState)
	KeywordAttrs(s *OpState)
	// Location reads loc(...) if it comes next.
	Location() *Location

	Operand() Operand
	// Operands reads zero or more, with commas. It leaves a comma that no operand follows.
	Operands() []Operand
	// Argument reads "%name: type {attrs} loc(...)", of which the last two may be absent.
	Argument() Argument
	Successor() *Block
	// Region reads {...}. If there are args, they are its entry block's, and it has no header.
	Region(args ...Argument) *Region
	// Generic reads all that follows the name in the generic form, from "(" to the result types.
	Generic(s *OpState)
	// GenericOp reads a whole op in the generic form, without result names, and appends it to block.
	GenericOp(block *Block) *Op
	// Lookup returns the declaration of an op. It abandons the parse if there is none.
	Lookup(name string) *OpDef
}

// Printer is what custom forms are printed through. No method prints a space
// before its text, unless it says so.
type Printer interface {
	Text(s string)
	Int(n int)
	Ints(list []int) // [1, 2]
	Symbol(name string)
	// Newline starts a line at the op's indentation.
	Newline()

	Type(t *Type)
	Types(types []*Type)
	ResultTypes(types []*Type) // as after an arrow
	// Signature prints op's operand and result types: (A, B) -> R.
	Signature(op *Op)
	Attr(a Attr)
	// ShortAttr prints an attribute in the short form that [AttrKind.Like] describes.
	ShortAttr(a Attr)
	// Attrs prints " {...}" and KeywordAttrs " attributes {...}", or nothing if all are left out.
	Attrs(attrs Dict, leaveOut ...string)
	KeywordAttrs(attrs Dict, leaveOut ...string)

	Value(v *Value)
	Values(values []*Value)
	// Argument prints "%name: type {attrs}", and the location if those are printed.
	Argument(v *Value, attrs Dict)
	Successor(b *Block)
	Region(r *Region, style RegionStyle)
	// Generic prints all that follows the name in the generic form, from "(" to the result types.
	Generic(op *Op)
	// GenericOp prints a whole op in the generic form, without result names.
	GenericOp(op *Op)
}

// RegionStyle says what the printing of a region leaves out.
type RegionStyle uint8

// The styles, which combine.
const (
	FullRegion     RegionStyle = 0
	HideEntryArgs  RegionStyle = 1
	HideTerminator RegionStyle = 2
)

// OutGroup returns the results that belong to port i; nil if they do not fit the ports.
func (op *Op) OutGroup(i int) []*Value {
	sizes, ok := op.portSizes(op.Def.Out, op.NumOut(), SegmentedOut, nil)
	if !ok {
		return nil
	}
	start := 0
	for _, n := range sizes[:i] {
		start += n
	}
	return op.Outs()[start : start+sizes[i]]
}
