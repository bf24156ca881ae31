package tiles

import (
	"time"
	"unsafe"

	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/pool"
)

// worker is a goroutine's scratch.
type worker struct {
	*torus
	job      kernel.Tile
	samplers *samplers // nil if nothing is left to chance
	counts   counts    // of the latest call
	// For counting births.
	born          kernel.Masked
	before, after []uint64
	// Of the latest call, since its start.
	began, ended, waited time.Duration
	_                    [pool.CacheLine]byte
}

func (w *worker) init(t *torus) {
	w.torus = t
	w.job = kernel.Tile{Columns: t.layout.words, Program: t.program}
	if t.events != nil {
		w.samplers = t.newSamplers()
	}
}

// round is the generations that one filling of the side halos lasts for, or fewer.
type round struct {
	position    // at its start
	number      int64
	generations int
	refill      bool // the side halos
	count       bool // the cells of its last generation
	countBirths bool
}

// advanceBodies takes through a round the part of a tile that needs no rows from below.
func (w *worker) advanceBodies(tile int, r *round) {
	l := &w.layout
	group, first, end := l.tile(tile)
	rows := l.sharedRows()
	fill := func(strip, top, bottom int) {
		if bottom >= rows {
			bottom = l.ownRows
		}
		w.fillSide(group, strip, top, bottom)
	}
	lastWithSeams := (min(rows, 2*r.generations) - 1) / l.stage * l.stage
	for stage := 0; stage == 0 || stage < rows; stage += l.stage {
		// Each halo is filled before the strip that it comes from moves on.
		if r.refill && l.across == 1 {
			fill(end-1, stage, stage+l.stage)
		}
		for strip := first; strip < end; strip++ {
			for top := stage; top == 0 || top < min(rows, stage+l.stage); top += l.window {
				if r.refill && strip < end-1 {
					fill(strip, top, top+l.window)
				}
				w.job.Ahead = w.nextToFill(tile, strip, stage, top)
				w.advanceWindow(group, strip, top, min(top+l.window, rows), r)
			}
		}
		if stage == lastWithSeams && l.tiles() > 1 {
			w.schedule.tiles[tile].seamed.Store(r.number + 1)
		}
	}
}

// nextToFill returns the address of the window whose cells advanceBodies will fetch
// next, after the one at top. It stays within the tile: a prefetch of what another
// worker is writing takes the cache line from it, which can cost a third of the speed.
func (w *worker) nextToFill(tile, strip, stage, top int) uintptr {
	l := &w.layout
	group, first, end := l.tile(tile)
	source := strip - first + 1 // of a halo, counted from the tile's first strip
	row := top + l.window
	if row == stage+l.stage {
		source++
		row = stage
	}
	row += (source + 1) / (end - first) * l.stage
	row = max(0, min(row, l.ownRows-l.window))
	block := w.block(group, first+source%(end-first), 0)
	return uintptr(unsafe.Pointer(&block[0])) + uintptr(8*row*l.rowWords())
}

// advanceWindow steps the rows from top up to bottom, as they slide upward.
func (w *worker) advanceWindow(group, strip, top, bottom int, r *round) {
	l, block := &w.layout, w.block(group, strip, 0)
	if top == 0 {
		w.saveSeam(block, 0, r)
	}
	for g := 1; g <= r.generations && bottom > 2*g; g++ {
		w.advanceRows(block, group, strip, max(0, top-2*g), bottom-2*g, g, r)
		if top <= 2*g && g < r.generations {
			w.saveSeam(block, g, r)
		}
		if 2*g < l.words { // each step prefetches two vectors for each row
			w.job.Ahead += uintptr(8 * 2 * min(l.window, l.ownRows) * l.planes * l.lanes)
		}
	}
	if r.count {
		w.counts.population += w.countRows(group, strip, max(0, top-2*r.generations), bottom-2*r.generations)
	}
}

// advanceFeet takes through a round what advanceBodies left.
func (w *worker) advanceFeet(tile int, r *round) {
	l := &w.layout
	group, first, end := l.tile(tile)
	rows := l.sharedRows()
	for strip := first; strip < end; strip++ {
		block, below := w.block(group, strip, 0), w.block((group+1)%l.down, strip, 0)
		for g := 1; g <= r.generations; g++ {
			w.joinSeams(block, below, &w.ends[group], g-1, r)
			w.advanceRows(block, group, strip, max(0, rows-2*g), l.ownRows, g, r)
		}
		if r.count {
			w.counts.population += w.countRows(group, strip, max(0, rows-2*r.generations), l.ownRows)
		}
	}
}

// advanceRows brings some of a block's rows to the round's generation g.
func (w *worker) advanceRows(block []uint64, group, strip, from, to, g int, r *round) {
	if r.countBirths {
		w.stepCountingBirths(block, group, strip, from, to, r)
	} else {
		w.stepRows(block, group, strip, from, to, g, r)
	}
}

func (w *worker) stepRows(block []uint64, group, strip, from, to, g int, r *round) {
	w.job.Cells = block[from*w.layout.rowWords():]
	w.job.Rows = to - from
	switch {
	case w.states != nil:
		w.states.Step(&w.job)
	case w.samplers == nil:
		w.kernel.Step(&w.job)
	default:
		w.stepAtRandom(group, strip, from, r)
	}
	if w.walled {
		w.clearWall(group, strip, from, to, r.x+g, r.y+g)
	}
}

// clearWall kills the last column and row of the torus, wherever they are among
// these rows and their halos while the cell (x,y) is stored first.
func (w *worker) clearWall(group, strip, from, to, x, y int) {
	l := &w.layout
	cells := w.block(group, strip, from)
	firstColumn := l.width - 1 - (x+l.stripStart(strip))%l.width
	for column := firstColumn; column < l.stripWidth(strip)+2*l.depth; column += l.width {
		wall := cells[column%l.words*l.lanes:]
		w.kernel.Splice(&kernel.Splice{
			To: wall, From: wall, Rows: (to - from) * l.planes, Columns: 1, Stride: l.words,
			Keep: ^(1 << (column / l.words)), Shift: 64,
		})
	}
	for lane := range l.lanes {
		firstRow := l.height - 1 - (y+l.bandStart(group*l.lanes+lane)+from)%l.height
		for row := firstRow; row < to-from; row += l.height {
			for word := range l.rowVectors() {
				cells[(row*l.rowVectors()+word)*l.lanes+lane] = 0
			}
		}
	}
}
