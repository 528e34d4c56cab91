package lit

import (
	"errors"
	"flag"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/assay/assay/lit/shell"
	"github.com/assay/assay/tool"
)

const help = `Usage: assay lit [OPTIONS] PATH...

Runs the tests at or under each PATH: files whose RUN: lines are commands that
must succeed. No config is needed; a lit.toml or LLVM's lit.cfg.py is used if
there is one. LIT_OPTS holds more options, and @FILE reads them from a file.

Example:
  assay lit tests
  assay lit -v tests/fold.mlir --function add_zero
`

// commandLine is the options that only the command has.
type commandLine struct {
	paths   []string
	workers int
	version bool

	// What is printed.
	results, output        string // after which tests: "off", "failed" or "all"; empty for the default
	terse, relative, times bool
	progress               *bool
	listed                 []Code
	showSuites, showTests  bool
	showFeatures           bool

	// Reports.
	jsonFile, xunitFile, traceFile string
	reportFailuresOnly, skipTimes  bool

	// Which tests run, and for how long.
	order                      string
	filter, filterOut          *regexp.Regexp
	filterFailed, excludeXFail bool
	xfail, xfailNot            []string
	shards, shard              int
	maxTests, maxFailures      int
	maxTime                    time.Duration
	allowEmpty, ignoreFail     bool

	rerun []string // the options that a test needs to run the same way again
}

// flagSet declares options in the forms that lit's have.
type flagSet struct{ *tool.Flags }

func (f flagSet) action(name, usage string, do func()) {
	f.BoolFunc(name, usage, func(value string) error {
		if value != "true" {
			return errors.New("it takes no value")
		}
		do()
		return nil
	})
}

func (f flagSet) choice(name, usage string, choices []string, set func(string)) {
	f.Func(name, usage+": "+strings.Join(choices, ", "), func(value string) error {
		if !slices.Contains(choices, value) {
			return errors.New("expected one of " + strings.Join(choices, ", "))
		}
		set(value)
		return nil
	})
}

func (f flagSet) count(dst *int, name, usage string) {
	f.Func(name, usage, func(value string) (err error) {
		if *dst, err = strconv.Atoi(value); err != nil || *dst <= 0 {
			return errors.New("expected a positive integer")
		}
		return nil
	})
}

func (f flagSet) seconds(dst *time.Duration, name, usage string) {
	f.Func(name, usage, func(value string) error {
		s, err := strconv.ParseFloat(value, 64)
		if *dst = seconds(s); err != nil || !(s >= 0 && s < maxSeconds) {
			return errors.New("expected a number of seconds")
		}
		return nil
	})
}

func (f flagSet) pattern(dst **regexp.Regexp, name, usage string) {
	f.Func(name, usage, func(value string) (err error) {
		*dst, err = regexp.Compile("(?i)" + value)
		return err
	})
}

func (f flagSet) list(dst *[]string, name, usage string) {
	f.Func(name, usage, func(value string) error {
		*dst = strings.Split(value, ";")
		return nil
	})
}

// declareRun declares the options that change a test's verdict.
func (f flagSet) declareRun(o *Options) {
	f.StringVar(&o.ConfigPrefix, "config-prefix", o.ConfigPrefix, "config files start with `name`, not lit")
	f.Func("param", "give Python configs a parameter, as `name=value`", func(value string) error {
		if o.Params == nil {
			o.Params = map[string]string{}
		}
		name, value, _ := strings.Cut(value, "=")
		o.Params[name] = value
		return nil
	})
	f.Strings(&o.Path, "path", "search `folder` for programs before PATH")
	f.seconds(&o.Timeout, "timeout", "end a test after so many `seconds`")
	f.count(&o.Retries, "max-retries-per-test", "try a failing test up to `n` more times")
	f.BoolVar(&o.BuiltinCompiler, "builtin-compiler", o.BuiltinCompiler, "run assay's compiler for litert-opt, tf-opt, flatbuffer_translate and their kin")
	f.BoolVar(&o.BuiltinFileCheck, "builtin-filecheck", o.BuiltinFileCheck, "run assay's FileCheck for any path that ends in FileCheck")
	f.BoolVar(&o.Strict, "strict", o.Strict, "in a suite with a Python config, fail on what is otherwise a warning")
	f.BoolVar(&o.Isolate, "isolate", o.Isolate, "run assay's tools as child processes")
	f.BoolFunc("verify-numerics", "check that compilers keep what functions compute; =on, =off or =strict", func(value string) error {
		if o.Numerics = Numerics(strings.Replace(value, "true", "on", 1)); !o.Numerics.valid() {
			return errors.New("expected on, off or strict")
		}
		return nil
	})
	f.choice("lint", "`what` a check that checks nothing is", []string{"error", "warn", "off"}, func(mode string) { o.Lint = Lint(mode) })
	f.Strings(&o.Compilers, "compiler", "check the numerics of the program `name` too")
}

