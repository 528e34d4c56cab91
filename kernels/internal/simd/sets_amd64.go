//go:build !purego

package simd

import (
	"sync"

	"golang.org/x/sys/cpu"
)

var supported = sync.OnceValue(func() (sets []*Set) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL {
		set := avx512()
		if !cpu.X86.HasAVX512VNNI {
			set.Quads = nil
		}
		sets = append(sets, set)
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		sets = append(sets, avx2())
	}
	return sets
})

// Sets returns the sets that this processor runs, widest first.
func Sets() []*Set { return supported() }
