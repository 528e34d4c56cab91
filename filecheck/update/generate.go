package update

import (
	"slices"
	"strings"

	"github.com/assay/assay/filecheck/internal/syntax"
	"github.com/assay/assay/filecheck/internal/text"
)

// function is a definition in MLIR's or LLVM's text.
type function struct {
	name        string
	first, last int // lines, from 0
	section     int // between the "-----" lines of a split input
}

// functionName returns the name that a line such as "func.func private @f(" defines.
func functionName(line string) string {
	before, after, ok := strings.Cut(line, "@")
	words := strings.Fields(before)
	if !ok || len(words) == 0 || !text.IsLetter(words[0][0]) || words[0] != "define" && words[0] != "func" && !strings.HasSuffix(words[0], ".func") {
		return ""
	}
	name, _, _ := strings.Cut(after, "(")
	return strings.TrimSpace(name)
}

// functions finds the outermost functions that have a body, by counting braces.
func functions(lines []string) (all []function) {
	section := 0
	for i := 0; i < len(lines); i++ {
		if strings.Contains(lines[i], "// -----") {
			section++
		}
		name := functionName(lines[i])
		if name == "" {
			continue
		}
		f := function{name, i, i, section}
		for depth, opened := 0, false; f.last < len(lines); f.last++ {
			change, opens := nesting(lines[f.last])
			if depth, opened = depth+change, opened || opens; depth > 0 {
				continue
			}
			if opened && (f.last > i || !strings.Contains(lines[i], " attributes {") || strings.Contains(lines[i], "} {")) {
				if f.last+1 < len(lines) && strings.HasPrefix(strings.TrimSpace(lines[f.last+1]), "{") {
					continue
				}
				all, i = append(all, f), f.last
				break
			}
			if f.last+1 == len(lines) || !continuesHeader(lines[f.last+1]) {
				break
			}
		}
	}
	return all
}

func continuesHeader(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "->") || strings.HasPrefix(line, "{") || strings.HasPrefix(line, "attributes") || strings.HasPrefix(line, "tensor<") || strings.HasPrefix(line, "(")
}

// nesting returns how many more brackets a line opens than it closes, and whether it has a brace.
func nesting(line string) (change int, brace bool) {
	quoted := false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '"':
			quoted = !quoted
		case quoted:
			if c == '\\' {
				i++
			}
		case c == ';' || strings.HasPrefix(line[i:], "//"):
			return change, brace
		case c == '{' || c == '(':
			change, brace = change+1, brace || c == '{'
		case c == '}' || c == ')':
			change--
		}
	}
	return change, brace
}

// output is what one call was given.
type output struct {
	syntax.Options
	lines     []string
	functions map[string][]function
}

// Generate adds checks above each function of a test that has none, from the
// function of the same name in each call's input. It knows functions and
// %values as MLIR and LLVM write them. The error is a [*Refusal].
func Generate(test string, calls []Call) (string, error) {
	f := newFile(test)
	var outputs []output
	var prefixes [][]string
	reserved := map[string]bool{}
	isCheck := make([]bool, len(f.lines))
	for _, call := range calls {
		program, err := parse(test, call)
		if err != nil && err.Source != nil {
			return "", malformed(program, err)
		}
		noteChecks(program, isCheck, reserved)
		out := output{program.Options, strings.Split(strings.ReplaceAll(call.Input, "\r\n", "\n"), "\n"), map[string][]function{}}
		for _, fn := range functions(out.lines) {
			out.functions[fn.name] = append(out.functions[fn.name], fn)
		}
		outputs, prefixes = append(outputs, out), append(prefixes, program.Prefixes)
	}
	own, lead := functions(f.lines), f.commentLead()
	total, seen := map[string]int{}, map[string]int{}
	for _, fn := range own {
		total[fn.name]++
	}
	mentions := f.mentions(isCheck)
	type block struct {
		printed int // the function's line in the output
		text    string
	}
	var blocks []block
	var places []int
	for _, fn := range own {
		nth := seen[fn.name]
		seen[fn.name]++
		if sections := mentions[strings.Trim(fn.name, `"`)]; slices.Contains(isCheck[fn.first:fn.last+1], true) || slices.Contains(sections, fn.section) || total[fn.name] == 1 && sections != nil {
			continue
		}
		wants, printed := map[int][]check{}, 0
		for i, out := range outputs {
			if found := out.functions[fn.name]; len(found) == total[fn.name] {
				wants[i], printed = out.describe(found[nth], reserved), found[nth].first
			}
		}
		if len(wants) == 0 {
			continue
		}
		checks, ok := share(wants, prefixes, commonPrefix(wants, prefixes))
		if !ok {
			return "", &Refusal{fn.first + 1, "the RUN lines print @" + fn.name + " differently, and have no prefixes to tell them apart"}
		}
		var b strings.Builder
		for _, c := range checks {
			b.WriteString(lead + c.prefix + c.suffix + ":" + c.gap + c.pattern + f.eol)
		}
		if len(wants) < len(outputs) && blocks != nil { // lines of different outputs do not compare
			printed = blocks[len(blocks)-1].printed
		}
		blocks, places = append(blocks, block{printed, b.String()}), append(places, fn.first)
	}
	// Checks must come in the output's order, which is not always the test's.
	slices.SortStableFunc(blocks, func(a, b block) int { return a.printed - b.printed })
	lines := slices.Clone(f.lines)
	for i, line := range places {
		lines[line] = blocks[i].text + lines[line]
	}
	return f.bom + strings.Join(lines, ""), nil
}

