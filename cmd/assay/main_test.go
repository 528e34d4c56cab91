package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/assay/assay/gotest/script"
	"github.com/assay/assay/internal/cli"
	"github.com/assay/assay/tool"
)

// TestMain puts assay, and each name that it answers to, on PATH.
func TestMain(m *testing.M) {
	programs := map[string]func(){"assay": main}
	for _, c := range cli.Commands() {
		for _, alias := range c.Aliases {
			programs[alias] = main
		}
	}
	testscript.Main(m, programs)
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: script.Commands(), Setup: func(env *testscript.Env) error {
		env.Setenv("XDG_CACHE_HOME", filepath.Join(env.WorkDir, "cache"))
		return nil
	}})
}

func TestEveryCommandHasHelpWithAnExample(t *testing.T) {
	for _, c := range cli.Commands() {
		if c.Name == "" {
			continue
		}
		var out bytes.Buffer
		status := cli.Main(t.Context(), &tool.Env{Args: []string{"assay", "help", c.Name}, Stdout: &out, Stderr: &out})
		if _, example, _ := strings.Cut(out.String(), "Example"); status != 0 || !strings.Contains(strings.ToLower(example), c.Name) {
			t.Errorf("assay help %s: status %d\n%s", c.Name, status, &out)
		}
	}
}

// printing lists a use of each command that writes to standard output.
func printing(t *testing.T) (dir string, uses [][]string) {
	dir = t.TempDir()
	program := "// RUN: true\nfunc.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {\n  return %x : tensor<2xf32>\n}\n"
	if err := os.WriteFile(filepath.Join(dir, "a.mlir"), []byte(program), 0o666); err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	uses = [][]string{{"help"}, {"version"}, {"lit", "a.mlir"}, {"opt", "a.mlir"}, {"equiv", "a.mlir", "a.mlir"}, {"links", "links"},
		{"translate", "a.mlir", "-mlir-to-tflite-flatbuffer"}, {"dump", "a.tflite"}, {"dump", "--text", "a.tflite"}, {"lint", "--json", "a.mlir"}}
	export := &tool.Env{Args: []string{"assay", "translate", "a.mlir", "-mlir-to-tflite-flatbuffer", "-o", "a.tflite"}, Dir: dir, Stderr: t.Output()}
	if cli.Main(t.Context(), export) != 0 {
		t.FailNow()
	}
	for _, c := range cli.Commands() {
		if c.Name != "" {
			uses = append(uses, []string{"help", c.Name})
		}
	}
	return dir, uses
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestAFailedWriteIsAnError(t *testing.T) {
	dir, uses := printing(t)
	for _, args := range uses {
		var stderr bytes.Buffer
		env := &tool.Env{Args: append([]string{"assay"}, args...), Dir: dir, Environ: os.Environ(), Stdout: fullDisk{}, Stderr: &stderr}
		if status := cli.Main(t.Context(), env); status == 0 || !strings.Contains(stderr.String(), "no space left") {
			t.Errorf("%v: status %d, %q", args, status, &stderr)
		}
	}
}

func TestAClosedPipeEndsACommandQuietly(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGPIPE")
	}
	dir, uses := printing(t)
	for _, args := range uses {
		r, w, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		r.Close()
		var stderr bytes.Buffer
		cmd := exec.Command("assay", args...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = dir, w, &stderr
		if err := cmd.Run(); err == nil || stderr.Len() > 0 {
			t.Errorf("%v: %v, %q", args, err, &stderr)
		}
		w.Close()
	}
}
