package litcheck

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/assay/assay/filecheck/lint"
	"github.com/assay/assay/lit"
	"github.com/assay/assay/tool"
)

const lintHelp = `Usage: assay lint [OPTIONS] PATH...

Finds checks that check nothing, in the tests at or under each PATH: misspelt
directives, prefixes that no RUN line uses, and patterns that say less than they
seem to. It runs no test. Exits with 1 if there is an error.

A comment "lint-ignore: RULE" silences a rule for the next line, and
"lint-ignore-file: RULE" for the whole file.

Example:
  assay lint --fix tests`

// source is a file that the lint command has read.
type source struct {
	name     string // as the user would spell it
	named    bool   // on the command line
	text     string
	findings []lint.Finding
	fixed    int
}

func (s *source) hasRunLine() bool { return strings.Contains(s.text, "RUN:") }

type lintCommand struct {
	env                   *tool.Env
	fix, errorsOnly, json bool
	strict                bool
	files                 []*source

	mu     sync.Mutex
	runner *lit.Runner // made when a test needs its suite's substitutions
}

// Lint is the lint command, a [tool.Func].
func Lint(ctx context.Context, env *tool.Env) int {
	c := lintCommand{env: env}
	flags := tool.NewFlags(lintHelp)
	flags.BoolVar(&c.fix, "fix", false, "apply the mends that are not in doubt")
	flags.BoolVar(&c.json, "json", false, "print the findings as a JSON array")
	flags.BoolVar(&c.errorsOnly, "errors-only", false, "print no warnings")
	flags.BoolVar(&c.strict, "strict", false, "exit with 1 on a warning too")
	if status, done := flags.ParseEnv(env); done {
		return status
	}
	if len(flags.Rest) == 0 {
		return env.Failf(tool.ExitUsage, "name a test or a folder of tests (see --help)")
	}
	defer func() {
		if c.runner != nil {
			c.runner.Close()
		}
	}()
	for _, path := range flags.Rest {
		if err := c.collect(path); err != nil {
			return env.Failf(tool.ExitUsage, "%v", err)
		}
	}
	err := c.each(ctx, c.read)
	if err == nil {
		c.files = slices.DeleteFunc(c.files, func(s *source) bool { return s.text == "" && !s.named })
		shared := c.sharedFiles()
		err = c.each(ctx, func(s *source) error { return c.check(ctx, s, shared[s]) })
	}
	if err == nil && len(c.files) == 0 {
		err = errors.New("found no tests")
	}
	if err != nil {
		return env.Failf(tool.ExitUsage, "%v", err)
	}
	return c.report()
}

func (c *lintCommand) collect(path string) error {
	root := c.env.Path(path)
	info, err := os.Stat(root)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	case !info.IsDir():
		c.files = append(c.files, &source{name: path, named: true})
		return nil
	}
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch base := filepath.Base(name); {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (base[0] == '.' || base == "Output"):
			return fs.SkipDir
		case entry.Type().IsRegular() && base[0] != '.' && !strings.HasSuffix(base, "~") && !slices.Contains([]string{".md", ".rst", ".orig", ".rej", ".bak"}, filepath.Ext(base)):
			c.files = append(c.files, &source{name: filepath.Join(path, name)})
		}
		return nil
	})
}

func (c *lintCommand) each(ctx context.Context, f func(*source) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, s := range c.files {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return f(s)
		})
	}
	return group.Wait()
}

