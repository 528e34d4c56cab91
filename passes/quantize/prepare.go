package quantize

import (
	"slices"

	"github.com/assay/assay/dialect/quantfork"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/canonical"
	"github.com/assay/assay/passes/rewrite"
)

// Prepare is -tfl-prepare-quantize.
var Prepare = &passes.Pass{
	Name: "tfl-prepare-quantize",
	Doc:  "turn recorded ranges into quantize and dequantize pairs, and propagate their scales",
	Options: []passes.Option{
		{Name: "quantize-signed", Default: false, Doc: "use signed storage"},
		{Name: "activation-number-of-bits", Default: 8, Doc: "8 or 16"},
		{Name: "post-training-quantize", Default: false, Doc: "the ranges come from calibration"},
		{Name: "disable-per-channel", Default: false, Doc: "give weights one scale"},
		{Name: "disable-per-channel-for-dense-layers", Default: false, Doc: "give the weights of fully_connected one scale"},
		{Name: "legacy-float-scale", Default: false, Doc: "work scales out in single precision"},
		{Name: "quantize-allowlist", Default: "", Doc: "functions whose float arguments lie in [0, 255]"},
		{Name: "disable-set-input-nodes-quantization-params", Default: false, Doc: "give arguments no range"},
		{Name: "qdq-conversion-mode", Default: "None", Choices: []string{"None", "Static", "Dynamic", "Strict"}, Doc: "unless None, the model's own pairs are complete, and no fixed range is added"},
	},
	Run: prepare,
}

var (
	// The rules that read statistics come before the one that spends them.
	beforeStats = &rewrite.Set{Rules: [][]rewrite.Rule{canonical.PlainConstants, {
		{Name: "unsigned-to-signed", Root: tfl.Quantize, Apply: unsignedToSigned},
		{Name: "prepare-lstm", Roots: []*ir.OpDef{tfl.LSTM, tfl.UnidirectionalSequenceLSTM}, Apply: prepareLSTM},
		{Name: "prepare-svdf", Root: tfl.SVDF, Apply: prepareSVDF},
	}}}
	fromStats = &rewrite.Set{Rules: [][]rewrite.Rule{{
		{Name: "stats-to-pair", Root: quantfork.Stats, Apply: statsToPair},
	}}}
)

func prepare(c *passes.Context, fn *ir.Op) error {
	if bits := c.Int("activation-number-of-bits"); bits != 8 && bits != 16 {
		return fn.Loc.Errorf("activation-number-of-bits must be 8 or 16, not %d", bits)
	}
	calibrated := c.Bool("post-training-quantize")
	if calibrated {
		dropImpliedStats(fn)
	} else if !c.Bool("disable-set-input-nodes-quantization-params") && slices.Contains(c.List("quantize-allowlist"), fn.Symbol()) {
		rangeArguments(fn, activations(c).over(oneRange(0, 255)))
	}
	// A program that shows no sign of being meant for quantization keeps its float weights.
	measure := calibrated || c.Bool("quantize-signed") || c.Str("quantize-allowlist") != ""
	for op := range fn.Body().Ops() {
		measure = measure || op.Is(tfl.Dequantize, quantfork.DCast)
	}
	if err := beforeStats.Greedily(c, fn); err != nil {
		return err
	}
	if err := fromStats.Greedily(c, fn); err != nil {
		return err
	}
	returnDequantized(fn)
	propagate(c, fn, measure)
	return nil
}

// activations is how values that are not weights are stored. 16-bit kernels need a zero point of 0.
func activations(c *passes.Context) scheme {
	bits := c.Int("activation-number-of-bits")
	return scheme{bits: bits, signed: c.Bool("quantize-signed"), symmetric: bits == 16, legacy: c.Bool("legacy-float-scale")}
}

func rangeArguments(fn *ir.Op, elem *ir.Type) {
	b := new(ir.Builder).AtStart(fn.Body())
	for _, arg := range fn.Body().Args {
		if b.Loc = arg.Loc(); isFloat(arg) && onlyUser(arg, tfl.Quantize) == nil {
			arg.Interpose(func() *ir.Value { return newPair(b, arg, elem, false) })
		}
	}
}

// unsignedToSigned gives a pair signed storage that stands for the same numbers.
func unsignedToSigned(r *rewrite.Rewriter, op *ir.Op) bool {
	q := op.Type().Quantization()
	if q == nil || q.Signed || !r.Ctx.Bool("quantize-signed") ||
		slices.ContainsFunc(op.Out(0).Users(), func(user *ir.Op) bool { return !user.Is(tfl.Dequantize) }) {
		return false
	}
	return r.ReplaceWith(op, newQuantize(&r.Builder, op.In(0), withSign(*q, true), isVolatile(op)))
}

// returnDequantized returns a value's pair in place of the value, if those are
// its only uses: otherwise its op could not be quantized.
func returnDequantized(fn *ir.Op) {
	ret := fn.Body().Last()
	for i, v := range ret.Ins() {
		users := slices.DeleteFunc(v.Users(), func(user *ir.Op) bool { return user == ret })
		if v.Op() == nil || len(users) != 1 || !users[0].Is(tfl.Quantize) {
			continue
		}
		if dq := onlyUser(users[0].Out(0), tfl.Dequantize); dq != nil && dq.Type() == v.Type && dq.Block() == ret.Block() {
			ret.SetIn(i, dq.Out(0))
		}
	}
}
