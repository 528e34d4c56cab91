package tool

// Nearest returns the candidate that word is most likely a misspelling of, or
// "" if none is close.
func Nearest(word string, candidates []string) string {
	best, bound := "", len(word)/3+2
	for _, c := range candidates {
		if max(len(c)-len(word), len(word)-len(c)) >= bound {
			continue
		}
		if d := EditDistance(word, c); d < bound && d < len(word) {
			best, bound = c, d
		}
	}
	return best
}

// EditDistance counts the insertions, deletions and changes of bytes that turn a into b.
func EditDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
