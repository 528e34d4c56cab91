package numerics

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strconv"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/tensor/npy"
	"github.com/assay/assay/tool"
)

// extract returns a module that holds copies of fn and of all that it uses.
func extract(fn *ir.Op) *ir.Op {
	var b ir.Builder
	parent := fn.Parent()
	module := b.Op(parent.Def, nil, nil, parent.Attrs)
	b.AtEnd(module.Regions[0].NewBlock())
	for _, symbol := range reachable(fn, fn.Symbols()) {
		b.Clone(symbol, ir.Mapping{})
	}
	return module
}

// Save writes before.mlir, after.mlir and inputs.npz in a folder, which it makes.
func (d *Difference) Save(dir string) error {
	var arrays []npy.Array
	for i, t := range d.Inputs {
		if t != nil {
			arrays = append(arrays, npy.Array{Name: "arg" + strconv.Itoa(i), Tensor: t})
		}
	}
	var inputs bytes.Buffer
	if err := errors.Join(npy.WriteArchive(&inputs, arrays), os.MkdirAll(dir, 0o777)); err != nil {
		return err
	}
	return errors.Join(
		tool.ReplaceFile(filepath.Join(dir, "before.mlir"), irparse.Print(extract(d.original))),
		tool.ReplaceFile(filepath.Join(dir, "after.mlir"), irparse.Print(extract(d.rewritten))),
		tool.ReplaceFile(filepath.Join(dir, "inputs.npz"), inputs.Bytes()),
	)
}

// FolderName returns a function's name with only such characters as are safe in a file's.
func (r Result) FolderName() string {
	name := []byte(r.Function[:min(len(r.Function), 100)])
	for i, c := range name {
		if safe := 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '-'; !safe {
			name[i] = '_'
		}
	}
	return string(name)
}
