package lit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/lit/internal/script"
	"github.com/assay/assay/tool"
)

// Discover returns the tests at or under the given paths, sorted by name, each once.
func (r *Runner) Discover(ctx context.Context, paths ...string) ([]*Test, error) {
	var tests []*Test
	for _, path := range paths {
		found, err := r.discover(ctx, r.abs(path))
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			r.warn(fmt.Sprintf("%s holds no tests", path))
		}
		for _, t := range found {
			if r.Function == "" || t.hasFunction(r.Function) {
				tests = append(tests, t)
			}
		}
		if len(found) > 0 && len(tests) == 0 && path == paths[len(paths)-1] {
			return nil, fmt.Errorf("no test has a function named %s", r.Function)
		}
	}
	slices.SortFunc(tests, func(a, b *Test) int {
		return cmp.Or(cmp.Compare(a.Suite.Name, b.Suite.Name), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Suite.dir, b.Suite.dir))
	})
	return slices.CompactFunc(tests, func(a, b *Test) bool { return a.Suite == b.Suite && a.Name == b.Name }), nil
}

func (r *Runner) discover(ctx context.Context, path string) ([]*Test, error) {
	info, statErr := os.Stat(path)
	dir := path
	if statErr != nil || !info.IsDir() {
		dir = filepath.Dir(path)
	}
	suite, err := r.suiteAbove(ctx, dir)
	if err != nil {
		return nil, err
	}
	if suite == nil {
		suite = r.suiteWithoutConfig(dir)
	}
	rel, err := filepath.Rel(suite.dir, path)
	if err != nil {
		return nil, err
	}
	// A path in a build tree stands for the same path under the source root.
	source := filepath.Join(suite.SourceRoot, rel)
	if source != path {
		info, statErr = os.Stat(source)
	}
	if statErr != nil {
		return nil, fmt.Errorf("%s: %w", r.Rel(source), errors.Unwrap(statErr))
	}
	w := walk{Runner: r, ctx: ctx}
	if info.IsDir() {
		err = w.folder(suite, rel, nil)
		return w.found(), err
	}
	config, err := r.configAt(ctx, suite, filepath.Dir(rel))
	if err != nil || config.Python && !config.standalone && !config.selects(info.Name()) {
		return nil, err
	}
	return []*Test{r.newTest(suite, config, rel)}, nil
}

// suiteAbove returns the suite whose config is nearest above dir, or nil. A
// lit.toml without a name belongs to the native suite above it, if there is one.
func (r *Runner) suiteAbove(ctx context.Context, dir string) (suite *Suite, err error) {
	suite, known := r.suites[dir]
	if known {
		return suite, nil
	}
	file := r.suiteConfig(dir)
	var own *settings
	if filepath.Ext(file) == ".toml" {
		if own, err = r.readSettings(file); err != nil {
			return nil, err
		}
	}
	switch {
	case file == "" && filepath.Dir(dir) == dir:
	case file == "" || own != nil && own.Name == "" && r.underNative(dir):
		suite, err = r.suiteAbove(ctx, filepath.Dir(dir))
	case own != nil:
		suite = &Suite{Name: cmp.Or(own.Name, filepath.Base(dir)), SourceRoot: dir, dir: dir}
		if own.ExecRoot != "" {
			suite.ExecRoot = filepath.Clean((&tool.Env{Dir: dir}).Path(own.ExecRoot))
		}
		suite.configs = map[string]*Config{".": r.withOptions(own.over(r.nativeConfig(), suite))}
	default:
		suite, err = r.loadPythonSuite(ctx, file)
	}
	if err == nil {
		r.suites[dir] = suite
	}
	return suite, err
}

// underNative reports whether the nearest config above dir is a lit.toml.
func (r *Runner) underNative(dir string) bool {
	for dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
		if file := r.suiteConfig(dir); file != "" {
			return filepath.Ext(file) == ".toml"
		}
	}
	return false
}

func (r *Runner) suiteConfig(dir string) string {
	return r.firstConfig(dir, ".toml", ".site.cfg.py", ".site.cfg", ".cfg.py", ".cfg")
}

func (r *Runner) localPythonConfig(dir string) string {
	return r.firstConfig(dir, ".local.cfg.py", ".local.cfg")
}

func (r *Runner) firstConfig(dir string, endings ...string) string {
	for _, ending := range endings {
		if file := filepath.Join(dir, r.ConfigPrefix+ending); isFile(file) {
			return file
		}
	}
	return ""
}

// suiteWithoutConfig is rooted at the run's directory if it can be, so that a
// test has one name however it is selected.
func (r *Runner) suiteWithoutConfig(dir string) *Suite {
	if !filepath.IsAbs(r.Rel(dir)) {
		dir = r.Dir
	}
	key := "without a config: " + dir
	if r.suites[key] == nil {
		r.suites[key] = &Suite{Name: filepath.Base(dir), SourceRoot: dir, dir: dir, configs: map[string]*Config{".": r.nativeConfig()}}
	}
	return r.suites[key]
}

