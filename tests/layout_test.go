package tests

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// layers is the order of docs/architecture.md: a package imports only those before it.
var layers = []string{
	"internal/parallel", "internal/bulk", "tool",
	"filecheck", "flatbuf", "tflmodel", "golden", "lit", "litcheck", "gotest",
	"tensor", "kernels", "ir", "irparse", "dialect", "interp", "passes", "tflite", "internal/program", "numerics", "opt",
	"litnumerics", "internal/cli", "cmd", "examples", "tests",
}

func layerOf(dir string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return dir == layer || strings.HasPrefix(dir, layer+"/") })
}

func TestImportsFollowTheLayout(t *testing.T) {
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		dir := filepath.ToSlash(filepath.Dir(path))[len("../"):]
		if layerOf(dir) < 0 {
			t.Errorf("%s is in no layer", dir)
		}
		for _, spec := range file.Imports {
			name, _ := strconv.Unquote(spec.Path.Value)
			if imported, ours := strings.CutPrefix(name, "github.com/assay/assay/"); ours && layerOf(imported) > layerOf(dir) {
				t.Errorf("%s imports %s, which comes after it", path, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
