package filecheck

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What fits a screen.
const (
	shownInFull    = 3
	shownAsOneLine = 5
	shownPerList   = 4 // differences, or variables
	excerptWidth   = 150
	valueWidth     = 60
)

// Terminal styles.
const (
	bold    = "\x1b[1m"
	red     = "\x1b[0;1;31m"
	green   = "\x1b[0;1;32m"
	blue    = "\x1b[0;1;34m"
	magenta = "\x1b[0;1;35m"
	cyan    = "\x1b[0;1;36m"
	plain   = "\x1b[0m"
)

// printer writes diagnostics.
type printer struct {
	strings.Builder
	color bool
}

func (p *printer) styled(style, s string) string {
	if !p.color || s == "" {
		return s
	}
	return style + s + plain
}

// headline writes a diagnostic's first line, exactly as LLVM does.
func (p *printer) headline(at Position, style, severity, message string) {
	p.WriteString(p.styled(bold, at.String()+": ") + p.styled(style, severity+": "))
	p.WriteString(p.styled(bold, message+"\n"))
}

func (p *printer) syntaxError(e *SyntaxError) {
	if e.Line == 0 {
		p.WriteString(e.Message + "\n")
		return
	}
	p.headline(e.Position, red, "error", e.Message)
	p.quote("", e.Excerpt, []mark{{e.Column, 0}})
}

func (p *printer) failures(all Failures) {
	for i, f := range all {
		if i == shownInFull+shownAsOneLine {
			fmt.Fprintf(p, "and %s\n", plural(len(all)-i, "more failure"))
			break
		}
		if p.headline(f.Check.Position, red, "error", f.Message); i < shownInFull {
			p.explanation(f)
		}
	}
}

func label(name string) string { return fmt.Sprintf("  %-9s ", name) }

func (p *printer) explanation(f *Failure) {
	check := f.Check
	trimmed := strings.TrimLeft(check.Text, " \t")
	check.Text, check.Column = trimmed, check.Column-(len(check.Text)-len(trimmed))
	p.quote(label("check"), check, nil)
	if in := f.Input; in != nil {
		var marks []mark
		for _, d := range f.Differences {
			marks = append(marks, mark{d.Column, len(d.Got)})
		}
		if f.inputRole == "found" {
			marks = []mark{{in.Column, in.Length}}
		}
		p.quote(fmt.Sprintf("%s%s:%d: ", label(f.inputRole), in.File, in.Line), *in, marks)
	}
	p.list("differs", len(f.Differences), func(i int) string {
		switch d := f.Differences[i]; {
		case d.Want == "":
			return "did not expect " + p.styled(red, value(d.Got))
		case d.Got == "":
			return "missing " + p.styled(green, value(d.Want))
		default:
			return "expected " + p.styled(green, value(d.Want)) + ", found " + p.styled(red, value(d.Got))
		}
	})
	name := "searched"
	for _, line := range f.searched {
		p.quote(fmt.Sprintf("%s%s:%d: ", label(name), line.File, line.Line), line, nil)
		name = ""
	}
	var values []string
	for _, v := range f.Variables[:min(len(f.Variables), 2*shownPerList)] {
		s := printable(v.Name) + " = " + value(v.Value)
		if v.Line > 0 {
			s += " (line " + strconv.Itoa(v.Line) + ")"
		}
		values = append(values, s)
	}
	if values != nil {
		p.WriteString(label("with") + strings.Join(values, ", ") + "\n")
	}
	if f.Cause != "" {
		p.WriteString(label("cause") + f.Cause + "\n")
	}
}

func (p *printer) list(name string, n int, item func(int) string) {
	for i := range min(n, shownPerList) {
		p.WriteString(label(name) + item(i) + "\n")
		name = ""
	}
	if n > shownPerList {
		fmt.Fprintf(p, "%sand %d more\n", label(""), n-shownPerList)
	}
}

func value(s string) string {
	if len(s) > valueWidth {
		s = s[:runeStart(s, valueWidth)] + "..."
	}
	if strings.Contains(s, `"`) {
		return "`" + printable(s) + "`"
	}
	return `"` + printable(s) + `"`
}

// mark is a stretch of a line to underline.
type mark struct{ column, length int }

// quote writes a line, cut to the part around its first mark, and underlines the marks.
func (p *printer) quote(lead string, e Excerpt, marks []mark) {
	focus := e.Column - 1
	if len(marks) > 0 {
		focus = marks[0].column - 1
	}
	s := e.Text
	pos := runeStart(s, max(0, min(focus-excerptWidth/3, len(s)-excerptWidth)))
	end := runeStart(s, min(len(s), pos+excerptWidth))
	if pos > 0 {
		lead += "..."
	}
	p.WriteString(lead)
	var under strings.Builder
	width := utf8.RuneCountInString(lead)
	for _, m := range marks {
		start, stop := m.column-1, min(m.column-1+m.length, end)
		if start < pos || start > end {
			continue
		}
		before, marked := printable(s[pos:start]), printable(s[start:stop])
		p.WriteString(before + p.styled(red, marked))
		width += utf8.RuneCountInString(before)
		n := utf8.RuneCountInString(marked)
		under.WriteString(strings.Repeat(" ", max(width-under.Len(), 0)) + "^" + strings.Repeat("~", max(n-1, 0)))
		width, pos = width+n, stop
	}
	if p.WriteString(printable(s[pos:end])); end < len(s) {
		p.WriteString("...")
	}
	if p.WriteByte('\n'); under.Len() > 0 {
		p.WriteString(p.styled(green, under.String()) + "\n")
	}
}

func runeStart(s string, i int) int {
	for back := 0; back < utf8.UTFMax && i > 0 && i < len(s) && !utf8.RuneStart(s[i]); back++ {
		i--
	}
	return i
}

// printable escapes what a terminal would obey or hide.
func printable(s string) string {
	var b strings.Builder
	for len(s) > 0 {
		r, n := utf8.DecodeRuneInString(s)
		if unicode.IsPrint(r) && (r != utf8.RuneError || n > 1) {
			b.WriteString(s[:n])
		} else {
			q := strconv.Quote(s[:n])
			b.WriteString(q[1 : len(q)-1])
		}
		s = s[n:]
	}
	return b.String()
}
