package litcheck_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/filecheck"
	"github.com/assay/assay/filecheck/helpers"
	"github.com/assay/assay/golden"
	"github.com/assay/assay/lit"
	"github.com/assay/assay/lit/shell"
	"github.com/assay/assay/litcheck"
	"github.com/assay/assay/tool"
)

func ExampleLint() {
	dir, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(dir)
	_ = os.WriteFile(filepath.Join(dir, "a.test"), []byte("# RUN: cc %s | FileCheck %s\n# CHECK-LABEL main\n"), 0o666)
	env := &tool.Env{Args: []string{"lint", "a.test"}, Dir: dir, Stdout: os.Stdout, Stderr: os.Stdout}
	fmt.Println(litcheck.Lint(context.Background(), env))
	// Output:
	// a.test:2:3: error: CHECK-LABEL has no colon, so it checks nothing [missing-colon]
	// 1 error and 0 warnings in 1 file; --fix mends 1
	// 1
}

// judge stands for the numerics check: it objects to any command with the argument "wrong".
type judge struct{ objects bool }

func (*judge) Watch(*lit.Test) lit.Watcher { return &judge{} }
func (*judge) Summary() []string           { return nil }
func (*judge) Ran(*shell.Command)          {}

func (j *judge) Want(c *shell.Command) bool {
	j.objects = j.objects || c.Args[len(c.Args)-1] == "wrong"
	return false
}

func (j *judge) Finish(_ context.Context, r *lit.Result) {
	if j.objects {
		r.Excuse(lit.Finding{Message: "it computes something else"})
	}
}

type files map[string]string

