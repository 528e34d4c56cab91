package lit

import "github.com/assay/assay/lit/internal/script"

// Lint says what a dead directive does to a test. lit only carries the setting to its observers.
type Lint string

// The settings of [Lint].
const (
	LintUnset Lint = ""
	LintOff   Lint = "off"
	LintWarn  Lint = "warn"
	LintError Lint = "error"
)

func (l Lint) valid() bool { return l == LintUnset || l == LintOff || l == LintWarn || l == LintError }

// Commands returns the RUN lines of source with the substitutions of the test's
// config and its own DEFINE lines made. Built-in ones, such as %s, stay as they are.
func (t *Test) Commands(source []byte) ([]string, error) {
	parsed, err := script.Parse(source)
	if err != nil {
		return nil, err
	}
	steps, err := t.Config.expand(parsed, func(string) (string, int, error) { return "", 0, nil })
	commands := make([]string, len(steps))
	for i, step := range steps {
		commands[i] = step.Text
	}
	return commands, err
}

// HasRunLine reports whether a file would be a test in a suite without a config.
func HasRunLine(data []byte) bool { return script.HasRunLine(data) }
