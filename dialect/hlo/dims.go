package hlo

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
)

// Dims is the dimension numbers of a product, convolution, gather or scatter, such as #mhlo.dot<...>.
type Dims struct {
	Dialect string
	Kind    string  // dot, conv, gather or scatter
	lists   [][]int // one for each of the kind's fields; a number is a list of one
}

// NewDims returns dimension numbers, given a list for each field in the order they print.
// A field that is one number takes a list of one.
func NewDims(dialect, kind string, lists ...[]int) Dims {
	d := Dims{dialect, kind, make([][]int, len(DimsFields(kind)))}
	copy(d.lists, lists)
	return d
}

var (
	dotFields     = []string{"lhs_batching_dimensions", "rhs_batching_dimensions", "lhs_contracting_dimensions", "rhs_contracting_dimensions"}
	gatherFields  = []string{"offset_dims", "collapsed_slice_dims", "operand_batching_dims", "start_indices_batching_dims", "start_index_map", "index_vector_dim"}
	scatterFields = []string{"update_window_dims", "inserted_window_dims", "input_batching_dims", "scatter_indices_batching_dims", "scatter_dims_to_operand_dims", "index_vector_dim"}
	convFields    = []string{
		"input_batch_dimension", "input_feature_dimension", "input_spatial_dimensions",
		"kernel_input_feature_dimension", "kernel_output_feature_dimension", "kernel_spatial_dimensions",
		"output_batch_dimension", "output_feature_dimension", "output_spatial_dimensions",
	}

	dotDims     = ir.AttrKind{Test: func(a ir.Attr) bool { return isDims(a, "dot") }, Summary: "Attribute that models the dimension information for dot."}
	convDims    = ir.AttrKind{Test: func(a ir.Attr) bool { return isDims(a, "conv") }, Summary: "Structure of dimension information for conv op"}
	gatherDims  = ir.AttrKind{Test: func(a ir.Attr) bool { return isDims(a, "gather") }, Summary: "Attribute that models the dimension information for gather"}
	scatterDims = ir.AttrKind{Test: func(a ir.Attr) bool { return isDims(a, "scatter") }, Summary: "Attribute that models the dimension information for scatter"}
)

func isDims(a ir.Attr, kind string) bool {
	d, ok := a.(Dims)
	return ok && d.Kind == kind
}

// DimsFields returns the names of the fields of a kind of [Dims], in the order they print.
func DimsFields(kind string) []string {
	switch kind {
	case "dot":
		return dotFields
	case "gather":
		return gatherFields
	case "scatter":
		return scatterFields
	case "conv":
		return convFields
	}
	return nil
}

func isNumberField(name string) bool {
	return strings.HasSuffix(name, "_dim") || strings.HasSuffix(name, "_dimension")
}

// List returns a field that is a list; nil if d's kind has none of that name.
func (d Dims) List(field string) []int {
	if i := slices.Index(DimsFields(d.Kind), field); i >= 0 {
		return d.lists[i]
	}
	return nil
}

// Int returns a field that is one number.
func (d Dims) Int(field string) int { return first(d.List(field)) }

func first(list []int) int {
	if len(list) == 0 {
		return 0
	}
	return list[0]
}

func dimsOf(op *ir.Op, name string) Dims { return op.Attr(name).(Dims) }

func (d Dims) dot() shapes.DotAxes {
	return shapes.DotAxes{LeftBatch: d.lists[0], RightBatch: d.lists[1], LeftContract: d.lists[2], RightContract: d.lists[3]}
}

func (d Dims) blocks() shapes.BlockAxes {
	l := d.lists
	return shapes.BlockAxes{Within: l[0], Collapsed: l[1], OperandBatch: l[2], IndexBatch: l[3], IndexMap: l[4], IndexVector: first(l[5])}
}

// layout returns the two named axes and the spatial ones of a convolution's image (0), filter (1) or result (2).
func (d Dims) layout(i int) (a, b int, space []int) {
	return first(d.lists[3*i]), first(d.lists[3*i+1]), d.lists[3*i+2]
}

