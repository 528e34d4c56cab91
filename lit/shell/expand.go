package shell

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// ReplaceReadFile replaces each %{readfile:NAME} in text with what f makes of NAME.
func ReplaceReadFile(text string, f func(name string) string) string {
	var done strings.Builder
	for {
		before, rest, found := strings.Cut(text, "%{readfile:")
		name, after, closed := strings.Cut(rest, "}")
		if !found || !closed {
			return done.String() + text
		}
		done.WriteString(before + f(name))
		text = after
	}
}

// expand appends the arguments that a word stands for. A glob gives absolute
// paths, or itself if nothing matches.
func (s *Shell) expand(args []string, w word) (_ []string, err error) {
	text := ReplaceReadFile(w.text, func(name string) string {
		data, readErr := os.ReadFile(s.path(name))
		if readErr != nil {
			err = readErr
		}
		return string(data)
	})
	if w.glob {
		if matches := s.glob(text); len(matches) > 0 {
			return append(args, matches...), err
		}
	}
	return append(args, text), err
}

// glob differs from filepath.Glob in that a wildcard matches no leading dot,
// and the shell's own directory is no pattern.
func (s *Shell) glob(pattern string) []string {
	found := []string{s.Dir}
	if filepath.IsAbs(pattern) {
		volume := filepath.VolumeName(pattern)
		found, pattern = []string{volume}, pattern[len(volume)+1:]
	}
	for part := range strings.SplitSeq(filepath.ToSlash(pattern), "/") {
		var next []string
		for _, dir := range found {
			dir += string(filepath.Separator)
			if _, err := os.Lstat(dir + part); err == nil && !strings.ContainsAny(part, "*?") {
				next = append(next, dir+part)
				continue
			}
			entries, _ := os.ReadDir(dir) // what cannot be listed matches nothing
			for _, e := range entries {
				match, _ := path.Match(strings.ReplaceAll(part, "[!", "[^"), e.Name())
				if match && (e.Name()[0] != '.' || part[0] == '.') {
					next = append(next, dir+e.Name())
				}
			}
		}
		found = next
	}
	slices.Sort(found)
	return found
}
