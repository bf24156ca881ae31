package main

import (
	"fmt"
	"sync"
)

// The dense engine's routines. Their jobs, in package kernel, say what they do.

var tileRoutines = []routine{
	{"tileLife", "Tile", func(f *function) { f.stepTile(f.life(), []int{0, 1}) }},
	{"splice", "Splice", (*function).splice},
	{"count", "Count", (*function).count},
}

// stepTile walks along each pair of rows. Each of passes is a walk that computes
// those of the two. The circuits do not mind being turned sideways.
func (f *function) stepTile(start circuit, passes ...[]int) {
	top, columns, ahead := f.arg("Cells"), f.arg("Columns"), f.arg("Ahead")
	stride := f.times(columns, f.width)
	var ghosts value
	if f.isa == avx2 {
		ghosts = f.argAddress("ghosts")
		f.advance(ghosts, f.width-1)
		f.update(fmt.Sprintf("ANDQ $%d, %%v", -f.width), ghosts)
	}
	f.loop(f.arg("Rows"), 2, nil, func() {
		for line := 0; line < 4*f.width; line += 64 {
			f.prefetch(at(ahead).plus(line))
		}
		f.advance(ahead, 4*f.width)
		for _, sides := range passes {
			w := walk{function: f, sides: sides, ghosts: ghosts}
			w.rows[0] = f.clone(top)
			for y := 1; y < len(w.rows); y++ {
				w.rows[y] = f.sum(w.rows[y-1], stride)
			}
			w.step(start, f.clone(columns))
		}
		f.advanceBy(top, stride, 2)
	})
}

// walk goes along four rows, and writes its results over the first two.
type walk struct {
	*function
	rows   [4]value
	sides  []int // which of the two
	ghosts value // AVX2 has no registers to spare for them
	saved  int
}

// read returns the sums of a column.
func (w *walk) read(x int) (sums [2]row) {
	var v [4]value
	for y := range v {
		v[y] = w.cell(x, y)
	}
	// AVX2 has too few registers to hold the cells, or at times any input.
	for y := w.sides[0]; y < w.sides[0]+len(w.sides)+2; y++ {
		if w.isa != avx2 || y == 1 || y == 2 || (y == 0 && (x < 2 || x%2 == 0)) {
			v[y] = w.load(v[y])
		}
	}
	sums[0], sums[1] = w.rowPair(v[0], v[1], v[2], v[3])
	if w.isa == avx2 {
		sums[0].cell, sums[1].cell = w.cell(x, 1), w.cell(x, 2)
	}
	return sums
}

func (w *walk) cell(x, y int) value { return at(w.rows[y]).plus(x * w.width) }

// ghost returns what v becomes in the two columns that follow the last.
func (w *walk) ghost(v value) value {
	v = w.shiftRight(v, 1)
	if w.isa != avx2 {
		return v
	}
	home := at(w.ghosts).plus(w.saved * w.width)
	w.saved++
	w.store(v, home)
	return home
}

func (w *walk) step(start circuit, count value) {
	var first [2][2]row
	var lo, hi [2][2]value
	var cells, outer [2]value
	for x := range first {
		first[x] = w.read(x)
		for _, side := range w.sides {
			r := first[x][side]
			lo[x][side], hi[x][side] = w.ghost(r.lo()), w.ghost(r.hi())
			if x == 0 {
				cells[side] = w.ghost(r.cell)
				if w.isa == avx512 {
					outer[side] = w.ghost([2]value{r.west, r.east}[side])
				}
			}
		}
	}
	var columns [2]*column
	var carried []*value
	for _, side := range w.sides {
		columns[side] = start(first[0][side], first[1][side])
		carried = append(carried, columns[side].carried()...)
	}
	feed := func(x int, sums [2]row) {
		for _, side := range w.sides {
			if w.isa == avx2 && x%2 == 0 {
				columns[side].cell = w.cell(x-1, side+1)
			}
			w.store(columns[side].feed(sums[side]), w.cell(x-2, side))
		}
	}
	copies := 1
	if len(w.sides) == 2 {
		copies = 3 // after which no value has to change registers
	}
	w.unrolledLoop(copies, count, 2, carried, func(i int) {
		feed(2*i+2, w.read(2*i+2))
		feed(2*i+3, w.read(2*i+3))
		if i == copies-1 {
			for _, row := range w.rows {
				w.advance(row, 2*copies*w.width)
			}
		}
	}, func(i int) {
		loaded := func(v value) func() value { return sync.OnceValue(func() value { return w.load(v) }) }
		for x := range 2 {
			// The second's cells go only into results that are never used.
			var sums [2]row
			for _, side := range w.sides {
				sums[side] = row{west: outer[side], cell: cells[side], east: cells[1-side], paired: true, lo: loaded(lo[x][side]), hi: loaded(hi[x][side])}
			}
			if w.isa == avx512 && x == 0 && len(w.sides) == 2 { // which holds four registers fewer
				sums[0], sums[1] = w.rowPair(outer[0], cells[0], cells[1], outer[1])
			}
			feed(2*i+2+x, sums)
		}
	})
}

