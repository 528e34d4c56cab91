package text

import (
	"math/bits"
	"slices"
)

// Input is a text that many searches run over. Once they have read it many
// times over, as a long CHECK-DAG or CHECK-NOT list does, it indexes itself;
// and again, more finely, once they have read that index many times over.
type Input struct {
	Exact string // as given
	S     string // as searched: in lower case, if case is ignored

	scanned  int
	index    *blockIndex
	lookedUp int // bytes of the index and of blocks read
	places   *placeIndex
}

// NewInput prepares s for searching.
func NewInput(s string, ignoreCase bool) *Input {
	if ignoreCase {
		return &Input{Exact: s, S: View(Lower([]byte(s)))}
	}
	return &Input{Exact: s, S: s}
}

const (
	gramSize    = 4
	blockSize   = 512
	rowBits     = 11
	nearby      = 4 * blockSize // a stretch that is quicker to scan than to look up
	scansToCost = 24            // building the index takes as long as this many scans
)

// Find returns the offset of the first sub within S[from:to], or -1.
func (in *Input) Find(sub string, from, to int) int {
	if in.index != nil && len(sub) >= gramSize && to-from > 2*nearby {
		if i := in.scan(sub, from, from+nearby); i >= 0 {
			return i
		}
		if in.places == nil && in.lookedUp/scansToCost > len(in.S) {
			in.places = newPlaceIndex(in.S)
		}
		if in.places != nil {
			if i, ok := in.places.find(in.S[:to], sub, from, 64+in.index.words/2); ok {
				return i
			}
		}
		return in.lookUp(sub, from, to)
	}
	i := in.scan(sub, from, to)
	if i >= 0 {
		to = i
	}
	if to-from > 2*nearby && in.index == nil {
		if in.scanned += to - from; in.scanned/scansToCost > len(in.S) {
			in.index = newBlockIndex(in.S)
		}
	}
	return i
}

func (in *Input) scan(sub string, from, to int) int {
	if i := Index(in.S[from:to], sub); i >= 0 {
		return from + i
	}
	return -1
}

// blockIndex has a row of bits for each hash of four bytes, and in it a bit for
// each block of text: set if those bytes may start in the block or the next.
type blockIndex struct {
	words  int // in a row
	rows   []uint64
	weight [1 << rowBits]uint32 // bits set in each row
}

func gramOf(s string) uint32 {
	_ = s[3]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

func rowOf(s string) uint32 { return gramOf(s) * 0x9E3779B1 >> (32 - rowBits) }

func newBlockIndex(s string) *blockIndex {
	x := &blockIndex{words: len(s)/(64*blockSize) + 1}
	x.rows = make([]uint64, x.words<<rowBits)
	var column, next [1 << rowBits]uint64
	for w := x.words - 1; w >= 0; w-- {
		next, column = column, [1 << rowBits]uint64{}
		for b := range 64 {
			start := (w*64 + b) * blockSize
			for i := start; i < min(start+blockSize, len(s)-gramSize+1); i++ {
				column[rowOf(s[i:])] |= 1 << b
			}
		}
		for r, set := range column {
			x.rows[r*x.words+w] = set | set>>1 | next[r]<<63
			x.weight[r] += uint32(bits.OnesCount64(set))
		}
	}
	return x
}

// lookUp scans only the blocks that hold the rarest parts of sub.
func (in *Input) lookUp(sub string, from, to int) int {
	x := in.index
	var rarest [8]uint64 // weight, then row
	for i := range rarest {
		rarest[i] = 1<<63 | uint64(rowOf(sub))
	}
	for i := range min(len(sub)-gramSize+1, blockSize) {
		r := rowOf(sub[i:])
		if key := uint64(x.weight[r])<<32 | uint64(r); key < rarest[len(rarest)-1] {
			if at, known := slices.BinarySearch(rarest[:], key); !known {
				copy(rarest[at+1:], rarest[at:])
				rarest[at] = key
			}
		}
	}
	var rows [len(rarest)][]uint64
	for i, key := range rarest {
		rows[i] = x.rows[int(uint32(key))*x.words:][:to/(64*blockSize)+1]
	}
	for w := from / (64 * blockSize); w < len(rows[0]); w++ {
		in.lookedUp += 32
		blocks := rows[0][w] & rows[1][w] & rows[2][w] & rows[3][w]
		if blocks == 0 {
			continue
		}
		for blocks &= rows[4][w] & rows[5][w] & rows[6][w] & rows[7][w]; blocks != 0; blocks &= blocks - 1 {
			start := (w*64 + bits.TrailingZeros64(blocks)) * blockSize
			in.lookedUp += blockSize
			if lo, hi := max(start, from), min(start+blockSize+len(sub)-1, to); lo < hi {
				if i := in.scan(sub, lo, hi); i >= 0 {
					return i
				}
			}
		}
	}
	return -1
}
