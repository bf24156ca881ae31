package main

import "sync"

// A circuit works down a column of vectors. It is fed one row at a time, and
// answers with the next generation of the row before. Every bit position is a
// separate cell, so the same circuits serve any layout.

// row is a vector of cells with their neighbours to the west and east.
type row struct {
	west, cell, east value
	paired           bool // it shares a sum with the row beside it
	// lo and hi are the two bits of west + cell + east. Each is emitted when first
	// asked for, which keeps few registers live.
	lo, hi func() value
}

func (f *function) row(west, cell, east value) row {
	r, _ := f.rowPair(west, cell, east, value{})
	return r
}

// rowPair returns the rows of the middle two of four adjacent vectors, which
// share the sum of those two. An operand left in memory is read at every use.
func (f *function) rowPair(v0, v1, v2, v3 value) (left, right row) {
	middle := sync.OnceValue(func() value { return f.load(v1) })
	differ := sync.OnceValue(func() value { return f.xor(middle(), v2) })
	both := sync.OnceValue(func() value { return f.and(middle(), v2) })
	alone := f.isa == avx512 && v3 == value{}
	sum := func(r row, outer value) row {
		r.lo = sync.OnceValue(func() value {
			switch {
			case alone:
				return f.ternary(outer, v1, v2, 0x96)
			case f.isa == avx2:
				differ()
				both() // now, so that v1 and v2 can be forgotten
			}
			return f.xor(differ(), outer)
		})
		r.hi = sync.OnceValue(func() value {
			switch {
			case alone:
				// From lo in place of outer, so that lo can overwrite outer.
				return f.ternary(r.lo(), v1, v2, 0x8e)
			case f.isa == avx2:
				return f.orAnd(both(), differ(), outer)
			}
			return f.choose(differ(), outer, middle())
		})
		return r
	}
	return sum(row{west: v0, cell: v1, east: v2, paired: !alone}, v0), sum(row{west: v1, cell: v2, east: v3, paired: true}, v3)
}

// column is a circuit part of the way down its column.
type column struct {
	// cell is the row that the next feed answers for. It may be in memory.
	cell value
	// state is what else is remembered, after an even number of feeds.
	state []*value
	step  func(below row) value
}

// feed takes the next row, and returns the next generation of the one before it.
func (c *column) feed(below row) value {
	next := c.step(below)
	c.cell = below.cell
	return next
}

// carried returns the registers for a loop that feeds an even number of rows.
func (c *column) carried() []*value {
	if c.cell.class == memory {
		return c.state
	}
	return append(c.state, &c.cell)
}

// circuit starts a column from its first two rows.
type circuit func(first, second row) *column

// life returns the circuit for B3/S23.
func (f *function) life() circuit {
	if f.isa == avx512 {
		return f.ternaryLife
	}
	return f.binaryLife
}

// ternaryLife takes 5.5 gates a row, and 2.5 for the sums of a rowPair. It is the
// binary-banter project's circuit, with two changes. Of four rows A B C D, it is
// upside down for B, so that B and C share the sum of their low bits. And it has
// two-input gates wherever a three-input one, which overwrites an input, would
// need a copy.
func (f *function) ternaryLife(first, second row) *column {
	// A row's flanks give the carry from adding its west and east to a third bit.
	var flanks [2]value
	carry := uint8(0xe8)
	read := func(r row) (lo value, hi func() value) {
		if r.paired {
			flanks = [2]value{r.west, r.east}
			return r.lo(), r.hi
		}
		differ := f.xor(r.west, r.east)
		flanks, carry = [2]value{r.east, differ}, 0xb8
		return f.xor(differ, r.cell), sync.OnceValue(func() value { return f.choose(differ, r.cell, r.west) })
	}
	aboveLo, firstHi := read(first)
	lo, secondHi := read(second)
	aboveHi, hi := firstHi(), secondHi()
	c := &column{cell: second.cell, state: []*value{&aboveLo, &aboveHi, &lo, &hi, &flanks[0], &flanks[1]}}
	var ones, twos, later value
	odd := false
	c.step = func(below row) value {
		own := flanks
		belowLo, belowHi := read(below)
		far := belowLo
		if odd = !odd; odd {
			far, ones = aboveLo, f.xor(lo, belowLo)
			twos = f.ternary(own[0], own[1], belowLo, carry)
			later = f.ternary(flanks[0], flanks[1], lo, carry)
		}
		p := f.ternary(far, ones, c.cell, 0x9e)
		q := f.ternary(p, c.cell, twos, 0x5b)
		next := f.ternary(f.ternary(q, belowHi(), aboveHi, 0x91), p, q, 0x58)
		aboveLo, aboveHi, lo, hi, twos = lo, hi, belowLo, belowHi(), later
		return next
	}
	return c
}

// binaryLife takes 11.5 two-input gates a row, and 4 for the sums of a rowPair.
// Of four rows A B C D, the results for B and C share the sum of B and C. The
// order is such that two columns fit in 16 registers.
func (f *function) binaryLife(first, second row) *column {
	lo := second.lo()
	aboveHi, hi, x := first.hi(), second.hi(), f.xor(first.lo(), lo)
	c := &column{cell: second.cell, state: []*value{&aboveHi, &lo, &hi, &x}}
	var p, q, r, u value
	odd := false
	c.step = func(below row) value {
		if odd = !odd; odd {
			p, lo = f.xor(lo, below.lo()), below.lo()
			t := f.or(x, p)
			next := f.or(f.xor(x, lo), c.cell)
			wrong := f.xor(t, aboveHi) // which frees its register for the next aboveHi
			q, r = f.xor(hi, below.hi()), f.and(hi, below.hi())
			next = f.andNot(next, f.xor(wrong, q))
			u, aboveHi = f.xor(q, lo), below.hi()
			return f.and(next, f.xor(f.or(u, t), r))
		}
		x, lo = f.xor(lo, below.lo()), below.lo()
		next := f.xor(p, lo)
		t := f.or(x, p)
		next = f.and(f.or(next, c.cell), f.xor(f.or(u, t), r))
		t = f.xor(t, q)
		hi = below.hi()
		return f.andNot(next, f.xor(t, hi))
	}
	return c
}
