package lit_test

import (
	"bytes"
	"context"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/assay/assay/filecheck"
	"github.com/assay/assay/gotest/script"
	"github.com/assay/assay/lit"
	"github.com/assay/assay/lit/shell"
	"github.com/assay/assay/tool"
)

func options() lit.Options {
	self, _ := os.Executable()
	return lit.Options{
		Executable: self,
		Tools: map[string]tool.Func{
			"FileCheck": filecheck.Main,
			"hang":      func(ctx context.Context, _ *tool.Env) int { <-ctx.Done(); return 0 },
			"panic":     func(context.Context, *tool.Env) int { panic("oops") },
		},
		Compiler: map[string]tool.Func{"demo-opt": func(_ context.Context, env *tool.Env) int {
			data, _ := env.ReadFile(env.Args[1])
			for line := range strings.Lines(string(data)) {
				if !strings.Contains(line, "//") {
					fmt.Fprint(env.Stdout, line)
				}
			}
			return 0
		}},
	}
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"lit": func() {
			tool.Main(func(ctx context.Context, env *tool.Env) int { return lit.Main(ctx, env, options()) })
		},
		"FileCheck": func() { tool.Main(filecheck.Main) },
	})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: script.Commands(), Setup: func(env *testscript.Env) error {
		env.Setenv("XDG_CACHE_HOME", filepath.Join(env.WorkDir, "cache"))
		env.Setenv("HOME", os.Getenv("HOME")) // python3 may be a wrapper that needs it
		return nil
	}})
}

func write(t testing.TB, dir string, files map[string]string) string {
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func run(ctx context.Context, t testing.TB, dir string, opts lit.Options, args ...string) (int, string) {
	var out bytes.Buffer
	opts.CacheDir = t.TempDir()
	return lit.Main(ctx, &tool.Env{Args: append([]string{"lit"}, args...), Dir: dir, Stdout: &out, Stderr: &out}, opts), out.String()
}

func TestFilesAsUsersSaveThem(t *testing.T) {
	dir := write(t, filepath.Join(t.TempDir(), "l'été 100%s $x [a]"), map[string]string{
		"lit.toml":    "\ufefffeatures = ['on']\r\n",
		"a b;c.test":  "\ufeff// RUN: cat %s \\\r\n// RUN: > %t\r\n// REQUIRES: on\r\n// RUN: FileCheck \"%s\" < '%t'\r\n// CHECK: {{^}}last\r\nlast",
		"globbed.txt": "RUN: cat %S/*.txt | diff - %s",
	})
	if status, out := run(t.Context(), t, dir, options(), "."); status != 0 || !strings.Contains(out, "Passed: 2") {
		t.Error(out)
	}
}

func TestAnInterruptedRunWritesValidReports(t *testing.T) {
	dir := write(t, t.TempDir(), map[string]string{
		"a.test": `RUN: echo -e '\000\033\377]]><' && false`, "b.test": "RUN: interrupt", "c.test": "RUN: true",
	})
	ctx, cancel := context.WithCancel(t.Context())
	opts := options()
	opts.Tools["interrupt"] = func(context.Context, *tool.Env) int { cancel(); return 0 }
	status, out := run(ctx, t, dir, opts, "-j1", "-o", "r.json", "--xunit-xml-output=r.xml", ".")
	if status != 130 || !strings.Contains(out, "Skipped: 2") {
		t.Errorf("status %d\n%s", status, out)
	}
	var report struct {
		Tests    []struct{ Code, Output string }
		Failures []string `xml:"testsuite>testcase>failure"`
	}
	jsonText, _ := os.ReadFile(filepath.Join(dir, "r.json"))
	xmlText, _ := os.ReadFile(filepath.Join(dir, "r.xml"))
	if err := json.Unmarshal(jsonText, &report); err != nil || len(report.Tests) != 1 || report.Tests[0].Code != "FAIL" {
		t.Errorf("%v in %s", err, jsonText)
	}
	if err := xml.Unmarshal(xmlText, &report); err != nil || len(report.Failures) != 1 || !strings.Contains(report.Failures[0], "\ufffd]]><") {
		t.Errorf("%v in %s", err, xmlText)
	}
}

// spy fails a test whose cat passes on the word "bad", and says whether mending it would help.
type spy struct {
	test *lit.Test
	seen []*shell.Command
}

func (s *spy) Watch(t *lit.Test) lit.Watcher { return &spy{test: t} }
func (s *spy) Summary() []string             { return []string{"spied"} }
func (s *spy) Want(c *shell.Command) bool    { return c.Args[0] == "cat" }
func (s *spy) Ran(c *shell.Command)          { s.seen = append(s.seen, c) }

func (s *spy) Finish(ctx context.Context, r *lit.Result) {
	for _, c := range s.seen {
		if bytes.Contains(c.Stdin, []byte("bad")) && bytes.Equal(c.Stdin, c.Stdout) {
			again := s.test.RunAgain(ctx, bytes.ReplaceAll(s.test.Source, []byte("bad"), []byte("good")), s)
			r.Fail(lit.Finding{Line: c.Line, Message: "bad; mended: " + string(again.Code), Function: "f"})
		}
	}
}

func TestObserver(t *testing.T) {
	dir := write(t, t.TempDir(), map[string]string{"a.test": "\nRUN: echo bad | cat > %t", "b.test": "RUN: echo good | cat"})
	opts := options()
	opts.Observers = []lit.Observer{&spy{}}
	_, out := run(t.Context(), t, dir, opts, "-j1", "--verify-numerics", ".")
	if err := filecheck.Match(`
		CHECK:      FAIL: {{.*}} a.test
		CHECK-NEXT: a.test:2: bad; mended: PASS
		CHECK-NEXT: rerun: lit a.test --verify-numerics --function f
		CHECK:      PASS: {{.*}} b.test
		CHECK:      spied`, out); err != nil {
		t.Error(err)
	}
}

func BenchmarkSuite(b *testing.B) {
	for _, size := range []int{1, 1000, 10000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			files := map[string]string{}
			for i := range size {
				files[fmt.Sprint(i, ".test")] = "RUN: echo a | FileCheck %s\nCHECK: a\n"
			}
			dir := write(b, b.TempDir(), files)
			for b.Loop() {
				if status, out := run(b.Context(), b, dir, options(), "-q", "."); status != 0 {
					b.Fatal(out)
				}
			}
		})
	}
}

func ExampleRunner() {
	dir, _ := os.MkdirTemp("", "suite")
	defer os.RemoveAll(dir)
	_ = os.WriteFile(filepath.Join(dir, "greet.test"), []byte("RUN: greet | FileCheck %s\nCHECK: hello\n"), 0o666)

	greet := func(_ context.Context, env *tool.Env) int {
		_, _ = io.WriteString(env.Stdout, "hello\n")
		return 0
	}
	runner, _ := lit.NewRunner(lit.Options{Tools: map[string]tool.Func{"greet": greet, "FileCheck": filecheck.Main}})
	defer runner.Close()
	tests, _ := runner.Discover(context.Background(), dir)
	for _, test := range tests {
		fmt.Println(test.Name, test.Run(context.Background()).Code)
	}
	// Output: greet.test PASS
}