// read leaves the text empty for a file in a folder that is no kind of test.
func (c *lintCommand) read(s *source) error {
	if info, err := os.Stat(c.env.Path(s.name)); err == nil && info.Size() > lit.MaxTestSize {
		if s.named {
			return fmt.Errorf("%s is larger than %d bytes", s.name, lit.MaxTestSize)
		}
		return nil
	}
	data, err := os.ReadFile(c.env.Path(s.name))
	text := string(data)
	switch {
	case s.named && (strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff")):
		return fmt.Errorf("%s is UTF-16, in which neither lit nor FileCheck finds a directive", s.name)
	case s.named || lit.HasRunLine(data) || !s.mayBeProgram(text) && (strings.Contains(text, "CHECK") || strings.Contains(text, "FileCheck")):
		s.text = text
	}
	return err
}

// mayBeProgram reports whether a file without RUN lines is data, or code that may hold checks in strings.
func (s *source) mayBeProgram(text string) bool {
	return strings.Contains(text, "\x00") || slices.Contains([]string{".go", ".py", ".toml", ".cfg", ".in", ".txtar"}, filepath.Ext(s.name))
}

// sharedFiles returns those without RUN lines whose checks something else may read.
// The others look like tests, and lack only the RUN line.
func (c *lintCommand) sharedFiles() map[*source]bool {
	extensions := map[string]bool{}
	var commands strings.Builder
	for _, s := range c.files {
		for line := range strings.Lines(s.text) {
			if strings.Contains(line, "RUN:") {
				extensions[filepath.Ext(s.name)] = true
				commands.WriteString(line)
			}
		}
	}
	shared := map[*source]bool{}
	for _, s := range c.files {
		shared[s] = !s.hasRunLine() && (!extensions[filepath.Ext(s.name)] || strings.Contains(commands.String(), filepath.Base(s.name)) ||
			slices.Contains(strings.Split(filepath.ToSlash(s.name), "/"), "Inputs"))
	}
	return shared
}

func (c *lintCommand) check(ctx context.Context, s *source, shared bool) error {
	text := s.text
	opts := lint.Options{Shared: shared, Expand: func() []string { return c.expand(ctx, s.name, text) }}
	// A mended RUN line can bring more to mend.
	for round := 0; ; round++ {
		s.findings = lint.Check(text, opts)
		mended := lint.Fix(text, s.findings)
		if !c.fix || mended == text || round == 3 {
			break
		}
		for _, f := range s.findings {
			if f.Fix != nil {
				s.fixed++
			}
		}
		text = mended
	}
	if text == s.text {
		return nil
	}
	return tool.ReplaceFile(c.env.Path(s.name), []byte(text))
}

// expand returns nil if the suite's config cannot be read: lint then assumes less.
func (c *lintCommand) expand(ctx context.Context, name, text string) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.runner == nil {
		runner, err := lit.NewRunner(lit.Options{Dir: c.env.Dir, Environ: c.env.Environ, Quiet: true})
		if err != nil {
			return nil
		}
		c.runner = runner
	}
	tests, err := c.runner.Discover(ctx, name)
	if err != nil || len(tests) != 1 {
		return nil
	}
	commands, err := tests[0].Commands([]byte(text))
	if err != nil {
		return nil
	}
	return commands
}

func (c *lintCommand) report() int {
	type placed struct {
		File string `json:"file"`
		lint.Finding
	}
	all, tally, fixable, fixed := []placed{}, map[lint.Severity]int{}, 0, 0
	for _, s := range c.files {
		fixed += s.fixed
		for _, f := range s.findings {
			if f.Severity == lint.Warning && c.errorsOnly {
				continue
			}
			all = append(all, placed{s.name, f})
			if tally[f.Severity]++; f.Fix != nil {
				fixable++
			}
		}
	}
	out := bufio.NewWriter(c.env.Stdout)
	if c.json {
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		_ = encoder.Encode(all) // only the write can fail, which Flush reports
	} else {
		for _, f := range all {
			fmt.Fprintf(out, "%s:%s\n", f.File, f.Finding)
		}
	}
	if err := out.Flush(); err != nil {
		return c.env.Failf(tool.ExitUsage, "%v", err)
	}
	summary := fmt.Sprintf("%s and %s in %s", count(tally[lint.Error], "error"), count(tally[lint.Warning], "warning"), count(len(c.files), "file"))
	if fixed > 0 {
		summary += fmt.Sprintf(", after mending %d", fixed)
	}
	if fixable > 0 {
		summary += fmt.Sprintf("; --fix mends %d", fixable)
	}
	if !c.json {
		fmt.Fprintln(c.env.Stderr, summary)
	}
	if tally[lint.Error] > 0 || c.strict && len(all) > 0 {
		return tool.ExitFailed
	}
	return tool.ExitOK
}
