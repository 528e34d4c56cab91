package filecheck_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/assay/assay/filecheck"
)

// The statuses and messages are those of LLVM's FileCheck 22.
var verdicts = []struct {
	checks, input, args string
	status              int
	message             string
}{
	{"CHECK: a  b\r\nCHECK-NEXT: c\r\nCHECK-EMPTY:\r\nCHECK-NEXT: d", "a\tb\r\nc\n\nd", "", 0, ""},
	{"CHECK: a\nCHECK-NEXT: b\n", "a\n\nb", "", 1, "c:2:13: error: CHECK-NEXT: is not on the line after"},
	{"CHECK: a\nCHECK-NEXT: b\n", "a b", "", 1, "is on the same line as previous match"},
	{"CHECK: a\nCHECK-SAME: b\n", "a\rb", "", 1, "is not on the same line"},
	{"CHECK: a\nCHECK-NOT: x\nCHECK: b\n", "x a b x", "", 0, ""},
	{"CHECK: a\nCHECK-NOT: x\n", "a b x", "", 1, "CHECK-NOT: excluded string found"},
	{"CHECK: b\n", "x b", "--implicit-check-not=x", 1, "command line:1:22: error: IMPLICIT-CHECK-NOT"},
	{"CHECK-DAG: b\nCHECK-DAG: a\nCHECK: c\n", "a b c", "", 0, ""},
	{"CHECK-DAG: a\nCHECK-DAG: a\nCHECK-DAG: a\n", "a a", "", 1, "c:3:12: error"},
	{"CHECK-DAG: a\nCHECK-DAG: a\n", "a", "--allow-deprecated-dag-overlap", 0, ""},
	{"CHECK-DAG: b\nCHECK-NOT: x\nCHECK-DAG: a\n", "a b", "", 1, "c:3:12"},
	{"CHECK-LABEL: f\nCHECK: 2\nCHECK-LABEL: g\n", "f 1 g 2", "", 1, "c:2:8"},
	{"CHECK-COUNT-3: a\n", "a a", "", 1, "(3 out of 3)"},
	{"CHECK{LITERAL\n}: a\nCHECK: b\n", "a", "", 1, "c:3:8: error"},
	{"CHECK{LITERAL}: [[a]]\nCOM: CHECK: b\nXCHECK: c\n", "[[a]]", "", 0, ""},
	{"CHECK: [[X:a|ab]][[Y:b?c]]\nCHECK: <[[X]]>\n", "abc <ab>", "", 0, ""},
	{"CHECK: [[X:[a-z]+]]=[[X]];\n", "ab=ac; b=b;", "", 0, ""},
	{"CHECK: [[[X:.]]]\nCHECK: [[X]]\n", "[q] q", "", 0, ""},
	{"CHECK: [[X:a]]\nCHECK-LABEL: f\nCHECK: [[X]]\n", "a f a", "--enable-var-scope", 1, "undefined variable: X"},
	{"CHECK: [[#%#.4X,N:]] [[#%d,@LINE-2]]\nCHECK: [[#mul(N,0x100000000000000000)]]\n", "0x00FF -1 0xFF00000000000000000", "", 0, ""},
	{"CHECK: [[#1-2]]\n", "-1", "", 1, "overflow error"},
	{"CHECK: [[#div(1,0)]]\n", "1", "", 1, "overflow error"},
	{"CHECK: [[X]] [[#N]]\n", "A 3", "-DX=a -D#N=1+2 --ignore-case", 0, ""},
	{"CHECK: a\n", " a b", "--match-full-lines", 1, ""},
	{"CHECK: a\n", "a", "--match-full-lines --strict-whitespace", 1, ""},
	{"CHECK: a\n", "", "", 2, "'<stdin>' is empty"},
	{"CHECK-NOT: a\n", "", "--allow-empty", 0, ""},
	{"CHECK: a\n", "a", "--check-prefixes=CHECK,B", 2, "no check strings found with prefix 'B:'"},
	{"CHECK_NEXT: a\n", "a", "", 2, "misspelled directive 'CHECK_NEXT:'"},
	{"CHECK-NEXT: a\n", "a", "", 2, "without previous"},
	{"CHECK: {{a(}}\n", "a", "", 2, "c:1:10: error: invalid regex: parentheses not balanced"},
	{"CHECK: [[X:a]b]]\n", "a", "", 1, `missing closing "]"`},
	{"CHECK: a\n", "a", "--nonsense", 1, "Unknown command line argument"},

	// Each of these once differed.
	{"CHECK: a\n", "a", "-vvv", 0, ""},
	{"CHECK: [[#08]]\n", "8", "", 2, "c:1:12: error: unsupported operation '8'"},
	{"CHECK: [[X:^a]] [[X]]\n", "a a", "", 1, ""},
	{"CHECK: [[X:(b)?\\1|a]]\n", "a", "", 1, ""},
	{"CHECK: [[X:(a|aa|a?a)*]]b[[X]]c\n", "aaaaaaaaaaaabc", "", 0, ""},

	// With a back-reference, a loop ends where a later loop's last round began.
	{"CHECK: <[[V:(a|ab|c)+b*]]>[[V]]\n", "<abc>abc", "", 1, ""},
	{"CHECK: <[[V:(ab|a|c)+b*]]>[[V]]\n", "<abc>abc", "", 0, ""},
	{"CHECK: <[[V:(a|ab|c)+b?]]>[[V]]\n", "<abc>abc", "", 0, ""},

	// Anchors at one place: ^ and $ have their turn before word edges, and a small pattern has few turns.
	{"CHECK: {{a[[:>:]]$}}\n", "a\n", "", 1, ""},
	{"CHECK: {{a$[[:>:]]}}\n", "a\n", "", 0, ""},
	{"CHECK: a{{[[:>:]]}}\n", "a\n", "--match-full-lines", 1, ""},
	{"CHECK: [[X:(^){2}]]a\n", "a", "", 1, ""},
	{"CHECK: [[X:(^){2}]]a{{(b^)?}}\n", "a", "", 0, ""},
	{"CHECK: a[[X:$]][[X]]\n", "a", "", 1, ""},
	{"CHECK: {{[[:<:]][[:<:]]a{60} ?}}\n", strings.Repeat("a", 60), "", 0, ""},
	{"CHECK: {{a{60}[[:>:]][[:>:]]}}\n", strings.Repeat("a", 60), "", 1, ""},
	{"CHECK: {{a{61}[[:>:]][[:>:]]}}\n", strings.Repeat("a", 61), "", 0, ""},

	// A match forgets its start after the last byte of a leading alternation that can be empty.
	{"CHECK: [[X:[a-z]*|=]] %1\nCHECK: <[[X]]>\n", "= %1 <>", "", 0, ""},
	{"CHECK: [[X:=|[a-z]*]] %1\nCHECK: <[[X]]>\n", "= %1 <=>", "", 0, ""},
	{"CHECK: [[X:[a-z]*|(=)]] %1\nCHECK: <[[X]]>\n", "= %1 <=>", "", 0, ""},
	{"CHECK: [[X:(a=b)?|=]] %1\nCHECK: <[[X]]>\n", "a= %1 <=>", "", 0, ""},
	{"CHECK: [[X:a*|=]]-[[X]];\n", "=-=;", "", 1, ""},
}

