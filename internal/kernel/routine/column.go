package routine

import (
	"sync"

	"github.com/life-torus/life-torus/internal/kernel/asm"
)

// A circuit works down a column of vectors. It is fed one row at a time, and
// answers with the next generation of the row before. Every bit position is a
// separate cell, so the same circuits serve any layout.

// row is a vector of cells with their neighbours to the west and east.
type row struct {
	west, cell, east value
	// lo and hi are the two bits of west + cell + east. Each is emitted when first
	// asked for, which keeps few registers live.
	lo, hi func() value
}

func (f builder) row(west, cell, east value) row {
	r, _ := f.rowPair(west, cell, east, value{})
	return r
}

// rowPair returns the rows of the middle two of four adjacent vectors, which
// share the sum of those two. An operand left in memory is read at every use.
func (f builder) rowPair(v0, v1, v2, v3 value) (left, right row) {
	middle := sync.OnceValue(func() value { return f.Load(v1) })
	differ := sync.OnceValue(func() value { return f.Xor(middle(), v2) })
	both := sync.OnceValue(func() value { return f.And(middle(), v2) })
	alone := f.ISA == asm.AVX512 && v3 == value{}
	sum := func(r row, outer value) row {
		r.lo = sync.OnceValue(func() value {
			switch {
			case alone:
				return f.Ternary(outer, v1, v2, 0x96)
			case f.ISA == asm.AVX2:
				differ()
				both() // now, so that v1 and v2 can be forgotten
			}
			return f.Xor(differ(), outer)
		})
		r.hi = sync.OnceValue(func() value {
			switch {
			case alone:
				// From lo in place of outer, so that lo can overwrite outer.
				return f.Ternary(r.lo(), v1, v2, 0x8e)
			case f.ISA == asm.AVX2:
				return f.OrAnd(both(), differ(), outer)
			}
			return f.Choose(differ(), outer, middle())
		})
		return r
	}
	left = sum(row{west: v0, cell: v1, east: v2}, v0)
	right = sum(row{west: v1, cell: v2, east: v3}, v3)
	return left, right
}

// summedRow is row, with its sums emitted at once.
func (f builder) summedRow(west, cell, east value) row {
	r := f.row(west, cell, east)
	r.lo()
	r.hi()
	return r
}

// column is a circuit part of the way down its column.
type column struct {
	// feed takes the next row, and returns the next generation of the one before it.
	feed func(below row) value
	// carried is what a loop has to keep, if it feeds an even number of rows.
	carried []*value
}

// stepper starts a column from its first two rows.
type stepper func(first, second row) *column

// eachGeneration emits a loop that runs as often as the job's Generations say. They
// take turns at steppers, which are one or two.
func (f builder) eachGeneration(steppers []stepper, body func(stepper)) {
	count := f.Arg("Generations")
	f.Advance(count, 1)
	f.UnrolledLoop(len(steppers), count, 1, nil, func(i int) { body(steppers[i]) }, func(int) {})
}
