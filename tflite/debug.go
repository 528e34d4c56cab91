package tflite

import (
	"fmt"
	"sync"

	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// debugFormat describes the flatbuffer that holds a model's locations. They form one list, and refer to earlier ones by index.
const debugFormat = `
	table CallSite { callee: uint; caller: uint; }
	table File { name: string; line: uint; column: uint; }
	table Fused { parts: [uint]; }
	table Name { name: string; child: uint; }
	table Opaque { name: string; fallback: uint; }
	table Unknown {}
	union Kind { CallSite, File, Fused, Name, Opaque, Unknown }
	table Location { value: Kind; }
	table Pair { key: string; value: string; }
	union Attribute { Location, Pair }
	table Operator { attributes: [uint]; }
	table Subgraph { operators: [Operator]; }
	table Conversion { subgraphs: [Subgraph]; attributes: [Attribute]; }
	union Section { Conversion }
	table Root { sections: [Section]; }
	root_type Root;`

// The ids of the fields above that follow a union's tag, and the tag of a first member.
const (
	rootSections         = 1
	conversionAttributes = 2
	locationValue        = 1
	firstMember          = 1
)

var debugSchema struct {
	sync.Once
	*flatbuf.Schema
}

func loadDebugSchema() *flatbuf.Schema {
	debugSchema.Do(func() { debugSchema.Schema, _ = flatbuf.ParseSchema("", []byte(debugFormat), nil) })
	return debugSchema.Schema
}

// importerWrapper marks a location that was stored in the model.
const importerWrapper = "tflite.importer_wrapper"

// maxLocationParts bounds a location once the parts that it shares are counted each time.
const maxLocationParts = 1 << 16

type debugReader struct {
	subgraphs []flatbuf.Value
	locations []*ir.Location
}

func newDebugReader(data []byte) *debugReader {
	doc, err := flatbuf.Decode(loadDebugSchema(), data)
	if err != nil {
		tensor.Failf("%s: %w", debugMetadataKey, err)
	}
	sections := doc.Root.Get(rootSections).List()
	if len(sections) == 0 {
		return nil
	}
	conversion := sections[0].Record()
	r := &debugReader{subgraphs: conversion.Get(0).List()}
	var sizes, depths []int
	for i, v := range conversion.Get(conversionAttributes).List() {
		loc, parts := decodeLocation(v.Record().Get(locationValue).Record())
		size, depth := 1, 1
		for _, part := range parts {
			if uint64(part) >= uint64(i) {
				tensor.Failf("%s: location %d refers to %d, which is not before it", debugMetadataKey, i, part)
			}
			if inner := r.locations[part]; loc.Kind != ir.NameLocation || inner.Kind != ir.UnknownLocation {
				loc.Parts, size, depth = append(loc.Parts, inner), size+sizes[part], max(depth, depths[part]+1)
			}
		}
		if size > maxLocationParts || depth > maxLocationDepth {
			tensor.Failf("%s: location %d has over %d parts, or nests deeper than %d", debugMetadataKey, i, maxLocationParts, maxLocationDepth)
		}
		r.locations, sizes, depths = append(r.locations, loc), append(sizes, size), append(depths, depth)
	}
	return r
}

const maxLocationDepth = 900

func decodeLocation(r *flatbuf.Record) (loc *ir.Location, parts []int64) {
	if r == nil {
		return &ir.Location{}, nil
	}
	switch r.Object.Name {
	case "CallSite":
		return &ir.Location{Kind: ir.CallSiteLocation}, []int64{r.Int(0), r.Int(1)}
	case "File":
		return &ir.Location{Kind: ir.FileLocation, Name: r.Get(0).Text(), Line: int(r.Int(1)), Column: int(r.Int(2))}, nil
	case "Fused":
		return &ir.Location{Kind: ir.FusedLocation, Metadata: ir.StringAttr("")}, convert[int64](flatbuf.Vector[uint32](r.Get(0)))
	case "Name", "Opaque":
		return &ir.Location{Kind: ir.NameLocation, Name: r.Get(0).Text()}, []int64{r.Int(1)}
	}
	return &ir.Location{}, nil
}

// location returns the stored location of an operator, or nil. r may be nil.
func (r *debugReader) location(subgraph, operator int64) *ir.Location {
	if r == nil || uint64(subgraph) >= uint64(len(r.subgraphs)) {
		return nil
	}
	operators := r.subgraphs[subgraph].Record().Get(0).List()
	if uint64(operator) >= uint64(len(operators)) {
		return nil
	}
	indices := flatbuf.Vector[uint32](operators[operator].Record().Get(0))
	if len(indices) == 0 || int(indices[0]) >= len(r.locations) {
		return nil
	}
	loc := r.locations[indices[0]]
	if loc.Kind == ir.FusedLocation { // its own metadata was not stored
		return &ir.Location{Kind: ir.FusedLocation, Parts: loc.Parts, Metadata: ir.StringAttr(importerWrapper)}
	}
	return wrapped(loc, importerWrapper)
}

type debugWriter struct {
	conversion *flatbuf.Record
	locations  []*flatbuf.Record
	byPointer  map[*ir.Location]uint32
	byContent  map[string]uint32
}

// encodeDebugMetadata stores the location of each op of each function, but for the terminators.
func encodeDebugMetadata(functions []*ir.Op) []byte {
	root := flatbuf.NewRecord(loadDebugSchema().Root)
	w := debugWriter{conversion: newMember(root.Object.Fields[rootSections].Enum, "Conversion"), byPointer: map[*ir.Location]uint32{}, byContent: map[string]uint32{}}
	subgraphTable := w.conversion.Object.Fields[0].Object
	var subgraphs []*flatbuf.Record
	for _, fn := range functions {
		var operators []*flatbuf.Record
		for op := range fn.Body().Ops() {
			if !op.Has(ir.Terminator) {
				operators = append(operators, flatbuf.NewRecord(subgraphTable.Fields[0].Object).Set(0, flatbuf.VectorValue([]uint32{w.add(op.Loc.Location())})))
			}
		}
		subgraphs = append(subgraphs, flatbuf.NewRecord(subgraphTable).Set(0, records(operators)))
	}
	setFirstMembers(w.conversion.Set(0, records(subgraphs)), conversionAttributes, w.locations)
	setFirstMembers(root, rootSections, []*flatbuf.Record{w.conversion})
	data, err := (&flatbuf.Document{Schema: loadDebugSchema(), Root: root}).Encode()
	if err != nil {
		tensor.Fail(err)
	}
	return data
}

func setFirstMembers(r *flatbuf.Record, id int, members []*flatbuf.Record) {
	tags := make([]byte, len(members))
	for i := range tags {
		tags[i] = firstMember
	}
	r.Set(id-1, flatbuf.BytesValue(tags)).Set(id, records(members))
}

func (w *debugWriter) add(loc *ir.Location) uint32 {
	if index, ok := w.byPointer[loc]; ok {
		return index
	}
	var parts []uint32
	for _, part := range loc.Parts {
		parts = append(parts, w.add(part))
	}
	if loc.Kind == ir.NameLocation && parts == nil {
		parts = append(parts, w.add(&ir.Location{}))
	}
	key := fmt.Sprintf("%d %q %d %d %d", loc.Kind, loc.Name, loc.Line, loc.Column, parts)
	index, ok := w.byContent[key]
	if !ok {
		index = uint32(len(w.locations))
		w.byContent[key], w.locations = index, append(w.locations, w.encode(loc, parts))
	}
	w.byPointer[loc] = index
	return index
}

func (w *debugWriter) encode(loc *ir.Location, parts []uint32) *flatbuf.Record {
	r := newMember(w.conversion.Object.Fields[conversionAttributes].Enum, "Location")
	kinds := r.Object.Fields[locationValue].Enum
	value := newMember(kinds, "Unknown")
	switch loc.Kind {
	case ir.CallSiteLocation:
		value = newMember(kinds, "CallSite").SetInt(0, int64(parts[0])).SetInt(1, int64(parts[1]))
	case ir.FileLocation:
		value = newMember(kinds, "File").Set(0, flatbuf.StringValue(loc.Name)).SetInt(1, int64(loc.Line)).SetInt(2, int64(loc.Column))
	case ir.FusedLocation:
		value = newMember(kinds, "Fused").Set(0, flatbuf.VectorValue(parts))
	case ir.NameLocation:
		value = newMember(kinds, "Name").Set(0, flatbuf.StringValue(loc.Name)).SetInt(1, int64(parts[0]))
	}
	return setUnion(r, locationValue, value)
}
