package lit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/assay/assay/lit/internal/script"
	"github.com/assay/assay/lit/shell"
	"github.com/assay/assay/tool"
)

// Suite is a tree of tests under one config.
type Suite struct {
	Name       string
	SourceRoot string
	ExecRoot   string // where tests run and %t is; empty unless the config names a place

	dir     string // of its config
	configs map[string]*Config
}

// Config holds the settings of one folder of a suite, with the run's [Options] applied.
type Config struct {
	Python          bool     // it comes from a Python config; otherwise the suite is native
	Files           []string // the config files that made it
	Features        []string
	Environ         []string
	Timeout         time.Duration
	BuiltinCompiler bool
	Numerics        Numerics
	Lint            Lint
	Compilers       []string

	suffixes, excludes []string
	substitutions      []script.Substitution
	rounds             int // see script.Expander
	retries            int
	pipefail           bool
	unsupported        bool
	bash               bool

	// Python configs only.
	pythonID      int
	preamble      []string
	limitTo       []string      // only tests that require one of these features run
	standalone    bool          // tests are named, not found
	foreignFormat string        // a test format that cannot be run
	updaters      []string      // names of Python functions that update tests
	turns         chan struct{} // bounds how many tests of a parallelism group run at once
}

// Updaters names the Python functions that the config offers for updating tests. None can be run.
func (c *Config) Updaters() []string { return c.updaters }

// settings is a lit.toml file. Releases may add keys, but never drop or reinterpret one.
type settings struct {
	Name            string            `toml:"name"`
	ExecRoot        string            `toml:"exec_root"`
	Suffixes        []string          `toml:"suffixes"`
	Excludes        []string          `toml:"excludes"`
	Features        []string          `toml:"features"`
	Path            []string          `toml:"path"`
	Substitutions   map[string]string `toml:"substitutions"`
	Environment     map[string]string `toml:"environment"`
	Timeout         *float64          `toml:"timeout"`
	Retries         *uint16           `toml:"retries"`
	Shell           string            `toml:"shell"`
	Pipefail        *bool             `toml:"pipefail"`
	Unsupported     *bool             `toml:"unsupported"`
	BuiltinCompiler *bool             `toml:"builtin_compiler"`
	Numerics        Numerics          `toml:"numerics"`
	Lint            Lint              `toml:"lint"`
	Compilers       []string          `toml:"compilers"`

	file string
}

func (r *Runner) readSettings(file string) (*settings, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	s := &settings{file: file}
	err = toml.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff")))).DisallowUnknownFields().Decode(s)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return nil, fmt.Errorf("%s:%d: %s", r.Rel(file), line, unknownKey(strings.Join(unknown.Errors[0].Key(), ".")))
	}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		return nil, fmt.Errorf("%s:%d: %w\n%s", r.Rel(file), line, err, syntax.String())
	}
	if err = cmp.Or(err, s.check()); err != nil {
		return nil, fmt.Errorf("%s: %w", r.Rel(file), err)
	}
	return s, nil
}

func unknownKey(key string) string {
	var keys []string
	for field := range reflect.TypeFor[settings]().Fields() {
		if field.IsExported() {
			keys = append(keys, field.Tag.Get("toml"))
		}
	}
	if near := tool.Nearest(key, keys); near != "" {
		return fmt.Sprintf("unknown key %q; did you mean %q?", key, near)
	}
	return fmt.Sprintf("unknown key %q; the keys are %s", key, strings.Join(keys, ", "))
}

func (s *settings) check() error {
	_, emptyPattern := s.Substitutions[""]
	switch {
	case !s.Numerics.valid():
		return fmt.Errorf(`numerics is %q, not "on", "off" or "strict"`, s.Numerics)
	case !s.Lint.valid():
		return fmt.Errorf(`lint is %q, not "error", "warn" or "off"`, s.Lint)
	case s.Shell != "" && s.Shell != "internal" && s.Shell != "bash":
		return fmt.Errorf(`shell is %q, not "internal" or "bash"`, s.Shell)
	case s.Timeout != nil && !(*s.Timeout >= 0 && *s.Timeout < maxSeconds):
		return errors.New("timeout is not a number of seconds")
	case emptyPattern:
		return errors.New("a substitution has an empty name")
	}
	return nil
}

