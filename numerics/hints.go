package numerics

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/ir"
)

// Hint is what a test's comments say of one function:
//
//	// numerics: skip -- REASON
//	// numerics: range [%ARG] LOW HIGH -- REASON
//	// numerics: tolerance [rel=X] [abs=Y] -- REASON
//
// A comment speaks of the function that it is in, or else of the next one.
type Hint struct {
	Skip               bool
	Ranges             []Range
	Relative, Absolute float64 // allowed besides the measured noise
	Reason             string
}

// Range bounds an argument, or all of them if Arg is -1.
type Range struct {
	Arg    int
	Lo, Hi float64
}

func (h Hint) rangeOf(arg int) (Range, bool) {
	for _, want := range [...]int{arg, -1} {
		if i := slices.IndexFunc(h.Ranges, func(r Range) bool { return r.Arg == want }); i >= 0 {
			return h.Ranges[i], true
		}
	}
	return Range{}, false
}

const hintMark = "// numerics:"

// ReadHints returns, by function name, the hints in the text that a module was parsed from.
func ReadHints(module *ir.Op) (map[string]Hint, error) {
	var hints map[string]Hint
	from := -1
	for _, fn := range module.Functions() {
		blocks := fn.Regions[0].Blocks
		source, last := fn.Loc.Source, blocks[len(blocks)-1].Last()
		if source == nil || last == nil || last.Loc.Source != source {
			continue
		}
		if from < 0 {
			from = chunkStart(source.Text, fn.Loc.Offset)
		}
		for from < last.Loc.Offset {
			i := bytes.Index(source.Text[from:last.Loc.Offset], []byte(hintMark))
			if i < 0 {
				from = last.Loc.Offset
				break
			}
			at := ir.Loc{Source: source, Offset: from + i}
			from += i + len(hintMark)
			line, _, _ := bytes.Cut(source.Text[from:], []byte("\n"))
			hint := hints[fn.Symbol()]
			if err := hint.parse(string(line), fn); err != nil {
				return nil, at.Errorf("bad numerics comment: %v", err)
			}
			if hints == nil {
				hints = map[string]Hint{}
			}
			hints[fn.Symbol()] = hint
		}
	}
	return hints, nil
}

// chunkStart returns where the part of a split file that holds offset begins.
func chunkStart(text []byte, offset int) int {
	return max(0, bytes.LastIndex(text[:offset], []byte("// -----")))
}

func (h *Hint) parse(line string, fn *ir.Op) error {
	what, reason, _ := strings.Cut(line, " -- ")
	words := strings.Fields(what)
	if h.Reason = strings.TrimSpace(reason); h.Reason == "" || len(words) == 0 {
		return errors.New("expected skip, range or tolerance, then ' -- ' and a reason")
	}
	switch verb, args := words[0], words[1:]; {
	case verb == "skip" && len(args) == 0:
		h.Skip = true
		return nil
	case verb == "range" && (len(args) == 2 || len(args) == 3):
		return h.parseRange(args, fn)
	case verb == "tolerance" && len(args) > 0:
		return h.parseTolerance(args)
	}
	return fmt.Errorf("expected 'skip', 'range [%%ARG] LOW HIGH' or 'tolerance rel=X abs=Y', but got %q", strings.TrimSpace(what))
}

func (h *Hint) parseRange(args []string, fn *ir.Op) error {
	r := Range{Arg: -1}
	if len(args) == 3 {
		if r.Arg = slices.Index(argumentNames(fn), args[0]); r.Arg < 0 {
			return fmt.Errorf("@%s has no argument %s", fn.Symbol(), args[0])
		}
		args = args[1:]
	}
	var errLo, errHi error
	r.Lo, errLo = strconv.ParseFloat(args[0], 64)
	r.Hi, errHi = strconv.ParseFloat(args[1], 64)
	if errLo != nil || errHi != nil || !(r.Lo <= r.Hi) {
		return fmt.Errorf("%s to %s is no range of numbers", args[0], args[1])
	}
	h.Ranges = append(h.Ranges, r)
	return nil
}

func (h *Hint) parseTolerance(args []string) error {
	for _, arg := range args {
		name, text, _ := strings.Cut(arg, "=")
		x, err := strconv.ParseFloat(text, 64)
		switch ok := err == nil && x >= 0; {
		case ok && name == "rel":
			h.Relative = x
		case ok && name == "abs":
			h.Absolute = x
		default:
			return fmt.Errorf("expected rel=NUMBER or abs=NUMBER, but got %q", arg)
		}
	}
	return nil
}

// argumentNames returns the names that a function's text gives its arguments, or else %arg0 and so on.
func argumentNames(fn *ir.Op) []string {
	names := make([]string, len(fn.Body().Args))
	for i, at := range fn.Body().ArgLocs {
		names[i] = "%arg" + strconv.Itoa(i)
		if at.Source == nil {
			continue
		}
		if text := at.Source.Text[at.Offset:]; bytes.HasPrefix(text, []byte("%")) {
			names[i] = string(text[:max(1, bytes.IndexAny(text, ": \t\r\n"))])
		}
	}
	return names
}
