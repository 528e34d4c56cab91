package lit

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay/assay/lit/internal/script"
)

func (c *Config) expand(s *script.Script, builtin func(string) (string, int, error)) ([]script.Step, error) {
	var preamble []script.Step
	for _, text := range c.preamble {
		preamble = append(preamble, script.Step{Keyword: script.Run, Text: text})
	}
	expander := script.Expander{Substitutions: c.substitutions, Features: c.Features, Rounds: c.rounds, Builtin: builtin}
	return expander.Expand(slices.Concat(preamble, s.Steps))
}

// expand returns the script's command lines.
func (t *testRun) expand(s *script.Script) ([]script.Step, error) {
	lines, err := t.Config.expand(s, t.builtin)
	if t.Config.Python && slices.ContainsFunc(lines, func(line script.Step) bool { return strings.Contains(line.Text, "Output") }) {
		_ = os.MkdirAll(filepath.Join(t.execDir(), "Output"), 0o777) // lit always makes it; a test that needs it will fail
	}
	return lines, err
}

// execDir is the folder that the script starts in.
func (t *Test) execDir() string {
	if t.Suite.ExecRoot == "" {
		return filepath.Dir(t.Path)
	}
	return filepath.Dir(filepath.Join(t.Suite.ExecRoot, t.Name))
}

// builtin is a [script.Expander]'s Builtin.
func (t *testRun) builtin(text string) (value string, length int, err error) {
	for _, fixed := range [...][2]string{
		{"{pathsep}", string(filepath.ListSeparator)},
		{"{fs-sep}", string(filepath.Separator)},
		{"{fs-src-root}", filepath.VolumeName(t.Path) + string(filepath.Separator)},
		{"{fs-tmp-root}", filepath.VolumeName(cmp.Or(t.Suite.ExecRoot, t.Path)) + string(filepath.Separator)},
		{"basename_t", filepath.Base(t.Path)},
		{"{t:stem}", filepath.Base(t.Path)},
		{"{s:basename}", filepath.Base(t.Path)},
	} {
		if strings.HasPrefix(text, fixed[0]) {
			return fixed[1], len(fixed[0]), nil
		}
	}
	if strings.HasPrefix(text, "{root}") && !t.Config.Python {
		return t.Suite.SourceRoot, len("{root}"), nil
	}
	for _, form := range pathForms {
		rest, found := strings.CutPrefix(text, form.before)
		if !found || rest == "" || !strings.Contains("sSptT", rest[:1]) || !strings.HasPrefix(rest[1:], form.after) {
			continue
		}
		switch rest[0] {
		case 's':
			value = t.SourcePath
		case 'S', 'p':
			value = filepath.Dir(t.Path)
		case 't':
			value, err = t.temp()
		default:
			err = errors.New("%T is not supported; make a folder with mkdir %t")
		}
		return form.shape(value), len(form.before) + 1 + len(form.after), err
	}
	return "", 0, nil
}

// pathForms are the ways to spell %s, %S, %p and %t.
var pathForms = [...]struct {
	before, after string
	shape         func(string) string
}{
	{"", "", func(p string) string { return p }},
	{"/", "", filepath.ToSlash},
	{"/e", "", func(p string) string { return strings.ReplaceAll(p, `\`, `\\\\\\\\`) }},
	{":", "", func(p string) string {
		return strings.TrimPrefix(strings.Replace(filepath.ToSlash(p), ":/", "/", 1), "/")
	}},
	{"{", ":real}", realPath},
	{"{/", ":real}", func(p string) string { return filepath.ToSlash(realPath(p)) }},
	{"{/", ":regex_replacement}", func(p string) string {
		return strings.NewReplacer("@", `\@`, "&", `\&`).Replace(filepath.ToSlash(p))
	}},
}

// realPath resolves links, in a path whose last part need not exist.
func realPath(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(dir, filepath.Base(path))
	}
	return path
}

// temp returns %t, and makes its folder. That is lit's Output folder if the
// config is Python or names a place, and otherwise a fresh one in the cache.
func (t *testRun) temp() (string, error) {
	if t.tempPath != "" {
		return t.tempPath, nil
	}
	dir := filepath.Join(t.execDir(), "Output")
	if t.Suite.ExecRoot != "" {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return "", err
		}
	} else if !t.Config.Python || os.MkdirAll(dir, 0o777) != nil {
		var err error
		if dir, err = t.scratchDir(); err != nil {
			return "", err
		}
	}
	t.tempPath = filepath.Join(dir, filepath.Base(t.Path)+".tmp")
	return t.tempPath, nil
}
