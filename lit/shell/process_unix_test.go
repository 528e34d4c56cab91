//go:build unix

package shell_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/assay/assay/lit/shell"
	"github.com/assay/assay/tool"
)

func TestChildProcesses(t *testing.T) {
	for line, want := range map[string]string{
		`flood | /bin/sh -c 'exec cat' | size`:        "67108864\n",
		`not --crash /bin/sh -c 'kill -9 $$'`:         "",
		`umask 077 && env -i /bin/sh -c 'umask'`:      "0077\n",
		`/bin/sh -c 'echo a; echo b >&2' 2>&1 | size`: "4\n",
	} {
		if got, ok, err := run(t, line); got != want || !ok || err != nil {
			t.Errorf("%s: got %q, %v, %v; want %q", line, got, ok, err, want)
		}
	}
}

// Each grandchild holds a named pipe open, which so ends only when all are dead.
func TestTheEndOfTheContextKillsGrandchildren(t *testing.T) {
	dir := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(dir, "alive"), 0o600); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		_, _ = os.ReadFile(filepath.Join(dir, "alive"))
		close(ended)
	}()
	ctx, cancel := context.WithCancel(t.Context())
	sh := shell.Shell{Dir: dir, Environ: os.Environ(), Resolve: func(c *shell.Command) {
		if c.Args[0] == "cancel" {
			c.Run = func(_ context.Context, env *tool.Env) int {
				_, _ = io.ReadFull(env.Stdin, make([]byte, 1))
				cancel()
				return 0
			}
		}
	}}
	list, _ := shell.Parse(`sh -c 'exec 3>alive; sleep 1000 &' &> /dev/null && sh -c 'exec 3>alive; sleep 1000 & echo; wait' | cancel`)
	if ok, _ := sh.Run(ctx, list, 1); ok {
		t.Error("the line succeeded")
	}
	<-ended
}
