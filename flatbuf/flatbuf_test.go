package flatbuf_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	flatbuffers "github.com/google/flatbuffers/go"

	"github.com/assay/assay/flatbuf"
)

// zooJSON is as relaxed as flatc allows.
const zooJSON = "\uFEFF// a comment\r\n" + `{
  name: 'caf\u00e9 \xff\n', size: Tiny, diet: "Grass Fruit",
  gate: {corners: [{tag: -1, x: 1.5}, {tag: 2, x: -0.0}], marks: [1, 2, 0x3]},
  keepers: [{name: "b"}, {name: "a", age: -1},],
  main: {tag: 1, x: 2}, main_type: Spot,
  things_type: [Label, NONE, Keeper], things: ["exit", null, {name: "c"}],
  weights: [0.1, -inf, nan, 1e-45, "nan(0x1)"], photo: [0, 17, 255, /* last */ 3],
  visitors: 18446744073709551615, annex: {name: "d"}, route: [{tag: 0, x: 1e300}],
  signs: [], ratio: -0.0, next: {}, twin: null, extra: {z: [1, -2.5, "s", true], a: null}, code: "a"
}`

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func zoo() *flatbuf.Schema { return must(flatbuf.ReadSchema("testdata/zoo.fbs")) }

func pack(schema *flatbuf.Schema, src string) []byte {
	return must(must(flatbuf.ParseJSON(schema, "test.json", []byte(src))).Encode())
}

func dump(doc *flatbuf.Document) string {
	var b strings.Builder
	return must(&b, doc.WriteJSON(&b)).String()
}

func TestEveryFeatureSurvivesTheRoundTrip(t *testing.T) {
	schema := zoo()
	data := append(pack(schema, zooJSON), "\x00\x00PK-archive"...)
	text := dump(must(flatbuf.Decode(schema, data)))
	if !json.Valid([]byte(text)) {
		t.Errorf("not strict JSON:\n%s", text)
	}
	if again := pack(schema, text); !bytes.Equal(again, data) {
		t.Errorf("packing the dump gave other bytes:\n%s", text)
	}
	flat := strings.Join(strings.Fields(text), " ")
	for _, want := range []string{
		`"name": "caf\u00E9 \uDCFF\n"`, `"size": "Tiny"`, `"diet": "Grass Fruit"`, `"x": -0.0`, `"marks": [1, 2, 3]`,
		`{ "name": "a", "age": -1 }, { "name": "b" }`, `"things": [ "exit", null,`, `nan:weights:4=0x7f800001`,
		`[0.1, "-inf", "nan", 1e-45, "nan"]`, `[0, 17, 255, 3]`, `18446744073709551615`, `"annex": { "name": "d" }`, `"signs": []`, `"next": {}`,
		`"extra": {"a": null, "z": [1, -2.5, "s", true]}`, `"code": -468965076`,
	} {
		if !strings.Contains(flat, want) {
			t.Errorf("the dump lacks %s:\n%s", want, text)
		}
	}
}

func TestEveryFloatSurvivesJSON(t *testing.T) {
	schema, random := zoo(), rand.New(rand.NewPCG(1, 2))
	weights := make([]float32, 5000)
	for i := range weights {
		weights[i] = math.Float32frombits(random.Uint32())
	}
	id, want := schema.Root.FieldID("weights"), flatbuf.VectorValue(weights)
	text := dump(&flatbuf.Document{Schema: schema, Root: flatbuf.NewRecord(schema.Root).Set(id, want)})
	if got := must(flatbuf.Decode(schema, pack(schema, text))).Root.Get(id); !bytes.Equal(got.Bytes(), want.Bytes()) {
		t.Error("some bits changed")
	}
}

