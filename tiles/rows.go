package tiles

import (
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/internal/sys/pool"
)

// load fills a new engine.
func (e *Engine) load(cells board.Cells) {
	width, height := view{e}.Size()
	rows, ok := dense.Offered(cells, width, height)
	if !ok {
		dense.EachLiveRow(cells, width, height, e.storeRow)
		return
	}
	if dense.IsDisposable(rows) {
		memory.HugePages(e.cells, false)
		defer memory.HugePages(e.cells, true)
	}
	// A worker takes the same rows of all the bands that share its vectors. Between
	// batches a source that is no longer needed can shrink.
	l := &e.layout
	batch := max(1, (1<<20)/width)
	const costInGenerations = 10
	team := e.team(costInGenerations)
	pool.Run(team, func(i int) {
		row := make([]uint64, dense.Stride(width))
		for tile := i; tile < l.tiles(); tile += team {
			group, part := tile/l.across, tile%l.across
			for top, end := part*l.ownRows/l.across, (part+1)*l.ownRows/l.across; top < end; top += batch {
				for band := group * l.lanes; band < (group+1)*l.lanes; band++ {
					first := l.bandStart(band) + top
					last := min(first+min(batch, end-top), l.bandStart(band+1), height)
					for y := first; y < last; y++ {
						rows.ReadRow(y, row)
						e.storeRow(y, row)
					}
					dense.Dispose(rows, max(first-batch, l.bandStart(band)+part*l.ownRows/l.across), last) // with the page that the last batch left
				}
			}
		}
	})
}

// locate returns where the board's row y is stored.
func (e *Engine) locate(y int) (band, row int) {
	l := &e.layout
	y = (y + l.height - e.position.y) % l.height
	band = l.bandOf(y)
	return band, y - l.bandStart(band)
}

// piece is n cells that start at one column of the board and another of a strip.
type piece struct{ board, strip, n int }

// pieces returns a strip's cells before and after the place where the torus
// wraps. Either may be empty, and neither includes the wall.
func (e *Engine) pieces(strip int) [2]piece {
	l := &e.layout
	x, n := l.stripStart(strip)+e.position.x, l.stripWidth(strip)
	if x >= l.width {
		x -= l.width
	}
	return [2]piece{{x, 0, min(n, int(e.board.Width)-x)}, {0, l.width - x, x + n - l.width}}
}

// Rows are converted a vector at a time, each lane taking another strip.

func (e *Engine) storeRow(y int, cells []uint64) {
	l, weave := &e.layout, e.weaves.Get().(*kernel.Weave)
	band, row := e.locate(y)
	for first := 0; first < l.strips; first += l.lanes {
		lanes := min(l.lanes, l.strips-first)
		for lane := range lanes {
			var plain [kernel.MaxCountColumns]uint64
			for _, p := range e.pieces(first + lane) {
				dense.OrBits(plain[:], p.strip, cells, p.board, p.n)
			}
			copyWords(weave.Plain[lane:], l.lanes, plain[:], 1, l.words)
		}
		e.kernel.Interleave(weave)
		for lane := range lanes {
			copyWords(e.lane(band, first+lane, row), l.lanes, weave.Woven[lane:], l.lanes, l.words)
		}
	}
	e.weaves.Put(weave)
}

func (e *Engine) readRow(y int, cells []uint64) {
	clear(cells)
	l, weave := &e.layout, e.weaves.Get().(*kernel.Weave)
	band, row := e.locate(y)
	for first := 0; first < l.strips; first += l.lanes {
		lanes := min(l.lanes, l.strips-first)
		for lane := range lanes {
			copyWords(weave.Woven[lane:], l.lanes, e.lane(band, first+lane, row), l.lanes, l.words)
		}
		e.kernel.Deinterleave(weave)
		for lane := range lanes {
			var plain [kernel.MaxCountColumns]uint64
			copyWords(plain[:], 1, weave.Plain[lane:], l.lanes, l.words)
			for _, p := range e.pieces(first + lane) {
				dense.OrBits(cells, p.board, plain[:], p.strip, p.n)
			}
		}
	}
	e.weaves.Put(weave)
}

// copyWords copies an even number of words that lie a step apart in each slice.
func copyWords(to []uint64, toStep int, from []uint64, fromStep, n int) {
	for i, j := 0, 0; n > 0; i, j, n = i+2*toStep, j+2*fromStep, n-2 {
		to[i], to[i+toStep] = from[j], from[j+fromStep]
	}
}
