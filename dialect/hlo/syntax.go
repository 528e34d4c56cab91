package hlo

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

var (
	oneType      = ir.Syntax{Format: "OPERANDS ATTRS ':' @same_operands_and_result_type"}
	functionType = ir.Syntax{Format: "OPERANDS ATTRS ':' FUNCTYPE"}
	resultType   = ir.Syntax{Format: "ATTRS ':' TYPE(RESULTS)"}
	namedResults = ir.Syntax{ResultName: portName}
)

func portName(op *ir.Op, i int) string {
	if len(op.Def.Out) < 2 {
		return ""
	}
	return op.Def.Out[i].Name
}

var parts = []ir.Part{
	{Name: "select_op_type", Parse: parseSelectTypes, Print: printSelectTypes},
	{Name: "complex_op_type", Parse: parseComplexTypes, Print: printComplexTypes},
	{Name: "tuple_op_type", Parse: parseTupleTypes, Print: func(p ir.Printer, op *ir.Op, _ []string) { p.Type(op.Type()) }},
	{Name: "pairwise_op_type", Parse: parsePairwiseTypes, Print: func(p ir.Printer, op *ir.Op, _ []string) { p.Types(ir.TypesOf(op.Ins())) }},
	{Name: "custom_call_target", Parse: parseTarget, Print: func(p ir.Printer, op *ir.Op, args []string) { p.Symbol(op.Str(args[0])) }},
	{Name: "exponent_mantissa", Parse: parseFloatFormat, Print: printFloatFormat},
	{Name: "slice_ranges", Parse: parseRanges, Print: printRanges},
	{Name: "dot_dimension_numbers", Parse: parseDotAxes, Print: printDotAxes},
	{Name: "precision", Parse: parsePrecision, Print: printPrecision},
	{Name: "convolution_dimensions", Parse: parseConvAxes, Print: printConvAxes},
	{Name: "window_attributes", Parse: parseWindow, Print: printWindow},
	{Name: "enum", Parse: parseEnum, Print: printEnum},
}

// listAttr returns a list as an op's dialect spells it.
func listAttr(def *ir.OpDef, elem *ir.Type, list []int) ir.Attr {
	if def.Dialect() == "mhlo" {
		return ir.DenseInts(elem, list...)
	}
	return ir.IntArrayAttr(elem, list...)
}

func parseSelectTypes(p ir.Parser, s *ir.OpState, _ []string) {
	if p.Is("(") {
		s.SetSignature(p.FunctionType())
		return
	}
	pred := p.Type()
	p.Expect(",")
	t := p.Type()
	s.OperandTypes, s.Results = []*ir.Type{pred, t, t}, []*ir.Type{t}
}

func printSelectTypes(p ir.Printer, op *ir.Op, _ []string) {
	if t := op.Type(); op.In(1).Type == t && op.In(2).Type == t {
		p.Types([]*ir.Type{op.In(0).Type, t})
	} else {
		p.Signature(op)
	}
}

func realCounterpart(t *ir.Type) *ir.Type {
	if !t.IsTensor() || !t.Holds(ir.IsComplex) {
		return nil
	}
	return t.WithElement(t.Elem.Elem)
}

func parseComplexTypes(p ir.Parser, s *ir.OpState, _ []string) {
	at, t := p.Offset(), p.Type()
	switch part := realCounterpart(t); {
	case t.Kind == ir.KindFunction:
		s.SetSignature(t)
	case part == nil:
		p.FailAt(at, "expected tensor with complex element type")
	default:
		s.OperandTypes, s.Results = []*ir.Type{part, part}, []*ir.Type{t}
	}
}

func printComplexTypes(p ir.Printer, op *ir.Op, _ []string) {
	if part := realCounterpart(op.Type()); op.In(0).Type == part && op.In(1).Type == part {
		p.Type(op.Type())
	} else {
		p.Signature(op)
	}
}

func parseTupleTypes(p ir.Parser, s *ir.OpState, _ []string) {
	at, t := p.Offset(), p.Type()
	if t.Kind != ir.KindTuple {
		p.FailAt(at, "expected tuple type")
	}
	s.OperandTypes, s.Results = t.In, []*ir.Type{t}
}

