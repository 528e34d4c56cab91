package calc_test

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/calc"
	"github.com/assay/assay/gotest"
	"github.com/assay/assay/gotest/script"
	"github.com/assay/assay/tool"
)

// Each file of the suite is a subtest, and calc runs in this process.
func TestSuite(t *testing.T) { gotest.Lit(t, "testdata/suite", gotest.Tool("calc", calc.Main)) }

func TestFold(t *testing.T) {
	code, err := calc.Compile("1 + 2", true)
	if err != nil {
		t.Fatal(err)
	}
	gotest.Check(t, code, `
		CHECK:     const 3
		CHECK-NOT: add`)
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"calc": func() { tool.Main(calc.Main) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/scripts", Cmds: script.Commands()})
}
