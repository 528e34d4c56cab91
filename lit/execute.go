package lit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/assay/assay/lit/internal/script"
	"github.com/assay/assay/lit/shell"
)

// attemptRun is one execution of a test's script.
type attemptRun struct {
	*testRun
	result   *Result
	watchers *watchers
	log      transcript
}

// execute runs the lines until one fails. An error makes the test unresolved.
func (a *attemptRun) execute(parent context.Context, lines []script.Step) error {
	ctx := parent
	if a.Config.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(parent, a.Config.Timeout)
		defer cancel()
	}
	sh, err := a.newShell()
	if err != nil {
		return err
	}
	lists, err := parseLines(lines)
	// Most scripts of a suite that asks for bash mean the same without it. Those
	// are spared its start, and watchers can see their commands.
	if a.Config.bash && (err != nil || !a.Config.pipefail || slices.ContainsFunc(lists, func(l *shell.List) bool { return !l.Plain() })) {
		return a.executeInBash(parent, ctx, sh, lines)
	}
	if err != nil {
		return err
	}
	for i, line := range lines {
		a.log.begin(line)
		ok, err := sh.Run(ctx, lists[i], line.Line)
		if _, bad := errors.AsType[*shell.RedirectError](err); bad && !a.Config.bash {
			return &script.Error{Line: line.Line, Message: err.Error()}
		}
		if !ok {
			a.stop(parent, ctx, line, err)
			break
		}
	}
	return nil
}

func parseLines(lines []script.Step) ([]*shell.List, error) {
	lists := make([]*shell.List, len(lines))
	for i, line := range lines {
		var err error
		if lists[i], err = shell.Parse(line.Text); err != nil {
			return nil, &script.Error{Line: line.Line, Message: err.Error()}
		}
	}
	return lists, nil
}

func (a *attemptRun) newShell() (*shell.Shell, error) {
	sh := &shell.Shell{
		Dir: a.execDir(), Environ: a.Config.Environ, Pipefail: a.Config.pipefail, NoBuiltins: a.Config.bash,
		Resolve: a.resolve, Want: a.watchers.want,
		Ran: func(c *shell.Command) {
			a.log.add(c)
			a.guard(func() { a.watchers.ran(c) })
		},
	}
	if a.Runner.Coverage {
		base := filepath.Base(a.Path)
		sh.Environ = shell.Setenv(sh.Environ, "LLVM_PROFILE_FILE", strings.TrimSuffix(base, filepath.Ext(base))+"-%p-%m.profraw")
	}
	if a.Suite.ExecRoot != "" {
		return sh, os.MkdirAll(sh.Dir, 0o777)
	}
	return sh, nil
}

// resolve picks out the commands that are ours.
func (a *attemptRun) resolve(c *shell.Command) {
	r, name := a.Runner, c.Args[0]
	if dir, base := filepath.Split(name); dir != "" {
		if r.isLinksFolder(dir) || r.BuiltinFileCheck && strings.TrimSuffix(base, ".exe") == "FileCheck" {
			name = strings.TrimSuffix(base, ".exe")
		}
	}
	run := r.Tools[name]
	if run == nil && a.Config.BuiltinCompiler {
		run = r.Compiler[name]
	}
	if run != nil && r.Isolate && r.Executable != "" {
		c.Path = r.Executable
	} else {
		c.Run = run
	}
}

// stop records why the script ended at a line.
func (a *attemptRun) stop(parent, ctx context.Context, line script.Step, err error) {
	code, why := Fail, a.log.failure()
	switch missing, _ := errors.AsType[*shell.NotFoundError](err); {
	case parent.Err() != nil:
		code, why = Skipped, "the run ended first"
	case ctx.Err() != nil:
		code, why = Timeout, fmt.Sprintf("reached the timeout of %v", a.Config.Timeout)
	case missing != nil:
		a.result.Missing, why = missing.Name, err.Error()
	case err != nil:
		why = err.Error()
	}
	a.result.end(code, line.Line, "%s", a.tidy(why+"\n"+a.log.details(line)))
}

// tidy makes messages speak of the test's own file, by its shortest name.
func (a *attemptRun) tidy(text string) string {
	return strings.TrimRight(strings.ReplaceAll(text, a.SourcePath, a.Runner.Rel(a.Path)), "\n")
}

// finish lets the watchers have their say, and writes the output.
func (a *attemptRun) finish(ctx context.Context) {
	if code := a.result.Code; code != Timeout && code != Skipped {
		for _, w := range a.watchers.all {
			a.guard(func() { w.Finish(ctx, a.result) })
		}
	}
	if a.result.Code.Failed() || a.Runner.KeepOutput {
		a.result.Output = a.log.String()
	}
}

// guard makes a watcher's panic fail this test alone.
func (a *attemptRun) guard(f func()) {
	defer func() {
		if p := recover(); p != nil {
			a.result.Fail(Finding{Message: fmt.Sprintf("an observer panicked: %v\n%s", p, debug.Stack())})
		}
	}()
	f()
}

// executeInBash runs all the lines as one bash script, which notes in a file
// the number of each line that it starts.
func (a *attemptRun) executeInBash(parent, ctx context.Context, sh *shell.Shell, lines []script.Step) error {
	links, linksErr := a.Runner.links()
	dir, err := a.scratchDir()
	if err = errors.Join(linksErr, err); err != nil {
		return err
	}
	file, progress := filepath.Join(dir, "script.sh"), filepath.Join(dir, "progress")
	var text strings.Builder
	if a.Config.pipefail {
		text.WriteString("set -o pipefail\n")
	}
	for i, line := range lines {
		command := shell.ReplaceReadFile(line.Text, func(name string) string { return "$(cat " + name + ")" })
		if command != "" {
			fmt.Fprintf(&text, "printf . >> %s && { %s; } &&\n", shell.Quote(progress), command)
		} else {
			fmt.Fprintf(&text, "printf . >> %s &&\n", shell.Quote(progress))
		}
		a.log.begin(lines[i])
	}
	if err := errors.Join(os.WriteFile(file, []byte(text.String()+":\n"), 0o666), os.WriteFile(progress, nil, 0o666)); err != nil {
		return err
	}
	folders := []string{links}
	if a.Config.BuiltinCompiler {
		folders = append(folders, filepath.Join(links, compilerFolder))
	}
	bash := shell.LookPath("bash", sh.Dir, sh.Environ)
	sh.Environ = prependPath(sh.Environ, "", folders)
	sh.Resolve = func(c *shell.Command) { c.Path = cmp.Or(bash, shell.LookPath("/bin/bash", "", nil)) }
	list, err := shell.Parse("bash " + shell.Quote(file))
	if err != nil {
		return err
	}
	a.result.Opaque = true
	if ok, err := sh.Run(ctx, list, 0); !ok {
		started, _ := os.ReadFile(progress) // without it, blame the first line
		a.stop(parent, ctx, lines[min(max(len(started), 1), len(lines))-1], err)
	}
	return nil
}

func (r *Runner) isLinksFolder(dir string) bool {
	if r.python == nil { // only Python configs learn of it
		return false
	}
	links, err := r.links()
	return err == nil && strings.HasPrefix(dir, links+string(filepath.Separator))
}
