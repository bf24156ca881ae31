package main

import (
	"fmt"
	"sync"
)

// The sparse engine's routines: see kernel.Visits. Each 32-bit lane steps a window
// of its own, a vector to a row, so rows are transposed on the way in and out. In
// return no row is shifted up or down, and each generation has two rows fewer.

var visitRoutines = []routine{
	{"visitLife", "Visits", func(f *function) { f.visit(f.life) }},
}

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
func (f *function) visit(newCircuit func() circuit) {
	lanes := f.width / rowBytes
	list, done := f.arg("List"), f.constant(0)
	f.loop(f.arg("count"), lanes, nil, func() {
		f.joinWindows(list, f.arg("Scratch"))
		f.stepWindows(newCircuit, list)
		north, south := f.replaceSquares(list, f.arg("Scratch"))
		ones := f.broadcast(f.constant(0x0001000100010001))
		atMostOne := f.pick("VPMINUW %v, %v, %v", "VUMIN %s.H8, %s.H8, %s.H8")
		f.store(f.op(vector, atMostOne, ones, north), f.indexed(f.arg("North"), done, 1))
		f.store(f.op(vector, atMostOne, ones, south), f.indexed(f.arg("South"), done, 1))
		f.advance(list, lanes*visitBytes)
		f.advance(done, f.width)
	})
}

// square returns the square of base that a number of one of list's visits names.
func (f *function) square(base, list value, visit, number int) value {
	index := at(list).plus(visit*visitBytes + 4*number)
	if f.isa != neon {
		return f.indexed(base, f.op(scalar, fmt.Sprintf("IMUL3L $%d, %%v, %%v", squareRows*rowBytes/8), index), 8)
	}
	n := f.op(scalar, "MOVWU %v, %v", index)
	f.update("ADD %[1]v<<1, %[1]v", n)
	return f.indexed(base, n, squareRows*rowBytes/3)
}

// half returns the 16 rows of a square that a window at a corner (0 to 3) takes.
func half(square value, corner int) value {
	if corner < 2 {
		return square.plus((squareRows - halfRows) * rowBytes)
	}
	return square
}

// joinWindows is Window.Join for each lane, into the 32 vectors at cells.
func (f *function) joinWindows(list, cells value) {
	lanes, from := f.width/rowBytes, f.arg("From")
	join := func(west, east value) value { return f.op(vector, "VPBLENDW $0xaa, %v, %v, %v", east, f.load(west)) }
	if f.isa != avx2 {
		low := f.broadcast(f.constant(0x0000ffff0000ffff))
		join = func(west, east value) value { return f.choose(low, f.load(west), east) }
	}
	for top := 0; top < windowRows; top += lanes {
		corner, offset := top/halfRows*2, top%halfRows*rowBytes
		parts := make([]value, lanes)
		for lane := range parts {
			west, east := f.square(from, list, lane, corner), f.square(from, list, lane, corner+1)
			parts[lane] = join(half(west, corner).plus(offset), half(east, corner).plus(offset))
		}
		for y, row := range f.transposeLanes(parts) {
			f.store(row, at(cells).plus((top+y)*f.width))
		}
	}
}

// stepWindows steps the windows in the scratch, and moves their middles to the
// top-left corner. A generation drifts up and left by a cell, so four do that unaided.
func (f *function) stepWindows(newCircuit func() circuit, list value) {
	lanes := f.width / rowBytes
	ahead, rows := f.clone(list), f.constant(windowRows)
	f.advance(ahead, lanes*visitBytes)
	generations, stepped := f.arg("Generations"), f.newLabel("stepped")
	f.do(f.pick("CMPQ %v, $0", "CMP $0, %v"), generations)
	f.branch(f.pick("JEQ", "BEQ"), stepped)
	f.loop(generations, 1, nil, func() {
		f.prefetchSquares(ahead, lanes/windowHalo)
		f.advance(rows, -2)
		f.stepRows(newCircuit(), f.arg("Scratch"), f.clone(rows))
	})
	f.mark(stepped)

	moved := f.newLabel("moved")
	f.do(f.pick("CMPQ %v, $24", "CMP $24, %v"), rows)
	f.branch(f.pick("JEQ", "BEQ"), moved)
	margin, cells := f.negated(f.arg("Generations")), f.arg("Scratch")
	f.advance(margin, windowHalo)
	shift, down := f.shifter(margin, false), f.times(margin, f.width)
	f.loop(f.constant(squareRows), 1, nil, func() {
		f.store(shift(f.indexed(cells, down, 1)), at(cells))
		f.advance(cells, f.width)
	})
	f.mark(moved)
}