func (f flagSet) declareOutput(c *commandLine, o *Options) {
	levels := []string{"off", "failed", "all"}
	yes, no := true, false
	setOutput := func(level string) {
		if c.output = level; c.results != "" && slices.Index(levels, c.results) < slices.Index(levels, level) {
			c.results = level
		}
	}
	setResults := func(level string) {
		if c.results = level; slices.Index(levels, c.output) > slices.Index(levels, level) {
			c.output = level
		}
	}
	f.choice("test-output", "`which` tests show their commands and output", levels, setOutput)
	f.choice("print-result-after", "`which` tests get a line as they end", levels, setResults)
	f.choice("diagnostic-level", "the least grave `kind` of message shown", []string{"error", "warning", "note"}, func(level string) { o.Quiet = level == "error" })
	f.action("terse-summary", "count only failures at the end", func() { c.terse = true })
	f.action("no-terse-summary", "count every verdict at the end", func() { c.terse = false })
	f.action("quiet", "name the tests that fail, and no more", func() { c.output, c.results, c.terse, o.Quiet, c.progress = "off", "failed", true, true, &no })
	f.action("succinct", "show a progress bar in place of the tests that pass", func() { setResults("failed"); c.progress = &yes })
	f.action("verbose", "show every command and all output of tests that fail", func() { setOutput("failed") })
	f.action("show-all", "as --verbose, for every test, and keep their %t files", func() { setOutput("all") })
	f.action("progress-bar", "show a progress bar on a terminal", func() { c.progress = &yes })
	f.action("no-progress-bar", "show a line for each test, even on a terminal", func() { c.progress = &no })
	f.BoolVar(&c.relative, "relative-paths", false, "name tests by their paths")
	f.BoolVar(&c.times, "time-tests", false, "list the slowest tests")
	for _, code := range []Code{Excluded, Skipped, Unsupported, Pass, FlakyPass, XFail, XPass} {
		f.action("show-"+strings.ToLower(string(code)), "list the "+string(code)+" tests", func() { c.listed = append(c.listed, code) })
	}
	f.BoolVar(&c.showSuites, "show-suites", false, "describe the suites, and run nothing")
	f.BoolVar(&c.showTests, "show-tests", false, "list the tests, and run nothing")
	f.BoolVar(&c.showFeatures, "show-used-features", false, "list the features that tests mention, and run nothing")
	f.BoolVar(&c.version, "version", false, "print the version of lit that this follows")
	f.StringVar(&c.jsonFile, "output", "", "write the results to `file` as JSON")
	f.StringVar(&c.xunitFile, "xunit-xml-output", "", "write the results to `file` as JUnit XML")
	f.StringVar(&c.traceFile, "time-trace-output", "", "write the tests' times to `file` as a Chrome trace")
	f.BoolVar(&c.reportFailuresOnly, "report-failures-only", false, "leave all but failures out of those files")
	f.Alias("quiet", "q")
	f.Alias("succinct", "s")
	f.Alias("verbose", "v", "vv", "echo-all-commands")
	f.Alias("show-all", "a")
	f.Alias("relative-paths", "r")
	f.Alias("output", "o")
}

func (f flagSet) declareSelection(c *commandLine, o *Options) {
	f.count(&c.workers, "workers", "run `n` tests at once; one for each core by default")
	f.Alias("workers", "j", "threads")
	f.StringVar(&o.Function, "function", o.Function, "run only the function `name`, with its checks")
	f.choice("order", "the `order` of tests; smart is failed, then slow, first", []string{"smart", "lexical", "random"}, func(order string) { c.order = order })
	f.action("shuffle", "same as --order random", func() { c.order = "random" })
	f.action("incremental", "same as --order smart", func() { c.order = "smart" })
	f.Alias("incremental", "i")
	f.pattern(&c.filter, "filter", "run only tests whose names match `regex`")
	f.pattern(&c.filterOut, "filter-out", "leave out tests whose names match `regex`")
	f.BoolVar(&c.filterFailed, "filter-failed", false, "run only tests that failed last time")
	f.list(&c.xfail, "xfail", "expect the tests of a `list`, split by semicolons, to fail")
	f.list(&c.xfailNot, "xfail-not", "expect the tests of a `list` to pass despite XFAIL")
	f.BoolVar(&c.excludeXFail, "exclude-xfail", false, "leave out tests that are expected to fail")
	f.count(&c.shards, "num-shards", "split the tests into `m` parts")
	f.count(&c.shard, "run-shard", "run part `n`, counting from 1")
	f.count(&c.maxTests, "max-tests", "run at most `n` tests")
	f.count(&c.maxFailures, "max-failures", "stop after `n` failures")
	f.seconds(&c.maxTime, "max-time", "stop after so many `seconds`")
	f.BoolVar(&c.allowEmpty, "allow-empty-runs", false, "succeed if the filters leave no test")
	f.BoolVar(&c.ignoreFail, "ignore-fail", false, "exit with status 0 even if tests fail")
	f.BoolVar(&c.skipTimes, "skip-test-time-recording", false, "do not save the tests' times and failures")
	f.BoolVar(&o.NoExecute, "no-execute", o.NoExecute, "read the tests, and let them pass")
	f.BoolVar(&o.Coverage, "per-test-coverage", o.Coverage, "give each test an LLVM_PROFILE_FILE of its own")
}

