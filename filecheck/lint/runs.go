package lint

import (
	"slices"
	"strings"

	"github.com/assay/assay/filecheck/internal/options"
	"github.com/assay/assay/filecheck/internal/syntax"
	"github.com/assay/assay/filecheck/internal/text"
)

// runs is what a test's RUN lines say about its checks. They are read as text,
// with both arms of each %if, since a check may be alive on another machine.
type runs struct {
	text     string           // all of them
	calls    []syntax.Options // the calls of FileCheck that read this file and should pass
	prefixes []string         // of any call
	comments []string
	disabled []string // prefixes of calls that are switched off or misspelt
	unknown  bool     // a substitution or a variable may hide more prefixes
}

func (l *linter) readRuns(opts Options) {
	r := &l.runs
	var commands []string
	continued, others := false, runs{}
	for i, line := range l.lines {
		_, command, ok := strings.Cut(line, "RUN:")
		if !ok {
			_, command, ok = strings.Cut(line, "DEFINE:")
		}
		switch command = strings.TrimSpace(command); {
		case !ok:
			if strings.Contains(line, "%") || strings.Contains(line, "FileCheck") {
				l.checkRunSpelling(i)
				others.read(line, true)
			}
			continue
		case continued:
			commands[len(commands)-1] += " " + strings.TrimSuffix(command, `\`)
		default:
			commands = append(commands, strings.TrimSuffix(command, `\`))
		}
		continued = strings.HasSuffix(command, `\`)
	}
	for _, command := range commands {
		r.read(command, false)
	}
	if r.unknown && opts.Expand != nil {
		if expanded := opts.Expand(); expanded != nil {
			r.unknown, r.calls = false, nil
			for _, command := range expanded {
				r.read(command, false)
			}
			commands = append(commands, expanded...)
		}
	}
	r.text, r.disabled = strings.Join(commands, "\n"), others.prefixes
	if r.unknown = r.unknown || opts.Shared; r.unknown && len(r.prefixes) == 0 {
		r.prefixes = []string{"CHECK"}
	}
	r.comments = addNew(r.comments, "COM", "RUN")
}

func addNew(list []string, items ...string) []string {
	for _, item := range items {
		if item != "" && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// read notes the calls of FileCheck in a command line. In prose, only a call with %s counts.
func (r *runs) read(line string, prose bool) {
	if prose && !strings.Contains(line, "FileCheck") {
		return
	}
	commands := splitCommands(line)
	for i, command := range commands {
		words := options.Split(command)
		at := slices.IndexFunc(words, isFileCheck)
		if at < 0 {
			if k := slices.IndexFunc(words, func(w string) bool { return strings.Contains(w, "FileCheck ") }); k >= 0 && len(words[k]) < len(line) {
				r.read(words[k], prose) // as in sh -c "..."
			}
			r.unknown = r.unknown || i == len(commands)-1 && slices.ContainsFunc(words, isSubstituted)
			continue
		}
		args := words[at+1:]
		if prose && !slices.Contains(args, "%s") {
			continue
		}
		opts, file := options.Lenient(args)
		r.unknown = r.unknown || words[at][0] == '%' || slices.ContainsFunc(args, hidesPrefixes) || strings.Contains(command, "FILECHECK_OPTS")
		r.prefixes = addNew(r.prefixes, opts.WithDefaults().Prefixes...)
		r.comments = addNew(r.comments, opts.CommentPrefixes...)
		if strings.Contains(command, "%if") { // the arms may or may not name prefixes
			r.prefixes = addNew(r.prefixes, "CHECK")
		} else if file == "%s" && !slices.Contains(words[:at], "not") && !slices.ContainsFunc(args, isSubstituted) {
			r.calls = append(r.calls, opts)
		}
	}
}

// splitCommands cuts a line at the pipes and other joiners that are outside quotes.
func splitCommands(line string) (commands []string) {
	line = strings.NewReplacer("%{ ", "  ", "%{-", " -", "%{F", " F", "%}", " ", "2>&1", " ").Replace(line)
	start, quote := 0, byte(0)
	for i := 0; i <= len(line); i++ {
		switch {
		case i == len(line) || quote == 0 && strings.IndexByte("|;&", line[i]) >= 0:
			if command := strings.TrimSpace(line[start:i]); command != "" {
				commands = append(commands, command)
			}
			start = i + 1
		case line[i] == '\\' && i+1 < len(line):
			i++
		case line[i] == quote:
			quote = 0
		case quote == 0 && (line[i] == '"' || line[i] == '\''):
			quote = line[i]
		}
	}
	return commands
}

func isFileCheck(word string) bool { return !strings.Contains(word, " ") && IsFileCheck(word) }

// IsFileCheck reports whether a program's name or path is that of a FileCheck, such as FileCheck-22.
func IsFileCheck(program string) bool {
	name := strings.TrimSuffix(program[strings.LastIndexAny(program, `/\`)+1:], ".exe")
	return strings.EqualFold(strings.TrimRight(strings.TrimLeft(name, "%{("), "-.0123456789}"), "FileCheck")
}

// isSubstituted reports whether a word has a substitution that lit itself does not define.
func isSubstituted(word string) bool {
	for _, rest := range strings.Split(word, "%")[1:] {
		rest = strings.TrimLeft(rest, "/:")
		n := 0
		for n < len(rest) && text.IsWord(rest[n]) {
			n++
		}
		name := strings.TrimRight(rest[:n], "0123456789")
		if strings.HasPrefix(rest, "{") || name != "" && !slices.Contains([]string{"s", "S", "p", "t", "if", "else", "basename_t"}, name) {
			return true
		}
	}
	return false
}

func hidesPrefixes(arg string) bool {
	if strings.HasPrefix(arg, "-") && !strings.Contains(arg, "prefix") {
		return false
	}
	return strings.ContainsAny(arg, "$`") || strings.HasPrefix(arg, "@") || isSubstituted(arg) || strings.Contains(arg, "prefix") && strings.Contains(arg, "%")
}

// checkRunSpelling looks at a line without "RUN:" that may be a command.
func (l *linter) checkRunSpelling(i int) {
	line := l.lines[i]
	start := commentText(line)
	end := start
	for end < len(line) && text.IsLetter(line[end]) {
		end++
	}
	word := line[start:end]
	if len(word) < 2 || len(word) > 4 || !strings.Contains("RrUu", word[:1]) {
		return
	}
	upper := strings.ToUpper(word)
	if upper != "RUN" && (word != upper || !isSlip(upper, "RUN") && upper != "RUM" && upper != "RIN" && upper != "RYN") {
		return
	}
	rest := strings.TrimLeft(line[end:], " \t")
	piped := strings.Contains(rest, "| FileCheck")
	switch {
	case strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, ";"):
		if end = len(line) - len(rest) + 1; !piped && (!text.HasWord(rest, "%s") || isProse(rest[1:])) {
			return
		}
	case word != "RUN" || len(rest) == len(line[end:]) || isProse(rest) || !piped && (!text.HasWord(rest, "%s") || !strings.Contains(rest, " -")):
		return
	}
	l.report(Error, MisspeltRun, i, start, &Edit{line[start:end], "RUN:"}, "%q does not run; did you mean \"RUN:\"?", line[start:end])
}
