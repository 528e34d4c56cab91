package ir

import "fmt"

// Severity is how grave a diagnostic is.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
	Remark
	Note
)

func (s Severity) String() string { return [...]string{"error", "warning", "remark", "note"}[s] }

// Diagnostic is a message about a place. Several are joined with errors.Join.
type Diagnostic struct {
	Severity Severity
	Loc      Loc
	Message  string
	Notes    []*Diagnostic
}

// Error returns "file:line:column: error: message".
func (d *Diagnostic) Error() string {
	text := d.Severity.String() + ": " + d.Message
	if s := d.Loc.Source; s != nil {
		line, column := s.Position(d.Loc.Offset)
		return fmt.Sprintf("%s:%d:%d: %s", s.Name, line, column, text)
	} else if at := d.Loc.Given; at != nil && at.Kind == FileLocation && at.Line == 0 && at.Name != "" {
		return at.Name + ": " + text // of a whole file
	}
	return text
}

// WithNote adds a note, and returns d.
func (d *Diagnostic) WithNote(at Loc, format string, args ...any) *Diagnostic {
	d.Notes = append(d.Notes, &Diagnostic{Severity: Note, Loc: at, Message: fmt.Sprintf(format, args...)})
	return d
}

// Errorf returns an error at l.
func (l Loc) Errorf(format string, args ...any) *Diagnostic {
	return &Diagnostic{Loc: l, Message: fmt.Sprintf(format, args...)}
}

// Errorf returns an error at op that starts with "'NAME' op ".
func (op *Op) Errorf(format string, args ...any) error {
	return op.Loc.Errorf("'%s' op %s", op.Def.Name, fmt.Sprintf(format, args...))
}

// Diagnostics returns the diagnostics that an error, joined or not, consists of.
// Any other error becomes one that has no place.
func Diagnostics(err error) []*Diagnostic {
	switch e := err.(type) {
	case nil:
		return nil
	case *Diagnostic:
		return []*Diagnostic{e}
	case interface{ Unwrap() []error }:
		var all []*Diagnostic
		for _, part := range e.Unwrap() {
			all = append(all, Diagnostics(part)...)
		}
		return all
	}
	return []*Diagnostic{{Message: err.Error()}}
}
