package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/assay/assay/tool"
)

// LookPath returns the program that a command's name stands for, or "" if there is none.
func LookPath(name, dir string, environ []string) string {
	env := tool.Env{Dir: dir, Environ: environ}
	if strings.ContainsAny(name, "/"+string(filepath.Separator)) {
		program, _ := exec.LookPath(env.Path(name))
		return program
	}
	for _, folder := range filepath.SplitList(env.Getenv("PATH")) {
		if program, err := exec.LookPath(env.Path(filepath.Join(folder, name))); err == nil {
			return program
		}
	}
	return ""
}

// launcher starts child processes.
type launcher struct {
	prelude string // umask and ulimit commands, for sh to run first
	asBash  bool   // a file with no "#!" line is a shell script
}

func (l launcher) start(program string, env *tool.Env) (*exec.Cmd, error) {
	cmd := &exec.Cmd{Path: program, Args: env.Args, Dir: env.Dir, Stdin: env.Stdin, Stdout: env.Stdout, Stderr: env.Stderr}
	cmd.Env = append([]string{}, env.Environ...) // nil would inherit ours
	cmd.SysProcAttr = ownGroup()
	if filepath.Base(program) == env.Args[0] {
		cmd.Args = append([]string{program}, env.Args[1:]...) // some programs find their files by it
	}
	if l.prelude != "" {
		cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", l.prelude + `exec "$@"`, "sh", program}, env.Args[1:]...)
	}
	err := cmd.Start()
	if l.asBash && errors.Is(err, syscall.ENOEXEC) {
		return launcher{prelude: ": && "}.start(program, env)
	}
	return cmd, err
}

// run runs a child in a process group of its own, which the end of the context kills.
func (l launcher) run(ctx context.Context, program string, env *tool.Env) (e ending) {
	child, relay, err := relayErrors(env)
	if err != nil {
		return ending{status: statusCannotStart, err: err}
	}
	cmd, err := l.start(program, child)
	if err != nil {
		relay()
		return ending{status: statusCannotStart, err: err}
	}
	group := cmd.Process.Pid
	stop := context.AfterFunc(ctx, func() { killGroup(group) })
	relay()
	err = cmd.Wait()
	if !stop() {
		killGroup(group) // before returning: the process may be about to exit
	} else if groupAlive(group) {
		e.survivor = group
	}
	e.status = cmd.ProcessState.ExitCode()
	if e.crashed = isCrash(e.status); e.crashed {
		fmt.Fprintf(env.Stderr, "%s: %v\n", env.Name(), err)
	} else if e.status == 0 {
		e.err = err // its output was lost
	}
	return e
}

// relayErrors gives a child a pipe for its standard error, and returns a function
// that copies from it until the child has ended. os/exec would do the same, but
// while holding a thread in a wait, which costs more than the rest of a test.
func relayErrors(env *tool.Env) (child *tool.Env, relay func(), err error) {
	log, captured := env.Stderr.(*capture)
	if !captured {
		return env, func() {}, nil
	}
	r, w, err := os.Pipe()
	child = env.WithArgs(env.Args...)
	if child.Stderr = w; env.Stdout == env.Stderr {
		child.Stdout = w
	}
	return child, func() {
		w.Close()
		_, _ = io.CopyBuffer(log, struct{ io.Reader }{r}, make([]byte, 4<<10)) // a capture takes all
		r.Close()
	}, err
}