func TestText(t *testing.T) {
	schema := zoo()
	var b strings.Builder
	doc := must(flatbuf.Decode(schema, pack(schema, `{name: "é\xff", keepers: [{name: "a"}, {name: "b"}], weights: [1, 0.00392157], photo: [], next: {}}`)))
	want := "{\n  name: \"\\u00E9\\xFF\",\n  keepers: [ {\n    name: \"a\"\n  }, {\n    name: \"b\"\n  } ],\n" +
		"  weights: [ 1.0, 0.003922 ],\n  photo: [  ],\n  next: {\n\n  }\n}\n\n"
	if got := must(&b, doc.WriteText(&b)).String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestUnknownFieldsAreReported(t *testing.T) {
	parse := func(src string) *flatbuf.Schema { return must(flatbuf.ParseSchema("s.fbs", []byte(src), nil)) }
	newer := parse("table A { x: int; y: int; } table B {} union U { A, B } table R { a: [A]; u: U; } root_type R;")
	older := parse("table A { x: int; } union U { A } table R { a: [A]; u: U; } root_type R;")
	doc := must(flatbuf.Decode(older, pack(newer, "{a: [{x: 1}, {y: 2}], u_type: B, u: {}}")))
	if got := strings.Join(doc.Unknown, " "); got != "a[1].#1 u.#2" {
		t.Errorf("unknown fields: %s", got)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want %q", err, text)
	}
}

func TestBadJSON(t *testing.T) {
	schema := zoo()
	for src, want := range map[string]string{
		"{\n nane: 1}":                       `test.json:2:2: Zoo has no field "nane"; did you mean name?`,
		"{photo: [1, 256]}":                  `1:13: "256" does not fit the type ubyte`,
		"{size: Huge}":                       `Size has no value "Huge"`,
		"{name: 'a', name: 'b'}":             "given twice",
		"{main: {}}":                         "needs a _type field",
		"{keepers: [{}]}":                    "Keeper needs the field name",
		"{gate: {marks: [1]}}":               "marks needs 3 elements",
		"{name: 'a":                          "the string does not end",
		"{} {}":                              "expected the end of the file",
		"\xff\xfe{\x00":                      "UTF-16",
		`{"$schema": "assay-flatbuffer/2"}`:  `reads only "assay-flatbuffer/1"`,
		strings.Repeat("{next: ", 1_000_000): "nest",
	} {
		_, err := flatbuf.ParseJSON(schema, "test.json", []byte(src))
		wantError(t, err, want)
	}
	_, err := must(flatbuf.ParseJSON(schema, "", []byte(`{photo: {bytes: 9, sha256: "ab"}}`))).Encode()
	if !errors.Is(err, flatbuf.ErrDigest) {
		t.Errorf("encoding a digest: %v", err)
	}
}

func TestBadSchemas(t *testing.T) {
	for src, want := range map[string]string{
		"table T {}":                                    "no root_type",
		"table T {\n a: U; } root_type T;":              "s.fbs:2:2: unknown type U",
		"struct S { s: S; } table T {} root_type T;":    "contains itself",
		"table T { a: int (id: 1); } root_type T;":      "no field with id 0",
		"table T { a: int; a: int; } root_type T;":      "another field",
		"enum E: byte { A = 127, B } root_type E;":      "does not fit",
		"include \"nowhere.fbs\";":                      "cannot read",
		"table T { a: [int] (offset64); } root_type T;": "not supported",
	} {
		_, err := flatbuf.ParseSchema("s.fbs", []byte(src), nil)
		wantError(t, err, want)
	}
}

func TestCorruptionNamesTheField(t *testing.T) {
	schema := zoo()
	data := pack(schema, `{keepers: [{name: "a"}, {name: "marker"}]}`)
	binary.LittleEndian.PutUint32(data[bytes.Index(data, []byte("marker"))-4:], math.MaxUint32)
	_, err := flatbuf.Decode(schema, data)
	wantError(t, err, "keepers[1].name: a string of 4294967296 bytes")
}

func TestEveryCutIsRefused(t *testing.T) {
	schema := zoo()
	data := bytes.TrimRight(pack(schema, zooJSON), "\x00")
	for n := range len(data) {
		if _, err := flatbuf.Decode(schema, data[:n]); err == nil {
			t.Errorf("a cut at %d of %d bytes was accepted", n, len(data))
		}
	}
}

func TestSharingCannotExplode(t *testing.T) {
	for levels, want := range map[int]string{50: "unfold", 100: "nest deeper"} {
		b := flatbuffers.NewBuilder(0)
		var at flatbuffers.UOffsetT
		for range levels {
			b.StartObject(18)
			b.PrependUOffsetTSlot(16, at, 0)
			b.PrependUOffsetTSlot(17, at, 0)
			at = b.EndObject()
		}
		b.FinishWithFileIdentifier(at, []byte("ZOO1"))
		_, err := flatbuf.Decode(zoo(), b.FinishedBytes())
		wantError(t, err, want)
	}
}

// checkStable holds a tree to the rule that dump, pack, dump changes nothing.
func checkStable(t *testing.T, doc *flatbuf.Document) {
	doc.Tail = flatbuf.Value{}
	data, err := doc.Encode()
	if err != nil {
		return
	}
	text := dump(doc)
	again, err := flatbuf.Decode(doc.Schema, data)
	if err != nil || dump(again) != text {
		t.Fatalf("encoding changed the tree (%v):\n%s", err, text)
	}
	if err := again.WriteText(io.Discard); err != nil {
		t.Fatal(err)
	}
	if len(doc.Unknown) == 0 && dump(must(flatbuf.ParseJSON(doc.Schema, "", []byte(text)))) != text {
		t.Fatalf("JSON changed the tree:\n%s", text)
	}
}

func FuzzDecode(f *testing.F) {
	schema := zoo()
	f.Add(pack(schema, zooJSON))
	f.Fuzz(func(t *testing.T, data []byte) {
		if doc, err := flatbuf.Decode(schema, data); err == nil {
			checkStable(t, doc)
		}
	})
}

func FuzzParseJSON(f *testing.F) {
	schema := zoo()
	f.Add(zooJSON)
	f.Add(dump(must(flatbuf.Decode(schema, append(pack(schema, zooJSON), "tail"...)))))
	f.Fuzz(func(t *testing.T, src string) {
		if doc, err := flatbuf.ParseJSON(schema, "", []byte(src)); err == nil {
			checkStable(t, doc)
		}
	})
}

func FuzzParseSchema(f *testing.F) {
	f.Add(`namespace a.b; enum E: ubyte (bit_flags) { X, Y = 3 } struct S (force_align: 8) { e: E; v: [float:2]; }
		union U { T, s: S } table T { u: U (id: 1); s: [S] (id: 2); f: float = -inf (id: 3); } root_type a.b.T;`,
		`{u_type: s, u: {e: "X Y", v: [1, 2]}, s: [], f: 2}`)
	f.Fuzz(func(t *testing.T, fbs, src string) {
		if schema, err := flatbuf.ParseSchema("", []byte(fbs), nil); err == nil {
			if doc, err := flatbuf.ParseJSON(schema, "", []byte(src)); err == nil {
				checkStable(t, doc)
			}
		}
	})
}

func BenchmarkWeights(b *testing.B) {
	schema, photo := zoo(), make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(photo)
	doc := &flatbuf.Document{Schema: schema, Root: flatbuf.NewRecord(schema.Root).Set(schema.Root.FieldID("photo"), flatbuf.BytesValue(photo))}
	text := []byte(dump(doc))
	for name, run := range map[string]func() error{
		"WriteJSON": func() error { return doc.WriteJSON(io.Discard) },
		"WriteText": func() error { return doc.WriteText(io.Discard) },
		"ParseJSON": func() error { _, err := flatbuf.ParseJSON(schema, "", text); return err },
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(photo)))
			for b.Loop() {
				must(0, run())
			}
		})
	}
}
