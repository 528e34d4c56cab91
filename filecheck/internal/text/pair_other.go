//go:build !amd64

package text

func indexPair(s, t string, a, b byte) int     { return plainIndexPair(s, t, a, b) }
func lastIndexPair(s, t string, a, b byte) int { return plainLastIndexPair(s, t, a, b) }
