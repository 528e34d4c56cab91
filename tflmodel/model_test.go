package tflmodel_test

import (
	"bytes"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/tflmodel"
)

func pack(src string) []byte {
	doc, err := flatbuf.ParseJSON(tflmodel.Schema, "model.json", []byte(src))
	if err != nil {
		log.Fatal(err)
	}
	file, err := tflmodel.Encode(doc)
	if err != nil {
		log.Fatal(err)
	}
	return file
}

func Example() {
	file := pack(`{operator_codes: [{builtin_code: ELU}], subgraphs: [{
		tensors: [{name: "x"}, {name: "y"}], operators: [{inputs: [0], outputs: [1]}]}]}`)

	doc, err := tflmodel.Decode(tflmodel.Schema, file)
	if err != nil {
		log.Fatal(err)
	}
	graphs, err := tflmodel.Graphs(doc.Root)
	if err != nil {
		log.Fatal(err)
	}
	op := graphs[0].Ops[0]
	fmt.Println(op.Outputs[0].Name, "=", tflmodel.CodeName(op.Code), op.Inputs[0].Name)
	// Output: y = ELU x
}

func TestDataPastTheFlatbuffer(t *testing.T) {
	file := append(pack(`{buffers: [{}, {offset: 2, data: [7, 8, 9]}, {offset: 2, data: [7, 8, 9]}],
		subgraphs: [{operators: [{large_custom_options_offset: 2, custom_options: [5, 6]}]}]}`), "archive"...)
	doc, err := tflmodel.Decode(tflmodel.Schema, file)
	if err != nil {
		t.Fatal(err)
	}
	buffer := doc.Root.Get(tflmodel.ModelBuffers).List()[2].Record()
	at := buffer.Int(tflmodel.BufferOffset)
	if at%16 != 0 || !bytes.HasPrefix(file[at:], []byte{7, 8, 9}) || bytes.Count(file, []byte{7, 8, 9}) != 1 || doc.Tail.Text() != "archive" {
		t.Errorf("offset %d and tail %q in %v", at, doc.Tail.Text(), file)
	}
	var dump strings.Builder
	if err := doc.WriteJSON(&dump); err != nil || !bytes.Equal(pack(dump.String()), file) {
		t.Errorf("packing the dump gave other bytes (%v):\n%s", err, &dump)
	}
	if _, err := tflmodel.Decode(tflmodel.Schema, file[:at+1]); err == nil || !strings.HasPrefix(err.Error(), "buffers[1].offset: 3 bytes") {
		t.Errorf("a cut-off file gave %v", err)
	}
}

func TestBadIndicesNameTheirField(t *testing.T) {
	for subgraph, want := range map[string]string{
		`{tensors: [{buffer: 3}]}`:         "subgraphs[0].tensors[0].buffer: index 3",
		`{operators: [{opcode_index: 1}]}`: "subgraphs[0].operators[0].opcode_index: index 1",
		`{operators: [{inputs: [-1, 0]}]}`: "subgraphs[0].operators[0].inputs[1]: index 0",
		`{outputs: [-2]}`:                  "subgraphs[0].outputs[0]: index -2",
	} {
		doc, _ := tflmodel.Decode(tflmodel.Schema, pack("{operator_codes: [{}], subgraphs: ["+subgraph+"]}"))
		if _, err := tflmodel.Graphs(doc.Root); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestLowBitPacking(t *testing.T) {
	for _, c := range []struct {
		tensorType       int64
		elements, packed []byte
	}{
		{tflmodel.TypeInt4, []byte{1, 0xF8, 0xFF, 7}, []byte{0x81, 0x7F}},
		{tflmodel.TypeUint4, []byte{15, 8}, []byte{0x8F}},
		{tflmodel.TypeInt2, []byte{1, 0xFE, 0xFF, 0}, []byte{0b00_11_10_01}},
	} {
		if p, e := tflmodel.Pack(c.elements, c.tensorType), tflmodel.Unpack(c.packed, c.tensorType); !bytes.Equal(p, c.packed) || !bytes.Equal(e, c.elements) {
			t.Errorf("type %d: packed %x, unpacked %x", c.tensorType, p, e)
		}
	}
}
