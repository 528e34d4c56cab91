package shell

import (
	"errors"
	"fmt"
	"strings"
)

const (
	// MaxLine is the length in bytes of the longest command line.
	MaxLine = 16 << 20
	// maxTokens bounds the words and operators of a line, and maxPipeline the commands that run at once.
	maxTokens, maxPipeline = 100_000, 1000
)

// List is a parsed command line: pipelines joined by "&&", "||" and ";", which
// bind equally, from the left.
type List struct {
	pipelines []pipeline
	bashOnly  bool // holds text that bash reads in another way
}

type pipeline struct {
	joiner   string // the operator before it; empty for the first
	commands []simpleCommand
}

type simpleCommand struct {
	words     []word
	redirects []redirect
}

type word struct {
	text string
	glob bool // has a "*" or "?" outside quotes
}

type redirect struct {
	op     string // with its descriptor, as in "2>>"
	target word
}

// Parse reads a command line.
func Parse(line string) (*List, error) {
	if len(line) > MaxLine {
		return nil, fmt.Errorf("the command is longer than %d bytes", MaxLine)
	}
	lex := lexer{rest: line}
	list := &List{}
	var pipe pipeline
	var cmd simpleCommand
	for tokens := 0; ; tokens++ {
		w, op, err := lex.next()
		switch {
		case err != nil:
			return nil, err
		case tokens > maxTokens:
			return nil, fmt.Errorf("the command has more than %d words", maxTokens)
		case len(pipe.commands) == maxPipeline:
			return nil, fmt.Errorf("a pipeline has more than %d commands", maxPipeline)
		case op == "":
			cmd.words = append(cmd.words, w)
			continue
		case strings.ContainsAny(op, "<>") && len(cmd.words) > 0:
			target, next, err := lex.next()
			if err != nil {
				return nil, err
			}
			if next != "" {
				return nil, fmt.Errorf("%q needs a file name", op)
			}
			cmd.redirects = append(cmd.redirects, redirect{op, target})
			continue
		case op == endOfLine && len(cmd.words)+len(pipe.commands)+len(list.pipelines) == 0:
			return list, nil
		case len(cmd.words) == 0:
			return nil, fmt.Errorf("expected a command before %s", op)
		case op == "&":
			return nil, errors.New(`this shell runs nothing in the background ("&")`)
		}
		pipe.commands, cmd = append(pipe.commands, cmd), simpleCommand{}
		if op != "|" {
			list.pipelines, pipe = append(list.pipelines, pipe), pipeline{joiner: op}
		}
		if op == endOfLine {
			list.bashOnly = lex.bashOnly
			return list, nil
		}
	}
}

// Split breaks text into words by the shell's rules of quoting.
func Split(text string) ([]string, error) {
	lex := lexer{rest: text, wordsOnly: true}
	var words []string
	for {
		w, op, err := lex.next()
		if err != nil || op == endOfLine {
			return words, err
		}
		words = append(words, w.text)
	}
}

const (
	endOfLine = "the end of the line"
	spaces    = " \t\n\r\v\f"
)

type lexer struct {
	rest      string
	wordsOnly bool // operators are ordinary text
	bashOnly  bool
}

// next returns a word or an operator.
func (l *lexer) next() (w word, op string, err error) {
	trimmed := strings.TrimLeft(l.rest, spaces)
	l.bashOnly = l.bashOnly || strings.Contains(l.rest[:len(l.rest)-len(trimmed)], "\n")
	if l.rest = trimmed; l.rest == "" {
		return word{}, endOfLine, nil
	}
	if n := operatorLength(l.rest); n > 0 && !l.wordsOnly {
		op, l.rest = l.rest[:n], l.rest[n:]
		return word{}, op, nil
	}
	w, err = l.word()
	return w, "", err
}

func operatorLength(s string) int {
	digits := len(s) - len(strings.TrimLeft(s, "0123456789"))
	for _, op := range [...]string{">>", ">&", ">", "<<", "<&", "<"} {
		if strings.HasPrefix(s[digits:], op) {
			return digits + len(op)
		}
	}
	for _, op := range [...]string{"||", "|", "&&", "&>", "&", ";"} {
		if strings.HasPrefix(s, op) {
			return len(op)
		}
	}
	return 0
}

