package cli

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/assay/assay/tool"
)

func TestLinksLeaveOtherProgramsAlone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links are hard ones there")
	}
	dir := t.TempDir()
	run := func(args ...string) int {
		var out strings.Builder
		return links(t.Context(), &tool.Env{Args: append([]string{"links", dir}, args...), Stdout: &out, Stderr: &out})
	}
	isLink := func(name string) bool {
		_, err := os.Readlink(filepath.Join(dir, name))
		return err == nil
	}
	if err := os.WriteFile(filepath.Join(dir, "not"), nil, 0o777); err != nil {
		t.Fatal(err)
	}
	if run() != tool.ExitFailed || isLink("not") || !isLink("FileCheck") || !isLink("llvm-lit") {
		t.Error("it should make the other links, and fail")
	}
	if run("--force") != tool.ExitOK || !isLink("not") || run() != tool.ExitOK {
		t.Error("--force should replace the program, and a second run change nothing")
	}
}
