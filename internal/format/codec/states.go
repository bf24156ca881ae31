package codec

import (
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
)

// ofPlanes returns the cells whose states have those bits.
func (s *source) ofPlanes(planes []board.Cells) board.Cells {
	if len(planes) == 1 {
		return planes[0]
	}
	return cellset.OfPlanes(planes, cellset.IsMarked(s.cellRule))
}

// noteDroppedMarks tells a caller whose rule has two states that the file has more.
func (s *source) noteDroppedMarks(p *Pattern) {
	given := s.opts.Rule
	if given != nil && given.States() == 2 && cellset.HasMarks(p.Cells) && len(cellset.UsedPlanes(p.Cells)) > 1 {
		s.note("the marks of its History or Super rule are dropped; only dead and alive are kept")
	}
}

// HoldsStates reports whether a format can hold more than two states.
func HoldsStates(format string) bool {
	c, err := Named(format)
	return err == nil && c.holdsStates
}
