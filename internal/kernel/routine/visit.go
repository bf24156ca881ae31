package routine

import (
	"sync"

	"github.com/life-torus/life-torus/internal/kernel/asm"
)

// The sparse engine's routines: see kernel.Visits. Each 32-bit lane steps a window
// of its own, a vector to a row, so rows are transposed on the way in and out. In
// return no row is shifted up or down, and each generation has two rows fewer.

const (
	squareRows = 24
	windowHalo = 4
	windowRows = squareRows + 2*windowHalo
	halfRows   = windowRows / 2 // what a window takes of each square
	rowBytes   = 4
	visitBytes = 20 // of a kernel.Visit
	visitTo    = 4  // the place of To among its five numbers
)

// visit takes as many visits at a time as there are lanes.
func (f builder) visit(steppers ...stepper) {
	lanes := f.Width / rowBytes
	list, done := f.Arg("List"), f.Constant(0)
	f.Loop(f.Arg("count"), lanes, nil, func() {
		f.joinWindows(list, f.Arg("Scratch"))
		f.stepWindows(steppers, list)
		north, south := f.replaceSquares(list, f.Arg("Scratch"))
		ones := f.Splat(0x0001000100010001)
		f.Store(f.Min16(ones, north), f.Indexed(f.Arg("North"), done, 1))
		f.Store(f.Min16(ones, south), f.Indexed(f.Arg("South"), done, 1))
		f.Advance(list, lanes*visitBytes)
		f.Advance(done, f.Width)
	})
}

// square returns the square of base that a number of one of list's visits names.
func (f builder) square(base, list value, visit, number int) value {
	return f.Element(base, asm.At(list).Plus(visit*visitBytes+4*number), squareRows*rowBytes)
}

// half returns the 16 rows of a square that a window at a corner (0 to 3) takes.
func half(square value, corner int) value {
	if corner < 2 {
		return square.Plus((squareRows - halfRows) * rowBytes)
	}
	return square
}

// joinWindows is Window.Join for each lane, into the 32 vectors at cells.
func (f builder) joinWindows(list, cells value) {
	lanes, from := f.Width/rowBytes, f.Arg("From")
	join := f.Blender(0x0000ffff0000ffff)
	for top := 0; top < windowRows; top += lanes {
		corner, offset := top/halfRows*2, top%halfRows*rowBytes
		parts := make([]value, lanes)
		for lane := range parts {
			west, east := f.square(from, list, lane, corner), f.square(from, list, lane, corner+1)
			parts[lane] = join(half(west, corner).Plus(offset), half(east, corner).Plus(offset))
		}
		for y, row := range f.Transpose(parts) {
			f.Store(row, asm.At(cells).Plus((top+y)*f.Width))
		}
	}
}

// stepWindows steps the windows in the scratch, and moves their middles to the
// top-left corner. A generation drifts up and left by a cell, so four do that unaided.
func (f builder) stepWindows(steppers []stepper, list value) {
	lanes := f.Width / rowBytes
	ahead, rows := f.Clone(list), f.Constant(windowRows)
	f.Advance(ahead, lanes*visitBytes)
	f.eachGeneration(steppers, func(start stepper) {
		f.prefetchSquares(ahead, lanes/windowHalo)
		f.Advance(rows, -2)
		f.stepRows(start, f.Arg("Scratch"), f.Clone(rows))
	})
	f.Unless(rows, squareRows, f.finishDrift)
}

// finishDrift moves the windows as far as the generations that were not stepped would have.
func (f builder) finishDrift() {
	margin, cells := f.Negated(f.Arg("Generations")), f.Arg("Scratch")
	f.Advance(margin, windowHalo)
	shift, down := f.RightShifter(f.Broadcast(margin)), f.Times(margin, f.Width)
	f.Loop(f.Constant(squareRows), 1, nil, func() {
		f.Store(shift(f.Indexed(cells, down, 1)), asm.At(cells))
		f.Advance(cells, f.Width)
	})
}

