package options

import (
	"fmt"
	"strings"

	"github.com/assay/assay/tool"
)

// maxResponseFiles bounds how many times response files may name further ones.
const maxResponseFiles = 64

// Split cuts text into words at blanks, with quotes and backslashes as in GNU tools.
func Split(s string) (words []string) {
	var word []byte
	quote := byte(0)
	for i := 0; i <= len(s); i++ {
		switch {
		case i == len(s) || quote == 0 && strings.IndexByte(" \t\r\n", s[i]) >= 0:
			if len(word) > 0 {
				words, word = append(words, string(word)), nil
			}
		case s[i] == '\\' && i+1 < len(s):
			i++
			word = append(word, s[i])
		case quote == 0 && (s[i] == '"' || s[i] == '\''):
			quote = s[i]
		case quote != 0 && s[i] == quote:
			quote = 0
		default:
			word = append(word, s[i])
		}
	}
	return words
}

// expandResponseFiles replaces each @FILE with that file's words, if it exists.
func expandResponseFiles(env *tool.Env, args []string, depth int) ([]string, error) {
	var out []string
	for _, arg := range args {
		name, ok := strings.CutPrefix(arg, "@")
		if !ok || name == "-" {
			out = append(out, arg)
			continue
		}
		data, err := env.ReadFile(name)
		if err != nil {
			out = append(out, arg)
			continue
		}
		if depth == maxResponseFiles {
			return nil, fmt.Errorf("recursive expansion of: '%s'", name)
		}
		words, err := expandResponseFiles(env, Split(strings.TrimPrefix(string(data), "\ufeff")), depth+1)
		if err != nil {
			return nil, err
		}
		out = append(out, words...)
	}
	return out, nil
}
