package helpers_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/assay/assay/filecheck/helpers"
	"github.com/assay/assay/tool"
)

func ExampleCount() {
	env := &tool.Env{Args: []string{"count", "1"}, Stdin: strings.NewReader("a\nb\n"), Stderr: os.Stdout}
	fmt.Println(helpers.Count(context.Background(), env))
	// Output:
	// Expected 1 lines, got 2.
	// 1
}

func run(t *testing.T, f tool.Func, dir, stdin string, args ...string) (int, string) {
	var out strings.Builder
	return f(t.Context(), &tool.Env{Args: args, Dir: dir, Environ: os.Environ(), Stdin: strings.NewReader(stdin), Stdout: &out, Stderr: &out}), out.String()
}

func TestNot(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs sh")
	}
	for script, want := range map[string][2]int{"exit 0": {1, 1}, "exit 3": {0, 1}, "kill -KILL $$": {1, 0}} {
		plain, _ := run(t, helpers.Not, "", "", "not", "sh", "-c", script)
		crash, _ := run(t, helpers.Not, "", "", "not", "--crash", "sh", "-c", script)
		if [2]int{plain, crash} != want {
			t.Errorf("%s: %d, and with --crash %d; want %v", script, plain, crash, want)
		}
	}
	if status, _ := run(t, helpers.Not, "", "", "not", "no-such-program"); status != 1 {
		t.Error("a missing program counts as the failure that was expected")
	}
}

func TestSplitFile(t *testing.T) {
	dir := t.TempDir()
	if status, out := run(t, helpers.SplitFile, dir, "x\r\n//--- a é\r\n1\r\n#--- d/b\r\n2", "split-file", "--leading-lines", "-", "out"); status != 0 {
		t.Fatal(out)
	}
	for name, want := range map[string]string{"a é": "\r\n\r\n1\r\n", "d/b": "\r\n\r\n\r\n\r\n2"} {
		if got, _ := os.ReadFile(filepath.Join(dir, "out", name)); string(got) != want {
			t.Errorf("%s is %q", name, got)
		}
	}
	for text, want := range map[string]string{
		"#--- a\n#--- a\n": "-:2: error: '#--- a' occurs more than once", "#--- \n": "empty part name", "a\n": "no part separator",
	} {
		if status, out := run(t, helpers.SplitFile, dir, text, "split-file", "-", "out"); status != 1 || !strings.Contains(out, want) {
			t.Errorf("%q: %d, %s", text, status, out)
		}
	}
}