const maxSeconds = 1e9

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

func (n Numerics) valid() bool {
	return n == NumericsUnset || n == NumericsOff || n == NumericsOn || n == NumericsStrict
}

// nativeConfig is the config of a suite that has none.
func (r *Runner) nativeConfig() *Config {
	c := &Config{
		Features: []string{"system-" + runtime.GOOS, "arch-" + runtime.GOARCH},
		Environ:  r.Environ,
		excludes: []string{"Inputs"},
		rounds:   -1,
		retries:  r.Retries,
		pipefail: true,
	}
	return r.withOptions(c)
}

// withOptions lets the run's options override a config.
func (r *Runner) withOptions(c *Config) *Config {
	c.Timeout = cmp.Or(r.Timeout, c.Timeout)
	c.Numerics = cmp.Or(r.Numerics, c.Numerics)
	c.Lint = cmp.Or(r.Lint, c.Lint)
	c.BuiltinCompiler = c.BuiltinCompiler || r.BuiltinCompiler
	for _, name := range r.Compilers {
		if !slices.Contains(c.Compilers, name) {
			c.Compilers = append(slices.Clip(c.Compilers), name)
		}
	}
	if !c.Python {
		c.Environ = prependPath(c.Environ, r.Dir, r.Path)
	}
	return c
}

func prependPath(environ []string, base string, folders []string) []string {
	if len(folders) == 0 {
		return environ
	}
	env := tool.Env{Dir: base, Environ: environ}
	var list []string
	for _, folder := range folders {
		list = append(list, filepath.Clean(env.Path(folder)))
	}
	list = append(list, filepath.SplitList(env.Getenv("PATH"))...)
	return shell.Setenv(environ, "PATH", strings.Join(list, string(filepath.ListSeparator)))
}

// over returns the config that these settings make of their parent folder's.
func (s *settings) over(parent *Config, suite *Suite) *Config {
	c := *parent
	c.Files = append(slices.Clip(c.Files), s.file)
	c.Features = slices.Concat(c.Features, s.Features)
	c.Compilers = slices.Concat(c.Compilers, s.Compilers)
	c.Numerics = cmp.Or(s.Numerics, c.Numerics)
	c.Lint = cmp.Or(s.Lint, c.Lint)
	c.excludes = slices.Concat(c.excludes, s.Excludes)
	c.substitutions = mergeSubstitutions(c.substitutions, s.Substitutions)
	for _, name := range slices.Sorted(maps.Keys(s.Environment)) {
		c.Environ = shell.Setenv(c.Environ, name, strings.ReplaceAll(s.Environment[name], "%{root}", suite.SourceRoot))
	}
	c.Environ = prependPath(c.Environ, filepath.Dir(s.file), s.Path)
	if s.Suffixes != nil {
		c.suffixes = s.Suffixes
	}
	if s.Timeout != nil {
		c.Timeout = seconds(*s.Timeout)
	}
	if s.Retries != nil {
		c.retries = int(*s.Retries)
	}
	if s.Shell != "" {
		c.bash = s.Shell == "bash"
	}
	c.pipefail = *cmp.Or(s.Pipefail, &c.pipefail)
	c.unsupported = *cmp.Or(s.Unsupported, &c.unsupported)
	c.BuiltinCompiler = *cmp.Or(s.BuiltinCompiler, &c.BuiltinCompiler)
	return &c
}

// mergeSubstitutions orders a table, which has no order of its own, so that each
// name comes after the longer names that hold it and the values that use it.
func mergeSubstitutions(inherited []script.Substitution, added map[string]string) []script.Substitution {
	values := map[string]string{}
	for _, s := range inherited {
		values[s.Literal] = s.Replacement
	}
	maps.Copy(values, added)
	names := slices.SortedFunc(maps.Keys(values), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	var ordered []script.Substitution
	for len(names) > 0 {
		next := max(0, slices.IndexFunc(names, func(name string) bool {
			return !slices.ContainsFunc(names, func(other string) bool {
				return other != name && (strings.Contains(other, name) || strings.Contains(values[other], name))
			})
		}))
		name := names[next]
		ordered = append(ordered, script.Substitution{Pattern: name, Literal: name, Replacement: values[name]})
		names = slices.Delete(names, next, next+1)
	}
	return ordered
}
