package litcheck

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/assay/assay/filecheck"
	"github.com/assay/assay/filecheck/helpers"
	"github.com/assay/assay/filecheck/lint"
	"github.com/assay/assay/filecheck/update"
	"github.com/assay/assay/lit"
	"github.com/assay/assay/lit/shell"
	"github.com/assay/assay/tool"
)

// trial observes one run of a test in which FileCheck, diff and "assay golden"
// always pass, and notes what each was given.
type trial struct {
	*edits
	test     *lit.Test
	expected bool // one of those commands ran

	mu      sync.Mutex        // the commands of a pipeline run at once
	parts   map[string]string // folders that split-file filled, and from which file
	used    map[string]bool   // files that other commands name
	checks  []*checkFile
	outputs []output
}

// checkFile is the calls of FileCheck that read one file.
type checkFile struct {
	target
	calls []update.Call
}

// output is what a reference file or a golden should hold.
type output struct {
	target
	text    string
	stripCR bool
}

func (t *trial) Summary() []string                   { return nil }
func (t *trial) Ran(*shell.Command)                  {}
func (t *trial) Finish(context.Context, *lit.Result) {}

func (t *trial) Watch(test *lit.Test) lit.Watcher {
	t.test, t.checks, t.outputs = test, nil, nil
	return t
}

func (t *trial) Want(c *shell.Command) bool {
	forbidSelfUpdate(c)
	if c.Negated {
		return false
	}
	run := c.Run
	var note func(context.Context, *tool.Env) (status int, err error)
	switch name := strings.TrimSuffix(filepath.Base(c.Args[0]), ".exe"); {
	case lint.IsFileCheck(name) || name == "assay" && slices.Index(c.Args, "filecheck") == 1:
		note = t.fileCheck
	case name == "diff":
		note = func(ctx context.Context, env *tool.Env) (int, error) { return t.diff(ctx, env, run) }
	case name == "assay" && slices.Index(c.Args, "golden") == 1 && t.test.Runner.Tools[name] != nil:
		note = t.golden
	case name == "split-file":
		if files := operands(c.Args); len(files) == 2 {
			env := tool.Env{Dir: c.Dir}
			t.parts[filepath.Clean(env.Path(c.Args[files[1]]))] = filepath.Clean(env.Path(c.Args[files[0]]))
		}
		return false
	default:
		for _, arg := range append(c.Args[1:len(c.Args):len(c.Args)], c.InputFile, c.OutputFile) {
			t.used[filepath.Clean((&tool.Env{Dir: c.Dir}).Path(arg[strings.IndexByte(arg, '=')+1:]))] = true
		}
		return false
	}
	t.expected = true
	c.Run = func(ctx context.Context, env *tool.Env) int {
		status, err := note(ctx, env)
		if err != nil {
			return env.Failf(tool.ExitUsage, "%v", err)
		}
		return status
	}
	return false
}

// operands returns the indices of the arguments that are no options.
func operands(args []string) (indices []int) {
	for i := 1; i < len(args); i++ {
		if args[i] == "-I" || args[i] == "-U" {
			i++
		} else if args[i] == "-" || !strings.HasPrefix(args[i], "-") {
			indices = append(indices, i)
		}
	}
	return indices
}

// targetOf says where a file's text is kept. One that the test itself made is kept nowhere.
func (t *trial) targetOf(path string) (target, bool) {
	path = filepath.Clean(path)
	for dir, source := range t.parts {
		if rel, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(rel) {
			data, _ := os.ReadFile(source) // unreadable, it has no parts
			whole, kept := t.fileTarget(source)
			if _, _, ok := helpers.FindPart(string(data), filepath.ToSlash(rel)); ok && kept {
				return target{whole.path, filepath.ToSlash(rel)}, true
			}
		}
	}
	return t.fileTarget(path)
}

func (t *trial) fileTarget(path string) (target, bool) {
	if path == t.test.SourcePath {
		return target{path: t.test.Path}, true
	}
	rel, _ := filepath.Rel(filepath.Dir(t.test.Path), path) // on another volume it is no %t
	return target{path: path}, !t.test.Runner.IsTemporary(path) && !strings.Contains(rel, ".tmp")
}

