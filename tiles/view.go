package tiles

import (
	"iter"
	"math/big"
	"sync/atomic"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/pool"
)

// view is an engine's current generation, as board.Cells and dense.Rows.
type view struct{ e *Engine }

func (v view) Size() (width, height int)   { return int(v.e.board.Width), int(v.e.board.Height) }
func (v view) ReadRow(y int, dst []uint64) { v.e.readRow(y, dst) }
func (v view) Bounds() board.Rect          { return dense.Bounds(v) }

func (v view) Words(r board.Rect) iter.Seq[[]board.Word] {
	return dense.SpanWords(r.Intersect(v.e.board.Rect()), v.e.readSpan)
}

func (v view) Population() *big.Int {
	e := v.e
	e.asked.Store(true)
	if e.population.Load() < 0 {
		var population atomic.Int64
		team := e.team(1)
		pool.Run(team, func(i int) {
			for tile := i; tile < e.layout.tiles(); tile += team {
				group, first, end := e.layout.tile(tile)
				for strip := first; strip < end; strip++ {
					population.Add(e.countRows(group, strip, 0, e.layout.ownRows))
				}
			}
		})
		e.population.Store(population.Load())
	}
	return big.NewInt(e.population.Load())
}

// countRows returns the live cells that a block owns in the rows from top up to bottom.
func (e *Engine) countRows(group, strip, top, bottom int) (population int64) {
	l := &e.layout
	// Every band owns the rows above short, and some own that row too.
	short := l.shortest()
	for _, rows := range [2][2]int{{top, min(bottom, short)}, {max(top, short), min(bottom, short+1)}} {
		if rows[0] >= rows[1] {
			continue
		}
		cells := e.block(group, strip, rows[0])
		for _, run := range l.splitAt(l.stripWidth(strip)) {
			job := kernel.Count{Cells: cells[run.first*l.lanes:], Rows: rows[1] - rows[0], Columns: run.words, Stride: l.words, Mask: 1<<run.bits - 1}
			e.kernel.Count(&job)
			for lane, n := range job.Lanes[:l.lanes] {
				if rows[0] < short || l.bandHeight(group*l.lanes+lane) > short {
					population += n
				}
			}
		}
	}
	return population
}
