package shell

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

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

// runProgram runs a child in a process group of its own, which the end of the
// context kills. It returns that group if some of it outlives the child.
func runProgram(ctx context.Context, program, prelude string, env *tool.Env) (status int, crashed bool, survivor int) {
	cmd := &exec.Cmd{Path: program, Args: env.Args, Dir: env.Dir, Stdin: env.Stdin, Stdout: env.Stdout, Stderr: env.Stderr}
	cmd.Env = append([]string{}, env.Environ...) // nil would inherit ours
	if filepath.Base(program) == env.Args[0] {
		cmd.Args = append([]string{program}, env.Args[1:]...) // some programs find their files by it
	}
	if prelude != "" {
		cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", prelude + `exec "$@"`, "sh", program}, env.Args[1:]...)
	}
	cmd.SysProcAttr = ownGroup()
	if err := cmd.Start(); err != nil {
		fmt.Fprintln(env.Stderr, err)
		return statusCannotStart, true, 0
	}
	group := cmd.Process.Pid
	stop := context.AfterFunc(ctx, func() { killGroup(group) })
	err := cmd.Wait()
	if !stop() {
		killGroup(group) // before returning: the process may be about to exit
	} else if groupAlive(group) {
		survivor = group
	}
	status = cmd.ProcessState.ExitCode()
	if crashed = isCrash(status); crashed || status == 0 && err != nil {
		fmt.Fprintf(env.Stderr, "%s: %v\n", env.Name(), err)
		if status == 0 {
			status = 1
		}
	}
	return status, crashed, survivor
}
