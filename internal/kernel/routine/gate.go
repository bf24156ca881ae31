package routine

import "github.com/life-torus/life-torus/internal/kernel/asm"

// gate applies op to two arrays, a cache line at a time.
func (f builder) gate(op func(a, b value) value) {
	const line = 64
	to, a, b := f.Arg("to"), f.Arg("a"), f.Arg("b")
	f.Loop(f.Arg("words"), line/8, nil, func() {
		for i := 0; i < line; i += f.Width {
			f.Store(op(asm.At(a).Plus(i), asm.At(b).Plus(i)), asm.At(to).Plus(i))
		}
		for _, p := range []value{to, a, b} {
			f.Advance(p, line)
		}
	})
}
