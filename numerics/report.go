package numerics

import (
	"fmt"
	"strings"

	"github.com/assay/assay/tensor"
)

// Line returns where the original function starts, or 0 if it was not read from text.
func (r Result) Line() int {
	if r.Loc.Source == nil {
		return 0
	}
	line, _ := r.Loc.Source.Position(r.Loc.Offset)
	return line
}

// String describes the result, without its place. A difference takes a few lines, and is a whole bug report.
func (r Result) String() string {
	switch r.Outcome {
	case Unchanged:
		return fmt.Sprintf("@%s is unchanged", r.Function)
	case Agrees:
		if r.Trials == 1 {
			return fmt.Sprintf("@%s agrees on one input", r.Function)
		}
		return fmt.Sprintf("@%s agrees on %d inputs", r.Function, r.Trials)
	case Unchecked:
		return strings.TrimSuffix(fmt.Sprintf("@%s is unchecked: %s (%s)", r.Function, r.Reason, r.Detail), " ()")
	}
	var b strings.Builder
	fmt.Fprintf(&b, "@%s computes something else", r.Function)
	r.Difference.describe(&b)
	return b.String()
}

// maxShownInputs keeps a report within a screen.
const maxShownInputs = 8

func (d *Difference) describe(b *strings.Builder) {
	row := func(label, format string, args ...any) {
		fmt.Fprintf(b, "\n  %-9s %s", label, fmt.Sprintf(format, args...))
	}
	if d.Pass != "" {
		fmt.Fprintf(b, " after %s", d.Pass)
	}
	if d.Rule != "" {
		row("rule", "%s", d.Rule)
	}
	for i, name := range argumentNames(d.original) {
		if i == maxShownInputs {
			row("input", "and %d more", len(d.Inputs)-i)
			break
		}
		row("input", "%s = %s", name, show(d.Inputs[i]))
	}
	before := d.Before[max(0, d.Result)]
	row("before", "%s", show(before))
	if d.Failure != nil {
		row("after", "fails: %v", d.Failure)
		return
	}
	after := d.After[d.Result]
	row("after", "%s", show(after))
	count := len(d.original.Signature().Out)
	which := fmt.Sprintf("result %d", d.Result%count)
	if d.Result >= count {
		which += " of a second call"
	}
	switch {
	case before == nil || after == nil:
	case d.Element < 0:
		row("parts at", "the shape of %s: %v before, %v after", which, before.Shape, after.Shape)
	case before.Len() > 1 || len(d.Before) > 1:
		row("parts at", "%s, index %v: %s before, %s after", which, before.Index(d.Element),
			dequantized(before).ElementString(d.Element), dequantized(after).ElementString(d.Element))
	}
}

// shownElements is how much of a tensor a report prints.
const shownElements = 16

func show(t *tensor.Tensor) string {
	if t == nil {
		return "none"
	}
	t = dequantized(t)
	text := t.Format(shownElements)
	if t.Len() <= shownElements {
		return text
	}
	if i, ok := onlyNonzero(t); ok && i < 0 {
		return "zeros of " + t.Describe()
	} else if ok {
		return fmt.Sprintf("zeros of %s, but %s at %v", t.Describe(), t.ElementString(i), t.Index(i))
	}
	return text + " of " + t.Describe()
}

// onlyNonzero reports whether at most one element is not zero, and which; -1 for none.
func onlyNonzero(t *tensor.Tensor) (at int, ok bool) {
	at = -1
	for i := range t.Len() {
		if t.DType == tensor.String || t.Complex(i) != 0 && at >= 0 {
			return 0, false
		} else if t.Complex(i) != 0 {
			at = i
		}
	}
	return at, true
}

func dequantized(t *tensor.Tensor) *tensor.Tensor {
	if t.Quant == nil {
		return t
	}
	reals := tensor.New(tensor.F32, t.Shape...)
	for i := range t.Len() {
		reals.SetFloat(i, t.Real(i))
	}
	return reals
}
