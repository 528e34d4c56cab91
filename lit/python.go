package lit

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/assay/assay/lit/internal/pyconfig"
	"github.com/assay/assay/lit/internal/script"
)

func (r *Runner) startPython() error {
	links, err := r.links()
	if err != nil {
		return err
	}
	settings := pyconfig.Settings{
		Params: r.Params, Prefix: r.ConfigPrefix, Timeout: r.Timeout.Seconds(), Quiet: r.Quiet,
		Fallbacks: map[string]string{}, Overrides: map[string]string{},
	}
	for _, dir := range r.Path {
		settings.Path = append(settings.Path, r.abs(dir))
	}
	for name := range r.Tools {
		settings.Fallbacks[name] = filepath.Join(links, name)
	}
	if r.BuiltinCompiler {
		for name := range r.Compiler {
			settings.Overrides[name] = filepath.Join(links, compilerFolder, name)
		}
	}
	r.python, err = pyconfig.Start(r.Dir, r.Environ, r.Stderr, settings)
	return err
}

func (r *Runner) loadPythonSuite(ctx context.Context, file string) (*Suite, error) {
	config, loaded, err := r.loadPython(ctx, file, &Config{})
	if err != nil {
		return nil, err
	}
	dir := filepath.Dir(file)
	suite := &Suite{Name: loaded.Name, SourceRoot: r.abs(cmp.Or(loaded.SourceRoot, dir)), dir: dir, configs: map[string]*Config{".": config}}
	if loaded.ExecRoot != "" || suite.SourceRoot != dir {
		suite.ExecRoot = r.abs(cmp.Or(loaded.ExecRoot, dir))
	}
	return suite, nil
}

// loadPython evaluates a config file on top of its parent folder's config.
func (r *Runner) loadPython(ctx context.Context, file string, parent *Config) (*Config, *pyconfig.Config, error) {
	if r.python == nil {
		if err := r.startPython(); err != nil {
			return nil, nil, err
		}
	}
	py, err := r.python.Load(ctx, file, parent.pythonID)
	if err != nil {
		return nil, nil, err
	}
	c := &Config{
		Python: true, Files: append(slices.Clip(parent.Files), file),
		Features: py.Features, Environ: py.Environ, Timeout: seconds(py.Timeout),
		suffixes: py.Suffixes, excludes: py.Excludes, rounds: py.Rounds, retries: py.Retries,
		pipefail: py.Pipefail, unsupported: py.Unsupported, bash: py.Bash,
		pythonID: py.ID, preamble: py.Preamble, limitTo: py.LimitTo, standalone: py.Standalone,
		foreignFormat: py.ForeignFormat, updaters: py.Updaters,
	}
	if c.retries < 0 {
		c.retries = r.Retries
	}
	if py.GroupSize > 0 {
		if r.groups[py.Group] == nil {
			r.groups[py.Group] = make(chan struct{}, py.GroupSize)
		}
		c.turns = r.groups[py.Group]
	}
	for _, s := range py.Substitutions {
		converted := script.Substitution{Pattern: s.Pattern, Literal: s.Literal, Replacement: s.Replacement}
		if !s.Exact {
			converted.Replace = func(line string) (string, error) { return r.python.Replace(s, line) }
		}
		c.substitutions = append(c.substitutions, converted)
	}
	return r.withOptions(c), py, nil
}
