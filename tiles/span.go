package tiles

import (
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/sys/pool"
)

// ReadRows fills rows with whole rows of the board, from row y down, each in
// (width+63)/64 words where cell x is bit x%64 of word x/64. The engine's workers
// share the work. Like an index, it panics if a row is off the board.
func (e *Engine) ReadRows(y int, rows []uint64) { e.eachRow(y, rows, e.readRow) }

// SetRows is the reverse of ReadRows.
func (e *Engine) SetRows(y int, rows []uint64) {
	e.eachRow(y, rows, e.storeRow)
	e.position.fresh = 0
	e.population.Store(-1)
}

func (e *Engine) eachRow(top int, rows []uint64, move func(y int, row []uint64)) {
	const wordsPerWorker = 1 << 14 // repay waking one
	stride := dense.Stride(int(e.board.Width))
	count := len(rows) / stride
	if top < 0 || int64(top+count) > e.board.Height || len(rows)%stride != 0 {
		panic("tiles: those are not whole rows of the board")
	}
	team := max(1, min(len(e.workers), count, len(rows)/wordsPerWorker))
	pool.Run(team, func(worker int) {
		for i := worker * count / team; i < (worker+1)*count/team; i++ {
			move(top+i, rows[i*stride:][:stride])
		}
	})
}
