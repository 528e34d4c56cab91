package passes

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Option declares a pass's option. Its default decides its kind: a bool, an
// int, a float64 or a string. A list is a string with commas.
type Option struct {
	Name    string
	Default any
	Doc     string
	Choices []string // for a string, the values allowed; nil allows any
}

// Step is a pass and the options given to it. Step{Pass: p} has the defaults.
type Step struct {
	Pass  *Pass
	given map[string]any
}

// With returns p with options in MLIR's form: name=value, separated by spaces.
// A value may be within quotes or braces, and a bare name means true.
func (p *Pass) With(options string) (Step, error) {
	step := Step{Pass: p}
	words, err := splitOutside(options, " \t\n")
	if err != nil {
		return step, fmt.Errorf("options of '%s': %w", p.Name, err)
	}
	for _, word := range words {
		name, text, _ := strings.Cut(word, "=")
		opt := p.option(name)
		if opt == nil {
			var names []string
			for _, o := range p.Options {
				names = append(names, o.Name)
			}
			return step, fmt.Errorf("'%s' has no option '%s'%s", p.Name, name, suggestion(name, names))
		}
		value, err := opt.parse(unwrap(text))
		if err != nil {
			return step, fmt.Errorf("option '%s' of '%s': %w", name, p.Name, err)
		}
		step = step.Set(name, value)
	}
	return step, nil
}

func (p *Pass) option(name string) *Option {
	for i := range p.Options {
		if p.Options[i].Name == name {
			return &p.Options[i]
		}
	}
	return nil
}

func (o *Option) parse(text string) (any, error) {
	switch o.Default.(type) {
	case bool:
		if text == "" {
			return true, nil
		}
		return strconv.ParseBool(text)
	case int:
		return strconv.Atoi(text)
	case float64:
		return strconv.ParseFloat(text, 64)
	}
	if o.Choices != nil && !slices.Contains(o.Choices, text) {
		return nil, fmt.Errorf("%q is none of %s", text, strings.Join(o.Choices, ", "))
	}
	return text, nil
}

// Set returns the step with one more option given.
func (s Step) Set(name string, value any) Step {
	given := map[string]any{name: value}
	for k, v := range s.given {
		if k != name {
			given[k] = v
		}
	}
	return Step{s.Pass, given}
}

// Given reports whether an option was set, rather than left at its default.
func (s Step) Given(name string) bool { return s.given[name] != nil }

// option returns the zero value for an option that the pass does not declare,
// so that passes can share rules that only some of them let users tune.
func option[T any](s Step, name string) T {
	value := s.given[name]
	if value == nil {
		if o := s.Pass.option(name); o != nil {
			value = o.Default
		}
	}
	v, _ := value.(T)
	return v
}

// Bool returns the value of an option.
func (s Step) Bool(name string) bool { return option[bool](s, name) }

// Int returns the value of an option.
func (s Step) Int(name string) int { return option[int](s, name) }

// Float returns the value of an option.
func (s Step) Float(name string) float64 { return option[float64](s, name) }

// Str returns the value of an option.
func (s Step) Str(name string) string { return option[string](s, name) }

// List returns the parts of an option between its commas.
func (s Step) List(name string) []string {
	return strings.FieldsFunc(s.Str(name), func(r rune) bool { return r == ',' })
}