// eachVector emits two loops over the job's Rows and Columns. body gets the
// vector's place after each of starts, and endRow runs after each row.
func (f *function) eachVector(starts []value, carried []*value, body func(places []value), endRow func()) {
	stride, columns := f.times(f.arg("Stride"), f.width), f.times(f.arg("Columns"), f.width)
	for _, start := range starts {
		f.advance(start, -f.width)
	}
	f.loop(f.arg("Rows"), 1, carried, func() {
		offset := f.clone(columns)
		f.loop(offset, f.width, carried, func() {
			var places []value
			for _, start := range starts {
				places = append(places, f.indexed(start, offset, 1))
			}
			body(places)
		})
		endRow()
		for _, start := range starts {
			f.advanceBy(start, stride, 1)
		}
	})
}

func (f *function) splice() {
	keep, shift := f.broadcast(f.arg("Keep")), f.shifter(f.arg("Shift"), true)
	f.eachVector([]value{f.arg("To"), f.arg("From")}, nil, func(places []value) {
		f.store(f.orAnd(shift(places[1]), places[0], keep), places[0])
	}, func() {})
}

func (f *function) count() {
	mask := f.broadcast(f.arg("Mask"))
	zero := f.zero()
	bytes, total := f.zero(), f.zero()
	countBytes := f.byteCounter(mask)
	f.eachVector([]value{f.arg("Cells")}, []*value{&bytes, &total}, func(places []value) {
		bytes = f.addBytes(bytes, countBytes(places[0]))
	}, func() {
		if f.isa == neon {
			for _, size := range []int{0, 1, 2} {
				bytes = f.op(vector, fmt.Sprintf("WORD $(%#x | %%d<<5 | %%d) // UADDLP", 0x6e202800|size<<22), bytes)
			}
		} else {
			bytes = f.op(vector, "VPSADBW %v, %v, %v", zero, bytes)
		}
		total, bytes = f.add(total, bytes), f.zero()
	})
	f.store(total, at(f.argAddress("Lanes")))
}

func (f *function) addBytes(a, b value) value {
	return f.commutative("VPADDB %v, %v, %v", "VPADDB %v, %v, %v", "VADD %v, %v, %v", a, b)
}

// byteCounter returns a count of the bits in each byte of a vector, under mask.
func (f *function) byteCounter(mask value) func(value) value {
	if f.isa == neon {
		return func(v value) value { return f.op(vector, "VCNT %v, %v", f.and(v, mask)) }
	}
	// Each half of a byte looks its count up in a table of 16.
	table := f.op(vector, "VPUNPCKLQDQ %v, %v, %v", f.broadcast(f.constant(0x0403030203020201)), f.broadcast(f.constant(0x0302020102010100)))
	nibbles := f.broadcast(f.constant(0x0f0f0f0f0f0f0f0f))
	lowMask, highMask := f.and(mask, nibbles), f.and(f.shiftRight(mask, 4), nibbles)
	return func(v value) value {
		v = f.load(v)
		low := f.op(vector, "VPSHUFB %v, %v, %v", f.and(v, lowMask), table)
		high := f.op(vector, "VPSHUFB %v, %v, %v", f.and(f.shiftRight(v, 4), highMask), table)
		return f.addBytes(low, high)
	}
}
