package main

// HashLife's base case. kernel.Leaves says what it does, and the plain Go beside
// that has the same steps under the same names.

var leavesRoutines = []routine{
	{"leavesLife", "Leaves", func(f *function) { f.stepLeaves(f.life(), true) }},
}

// leafRow is the bytes from a word of a lane to its next.
const leafRow = 64

// stepLeaves does as many lanes at a time as a vector has. Unless the circuit is
// roomy, cells stay in memory.
func (f *function) stepLeaves(start circuit, roomy bool) {
	in, out, folded := f.argAddress("In"), f.argAddress("Out"), f.argAddress("Folded")
	f.loop(f.arg("Count"), f.width/8, nil, func() {
		f.foldLeaves(in, folded)
		generations := f.arg("Generations")
		f.loop(generations, 1, nil, func() {
			rows := f.clone(generations)
			f.advance(rows, 7)
			f.stepFolded(start, roomy, f.clone(folded), rows)
		})
		f.unfoldLeaves(folded, out)
		for _, p := range []value{in, out, folded} {
			f.advance(p, f.width)
		}
	})
}

func (f *function) leafMasks() (evenRows, lowHalf value) {
	return f.broadcast(f.constant(0x0000ffff0000ffff)), f.broadcast(f.constant(0xffffffff))
}

// merge is choose for a mask of whole 16-bit fields, given again as a bit for each field.
func (f *function) merge(mask value, fields string, a, b value) value {
	if f.isa == avx2 {
		return f.op(vector, "VPBLENDW $"+fields+", %v, %v, %v", a, f.load(b))
	}
	return f.choose(mask, a, b)
}

func (f *function) foldLeaves(in, folded value) {
	evenRows, lowHalf := f.leafMasks()
	widen := func(p value) [2]value {
		west, east := f.load(at(p)), f.load(at(p).plus(4*leafRow))
		return [2]value{f.merge(evenRows, "0x55", west, f.shiftLeft(east, 16)), f.merge(evenRows, "0x55", f.shiftRight(west, 16), east)}
	}
	north, south, to := f.clone(in), f.clone(in), f.clone(folded)
	f.advance(north, 3*leafRow)
	f.advance(south, 8*leafRow)
	f.loop(f.constant(4), 1, nil, func() {
		s, n := widen(south), widen(north)
		for i := range 2 {
			f.store(f.or(f.shiftRight(s[i], 32), f.shiftLeft(n[1-i], 32)), at(to).plus((i+3)*leafRow))
			f.store(f.merge(lowHalf, "0x33", s[i], n[1-i]), at(to).plus((i+1)*leafRow))
		}
		f.advance(north, -leafRow)
		f.advance(south, leafRow)
		f.advance(to, 4*leafRow)
	})
}

// stepFolded advances the rows from the fold outward, two at a time.
func (f *function) stepFolded(start circuit, roomy bool, p, rows value) {
	across := func(cells value) row {
		r := f.row(f.shiftLeft(cells, 1), cells, f.shiftRight(cells, 1))
		r.lo()
		r.hi()
		return r
	}
	read := func(y int) row {
		r := across(f.load(at(p).plus(y * leafRow)))
		if !roomy {
			r.cell = at(p).plus(y * leafRow)
		}
		return r
	}
	mirror := f.load(at(p).plus(leafRow))
	c := start(across(f.or(f.shiftLeft(mirror, 32), f.shiftRight(mirror, 32))), read(1))
	f.loop(rows, 2, c.carried(), func() {
		for y := 1; y <= 2; y++ {
			f.store(c.feed(read(y+1)), at(p).plus(y*leafRow))
		}
		f.advance(p, 2*leafRow)
	})
}

func (f *function) unfoldLeaves(folded, out value) {
	evenRows, lowHalf := f.leafMasks()
	for word := range 2 {
		var s, n [2]value
		for i := range 2 {
			inner, outer := f.load(at(folded).plus((4*word+i+1)*leafRow)), f.load(at(folded).plus((4*word+i+3)*leafRow))
			s[i] = f.merge(lowHalf, "0x33", inner, f.shiftLeft(outer, 32))
			n[1-i] = f.merge(lowHalf, "0x33", f.shiftRight(outer, 32), inner)
		}
		f.store(f.merge(evenRows, "0x55", f.shiftRight(s[0], 8), f.shiftLeft(s[1], 8)), at(out).plus((2+word)*leafRow))
		f.store(f.merge(evenRows, "0x55", f.shiftRight(n[0], 8), f.shiftLeft(n[1], 8)), at(out).plus((1-word)*leafRow))
	}
}
