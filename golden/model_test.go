package golden_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/golden"
	tfl "github.com/assay/assay/tflmodel"
)

func differences(got, want golden.File, opts golden.Options) string {
	var lines []string
	for _, d := range must(golden.Compare(got, want, opts)).Differences {
		lines = append(lines, strings.ReplaceAll(d.String(), "subgraphs[main].", ""))
	}
	return strings.Join(lines, "\n")
}

func unnamed(int) string { return "" }

func TestDiffs(t *testing.T) {
	edit := func(change func(net)) net {
		n := smallNet()
		change(n)
		return n
	}
	elu := layer{code: tfl.OpElu, name: "elu"}
	oneWeight := edit(func(n net) { n[2].weights[35] = 5.5 })
	lastBit := edit(func(n net) { n[0].scale = math.Nextafter32(n[0].scale, 1) })
	for _, c := range []struct {
		name     string
		old, new net
		opts     golden.Options
		want     string
	}{
		{name: "tensors merely reordered", new: smallNet()},
		{name: "inserted op", new: smallNet().insert(2, elu),
			want: "+ operators[ELU elu]: reads tanh; gives float32[1,16] to FULLY_CONNECTED fc2"},
		{name: "inserted op among unnamed tensors", old: smallNet().named(unnamed), new: smallNet().insert(4, elu).named(unnamed),
			want: "+ operators[ELU #4]: reads #2; gives float32[1,16] to output 0"},
		{name: "inserted op takes the output's name", new: edit(func(n net) { n[3].name = "inner" }).insert(4, layer{code: tfl.OpElu, name: "sum"}),
			want: "+ operators[ELU sum]: reads inner; gives float32[1,16] to output 0"},
		{name: "removed op", old: smallNet().insert(1, elu), new: smallNet(),
			want: "- operators[ELU elu]: reads fc1; gives float32[1,16] to TANH tanh, ADD sum"},
		{name: "replaced op", new: edit(func(n net) { n[1].code = tfl.OpLogistic }),
			want: "~ operators[TANH tanh].opcode: TANH -> LOGISTIC"},
		{name: "rewired op", new: edit(func(n net) { n[3].reads[0] = 2 }),
			want: "~ operators[ADD sum].inputs[0]: fc1 (float32[1,16]) -> tanh (float32[1,16])"},
		{name: "one weight", new: oneWeight,
			want: "~ tensors[fc2/w].data: 1 of 128 values changed, at [2,3]: 5.375 -> 5.5"},
		{name: "many weights", new: edit(func(n net) { n[0].weights[1], n[0].weights[17] = 0, 0 }),
			want: "~ tensors[fc1/w].data: 2 of 128 values changed, by at most 2.12, at [1,1]: 2.125 -> 0"},
		{name: "a scale's last bit", new: lastBit,
			want: "~ tensors[fc1].quantization.scale: [0.003921569] -> [0.0039215693]"},
		{name: "fused activation", new: edit(func(n net) { n[0].activation = 0 }),
			want: "~ operators[FULLY_CONNECTED fc1].builtin_options.fused_activation_function: RELU -> NONE"},
		{name: "renamed", new: edit(func(n net) { n[1].name = "a\nb" }), want: `~ tensors[tanh].name: "tanh" -> "a\nb"`},
		{name: "within rtol", new: lastBit, opts: golden.Options{RelTolerance: 1e-6}},
		{name: "within atol", new: oneWeight, opts: golden.Options{AbsTolerance: 0.125}},
		{name: "NaN is outside any tolerance", new: edit(func(n net) { n[0].weights[0] = float32(math.NaN()) }), opts: golden.Options{AbsTolerance: 1e9},
			want: "~ tensors[fc1/w].data: 1 of 128 values changed, at [0,0]: 0 -> NaN"},
		{name: "ignored", new: oneWeight.named(strconv.Itoa), opts: golden.Options{Ignore: []string{"tensors.name", "tensors[fc2*].data"}}},
		{name: "not ignored", new: oneWeight, opts: golden.Options{Ignore: []string{"tensors[fc1*].data", "dat", "fc2/w"}},
			want: "~ tensors[fc2/w].data: 1 of 128 values changed, at [2,3]: 5.375 -> 5.5"},
	} {
		if c.old == nil {
			c.old = smallNet()
		}
		if got := differences(c.new.shuffled("new", 7), c.old.file("old"), c.opts); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", c.name, got, c.want)
		}
	}
}

func TestOneInsertedOpIsOneEntry(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 300 {
		old := randomNet(random, 1+random.IntN(30))
		grown := old.insert(random.IntN(len(old)+1), layer{code: []int64{tfl.OpTanh, tfl.OpRelu, tfl.OpElu}[random.IntN(3)]})
		name := []func(int) string{unnamed, strconv.Itoa, func(int) string { return "same" }}[trial%3]
		a, b := old.named(name).file("old"), grown.named(name).shuffled("new", random.Uint64())
		var opts golden.Options
		if trial%3 == 1 {
			opts.Ignore = []string{"tensors.name"} // the numbers shift
		}
		if got := differences(b, a, opts); !strings.HasPrefix(got, "+ operators[") || strings.Contains(got, "\n") {
			t.Fatalf("trial %d: got\n%s", trial, got)
		}
		if got := differences(old.named(name).shuffled("new", random.Uint64()), a, golden.Options{}); got != "" {
			t.Fatalf("trial %d: reordering gave\n%s", trial, got)
		}
	}
}

