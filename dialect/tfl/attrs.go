package tfl

import (
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/assay/assay/ir"
)

const controlName = "tfl.control"

// Control returns !tfl.control, the type of the tokens that order control nodes.
func Control() *ir.Type {
	return ir.Spelt("!"+controlName, ir.Type{Kind: ir.KindDialect, Name: controlName})
}

// MirrorMode returns the mode attribute of MirrorPad: "REFLECT" or "SYMMETRIC".
func MirrorMode(mode string) ir.EnumAttr {
	return ir.EnumAttr{Dialect: "tfl", Name: "mirror_pad_attr", Value: mode}
}

// KernelType returns the kernel_type attribute of an LSTM: "FULL" or "BASIC".
func KernelType(kernel string) ir.EnumAttr {
	return ir.EnumAttr{Dialect: "tfl", Name: "lstm_kernel_type_attr", Value: kernel}
}

// ConstBytes is #tfl<const_bytes : "0x...">, and holds the bytes themselves.
type ConstBytes string

// AppendTo implements ir.Attr.
func (a ConstBytes) AppendTo(b []byte) []byte {
	return fmt.Appendf(b, `#tfl<const_bytes : "0x%X">`, string(a))
}

// ExternalBuffer says where in another file a constant's elements are.
type ExternalBuffer struct {
	Group          string
	Offset, Length int
	Packing        string
}

// AppendTo implements ir.Attr.
func (a ExternalBuffer) AppendTo(b []byte) []byte {
	b = ir.StringAttr(a.Group).AppendTo(append(b, "#tfl.external_buffer<group_name = "...))
	b = fmt.Appendf(b, ", offset = %d, length = %d, packing = ", a.Offset, a.Length)
	return append(ir.StringAttr(a.Packing).AppendTo(b), '>')
}

// Sparsity is #tfl.sparsity_parameter: how a sparse constant is compressed.
type Sparsity struct {
	TraversalOrder, BlockMap []int
	Dimensions               []Dimension
}

// Dimension is #tfl.dimension_metadata: one level of a [Sparsity].
type Dimension struct {
	Format            string // "DENSE" or "SPARSE_CSR"
	DenseSize         int
	Segments, Indices []int
}

// AppendTo implements ir.Attr.
func (a *Sparsity) AppendTo(b []byte) []byte {
	b = ir.AppendInts(append(b, "#tfl.sparsity_parameter<traversal_order = "...), a.TraversalOrder)
	b = append(ir.AppendInts(append(b, ", block_map = "...), a.BlockMap), ", dim_metadata = "...)
	for i, d := range a.Dimensions {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = d.appendFields(b)
	}
	return append(b, '>')
}

// AppendTo implements ir.Attr.
func (d Dimension) AppendTo(b []byte) []byte {
	return d.appendFields(append(b, "#tfl.dimension_metadata"...))
}

func (d Dimension) appendFields(b []byte) []byte {
	b = ir.AppendInts(fmt.Appendf(b, "<format = %s, dense_size = %d, segments = ", d.Format, d.DenseSize), d.Segments)
	return append(ir.AppendInts(append(b, ", indices = "...), d.Indices), '>')
}

func parseType(_ ir.Parser, word string) *ir.Type {
	if word == "control" {
		return Control()
	}
	return nil
}

func parseAttr(p ir.Parser, word string) ir.Attr {
	switch word {
	case "const_bytes":
		p.Expect(":")
		at := p.Offset()
		digits, ok := strings.CutPrefix(p.Quoted(), "0x")
		if !ok {
			return ConstBytes(digits)
		}
		data, err := hex.DecodeString(digits)
		if err != nil {
			p.FailAt(at, "expected 0x and pairs of hexadecimal digits")
		}
		return ConstBytes(data)
	case "external_buffer":
		var a ExternalBuffer
		parseFields(p, map[string]func(){
			"group_name": func() { a.Group = p.Quoted() },
			"offset":     func() { a.Offset = p.Int() },
			"length":     func() { a.Length = p.Int() },
			"packing":    func() { a.Packing = p.Quoted() },
		})
		return a
	case "dimension_metadata":
		return parseDimension(p)
	case "sparsity_parameter":
		return parseSparsity(p)
	}
	return nil
}

// parseFields reads <name = value, ...>, in any order.
func parseFields(p ir.Parser, fields map[string]func()) {
	p.List("<", ">", func() {
		at, name := p.Offset(), p.Word()
		read := fields[name]
		if read == nil {
			p.FailAt(at, "duplicate or unknown struct parameter name: %s", name)
		}
		delete(fields, name)
		p.Expect("=")
		read()
	})
}

func parseDimension(p ir.Parser) (d Dimension) {
	at := p.Offset()
	parseFields(p, map[string]func(){
		"format":     func() { d.Format = p.Word() },
		"dense_size": func() { d.DenseSize = p.Int() },
		"segments":   func() { d.Segments = p.Ints() },
		"indices":    func() { d.Indices = p.Ints() },
	})
	if d.Format != "DENSE" && d.Format != "SPARSE_CSR" {
		p.FailAt(at, "expected format to be DENSE or SPARSE_CSR")
	}
	return d
}

func parseSparsity(p ir.Parser) *Sparsity {
	a := &Sparsity{}
	parseFields(p, map[string]func(){
		"traversal_order": func() { a.TraversalOrder = p.Ints() },
		"block_map":       func() { a.BlockMap = p.Ints() },
		"dim_metadata": func() {
			p.List("", "", func() {
				if p.Peek() == '<' {
					a.Dimensions = append(a.Dimensions, parseDimension(p))
					return
				}
				at := p.Offset()
				d, ok := p.Attr().(Dimension)
				if !ok {
					p.FailAt(at, "expected #tfl.dimension_metadata")
				}
				a.Dimensions = append(a.Dimensions, d)
			})
		},
	})
	return a
}
