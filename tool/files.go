package tool

import (
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"

	"github.com/assay/assay/internal/bulk"
)

// ReadFile returns a file's contents; the name "-" reads standard input. It
// takes at most 512 MiB from a pipe or a device.
func (e *Env) ReadFile(name string) ([]byte, error) {
	if name == "-" {
		return bulk.ReadAll(e.Stdin)
	}
	data, err := bulk.ReadFile(e.Path(name))
	return data, asNamed(err, name)
}

// WriteFile replaces a file atomically; the name "-" writes standard output.
func (e *Env) WriteFile(name string, data []byte) error { return e.Stream(name, writing(data)) }

// Stream is [Env.WriteFile] for output that is made piece by piece. It does not
// buffer what write writes. If write fails, a file stays as it was.
func (e *Env) Stream(name string, write func(io.Writer) error) error {
	if name == "-" {
		return write(e.Stdout)
	}
	return asNamed(replace(e.Path(name), write), name)
}

func writing(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// asNamed makes an error speak of the file as the user spelt it.
func asNamed(err error, name string) error {
	if pe, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: pe.Op, Path: name, Err: pe.Err}
	}
	return err
}

// ReplaceFile writes data to path so that a kill or a full disk leaves the old
// file whole. It keeps the file's permissions and writes through a symbolic
// link. A device or a pipe, which cannot be replaced, is written in place.
func ReplaceFile(path string, data []byte) error { return replace(path, writing(data)) }

func replace(path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	exists := err == nil
	if exists {
		if !old.Mode().IsRegular() {
			f, err := os.OpenFile(path, os.O_WRONLY, 0)
			if err != nil {
				return err
			}
			return errors.Join(write(f), f.Close())
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	dir, _ := filepath.Split(path)
	temp := dir + ".assay-" + strconv.FormatUint(rand.Uint64(), 36)
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return asNamed(err, path)
	}
	err = write(f)
	if err == nil && exists {
		err = f.Chmod(old.Mode().Perm())
	}
	if err = errors.Join(err, f.Close()); err == nil {
		err = os.Rename(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp) // the failed write is the error worth reporting
	}
	return asNamed(err, path)
}
