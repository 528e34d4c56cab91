// Package pyconfig evaluates lit's Python configs in the user's python3,
// against a stand-in for lit's API.
package pyconfig

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/assay/assay/lit/shell"
)

//go:embed python/*.py python/lit/*.py python/lit/llvm/*.py
var sources embed.FS

// bootstrap reads the sources and runs the host, which can import the others.
const bootstrap = `import sys
if sys.path[0] == "": del sys.path[0]
import json
SOURCES = json.loads(sys.stdin.buffer.readline())
exec(compile(SOURCES["host.py"], "<assay>/host.py", "exec"))
main(SOURCES)
`

// Settings are what configs see of the run.
type Settings struct {
	Params  map[string]string `json:"params"`
	Path    []string          `json:"path"`
	Prefix  string            `json:"prefix"`
	Timeout float64           `json:"timeout"`
	Quiet   bool              `json:"quiet"`
	// Paths of our tools: those that serve when a config finds no other, and those that always do.
	Fallbacks map[string]string `json:"fallbacks"`
	Overrides map[string]string `json:"overrides"`
}

// Config is what a config file left in its config object.
type Config struct {
	ID                   int // to name it as a parent
	Name                 string
	SourceRoot, ExecRoot string
	Suffixes, Excludes   []string
	Features, LimitTo    []string
	Environ              []string
	Substitutions        []Substitution
	Preamble, Updaters   []string
	Rounds, Retries      int // -1 if not set
	Timeout              float64
	Pipefail, Bash       bool
	Unsupported          bool
	Standalone           bool
	ForeignFormat        string
	Group                string // of tests that limit one another
	GroupSize            int
}

// Substitution is a regular expression and what replaces it.
type Substitution struct {
	Pattern, Replacement string
	Literal              string // text that every match holds
	Exact                bool   // the pattern matches Literal and nothing else
	Captures             bool   // Replacement refers to groups
}

// Interpreter is a running python3. It is safe for concurrent use.
type Interpreter struct {
	mu       sync.Mutex
	cmd      *exec.Cmd
	requests io.WriteCloser
	replies  *json.Decoder
	stop     context.CancelFunc
	replaced sync.Map // of replaceRequest to string; the RUN lines of a suite repeat
}

// Start starts python3. What configs print goes to stderr.
func Start(dir string, environ []string, stderr io.Writer, settings Settings) (*Interpreter, error) {
	python := shell.LookPath("python3", dir, environ)
	if python = cmp.Or(python, shell.LookPath("python", dir, environ)); python == "" {
		return nil, errors.New("a Python config needs python3 on PATH; a lit.toml does not")
	}
	ctx, stop := context.WithCancel(context.Background())
	p := &Interpreter{cmd: exec.CommandContext(ctx, python, "-B", "-c", bootstrap), stop: stop}
	p.cmd.Dir, p.cmd.Env, p.cmd.Stderr = dir, environ, stderr
	p.cmd.WaitDelay = time.Second
	requests, inErr := p.cmd.StdinPipe()
	replies, outErr := p.cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, p.cmd.Start()); err != nil {
		stop()
		return nil, err
	}
	p.requests, p.replies = requests, json.NewDecoder(replies)
	files := map[string]string{}
	err := fs.WalkDir(sources, "python", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := sources.ReadFile(name)
		files[strings.TrimPrefix(name, "python/")] = string(text)
		return err
	})
	encoder := json.NewEncoder(requests)
	if err = errors.Join(err, encoder.Encode(files), encoder.Encode(settings)); err != nil {
		p.Close()
		return nil, fmt.Errorf("%s: %w", python, err)
	}
	return p, nil
}

// Close lets the interpreter end, so that the exit handlers of configs run.
func (p *Interpreter) Close() {
	p.requests.Close()
	defer time.AfterFunc(5*time.Second, p.stop).Stop()
	_ = p.cmd.Wait() // every answer has been had
	p.stop()
}

func (p *Interpreter) call(request, value any) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	reply := struct {
		Value any
		Error string
	}{Value: value}
	err := json.NewEncoder(p.requests).Encode(request)
	if err == nil {
		err = p.replies.Decode(&reply)
	}
	switch {
	case err != nil:
		return fmt.Errorf("python3 ended early: %w", err)
	case reply.Error != "":
		return errors.New(reply.Error)
	}
	return nil
}

// Load evaluates a config file, on a copy of its parent or, if that is 0, on a new config.
func (p *Interpreter) Load(ctx context.Context, file string, parent int) (*Config, error) {
	defer context.AfterFunc(ctx, p.stop)()
	config := &Config{}
	return config, p.call(map[string]any{"load": file, "parent": parent}, config)
}

type replaceRequest struct {
	Substitution
	Line string
}

// Replace applies a substitution to a line. Python does it, because configs
// rely on its regular expressions: look-behind, above all.
func (p *Interpreter) Replace(s Substitution, line string) (string, error) {
	request := replaceRequest{s, line}
	if known, ok := p.replaced.Load(request); ok {
		return known.(string), nil
	}
	if err := p.call(request, &line); err != nil {
		return "", err
	}
	p.replaced.Store(request, line)
	return line, nil
}
