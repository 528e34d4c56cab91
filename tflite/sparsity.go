package tflite

import (
	"math"
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/tflmodel"
)

func importSparsity(r *flatbuf.Record) *tfl.Sparsity {
	s := &tfl.Sparsity{
		TraversalOrder: int32s(r.Get(tflmodel.SparsityParametersTraversalOrder)),
		BlockMap:       int32s(r.Get(tflmodel.SparsityParametersBlockMap)),
	}
	format := &tflmodel.DimensionMetadataTable.Fields[tflmodel.DimensionMetadataFormat]
	for _, v := range r.Get(tflmodel.SparsityParametersDimMetadata).List() {
		d := v.Record()
		s.Dimensions = append(s.Dimensions, tfl.Dimension{
			Format:    enumName(format, uint64(d.Int(tflmodel.DimensionMetadataFormat))),
			DenseSize: int(d.Int(tflmodel.DimensionMetadataDenseSize)),
			Segments:  importIndices(d.Get(tflmodel.DimensionMetadataArraySegments).Record()),
			Indices:   importIndices(d.Get(tflmodel.DimensionMetadataArrayIndices).Record()),
		})
	}
	return s
}

func importIndices(r *flatbuf.Record) []int {
	switch {
	case r == nil:
		return nil
	case r.Object == tflmodel.Uint8VectorTable:
		return convert[int](r.Get(tflmodel.Uint8VectorValues).Bytes())
	case r.Object == tflmodel.Uint16VectorTable:
		return convert[int](flatbuf.Vector[uint16](r.Get(tflmodel.Uint16VectorValues)))
	}
	return int32s(r.Get(tflmodel.Int32VectorValues))
}

func exportSparsity(s *tfl.Sparsity) *flatbuf.Record {
	var dimensions []*flatbuf.Record
	for _, d := range s.Dimensions {
		r := flatbuf.NewRecord(tflmodel.DimensionMetadataTable).SetInt(tflmodel.DimensionMetadataFormat, tflmodel.DimensionTypeEnum.ByName(d.Format).Value)
		if d.Format == "DENSE" {
			r.SetInt(tflmodel.DimensionMetadataDenseSize, int64(d.DenseSize))
		} else {
			setUnion(r, tflmodel.DimensionMetadataArraySegments, exportIndices(d.Segments))
			setUnion(r, tflmodel.DimensionMetadataArrayIndices, exportIndices(d.Indices))
		}
		dimensions = append(dimensions, r)
	}
	return flatbuf.NewRecord(tflmodel.SparsityParametersTable).
		Set(tflmodel.SparsityParametersTraversalOrder, int32Vector(s.TraversalOrder)).
		Set(tflmodel.SparsityParametersBlockMap, int32Vector(s.BlockMap)).
		Set(tflmodel.SparsityParametersDimMetadata, records(dimensions))
}

// exportIndices uses the narrowest vector that fits.
func exportIndices(values []int) *flatbuf.Record {
	within := func(limit int) bool {
		return !slices.ContainsFunc(values, func(v int) bool { return v < 0 || v > limit })
	}
	switch {
	case within(math.MaxUint8):
		return flatbuf.NewRecord(tflmodel.Uint8VectorTable).Set(tflmodel.Uint8VectorValues, flatbuf.VectorValue(convert[uint8](values)))
	case within(math.MaxUint16):
		return flatbuf.NewRecord(tflmodel.Uint16VectorTable).Set(tflmodel.Uint16VectorValues, flatbuf.VectorValue(convert[uint16](values)))
	}
	return flatbuf.NewRecord(tflmodel.Int32VectorTable).Set(tflmodel.Int32VectorValues, int32Vector(values))
}