func parsePairwiseTypes(p ir.Parser, s *ir.OpState, _ []string) {
	s.OperandTypes = p.Types()
	s.Results = s.OperandTypes
}

func parseTarget(p ir.Parser, s *ir.OpState, args []string) {
	s.Set(args[0], ir.StringAttr(p.Symbol()))
}

const floatFormat = "e%dm%d"

func parseFloatFormat(p ir.Parser, s *ir.OpState, args []string) {
	var exponent, mantissa int
	at, word := p.Offset(), p.Word()
	if _, err := fmt.Sscanf(word+"\n", floatFormat+"\n", &exponent, &mantissa); err != nil {
		p.FailAt(at, "expected exponent mantissa in format e#m#, saw %s", word)
	}
	s.Set(args[0], ir.I32Attr(exponent))
	s.Set(args[1], ir.I32Attr(mantissa))
}

func printFloatFormat(p ir.Printer, op *ir.Op, args []string) {
	p.Text(fmt.Sprintf(floatFormat, op.Int(args[0]), op.Int(args[1])))
}

func parseRanges(p ir.Parser, s *ir.OpState, args []string) {
	var lists [3][]int
	p.List("[", "]", func() {
		start := p.Int()
		p.Expect(":")
		limit, stride := p.Int(), 1
		if p.Accept(":") {
			stride = p.Int()
		}
		lists = [3][]int{append(lists[0], start), append(lists[1], limit), append(lists[2], stride)}
	})
	for i, name := range args {
		s.Set(name, listAttr(s.Def, ir.I64, lists[i]))
	}
}

func printRanges(p ir.Printer, op *ir.Op, args []string) {
	starts, limits, strides := op.Ints(args[0]), op.Ints(args[1]), op.Ints(args[2])
	words := make([]string, min(len(starts), len(limits), len(strides)))
	for i := range words {
		if words[i] = fmt.Sprintf("%d:%d", starts[i], limits[i]); strides[i] != 1 {
			words[i] += fmt.Sprintf(":%d", strides[i])
		}
	}
	p.Text(string(appendList(nil, words)))
}

func parseDotAxes(p ir.Parser, s *ir.OpState, args []string) {
	lists := make([][]int, 4)
	both := func(into [][]int) {
		p.Expect("=")
		into[0] = p.Ints()
		p.Expect("x")
		into[1] = p.Ints()
	}
	if p.Accept("batching_dims") {
		both(lists)
		p.Expect(",")
	}
	p.Expect("contracting_dims")
	both(lists[2:])
	s.Set(args[0], NewDims(s.Def.Dialect(), "dot", lists...))
}

func printDotAxes(p ir.Printer, op *ir.Op, args []string) {
	both := func(name string, left, right []int) {
		p.Text(name + " = ")
		p.Ints(left)
		p.Text(" x ")
		p.Ints(right)
	}
	d := dimsOf(op, args[0]).dot()
	if len(d.LeftBatch)+len(d.RightBatch) > 0 {
		both("batching_dims", d.LeftBatch, d.RightBatch)
		p.Text(", ")
	}
	both("contracting_dims", d.LeftContract, d.RightContract)
}

func parsePrecision(p ir.Parser, s *ir.OpState, args []string) {
	more := p.Accept(",")
	if more && p.Accept("precision") {
		config := ir.ArrayAttr{}
		p.Expect("=")
		p.List("[", "]", func() {
			config = append(config, ir.EnumAttr{Dialect: s.Def.Dialect(), Name: "precision", Value: p.Word()})
		})
		s.Set(args[0], config)
		more = p.Accept(",")
	}
	if more {
		p.Expect("algorithm", "=")
		s.Set("algorithm", parseAlgorithm(p, s.Def.Dialect()))
	}
}

