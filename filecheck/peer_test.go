package filecheck_test

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/assay/assay/filecheck"
	"github.com/assay/assay/tool"
)

var (
	peer      = flag.String("peer", "", "LLVM's FileCheck, to compare with on generated cases")
	peerCases = flag.Uint64("peer-cases", 50000, "how many cases")
	peerSeed  = flag.Uint64("peer-seed", 0, "the seed of the first")
)

// run calls the command in dir, with the checks in a file named c.
func (c call) run(t testing.TB, dir string) (status int, stderr string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, "c"), []byte(c.checks), 0o666); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	status = filecheck.Main(t.Context(), &tool.Env{
		Args: append([]string{"FileCheck", "c"}, c.args...), Dir: dir,
		Stdin: strings.NewReader(c.input), Stdout: &out, Stderr: &out,
	})
	return status, out.String()
}

// runPeer gives the same call to LLVM's FileCheck. The status is negative if that crashes or takes too long.
func (c call) runPeer(t testing.TB, dir string) (status int, stderr string) {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, *peer, append([]string{"c"}, c.args...)...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(c.input)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), string(out)
}

func firstError(stderr string) string {
	for line := range strings.Lines(stderr) {
		if strings.Contains(line, "error: ") {
			return line
		}
	}
	return ""
}

// matches returns the marks of a dump, which show every match and capture.
func matches(stderr string) (marks []string) {
	_, dump, _ := strings.Cut(stderr, "<<<<<<\n")
	dump, _, _ = strings.Cut(dump, ">>>>>>")
	width, number := strings.Index(dump, ":"), ""
	for line := range strings.Lines(dump) {
		if strings.Contains(line, "\r") || width < 0 || len(line) < width {
			return nil // LLVM miscounts columns after a lone CR
		}
		label, _, _ := strings.Cut(strings.TrimSpace(line[:width]), "'")
		if line[0] == ' ' {
			number = label
		}
		mark, _, _ := strings.Cut(line[width:], " with ")
		marks = append(marks, number+" "+label+mark)
	}
	slices.Sort(marks)
	return marks
}

// TestAgainstPeer compares verdicts, first diagnostics and, where the checks pass, the place of every match.
func TestAgainstPeer(t *testing.T) {
	if *peer == "" {
		t.Skip("needs -peer")
	}
	dir := t.TempDir()
	byStatus, faults := map[int]int{}, 0
	for seed := *peerSeed; seed < *peerSeed+*peerCases && faults < 12; seed++ {
		c := generate(seed)
		status, stderr := c.run(t, dir)
		c.args = append(c.args, "-vv", "--dump-input=always")
		verboseStatus, dump := c.run(t, dir)
		want, out := c.runPeer(t, dir)
		if byStatus[want]++; want < 0 {
			t.Logf("seed %d: the peer crashed or hung on %q", seed, c.checks)
			continue
		}
		if status != want || verboseStatus != want || firstError(stderr) != firstError(out) ||
			want == 0 && !slices.Equal(matches(dump), matches(out)) {
			faults++
			t.Errorf("seed %d: %q\nchecks %q\ninput  %q\ngot  %d %swant %d %s", seed, c.args, c.checks, c.input, status, firstError(stderr), want, firstError(out))
			got, wanted := matches(dump), matches(out)
			for i := range min(len(got), len(wanted)) {
				if want == 0 && got[i] != wanted[i] {
					t.Logf("\ngot  %q\nwant %q", got[i], wanted[i])
					break
				}
			}
		}
	}
	t.Logf("cases by the peer's exit status: %v", byStatus)
}