func jsonModel(subgraphs, rest string) golden.File {
	return golden.File{Name: "m.json", Data: fmt.Appendf(nil, `{operator_codes: [{builtin_code: WHILE}], subgraphs: [%s], %s}`, subgraphs, rest)}
}

func TestIndicesAreFollowed(t *testing.T) {
	loop := func(cond, body int) string {
		return fmt.Sprintf(`{name: "main", operators: [{builtin_options_type: WhileOptions, builtin_options: {cond_subgraph_index: %d, body_subgraph_index: %d}}]},`, cond, body)
	}
	old := jsonModel(loop(1, 2)+`{name: "c"}, {name: "b"}`, `buffers: [{}, {data: [49]}], metadata: [{name: "v", buffer: 1}]`)
	if got := differences(jsonModel(loop(2, 1)+`{name: "b"}, {name: "c"}`, `buffers: [{}, {}, {data: [49]}], metadata: [{name: "v", buffer: 2}]`), old, golden.Options{}); got != "" {
		t.Errorf("renumbering gave\n%s", got)
	}
	want := `~ operators[WHILE #0].builtin_options.cond_subgraph_index: 1 -> 2
~ operators[WHILE #0].builtin_options.body_subgraph_index: 2 -> 1
~ metadata[v]: "1" -> "2"
+ buffers[unused]: "3"`
	if got := differences(jsonModel(loop(1, 2)+`{name: "b"}, {name: "c"}`, `buffers: [{data: [51]}, {data: [50]}], metadata: [{name: "v", buffer: 1}]`), old, golden.Options{}); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestFlatcDumpsAreComparedAsFlatcPrints(t *testing.T) {
	scaled := func(label, scale string) golden.File {
		return jsonModel(`{tensors: [{quantization: {scale: [`+scale+`]}}]}`, label)
	}
	const ours = `"$schema": "assay-flatbuffer/1"`
	report := must(golden.Compare(scaled(ours, "0.003921569"), scaled("", "0.003922"), golden.Options{}))
	if !report.Equal() || !strings.Contains(report.String(), "six decimals; update the golden file (--update)") {
		t.Errorf("got %v", report)
	}
	for _, old := range []golden.File{scaled("", "0.003921"), scaled(ours, "0.003922"), scaled("", "0.0039216")} {
		if differences(scaled(ours, "0.003921569"), old, golden.Options{}) == "" {
			t.Errorf("no difference from %s", old.Data)
		}
	}
}

func TestOtherSchemas(t *testing.T) {
	parse := func(src string) *flatbuf.Schema { return must(flatbuf.ParseSchema("s.fbs", []byte(src), nil)) }
	schema := parse("table Pet { name: string; legs: int = 4; } table Home { pets: [Pet]; size: float; } root_type Home;")
	old := golden.File{Name: "old.json", Data: []byte(`{pets: [{name: "cat"}, {name: "dog", legs: 4}], size: 2}`)}
	got := golden.File{Name: "new.bin", Data: must(must(flatbuf.ParseJSON(schema, "", []byte(`{pets: [{name: "cat"}, {name: "hen", legs: 2}, {name: "dog"}], size: 3}`))).Encode())}
	if d := differences(got, old, golden.Options{Schema: schema}); d != "+ pets[1]: {name: \"hen\", legs: 2}\n~ size: 2.0 -> 3.0" {
		t.Errorf("got\n%s", d)
	}
	older := golden.Options{Schema: parse("table Pet { name: string; legs: int = 4; } table Home { pets: [Pet]; } root_type Home;"), Ignore: []string{"pets"}}
	if d := differences(got, golden.File{Name: "old.json", Data: []byte("{}")}, older); !strings.HasPrefix(d, "~ #1: this field of new.bin is not in the schema") {
		t.Errorf("got\n%s", d)
	}
}

// FuzzCompare holds that no change to what the weights or the graph's shape are goes unseen.
func FuzzCompare(f *testing.F) {
	old := smallNet().file("old.tflite")
	f.Add(old.Data)
	f.Add(smallNet().insert(1, layer{code: tfl.OpElu}).shuffled("", 1).Data)
	f.Fuzz(func(t *testing.T, data []byte) {
		got := golden.File{Name: "new.tflite", Data: data}
		report, err := golden.Compare(got, old, golden.Options{})
		if err != nil {
			return
		}
		if back := must(golden.Compare(old, got, golden.Options{})); back.Equal() != report.Equal() {
			t.Errorf("one way: %v\nthe other: %v", report, back)
		}
		if report.Equal() && !bytes.Contains(data, flatbuf.VectorValue(ramp(128, 1)).Bytes()) {
			t.Error("changed weights went unseen")
		}
	})
}

func BenchmarkCompare(b *testing.B) {
	old := randomNet(rand.New(rand.NewPCG(1, 1)), 10_000)
	x, y := old.file("old"), old.insert(5000, layer{code: tfl.OpElu}).shuffled("new", 1)
	for b.Loop() {
		must(golden.Compare(y, x, golden.Options{}))
	}
}
