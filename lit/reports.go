package lit

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/assay/assay/tool"
)

// writeReports writes the files that were asked for, in the formats of lit's.
func (c *commandLine) writeReports(env *tool.Env, results []*Result, start time.Time, elapsed time.Duration) error {
	if c.reportFailuresOnly {
		results = slices.DeleteFunc(slices.Clone(results), func(r *Result) bool { return !r.Code.Failed() })
	}
	write := func(file string, format func() ([]byte, error)) error {
		if file == "" {
			return nil
		}
		data, err := format()
		if err != nil {
			return err
		}
		return env.WriteFile(file, append(data, '\n'))
	}
	return errors.Join(
		write(c.jsonFile, func() ([]byte, error) { return jsonReport(executed(results), elapsed) }),
		write(c.xunitFile, func() ([]byte, error) { return xunitReport(results, elapsed) }),
		write(c.traceFile, func() ([]byte, error) { return traceReport(executed(results), start) }),
	)
}

// text is all that is known of a result.
func (r *Result) text() string {
	var b strings.Builder
	for _, f := range slices.Concat(r.Failures, r.Warnings) {
		fmt.Fprintln(&b, f.At(r.Test.Runner.Rel(r.Test.Path)))
	}
	return b.String() + r.Output
}

func jsonReport(results []*Result, elapsed time.Duration) ([]byte, error) {
	type test struct {
		Code    Code    `json:"code"`
		Elapsed float64 `json:"elapsed"`
		Name    string  `json:"name"`
		Output  string  `json:"output"`
	}
	tests := []test{}
	for _, r := range results {
		tests = append(tests, test{r.Code, r.Elapsed.Seconds(), r.Test.FullName(), r.text()})
	}
	return json.MarshalIndent(map[string]any{"__version__": []int{22, 1, 0}, "elapsed": elapsed.Seconds(), "tests": tests}, "", "  ")
}

func traceReport(results []*Result, start time.Time) ([]byte, error) {
	events := []map[string]any{}
	for _, r := range results {
		events = append(events, map[string]any{
			"name": r.Test.FullName(), "ph": "X", "pid": 1, "tid": r.worker + 1,
			"ts": r.Start.Sub(start).Microseconds(), "dur": r.Elapsed.Microseconds(),
		})
	}
	return json.MarshalIndent(map[string]any{"traceEvents": events}, "", "  ")
}

type xunitNote struct {
	Message string `xml:"message,attr,omitempty"`
	Text    string `xml:",chardata"`
}

type xunitCase struct {
	Class   string     `xml:"classname,attr"`
	Name    string     `xml:"name,attr"`
	Time    string     `xml:"time,attr"`
	Failure *xunitNote `xml:"failure"`
	Skipped *xunitNote `xml:"skipped"`
}

type xunitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Time     string      `xml:"time,attr"`
	Cases    []xunitCase `xml:"testcase"`
}

func xunitReport(results []*Result, elapsed time.Duration) ([]byte, error) {
	inSeconds := func(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }
	report := struct {
		XMLName xml.Name     `xml:"testsuites"`
		Time    string       `xml:"time,attr"`
		Suites  []xunitSuite `xml:"testsuite"`
	}{Time: inSeconds(elapsed)}
	for _, group := range bySuite(results, func(r *Result) *Test { return r.Test }) {
		// Dots part packages and classes for those who read the file.
		suite := xunitSuite{Name: strings.ReplaceAll(group[0].Test.Suite.Name, ".", "-"), Tests: len(group)}
		var total time.Duration
		for _, r := range group {
			dir, name := path.Split(r.Test.Name)
			class := cmp.Or(strings.ReplaceAll(strings.TrimSuffix(dir, "/"), ".", "_"), suite.Name)
			test := xunitCase{Class: suite.Name + "." + class, Name: name, Time: inSeconds(r.Elapsed)}
			switch {
			case r.Code.Failed():
				suite.Failures++
				test.Failure = &xunitNote{string(r.Code), r.text()}
			case r.Code == Excluded || r.Code == Skipped || r.Code == Unsupported:
				suite.Skipped++
				test.Skipped = &xunitNote{Message: cmp.Or(strings.TrimSpace(r.text()), string(r.Code))}
			}
			suite.Cases, total = append(suite.Cases, test), total+r.Elapsed
		}
		suite.Time = inSeconds(total)
		report.Suites = append(report.Suites, suite)
	}
	data, err := xml.MarshalIndent(report, "", "  ")
	return append([]byte(xml.Header), data...), err
}
