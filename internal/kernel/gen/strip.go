package main

// The routines that step a small torus in each lane. See kernel.Strip.

var stripRoutines = []routine{
	{"stripLife", "Strip", func(f *function) { f.stepStrip(f.life(), false) }},
}

// stepStrip walks down a strip. If the circuit leaves the registers tight, the
// job's constants stay in memory.
func (f *function) stepStrip(start circuit, tight bool) {
	const hashTurn, hashDown, hashUp = 23, 29, 13 // as in kernel.MixRows
	constant := func(field string) value {
		if tight {
			return at(f.argAddress(field))
		}
		return f.load(at(f.argAddress(field)))
	}
	left, cells, right, to := f.arg("Left"), f.arg("Cells"), f.arg("Right"), f.arg("To")
	leftEdge, edge, keep := constant("LeftEdge"), constant("Edge"), constant("Keep")
	if f.isa == neon { // whose only shift by a register goes right for a negative count
		leftEdge = f.op(vector, "VSUB %s.D2, %s.D2, %s.D2", leftEdge, f.zero())
	}
	read := func(down int) row {
		offset := down * f.width
		cell := f.load(at(cells).plus(offset))
		west := f.or(f.shiftLeft(cell, 1), f.shiftBy("VPSRLVQ", at(left).plus(offset), leftEdge))
		east := f.or(f.shiftRight(cell, 1), f.shiftBy("VPSLLVQ", at(right).plus(offset), edge))
		r := f.row(west, cell, east)
		r.lo()
		r.hi()
		return r
	}
	column := start(read(0), read(1))
	hash := f.load(at(f.arg("Hash")))
	f.loop(f.arg("Rows"), 2, append(column.carried(), &hash), func() {
		for y := 1; y <= 2; y++ {
			next := f.and(column.feed(read(y+1)), keep)
			f.store(next, at(to).plus(y*f.width))
			if y == 1 {
				next = f.or(f.shiftLeft(next, hashTurn), f.shiftRight(next, 64-hashTurn))
			}
			hash = f.add(hash, next)
		}
		hash = f.xor(hash, f.shiftRight(hash, hashDown))
		hash = f.add(hash, f.shiftLeft(hash, hashUp))
		for _, p := range []value{left, cells, right, to} {
			f.advance(p, 2*f.width)
		}
	})
	f.store(hash, at(f.arg("Hash")))
	f.wrapStrip()
}

// shiftBy shifts each lane of v by that of counts, with an amd64 mnemonic or NEON's USHL.
func (f *function) shiftBy(mnemonic string, v, counts value) value {
	return f.op(vector, f.pick(mnemonic+" %v, %v, %v", "WORD $(0x6ee04400 | %d<<16 | %d<<5 | %d) // USHL"), counts, f.load(v))
}

// wrapStrip copies the rows that wrap around.
func (f *function) wrapStrip() {
	top := f.arg("To")
	last := f.clone(top)
	f.advanceBy(last, f.times(f.arg("Rows"), f.width), 1)
	f.store(f.load(at(last)), at(top))
	for y := 1; y <= 2; y++ {
		f.store(f.load(at(top).plus(y*f.width)), at(last).plus(y*f.width))
	}
}
