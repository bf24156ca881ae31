package routine

import "github.com/life-torus/life-torus/internal/kernel/asm"

// The routines of random steps. Their jobs, in package kernel, say what they do.

func (f builder) drawMask() {
	mask, seeds := f.Arg("Mask"), f.Arg("Seeds")
	one := f.Splat(1)
	f.Loop(f.Arg("Rows"), 1, nil, func() {
		a, b, c := f.Load(asm.At(seeds)), f.Load(asm.At(seeds).Plus(f.Width)), f.Load(asm.At(seeds).Plus(2*f.Width))
		counter := f.Zero()
		f.Advance(seeds, 3*f.Width)
		f.Loop(f.Arg("Columns"), 1, []*value{&a, &b, &c, &counter}, func() {
			word, digit := f.Zero(), f.Arg("Digits")
			f.Loop(f.Arg("Count"), 1, []*value{&a, &b, &c, &counter, &word}, func() {
				counter = f.Add(counter, one)
				output := f.Add(f.Add(a, counter), b)
				a = f.Xor(b, f.ShiftRight(b, 11))
				b = f.Add(c, f.ShiftLeft(c, 3))
				c = f.Add(f.RotateLeft(c, 24), output)
				word = f.Choose(output, word, asm.At(digit))
				f.Advance(digit, f.Width)
			})
			f.Store(word, asm.At(mask))
			f.Advance(mask, f.Width)
		})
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
	cells, mask, old := f.Arg("Cells"), f.Arg("Mask"), f.Arg("Old")
	restore := func(from value) {
		f.Store(f.Choose(asm.At(mask), from, f.Load(asm.At(cells))), asm.At(cells))
		for _, p := range []value{cells, mask, old} {
			f.Advance(p, f.Width)
		}
	}
	f.Loop(f.Arg("Rows"), 1, nil, func() {
		last := f.ShiftRight(asm.At(old), 1)
		others := f.Arg("Columns")
		f.Advance(others, -1)
		f.Loop(others, 1, nil, func() { restore(asm.At(old).Plus(f.Width)) })
		restore(last)
	})
}
