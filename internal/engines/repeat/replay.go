package repeat

import (
	"context"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
)

// replay takes one stride in the search for settled_at. Two boards a period
// apart differ before it and are equal from then on, so it can be bisected.
func (s *Search) replay(ctx context.Context) error {
	st := &s.state
	if err := s.goTo(ctx, st.Low); err != nil {
		return err
	}
	if err := s.ensure(&s.ahead, s.world); err != nil {
		return err
	}
	if err := s.stepTo(ctx, s.ahead, st.Low+st.Period); err != nil {
		return err
	}
	switch {
	case s.equal(s.world, s.ahead):
		s.settle(s.ahead)
		return nil
	case st.Low >= st.High:
		return s.refute()
	case st.High-st.Low <= s.longestWalk():
		st.Low++
		return nil
	}
	// A stride that goes too far is wasted, as is one that a checkpoint cuts short.
	stride := min((st.High-st.Low+1)/2, (st.Low+st.Period)/16+16, 1<<16)
	for i, w := range [2]World{s.world, s.ahead} {
		if err := s.ensure(&s.trial[i], w); err != nil {
			return err
		}
		if err := s.stepTo(ctx, s.trial[i], s.age(w)+stride); err != nil {
			return err
		}
	}
	behind, ahead := s.trial[0], s.trial[1]
	s.trial = [2]World{}
	if s.equal(behind, ahead) {
		st.High = st.Low + stride
	} else {
		s.world, s.ahead = behind, ahead
		st.Low += stride
	}
	return nil
}

// longestWalk returns how many generations are quicker to compare one by one than to
// bisect, which copies both boards.
func (s *Search) longestWalk() int64 {
	const least, cellsPerGeneration = 32, 1000
	if cells := s.world.Cells(); s.isLarge(cells) {
		return max(least, cells.Population().Int64()/cellsPerGeneration)
	}
	return least
}

// isLarge reports whether reading all of cells costs far more than looking at one place.
func (s *Search) isLarge(cells board.Cells) bool {
	return !cellset.IsTree(cells) && cells.Population().Int64() >= int64(s.large)
}

// equal compares two boards. Large ones differ in few places towards the end, and mostly
// near where they did a generation ago, so it looks there first.
func (s *Search) equal(a, b World) bool {
	const reach = 16 // of that look
	ours, theirs := s.compared(a), s.compared(b)
	if !s.isLarge(ours) || !s.isLarge(theirs) || ours.Population().Cmp(theirs.Population()) != 0 {
		return cellset.Equal(ours, theirs)
	}
	cell, differ := cellset.FirstDifference(ours, theirs, s.differed)
	if !differ {
		cell, differ = cellset.FirstDifference(ours, theirs, board.Everywhere())
	}
	s.differed = cellset.Grown(cell, reach)
	return !differ
}

// settle ends the search, given the first board that repeats an earlier one.
func (s *Search) settle(last World) {
	s.ahead = nil
	if s.age(last) > s.limit {
		s.state = State{Stage: ending, Unsettled: s.limit}
		return
	}
	s.world = last
	s.state = State{Stage: done, Period: s.state.Period}
}

// refute starts again after two different boards had the same fingerprint.
func (s *Search) refute() error {
	if err := s.open(&s.world, s.run.First); err != nil {
		return err
	}
	s.ahead = nil
	s.state = State{Refuted: append(s.state.Refuted, [2]int64{s.state.Match, s.state.Period})}
	return nil
}
