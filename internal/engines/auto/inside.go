package auto

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"sync/atomic"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/engines"
)

// leastMargin is the distance from an edge within which leaps are too short to pay.
const leastMargin = 64

var (
	// errUnsuited says that an engine takes the board and the rule, but not these cells.
	errUnsuited = errors.New("another engine is needed")
	errNearEdge = fmt.Errorf("%w: live cells are about to reach an edge of the board", errUnsuited)
)

// inside runs a board with edges on an engine of the infinite board, which gives the
// same cells for as long as none can reach an edge.
type inside struct {
	engines.Engine
	engines.Leaper
	board board.Board
	// before is the generations of the running Step's earlier parts.
	before atomic.Int64
}

// insideOf returns the entry of the engine that runs entry inside other boards.
func insideOf(entry engines.Entry) engines.Entry {
	withoutEdges := func(c engine.Config) engine.Config {
		c.Board = board.Board{}
		return c
	}
	return engines.Entry{
		Name: entry.Name, Cost: entry.Cost,
		Runs: func(c engine.Config) bool { return !c.Rule.HasB0() && entry.Runs(withoutEdges(c)) },
		New: func(cells board.Cells, c engine.Config) (engines.Engine, error) {
			if margin(cellset.Extent(cells), c.Board) < 2*leastMargin {
				return nil, errNearEdge
			}
			e, err := entry.New(cells, withoutEdges(c))
			if err != nil {
				return nil, err
			}
			return &inside{Engine: e, Leaper: e.(engines.Leaper), board: c.Board}, nil
		},
	}
}

// margin returns the generations for which no cell in live can leave b, since none spreads
// by more than one place in each.
func margin(live board.Rect, b board.Board) int64 {
	least := board.Limit
	if live.Empty() {
		return least
	}
	if b.Width > 0 {
		least = min(least, live.MinX, b.Width-live.MaxX)
	}
	if b.Height > 0 {
		least = min(least, live.MinY, b.Height-live.MaxY)
	}
	return least
}

// Step implements engine.Engine. It ends with errNearEdge when little margin is left.
func (e *inside) Step(ctx context.Context, n int64) (done int64, err error) {
	defer e.before.Store(0)
	for done < n && err == nil {
		part := margin(cellset.Extent(e.Cells()), e.board)
		switch {
		case part >= n-done:
			part = n - done
		case part < leastMargin:
			return done, errNearEdge
		default:
			part = highestBit(part) // which makes it one leap
		}
		part, err = e.Engine.Step(ctx, part)
		done += part
		e.before.Store(done)
	}
	return done, err
}

// Progress implements engines.Leaper.
func (e *inside) Progress() int64 { return e.before.Load() + e.Leaper.Progress() }

func highestBit(n int64) int64 { return 1 << (bits.Len64(uint64(n)) - 1) }
