package golden_test

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/golden"
	tfl "github.com/assay/assay/tflmodel"
)

// layer is an operator of a test model. It reads the model's input, 0, or the result of layer n-1.
type layer struct {
	code       int64
	name       string
	reads      []int
	weights    []float32
	scale      float32
	activation int64
}

type net []layer

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func ramp(n int, start float32) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = start + float32(i)/8
	}
	return values
}

func smallNet() net {
	return net{
		{code: tfl.OpFullyConnected, name: "fc1", reads: []int{0}, weights: ramp(128, 0), scale: 0.003921569, activation: 1},
		{code: tfl.OpTanh, name: "tanh", reads: []int{1}},
		{code: tfl.OpFullyConnected, name: "fc2", reads: []int{2}, weights: ramp(128, 1)},
		{code: tfl.OpAdd, name: "sum", reads: []int{1, 3}},
	}
}

// randomNet repeats a few operators and weights, and reads every result.
func randomNet(random *rand.Rand, size int) (n net) {
	for i := range size {
		l := layer{code: []int64{tfl.OpTanh, tfl.OpRelu, tfl.OpAdd, tfl.OpFullyConnected}[random.IntN(4)], reads: []int{i}}
		switch l.code {
		case tfl.OpAdd:
			l.reads = append(l.reads, random.IntN(i+1))
		case tfl.OpFullyConnected:
			l.weights = ramp(128, float32(random.IntN(2)))
		}
		n = append(n, l)
	}
	return n
}

// insert puts a layer between a result and all that read it.
func (n net) insert(after int, l layer) net {
	n = slices.Clone(n)
	for i := range n {
		n[i].reads = slices.Clone(n[i].reads)
		for j, from := range n[i].reads {
			if from >= after {
				n[i].reads[j]++
			}
		}
	}
	l.reads = []int{after}
	return slices.Insert(n, after, l)
}

func (n net) named(name func(i int) string) net {
	n = slices.Clone(n)
	for i := range n {
		n[i].name = name(i)
	}
	return n
}

func (n net) file(name string) golden.File { return n.shuffled(name, 0) }

// shuffled builds the model, with its tensors and buffers in an order that a seed other than 0 chooses.
func (n net) shuffled(name string, seed uint64) golden.File {
	count := len(n) + 1
	for _, l := range n {
		count += min(len(l.weights), 1)
	}
	order := rand.New(rand.NewPCG(seed, 0)).Perm(count)
	if seed == 0 {
		slices.Sort(order)
	}
	record, list := flatbuf.RecordValue, flatbuf.ListValue
	tensors, buffers := make([]flatbuf.Value, count), make([]flatbuf.Value, count)
	add := func(name string, data []float32, scale float32) int32 {
		i := order[0]
		order = order[1:]
		t := flatbuf.NewRecord(tfl.TensorTable).SetInt(tfl.TensorBuffer, int64(i)).Set(tfl.TensorName, flatbuf.StringValue(name)).
			Set(tfl.TensorShape, flatbuf.VectorValue([]int32{int32(max(len(data)/16, 1)), 16}))
		if scale != 0 {
			t.Set(tfl.TensorQuantization, record(flatbuf.NewRecord(tfl.QuantizationParametersTable).
				Set(tfl.QuantizationParametersScale, flatbuf.VectorValue([]float32{scale}))))
		}
		tensors[i], buffers[i] = record(t), record(flatbuf.NewRecord(tfl.BufferTable).Set(tfl.BufferData, flatbuf.VectorValue(data)))
		return int32(i)
	}
	results := []int32{add("x", nil, 0)}
	var codes, ops []flatbuf.Value
	for _, l := range n {
		var inputs []int32
		for _, from := range l.reads {
			inputs = append(inputs, results[from])
		}
		op := flatbuf.NewRecord(tfl.OperatorTable).SetInt(tfl.OperatorOpcodeIndex, int64(len(codes)))
		if l.weights != nil {
			inputs = append(inputs, add(fmt.Sprintf("%s/w", l.name), l.weights, 0))
			member := tfl.BuiltinOptionsEnum.ByName("FullyConnectedOptions")
			op.SetInt(tfl.OperatorBuiltinOptionsType, member.Value).Set(tfl.OperatorBuiltinOptions, record(flatbuf.NewRecord(member.Type.Object).SetInt(0, l.activation)))
		}
		results = append(results, add(l.name, nil, l.scale))
		ops = append(ops, record(op.Set(tfl.OperatorInputs, flatbuf.VectorValue(inputs)).Set(tfl.OperatorOutputs, flatbuf.VectorValue(results[len(results)-1:]))))
		codes = append(codes, record(flatbuf.NewRecord(tfl.OperatorCodeTable).SetInt(tfl.OperatorCodeBuiltinCode, l.code)))
	}
	main := flatbuf.NewRecord(tfl.SubGraphTable).Set(tfl.SubGraphName, flatbuf.StringValue("main")).
		Set(tfl.SubGraphTensors, list(tensors)).Set(tfl.SubGraphOperators, list(ops)).
		Set(tfl.SubGraphInputs, flatbuf.VectorValue(results[:1])).Set(tfl.SubGraphOutputs, flatbuf.VectorValue(results[len(n):]))
	root := flatbuf.NewRecord(tfl.ModelTable).Set(tfl.ModelOperatorCodes, list(codes)).
		Set(tfl.ModelSubgraphs, list([]flatbuf.Value{record(main)})).Set(tfl.ModelBuffers, list(buffers))
	return golden.File{Name: name, Data: must(tfl.Encode(&flatbuf.Document{Schema: tfl.Schema, Root: root}))}
}
