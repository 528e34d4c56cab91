package quantize

import (
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// This file changes what functions take and return. That would break their callers, so it leaves those that have any.

func calledFunctions(module *ir.Op) map[string]bool {
	called := map[string]bool{}
	for op := range module.Walk() {
		op.SymbolUses(func(name string) { called[name] = true })
	}
	return called
}

// adaptors returns the quantizes that are all that reads an argument, and the dequantizes that are only returned.
func adaptors(fn *ir.Op) (inputs, outputs []*ir.Op) {
	if len(fn.Regions[0].Blocks) != 1 {
		return nil, nil
	}
	for _, arg := range fn.Body().Args {
		if q := onlyUser(arg, tfl.Quantize); q != nil {
			inputs = append(inputs, q)
		}
	}
	for _, v := range fn.Body().Last().Ins() {
		if dequantized(v) != nil && v.HasOneUse() {
			outputs = append(outputs, v.Op())
		}
	}
	return inputs, outputs
}

func dropInputAdaptor(q *ir.Op) {
	q.In(0).Type = q.Type()
	q.ReplaceWith(q.In(0))
}

func dropAdaptors(fn *ir.Op) {
	inputs, outputs := adaptors(fn)
	for _, q := range inputs {
		dropInputAdaptor(q)
	}
	for _, dq := range outputs {
		dq.ReplaceWith(dq.In(0))
	}
	fn.SyncSignature()
}

// ModifyIO is -tfl-modify-io-nodes.
var ModifyIO = &passes.Pass{
	Name:    "tfl-modify-io-nodes",
	Doc:     "choose the types that a quantized model takes and returns",
	Scope:   passes.WholeModule,
	Options: []passes.Option{{Name: "test-io-types", Default: "float32,float32", Doc: "of inputs and outputs: float32, int8, uint8 or int16"}},
	Run: func(c *passes.Context, module *ir.Op) error {
		names := c.List("test-io-types")
		if len(names) != 2 || storageNamed(names[0]) == nil || storageNamed(names[1]) == nil {
			return module.Loc.Errorf("test-io-types must be two of float32, int8, uint8 and int16, with a comma between them")
		}
		called := calledFunctions(module)
		for _, fn := range module.Functions() {
			if entry := fn.Symbol() == "main" || fn.Attr("tf.entry_function") != nil; entry && !called[fn.Symbol()] {
				if err := modifyIO(fn, storageNamed(names[0]), storageNamed(names[1])); err != nil {
					return err
				}
			}
		}
		return nil
	},
}

func storageNamed(name string) *ir.Type {
	for _, t := range [...]*ir.Type{ir.F32, ir.I8, ir.UI8, ir.I16} {
		if t.DType.String() == name {
			return t
		}
	}
	return nil
}

func modifyIO(fn *ir.Op, input, output *ir.Type) error {
	inputs, outputs := adaptors(fn)
	for _, q := range inputs {
		switch elem, err := outside(q, q.Type(), input); {
		case err != nil:
			return err
		case elem == q.Type().Elem:
			dropInputAdaptor(q)
		case elem != nil:
			q.In(0).Type = q.Type().WithElement(elem)
		}
	}
	for _, dq := range outputs {
		switch elem, err := outside(dq, dq.In(0).Type, output); {
		case err != nil:
			return err
		case elem == dq.In(0).Type.Elem:
			dq.ReplaceWith(dq.In(0))
		case elem != nil:
			dq.ReplaceWith(newQuantize(new(ir.Builder).Before(dq), dq.In(0), elem, false))
		}
	}
	fn.SyncSignature()
	return nil
}

// outside returns the element type in which callers see a quantized value; nil to leave it float.
func outside(adaptor *ir.Op, inside, storage *ir.Type) (*ir.Type, error) {
	q := inside.Quantization()
	switch {
	case storage == ir.F32:
		return nil, nil
	case q == nil || q.Bits != storage.Width:
		return nil, adaptor.Errorf("works on '%v', which cannot be passed as %v", inside, storage.DType)
	}
	return withSign(*q, storage.Sign != ir.Unsigned), nil
}
