package routine

import "github.com/life-torus/life-torus/internal/kernel/asm"

// life returns a fixed circuit for B3/S23.
func (f builder) life() stepper {
	if f.ISA == asm.AVX512 {
		return f.ternaryLife
	}
	return f.binaryLife
}

// ternaryLife takes 6 gates a row, of which 4 have three inputs. Each of those overwrites
// a value that is no longer needed, so that none has to be copied.
func (f builder) ternaryLife(first, second row) *column {
	aboveLo, lo, aboveHi, hi := first.lo(), second.lo(), first.hi(), second.hi()
	differsAbove := f.Xor(aboveLo, lo)
	cell := second.cell
	c := &column{carried: []*value{&cell, &aboveLo, &aboveHi, &lo, &hi, &differsAbove}}
	c.feed = func(below row) value {
		differsBelow := f.Xor(lo, below.lo())
		p := f.Ternary(aboveLo, differsBelow, cell, 0x9e)
		q := f.Ternary(differsAbove, differsBelow, hi, 0x56)
		r := f.AndNot(cell, q)
		next := f.Ternary(f.Ternary(aboveHi, below.hi(), q, 0xd6), p, r, 0x0e)
		cell, differsAbove = below.cell, differsBelow
		aboveLo, aboveHi, lo, hi = lo, hi, below.lo(), below.hi()
		return next
	}
	return c
}

// shortestLife takes 5.5 gates a row, of which 5 have three inputs. It is for the rows
// of a rowPair, whose cells outlast their sums. It is the binary-banter project's circuit,
// but of four rows A B C D it is upside down for B, so that B and C share the sum of
// their low bits.
func (f builder) shortestLife(first, second row) *column {
	const carry = 0xe8
	aboveLo, lo, aboveHi, hi := first.lo(), second.lo(), first.hi(), second.hi()
	cell, west, east := second.cell, second.west, second.east
	c := &column{carried: []*value{&cell, &aboveLo, &aboveHi, &lo, &hi, &west, &east}}
	var ones, twos, later value
	odd := false
	c.feed = func(below row) value {
		far := below.lo()
		odd = !odd
		if odd {
			far, ones = aboveLo, f.Xor(lo, below.lo())
			twos = f.Ternary(west, east, below.lo(), carry)
			later = f.Ternary(below.west, below.east, lo, carry)
		}
		p := f.Ternary(far, ones, cell, 0x9e)
		q := f.Ternary(p, cell, twos, 0x5b)
		next := f.Ternary(f.Ternary(q, below.hi(), aboveHi, 0x91), p, q, 0x58)
		cell, west, east = below.cell, below.west, below.east
		aboveLo, aboveHi, lo, hi, twos = lo, hi, below.lo(), below.hi(), later
		return next
	}
	return c
}

// binaryLife takes 11.5 two-input gates a row, and 4 for the sums of a rowPair.
// Of four rows A B C D, the results for B and C share the sum of B and C. The
// order is such that two columns fit in 16 registers.
func (f builder) binaryLife(first, second row) *column {
	lo := second.lo()
	aboveHi, hi, x := first.hi(), second.hi(), f.Xor(first.lo(), lo)
	cell := second.cell
	c := &column{carried: []*value{&cell, &aboveHi, &lo, &hi, &x}}
	var p, q, r, u value
	odd := false
	c.feed = func(below row) value {
		own := cell
		cell = below.cell
		odd = !odd
		if odd {
			p, lo = f.Xor(lo, below.lo()), below.lo()
			t := f.Or(x, p)
			next := f.Or(f.Xor(x, lo), own)
			wrong := f.Xor(t, aboveHi) // which frees its register for the next aboveHi
			q, r = f.Xor(hi, below.hi()), f.And(hi, below.hi())
			next = f.AndNot(next, f.Xor(wrong, q))
			u, aboveHi = f.Xor(q, lo), below.hi()
			return f.And(next, f.Xor(f.Or(u, t), r))
		}
		x, lo = f.Xor(lo, below.lo()), below.lo()
		next := f.Xor(p, lo)
		t := f.Or(x, p)
		next = f.And(f.Or(next, own), f.Xor(f.Or(u, t), r))
		t = f.Xor(t, q)
		hi = below.hi()
		return f.AndNot(next, f.Xor(t, hi))
	}
	return c
}
