package main

// The routines of random steps. Their jobs, in package kernel, say what they do.

func init() {
	groups["chance"] = []routine{
		{"draw", "Draw", (*function).drawMask},
		{"flip", "Masked", (*function).flipMasked},
		{"restore", "Masked", (*function).restoreMasked},
	}
}

func (f *function) drawMask() {
	mask, seeds := f.arg("Mask"), f.arg("Seeds")
	one := f.broadcast(f.constant(1))
	f.loop(f.arg("Rows"), 1, nil, func() {
		a, b, c := f.load(at(seeds)), f.load(at(seeds).plus(f.width)), f.load(at(seeds).plus(2*f.width))
		counter := f.zero()
		f.advance(seeds, 3*f.width)
		f.loop(f.arg("Columns"), 1, []*value{&a, &b, &c, &counter}, func() {
			word, digit := f.zero(), f.arg("Digits")
			f.loop(f.arg("Count"), 1, []*value{&a, &b, &c, &counter, &word}, func() {
				counter = f.add(counter, one)
				output := f.add(f.add(a, counter), b)
				a = f.xor(b, f.shiftRight(b, 11))
				b = f.add(c, f.shiftLeft(c, 3))
				c = f.add(f.or(f.shiftLeft(c, 24), f.shiftRight(c, 40)), output)
				word = f.choose(output, word, at(digit))
				f.advance(digit, f.width)
			})
			f.store(word, at(mask))
			f.advance(mask, f.width)
		})
	})
}

func (f *function) flipMasked() {
	cells, mask := f.arg("Cells"), f.arg("Mask")
	f.loop(f.arg("Rows"), 1, nil, func() {
		f.loop(f.arg("Columns"), 2, nil, func() {
			for _, offset := range []int{0, f.width} {
				f.store(f.xor(at(cells).plus(offset), at(mask).plus(offset)), at(cells).plus(offset))
			}
			f.advance(cells, 2*f.width)
			f.advance(mask, 2*f.width)
		})
	})
}

func (f *function) restoreMasked() {
	cells, mask, old := f.arg("Cells"), f.arg("Mask"), f.arg("Old")
	restore := func(from value) {
		f.store(f.choose(at(mask), from, f.load(at(cells))), at(cells))
		for _, p := range []value{cells, mask, old} {
			f.advance(p, f.width)
		}
	}
	f.loop(f.arg("Rows"), 1, nil, func() {
		last := f.shiftRight(at(old), 1)
		others := f.arg("Columns")
		f.advance(others, -1)
		f.loop(others, 1, nil, func() { restore(at(old).plus(f.width)) })
		restore(last)
	})
}