// configAt returns the config of a folder, given relative to its suite.
func (r *Runner) configAt(ctx context.Context, suite *Suite, rel string) (*Config, error) {
	if config := suite.configs[rel]; config != nil {
		return config, nil
	}
	config, err := r.configAt(ctx, suite, filepath.Dir(rel))
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(suite.SourceRoot, rel)
	switch python := r.localPythonConfig(dir); {
	case config.Python && python != "":
		if config, _, err = r.loadPython(ctx, python, config); err != nil {
			return nil, err
		}
	case config.Python:
	case r.firstConfig(dir, ".toml") != "":
		local, err := r.readSettings(r.firstConfig(dir, ".toml"))
		if err != nil {
			return nil, err
		}
		if local.ExecRoot != "" {
			return nil, fmt.Errorf("%s: only a suite's top config, or one with a name, can set exec_root", r.Rel(local.file))
		}
		config = r.withOptions(local.over(config, suite))
	case python != "":
		r.warn(r.Rel(python) + " is ignored, as its suite has no Python config")
	}
	suite.configs[rel] = config
	return config, nil
}

// selects reports whether a file's name lets it be a test.
func (c *Config) selects(name string) bool {
	if name[0] == '.' || c.excluded(name) {
		return false
	}
	if !c.Python && len(c.suffixes) == 0 {
		return !strings.HasSuffix(name, "~") && !slices.Contains([]string{".orig", ".rej", ".bak"}, filepath.Ext(name))
	}
	return slices.ContainsFunc(c.suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

func (c *Config) excluded(name string) bool {
	return slices.ContainsFunc(c.excludes, func(pattern string) bool {
		if c.Python {
			return name == pattern
		}
		match, _ := filepath.Match(pattern, name) // a malformed pattern may still be a name
		return match || name == pattern
	})
}

type walk struct {
	*Runner
	ctx        context.Context
	tests      []*Test
	candidates []*Test // tests if they hold a RUN line
}

// found returns the tests, once the walk is over.
func (w *walk) found() []*Test {
	_ = parallel.Each(len(w.candidates), func(i int) error {
		if !w.candidates[i].holdsRunLine() {
			w.candidates[i] = nil
		}
		return nil
	})
	return append(w.tests, slices.DeleteFunc(w.candidates, func(t *Test) bool { return t == nil })...)
}

// folder collects the tests under a folder. above lists the folders that led to it, to stop at a cycle of links.
func (w *walk) folder(suite *Suite, rel string, above []fs.FileInfo) error {
	dir := filepath.Join(suite.SourceRoot, rel)
	info, err := os.Stat(dir)
	if err != nil || slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }) {
		return err
	}
	config, err := w.configAt(w.ctx, suite, rel)
	if err = cmp.Or(err, w.ctx.Err()); err != nil || config.standalone {
		return err
	}
	if config.foreignFormat != "" {
		w.tests = append(w.tests, w.newTest(suite, config, rel))
		return nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name, kind := entry.Name(), entry.Type()
		if kind == fs.ModeSymlink {
			if target, err := os.Stat(filepath.Join(dir, name)); err == nil {
				kind = target.Mode().Type()
			}
		}
		switch {
		case kind.IsDir():
			if name == "Output" || name == ".git" || name == ".svn" || config.excluded(name) || name[0] == '.' && !config.Python {
				continue
			}
			if err := w.subfolder(suite, filepath.Join(rel, name), append(above, info)); err != nil {
				return err
			}
		case (kind.IsRegular() || kind == fs.ModeSymlink) && config.selects(name):
			if t := w.newTest(suite, config, filepath.Join(rel, name)); config.Python || len(config.suffixes) > 0 {
				w.tests = append(w.tests, t)
			} else if kind.IsRegular() {
				w.candidates = append(w.candidates, t)
			}
		}
	}
	return nil
}

// subfolder enters a folder, which may hold a suite of its own in the build tree or the source tree.
func (w *walk) subfolder(suite *Suite, rel string, above []fs.FileInfo) error {
	if filepath.Join(suite.SourceRoot, rel) == suite.ExecRoot && !suite.configs["."].Python {
		return nil
	}
	for _, root := range []string{suite.ExecRoot, suite.SourceRoot} {
		dir := filepath.Join(root, rel)
		if root == "" || w.suiteConfig(dir) == "" {
			continue
		}
		nested, err := w.suiteAbove(w.ctx, dir)
		switch {
		case err != nil || dir == suite.dir:
			return err
		case nested.dir == dir && nested.SourceRoot != dir:
			return w.folder(nested, ".", nil) // its sources may be a folder above
		case nested.dir == dir:
			return w.folder(nested, ".", above)
		}
	}
	return w.folder(suite, rel, above)
}

// holdsRunLine also accepts a file that cannot be read, so that it fails and is not passed over.
func (t *Test) holdsRunLine() bool {
	data, err := t.read()
	if errors.Is(err, errTooLarge) || strings.HasPrefix(filepath.Base(t.Path), t.Runner.ConfigPrefix+".toml") {
		return false
	}
	return err != nil || script.HasRunLine(data)
}
