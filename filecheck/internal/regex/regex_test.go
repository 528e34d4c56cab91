package regex

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/filecheck/internal/text"
)

func matcher(t testing.TB, source string) *Matcher {
	re, err := Parse(source, false, 1)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	m := new(Matcher)
	m.Reset()
	m.Regex(re)
	return m
}

func randomRegex(r *rand.Rand, depth int) (s string) {
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	for range 1 + r.IntN(4) {
		if depth > 0 && r.IntN(3) == 0 {
			s += "(" + randomRegex(r, depth-1) + pick("", "|"+randomRegex(r, depth-1)) + ")"
		} else {
			s += pick("a", "b", "ab", ".", "[ab]", "[[:space:]]", "(^)", "($)")
		}
		s += pick("", "", "*", "+", "?", "{2}", "{0,2}", "{2,}")
	}
	return s
}

// agree holds backtracking to the simulation, boundary by boundary.
func agree(t *testing.T, source, input string) (start, end int) {
	m, in := matcher(t, source), text.NewInput(input, false)
	start, end, _ = m.findFirst(in, 0, len(input))
	found := slices.Clone(m.best[:len(m.items)+1])
	m.begin(in, 0, len(input))
	if m.simulate(0); m.end != end || end >= 0 && !slices.Equal(found, m.best[:len(found)]) {
		t.Fatalf("%s on %q: backtracking gives %v to %d, simulation %v to %d", source, input, found, end, m.best[:len(found)], m.end)
	}
	return start, end
}

func TestEnginesAgreeWithEachOtherAndGo(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 4000 {
		source, input := randomRegex(r, 2), ""
		for range r.IntN(25) {
			input += string("aaabb \n"[r.IntN(7)])
		}
		start, end := agree(t, source, input)
		want := regexp.MustCompilePOSIX(source).FindStringIndex(input)
		if (want == nil) != (start < 0) || want != nil && (start != want[0] || end != want[1]) {
			t.Fatalf("%s on %q: %d..%d, want %v", source, input, start, end, want)
		}
	}
}

// The quick engines may answer alone only where a sweep would say the same.
func TestShapeMissesNoDeparture(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	words := strings.NewReplacer("[ab]", "([[:<:]])", "[[:space:]]", "([[:>:]])")
	for i := range 6000 {
		source, input := randomRegex(r, i%3), ""
		if i%2 == 0 {
			source = words.Replace(source)
		}
		for range r.IntN(12) {
			input += string("aabb \n"[r.IntN(6)])
		}
		m, in := matcher(t, source), text.NewInput(input, false)
		start, end, _ := m.Find(in, 0, len(input))
		found := slices.Clone(m.best[:len(m.items)+1])
		m.begin(in, 0, len(input))
		if s, e, _ := m.findBySweep(0); s != start || e != end || s >= 0 && !slices.Equal(found, m.best[:len(found)]) {
			t.Fatalf("%s on %q: %d..%d %v, but a sweep gives %d..%d %v", source, input, start, end, found, s, e, m.best[:len(found)])
		}
	}
}

func TestUsualPatternsNeedNoSweep(t *testing.T) {
	for _, source := range []string{"^.*$", "^$", "[[:<:]]a+[[:>:]]", "^[[:<:]]a", "(a|b)c", "(a|b)?c", "a(b*|c)", "(^|a)b", "(a*|b+)c"} {
		if matcher(t, source).shape&(stacked|forgetful) != 0 {
			t.Error(source)
		}
	}
}

func TestBacktrackingGivesWay(t *testing.T) {
	input := text.NewInput(strings.Repeat("a", 5000), false)
	for _, source := range []string{"(a*)*[bc]", "(a|aa)+[bc]", "(a?){30}a{30}[bc]", ".*a.*a.*a.*a.*[bc]"} {
		m := matcher(t, source)
		if start, _, err := m.Find(input, 0, len(input.S)); start >= 0 || err != nil || m.steps > 1000*len(input.S) {
			t.Errorf("%s: start %d, %v, after %d steps", source, start, err, m.steps)
		}
	}
}

func TestErrors(t *testing.T) {
	for source, want := range map[string]error{
		"a|": errEmpty, "a{0}": errEmpty, "(a": errParen, "a)": errParen, "[a": errBracket, "a{1": errBrace, "a{3,2}": errCount,
		"a{256}": errCount, "*a": errOperand, "a**": errOperand, "^*": errOperand, `a\`: errEscape, `\1`: errBackref,
		"[b-a]": errRange, "[[:word:]]": errClass, "[[.ab.]]": errCollate, "()": nil, "a{": nil, "[]a-]": nil, "[[.hyphen.]]": nil,
		strings.Repeat("(", MaxNesting+1): Error("nested more than 200 deep"),
		"((a{255}){255}){255}":            Error("larger than 262144 states"),
	} {
		if _, err := Parse(source, false, 0); err != want {
			t.Errorf("%.20s: %v, want %v", source, err, want)
		}
	}
}

func FuzzRegex(f *testing.F) {
	f.Add(`^(a|ab)*[[:alpha:]]{2,3}[^x-z]$`, "aabcd\nab")
	f.Fuzz(func(t *testing.T, source, input string) {
		if re, err := Parse(source, false, 0); err == nil && !re.HasBackref() && size(re.items)*len(input) < 1e5 {
			agree(t, source, input)
			if start, end, err := matcher(t, source).Find(text.NewInput(input, false), 0, len(input)); err != nil || start > end {
				t.Fatalf("%d..%d, %v", start, end, err)
			}
		}
	})
}
