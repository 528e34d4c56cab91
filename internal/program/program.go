// Package program loads the programs, and the inputs, that commands execute.
package program

import (
	"errors"
	"fmt"
	"strings"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/tflite"
	"github.com/assay/assay/tool"
)

// IsModel reports whether a file is a TFLite flatbuffer, as its contents or its name say.
func IsModel(name string, data []byte) bool {
	return tflite.IsModel(data) || strings.HasSuffix(name, ".tflite")
}

// Load returns the module in a TFLite model, or the verified one in MLIR text. It shares memory with data.
// Ops of unknown dialects are accepted. [irparse.Explain] shows an error with its source line.
func Load(name string, data []byte) (*ir.Op, error) {
	if IsModel(name, data) {
		return tflite.Import(data, tflite.ImportOptions{Name: name, SkipVerify: true})
	}
	module, err := irparse.Parse(&ir.Source{Name: name, Text: data}, irparse.Options{Dialects: all.Dialects(), AllowUnregistered: true})
	if err != nil {
		return nil, err
	}
	return module, ir.Verify(module)
}

// Read is [Load] of a command's file.
func Read(env *tool.Env, name string) (*ir.Op, error) {
	data, err := env.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return Load(name, data)
}

// Function returns the function of that name. Without a name it is main, or else the only public function.
func Function(module *ir.Op, name string) (*ir.Op, error) {
	name = strings.TrimPrefix(name, "@")
	var names []string
	var public []*ir.Op
	for _, fn := range module.Functions() {
		if fn.Symbol() == name || name == "" && fn.Symbol() == "main" {
			return fn, nil
		}
		if names = append(names, fn.Symbol()); fn.Public() {
			public = append(public, fn)
		}
	}
	listed := strings.Join(names[:min(len(names), 8)], ", ")
	if len(names) > 8 {
		listed += ", ..."
	}
	switch near := tool.Nearest(name, names); {
	case len(names) == 0:
		return nil, errors.New("there is no function to run")
	case name == "" && len(public) == 1:
		return public[0], nil
	case name == "":
		return nil, fmt.Errorf("there is no main function; choose one with --function: %s", listed)
	case near != "":
		return nil, fmt.Errorf("there is no function %q; did you mean %q?", name, near)
	}
	return nil, fmt.Errorf("there is no function %q, only %s", name, listed)
}