// prefetchSquares asks for the squares of the next n visits of list, and moves it past them.
func (f *function) prefetchSquares(list value, n int) {
	prefetch := func(m value, bytes int) {
		for _, offset := range []int{0, bytes - 1} {
			f.do(f.pick("PREFETCHT0 %v", "PRFM %v, PLDL1KEEP"), m.plus(offset&^7))
		}
	}
	from, to := f.arg("From"), f.arg("To")
	for visit := range n {
		for corner := range 4 {
			prefetch(half(f.square(from, list, visit, corner), corner), halfRows*rowBytes)
		}
		prefetch(f.square(to, list, visit, visitTo), squareRows*rowBytes)
	}
	f.advance(list, n*visitBytes)
}

// stepRows replaces that many rows at cells, an even number, with the next
// generation of the rows below them.
func (f *function) stepRows(start circuit, cells, rows value) {
	column := start(f.driftingRow(at(cells)), f.driftingRow(at(cells).plus(f.width)))
	f.loop(rows, 2, column.carried(), func() {
		for y := range 2 {
			f.store(column.feed(f.driftingRow(at(cells).plus((y+2)*f.width))), at(cells).plus(y*f.width))
		}
		f.advance(cells, 2*f.width)
	})
}

// driftingRow returns a row that has each cell where its west neighbour was. On
// AVX2 its sum saves a gate as kernel.addBeside does.
func (f *function) driftingRow(m value) row {
	west := f.load(m)
	cell := f.shiftRight(west, 1)
	if f.isa != avx2 {
		return f.row(west, cell, f.shiftRight(west, 2))
	}
	unlikeWest := f.xor(west, cell)
	unlikeEast := f.shiftRight(unlikeWest, 1)
	return row{
		cell: cell,
		lo:   sync.OnceValue(func() value { return f.xor(west, unlikeEast) }),
		hi:   sync.OnceValue(func() value { return f.xorAnd(cell, unlikeWest, unlikeEast) }),
	}
}

// replaceSquares is Square.Replace for each lane, from the 24 vectors at cells. It
// returns the bits that changed in any of the first 16 rows, and of the last 16.
func (f *function) replaceSquares(list, cells value) (north, south value) {
	lanes, to, halve := f.width/rowBytes, f.arg("To"), f.halver()
	include := func(all *value, more value) {
		if *all != (value{}) {
			more = f.or(*all, more)
		}
		*all = more
	}
	for top := 0; top+lanes <= squareRows; top += min(lanes, 8) {
		rows := make([]value, lanes)
		for y := range rows {
			rows[y] = halve(at(cells).plus((top + y) * f.width))
		}
		// Lanes go in order: one that repeats an earlier visit finds no change.
		for lane, part := range f.transposeLanes(rows) {
			old := f.square(to, list, lane, visitTo).plus(top * rowBytes)
			rows[lane] = f.xor(part, old)
			if f.isa == avx512 && top == 0 {
				f.do("VMOVDQU32 %y, %v", part, old) // the other eight rows are compared again
			} else {
				f.store(part, old)
			}
		}
		changed := f.orAcrossLanes(rows)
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
func (f *function) halver() func(value) value {
	if f.isa == avx2 {
		bytes := f.op(vector, "VPUNPCKLQDQ %v, %v, %v", f.broadcast(f.constant(0x0d0c0e0d09080a09)), f.broadcast(f.constant(0x0504060501000201)))
		return func(v value) value { return f.op(vector, "VPSHUFB %v, %v, %v", bytes, f.load(v)) }
	}
	low := f.broadcast(f.constant(0x0000ffff0000ffff))
	return func(v value) value {
		v = f.load(v)
		return f.choose(low, f.shiftRight(v, 8), f.shiftLeft(v, 16))
	}
}
