package std

import (
	"slices"

	"github.com/assay/assay/ir"
)

func parseFunc(p ir.Parser, s *ir.OpState) {
	for _, visibility := range [...]string{"private", "public", "nested"} {
		if p.Accept(visibility) {
			s.Set("sym_visibility", ir.StringAttr(visibility))
			break
		}
	}
	s.Set("sym_name", ir.StringAttr(p.Symbol()))
	var in, out signatureSide
	var named []ir.Argument
	p.List("(", ")", func() {
		switch isNamed := p.Peek() == '%'; {
		case isNamed && len(named) < len(in.types):
			p.FailAt(p.Offset(), "expected type instead of SSA identifier")
		case isNamed || named != nil:
			a := p.Argument()
			named = append(named, a)
			in.add(a.Type, a.Attrs)
		default:
			in.read(p)
			p.Location()
		}
	})
	if p.Accept("->") {
		if p.Peek() == '(' {
			p.List("(", ")", func() { out.read(p) })
		} else {
			out.add(p.Type(), nil)
		}
	}
	s.Set("function_type", ir.TypeAttr{Type: ir.Function(in.types, out.types)})
	s.Set("arg_attrs", in.attr())
	s.Set("res_attrs", out.attr())
	p.KeywordAttrs(s)
	body := &ir.Region{}
	if at := p.Offset(); p.Peek() == '{' && !p.Is("{-#") {
		if body = p.Region(named...); body.Entry() == nil {
			p.FailAt(at, "expected non-empty function body")
		}
	}
	s.Regions = append(s.Regions, body)
}

// signatureSide is a function's arguments, or its results.
type signatureSide struct {
	types []*ir.Type
	attrs []ir.Dict
}

func (s *signatureSide) add(t *ir.Type, attrs ir.Dict) {
	s.types, s.attrs = append(s.types, t), append(s.attrs, attrs)
}

func (s *signatureSide) read(p ir.Parser) {
	t, attrs := p.Type(), ir.Dict(nil)
	if p.Peek() == '{' {
		attrs = p.Attr().(ir.Dict)
	}
	s.add(t, attrs)
}

// attr returns arg_attrs or res_attrs, which are absent if all are empty.
func (s *signatureSide) attr() ir.Attr {
	if !slices.ContainsFunc(s.attrs, func(d ir.Dict) bool { return len(d) > 0 }) {
		return nil
	}
	array := make(ir.ArrayAttr, len(s.attrs))
	for i, d := range s.attrs {
		array[i] = d
	}
	return array
}

func portAttrs(op *ir.Op, name string, i int) ir.Dict {
	if dicts, _ := op.Attrs.Get(name).(ir.ArrayAttr); i < len(dicts) {
		return dicts[i].(ir.Dict)
	}
	return nil
}

func printFunc(p ir.Printer, op *ir.Op) {
	if visibility := op.Str("sym_visibility"); visibility != "" {
		p.Text(" " + visibility)
	}
	p.Text(" ")
	p.Symbol(op.Symbol())
	signature, body := op.Signature(), op.Body()
	printSide(p, op, "arg_attrs", signature.In, body)
	if out := signature.Out; len(out) == 1 && len(portAttrs(op, "res_attrs", 0)) == 0 {
		p.Text(" -> ")
		p.ResultTypes(out)
	} else if len(out) > 0 {
		p.Text(" -> ")
		printSide(p, op, "res_attrs", out, nil)
	}
	p.KeywordAttrs(op.Attrs, "sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs")
	if body != nil {
		p.Text(" ")
		p.Region(op.Regions[0], ir.HideEntryArgs)
	}
}

func printSide(p ir.Printer, op *ir.Op, attrs string, types []*ir.Type, names *ir.Block) {
	p.Text("(")
	for i, t := range types {
		if i > 0 {
			p.Text(", ")
		}
		if names != nil {
			p.Argument(names.Args[i], portAttrs(op, attrs, i))
		} else {
			p.Type(t)
			p.Attrs(portAttrs(op, attrs, i))
		}
	}
	p.Text(")")
}
