package engines

import (
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/engines/longrange"
)

// withLongRange returns entry with long-range rules passed on to their own engine.
func withLongRange(entry Entry) Entry {
	passes := func(c engine.Config) bool {
		return longrange.Takes(c) && (entry.Cost != ByArea || c.Board.Bounded())
	}
	wide := entry
	wide.Runs = func(c engine.Config) bool {
		if passes(c) {
			return longrange.Check(c) == nil
		}
		return entry.Runs(c)
	}
	wide.New = func(cells board.Cells, c engine.Config) (Engine, error) {
		if !passes(c) {
			return entry.New(cells, c)
		}
		e, err := longrange.New(entry.Name, cells, c)
		if err != nil {
			return nil, err
		}
		return e, nil
	}
	return wide
}
