package std

import (
	"math"
	"strconv"
	"strings"

	"github.com/assay/assay/dialect/internal/quantcast"
	"github.com/assay/assay/ir"
)

// Quant is the dialect of the !quant types and the casts to and from them.
var Quant = &ir.Dialect{Name: "quant", Ops: [][]*ir.OpDef{{QCast, DCast, SCast}}, ParseType: parseQuantType}

var (
	quantized = &ir.Constraint{Elems: ir.IsQuant, Scalar: true, Summary: "scalar or tensor of quantized type"}
	expressed = &ir.Constraint{Elems: ir.IsFloat, Scalar: true, Summary: "scalar or tensor of floating-point"}
	storable  = &ir.Constraint{Elems: ir.IsQuant | ir.IsSignedInt | ir.IsOtherInt, Scalar: true, Summary: "scalar or tensor of signless integer or quantized type"}
)

// The casts: floats to quantized values, back, and between those and their stored integers.
var (
	QCast = &ir.OpDef{
		Name: "quant.qcast", Traits: ir.Pure | ir.Exact, Syntax: castSyntax, Verify: verifyQuantCast, Eval: quantcast.Convert,
		In: []ir.Port{{Name: "input", Type: expressed}}, Out: []ir.Port{{Name: "result", Type: quantized}},
	}
	DCast = &ir.OpDef{
		Name: "quant.dcast", Traits: ir.Pure, Syntax: castSyntax, Verify: verifyQuantCast, Eval: quantcast.Convert,
		In: []ir.Port{{Name: "input", Type: quantized}}, Out: []ir.Port{{Name: "result", Type: expressed}},
	}
	SCast = &ir.OpDef{
		Name: "quant.scast", Traits: ir.Pure | ir.Exact, Syntax: castSyntax, Verify: verifyQuantCast, Fold: quantcast.FoldInverse, Eval: quantcast.Reinterpret,
		In: []ir.Port{{Name: "input", Type: storable}}, Out: []ir.Port{{Name: "result", Type: storable}},
	}
)

func verifyQuantCast(op *ir.Op) error {
	from, to := op.In(0).Type, op.Type()
	if from.WithElement(to.Element()) != to {
		return op.Errorf("failed to verify that input and result are both scalars or both tensors with matching shape")
	}
	if from.Holds(ir.IsQuant) == to.Holds(ir.IsQuant) {
		return op.Errorf("failed to verify that input must be integer and result must be quantized, or vice versa")
	}
	if to.Holds(ir.IsQuant) {
		from, to = to, from
	}
	switch q, plain := from.Quantization(), to.Element(); {
	case q == nil:
	case plain.Kind == ir.KindFloat && plain != q.Expressed:
		return op.Errorf("expressed type in quantized type expected to match float type")
	case plain.Kind == ir.KindInt && plain != q.Storage():
		return op.Errorf("storage type in quantized type expected to match integer type")
	}
	return nil
}

func parseQuantType(p ir.Parser, word string) *ir.Type {
	at := p.Offset()
	if word != "uniform" && word != "any" && word != "calibrated" {
		p.FailAt(at, "unknown quantized type %s", word)
	}
	p.Expect("<")
	if word == "calibrated" {
		return parseCalibrated(p)
	}
	q, ok := parseStorage(p)
	if !ok {
		return nil
	}
	if p.Accept(":") || word == "uniform" {
		q.Expressed = parseExpressed(p)
	}
	if word == "any" {
		p.Expect(">")
		return ir.AnyQuant(q)
	}
	if q.Axis = -1; !p.Accept(":") {
		p.Expect(",")
		parseScale(p, &q)
	} else if p.Peek() == '{' {
		return parseBlockwise(p, q)
	} else if q.Axis = p.Int(); q.Axis < 0 {
		p.FailAt(at, "illegal quantized dimension: %d", q.Axis)
	} else {
		p.Expect(",", "{")
		p.List("", "", func() { parseScale(p, &q) })
		p.Expect("}")
	}
	p.Expect(">")
	return q.Type()
}

