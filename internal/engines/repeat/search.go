package repeat

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/engines"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/rule"
)

// NoCap is the cap of a search that goes on until the board repeats.
const NoCap = board.Limit - 1

// Boards is the most boards that a search holds at once, the first included.
const Boards = 5

// Result is how a run settled. The run ends at SettledAt + Period.
type Result struct {
	SettledAt, Period int64
}

// World is a board in motion.
type World interface {
	Step(ctx context.Context, n int64) error
	// Generation may be called from any goroutine.
	Generation() int64
	Cells() board.Cells
	Engines() []string
}

// Board is one generation's cells.
type Board struct {
	Cells      board.Cells
	Generation int64
}

// BoardOf returns a view of w's generation, valid until its next step.
func BoardOf(w World) *Board { return &Board{w.Cells(), w.Generation()} }

// Run is what a Search looks through.
type Run struct {
	// First's cells must stay as they are until the search is done.
	First *Board
	Shape board.Board
	Rule  rule.Rule
	// Cap is the absolute generation at which to give up.
	Cap int64
	// MaxMemory is shared among all the search's boards.
	MaxMemory int64
	// Open sets a board in motion, in at most maxMemory bytes.
	Open func(b *Board, maxMemory int64) (World, error)
}

// Search is a run that ends when its board repeats, or at its cap.
type Search struct {
	run   Run
	state State
	limit int64 // the cap, counted from the first board as all generations in state are

	ignoresMarks bool // they affect no live cell, and so need not repeat

	world World
	// ran is the names of the engines that world had used when the last board was opened.
	ran []string
	// ahead is the board that searches past the cap, or that is replayed a period
	// ahead of world.
	ahead World
	// trial is a copy of world and ahead, on a stride that may have to be taken back.
	trial [2]World
	// recent is a board that a probe left behind. It shortens the replay, and a
	// search can do without it.
	recent *Board
	// differed is around the last cell in which the replay found its boards to differ.
	differed board.Rect

	moving  atomic.Pointer[World] // the board being stepped
	rested  atomic.Int64          // where the last one stopped
	stepped int64

	// Tests replace these, to reach on small boards what is rare or needs large ones.
	hash  func(board.Cells, board.Rect) uint32
	large uint32
}

// New starts a search.
func New(run Run) (*Search, error) { return Resume(run, Checkpoint{Board: run.First}) }

// Checkpoint is all that a search needs to go on, besides its Run.
type Checkpoint struct {
	State State
	Board *Board
	// Ahead is nil until the last stages.
	Ahead *Board
}

// Checkpoint may be called whenever Advance has returned, with or without an
// error. What it returns is valid until the next Advance.
func (s *Search) Checkpoint() Checkpoint {
	c := Checkpoint{State: s.state, Board: BoardOf(s.world)}
	if s.ahead != nil {
		c.Ahead = BoardOf(s.ahead)
	}
	return c
}

// Resume continues the search through run from c.
func Resume(run Run, c Checkpoint) (*Search, error) {
	start := run.First.Generation
	if run.Cap < start || c.Board.Generation < start || !c.State.valid() {
		return nil, errors.New("the record of the search for a repeat does not fit its run")
	}
	s := &Search{run: run, state: c.State.clone(), limit: run.Cap - start, hash: hashOf, large: largePopulation}
	s.ignoresMarks = cellset.MarksAreInert(run.Rule, run.First.Cells)
	if err := s.open(&s.world, c.Board); err != nil {
		return nil, err
	}
	if c.Ahead != nil {
		if err := s.open(&s.ahead, c.Ahead); err != nil {
			return nil, err
		}
	}
	s.rested.Store(c.Board.Generation)
	return s, nil
}

// Advance returns nil once World is at the absolute generation to, or the search
// is Done, which may be at an earlier generation than it has already shown.
// Reaching the cap makes it Done. After an error, such as ctx's, it can be
// called again and has lost no work.
func (s *Search) Advance(ctx context.Context, to int64) error {
	to = min(to-s.run.First.Generation, s.limit)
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
func (s *Search) World() World { return s.world }

// Engines returns the names of the engines that World has used, also before it was replaced.
func (s *Search) Engines() []string { return engines.Union(s.ran, s.world.Engines()) }

// Certain returns an absolute generation that the run is known to reach. What
// has been seen beyond it may turn out to lie past the end.
func (s *Search) Certain() int64 {
	if s.Done() {
		return s.world.Generation()
	}
	return s.run.First.Generation + s.state.Unsettled
}

// Progress returns the generation of the board being stepped, which falls back in
// a replay. Unlike other methods, it may be called from any goroutine.
func (s *Search) Progress() int64 {
	if w := s.moving.Load(); w != nil {
		return (*w).Generation()
	}
	return s.rested.Load()
}

// Stepped returns the generations stepped since New or Resume, on all boards.
func (s *Search) Stepped() int64 { return s.stepped }

// compared returns the cells of w that have to repeat.
func (s *Search) compared(w World) board.Cells {
	if s.ignoresMarks {
		return cellset.Live(w.Cells())
	}
	return w.Cells()
}

// age returns w's generation, counted from the first board.
func (s *Search) age(w World) int64 { return w.Generation() - s.run.First.Generation }

func (s *Search) stepTo(ctx context.Context, w World, age int64) error {
	before := s.age(w)
	if before >= age {
		return nil
	}
	s.moving.Store(&w)
	err := w.Step(ctx, age-before)
	s.rested.Store(w.Generation())
	s.moving.Store(nil)
	s.stepped += s.age(w) - before
	return err
}

// open makes *w a new World that starts from b, or after an error leaves it alone.
func (s *Search) open(w *World, b *Board) error {
	if s.world != nil { // which the new one may replace
		s.ran = s.Engines()
	}
	opened, err := s.run.Open(b, max(1, memory.Limit(s.run.MaxMemory)/Boards))
	if errors.Is(err, board.ErrMemory) {
		return fmt.Errorf("%w (the search for a repeat keeps %d boards, which share the memory allowed)", err, Boards)
	}
	if err == nil {
		*w = opened
	}
	return err
}

// ensure makes *w a copy of original, unless it has a World already.
func (s *Search) ensure(w *World, original World) error {
	if *w != nil {
		return nil
	}
	return s.open(w, BoardOf(original))
}

// goTo brings world to that age, by way of an earlier board if it is past it.
func (s *Search) goTo(ctx context.Context, age int64) error {
	if s.age(s.world) > age {
		from := s.run.First
		if s.recent != nil && s.recent.Generation-s.run.First.Generation <= age {
			from = s.recent
		}
		if err := s.open(&s.world, from); err != nil {
			return err
		}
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