// parseAlgorithm keeps the fields as text: they tell hardware how to round, and mean nothing here.
func parseAlgorithm(p ir.Parser, dialect string) ir.Attr {
	var fields []string
	p.List("<", ">", func() {
		name := p.Word()
		if p.Expect("="); '0' <= p.Peek() && p.Peek() <= '9' {
			fields = append(fields, fmt.Sprintf("%s = %d", name, p.Int()))
		} else {
			fields = append(fields, name+" = "+p.Word())
		}
	})
	return ir.OpaqueAttr("#" + dialect + ".dot_algorithm<" + strings.Join(fields, ", ") + ">")
}

// bracketed returns an attribute's text from its first "<" on.
func bracketed(a ir.Attr) string {
	text := ir.AttrString(a)
	return text[max(0, strings.IndexByte(text, '<')):]
}

func printPrecision(p ir.Printer, op *ir.Op, args []string) {
	if config, ok := op.Attr(args[0]).(ir.ArrayAttr); ok {
		words := make([]string, len(config))
		for i, a := range config {
			enum, _ := a.(ir.EnumAttr)
			words[i] = enum.Value
		}
		p.Text(string(appendList([]byte(", precision = "), words)))
	}
	if a := op.Attr("algorithm"); a != nil && len(args) > 1 {
		p.Text(", algorithm = " + bracketed(a))
	}
}

func parseEnum(p ir.Parser, s *ir.OpState, args []string) {
	like := ir.Attr(ir.EnumAttr{Dialect: s.Def.Dialect(), Name: args[0]})
	if kind := s.Def.AttrDef(args[0]).Kind; kind != nil {
		like = kind.Like
	}
	s.Set(args[0], p.AttrLike(like))
}

// printEnum adds a second space before the word, as the real tools do.
func printEnum(p ir.Printer, op *ir.Op, args []string) { p.Text(" " + op.Str(args[0])) }

func parseConvAxes(p ir.Parser, s *ir.OpState, args []string) {
	s.Set(args[0], parseLayouts(p, s.Def.Dialect()))
}

func printConvAxes(p ir.Printer, op *ir.Op, args []string) {
	p.Text(string(dimsOf(op, args[0]).appendLayouts(nil)))
}

// windowWords is how the part's arguments are spelt.
var windowWords = []string{"stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"}

func parseWindow(p ir.Parser, s *ir.OpState, args []string) {
	p.List("{", "}", func() {
		at, word := p.Offset(), p.Word()
		i := slices.Index(windowWords, word)
		if i < 0 || s.Attrs.Get(args[i]) != nil {
			p.FailAt(at, "expected one of %s, once each", strings.Join(windowWords, ", "))
		}
		var list []int
		switch p.Expect("="); word {
		case "pad":
			p.List("[", "]", func() {
				at, pair := p.Offset(), p.Ints()
				if list = append(list, pair...); len(pair) != 2 {
					p.FailAt(at, "expected a low and a high padding")
				}
			})
			s.Set(args[i], ir.Dense(tensor.FromInts(tensor.I64, list, len(list)/2, 2)))
		case "reverse":
			p.List("[", "]", func() { list = append(list, parseFlag(p)) })
			s.Set(args[i], listAttr(s.Def, ir.I1, list))
		default:
			s.Set(args[i], listAttr(s.Def, ir.I64, p.Ints()))
		}
	})
}

func parseFlag(p ir.Parser) int {
	if p.Accept("true") || !p.Accept("false") && p.Int() != 0 {
		return 1
	}
	return 0
}

func printWindow(p ir.Printer, op *ir.Op, args []string) {
	p.Text("{")
	comma := ""
	for i, word := range windowWords {
		if op.Attr(args[i]) == nil {
			continue
		}
		p.Text(comma + word + " = ")
		comma = ", "
		var words []string
		switch list := op.Ints(args[i]); {
		case word == "pad":
			for ; len(list) >= 2; list = list[2:] {
				words = append(words, fmt.Sprintf("[%d, %d]", list[0], list[1]))
			}
		case word == "reverse" && op.Def.Dialect() != "mhlo":
			for _, flag := range list {
				words = append(words, fmt.Sprint(flag != 0))
			}
		default:
			p.Ints(list)
			continue
		}
		p.Text(string(appendList(nil, words)))
	}
	p.Text("}")
}
