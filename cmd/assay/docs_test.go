package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/internal/cli"
	"github.com/assay/assay/lit/shell"
)

// TestDocs runs the examples of each page, from top to bottom, in one empty folder.
//
// A fence that opens as "```LANGUAGE file=NAME" writes a file. In a "console"
// fence, each "$ command" runs in lit's shell. The lines under it must be among
// those it prints, in order; "..." matches any text, and white space does not
// count. A command with no lines under it must succeed.
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	readme, _ := filepath.Glob("../../README.md")
	if len(pages) == 0 {
		t.Fatal("found no docs")
	}
	for _, name := range append(pages, readme...) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			runPage(t, strings.ReplaceAll(string(text), "\r\n", "\n"))
		})
	}
}

func runPage(t *testing.T, text string) {
	var printed strings.Builder
	dir, assay := t.TempDir(), cli.LitOptions()
	sh := shell.Shell{
		Dir: dir, Environ: []string{"XDG_CACHE_HOME=" + t.TempDir()}, Pipefail: true,
		Resolve: func(c *shell.Command) {
			if c.Run = assay.Tools[c.Args[0]]; c.Run == nil {
				c.Run = cli.Commands().Aliased(c.Args[0])
			}
		},
		Ran: func(c *shell.Command) { printed.WriteString(c.Output + c.Errors) },
	}
	for _, fence := range regexp.MustCompile("(?ms)^```(\\w*)(?: file=([^\n]+))?\n(.*?)^```").FindAllStringSubmatch(text, -1) {
		language, file, body := fence[1], fence[2], fence[3]
		if file != "" {
			path := filepath.Join(dir, file)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(body), 0o666)); err != nil {
				t.Fatal(err)
			}
		}
		if language != "console" {
			continue
		}
		for _, example := range strings.Split("\n"+strings.ReplaceAll(body, " \\\n", " "), "\n$ ")[1:] {
			command, want, _ := strings.Cut(example, "\n")
			printed.Reset()
			list, err := shell.Parse(command)
			ok := false
			if err == nil {
				ok, err = sh.Run(t.Context(), list, 0)
			}
			if err != nil || !ok && strings.TrimSpace(want) == "" {
				t.Fatalf("$ %s\nfailed: %v\n%s", command, err, &printed)
			}
			if line := firstMissing(want, printed.String()); line != "" {
				t.Errorf("$ %s\ndoes not print, in its place: %s\n%s", command, line, &printed)
			}
		}
	}
}

// firstMissing returns the first wanted line that the output lacks, or "".
func firstMissing(want, output string) string {
	squeeze := func(line string) string { return strings.Join(strings.Fields(line), "") }
	lines := strings.Split(output, "\n")
	for line := range strings.Lines(want) {
		if squeezed := squeeze(line); squeezed != "" && squeezed != "..." {
			pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(squeezed), `\.\.\.`, ".*") + "$")
			i := slices.IndexFunc(lines, func(l string) bool { return pattern.MatchString(squeeze(filepath.ToSlash(l))) })
			if i < 0 {
				return line
			}
			lines = lines[i+1:]
		}
	}
	return ""
}

func TestFirstMissing(t *testing.T) {
	for want, missing := range map[string]string{"a  b\n...\nc ...\n": "", "c d\na b": "a b", "a": "a"} {
		if got := firstMissing(want, "a b\nx\nc d\n"); got != missing {
			t.Errorf("%q: got %q", want, got)
		}
	}
}

// TestExampleModule runs the toy compiler's suite in both of the ways that its README gives.
func TestExampleModule(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	bin := t.TempDir()
	for _, command := range [][]string{
		{"go", "test", "-vet=off", "./..."},
		{"go", "build", "-o", bin + "/", "./cmd/calc"},
		{"assay", "lit", "--path", bin, "--skip-test-time-recording", "testdata/suite"},
	} {
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Dir = "../../examples/calc"
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", command, err, out)
		}
	}
}
