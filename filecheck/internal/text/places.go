package text

import (
	"math"
	"math/bits"
	"slices"
	"strings"
)

const (
	keySize = 8
	stride  = 4
)

// placeIndex lists, for each hash of eight bytes, every fourth offset where
// they may start. It is larger than a blockIndex, but a search for something
// rare takes no longer in a longer text.
type placeIndex struct {
	shift  int
	starts []uint32 // of each hash's part of places
	places []uint32 // offsets over stride, rising within a part
}

func (x *placeIndex) hash(s string) uint64 {
	return (uint64(gramOf(s)) | uint64(gramOf(s[gramSize:]))<<32) * 0x9E3779B97F4A7C15 >> x.shift
}

// newPlaceIndex returns nil for a text whose offsets do not fit.
func newPlaceIndex(s string) *placeIndex {
	n := (len(s)-keySize)/stride + 1
	if n > math.MaxInt32 {
		return nil
	}
	hashBits := bits.Len(uint(n / 8))
	x := &placeIndex{shift: 64 - hashBits, starts: make([]uint32, 1<<hashBits+1), places: make([]uint32, n)}
	for i := range n {
		x.starts[x.hash(s[i*stride:])]++
	}
	for h := 1; h < len(x.starts); h++ {
		x.starts[h] += x.starts[h-1]
	}
	for i := n - 1; i >= 0; i-- {
		start := &x.starts[x.hash(s[i*stride:])]
		*start--
		x.places[*start] = uint32(i)
	}
	return x
}

// find returns the offset of the first sub in s from an offset on, or -1. It
// declines if that could take more than limit comparisons.
func (x *placeIndex) find(s, sub string, from, limit int) (at int, ok bool) {
	if len(sub) < keySize+stride-1 {
		return -1, false
	}
	// Wherever sub is, one in every four of its keys is listed.
	var rarest [stride]struct {
		offset int
		places []uint32
	}
	for i := range min(len(sub)-keySize+1, blockSize) {
		h := x.hash(sub[i:])
		if places, r := x.places[x.starts[h]:x.starts[h+1]], &rarest[i%stride]; i < stride || len(places) < len(r.places) {
			r.offset, r.places = i, places
		}
	}
	for _, r := range rarest {
		if limit -= len(r.places); limit < 0 {
			return -1, false
		}
	}
	at = -1
	for _, r := range rarest {
		first, _ := slices.BinarySearch(r.places, uint32((from+r.offset+stride-1)/stride))
		for _, place := range r.places[first:] {
			p := int(place)*stride - r.offset
			if p > len(s) {
				break
			}
			if strings.HasPrefix(s[p:], sub) {
				at, s = p, s[:p+len(sub)]
				break
			}
		}
	}
	return at, true
}