// noteChecks marks the lines that are checks, and reserves the variables that outlive a function.
func noteChecks(program *syntax.Program, isCheck []bool, reserved map[string]bool) {
	for i, v := range program.Vars {
		reserved[v.Name] = reserved[v.Name] || v.Numeric || program.Initial[uint32(i)].Set
	}
	labelled := false
	for i := range program.Directives {
		d := &program.Directives[i]
		if d.Kind == syntax.EOF {
			break
		}
		isCheck[d.Line-1], labelled = true, labelled || d.Kind == syntax.Label
		for _, piece := range program.Pieces(d) {
			if piece.Defines() && !labelled {
				reserved[program.Vars[piece.Var].Name] = true
			}
		}
	}
}

// mentions returns the sections in which each word stands in a label, or in a check for a function's head.
func (f *file) mentions(isCheck []bool) map[string][]int {
	words, section := map[string][]int{}, 0
	for i, line := range f.lines {
		if strings.Contains(line, "// -----") {
			section++
		}
		if isCheck[i] && (strings.Contains(line, "-LABEL") || !strings.Contains(line, "call")) {
			for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return r < 0x80 && !inValue(byte(r)) }) {
				if sections := words[word]; len(sections) == 0 || sections[len(sections)-1] != section {
					words[word] = append(sections, section)
				}
			}
		}
	}
	return words
}

// commentLead returns what starts the test's first RUN line.
func (f *file) commentLead() string {
	for _, line := range f.lines {
		if lead, _, ok := strings.Cut(line, "RUN:"); ok {
			return commentLead(strings.TrimLeft(lead, " \t"))
		}
	}
	return "// "
}

// commonPrefix returns a prefix that just the calls with wants read, or "".
func commonPrefix(wants map[int][]check, prefixes [][]string) string {
	for _, prefix := range slices.Concat(prefixes...) {
		readers := readersOf(prefix, prefixes)
		if len(readers) == len(wants) && !slices.ContainsFunc(readers, func(r int) bool { return wants[r] == nil }) {
			return prefix
		}
	}
	return ""
}

func (o output) describe(fn function, reserved map[string]bool) (checks []check) {
	names := &namer{values: map[string]string{}, defined: map[string]bool{}, reserved: reserved, used: map[string]bool{}}
	head := o.lines[fn.first]
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	if o.MatchFullLines { // a label would have to take the whole line, parameters and all
		checks = names.describe(head, check{gap: "       "}, o.Options)
	} else {
		at := strings.Index(head, "@")
		at += strings.Index(head[at:], "(") + 1
		checks = []check{{"-LABEL", " ", escape(strings.TrimSpace(head[:at]))}}
		if rest := strings.TrimSpace(head[at:]); rest != "" {
			checks = append(checks, names.describe(rest, check{suffix: "-SAME", gap: "  "}, o.Options)...)
		}
	}
	for _, line := range o.lines[fn.first+1 : fn.last+1] {
		gap := strings.Repeat(" ", 2+max(indent(line)-indent(head), 0))
		checks = append(checks, names.describe(line, check{suffix: "-NEXT", gap: gap}, o.Options)...)
	}
	return checks
}
