package gotest_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/assay/assay/gotest"
	"github.com/assay/assay/tool"
)

type recorder struct {
	testing.TB
	message string
}

func (r *recorder) Errorf(format string, args ...any) { r.message = fmt.Sprintf(format, args...) }

func TestCheck(t *testing.T) {
	gotest.Check(t, []byte("const 3\n"), "CHECK: const [[#]]")
	r := &recorder{TB: t}
	if gotest.Check(r, "add\n", "CHECK-NOT: add"); !strings.Contains(r.message, "CHECK-NOT") {
		t.Errorf("got %q", r.message)
	}
}

func TestUpdate(t *testing.T) {
	t.Setenv("ASSAY_UPDATE", "1")
	path := filepath.Join(t.TempDir(), "a.test")
	must(0, os.WriteFile(path, []byte("RUN: echo const 4 | FileCheck %s\nCHECK: const 3\n"), 0o666))
	t.Cleanup(func() { gotest.Check(t, must(os.ReadFile(path)), "CHECK: {{CHECK}}: const 4") })
	gotest.Lit(t, path)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const userTest = `package user

import (
	"flag"
	"testing"

	"github.com/assay/assay/gotest"
)

var _ = flag.Bool("update", false, "")

func TestInProcess(t *testing.T) { gotest.Lit(t, "inprocess") }
func TestChild(t *testing.T)     { gotest.Lit(t, "child") }
func TestOutside(t *testing.T)   { gotest.Lit(t, "outside") }
func TestProgram(t *testing.T)   { gotest.Lit(t, "program") }
func TestReport(t *testing.T)    { gotest.Lit(t, "report") }
`

// The program fails unless a file that no argument names holds "good".
const userProgram = `package main

import "os"

func main() {
	if data, _ := os.ReadFile("../elsewhere/hidden"); string(data) != "good" {
		os.Exit(1)
	}
}
`

// TestUnderGoTest runs the go command on a module that uses this package.
func TestUnderGoTest(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command many times")
	}
	top, root := t.TempDir(), must(filepath.Abs(".."))
	module, age := filepath.Join(top, "user"), time.Hour
	write := func(name, text string) {
		path := filepath.Join(module, name)
		must(0, os.MkdirAll(filepath.Dir(path), 0o777))
		must(0, os.WriteFile(path, []byte(text), 0o666))
		age -= time.Second // go test caches nothing that reads a fresh file
		for ; path != top; path = filepath.Dir(path) {
			must(0, os.Chtimes(path, time.Time{}, time.Now().Add(-age)))
		}
	}
	goCommand := func(args ...string) string {
		cmd := exec.Command("go", args...)
		cmd.Dir = module
		out, _ := cmd.CombinedOutput()
		return string(out)
	}
	expect := func(name, want string) {
		t.Helper()
		gotest.Check(t, goCommand("test", "-vet=off", "-run", name, "."), want)
	}
	const assay, ran, cached, failed = "github.com/assay/assay", "CHECK: ok user {{[0-9]}}", "CHECK: (cached)", "CHECK: --- FAIL"
	write("go.mod", strings.Replace(string(must(os.ReadFile("../go.mod"))), "module "+assay, "module user", 1)+
		fmt.Sprintf("require %s v0.0.0\nreplace %[1]s => %q\n", assay, root))
	for name, text := range map[string]string{
		"go.sum": string(must(os.ReadFile("../go.sum"))), "user_test.go": userTest, "cmd/reader/main.go": userProgram,
		"inprocess/a.test": "RUN: cat Inputs/data > %t\nRUN: FileCheck %s < %t\nCHECK: good", "inprocess/Inputs/data": "good",
		"child/a.test": "RUN: reader", "child/lit.toml": "path = ['../bin']", "elsewhere/hidden": "good",
		"outside/a.test": "RUN: FileCheck %s < ../../data\nCHECK: good", "../data": "good",
		"program/a.test":    "RUN: go version",
		"report/sub/a.test": "RUN: true\nRUN: false", "report/b.test": "REQUIRES: absent\nRUN: false",
	} {
		write(name, text)
	}
	goCommand("build", "-o", "bin/", "./cmd/reader")
	for _, program := range must(filepath.Glob(filepath.Join(module, "bin", "*"))) {
		must(0, os.Chtimes(program, time.Time{}, time.Now().Add(-age)))
	}

	expect("InProcess", ran)
	expect("InProcess", cached)
	write("inprocess/Inputs/data", "evil")
	expect("InProcess", failed)

	expect("Child", ran)
	expect("Child", cached)
	write("elsewhere/hidden", "evil")
	expect("Child", failed)

	for range 2 {
		expect("Outside", ran)
		expect("Program", ran)
	}

	gotest.Check(t, goCommand("test", "-vet=off", "-v", "-run", "Report", "."), `
		CHECK-DAG: {{^ *report.sub.}}a.test:2: false exited with status 1
		CHECK-DAG: rerun: go test -run '^TestReport$/^sub$/^a\.test$'
		CHECK-DAG: --- SKIP: TestReport/b.test`)

	if deps := goCommand("list", "-deps", assay+"/gotest/..."); !strings.Contains(deps, assay+"/lit\n") || strings.Contains(deps, assay+"/ir\n") {
		t.Errorf("gotest should link lit, and not the compiler:\n%s", deps)
	}
}

func ExampleLit() {
	mycc := func(_ context.Context, env *tool.Env) int {
		fmt.Fprintln(env.Stdout, "compiled", env.Args[1:])
		return 0
	}
	// In a test file, this is func TestCodegen(t *testing.T).
	_ = func(t *testing.T) { gotest.Lit(t, "testdata", gotest.Tool("mycc", mycc)) }
}
