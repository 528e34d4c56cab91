package program

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
	"github.com/assay/assay/tensor/npy"
	"github.com/assay/assay/tool"
)

// ReadInputs returns fn's arguments from .npz or .npy files, each of which may hold maxBytes.
// If any array is called argN, arr_N, or what the model calls an input, they all go by name. Otherwise they go in order.
func ReadInputs(env *tool.Env, fn *ir.Op, maxBytes int, files ...string) ([]*tensor.Tensor, error) {
	var arrays []npy.Array
	for _, file := range files {
		data, err := env.ReadFile(file)
		if err != nil {
			return nil, err
		}
		more, err := npy.ReadArchive(data, maxBytes)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		arrays = append(arrays, more...)
	}
	args, err := arrange(arrays, fn)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", strings.Join(files, ", "), err)
	}
	return args, nil
}

func arrange(arrays []npy.Array, fn *ir.Op) ([]*tensor.Tensor, error) {
	args := make([]*tensor.Tensor, len(fn.Body().Args))
	if len(arrays) != len(args) {
		return nil, fmt.Errorf("@%s takes %d arguments, but there are %d arrays", fn.Symbol(), len(args), len(arrays))
	}
	position := argumentNames(fn)
	named := slices.ContainsFunc(arrays, func(a npy.Array) bool { _, ok := position[a.Name]; return ok })
	for i, a := range arrays {
		if named {
			var ok bool
			if i, ok = position[a.Name]; !ok {
				return nil, fmt.Errorf("@%s has no argument %q; they are arg0 to arg%d", fn.Symbol(), a.Name, len(args)-1)
			}
		}
		if args[i] != nil {
			return nil, fmt.Errorf("argument %d is given twice", i)
		}
		args[i] = a.Tensor
	}
	return args, nil
}

// argumentNames returns the position of the argument that each known name stands for.
func argumentNames(fn *ir.Op) map[string]int {
	position, n := map[string]int{}, len(fn.Body().Args)
	for i := range n {
		position["arg"+strconv.Itoa(i)], position["arr_"+strconv.Itoa(i)] = i, i
	}
	entry, _ := fn.Attr("tf.entry_function").(ir.Dict)
	if list, ok := entry.Get("inputs").(ir.StringAttr); ok && strings.Count(string(list), ",") == n-1 {
		for i, name := range strings.Split(string(list), ",") {
			if _, taken := position[name]; !taken && name != "" {
				position[name] = i
			}
		}
	}
	return position
}

// RandomInputs returns seeded arguments for fn. Floats are normal, quantized values span their range,
// other integers are 0 or 1, since they may be indices, and unknown sizes are 1.
func RandomInputs(k *kernels.Context, fn *ir.Op, seed uint64) (args []*tensor.Tensor, err error) {
	r := rand.New(rand.NewPCG(seed, 0))
	err = tensor.Try(func() {
		for _, v := range fn.Body().Args {
			args = append(args, random(k, v.Type, r))
		}
	})
	if err != nil {
		return nil, fmt.Errorf("argument %d of @%s: %w", len(args), fn.Symbol(), err)
	}
	return args, nil
}

func random(k *kernels.Context, typ *ir.Type, r *rand.Rand) *tensor.Tensor {
	elem, shape := typ.Element(), slices.Clone(typ.Shape)
	if typ == ir.None {
		return nil
	}
	if elem.DType == tensor.Invalid {
		tensor.Failf("no value of type %v can be made up", typ)
	}
	for i, d := range shape {
		if d == ir.Dynamic {
			shape[i] = 1
		}
	}
	t := k.New(elem.DType, shape...)
	for i := range t.Len() {
		switch d := t.DType; {
		case d == tensor.String:
			t.Strings[i] = string(rune('a' + r.IntN(26)))
		case elem.Quant != nil:
			t.SetInt(i, elem.Quant.Min+int64(r.Uint64()%uint64(max(elem.Quant.Max-elem.Quant.Min+1, 1))))
		case d.IsComplex():
			t.SetComplex(i, complex(r.NormFloat64(), r.NormFloat64()))
		case d.IsFloat():
			t.SetFloat(i, r.NormFloat64())
		default:
			t.SetInt(i, r.Int64N(2))
		}
	}
	return t
}
