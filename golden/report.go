package golden

import (
	"fmt"
	"strings"
)

// Kind says what happened to a part of the golden file.
type Kind byte

// The kinds of difference, as a report marks them.
const (
	Changed Kind = '~'
	Added   Kind = '+'
	Removed Kind = '-'
)

// Difference is one entry of a [Report]. A change reads from the golden to the new file.
type Difference struct {
	Kind Kind
	Path string // as Options.Ignore takes it; empty for a text file, whose Text is a unified diff
	Text string
}

func (d Difference) String() string {
	if d.Path == "" {
		return strings.TrimSuffix(d.Text, "\n")
	}
	return fmt.Sprintf("%c %s: %s", d.Kind, d.Path, d.Text)
}

// Report is the outcome of a comparison.
type Report struct {
	Got, Golden string // the files' names
	Differences []Difference
	Notes       []string // what could not be compared in full, and why
	Updated     bool     // the golden file was rewritten
}

// Equal reports whether no difference was found.
func (r *Report) Equal() bool { return len(r.Differences) == 0 }

// shownByDefault is how many differences fit on a screen.
const shownByDefault = 30

// String returns the report as lines of text, cut to about a screen. It is empty if there is nothing to say.
func (r *Report) String() string { return r.format(shownByDefault) }

func (r *Report) format(limit int) string {
	var b strings.Builder
	switch n := len(r.Differences); {
	case r.Updated:
		fmt.Fprintf(&b, "wrote %s\n", r.Golden)
	case n == 1:
		fmt.Fprintf(&b, "%s differs from %s:\n", r.Got, r.Golden)
	case n > 1:
		fmt.Fprintf(&b, "%s differs from %s in %d places:\n", r.Got, r.Golden, n)
	}
	for i, d := range r.Differences {
		if i == limit {
			fmt.Fprintf(&b, "  ... and %d more\n", len(r.Differences)-limit)
			break
		}
		if d.Path != "" {
			b.WriteString("  ")
		}
		fmt.Fprintln(&b, d)
	}
	for _, note := range r.Notes {
		fmt.Fprintf(&b, "note: %s\n", note)
	}
	return b.String()
}
