package irparse

import (
	"bytes"
	"strings"

	"github.com/assay/assay/ir"
)

// Explain returns the diagnostics in an error, and their notes, each with its source line and a caret.
func Explain(err error) string {
	var b strings.Builder
	for _, report := range ir.Diagnostics(err) {
		for _, d := range append([]*ir.Diagnostic{report}, report.Notes...) {
			if b.WriteString(d.Error() + "\n"); d.Loc.Source != nil {
				b.WriteString(excerpt(d.Loc.Source.Text, d.Loc.Offset))
			}
		}
	}
	return b.String()
}

// excerpt shows a place within its line; a line of weights may be megabytes long.
func excerpt(text []byte, at int) string {
	const reach = 200
	before, after := text[max(at-reach, 0):at], text[at:min(at+reach, len(text))]
	if at == 0 && bytes.IndexByte(after, 0) >= 0 {
		return "" // the file is not text
	}
	lead, trail := "", ""
	if i := bytes.LastIndexByte(before, '\n'); i >= 0 {
		before = before[i+1:]
	} else if at > reach {
		lead = "..."
	}
	if i := bytes.IndexAny(after, "\r\n"); i >= 0 {
		after = after[:i]
	} else if at+reach < len(text) {
		trail = "..."
	}
	printable := func(r rune) rune {
		if r < ' ' && r != '\t' || r == 0x7F {
			return '?'
		}
		return r
	}
	blank := func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}
	lead += string(before)
	return strings.Map(printable, lead+string(after)+trail) + "\n" + strings.Map(blank, lead) + "^\n"
}
