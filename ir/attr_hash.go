package ir

import (
	"hash/maphash"
	"math"
)

// HashAttr returns a number that is the same for attributes that are [AttrEqual], within one process.
func HashAttr(a Attr) uint64 {
	const mix = 0x9E3779B97F4A7C15
	h := uint64(0)
	switch a := a.(type) {
	case nil:
	case IntAttr:
		h = uint64(a.Value)
	case FloatAttr:
		h = math.Float64bits(a.Value)
	case StringAttr:
		h = maphash.String(typeSeed, string(a))
	case *DenseAttr:
		h = maphash.Bytes(typeSeed, a.Bytes) ^ maphash.Comparable(typeSeed, a.Type)
		for _, s := range a.Strings {
			h = h*mix + maphash.String(typeSeed, s)
		}
	case ArrayAttr:
		for _, e := range a {
			h = h*mix + HashAttr(e)
		}
	case Dict:
		for _, e := range a {
			h = h*mix + HashAttr(e.Value)
		}
	default:
		h = maphash.Bytes(typeSeed, a.AppendTo(nil))
	}
	return h
}
