// Package text finds literal strings in large inputs, and puts inputs in the
// form that checks are matched against.
package text

import "strings"

// Index is [strings.Index], tuned for text whose lines look alike.
//
// It looks for two bytes of sub at once. After a false hit it probes the byte
// that differed instead, so it soon settles on those that are rare in s.
func Index(s, sub string) int {
	n := len(sub)
	if n < 2 || len(s) <= n {
		return strings.Index(s, sub)
	}
	a, b := 0, n-1
	starts := len(s) - n + 1
	for i, wasted := 0, 0; ; i++ {
		k := indexPair(s[i+a:starts+a], s[i+b:], sub[a], sub[b])
		if k < 0 {
			return -1
		}
		if i += k; s[i:i+n] == sub {
			return i
		}
		a, b = b, CommonPrefix(s[i:], sub)
		if wasted += b + 8; wasted > 4*(i+n)+256 { // periodic text: keep the time linear
			if k = strings.Index(s[i:], sub); k < 0 {
				return -1
			}
			return i + k
		}
	}
}

// LastIndex is [strings.LastIndex], by the method of [Index].
func LastIndex(s, sub string) int {
	n := len(sub)
	if n == 0 || len(s) < n {
		return strings.LastIndex(s, sub)
	}
	a, b := 0, n-1
	for i, wasted := len(s)-n+1, 0; ; {
		if i = lastIndexPair(s[a:i+a], s[b:], sub[a], sub[b]); i < 0 || s[i:i+n] == sub {
			return i
		}
		a, b = b, CommonPrefix(s[i:], sub)
		if wasted += b + 8; wasted > 4*(len(s)-i)+256 {
			return strings.LastIndex(s[:i+n], sub)
		}
	}
}

// CommonPrefix returns the number of leading bytes that a and b share.
func CommonPrefix(a, b string) int {
	n := min(len(a), len(b))
	for i := range n {
		if a[i] != b[i] {
			return i
		}
	}
	return n
}

// LineStart returns the offset of the line that holds offset i.
func LineStart(s string, i int) int { return LastIndex(s[:i], "\n") + 1 }

// LineEnd returns the offset of the first newline at or after i, or len(s).
func LineEnd(s string, i int) int {
	if k := strings.IndexByte(s[i:], '\n'); k >= 0 {
		return i + k
	}
	return len(s)
}

// plainIndexPair returns the first i for which s[i] is a and t[i] is b, or -1.
// t is at least as long as s.
func plainIndexPair(s, t string, a, b byte) int {
	for i := 0; ; i++ {
		k := strings.IndexByte(s[i:], a)
		if k < 0 {
			return -1
		}
		if i += k; t[i] == b {
			return i
		}
	}
}

// plainLastIndexPair returns the last such i.
func plainLastIndexPair(s, t string, a, b byte) int {
	i := len(s) - 1
	for i >= 0 && (s[i] != a || t[i] != b) {
		i--
	}
	return i
}
