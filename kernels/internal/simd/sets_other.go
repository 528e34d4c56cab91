//go:build !amd64 || purego

package simd

// Sets returns the sets that this processor runs, widest first.
func Sets() []*Set { return nil }
