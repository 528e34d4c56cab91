package lit

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/assay/assay/lit/internal/script"
	"github.com/assay/assay/lit/shell"
)

const (
	// maxTranscript bounds the output kept of all a test's commands but the last few.
	maxTranscript = 1 << 20
	// briefLines and briefWidth bound the output shown with a failure.
	briefLines, briefWidth = 40, 400
)

// transcript is what a script ran and what that printed.
type transcript struct {
	entries []entry
	size    int
	trimmed int // entries before this have lost their output
}

// entry is a RUN line or, if it has args, one of its commands.
type entry struct {
	line                     script.Step
	args                     []string
	output, errors           string
	status                   int
	failed, crashed, negated bool
}

func (t *transcript) begin(line script.Step) { t.entries = append(t.entries, entry{line: line}) }

func (t *transcript) add(c *shell.Command) {
	t.entries = append(t.entries, entry{
		args: c.Args, output: c.Output, errors: c.Errors,
		status: c.Status, failed: c.Failed, crashed: c.Crashed, negated: c.Negated,
	})
	for t.size += len(c.Output) + len(c.Errors); t.size > maxTranscript; t.trimmed++ {
		old := &t.entries[t.trimmed]
		t.size -= len(old.output) + len(old.errors)
		old.output, old.errors = "", ""
	}
}

// culprit returns the first command of the last line that failed, or nil. What
// comes after it in a pipeline mostly fails for want of input; but a broken
// pipe is the reader's doing.
func (t *transcript) culprit() (first *entry) {
	for i := len(t.entries) - 1; i >= 0 && t.entries[i].args != nil; i-- {
		if e := &t.entries[i]; e.failed && (first == nil || !strings.HasSuffix(e.errors, "broken pipe\n")) {
			first = e
		} else if first != nil {
			break
		}
	}
	return first
}

// failure says in a few words why the last line failed.
func (t *transcript) failure() string {
	e := t.culprit()
	switch {
	case e == nil:
		return ""
	case e.crashed:
		return filepath.Base(e.args[0]) + " crashed"
	case e.negated:
		return fmt.Sprintf("%s exited with status %d, which is not what \"not\" expects", filepath.Base(e.args[0]), e.status)
	}
	return fmt.Sprintf("%s exited with status %d", filepath.Base(e.args[0]), e.status)
}

// details returns a line, and as much of what its failing command printed as fits a screen.
func (t *transcript) details(line script.Step) string {
	text := "$ " + line.Text + "\n"
	if e := t.culprit(); e != nil && e.errors != "" {
		text += e.errors
	} else if e != nil {
		text += e.output
	}
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	if extra := len(lines) - briefLines; extra > 1 {
		lines = append(lines[:briefLines], fmt.Sprintf("[%d more lines; -v shows them]", extra))
	}
	for i, l := range lines {
		if i > 0 && len(l) > briefWidth {
			lines[i] = strings.ToValidUTF8(l[:briefWidth], "") + "..."
		}
	}
	return "  " + strings.Join(lines, "\n  ")
}

func (t *transcript) String() string {
	var b strings.Builder
	for _, e := range t.entries {
		if e.args == nil {
			fmt.Fprintf(&b, "# RUN: at line %d\n%s\n", e.line.Line, e.line.Text)
			continue
		}
		fmt.Fprintf(&b, "# executed command: %s\n", shell.Join(e.args))
		writeStream(&b, "stdout", e.output)
		writeStream(&b, "stderr", e.errors)
		if e.failed {
			fmt.Fprintf(&b, "# error: command failed with exit status: %d\n", e.status)
		}
	}
	return b.String()
}

func writeStream(b *strings.Builder, name, text string) {
	if text == "" {
		return
	}
	fmt.Fprintf(b, "# .---command %s------------\n", name)
	for line := range strings.Lines(text) {
		b.WriteString("# | " + strings.TrimSuffix(line, "\n") + "\n")
	}
	b.WriteString("# `-----------------------------\n")
}
