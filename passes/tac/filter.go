package tac

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// Filter is -tfl-tac-filter. Its filters apply in the order of its options, and say in remarks what they did.
var Filter = &passes.Pass{
	Name:  "tfl-tac-filter",
	Doc:   "keep some functions and ops from being given a device",
	Scope: passes.WholeModule,
	Options: []passes.Option{
		{Name: "skip-functions", Default: "", Doc: "a regular expression for the names of functions to leave out"},
		{Name: "include-functions", Default: "", Doc: "one for those to take back in"},
		{Name: "skip-ops", Default: "", Doc: "one for the named locations of ops to leave out"},
		{Name: "use-test-setting", Default: false, Doc: "use the three patterns of upstream's tests"},
	},
	Run: runFilters,
}

var filters = [...]struct {
	option, kind, testPattern string
	apply                     func(c *passes.Context, fn *ir.Op, pattern *regexp.Regexp, id int) bool
}{
	{"skip-functions", "function filter SKIP_TARGET_ANNOTATION", "^testFunction", skipFunction},
	{"include-functions", "function filter INCLUDE_TARGET_ANNOTATION", "testFunctionInclude", includeFunction},
	{"skip-ops", "op filter", "^test_op", skipOps},
}

func remark(c *passes.Context, op *ir.Op, format string, args ...any) {
	c.Report(&ir.Diagnostic{Severity: ir.Remark, Loc: op.Loc, Message: fmt.Sprintf(format, args...)})
}

func runFilters(c *passes.Context, module *ir.Op) error {
	for id, f := range filters {
		text := c.Str(f.option)
		if c.Bool("use-test-setting") {
			text = f.testPattern
		}
		if text == "" {
			continue
		}
		pattern, err := regexp.Compile(text)
		if err != nil {
			return fmt.Errorf("-%s: %s: %w", c.Pass.Name, f.option, err)
		}
		remark(c, module, "Tac filter (%d): filter type: %s, filter_pattern: %q", id, f.kind, text)
		applied := false
		for _, fn := range module.Functions() {
			applied = f.apply(c, fn, pattern, id) || applied
		}
		if !applied {
			remark(c, module, "Tac filter (%d) specified but not applied to any op", id)
		}
	}
	return nil
}

func skipFunction(c *passes.Context, fn *ir.Op, pattern *regexp.Regexp, id int) bool {
	return markFunction(c, fn, pattern, id, ir.UnitAttr{})
}

func includeFunction(c *passes.Context, fn *ir.Op, pattern *regexp.Regexp, id int) bool {
	return markFunction(c, fn, pattern, id, nil)
}

func markFunction(c *passes.Context, fn *ir.Op, pattern *regexp.Regexp, id int, skip ir.Attr) bool {
	if !pattern.MatchString(fn.Symbol()) {
		return false
	}
	for op := range fn.Walk() {
		if computes(op) {
			op.SetAttr(skipAttr, skip)
		}
	}
	remark(c, fn, "filtered by tac filter (%d)", id)
	return true
}

// isNamed reports whether a location, or one fused into it, has a name that matches.
func isNamed(at *ir.Location, pattern *regexp.Regexp) bool {
	if at == nil {
		return false
	}
	return at.Kind == ir.NameLocation && pattern.MatchString(at.Name) ||
		at.Kind == ir.FusedLocation && slices.ContainsFunc(at.Parts, func(part *ir.Location) bool { return isNamed(part, pattern) })
}

func skipOps(c *passes.Context, fn *ir.Op, pattern *regexp.Regexp, id int) bool {
	var names []string
	for op := range fn.Walk() {
		if computes(op) && isNamed(op.Loc.Given, pattern) {
			op.SetAttr(skipAttr, ir.UnitAttr{})
			names = append(names, strconv.Quote(op.Name()))
		}
	}
	if names != nil {
		remark(c, fn, "all ops filtered by tac filter (%d): %s", id, strings.Join(names, ", "))
	}
	return names != nil
}
