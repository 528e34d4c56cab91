package litcheck

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/assay/assay/filecheck/helpers"
	"github.com/assay/assay/filecheck/update"
)

// edits holds new texts for files, which are not written until the test has passed with them.
type edits struct {
	old, new map[string]string // by path
	missing  map[string]bool
	dir      string // for copies that commands can read
}

// read returns a file's text, with any edit.
func (e *edits) read(path string) (string, error) {
	if text, ok := e.new[path]; ok {
		return text, nil
	}
	if text, ok := e.old[path]; ok {
		return text, nil
	}
	data, err := os.ReadFile(path)
	if e.missing[path] = errors.Is(err, fs.ErrNotExist); err != nil && !e.missing[path] {
		return "", err
	}
	e.old[path] = string(data)
	return string(data), nil
}

// copyOf returns the path of a copy of a file, with any edit.
func (e *edits) copyOf(path string) (string, error) {
	dir, err := os.MkdirTemp(e.dir, "")
	if err != nil {
		return "", err
	}
	name := filepath.Join(dir, filepath.Base(path))
	text, edited := e.new[path]
	data := []byte(text)
	if !edited {
		if data, err = os.ReadFile(path); errors.Is(err, fs.ErrNotExist) {
			return name, nil
		} else if err != nil {
			return "", err
		}
	}
	return name, os.WriteFile(name, data, 0o666)
}

// target is where the text of a file that a command read is kept: a file, or a part that split-file took from one.
type target struct{ path, part string }

// locate returns the whole file's text, and the bounds of the target in it.
func (e *edits) locate(t target) (text string, start, end int, err error) {
	if text, err = e.read(t.path); err != nil || t.part == "" {
		return text, 0, len(text), err
	}
	start, end, ok := helpers.FindPart(text, t.part)
	if !ok {
		err = fmt.Errorf("%s has no part named %s", t.path, t.part)
	}
	return text, start, end, err
}

// replace edits a target. In a test, the new text must not add to its script.
func (e *edits) replace(t target, isTest bool, rewrite func(old string) (string, error)) error {
	text, start, end, err := e.locate(t)
	if err != nil {
		return err
	}
	content, err := rewrite(text[start:end])
	if refusal, ok := errors.AsType[*update.Refusal](err); ok && refusal.Line > 0 {
		refusal.Line += strings.Count(text[:start], "\n")
		if !isTest {
			return fmt.Errorf("%s: %w", filepath.Base(t.path), err)
		}
	}
	if err != nil || content == text[start:end] && !e.missing[t.path] {
		return err
	}
	edited := text[:start] + content + text[end:]
	if _, newEnd, _ := helpers.FindPart(edited, t.part); t.part != "" && newEnd != start+len(content) {
		return fmt.Errorf("the output cannot stand as the part %s: it has a separator line, or no last newline", t.part)
	}
	if isTest && !update.SameScript(text, edited) {
		return errors.New("the output has a word such as RUN: that lit would obey")
	}
	e.new[t.path] = edited
	return nil
}

// keepLineEnds gives text the CRLF of the file that it replaces.
func keepLineEnds(old, text string) string {
	if strings.Contains(old, "\r\n") && !strings.Contains(text, "\r") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

// restoreBlanks puts back the lines that an excerpt of whole blanked. No edit adds or removes a blank line.
func restoreBlanks(whole, excerpt, edited string) string {
	blank := func(line string) bool { return strings.TrimSpace(line) == "" }
	var hidden []string
	lines := strings.SplitAfter(whole, "\n")
	for i, line := range strings.SplitAfter(excerpt, "\n") {
		if blank(line) && i < len(lines) {
			hidden = append(hidden, lines[i])
		}
	}
	var b strings.Builder
	for line := range strings.SplitAfterSeq(edited, "\n") {
		if blank(line) && len(hidden) > 0 {
			line, hidden = hidden[0], hidden[1:]
		}
		b.WriteString(line)
	}
	return b.String()
}
