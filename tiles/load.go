package tiles

import (
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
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
