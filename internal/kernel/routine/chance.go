package routine

import "github.com/life-torus/life-torus/internal/kernel/asm"

// The routines of random steps. Their jobs, in package kernel, say what they do.

// generator is SFC64 without its counter.
type generator struct{ a, b, c value }

func (f builder) next(g *generator, rotate func(value) value) value {
	output := f.Add(g.a, g.b)
	g.a = f.Xor(g.b, f.ShiftRight(g.b, 11))
	g.b = f.Add(g.c, f.ShiftLeft(g.c, 3))
	g.c = f.Add(rotate(g.c), output)
	return output
}

// threeByteRotator returns a rotation of each lane to the left by 24 bits.
func (f builder) threeByteRotator() func(value) value {
	if f.ISA == asm.NEON {
		return func(v value) value { return f.RotateLeft(v, 24) }
	}
	order := f.ByteTable(0x0403020100070605, 0x0c0b0a09080f0e0d)
	return func(v value) value { return f.ShuffleBytes(v, order) }
}

// drawMask takes two rows at a time, since one generator alone waits for its own results.
func (f builder) drawMask() {
	upper, seeds := f.Arg("Mask"), f.Arg("Seeds")
	stride := f.Times(f.Arg("Columns"), f.Width)
	invert, rotate := f.Broadcast(f.Arg("Invert")), f.threeByteRotator()
	f.Loop(f.Arg("Rows"), 2, nil, func() {
		var generators [2]generator
		var state []*value
		for i := range generators {
			g := &generators[i]
			state = append(state, &g.a, &g.b, &g.c)
		}
		for i, word := range state {
			*word = f.Load(asm.At(seeds).Plus(i * f.Width))
		}
		f.Advance(seeds, len(state)*f.Width)
		f.Loop(f.Arg("Columns"), 1, state, func() {
			words, runs := [2]value{f.Zero(), f.Zero()}, f.Arg("Runs")
			carried := append([]*value{&words[0], &words[1]}, state...)
			takeDigit := func(gate func(output, word value) value) {
				for i, word := range words {
					words[i] = gate(f.next(&generators[i], rotate), word)
				}
			}
			f.Loop(f.Arg("Count"), 1, carried, func() {
				takeDigit(f.AndNot)
				f.UnrolledLoop(1, f.LoadScalar(asm.At(runs)), 1, carried, func(int) { takeDigit(f.And) }, func(int) {})
				f.Advance(runs, 8)
			})
			f.Store(f.Xor(words[0], invert), asm.At(upper))
			f.Store(f.Xor(words[1], invert), f.Indexed(upper, stride, 1))
			f.Advance(upper, f.Width)
		})
		f.AdvanceBy(upper, stride, 1)
	})
}

func (f builder) flipMasked() {
	cells, mask := f.Arg("Cells"), f.Arg("Mask")
	f.Loop(f.Arg("Rows"), 1, nil, func() {
		f.Loop(f.Arg("Columns"), 2, nil, func() {
			for _, offset := range []int{0, f.Width} {
				f.Store(f.Xor(asm.At(cells).Plus(offset), asm.At(mask).Plus(offset)), asm.At(cells).Plus(offset))
			}
			f.Advance(cells, 2*f.Width)
			f.Advance(mask, 2*f.Width)
		})
	})
}

func (f builder) restoreMasked() {
	cells, mask := f.Arg("Cells"), f.Arg("Mask")
	f.eachOldVector(f.Arg("Old"), []value{cells, mask}, func(offset int, was value) {
		to := asm.At(cells).Plus(offset)
		f.Store(f.Choose(asm.At(mask).Plus(offset), was, f.Load(to)), to)
	})
}

func (f builder) findBirths() {
	cells, old := f.Arg("Cells"), f.Arg("Old")
	f.eachOldVector(old, []value{cells}, func(offset int, was value) {
		f.Store(f.AndNot(asm.At(cells).Plus(offset), f.Load(was)), asm.At(old).Plus(offset))
	})
}

// eachOldVector emits loops over a Masked job, which move old and the other pointers.
// body gets the offset of a vector from those, and what its cells were before the step.
func (f builder) eachOldVector(old value, others []value, body func(offset int, was value)) {
	pair := func(second value) {
		body(0, asm.At(old).Plus(f.Width))
		body(f.Width, second)
		for _, p := range append(others, old) {
			f.Advance(p, 2*f.Width)
		}
	}
	f.Loop(f.Arg("Rows"), 1, nil, func() {
		last := f.ShiftRight(asm.At(old), 1)
		f.UnrolledLoop(1, f.Arg("Columns"), 2, nil,
			func(int) { pair(asm.At(old).Plus(2 * f.Width)) },
			func(int) { pair(last) })
	})
}
