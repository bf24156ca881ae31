package tiles

import (
	"context"
	"sync/atomic"
	"unsafe"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/pool"
)

// stepping is what the workers of one Step share.
type stepping struct {
	ctx     context.Context
	start   position
	n       int64
	team    int
	barrier *pool.Barrier
	// stopAt is the generation at which all stop, or 0. It is a generation, not a
	// flag, since a worker may read it a round later than another.
	stopAt atomic.Int64
	count  bool // the last generation's cells
}

// worker is a goroutine's scratch.
type worker struct {
	*Engine
	job        kernel.Tile
	population int64     // counted in the latest Step
	_          [128]byte // keeps neighbours' jobs out of its cache lines
}

func newWorker(e *Engine) worker {
	return worker{Engine: e, job: kernel.Tile{Columns: e.layout.words, Masks: e.masks}}
}

// round is some generations, and one meeting of the workers.
type round struct {
	position
	number      int
	generations int
	refill      bool // the side halos
	count       bool
}

// step is the part of a Step that falls to worker i.
func (w *worker) step(s *stepping, i int) (p position, done int64) {
	l := &w.layout
	eachTile := func(do func(tile int)) {
		for tile := i; tile < l.tiles(); tile += s.team {
			do(tile)
		}
	}
	p, w.population = s.start, 0
	for number := 0; ; number++ {
		r := round{position: p, number: number, generations: int(min(s.n-done, int64(l.depth)))}
		if r.generations > r.fresh {
			if l.across > 1 {
				s.barrier.Wait()
				eachTile(w.exchangeSides)
				s.barrier.Wait()
			}
			r.fresh, r.refill = l.depth, true
		}
		done += int64(r.generations)
		r.count = s.count && done == s.n
		eachTile(func(tile int) { w.advanceBodies(tile, &r) })
		if i == 0 && s.ctx.Err() != nil {
			s.stopAt.CompareAndSwap(0, done)
		}
		s.barrier.Wait()
		eachTile(func(tile int) { w.advanceFeet(tile, &r) })
		p = position{(p.x + r.generations) % l.width, (p.y + r.generations) % l.height, r.fresh - r.generations}
		if done == s.n || done == s.stopAt.Load() {
			return p, done
		}
	}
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
				// Fetch the window that fill will touch next.
				later, row := strip-first+1, top+l.window
				if row == stage+l.stage {
					later, row = later+1, stage
				}
				row += (later + 1) / (end - first) * l.stage
				w.job.Ahead = uintptr(unsafe.Pointer(&w.block(group, first+later%(end-first), 0)[0])) + uintptr(8*row*l.rowWords())
				w.advanceWindow(group, strip, top, min(top+l.window, rows), r)
			}
		}
	}
}

// advanceWindow steps the rows from top up to bottom, as they slide upward.
func (w *worker) advanceWindow(group, strip, top, bottom int, r *round) {
	l, block := &w.layout, w.block(group, strip, 0)
	if top == 0 {
		w.saveSeam(block, 0, r)
	}
	for g := 1; g <= r.generations && bottom > 2*g; g++ {
		w.stepRows(block, group, strip, max(0, top-2*g), bottom-2*g, g, r)
		if top <= 2*g && g < r.generations {
			w.saveSeam(block, g, r)
		}
		if 2*g < l.words {
			w.job.Ahead += uintptr(8 * 2 * l.window * l.lanes)
		}
	}
	if r.count {
		w.population += w.countRows(group, strip, max(0, top-2*r.generations), bottom-2*r.generations)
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
			w.stepRows(block, group, strip, max(0, rows-2*g), l.ownRows, g, r)
		}
		if r.count {
			w.population += w.countRows(group, strip, max(0, rows-2*r.generations), l.ownRows)
		}
	}
}

// stepRows brings some of a block's rows to the round's generation g.
func (w *worker) stepRows(block []uint64, group, strip, from, to, g int, r *round) {
	w.job.Cells, w.job.Rows = block[from*w.layout.rowWords():], to-from
	w.kernel.Step(&w.job)
	if w.board.Kind == board.Plane {
		w.clearWall(group, strip, from, to, r.x+g, r.y+g)
	}
}

// clearWall kills the last column and row of the torus, wherever they are among
// these rows and their halos while the cell (x,y) is stored first.
func (w *worker) clearWall(group, strip, from, to, x, y int) {
	l := &w.layout
	cells := w.block(group, strip, from)
	for column := l.width - 1 - (x+l.stripStart(strip))%l.width; column < l.stripWidth(strip)+2*l.depth; column += l.width {
		wall := cells[column%l.words*l.lanes:]
		w.kernel.Splice(&kernel.Splice{
			To: wall, From: wall, Rows: to - from, Columns: 1, Stride: l.words, Keep: ^(1 << (column / l.words)), Shift: 64,
		})
	}
	for lane := range l.lanes {
		for row := l.height - 1 - (y+l.bandStart(group*l.lanes+lane)+from)%l.height; row < to-from; row += l.height {
			for word := range l.words {
				cells[(row*l.words+word)*l.lanes+lane] = 0
			}
		}
	}
}
