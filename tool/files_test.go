//go:build unix

package tool

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReplaceFileKeepsModeAndLink(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "résumé 1"), filepath.Join(dir, "link")
	if err := os.WriteFile(file, []byte("old"), 0o750); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(file, link); err != nil {
		t.Fatal(err)
	}
	if err := ReplaceFile(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(file)
	info, _ := os.Stat(file)
	entries, _ := os.ReadDir(dir)
	if _, err := os.Readlink(link); err != nil || string(data) != "new" || info.Mode().Perm() != 0o750 || len(entries) != 2 {
		t.Errorf("link: %v, data %q, mode %v, %d entries", err, data, info.Mode(), len(entries))
	}
}

func TestErrorsNameTheFileAsGiven(t *testing.T) {
	env := &Env{Dir: t.TempDir()}
	_, readErr := env.ReadFile("no/such")
	for _, err := range []error{readErr, env.WriteFile("no/such", nil)} {
		if err == nil || !strings.Contains(err.Error(), " no/such: ") {
			t.Errorf("got %v", err)
		}
	}
}
