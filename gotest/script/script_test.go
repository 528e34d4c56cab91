package script_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/assay/assay/golden"
	"github.com/assay/assay/gotest/script"
)

func commands() map[string]script.Command {
	commands := script.Commands()
	commands["say"] = func(ts *testscript.TestScript, _ bool, args []string) {
		fmt.Fprintln(ts.Stdout(), args[0])
		fmt.Fprintln(ts.Stderr(), "said")
	}
	return commands
}

func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: commands()})
}

func TestUpdateRewritesOnlyGoldensThatLast(t *testing.T) {
	t.Setenv(golden.UpdateVariable, "1")
	dir := t.TempDir()
	lasting := filepath.Join(dir, "out.golden")
	text := fmt.Sprintf("say new\ngolden stdout '%s'\n! golden stdout inner\n-- inner --\nold\n", lasting)
	if err := os.WriteFile(filepath.Join(dir, "update.txtar"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	t.Run("scripts", func(t *testing.T) { testscript.Run(t, testscript.Params{Dir: dir, Cmds: commands()}) })
	if got, err := os.ReadFile(lasting); string(got) != "new\n" {
		t.Errorf("the golden holds %q, %v", got, err)
	}
}

func ExampleCommands() {
	// In a test: testscript.Run(t, params)
	params := testscript.Params{Dir: "testdata", Cmds: script.Commands()}
	fmt.Println(slices.Sorted(maps.Keys(params.Cmds)))
	// Output: [filecheck golden]
}