func (f files) write(t *testing.T) (dir string) {
	dir = filepath.Join(t.TempDir(), "é x")
	if err := os.Mkdir(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	for name, text := range f {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func runLit(t *testing.T, dir string, args ...string) (int, string) {
	var out strings.Builder
	status := lit.Main(t.Context(), &tool.Env{Args: append([]string{"lit", "."}, args...), Dir: dir, Stdout: &out, Stderr: &out}, lit.Options{
		CacheDir:  t.TempDir(),
		Observers: litcheck.Complete([]lit.Observer{&judge{}}, false, "--lint=warn"),
		Tools: map[string]tool.Func{
			"FileCheck": filecheck.Main, "split-file": helpers.SplitFile,
			"assay": func(ctx context.Context, env *tool.Env) int {
				return golden.Command(nil)(ctx, env.WithArgs(env.Args[1:]...))
			},
			"crash": func(_ context.Context, env *tool.Env) int {
				fmt.Fprintln(env.Stdout, "const 4")
				panic("crash")
			},
		},
	})
	return status, out.String()
}

func TestUpdateTests(t *testing.T) {
	const run = "# RUN: echo const 4 | FileCheck '%s'\n"
	for name, c := range map[string]struct {
		before  files
		file    string
		from    string
		to      string // replaces from in the file; empty if the update is refused
		message string
	}{
		"checks": {files{"t": "\ufeff" + strings.ReplaceAll(run, "\n", "\r\n") + "# CHECK: const 3"}, "t", "const 3", "const 4", "+# CHECK: const 4"},
		"later RUN lines": {files{"t": run + "# RUN: echo load 4 | FileCheck '%s' --check-prefix=B\n# CHECK: const 3\n# B: load 3\n"},
			"t", " 3", " 4", "Updated 1 file."},
		"another file": {files{"t": "# RUN: echo const 4 | FileCheck c\n", "c": "CHECK: const 3\n"}, "c", "3", "4", "Updated"},
		"a reference":  {files{"t": "# RUN: echo 4 > '%t'\n# RUN: diff '%t' ref\n", "ref": "3\n"}, "ref", "3", "4", "Updated"},
		"with CRLF":    {files{"t": "# RUN: echo 4 | diff --strip-trailing-cr ref -\n", "ref": "3\r\n"}, "ref", "3", "4", "Updated"},
		"parts": {files{"t": "# RUN: split-file '%s' '%t'\n# RUN: echo 4 | diff - '%t/a'\n# RUN: echo const 4 | FileCheck '%t/b'\n#--- a\n3\n#--- b\nCHECK: const 3\n"},
			"t", "3", "4", "Updated"},
		"a golden": {files{"t": "# RUN: assay golden got.txt want.txt\n", "got.txt": "4\n", "want.txt": "3\n"}, "want.txt", "3", "4", "Updated"},

		"a wrong result":  {files{"t": "# RUN: echo const 4 wrong | FileCheck '%s'\n# CHECK: const 3\n"}, "t", "", "", "not updated: it computes something else"},
		"wrong later on":  {files{"t": run + "# RUN: echo wrong\n# CHECK: const 3\n"}, "t", "", "", "not updated: it computes something else"},
		"a crash":         {files{"t": "# RUN: crash | FileCheck '%s'\n# CHECK: const 3\n"}, "t", "", "", "not updated: line 1: crash"},
		"a CHECK-NOT":     {files{"t": run + "# CHECK-NOT: const\n"}, "t", "", "", "CHECK-NOT forbids"},
		"an input":        {files{"t": "# RUN: cat in in | diff - in\n", "in": "3\n"}, "in", "", "", "not just a reference"},
		"the test itself": {files{"t": "# RUN: echo 4 | diff - '%s'\n"}, "t", "", "", "not updated"},
		"a new RUN line": {files{"t": "# RUN: split-file '%s' '%t'\n# RUN: echo 'RU'N: x | diff - '%t/a'\n#--- a\n3\n"},
			"t", "", "", "lit would obey"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := c.before.write(t)
			holds := func(want string) {
				t.Helper()
				if got, _ := os.ReadFile(filepath.Join(dir, c.file)); string(got) != want {
					t.Fatalf("%s is %q, want %q", c.file, got, want)
				}
			}
			if status, out := runLit(t, dir, "--update-tests", "--dry-run"); status != 1 {
				t.Fatal(out)
			}
			holds(c.before[c.file])
			status, out := runLit(t, dir, "--update-tests")
			if (status == 0) != (c.to != "") || !strings.Contains(out, c.message) {
				t.Fatalf("status %d\n%s", status, out)
			}
			holds(strings.ReplaceAll(c.before[c.file], c.from, c.to))
			if _, out := runLit(t, dir, "--update-tests"); c.to != "" && !strings.Contains(out, "Nothing to update") {
				t.Fatal(out)
			}
		})
	}
}

func TestExpectedFailuresAreLeftAlone(t *testing.T) {
	dir := files{"t": "# XFAIL: *\n# RUN: echo const 4 | FileCheck '%s'\n# CHECK: const 3\n"}.write(t)
	if status, out := runLit(t, dir, "--update-tests"); status != 0 || !strings.Contains(out, "Nothing to update") {
		t.Error(out)
	}
}

func TestGenerateOneFunction(t *testing.T) {
	const test = "// RUN: cat out | FileCheck '%s'\n\nfunc.func @f() {\n}\n\nfunc.func @g() {\n}\n"
	dir := files{"t.mlir": test, "out": "func.func @g() {\n}\n"}.write(t)
	status, out := runLit(t, dir, "--generate-checks", "--function=g")
	got, _ := os.ReadFile(filepath.Join(dir, "t.mlir"))
	if want := strings.Replace(test, "func.func @g", "// CHECK-LABEL: func.func @g(\n// CHECK-SAME:  ) {\n// CHECK-NEXT:  }\nfunc.func @g", 1); status != 0 || string(got) != want {
		t.Errorf("%s\n%s", out, got)
	}
}

func TestDeadChecksFailANativeSuite(t *testing.T) {
	suite := files{"t": "# RUN: echo a | %check\n# B: a\n# B-NXET: b\n", "lit.toml": "[substitutions]\n'%check' = \"FileCheck '%s' --check-prefix=B\"\n"}
	dir := suite.write(t)
	for arg, want := range map[string]int{"--lint=error": 1, "-j1": 1, "--lint=warn": 0, "--lint=off": 0} {
		if status, out := runLit(t, dir, arg); status != want || strings.Contains(out, "did you mean B-NEXT?") == (arg == "--lint=off") {
			t.Errorf("%s: status %d\n%s", arg, status, out)
		}
	}
	var out strings.Builder
	status := litcheck.Lint(t.Context(), &tool.Env{Args: []string{"lint", "--fix", "."}, Dir: dir, Stdout: &out, Stderr: &out})
	if got, _ := os.ReadFile(filepath.Join(dir, "t")); status != 0 || !strings.Contains(string(got), "B-NEXT: b") {
		t.Errorf("%s\n%s", &out, got)
	}
}