// parseBlockwise reads the rest of a type that has a scale for each block: "{axis:size, ...}, {{scale, ...}, ...}>".
// Only its storage is understood; it has no Quant.
func parseBlockwise(p ir.Parser, q ir.Quant) *ir.Type {
	open := ir.AnyQuant(q)
	var blocks []string
	p.List("{", "}", func() {
		axis := p.Int()
		p.Expect(":")
		blocks = append(blocks, strconv.Itoa(axis)+":"+strconv.Itoa(p.Int()))
	})
	p.Expect(",")
	storage := strings.TrimSuffix(strings.TrimPrefix(open.String(), "!quant.any"), ">")
	text := []byte("!quant.uniform" + storage + ":{" + strings.Join(blocks, ", ") + "}, ")
	for depth := 0; ; text = append(text, ", "...) {
		for ; depth == 0 || p.Is("{"); depth++ {
			p.Expect("{")
			text = append(text, '{')
		}
		var one ir.Quant
		parseScale(p, &one)
		if text = ir.AppendFloat(text, one.Scales[0], ir.F64); one.ZeroPoints[0] != 0 {
			text = strconv.AppendInt(append(text, ':'), one.ZeroPoints[0], 10)
		}
		for ; depth > 0 && p.Accept("}"); depth-- {
			text = append(text, '}')
		}
		if depth == 0 {
			p.Expect(">")
			return ir.Spelt(string(text)+">", ir.Type{Kind: ir.KindDialect, Name: "quant.uniform", Width: q.Bits, Elem: q.Expressed, Class: open.Class})
		}
		p.Expect(",")
	}
}

// parseStorage reads i8 or u8<1:255>. It declines float storage.
func parseStorage(p ir.Parser) (q ir.Quant, ok bool) {
	at, word := p.Offset(), p.Word()
	if ir.FloatNamed(word) != nil {
		return q, false
	}
	bits, err := strconv.Atoi(strings.TrimLeft(word, "siu"))
	if err != nil || word[0] == 's' && word[1] != 'i' {
		p.FailAt(at, "illegal storage type prefix")
	}
	if bits < 1 || bits > 32 && word != "i64" { // MLIR refuses that too, but 16-bit models have such biases
		p.FailAt(at, "illegal storage type size: %d", bits)
	}
	q.Bits, q.Signed = bits, word[0] != 'u'
	lo, hi := q.FullRange()
	if q.Min, q.Max = lo, hi; p.Accept("<") {
		q.Min = int64(p.Int())
		p.Expect(":")
		q.Max = int64(p.Int())
		p.Expect(">")
	}
	switch {
	case q.Min < lo:
		p.FailAt(at, "illegal storage type minimum: %d", q.Min)
	case q.Max > hi:
		p.FailAt(at, "illegal storage type maximum: %d", q.Max)
	case q.Max <= q.Min:
		p.FailAt(at, "illegal storage min and storage max: (%d:%d)", q.Min, q.Max)
	}
	return q, true
}

func parseExpressed(p ir.Parser) *ir.Type {
	at, t := p.Offset(), p.Type()
	if t.Kind != ir.KindFloat {
		p.FailAt(at, "expressed type must be floating point")
	}
	return t
}

func parseScale(p ir.Parser, q *ir.Quant) {
	at, scale, zeroPoint := p.Offset(), p.Float(), 0
	if !(scale > 0) || math.IsInf(scale, 0) {
		p.FailAt(at, "illegal scale: %g", scale)
	}
	if p.Accept(":") {
		zeroPoint = p.Int()
	}
	q.Scales, q.ZeroPoints = append(q.Scales, scale), append(q.ZeroPoints, int64(zeroPoint))
}

func parseCalibrated(p ir.Parser) *ir.Type {
	at, t := p.Offset(), parseExpressed(p)
	p.Expect("<")
	lo := p.Float()
	p.Expect(":")
	hi := p.Float()
	p.Expect(">", ">")
	if hi <= lo {
		p.FailAt(at, "illegal min and max: (%g:%g)", lo, hi)
	}
	return ir.Calibrated(t, lo, hi)
}
