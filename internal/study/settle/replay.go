package settle

import (
	"context"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/internal/cells/cellset"
)

// replay takes one stride in the search for settled_at. Two boards a period
// apart differ before it and are equal from then on, so it can be bisected.
func (s *Search) replay(ctx context.Context) (err error) {
	st := &s.state
	if err := s.goTo(ctx, st.Low); err != nil {
		return err
	}
	if s.ahead == nil {
		if s.ahead, err = s.start(s.world.Pattern()); err != nil {
			return err
		}
	}
	if err := s.stepTo(ctx, s.ahead, st.Low+st.Period); err != nil {
		return err
	}
	switch {
	case cellset.Equal(s.world.Cells(), s.ahead.Cells()):
		s.settle(s.ahead)
		return nil
	case st.Low >= st.High:
		return s.refute()
	case st.High-st.Low <= 32: // quicker to walk than to copy
		st.Low++
		return nil
	}
	// A stride that goes too far is wasted, as is one that a checkpoint cuts short.
	stride := min((st.High-st.Low+1)/2, (st.Low+st.Period)/16+16, 1<<16)
	for i, w := range [2]*life.World{s.world, s.ahead} {
		if s.trial[i] == nil {
			if s.trial[i], err = s.start(w.Pattern()); err != nil {
				return err
			}
		}
		if err := s.stepTo(ctx, s.trial[i], s.age(w)+stride); err != nil {
			return err
		}
	}
	behind, ahead := s.trial[0], s.trial[1]
	s.trial = [2]*life.World{}
	if cellset.Equal(behind.Cells(), ahead.Cells()) {
		st.High = st.Low + stride
	} else {
		s.world, s.ahead, st.Low = behind, ahead, st.Low+stride
	}
	return nil
}

// settle ends the search, given the first board that repeats an earlier one.
func (s *Search) settle(last *life.World) {
	s.ahead = nil
	if s.age(last) > s.limit {
		s.state = State{Stage: ending, Unsettled: s.limit}
		return
	}
	s.world, s.state = last, State{Stage: done, Period: s.state.Period}
}

// refute starts again after two different boards had the same fingerprint.
func (s *Search) refute() error {
	w, err := s.start(s.first)
	if err != nil {
		return err
	}
	s.world, s.ahead = w, nil
	s.state = State{Refuted: append(s.state.Refuted, [2]int64{s.state.Match, s.state.Period})}
	return nil
}
