package lit

import (
	"fmt"
	"hash/fnv"
	"maps"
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
	switch past, known := h[t.Suite][t.Name]; {
	case math.Signbit(past):
		return 2*maxSeconds - past
	case !known:
		return maxSeconds
	default:
		return past
	}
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

func readHistory(r *Runner, tests []*Test) history {
	h := history{}
	for _, t := range tests {
		if h[t.Suite] != nil {
			continue
		}
		times := map[string]float64{}
		data, _ := os.ReadFile(historyFile(r, t.Suite)) // a suite that has not run has none
		for line := range strings.Lines(string(data)) {
			number, name, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " ")
			if s, err := strconv.ParseFloat(number, 64); err == nil {
				times[name] = s
			}
		}
		h[t.Suite] = times
	}
	return h
}

// writeHistory reads the files again, to keep what another run has added
// meanwhile, and replaces each in one step. They only order tests, so a failure
// to write them, as in a read-only home, is no error.
func writeHistory(r *Runner, results []*Result) {
	var tests []*Test
	results = executed(results)
	for _, result := range results {
		tests = append(tests, result.Test)
	}
	h := readHistory(r, tests)
	for _, result := range results {
		s := result.Elapsed.Seconds()
		if result.Code.Failed() {
			s = -s
		}
		h[result.Test.Suite][result.Test.Name] = s
	}
	for suite, times := range h {
		var text []byte
		for _, name := range slices.Sorted(maps.Keys(times)) {
			text = strconv.AppendFloat(text, times[name], 'e', 6, 64)
			text = append(append(append(text, ' '), name...), '\n')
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
