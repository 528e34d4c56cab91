package golden_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/golden"
	"github.com/assay/assay/tool"
)

func ExampleCompare() {
	model := func(activation string) []byte {
		return []byte(`{operator_codes: [{builtin_code: ADD}], subgraphs: [{name: "main",
			tensors: [{name: "x"}, {name: "y"}],
			operators: [{inputs: [0, 0], outputs: [1], builtin_options_type: AddOptions,
				builtin_options: {fused_activation_function: ` + activation + `}}]}]}`)
	}
	report, err := golden.Compare(golden.File{Name: "new.json", Data: model("RELU6")}, golden.File{Name: "old.json", Data: model("RELU")}, golden.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(report)
	// Output:
	// new.json differs from old.json:
	//   ~ subgraphs[main].operators[ADD y].builtin_options.fused_activation_function: RELU -> RELU6
}

// runner returns a function that runs the command in dir, and expects a status and some output.
func runner(t *testing.T, dir string) func(stdin []byte, status int, want string, args ...string) {
	return func(stdin []byte, status int, want string, args ...string) {
		t.Helper()
		var out bytes.Buffer
		env := &tool.Env{Args: append([]string{"golden", "-"}, args...), Dir: dir, Stdin: bytes.NewReader(stdin), Stdout: &out, Stderr: &out}
		if got := golden.Command(nil)(context.Background(), env); got != status || !strings.Contains(out.String(), want) {
			t.Errorf("%v: status %d, want %d and %q:\n%s", args, got, status, want, &out)
		}
	}
}

func TestLifeOfAGolden(t *testing.T) {
	const name = "new dir/é.json"
	dir, changed := t.TempDir(), smallNet()
	changed[0].weights[0] = -4
	run, old, got := runner(t, dir), smallNet().file("").Data, changed.file("").Data

	run(old, 1, "does not exist; to make it, add --update", name)
	run(old, 0, "wrote "+name, name, "--update")
	if text := must(os.ReadFile(filepath.Join(dir, name))); !bytes.Contains(text, []byte(`{"bytes": 512, "summary": "float32[8,16] min 0 max 15.875 mean 7.9375", "sha256": "`)) {
		t.Errorf("no digest in\n%s", text)
	}
	run(old, 0, "", name)
	run(smallNet().shuffled("", 3).Data, 0, "", name)
	run(got, 1, "data: the digest differs: 512 bytes (float32[8,16] min 0 max 15.875 mean 7.9375) -> 512 bytes (float32[8,16] min -4", name)
	run(got[:100], 2, "cut off", name, "--update")
	run(old, 0, "wrote", name, "--update", "--full")
	run(got, 0, "wrote", name, "--update") // and it stays full
	run(old, 1, "1 of 128 values changed, at [0,0]: -4 -> 0", name)
}

func TestText(t *testing.T) {
	dir := t.TempDir()
	run, path := runner(t, dir), filepath.Join(dir, "out.txt")
	must(0, os.WriteFile(path, []byte("\uFEFFone\r\ntwo"), 0o666))
	run([]byte("one\ntwo\n"), 0, "", "out.txt")
	run([]byte("one\n2\n"), 1, " one\n-two\n+2\n", "out.txt")
	run([]byte("one\n2\n"), 0, "wrote", "out.txt", "--update")
	if got := string(must(os.ReadFile(path))); got != "\uFEFFone\r\n2" {
		t.Errorf("the update wrote %q", got)
	}
	run([]byte("\x00\r\n"), 0, "wrote", "out.bin", "--update")
	run([]byte("\x00\n"), 1, "first differ at offset 1", "out.bin")
}

type recorder struct {
	testing.TB
	errors string
}

func (r *recorder) Errorf(format string, args ...any) { r.errors += fmt.Sprintf(format, args...) }

func TestAssert(t *testing.T) {
	path := filepath.Join(t.TempDir(), "model.json")
	for _, c := range []struct {
		update string
		model  net
		want   string
	}{
		{"", smallNet(), "to make it, run the test with ASSAY_UPDATE=1"},
		{"1", smallNet(), ""},
		{"", smallNet(), ""},
		{"", smallNet()[:3], "- subgraphs[main].operators[ADD sum]"},
	} {
		t.Setenv(golden.UpdateVariable, c.update)
		r := &recorder{TB: t}
		if golden.Assert(r, c.model.file("").Data, path); !strings.Contains(r.errors, c.want) || c.want == "" && r.errors != "" {
			t.Errorf("got %q, want %q", r.errors, c.want)
		}
	}
}
