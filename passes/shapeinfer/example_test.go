package shapeinfer_test

import (
	"context"
	"fmt"
	"log"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/shapeinfer"
)

func Example() {
	module, b := std.NewModule(ir.Loc{}), tf.Builder{Builder: new(ir.Builder)}
	f := std.NewFunc(b.AtEnd(module.Body()), "main", []*ir.Type{ir.Tensor(ir.F32, 2, 3)}, nil)
	x := f.Body().Args[0]
	b.AtEnd(f.Body()).Op(std.Return, nil, []*ir.Value{b.New(tf.Pack, ir.UnrankedTensor(ir.F32), x, x)}, nil)
	f.SyncSignature()

	manager := passes.Manager{Dialects: all.Dialects()}
	if err := manager.Run(context.Background(), module, passes.Step{Pass: shapeinfer.Pass}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.Signature())
	// Output: (tensor<2x3xf32>) -> tensor<2x2x3xf32>
}