// prefetchSquares asks for the squares of the next n visits of list, and moves it past them.
func (f builder) prefetchSquares(list value, n int) {
	prefetch := func(m value, bytes int) {
		for _, offset := range []int{0, bytes - 1} {
			f.PrefetchNear(m.Plus(offset &^ 7))
		}
	}
	from, to := f.Arg("From"), f.Arg("To")
	for visit := range n {
		for corner := range 4 {
			prefetch(half(f.square(from, list, visit, corner), corner), halfRows*rowBytes)
		}
		prefetch(f.square(to, list, visit, visitTo), squareRows*rowBytes)
	}
	f.Advance(list, n*visitBytes)
}

// stepRows replaces that many rows at cells, an even number, with the next
// generation of the rows below them.
func (f builder) stepRows(start stepper, cells, rows value) {
	column := start(f.driftingRow(asm.At(cells)), f.driftingRow(asm.At(cells).Plus(f.Width)))
	f.Loop(rows, 2, column.carried, func() {
		for y := range 2 {
			f.Store(column.feed(f.driftingRow(asm.At(cells).Plus((y+2)*f.Width))), asm.At(cells).Plus(y*f.Width))
		}
		f.Advance(cells, 2*f.Width)
	})
}

// driftingRow returns a row that has each cell where its west neighbour was. On
// AVX2 its sum saves a gate as kernel.addBeside does.
func (f builder) driftingRow(m value) row {
	west := f.Load(m)
	cell := f.ShiftRight(west, 1)
	if f.ISA != asm.AVX2 {
		return f.row(west, cell, f.ShiftRight(west, 2))
	}
	unlikeWest := f.Xor(west, cell)
	unlikeEast := f.ShiftRight(unlikeWest, 1)
	return row{
		west: west,
		cell: cell,
		east: f.ShiftRight(west, 2),
		lo:   sync.OnceValue(func() value { return f.Xor(west, unlikeEast) }),
		hi:   sync.OnceValue(func() value { return f.XorAnd(cell, unlikeWest, unlikeEast) }),
	}
}

// replaceSquares is Square.Replace for each lane, from the 24 vectors at cells. It
// returns the bits that changed in any of the first 16 rows, and of the last 16.
func (f builder) replaceSquares(list, cells value) (north, south value) {
	lanes, to, halve := f.Width/rowBytes, f.Arg("To"), f.halver()
	include := func(all *value, more value) {
		if *all != (value{}) {
			more = f.Or(*all, more)
		}
		*all = more
	}
	for top := 0; top+lanes <= squareRows; top += min(lanes, 8) {
		rows := make([]value, lanes)
		for y := range rows {
			rows[y] = halve(asm.At(cells).Plus((top + y) * f.Width))
		}
		// Lanes go in order: one that repeats an earlier visit finds no change.
		for lane, part := range f.Transpose(rows) {
			old := f.square(to, list, lane, visitTo).Plus(top * rowBytes)
			rows[lane] = f.Xor(part, old)
			if f.ISA == asm.AVX512 && top == 0 {
				f.StoreHalf(part, old) // the other eight rows are compared again
			} else {
				f.Store(part, old)
			}
		}
		changed := f.OrAcrossLanes(rows)
		if top+lanes <= halfRows {
			include(&north, changed)
		}
		if top >= squareRows-halfRows {
			include(&south, changed)
		}
	}
	return north, south
}

// halver returns Square.SetRow for each lane.
func (f builder) halver() func(value) value {
	if f.ISA == asm.AVX2 {
		bytes := f.ByteTable(0x0504060501000201, 0x0d0c0e0d09080a09)
		return func(v value) value { return f.ShuffleBytes(v, bytes) }
	}
	low := f.Splat(0x0000ffff0000ffff)
	return func(v value) value {
		v = f.Load(v)
		return f.Choose(low, f.ShiftRight(v, 8), f.ShiftLeft(v, 16))
	}
}
