package filecheck

import (
	"fmt"
	"strings"

	"github.com/assay/assay/filecheck/internal/syntax"
)

// Position is a place in a file. Lines and columns count from 1. As in LLVM, a
// column counts each run of blanks as one unless whitespace is strict.
type Position struct {
	File         string
	Line, Column int
}

func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Excerpt is a line of a file, and a stretch of it that starts at the position.
type Excerpt struct {
	Position
	Text   string // the whole line
	Length int
}

func excerpt(src *syntax.Source, start, end int) Excerpt {
	return excerptOnLine(src, src.LineNumber(start), start, end)
}

func excerptOnLine(src *syntax.Source, number, start, end int) Excerpt {
	line, column := src.Line(start)
	return Excerpt{Position{src.Name, number, column}, line, min(end-start, len(line)-column+1)}
}

// SyntaxError is a fault in the checks or the options.
type SyntaxError struct {
	Excerpt // zero if the fault has no place
	Message string
}

func newSyntaxError(err *syntax.Error) *SyntaxError {
	e := &SyntaxError{Message: err.Message}
	if err.Source != nil {
		e.Excerpt = excerpt(err.Source, err.Offset, err.Offset)
	}
	return e
}

func (e *SyntaxError) Error() string {
	var p printer
	p.syntaxError(e)
	return strings.TrimSuffix(p.String(), "\n")
}

// Failure is a directive that did not hold.
type Failure struct {
	Directive string  // such as "CHECK-NEXT"
	Check     Excerpt // its pattern, or the part at fault
	Message   string  // LLVM's
	Variables []Variable

	// Input is the text that matched where it should not, or else the line that
	// came nearest, or nil. It and the rest are set for the first ten failures.
	Input       *Excerpt
	Differences []Difference // between the pattern and the nearest line
	Cause       string       // what probably went wrong, or ""

	inputRole string    // what the input line is to the check
	searched  []Excerpt // the first lines of the range, if none came near
}

// Variable is a variable or an expression that a pattern uses.
type Variable struct {
	Name, Value string
	Line        int // of the check that captured it, or 0
}

// Difference is a run of words where a line departs from a pattern.
type Difference struct {
	Want, Got string
	Column    int // of Got
}

// Error returns LLVM's one-line diagnostic, then the explanation.
func (f *Failure) Error() string { return Failures{f}.Error() }

// Failures lists the failures of one input in order: each CHECK-LABEL block can have its own.
type Failures []*Failure

// Error explains the first few, within a screen.
func (fs Failures) Error() string {
	var p printer
	p.failures(fs)
	return strings.TrimSuffix(p.String(), "\n")
}

// Unwrap lets [errors.As] find the first [*Failure].
func (fs Failures) Unwrap() []error {
	errs := make([]error, len(fs))
	for i, f := range fs {
		errs[i] = f
	}
	return errs
}
