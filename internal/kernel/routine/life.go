package routine

import (
	"sync"

	"github.com/life-torus/life-torus/internal/kernel/asm"
)

// life returns the hand-made circuit for B3/S23.
func (f builder) life() stepper {
	if f.ISA == asm.AVX512 {
		return f.ternaryLife
	}
	return f.binaryLife
}

// ternaryLife takes 5.5 gates a row, and 2.5 for the sums of a rowPair. It is the
// binary-banter project's circuit, with two changes. Of four rows A B C D, it is
// upside down for B, so that B and C share the sum of their low bits. And it has
// two-input gates wherever a three-input one, which overwrites an input, would
// need a copy.
func (f builder) ternaryLife(first, second row) *column {
	// A row's flanks give the carry from adding its west and east to a third bit.
	var flanks [2]value
	carry := uint8(0xe8)
	read := func(r row) (lo value, hi func() value) {
		if r.paired {
			flanks = [2]value{r.west, r.east}
			return r.lo(), r.hi
		}
		differ := f.Xor(r.west, r.east)
		flanks, carry = [2]value{r.east, differ}, 0xb8
		return f.Xor(differ, r.cell), sync.OnceValue(func() value { return f.Choose(differ, r.cell, r.west) })
	}
	aboveLo, firstHi := read(first)
	lo, secondHi := read(second)
	aboveHi, hi := firstHi(), secondHi()
	cell := second.cell
	c := &column{carried: []*value{&cell, &aboveLo, &aboveHi, &lo, &hi, &flanks[0], &flanks[1]}}
	var ones, twos, later value
	odd := false
	c.feed = func(below row) value {
		own := cell
		cell = below.cell
		ownFlanks := flanks
		belowLo, belowHi := read(below)
		far := belowLo
		odd = !odd
		if odd {
			far, ones = aboveLo, f.Xor(lo, belowLo)
			twos = f.Ternary(ownFlanks[0], ownFlanks[1], belowLo, carry)
			later = f.Ternary(flanks[0], flanks[1], lo, carry)
		}
		p := f.Ternary(far, ones, own, 0x9e)
		q := f.Ternary(p, own, twos, 0x5b)
		next := f.Ternary(f.Ternary(q, belowHi(), aboveHi, 0x91), p, q, 0x58)
		aboveLo, aboveHi, lo, hi, twos = lo, hi, belowLo, belowHi(), later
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
