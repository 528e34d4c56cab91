// Package xla lowers the tf dialect to mhlo and chlo, and groups tf ops into clusters for XLA.
package xla

import (
	"context"
	"sync"

	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
)

// Passes is the passes of this package.
var Passes = passes.List{Legalize, Cluster}

// Legalize is -xla-legalize-tf. An op that no rule fits stays as it is.
var Legalize = &passes.Pass{
	Name:  "xla-legalize-tf",
	Doc:   "lower tf ops to mhlo and chlo",
	Scope: passes.WholeModule, // calls are made to fit their callees
	Options: []passes.Option{
		{Name: "legalize-chlo", Default: true, Doc: "lower chlo ops to mhlo too"},
		{Name: "use-tf2xla-fallback", Default: false, Doc: "accepted; every op is lowered by rules"},
		{Name: "prefer-tf2xla", Default: false, Doc: "accepted; every op is lowered by rules"},
		{Name: "device-type", Default: "INVALID_DEVICE_TYPE", Doc: "accepted; the rules suit every device"},
	},
	Run: legalize,
}

func tfRules() [][]rewrite.Rule {
	return [][]rewrite.Rule{
		mathRules(), activationRules(), shapeRules(), sliceRules(), indexRules(), reduceRules(),
		linearRules(), imageRules(), controlRules(), wrapperRules(),
	}
}

var (
	toChlo = sync.OnceValue(func() *rewrite.Set { return &rewrite.Set{Rules: tfRules()} })
	toMhlo = sync.OnceValue(func() *rewrite.Set { return &rewrite.Set{Rules: append(tfRules(), chloRules())} })
)

// symbolsKey finds, in a context, the symbols that the function being lowered sees.
type symbolsKey struct{}

func legalize(c *passes.Context, module *ir.Op) error {
	set := toChlo
	if c.Bool("legalize-chlo") {
		set = toMhlo
	}
	functions, contexts := module.Functions(), map[*ir.Op]*passes.Context{}
	for _, fn := range functions {
		if contexts[fn.Parent()] == nil {
			within := *c
			within.Context = context.WithValue(c.Context, symbolsKey{}, fn.Symbols())
			contexts[fn.Parent()] = &within
		}
	}
	return parallel.Each(len(functions), func(i int) error {
		return set().Convert(contexts[functions[i].Parent()], functions[i])
	})
}