func (t *trial) fileCheck(ctx context.Context, env *tool.Env) (int, error) {
	if !lint.IsFileCheck(env.Args[0]) {
		env = env.WithArgs(env.Args[1:]...)
	}
	call, path, err := update.ReadCall(env)
	if err != nil {
		return 0, err
	}
	where, kept := t.targetOf(path)
	if !kept {
		again := *env
		again.Stdin = strings.NewReader(call.Input)
		return filecheck.Main(ctx, &again), nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	i := slices.IndexFunc(t.checks, func(f *checkFile) bool { return f.target == where })
	if i < 0 {
		i, t.checks = len(t.checks), append(t.checks, &checkFile{target: where})
	}
	t.checks[i].calls = append(t.checks[i].calls, call)
	return tool.ExitOK, nil
}

// diff lets the shell's own diff judge, since options may make differing files equal.
func (t *trial) diff(ctx context.Context, env *tool.Env, run tool.Func) (int, error) {
	if run == nil {
		run = shell.Diff
	}
	files := operands(env.Args)
	reference := t.reference(env, files)
	if reference < 0 {
		return run(ctx, env), nil
	}
	got, err := env.ReadFile(env.Args[files[1-reference]])
	if err != nil {
		return 0, err
	}
	args := slices.Clone(env.Args)
	where, _ := t.targetOf(env.Path(args[files[reference]]))
	if where.part == "" {
		if args[files[reference]], err = t.copyOf(where.path); err != nil {
			return 0, err
		}
	}
	quiet := env.WithArgs(args...)
	quiet.Stdin, quiet.Stdout, quiet.Stderr = strings.NewReader(string(got)), io.Discard, io.Discard
	if run(ctx, quiet) != tool.ExitOK {
		t.add(output{where, string(got), slices.Contains(args, "--strip-trailing-cr")})
	}
	return tool.ExitOK, nil
}

func (t *trial) add(o output) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.outputs = append(t.outputs, o)
}

// reference says which of diff's two files is the one kept with the test, or -1.
// As in lit, it is the only part of a split file, or else the only ".expected"
// file, or else the only one that is not temporary.
func (t *trial) reference(env *tool.Env, files []int) int {
	if len(files) != 2 {
		return -1
	}
	var rank [2]int
	for i, arg := range files {
		name := env.Args[arg]
		where, kept := t.targetOf(env.Path(name))
		switch info, err := os.Stat(env.Path(name)); {
		case name == "-" || !kept:
		case where == target{path: t.test.Path} || err == nil && !info.Mode().IsRegular():
			return -1
		case where.part != "":
			rank[i] = 3
		case strings.HasSuffix(name, ".expected"):
			rank[i] = 2
		default:
			rank[i] = 1
		}
	}
	if rank[0] == rank[1] {
		return -1
	}
	return slices.Index(rank[:], max(rank[0], rank[1]))
}

// golden compares with a copy of the golden file, and if they differ, updates the copy.
func (t *trial) golden(ctx context.Context, env *tool.Env) (int, error) {
	run, args := t.test.Runner.Tools["assay"], slices.Clone(env.Args)
	last := -1
	for i := 2; i < len(args); i++ {
		if option := strings.TrimLeft(args[i], "-"); option == args[i] || args[i] == "-" {
			last = i
		} else if slices.Contains([]string{"atol", "rtol", "ignore", "schema"}, option) {
			i++
		}
	}
	if last < 0 {
		return run(ctx, env), nil
	}
	where, kept := t.targetOf(env.Path(args[last]))
	if !kept || where.part != "" || where.path == t.test.Path {
		return run(ctx, env), nil
	}
	input, err := io.ReadAll(env.Stdin)
	if err == nil {
		args[last], err = t.copyOf(where.path)
	}
	if err != nil {
		return 0, err
	}
	attempt := func(more ...string) int {
		e := env.WithArgs(append(args, more...)...)
		e.Stdin = strings.NewReader(string(input))
		return run(ctx, e)
	}
	if status := attempt(); status != tool.ExitFailed {
		return status, nil
	}
	if status := attempt("--update"); status != tool.ExitOK {
		return status, nil
	}
	data, err := os.ReadFile(args[last])
	t.add(output{target: where, text: string(data)})
	return tool.ExitOK, err
}

// revise edits the files so that the commands would pass. Without mend, they must as they are.
func (t *trial) revise(ctx context.Context, mend, generate bool) error {
	needsMending := errors.New("it fails as it is; add --update-tests")
	for _, file := range t.checks {
		rewrite := func(checks string) (string, error) {
			var err error
			if generate && file.target == (target{path: t.test.Path}) {
				if checks, err = update.Generate(checks, file.calls); err != nil {
					return "", err
				}
			}
			mended, err := update.Mend(ctx, checks, file.calls)
			if err == nil && mended != checks && !mend {
				err = needsMending
			}
			return mended, err
		}
		if err := t.reviseChecks(file.target, rewrite); err != nil {
			return err
		}
	}
	for i, o := range t.outputs {
		switch {
		case !mend:
			return needsMending
		case o.part == "" && t.used[o.path]:
			return fmt.Errorf("%s is not just a reference: another command reads or writes it", filepath.Base(o.path))
		case slices.ContainsFunc(t.outputs[:i], func(p output) bool { return p.target == o.target && p.text != o.text }):
			return fmt.Errorf("two commands need different texts in %s", filepath.Base(o.path))
		}
		err := t.replace(o.target, o.path == t.test.Path, func(old string) (string, error) {
			if o.stripCR {
				return keepLineEnds(old, o.text), nil
			}
			return o.text, nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *trial) reviseChecks(where target, rewrite func(string) (string, error)) error {
	if where == (target{path: t.test.Path}) && t.test.Runner.Function != "" {
		return t.replace(where, true, func(whole string) (string, error) {
			edited, err := rewrite(string(t.test.Source))
			return restoreBlanks(whole, string(t.test.Source), edited), err
		})
	}
	return t.replace(where, where.path == t.test.Path, rewrite)
}
