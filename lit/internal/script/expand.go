package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/lit/shell"
)

// Substitution replaces text in RUN lines.
type Substitution struct {
	Pattern     string // as its author wrote it
	Literal     string // text that every match holds
	Replacement string
	// Replace, if set, rewrites a line that holds Literal. Otherwise Literal
	// itself is replaced by Replacement.
	Replace func(line string) (string, error)
}

// Expander turns steps into command lines.
type Expander struct {
	Substitutions []Substitution // applied in order, before the built-in ones
	Features      []string
	// Rounds, if not negative, is how often a line may be expanded again until it stops changing.
	Rounds int
	// Builtin returns the value of the built-in substitution that text starts
	// with, just after its "%", and the length of its name; 0 if there is none.
	Builtin func(text string) (value string, length int, err error)
}

// percent stands for "%%" while a line is expanded. No command can hold this byte.
const percent = "\x00"

const maxSubstitutions = 2000

var errTooLong = errors.New("the script is longer than 16 MiB after substitution")

// Expand returns the RUN steps with their substitutions made.
func (e Expander) Expand(steps []Step) ([]Step, error) {
	var lines []Step
	size := 0
	for _, step := range steps {
		var err error
		if step.Keyword == Run {
			step.Text, err = e.line(step.Text)
			lines = append(lines, step)
			if size += len(step.Text); size > shell.MaxLine {
				err = errTooLong
			}
		} else {
			err = e.define(step)
		}
		if err != nil {
			return nil, &Error{step.Line, err.Error()}
		}
	}
	return lines, nil
}

func (e *Expander) define(step Step) error {
	name, value, found := strings.Cut(step.Text, "=")
	name = strings.TrimSpace(name)
	if !found || !validName(name) {
		return fmt.Errorf(`expected %s %%{name} = value, where name holds letters, digits, ":", "-" or "_"`, step.Keyword)
	}
	defined := Substitution{Pattern: name, Literal: name, Replacement: strings.TrimSpace(value)}
	mentions := func(s Substitution) bool { return strings.Contains(s.Pattern, name) }
	if len(e.Substitutions) >= maxSubstitutions {
		return fmt.Errorf("there are more than %d substitutions", maxSubstitutions)
	}
	i := slices.IndexFunc(e.Substitutions, mentions)
	_, builtin, _ := e.Builtin(name[1:])
	switch {
	case step.Keyword == define && (i >= 0 || builtin > 0):
		return fmt.Errorf("%s is already defined; REDEFINE: changes it", name)
	case step.Keyword == define:
		e.Substitutions = slices.Concat([]Substitution{defined}, e.Substitutions)
	case i < 0 && builtin > 0:
		e.Substitutions = append(slices.Clip(e.Substitutions), defined)
	case i < 0:
		return fmt.Errorf("%s is not defined; DEFINE: defines it", name)
	case e.Substitutions[i].Pattern != name || slices.ContainsFunc(e.Substitutions[i+1:], mentions):
		return fmt.Errorf("%s is part of the pattern of another substitution", name)
	default:
		e.Substitutions = slices.Clone(e.Substitutions)
		e.Substitutions[i] = defined
	}
	return nil
}

func validName(name string) bool {
	inner, opened := strings.CutPrefix(name, "%{")
	inner, closed := strings.CutSuffix(inner, "}")
	return opened && closed && inner != "" && !strings.ContainsAny(inner[:1], "-:0123456789") &&
		!strings.ContainsFunc(inner, func(r rune) bool {
			return r >= 0x80 || !isAlphanumeric(byte(r)) && !strings.ContainsRune("-_:", r)
		})
}

func (e *Expander) line(text string) (string, error) {
	if strings.Contains(text, percent) {
		return "", errors.New("the line holds a NUL byte")
	}
	text, err := e.once(text)
	for round := 0; err == nil && e.Rounds >= 0; round++ {
		previous := text
		if text, err = e.once(text); text == previous {
			break
		}
		if round >= e.Rounds && err == nil {
			err = fmt.Errorf("substitution does not end within recursiveExpansionLimit = %d", e.Rounds)
		}
	}
	return strings.ReplaceAll(text, percent, "%"), err
}

func (e *Expander) once(text string) (string, error) {
	text = strings.ReplaceAll(text, "%%", percent)
	text, rest, err := e.conditionals(text, 0)
	if text += rest; err != nil {
		return "", err
	}
	for _, s := range e.Substitutions {
		switch count := strings.Count(text, s.Literal); {
		case count == 0:
		case s.Replace != nil:
			if text, err = s.Replace(text); err != nil {
				return "", err
			}
		case len(text)+count*len(s.Replacement) > shell.MaxLine:
			return "", errTooLong
		default:
			text = strings.ReplaceAll(text, s.Literal, s.Replacement)
		}
		text = strings.ReplaceAll(text, "%%", percent)
	}
	return e.builtins(strings.TrimSpace(text))
}

// conditionals expands "%if C %{ A %} %else %{ B %}". Inside braces it stops
// at the one that closes them, and returns what follows it too.
func (e *Expander) conditionals(text string, depth int) (expanded, rest string, err error) {
	if depth > MaxNesting {
		return "", "", fmt.Errorf("%%if is nested more than %d deep", MaxNesting)
	}
	var done strings.Builder
	for at := 0; ; at++ {
		i := strings.IndexByte(text[at:], '%')
		if i < 0 && depth > 0 {
			return "", "", errors.New("a branch of %if has no %}")
		} else if i < 0 {
			return done.String(), text, nil
		}
		at += i
		if depth > 0 && strings.HasPrefix(text[at:], "%}") {
			return done.String() + text[:at], text[at+2:], nil
		}
		if strings.HasPrefix(text[at:], "%if ") {
			done.WriteString(text[:at])
			if expanded, text, err = e.conditional(text[at+len("%if "):], depth); err != nil {
				return "", "", err
			}
			done.WriteString(expanded)
			at = -1
		}
	}
}

func (e *Expander) conditional(text string, depth int) (chosen, rest string, err error) {
	condition, text, found := strings.Cut(text, "%{")
	if !found {
		return "", "", errors.New("%if has no %{")
	}
	holds, err := Evaluate(condition, e.Features)
	if err != nil {
		return "", "", err
	}
	var otherwise string
	if chosen, text, err = e.conditionals(text, depth+1); err != nil {
		return "", "", err
	}
	if after, found := strings.CutPrefix(strings.TrimSpace(text), "%else"); found {
		if text, found = strings.CutPrefix(strings.TrimSpace(after), "%{"); !found {
			return "", "", errors.New("%else has no %{")
		}
		otherwise, text, err = e.conditionals(text, depth+1)
	}
	if !holds {
		chosen = otherwise
	}
	return chosen, text, err
}

// builtins makes the built-in substitutions. It follows the line's quotes and
// escapes each value to suit, so that a path with spaces stays one word.
func (e *Expander) builtins(text string) (string, error) {
	out := make([]byte, 0, len(text)+256)
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && quote != '\'' && i+1 < len(text) && text[i+1] != '%':
			out = append(out, c)
			i++
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case c == '%':
			value, length, err := e.Builtin(text[i+1:])
			if err != nil {
				return "", err
			}
			if length > 0 {
				if out = append(out, strings.ReplaceAll(shell.Escape(value, quote), "%", percent)...); len(out) > shell.MaxLine {
					return "", errTooLong
				}
				i += length
				continue
			}
		}
		out = append(out, text[i])
	}
	return string(out), nil
}
