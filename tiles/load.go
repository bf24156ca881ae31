package tiles

import (
	"os"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// loadCost is that of loading a board, in generations.
const loadCost = 10

// load fills a new engine.
func (e *Engine) load(cells board.Cells) {
	width, height := view{e}.Size()
	rows, ok := dense.Offered(cells, width, height)
	if ok && dense.IsDisposable(rows) {
		// The engine's pages are taken only as the source's are given back.
		memory.HugePages(e.torus.cells, false)
		defer memory.HugePages(e.torus.cells, true)
	} else if e.torus.layout.workers > 1 {
		e.torus.eachTile(loadCost, e.torus.touch)
	}
	if ok {
		e.torus.eachTile(loadCost, func(tile int) { e.loadTile(tile, rows) })
	} else {
		dense.EachLiveRow(cells, width, height, e.storeRow)
	}
}

// touch writes to each of a new tile's pages, since a system with several memory
// nodes puts a page beside the worker that does so first.
func (t *torus) touch(tile int) {
	group, first, end := t.layout.tile(tile)
	for strip := first; strip < end; strip++ {
		block := t.block(group, strip, 0)
		for i := 0; i < len(block); i += os.Getpagesize() / 8 {
			block[i] = 0
		}
	}
}

// loadTile loads whole rows: the tiles of a row of blocks each take the same part of
// all its bands. Between batches a source that is no longer needed can shrink.
func (e *Engine) loadTile(tile int, rows dense.Rows) {
	l := &e.torus.layout
	width, height := rows.Size()
	batch := max(1, (1<<20)/width)
	row := make([]uint64, dense.Stride(width))
	group, part := tile/l.across, tile%l.across
	start, end := part*l.ownRows/l.across, (part+1)*l.ownRows/l.across
	for top := start; top < end; top += batch {
		for band := group * l.lanes; band < (group+1)*l.lanes; band++ {
			first := l.bandStart(band) + top
			last := min(first+min(batch, end-top), l.bandStart(band+1), height)
			for y := first; y < last; y++ {
				rows.ReadRow(y, row)
				e.storeRow(y, row)
			}
			// With the page that the last batch left.
			dense.Dispose(rows, max(first-batch, l.bandStart(band)+start), last)
		}
	}
}
