package flatbuf_test

import (
	"log"
	"os"

	"github.com/assay/assay/flatbuf"
)

func Example() {
	schema, err := flatbuf.ParseSchema("pet.fbs", []byte(`
		table Pet { name: string; legs: ubyte = 4; }
		root_type Pet;`), nil)
	if err != nil {
		log.Fatal(err)
	}
	doc, err := flatbuf.ParseJSON(schema, "pet.json", []byte(`{name: "hen"}`))
	if err != nil {
		log.Fatal(err)
	}
	doc.Root.SetInt(schema.Root.FieldID("legs"), 2)
	if err := doc.WriteJSON(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {
	//   "$schema": "assay-flatbuffer/1",
	//   "name": "hen",
	//   "legs": 2
	// }
}
