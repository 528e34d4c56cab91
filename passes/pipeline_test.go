package passes_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/passes"
)

var known = passes.List{
	{Name: "inline"},
	{Name: "unroll", Options: []passes.Option{
		{Name: "times", Default: 2},
		{Name: "fully", Default: false},
		{Name: "only", Default: ""},
		{Name: "mode", Default: "safe", Choices: []string{"safe", "fast"}},
	}},
}

func describe(pipeline string) string {
	steps, err := known.Parse(pipeline)
	if err != nil {
		return err.Error()
	}
	var words []string
	for _, s := range steps {
		words = append(words, fmt.Sprintf("%s:%d:%t:%q", s.Pass.Name, s.Int("times"), s.Bool("fully"), s.List("only")))
	}
	return strings.Join(words, " ")
}

func ExampleList_Parse() {
	steps, _ := known.Parse("builtin.module(func.func(unroll{times=8}), inline)")
	fmt.Println(steps[0].Pass.Name, steps[0].Int("times"), steps[1].Pass.Name)
	// Output: unroll 8 inline
}

func TestParse(t *testing.T) {
	for pipeline, want := range map[string]string{
		"any()":                                "",
		"unroll":                               "unroll:2:false:[]",
		"unroll{ fully only=a,b },inline":      `unroll:2:true:["a" "b"] inline:0:false:[]`,
		`unroll{only={a b,c} fully=0}`:         `unroll:2:false:["a b" "c"]`,
		`unroll{only="}"}`:                     `unroll:2:false:["}"]`,
		"unrol":                                "'unrol' does not refer to a registered pass; did you mean 'unroll'?",
		"unroll{tims=1}":                       "'unroll' has no option 'tims'; did you mean 'times'?",
		"unroll{mode=wild}":                    `option 'mode' of 'unroll': "wild" is none of safe, fast`,
		"any(inline":                           "pass pipeline: missing )",
		"inline)":                              "pass pipeline: unexpected ')'",
		"any(inline)junk":                      "pass pipeline: unexpected text after 'any(inline)'",
		strings.Repeat("any(", 100) + "inline": "pass pipeline: nested deeper than 64",
	} {
		if got := describe(pipeline); got != want {
			t.Errorf("%s:\n got %s\nwant %s", pipeline, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`builtin.module(func.func(unroll{times=8 only="a,b"}), inline)`)
	f.Fuzz(func(t *testing.T, pipeline string) {
		if steps, err := known.Parse(pipeline); err == nil && len(steps) > len(pipeline) {
			t.Errorf("%d steps from %q", len(steps), pipeline)
		}
	})
}