func TestVerdicts(t *testing.T) {
	dir := t.TempDir()
	for _, v := range verdicts {
		c := call{v.checks, v.input, strings.Fields(v.args)}
		status, stderr := c.run(t, dir)
		if *peer != "" {
			status, stderr = c.runPeer(t, dir)
		}
		if first, _, _ := strings.Cut(stderr, "\n"); status != v.status || !strings.Contains(first, v.message) {
			t.Errorf("%q on %q: status %d, want %d and %q\n%s", v.checks, v.input, status, v.status, v.message, stderr)
		}
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	dir := t.TempDir()
	for _, c := range [][3]string{
		{"CHECK: second\nCHECK: first\n", "first\nsecond\n", "it matches on line 1, but that is before the previous match, on line 2"},
		{"CHECK-LABEL: f\nCHECK: ret\nCHECK-LABEL: g\n", "f\ng\nret\n", "line 3, but that is in another CHECK-LABEL block"},
		{"CHECK: a\nCHECK-NEXT: z\n", "a\nb\nc\nz\n", "it matches on line 4, 2 lines too late"},
		{"CHECK: add %[[X:.*]],\nCHECK: use %[[X]];\n", "add %0, %1, %2\nuse %0;\n", "X may have captured more than was meant on line 1"},
		{"CHECK: a\n", "\n", "the input is empty"},
		{"CHECK-DAG: a\nCHECK-DAG: a\n", "a\n", "other CHECK-DAGs took every match"},
		{"CHECK: x{{\\d}}\n", "x1\n", "write [0-9]"},
		{"CHECK: [[VALUE:.]]\nCHECK: [[VALEU]]\n", "a a\n", "did you mean VALUE?"},
		{"CHECK: {{^}}a\n", "\ufeffa\n", "byte-order mark"},
		{"CHECK: call Foo(1)\n", "call foo(1)\n", "only the case of letters differs"},
		{"CHECK: red text\n", "\x1b[31mred\x1b[0m text\n", `\x1b[0m text`},
	} {
		if _, stderr := (call{checks: c[0], input: c[1]}).run(t, dir); !strings.Contains(stderr, c[2]) {
			t.Errorf("%q: want %q in\n%s", c[0], c[2], stderr)
		}
	}
}

func TestManyFailuresFitAScreen(t *testing.T) {
	line := strings.Repeat("word ", 500)
	err := filecheck.Match(strings.Repeat("CHECK-LABEL: f\nCHECK: "+line+"x\n", 100), strings.Repeat("f\n"+line+"y\n", 100))
	failures, _ := errors.AsType[filecheck.Failures](err)
	if text := err.Error(); len(failures) != 100 || strings.Count(text, "\n") > 30 || len(text) > 3000 {
		t.Errorf("%d failures:\n%s", len(failures), text)
	}
}

func TestDump(t *testing.T) {
	_, stderr := call{"CHECK: [[X:b]]\nCHECK-NEXT: d\n", "a b\nc\nd\n", []string{"-v"}}.run(t, t.TempDir())
	const want = `<<<<<<
           1: a b 
check:1'0       ^
check:1'1       ^  captured var "X"
           2: c 
           3: d 
next:2        !  error: match on wrong line
>>>>>>
`
	if !strings.HasSuffix(stderr, want) {
		t.Errorf("got\n%s", stderr)
	}
}

func TestChecksAreSafeToShare(t *testing.T) {
	checks, err := filecheck.Compile("c", "CHECK: [[X:(a|b)+]] [[#N:]]\nCHECK: [[X]] [[#N+@LINE]]\n", filecheck.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for _, input := range []string{"a 1\na 3", "bb 5\nbb 7", "ab 0\nab 2"} {
		group.Go(func() {
			for range 100 {
				if checks.Match(input) != nil || checks.Match(input[:len(input)-1]) == nil {
					t.Errorf("wrong verdict on %q", input)
				}
			}
		})
	}
	group.Wait()
	ctx, cancel := context.WithCancel(t.Context())
	if cancel(); !errors.Is(checks.MatchContext(ctx, "x"), context.Canceled) {
		t.Error("a cancelled match gave a verdict")
	}
}

// TestDetailKeepsTheVerdict holds the short cuts of a quiet run to the full search that -vv shows.
func TestDetailKeepsTheVerdict(t *testing.T) {
	dir := t.TempDir()
	for seed := range uint64(1000) {
		c := generate(seed)
		status, stderr := c.run(t, dir)
		c.args = append(c.args, "-vv")
		if again, dump := c.run(t, dir); again != status || firstError(dump) != firstError(stderr) {
			t.Fatalf("seed %d:\n%s\n%s", seed, stderr, dump)
		}
	}
}

func FuzzFileCheck(f *testing.F) {
	for _, v := range verdicts {
		f.Add(v.checks, v.input, v.args)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, checks, input, args string) {
		if strings.Contains(args, "@") || strings.Contains(args, "input-file") { // no file but ours
			return
		}
		if status, stderr := (call{checks, input, strings.Fields(args)}).run(t, dir); status > 2 || status != 0 && stderr == "" {
			t.Errorf("status %d, and %q", status, stderr)
		}
	})
}
