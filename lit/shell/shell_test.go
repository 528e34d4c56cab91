package shell_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/lit/shell"
	"github.com/assay/assay/tool"
)

func resolve(c *shell.Command) {
	c.Run = map[string]tool.Func{
		"args": func(_ context.Context, env *tool.Env) int {
			fmt.Fprintln(env.Stdout, strings.Join(env.Args[1:], "|"))
			return 0
		},
		"both": func(_ context.Context, env *tool.Env) int {
			fmt.Fprintln(env.Stdout, "out")
			fmt.Fprintln(env.Stderr, "err")
			return 0
		},
		"flood": func(_ context.Context, env *tool.Env) int {
			for range 64 {
				if _, err := env.Stdout.Write(make([]byte, 1<<20)); err != nil {
					return 1
				}
			}
			return 0
		},
		"size": func(_ context.Context, env *tool.Env) int {
			n, _ := io.Copy(io.Discard, env.Stdin)
			fmt.Fprintln(env.Stdout, n)
			return 0
		},
		"panic": func(context.Context, *tool.Env) int { panic("oops") },
	}[c.Args[0]]
}

func run(t *testing.T, line string) (output string, ok bool, err error) {
	dir := t.TempDir()
	sh := shell.Shell{Dir: dir, Pipefail: true, Resolve: resolve, Ran: func(c *shell.Command) { output += c.Output }}
	list, err := shell.Parse(line)
	if err == nil {
		ok, err = sh.Run(t.Context(), list, 1)
	}
	return strings.ReplaceAll(output, dir+string(os.PathSeparator), ""), ok, err
}

func TestLinesThatSucceed(t *testing.T) {
	for line, want := range map[string]string{
		`args a"b c"'d' "" e\ f "g\"h\i" '|'`:                           `ab cd||e f|g"h\i||` + "\n",
		`echo -n a; echo -e 'b\tc\101'`:                                 "ab\tcA\n",
		`false && echo no || echo yes`:                                  "yes\n",
		`echo a>f&&echo b>>f&&cat<f`:                                    "a\nb\n",
		`both 2>&1 >/dev/null | cat`:                                    "err\n",
		`both &> f && cat f`:                                            "out\nerr\n",
		`not false && ! not true && not --crash panic`:                  "",
		`export A=1 && env -u A B=2`:                                    "B=2\n",
		`mkdir -p a/b && pushd a && echo x > b/f && popd && cat a/b/f`:  "x\n",
		`echo > b.x && echo > a.x && echo > .h.x && args *.x "*.x" *.y`: "a.x|b.x|*.x|*.y\n",
		`echo -n "a b" > f && args %{readfile:f}`:                       "a b\n",
		`mkdir d && not rm d && rm -r d && not rm d && rm -f d`:         "",
		`echo > f && rm -rf "" && cat f`:                                "\n",
		`echo -e '\001\377' | cat -v`:                                   "^AM-^?\n",
		`echo 'a  b' > f && echo a b | diff -b - f`:                     "",
		`echo a > f && echo b | not diff -u f -`:                        "--- f\n+++ -\n@@ -1 +1 @@\n-a\n+b\n",
		`mkdir a b && echo > b/f && not diff -r a b`:                    "Only in b: f\n",
		`flood | cat | size`:                                            "67108864\n",
		`args \$a b\$`:                                                  `\$a|b$` + "\n",
		`flood | true`:                                                  "",
	} {
		if got, ok, err := run(t, line); got != want || !ok || err != nil {
			t.Errorf("%s: got %q, %v, %v; want %q", line, got, ok, err, want)
		}
	}
}

func TestLinesThatFail(t *testing.T) {
	for line, want := range map[string]string{
		`false | true`:        "",
		`not rm -v f`:         "no option -v",
		`not true`:            "",
		`not panic`:           "",
		`not --crash false`:   "",
		`not missing || true`: "missing: command not found",
		`cat < missing`:       "missing",
		`cd missing && true`:  "cannot run true",
		`cd . | true`:         "pipeline",
		`args 1>&2`:           "no redirection 1>&2",
		`echo "a`:             "never closed",
		`true |`:              "expected a command",
		`true & true`:         "background",
	} {
		if _, ok, err := run(t, line); ok || (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, %v; want a failure with %q", line, ok, err, want)
		}
	}
}

func TestOnlyTheEndsOfLongOutputAreKept(t *testing.T) {
	if got, _, _ := run(t, "flood"); len(got) > 1<<18 || !strings.Contains(got, "bytes left out") {
		t.Errorf("kept %d bytes", len(got))
	}
}

func TestAToolThatIgnoresTheContextIsAbandoned(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	release, wrote := make(chan struct{}), make(chan error)
	sh := shell.Shell{Dir: t.TempDir(), Resolve: func(c *shell.Command) {
		if c.Args[0] == "stubborn" {
			c.Run = func(_ context.Context, env *tool.Env) int {
				cancel()
				<-release
				_, err := env.Stdout.Write([]byte("late"))
				wrote <- err
				return 0
			}
		}
	}}
	list, _ := shell.Parse("stubborn | cat")
	if ok, err := sh.Run(ctx, list, 1); ok || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", ok, err)
	}
	close(release)
	if <-wrote == nil {
		t.Error("its output is still open")
	}
}

func TestPlain(t *testing.T) {
	for line, want := range map[string]bool{
		`opt a -p='x(y)' 2>&1 | env A="" FileCheck a && not opt > f`: true,
		`opt $X`: false, `opt "$X"`: false, `opt *.x`: false, `A=1 opt`: false, `opt; opt`: false,
		`echo a`: false, `opt >&2`: false, `opt # c`: false, "opt\nopt": false, `env -C d opt`: false,
	} {
		if list, err := shell.Parse(line); err != nil || list.Plain() != want {
			t.Errorf("%s: want Plain to be %v; %v", line, want, err)
		}
	}
}

func TestEscapedTextStaysText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("a '\"\\$`|;*\n"))).Draw(t, "text")
		line := fmt.Sprintf(`%s x%s "%s" '%s'`, shell.Quote(text), shell.Escape(text, 0), shell.Escape(text, '"'), shell.Escape(text, '\''))
		if got, err := shell.Split(line); err != nil || !slices.Equal(got, []string{text, "x" + text, text, text}) {
			t.Fatalf("%s gives %q, %v", line, got, err)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(`a "b\"c" 'd' 2>&1 | e >> f && g; h < i`)
	f.Fuzz(func(t *testing.T, line string) {
		if list, err := shell.Parse(line); err == nil {
			list.Plain()
		}
		if words, err := shell.Split(line); err == nil {
			if again, err := shell.Split(shell.Join(words)); err != nil || !slices.Equal(words, again) {
				t.Fatalf("%q became %q, %v", words, again, err)
			}
		}
	})
}

func Example() {
	sh := shell.Shell{Dir: os.TempDir(), Ran: func(c *shell.Command) { fmt.Print(c.Output) }}
	list, _ := shell.Parse("echo hello | cat && not false")
	fmt.Println(sh.Run(context.Background(), list, 1))
	// Output:
	// hello
	// true <nil>
}
