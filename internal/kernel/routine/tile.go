package routine

import (
	"github.com/life-torus/life-torus/internal/kernel/asm"
)

// The dense engine's steps: see kernel.Tile. They walk along rows, so their circuits
// lie on their side: a circuit's row is a column of the tile, with its west at the top.
//
// A row's last two results need the first two columns again, shifted. Those are
// called ghosts, and are made at the start, before the columns are overwritten.

// eachBand emits a loop over the tile that takes height rows at a time. body gets a
// pointer to each of those and of the two below, and the number of columns.
func (f builder) eachBand(height int, body func(rows []value, columns value)) {
	top, columns, ahead := f.Arg("Cells"), f.Arg("Columns"), f.Arg("Ahead")
	stride := f.Times(columns, f.Width)
	f.Loop(f.Arg("Rows"), height, nil, func() {
		for line := 0; line < 2*height*f.Width; line += 64 {
			f.PrefetchFar(asm.At(ahead).Plus(line))
		}
		f.Advance(ahead, 2*height*f.Width)
		rows := []value{f.Clone(top)}
		for y := range height + 1 {
			rows = append(rows, f.Sum(rows[y], stride))
		}
		body(rows, f.Clone(columns))
		f.AdvanceBy(top, stride, height)
	})
}

// stepTile steps a row at a time, by any circuit.
func (f builder) stepTile(start stepper) {
	f.eachBand(1, func(rows []value, columns value) {
		cell := func(x, y int) value { return asm.At(rows[y]).Plus(x * f.Width) }
		read := func(x int) row { return row{west: cell(x, 0), cell: cell(x, 1), east: cell(x, 2)} }
		var ghosts [2]row
		for x := range ghosts {
			ghosts[x] = f.ghostRow(read(x))
		}
		column := start(read(0), read(1))
		f.UnrolledLoop(1, columns, 2, column.carried, func(int) {
			for x := range 2 {
				f.Store(column.feed(read(x+2)), cell(x, 0))
			}
			for _, p := range rows {
				f.Advance(p, 2*f.Width)
			}
		}, func(int) {
			for x, ghost := range ghosts {
				f.Store(column.feed(ghost), cell(x, 0))
			}
		})
	})
}

func (f builder) ghostRow(r row) row {
	return row{west: f.ShiftRight(r.west, 1), cell: f.ShiftRight(r.cell, 1), east: f.ShiftRight(r.east, 1)}
}

// LifeCircuit says how AVX-512 steps a tile under Life.
type LifeCircuit int

const (
	// Shortest takes 8 gates for each vector, with the sums.
	Shortest LifeCircuit = iota
	// FewerTernaries takes 8.5, but only 5 of them have three inputs, and not 6.
	FewerTernaries
)

func (f builder) stepLifeTile() {
	if f.ISA != asm.AVX512 {
		f.stepRowPairs(f.life())
		return
	}
	f.Unless(f.Arg("circuit"), int(Shortest), func() { f.stepRowPairs(f.ternaryLife) })
	f.Unless(f.Arg("circuit"), int(FewerTernaries), func() { f.stepRowPairs(f.shortestLife) })
}

// stepRowPairs steps two rows at a time, which share a sum. What it loads when is
// arranged so that AVX2's 16 registers suffice.
func (f builder) stepRowPairs(start stepper) {
	var ghosts value
	if f.ISA == asm.AVX2 {
		ghosts = f.ArgAddress("ghosts")
		f.AlignUp(ghosts)
	}
	f.eachBand(2, func(rows []value, columns value) {
		w := lifeWalk{builder: f, rows: rows, ghosts: asm.At(ghosts)}
		w.step(start, columns)
	})
}

// lifeWalk goes along four rows, and writes its results over the first two.
type lifeWalk struct {
	builder
	rows   []value
	ghosts value // memory for the next one, since AVX2 has no registers to spare
}

func (w *lifeWalk) cell(x, y int) value { return asm.At(w.rows[y]).Plus(x * w.Width) }

// read returns the upper and lower three cells of a column.
func (w *lifeWalk) read(x int) (pair [2]row) {
	var v [4]value
	for y := range v {
		v[y] = w.cell(x, y)
		if w.ISA != asm.AVX2 {
			v[y] = w.Load(v[y])
		}
	}
	pair[0], pair[1] = w.rowPair(v[0], v[1], v[2], v[3])
	if w.ISA == asm.AVX2 {
		pair[0].cell, pair[1].cell = w.cell(x, 1), w.cell(x, 2)
	}
	return pair
}

func (w *lifeWalk) ghost(v value) value {
	v = w.ShiftRight(v, 1)
	if w.ISA != asm.AVX2 {
		return v
	}
	home := w.ghosts
	w.ghosts = home.Plus(w.Width)
	w.Store(v, home)
	return home
}

func (w *lifeWalk) step(start stepper, count value) {
	var first [2][2]row
	var lo, hi [2][2]value
	var cells, outer [2]value
	for x := range first {
		first[x] = w.read(x)
		for side, r := range first[x] {
			lo[x][side] = w.ghost(r.lo())
			hi[x][side] = w.ghost(r.hi())
			if x == 0 {
				cells[side] = w.ghost(r.cell)
			}
			if x == 0 && w.ISA == asm.AVX512 {
				outer[side] = w.ghost([2]value{r.west, r.east}[side])
			}
		}
	}
	readGhost := func(x int) (pair [2]row) {
		if w.ISA == asm.AVX512 && x == 0 { // which holds four registers fewer
			pair[0], pair[1] = w.rowPair(outer[0], cells[0], cells[1], outer[1])
			return pair
		}
		stored := func(v value) func() value { return func() value { return v } }
		for side := range pair {
			// The second's cells go only into results that are never used.
			pair[side] = row{
				west: outer[side], cell: cells[side], east: cells[1-side],
				lo: stored(lo[x][side]), hi: stored(hi[x][side]),
			}
		}
		return pair
	}

	upper, lower := start(first[0][0], first[1][0]), start(first[0][1], first[1][1])
	feed := func(x int, pair [2]row) {
		w.Store(upper.feed(pair[0]), w.cell(x-2, 0))
		w.Store(lower.feed(pair[1]), w.cell(x-2, 1))
	}
	const copies = 3 // after which no value has to change registers
	w.UnrolledLoop(copies, count, 2, append(upper.carried, lower.carried...), func(i int) {
		feed(2*i+2, w.read(2*i+2))
		feed(2*i+3, w.read(2*i+3))
		if i == copies-1 {
			for _, p := range w.rows {
				w.Advance(p, 2*copies*w.Width)
			}
		}
	}, func(i int) {
		feed(2*i+2, readGhost(0))
		feed(2*i+3, readGhost(1))
	})
}
