package text

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

func random(r *rand.Rand, alphabet string, n int) string {
	b := make([]byte, n)
	for i := range b {
		b[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(b)
}

func TestSearchesAgreeWithStrings(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		alphabet := []string{"ab", "aaaaaaaaaaaaaaab", "abcdefgh\xff"}[r.IntN(3)]
		s, sub := random(r, alphabet, r.IntN(300)), random(r, alphabet, r.IntN(12))
		if Index(s, sub) != strings.Index(s, sub) || LastIndex(s, sub) != strings.LastIndex(s, sub) {
			t.Fatalf("%q in %q", sub, s)
		}
		other, a, b := random(r, alphabet, len(s)), alphabet[len(alphabet)-1], alphabet[0]
		if indexPair(s, other, a, b) != plainIndexPair(s, other, a, b) || lastIndexPair(s, other, a, b) != plainLastIndexPair(s, other, a, b) {
			t.Fatalf("pair %c%c in %q and %q", a, b, s, other)
		}
	}
}

func TestIndexedInputFindsTheSame(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	in := NewInput(strings.Repeat(random(r, "0123456789 \n", 33_333), 3), false)
	for range 10000 {
		at, from := r.IntN(len(in.S)-1000), r.IntN(len(in.S))/2
		sub, to := in.S[at:at+1+r.IntN([]int{10, 20, 999}[r.IntN(3)])], len(in.S)-r.IntN(len(in.S))/2
		if got, want := in.Find(sub, from, to), in.scan(sub, from, to); got != want {
			t.Fatalf("%q in %d..%d: %d, want %d", sub, from, to, got, want)
		}
	}
	if in.index == nil || in.places == nil {
		t.Error("an index was never built")
	}
}

func TestCanonical(t *testing.T) {
	r, blanks := rand.New(rand.NewPCG(3, 3)), regexp.MustCompile("[ \t]+")
	for range 5000 {
		s := random(r, "ab  \t\r\n", r.IntN(100))
		strict := strings.ReplaceAll(s, "\r\n", "\n")
		if Canonical([]byte(s), true) != strict || Canonical([]byte(s), false) != blanks.ReplaceAllString(strict, " ") {
			t.Fatalf("%q", s)
		}
	}
}
