package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/assay/assay/tool"
)

const (
	// grace is how long a command has to notice that the context has ended.
	grace = 200 * time.Millisecond
	// maxUnread is how much a command may still write after its reader has
	// ended. Discarding it keeps verdicts free of races; the bound ends "yes | head".
	maxUnread = 256 << 20

	statusCannotStart = 126
	statusPanic       = 134 // as for abort
)

// stage is a command with its streams. The goroutine that runs it touches the
// stage alone, never the Command, because it may be abandoned.
type stage struct {
	command        *Command
	redirects      []redirect
	run            tool.Func
	env            tool.Env
	upstream       io.Reader   // the pipe from the stage before
	outputs        []io.Closer // closed when the command ends
	inputs         []io.Closer // closed once upstream is drained
	output, errors capture
	stdin, stdout  recording
}

type ending struct {
	stage    *stage
	status   int
	crashed  bool
	survivor int   // its process group, if some of that outlives it
	err      error // a fault of the shell's, which no "not" expects
}

func (s *Shell) runPipeline(ctx context.Context, p pipeline, line int) (bool, error) {
	stages := make([]stage, len(p.commands))
	for i, simple := range p.commands {
		c, err := s.prepare(&simple, len(stages) == 1, line)
		if err != nil {
			return false, err
		}
		stages[i].command, stages[i].redirects = c, simple.redirects
		if err := s.describeStreams(c, simple.redirects, i > 0); err != nil {
			return false, err
		}
		c.Wanted = s.Want != nil && s.Want(c)
		if c.Run == nil && c.Path == "" {
			return false, &NotFoundError{c.Args[0]}
		}
	}
	for i := range stages {
		if err := s.connect(stages, i); err != nil {
			closeStreams(stages)
			return false, err
		}
	}
	err := s.await(ctx, stages)
	ok := true
	for i := range stages {
		st, c := &stages[i], stages[i].command
		c.Output, c.Errors = st.output.String(), st.errors.String()
		if c.Wanted {
			c.Stdin, c.Stdout = st.stdin.take(&c.Truncated), st.stdout.take(&c.Truncated)
		}
		c.judge()
		ok = !c.Failed && (ok || !s.Pipefail)
		if s.Ran != nil {
			s.Ran(c)
		}
	}
	return ok, err
}

// connect gives stage i its streams, and the next stage its input.
func (s *Shell) connect(stages []stage, i int) error {
	st, c := &stages[i], stages[i].command
	st.run = c.Run
	st.env = tool.Env{Args: c.Args, Dir: c.Dir, Environ: c.Environ, Stdin: st.upstream, Stdout: &st.output, Stderr: &st.errors}
	if i+1 < len(stages) {
		next := &stages[i+1]
		r, w, err := newPipe(c.InProcess() && next.command.InProcess())
		if err != nil {
			return err
		}
		st.env.Stdout, st.outputs = w, append(st.outputs, w)
		next.upstream, next.inputs = r, append(next.inputs, r)
	}
	for _, r := range st.redirects {
		if err := s.redirect(st, r); err != nil {
			return err
		}
	}
	if c.Wanted {
		st.env.Stdout = io.MultiWriter(&st.stdout, st.env.Stdout)
		if st.env.Stdin != nil {
			st.env.Stdin = io.TeeReader(st.env.Stdin, &st.stdin)
		}
	}
	return nil
}

// await runs the stages until all have ended, or until those left are abandoned.
func (s *Shell) await(ctx context.Context, stages []stage) (err error) {
	endings := make(chan ending, len(stages))
	// Last first: the scheduler runs the newest goroutine next, and data flows from the first.
	for i := len(stages) - 1; i >= 0; i-- {
		c := stages[i].command
		c.Status, c.Crashed = -1, true // unless it reports back
		go stages[i].execute(ctx, c.Path, launcher{s.prelude, s.NoBuiltins}, endings)
	}
	cancelled := ctx.Done()
	var abandon <-chan time.Time
	for left := len(stages); left > 0; {
		select {
		case e := <-endings:
			left--
			err = errors.Join(err, e.err)
			e.stage.command.Status, e.stage.command.Crashed = e.status, e.crashed
			if e.survivor != 0 {
				s.survivors = append(s.survivors, e.survivor)
			}
		case <-cancelled:
			closeStreams(stages)
			cancelled, abandon = nil, time.After(grace)
		case <-abandon:
			return err
		}
	}
	return err
}

func (st *stage) execute(ctx context.Context, program string, children launcher, endings chan<- ending) {
	e := ending{status: statusPanic, crashed: true}
	defer func() {
		if p := recover(); p != nil {
			fmt.Fprintf(&st.errors, "%s panicked: %v\n\n%s", st.env.Args[0], p, debug.Stack())
		}
		for _, out := range st.outputs {
			e.err = errors.Join(e.err, out.Close())
		}
		if st.upstream != nil {
			_, _ = io.CopyN(io.Discard, st.upstream, maxUnread) // ends at EOF or at the bound
		}
		closeAll(st.inputs)
		e.stage = st
		endings <- e
	}()
	if st.run == nil {
		e = children.run(ctx, program, &st.env)
		return
	}
	if st.env.Stdin == nil {
		st.env.Stdin = strings.NewReader("")
	}
	growStack(0)
	env := st.env
	e.status = st.run(ctx, &env)
	e.crashed = false
}

// growStack makes the goroutine's stack grow once, while there is little to
// copy, and not several times from deep inside a tool.
//
//go:noinline
func growStack(i int) byte {
	var frame [10 << 10]byte
	frame[i] = 1
	return frame[i/2]
}

func closeStreams(stages []stage) {
	for i := range stages {
		closeAll(stages[i].outputs)
		closeAll(stages[i].inputs)
	}
}

func closeAll(streams []io.Closer) {
	for _, c := range streams {
		c.Close()
	}
}

// describeStreams tells a command where its input and output are.
func (s *Shell) describeStreams(c *Command, redirects []redirect, piped bool) (err error) {
	c.Piped = piped
	for _, r := range redirects {
		switch r.op {
		case "<":
			c.Piped = false
			c.InputFile, err = s.target(r)
		case ">", ">>", "&>", ">&":
			c.OutputFile, err = s.target(r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Shell) target(r redirect) (string, error) {
	names, err := s.expand(nil, r.target)
	switch {
	case err != nil:
		return "", err
	case len(names) != 1:
		return "", fmt.Errorf("%s %s names %d files", r.op, r.target.text, len(names))
	case names[0] == "/dev/null":
		return os.DevNull, nil
	}
	return s.path(names[0]), nil
}

func (s *Shell) redirect(st *stage, r redirect) error {
	mode := os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	switch r.op {
	case ">", "2>", "&>", ">&":
	case ">>", "2>>":
		mode = os.O_WRONLY | os.O_CREATE | os.O_APPEND
	case "<":
		mode = os.O_RDONLY
	default:
		if r.op != "2>&" || r.target.text != "1" {
			return errors.New("this shell has no redirection " + r.op + r.target.text)
		}
		st.env.Stderr = st.env.Stdout
		return nil
	}
	name, err := s.target(r)
	if err != nil {
		return err
	}
	f, err := os.OpenFile(name, mode, 0o666&^s.umask)
	if err != nil {
		return &RedirectError{err}
	}
	st.outputs = append(st.outputs, f)
	switch r.op {
	case "<":
		st.env.Stdin = f
	case ">", ">>":
		st.env.Stdout = f
	case "2>", "2>>":
		st.env.Stderr = f
	default:
		st.env.Stdout, st.env.Stderr = f, f
	}
	return nil
}
