package lit

import (
	"fmt"
	"hash/fnv"
	"iter"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/tool"
)

// history holds each test's last time in seconds, negative if it failed. Its
// files have lit's format, "SECONDS NAME" on each line, so the two can share them.
type history map[*Suite]map[string]float64

func (h history) urgency(t *Test) float64 {
	past := h[t.Suite][t.Name]
	if math.Signbit(past) {
		return 2*maxSeconds - past
	}
	return past
}

// historyFile returns "" if there is no place for it.
func historyFile(r *Runner, suite *Suite) string {
	if suite.ExecRoot != "" && r.getenv("TEST_TMPDIR") == "" {
		return filepath.Join(suite.ExecRoot, ".lit_test_times.txt")
	}
	if r.CacheDir == "" {
		return ""
	}
	hash := fnv.New64a()
	hash.Write([]byte(suite.dir + "\x00" + suite.Name))
	return filepath.Join(r.CacheDir, "times", fmt.Sprintf("%016x.txt", hash.Sum64()))
}

// pastTimes yields each line of a suite's file, and the test that it names.
func pastTimes(r *Runner, suite *Suite) iter.Seq2[string, string] {
	return func(yield func(line, name string) bool) {
		data, _ := os.ReadFile(historyFile(r, suite)) // a suite that has not run has none
		for line := range strings.Lines(string(data)) {
			line = strings.TrimRight(line, "\r\n")
			if _, name, found := strings.Cut(line, " "); found && !yield(line, name) {
				return
			}
		}
	}
}

func readHistory(r *Runner, tests []*Test) history {
	h := history{}
	for _, group := range bySuite(tests, func(t *Test) *Test { return t }) {
		times := make(map[string]float64, len(group))
		for _, t := range group {
			times[t.Name] = maxSeconds // a new test may be the slowest
		}
		for line, name := range pastTimes(r, group[0].Suite) {
			if _, wanted := times[name]; wanted {
				times[name], _ = strconv.ParseFloat(line[:len(line)-len(name)-1], 64)
			}
		}
		h[group[0].Suite] = times
	}
	return h
}

// writeHistory reads the files again, to keep what another run has added
// meanwhile, and replaces each in one step. They only order tests, so a failure
// to write them, as in a read-only home, is no error.
func writeHistory(r *Runner, results []*Result) {
	for _, group := range bySuite(executed(results), func(r *Result) *Test { return r.Test }) {
		suite := group[0].Test.Suite
		var text []byte
		ran := make(map[string]bool, len(group))
		for _, result := range group {
			s := result.Elapsed.Seconds()
			if ran[result.Test.Name] = true; result.Code.Failed() {
				s = -s
			}
			text = strconv.AppendFloat(text, s, 'e', 6, 64)
			text = append(append(append(text, ' '), result.Test.Name...), '\n')
		}
		for line, name := range pastTimes(r, suite) {
			if !ran[name] {
				text = append(append(text, line...), '\n')
			}
		}
		if file := historyFile(r, suite); file != "" && os.MkdirAll(filepath.Dir(file), 0o777) == nil {
			_ = tool.ReplaceFile(file, text)
		}
	}
}

// executed leaves out the tests that did not run.
func executed(results []*Result) []*Result {
	return slices.DeleteFunc(slices.Clone(results), func(r *Result) bool { return r.Code == Excluded || r.Code == Skipped })
}
