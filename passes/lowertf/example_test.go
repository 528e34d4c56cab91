package lowertf_test

import (
	"context"
	"fmt"
	"log"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/lowertf"
)

func Example() {
	module, b := std.NewModule(ir.Loc{}), tf.Builder{Builder: new(ir.Builder)}
	f := std.NewFunc(b.AtEnd(module.Body()), "main", []*ir.Type{ir.Tensor(ir.F32, 4)}, nil)
	x := f.Body().Args[0]
	b.AtEnd(f.Body()).Op(std.Return, nil, []*ir.Value{b.Call(tf.Expm1, x)}, nil)
	f.SyncSignature()

	manager := passes.Manager{Dialects: all.Dialects()}
	if err := manager.Run(context.Background(), module, passes.Step{Pass: lowertf.Pass}); err != nil {
		log.Fatal(err)
	}
	for op := range f.Body().Ops() {
		fmt.Println(op.Name())
	}
	// Output:
	// tf.Const
	// tf.Exp
	// tf.Sub
	// func.return
}