// otherOption answers for the options of LLVM's lit that this one leaves out.
func otherOption(name, _ string) error {
	switch name {
	case "debug", "gtest-sharding", "no-gtest-sharding": // they change no verdict
		return nil
	case "vg", "vg-leak", "vg-arg":
		return fmt.Errorf("--%s is not supported: put valgrind in a substitution", name)
	case "resultdb-output":
		return errors.New("--resultdb-output is not supported: use --output or --xunit-xml-output")
	}
	return tool.ErrUnknownOption
}

// variables pairs environment variables with the options whose defaults they give.
var variables = [...][2]string{
	{"LIT_MAX_WORKERS", "workers"}, {"LIT_FILTER", "filter"}, {"LIT_FILTER_OUT", "filter-out"},
	{"LIT_XFAIL", "xfail"}, {"LIT_XFAIL_NOT", "xfail-not"}, {"LIT_NUM_SHARDS", "num-shards"}, {"LIT_RUN_SHARD", "run-shard"},
	// Bazel's test protocol.
	{"TESTBRIDGE_TEST_ONLY", "filter"}, {"XML_OUTPUT_FILE", "xunit-xml-output"},
	{"TEST_TOTAL_SHARDS", "num-shards"}, {"TEST_SHARD_INDEX", "run-shard"},
}

// arguments returns the whole command line: options from variables, the arguments, then LIT_OPTS.
func arguments(env *tool.Env) ([]string, error) {
	args := []string{env.Args[0]}
	for _, v := range variables {
		value := env.Getenv(v[0])
		if index, err := strconv.Atoi(value); err == nil && v[0] == "TEST_SHARD_INDEX" {
			value = strconv.Itoa(index + 1)
		}
		if value != "" {
			args = append(args, "--"+v[1]+"="+value)
		}
	}
	for _, arg := range env.Args[1:] {
		file, found := strings.CutPrefix(arg, "@")
		if !found || isFile(env.Path(arg)) {
			args = append(args, arg)
			continue
		}
		data, err := env.ReadFile(file)
		if err != nil {
			return nil, err
		}
		args = append(args, strings.FieldsFunc(strings.TrimPrefix(string(data), "\ufeff"), func(r rune) bool { return r == '\r' || r == '\n' })...)
	}
	more, err := shell.Split(env.Getenv("LIT_OPTS"))
	if err != nil {
		return nil, fmt.Errorf("LIT_OPTS: %w", err)
	}
	return append(args, more...), nil
}

// withoutOwnVariables keeps what steers this run from steering one inside a test.
func withoutOwnVariables(environ []string) []string {
	return slices.DeleteFunc(slices.Clone(environ), func(kv string) bool {
		name, _, _ := strings.Cut(kv, "=")
		return name == "LIT_OPTS" || name == "TEST_SHARD_STATUS_FILE" ||
			slices.ContainsFunc(variables[:], func(v [2]string) bool { return v[0] == name })
	})
}

// remembered notes each use of an option, for the command that reruns a test.
type remembered struct {
	flag.Value
	name string
	args *[]string
}

func (r remembered) IsBoolFlag() bool {
	b, ok := r.Value.(interface{ IsBoolFlag() bool })
	return ok && b.IsBoolFlag()
}

func (r remembered) Set(value string) error {
	arg := "--" + r.name
	if value != "true" || !r.IsBoolFlag() {
		arg += "=" + value
	}
	*r.args = append(*r.args, arg)
	return r.Value.Set(value)
}

// parse reads the command line into c and o. If done, the command should end with that status.
func (c *commandLine) parse(env *tool.Env, o *Options) (status int, done bool) {
	f := flagSet{tool.NewFlags(help)}
	f.Combined, f.Glued, f.Other = true, "jDo", otherOption
	c.workers, c.order = runtime.GOMAXPROCS(0), "smart"
	f.declareRun(o)
	for _, observer := range o.Observers {
		if declares, ok := observer.(flagObserver); ok {
			declares.Flags(f.Flags)
		}
	}
	f.VisitAll(func(opt *flag.Flag) {
		opt.Value = remembered{opt.Value, opt.Name, &c.rerun}
	})
	f.Alias("param", "D")
	f.declareOutput(c, o)
	f.declareSelection(c, o)
	args, err := arguments(env)
	if err != nil {
		return env.Failf(tool.ExitUsage, "%v", err), true
	}
	if status, done = f.ParseEnv(env.WithArgs(args...)); done {
		return status, done
	}
	switch c.paths = f.Rest; {
	case c.version:
		fmt.Fprintln(env.Stdout, "lit 22.1.0 (assay)")
		return tool.ExitOK, true
	case len(c.paths) == 0:
		return env.Failf(tool.ExitUsage, "name a test or a folder of tests (see --help)"), true
	case (c.shards == 0) != (c.shard == 0) || c.shard > c.shards:
		return env.Failf(tool.ExitUsage, "--run-shard must be between 1 and --num-shards, and each needs the other"), true
	}
	o.KeepOutput = o.KeepOutput || c.output == "all"
	return tool.ExitOK, false
}
