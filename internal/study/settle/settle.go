// Package settle finds when a run first repeats: settled_at, the first
// generation whose board comes again, and the least period after which it does.
//
// Looking at every generation would cost more than stepping it, so the search
// takes giant steps and baby steps. It marks the board's fingerprint at evenly
// spaced generations, and now and then probes: it steps through one spacing
// singly, looking for a marked board. A run that has repeated by the start of a
// probe must meet a mark in it, whatever its period:
//
//	marks   |     |     |     |     |     |     |
//	probe                                       ......
//	                     ...|.. <-- period ---- ...|..
//
// That gives the period. Two boards a period apart are then replayed to find
// the first generation at which they are equal, cell for cell, which is also
// the proof: fingerprints save time, and never decide a result.
package settle

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/pattern"
)

// NoCap is the cap of a search that goes on until the board repeats.
const NoCap = board.Limit - 1

// Boards is the most boards that a search holds at once, the first included.
const Boards = 5

// Result is how a run settled. The run ends at SettledAt + Period.
type Result struct {
	SettledAt, Period int64
}

// Search is a run that ends when its board repeats, or at its cap.
type Search struct {
	state State
	first *pattern.Pattern
	limit int64 // the cap, counted from first as all generations in state are
	opts  life.Options

	world *life.World
	// ahead is the board that searches past the cap, or that is replayed a period
	// ahead of world.
	ahead *life.World
	// trial is a copy of world and ahead, on a stride that may have to be taken back.
	trial [2]*life.World
	// recent is a board that a probe left behind. It shortens the replay, and a
	// search can do without it.
	recent *pattern.Pattern

	moving  atomic.Pointer[life.World] // the board being stepped
	rested  atomic.Int64               // where the last one stopped
	stepped int64

	// Tests replace these, to reach on small boards what is rare or needs large ones.
	hash  func(board.Cells, board.Rect) uint32
	large uint32
}

// New starts a search from first, whose cells must stay as they are until it is
// done. limit is the cap, as an absolute generation. opts.MaxMemory is shared
// among all the boards.
func New(first *pattern.Pattern, limit int64, opts life.Options) (*Search, error) {
	return Resume(first, limit, opts, Checkpoint{Board: first})
}

// Checkpoint is all that a search needs to go on, besides its first board and cap.
type Checkpoint struct {
	State State
	Board *pattern.Pattern
	// Ahead is nil until the last stages.
	Ahead *pattern.Pattern
}

// Checkpoint may be called whenever Advance has returned, with or without an
// error. What it returns is valid until the next Advance.
func (s *Search) Checkpoint() Checkpoint {
	c := Checkpoint{State: s.state, Board: s.world.Pattern()}
	if s.ahead != nil {
		c.Ahead = s.ahead.Pattern()
	}
	return c
}

// Resume continues the search with that first board and cap from c.
func Resume(first *pattern.Pattern, limit int64, opts life.Options, c Checkpoint) (*Search, error) {
	if limit < first.Generation || c.Board.Generation < first.Generation || !c.State.valid() {
		return nil, errors.New("the record of the search for a repeat does not fit its run")
	}
	opts.MaxMemory = max(1, memory.Limit(opts.MaxMemory)/Boards)
	s := &Search{state: c.State.clone(), first: first, limit: limit - first.Generation, opts: opts, hash: hashOf, large: largePopulation}
	var err error
	if s.world, err = s.start(c.Board); err == nil && c.Ahead != nil {
		s.ahead, err = s.start(c.Ahead)
	}
	if err != nil {
		return nil, err
	}
	s.rested.Store(c.Board.Generation)
	return s, nil
}

// Advance returns nil once World is at the absolute generation to, or the search
// is Done, which may be at an earlier generation than it has already shown.
// Reaching the cap makes it Done. After an error, such as ctx's, it can be
// called again and has lost no work.
func (s *Search) Advance(ctx context.Context, to int64) error {
	to = min(to-s.first.Generation, s.limit)
	for !s.Done() {
		var err error
		switch now := s.age(s.world); {
		case s.state.Stage == replaying:
			err = s.replay(ctx)
		case s.state.Stage == ending || s.limit == 0:
			err = s.end(ctx)
		case now == s.limit:
			err = s.searchPastCap(ctx)
		case now < to:
			err = s.search(ctx, s.world, to)
		default:
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Done reports whether the run has ended, with World at its last generation.
func (s *Search) Done() bool { return s.state.Stage == done }

// Result returns how a search that is Done settled, or false if it met its cap first.
func (s *Search) Result() (Result, bool) {
	if !s.Done() || s.state.Period == 0 {
		return Result{}, false
	}
	return Result{s.world.Generation() - s.state.Period, s.state.Period}, true
}

// World returns the board that the search is at. It must not be stepped, and
// Advance may replace it.
func (s *Search) World() *life.World { return s.world }

// Certain returns an absolute generation that the run is known to reach. What
// has been seen beyond it may turn out to lie past the end.
func (s *Search) Certain() int64 {
	if s.Done() {
		return s.world.Generation()
	}
	return s.first.Generation + s.state.Unsettled
}

// Progress returns the generation of the board being stepped, which falls back in
// a replay. Unlike other methods, it may be called from any goroutine.
func (s *Search) Progress() int64 {
	if w := s.moving.Load(); w != nil {
		return w.Generation()
	}
	return s.rested.Load()
}

// Stepped returns the generations stepped since New or Resume, on all boards.
func (s *Search) Stepped() int64 { return s.stepped }

// age returns w's generation, counted from the first board.
func (s *Search) age(w *life.World) int64 { return w.Generation() - s.first.Generation }

func (s *Search) stepTo(ctx context.Context, w *life.World, age int64) error {
	before := s.age(w)
	if before >= age {
		return nil
	}
	s.moving.Store(w)
	err := w.Step(ctx, age-before)
	s.rested.Store(w.Generation())
	s.moving.Store(nil)
	s.stepped += s.age(w) - before
	return err
}

func (s *Search) start(p *pattern.Pattern) (*life.World, error) {
	w, err := life.New(p, s.opts)
	if errors.Is(err, board.ErrMemory) {
		err = fmt.Errorf("%w (the search for a repeat keeps %d boards, which share the memory allowed)", err, Boards)
	}
	return w, err
}

// goTo brings world to that age, by way of an earlier board if it is past it.
func (s *Search) goTo(ctx context.Context, age int64) error {
	if s.age(s.world) > age {
		from := s.first
		if s.recent != nil && s.recent.Generation-s.first.Generation <= age {
			from = s.recent
		}
		w, err := s.start(from)
		if err != nil {
			return err
		}
		s.world = w
	}
	s.recent = nil
	return s.stepTo(ctx, s.world, age)
}

// end finishes a run that does not repeat within its cap.
func (s *Search) end(ctx context.Context) error {
	if err := s.goTo(ctx, s.limit); err != nil {
		return err
	}
	s.state = State{Stage: done}
	return nil
}
