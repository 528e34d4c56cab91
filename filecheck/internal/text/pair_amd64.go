package text

// These use SSE2 alone, which every amd64 has: asking a virtual machine's
// processor what else it has costs more than most runs would gain.

//go:noescape
func indexPair(s, t string, a, b byte) int

//go:noescape
func lastIndexPair(s, t string, a, b byte) int