func (l *lexer) word() (word, error) {
	var w word
	var text []byte // what precedes start; most words need no copy
	s, start, i := l.rest, 0, 0
scan:
	for ; i < len(s); i++ {
		switch c := s[i]; c {
		case ' ', '\t', '\n', '\r', '\v', '\f':
			break scan
		case '|', '&', ';', '<', '>':
			if !l.wordsOnly {
				break scan
			}
		case '*', '?':
			w.glob, l.bashOnly = true, true
		case '$', '`', '(', ')', '{', '}', '[', '#', '~', '!':
			l.bashOnly = true
		case '\\':
			if i == 0 && !l.wordsOnly { // lit takes it for a path's start
				l.bashOnly = true
				continue
			}
			if i+1 == len(s) {
				return w, errors.New("the line ends with a backslash")
			}
			text = append(text, s[start:i]...)
			i++
			start = i
		case '\'', '"':
			text = append(text, s[start:i]...)
			for i++; i < len(s) && s[i] != c; i++ {
				if c == '"' && s[i] == '\\' && i+1 < len(s) && (s[i+1] == '"' || s[i+1] == '\\') {
					i++
				}
				l.bashOnly = l.bashOnly || c == '"' && (s[i] == '$' || s[i] == '`')
				text = append(text, s[i])
			}
			if i == len(s) {
				return w, fmt.Errorf("a %c is never closed", c)
			}
			start = i + 1
		}
	}
	w.text, l.rest = s[start:i], s[i:]
	if text != nil {
		w.text = string(text) + w.text
	}
	return w, nil
}

// bashWords are the commands that bash itself carries out, but for true and false.
const bashWords = " . : alias bg bind break builtin caller case cd command compgen complete compopt continue" +
	" coproc declare dirs disown do done echo elif else enable esac eval exec exit export fc fg fi for function" +
	" getopts hash help history if in jobs kill let local logout mapfile popd printf pushd pwd read readarray" +
	" readonly return select set shift shopt source suspend test then time times trap type typeset ulimit umask" +
	" unalias unset until wait while "

// Plain reports whether the line only runs programs, in pipelines joined by
// "&&". A [Shell] with NoBuiltins and Pipefail then does what bash would.
func (l *List) Plain() bool {
	for _, p := range l.pipelines {
		if p.joiner != "" && p.joiner != "&&" {
			return false
		}
		for _, c := range p.commands {
			if !c.plain() {
				return false
			}
		}
	}
	return !l.bashOnly
}

func (c simpleCommand) plain() bool {
	if name := c.words[0].text; strings.Contains(name, "=") || strings.Contains(bashWords, " "+name+" ") {
		return false
	}
	for i, w := range c.words[1:] {
		if c.words[i].text == "env" && strings.HasPrefix(w.text, "-") {
			return false
		}
	}
	for _, r := range c.redirects {
		switch r.op {
		case "<", ">", ">>", "2>", "2>>", "&>":
			if r.target.text != "/dev/null" && strings.HasPrefix(r.target.text, "/dev/") {
				return false
			}
		default:
			if r.op != "2>&" || r.target.text != "1" {
				return false
			}
		}
	}
	return true
}

// Quote returns text as one word, for this shell and for bash.
func Quote(text string) string {
	if text != "" && !strings.ContainsAny(text, special) {
		return text
	}
	return "'" + Escape(text, '\'') + "'"
}

// Join returns a command line that has the given words.
func Join(words []string) string {
	quoted := make([]string, len(words))
	for i, w := range words {
		quoted[i] = Quote(w)
	}
	return strings.Join(quoted, " ")
}

const special = spaces + "|&;<>*?$`(){}[]#~!\\'\""

// Escape makes text literal inside a word where the given quote is open, or
// where none is if quote is 0.
func Escape(text string, quote byte) string {
	switch {
	case quote == '\'':
		return strings.ReplaceAll(text, "'", `'\''`)
	case quote == '"' && strings.ContainsAny(text, "\"\\$`"):
		return `"` + Quote(text) + `"`
	case quote == '"' || text == "":
		return text
	}
	return Quote(text)
}