// AppendTo implements [ir.Attr].
func (d Dims) AppendTo(b []byte) []byte {
	b = append(b, "#"+d.Dialect+"."+d.Kind+"<"...)
	if d.Kind == "conv" {
		return append(d.appendLayouts(b), '>')
	}
	comma := ""
	for i, name := range DimsFields(d.Kind) {
		switch list := d.lists[i]; {
		case isNumberField(name) && first(list) != 0:
			b = strconv.AppendInt(append(b, comma+name+" = "...), int64(list[0]), 10)
		case !isNumberField(name) && len(list) > 0:
			words := make([]string, len(list))
			for k, n := range list {
				words[k] = strconv.Itoa(n)
			}
			b = appendList(append(b, comma+name+" = "...), words)
		default:
			continue
		}
		comma = ", "
	}
	return append(b, '>')
}

func appendList(b []byte, words []string) []byte {
	return append(b, "["+strings.Join(words, ", ")+"]"...)
}

// layoutSpelling is what precedes each of a convolution's layouts, and the names of its two axes that are not spatial.
var layoutSpelling = [3]struct{ before, a, b string }{{"", "b", "f"}, {"x", "i", "o"}, {"->", "b", "f"}}

// appendLayouts appends [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f].
func (d Dims) appendLayouts(out []byte) []byte {
	for i, s := range layoutSpelling {
		a, b, space := d.layout(i)
		words := make([]string, len(space)+2)
		for axis := range words {
			switch k := slices.Index(space, axis); {
			case axis == a:
				words[axis] = s.a
			case axis == b:
				words[axis] = s.b
			case k >= 0:
				words[axis] = strconv.Itoa(k)
			default:
				words[axis] = "?"
			}
		}
		out = appendList(append(out, s.before...), words)
	}
	return out
}

func parseLayouts(p ir.Parser, dialect string) Dims {
	var lists [][]int
	for _, s := range layoutSpelling {
		if s.before != "" {
			p.Expect(s.before)
		}
		const a, b = -1, -2
		var roles []int
		start := p.Offset()
		p.List("[", "]", func() {
			switch {
			case p.Accept(s.a):
				roles = append(roles, a)
			case p.Accept(s.b):
				roles = append(roles, b)
			default:
				roles = append(roles, p.Int())
			}
		})
		axes := shapes.Places(roles, append([]int{a, b}, shapes.Iota(max(0, len(roles)-2))...))
		if slices.Contains(axes, -1) {
			p.FailAt(start, "expected %s, %s and the spatial dimensions from 0 up, once each", s.a, s.b)
		}
		lists = append(lists, axes[:1], axes[1:2], axes[2:])
	}
	return NewDims(dialect, "conv", lists...)
}

func attrParser(dialect string) func(ir.Parser, string) ir.Attr {
	return func(p ir.Parser, kind string) ir.Attr {
		fields := DimsFields(kind)
		if fields == nil {
			return nil
		}
		p.Expect("<")
		d := NewDims(dialect, kind)
		if kind == "conv" && !p.Accept("raw") {
			d = parseLayouts(p, dialect)
		}
		for !p.Accept(">") {
			at, name := p.Offset(), p.Word()
			i := slices.Index(fields, name)
			if i < 0 || d.lists[i] != nil {
				p.FailAt(at, "expected one of %s, once each", strings.Join(fields, ", "))
			}
			if p.Expect("="); isNumberField(name) {
				d.lists[i] = []int{p.Int()}
			} else {
				d.lists[i] = p.Ints()
			}
			if !p.Is(">") {
				p.Expect(",")
			}
		}
		return d
	}
}

// DotDims returns the dimension numbers of a DotGeneral.
func DotDims(d shapes.DotAxes) Dims {
	return NewDims("mhlo", "dot", d.LeftBatch, d.RightBatch, d.LeftContract, d.RightContract)
}

// BlockDims returns the dimension numbers of kind gather or scatter.
func BlockDims(kind string, b shapes.BlockAxes) Dims {
	return NewDims("mhlo", kind, b.Within, b.Collapsed, b.OperandBatch, b.IndexBatch, b.IndexMap, []int{b.IndexVector})
}

// ConvDims returns the dimension numbers of a Convolution.
func ConvDims(c shapes.Conv) Dims {
	n := len(c.Image) - 2
	return NewDims("mhlo", "conv",
		c.Image[:1], c.Image[n+1:], c.Image[1:n+1], c.Filter[n:n+1], c.Filter[n+1:], c.Filter[:n], c.Result[:1], c.Result[n+1:], c.Result[1:n+1])
}
