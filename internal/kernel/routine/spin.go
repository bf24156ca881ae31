package routine

import (
	"slices"

	"github.com/life-torus/life-torus/internal/kernel/asm"
)

// spin does 24 gates a pass, in 12 chains so that none waits for another.
func (f builder) spin() {
	a, b := f.Splat(1), f.Splat(2)
	var chains [12]value
	var carried []*value
	for i := range chains {
		chains[i] = f.Zero()
		carried = append(carried, &chains[i])
	}
	f.Loop(f.Arg("gates"), 2*len(chains), carried, func() {
		for _, chain := range slices.Repeat(carried, 2) {
			if f.ISA == asm.AVX512 {
				*chain = f.Ternary(*chain, a, b, 0x96)
			} else {
				*chain = f.Xor(*chain, a)
			}
		}
	})
	for _, chain := range chains { // or they would be dropped as unused
		a = f.Xor(a, chain)
	}
	f.Store(a, asm.At(f.ArgAddress("sink")))
}
