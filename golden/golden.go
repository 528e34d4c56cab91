// Package golden compares what a program made with a file that is known to be right.
//
// TFLite models are compared by meaning, whether they are binaries, JSON dumps
// or MLIR: operators are aligned along the graph, so that one inserted operator
// is one difference and renumbered tensors are none. Other flatbuffers are
// compared field by field, given their schema, and any other file as text.
package golden

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/internal/bulk"
	"github.com/assay/assay/tool"
)

// File is one side of a comparison. Its name appears in messages, and helps to tell its format.
type File struct {
	Name string
	Data []byte
}

// Loader turns the text of an .mlir file into a .tflite model.
type Loader func(name string, src []byte) ([]byte, error)

// Options adjust a comparison. With none, every difference counts.
type Options struct {
	// Schema says that the files are flatbuffers of this kind.
	Schema *flatbuf.Schema
	// LoadMLIR lets a side be .mlir. Without it such a file is text.
	LoadMLIR Loader

	// Floats are equal if they differ by at most AbsTolerance + RelTolerance * |golden|.
	AbsTolerance, RelTolerance float64
	// Ignore lists paths, or runs of their steps, whose differences do not count:
	// "description", "tensors.name", "metadata[min_*]".
	Ignore []string

	// Update rewrites the golden file, and makes it if it is missing.
	Update bool
	// Full makes Update store large buffers whole, not as digests.
	Full bool
}

// ErrMissing is the error for a golden file that does not exist.
var ErrMissing = errors.New("the golden file does not exist")

// Compare reports how got differs from golden.
func Compare(got, golden File, opts Options) (*Report, error) {
	report := &Report{Got: got.Name, Golden: golden.Name}
	if !opts.structured(got, golden) {
		report.compareText(got, golden)
		return report, nil
	}
	have, err := opts.load(got)
	var want *side
	if err == nil {
		want, err = opts.load(golden)
	}
	switch {
	case err != nil && formatOf(got) == mlirFormat && formatOf(golden) == mlirFormat:
		report.compareText(got, golden) // MLIR that is no TFLite model
		return report, nil
	case err != nil:
		return nil, err
	case bytes.Equal(got.Data, golden.Data):
		return report, nil
	}
	return report, compareDocuments(report, want, have, opts)
}

// Check compares got with the golden file at path, or with Update set, makes that file match it.
func Check(got File, path string, opts Options) (*Report, error) {
	return check(got, path, path, opts)
}

func check(got File, name, path string, opts Options) (*Report, error) {
	old, err := bulk.ReadFile(path)
	missing := errors.Is(err, fs.ErrNotExist)
	switch {
	case err != nil && !missing:
		return nil, err
	case opts.Update:
	case missing:
		return nil, fmt.Errorf("%s: %w", name, ErrMissing)
	default:
		return Compare(got, File{name, old}, opts)
	}
	data, err := opts.render(got, File{name, old})
	if err != nil {
		return nil, err
	}
	report := &Report{Got: got.Name, Golden: name, Updated: missing || !bytes.Equal(data, old)}
	if report.Updated {
		if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
			err = tool.ReplaceFile(path, data)
		}
	}
	return report, err
}

// UpdateVariable is the environment variable that asks tests to rewrite what they expect.
const UpdateVariable = "ASSAY_UPDATE"

// UpdateRequestedIn reports whether a command's environment has ASSAY_UPDATE=1.
func UpdateRequestedIn(env *tool.Env) bool { return isTrue(env.Getenv(UpdateVariable)) }

// UpdateRequested reports whether this test run has ASSAY_UPDATE=1, or a flag
// -update of the test's own that is set.
func UpdateRequested() bool {
	own := flag.Lookup("update")
	return isTrue(os.Getenv(UpdateVariable)) || own != nil && isTrue(own.Value.String())
}

func isTrue(s string) bool {
	b, _ := strconv.ParseBool(s)
	return b
}

// TB is the part of [testing.TB] that [Assert] needs.
type TB interface {
	Helper()
	Errorf(format string, args ...any)
	Logf(format string, args ...any)
}

// Assert fails a test if got differs from the golden file at path. If
// [UpdateRequested], it rewrites the file instead. It takes at most one Options.
func Assert(t TB, got []byte, path string, options ...Options) {
	t.Helper()
	var opts Options
	if len(options) > 0 {
		opts = options[0]
	}
	opts.Update = opts.Update || UpdateRequested()
	const how = "run the test with " + UpdateVariable + "=1"
	switch report, err := Check(File{"the result", got}, path, opts); {
	case errors.Is(err, ErrMissing):
		t.Errorf("%v; to make it, %s", err, how)
	case err != nil:
		t.Errorf("%v", err)
	case !report.Equal():
		t.Errorf("%vIf that is right, %s", report, how)
	case report.String() != "":
		t.Logf("%v", report)
	}
}
