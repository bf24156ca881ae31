package life

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/engines"
	"github.com/life-torus/life-torus/internal/engines/auto"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/pattern"
)

// Options say how a World runs. The zero value suits most uses, and no option
// but Chance changes a result.
type Options struct {
	// Engine is "tiles", "sparse" or "hashlife". With "" or "auto" the World
	// moves between them by what it measures.
	Engine string
	// Kernel is "avx512", "avx2", "neon" or "generic". "" and "auto" pick the
	// fastest that the CPU has.
	Kernel string
	// Workers is obeyed as far as the board can be split. 0 uses as many of the
	// CPUs as help.
	Workers int
	// MaxMemory is the most bytes that the World may hold. 0 allows most of
	// what the machine or its cgroup has.
	MaxMemory int64
	// MaxCache is the most bytes in which HashLife remembers what it has worked
	// out, unless the board itself needs more. 0 allows all of MaxMemory.
	MaxCache int64
	// Chance makes the steps of a bounded board random.
	Chance engine.Chance
	// Consume lets New free the pattern's cells as it copies them, so that a large grid
	// is never held twice. Nobody may read those cells afterwards.
	Consume bool `json:",omitempty"`
	// Progress, if set, is told of each Step, census, search, ensemble or run. So that
	// there is progress to see, and to keep if a Step is cancelled, HashLife then
	// takes shorter leaps. That costs it up to a tenth of its speed.
	Progress *Progress `json:"-"`
}

// World is a pattern in motion. It is not safe for concurrent use.
type World struct {
	first  pattern.Pattern // without its cells
	opts   Options
	engine atomic.Pointer[auto.Engine] // Settle replaces it
	ran    []string                    // the names of the engines that Settle has replaced
	closed bool
	// progress is kept out of opts, from which Settle makes Worlds for its own use.
	progress *Progress
	// lent says that Pattern has given the engine's cells away, so they must not change.
	lent bool
}

var (
	errClosed = errors.New("the World is closed")
	errLent   = fmt.Errorf("%w: the World is too large to copy, so it cannot change once Pattern has been called; "+
		"use View", board.ErrMemory)
)

// copyLimit returns the most bytes that a copy of a board may take. Tests replace it.
var copyLimit = func() int64 { return memory.Machine() / 2 }

// New returns a World that starts from p. It does not need p's cells once it has
// returned, and changes them only under Options.Consume.
//
// On a twisted or shifted board, or by chance, a History or Super rule loses its marks and
// becomes the rule beneath it. Other rules with more states are refused there.
func New(p *pattern.Pattern, opts Options) (*World, error) {
	if p.Generation < 0 || p.Generation >= board.Limit {
		return nil, fmt.Errorf("%w: generation %d is not from 0 to below 2^62", board.ErrRange, p.Generation)
	}
	p, err := fitToRule(*p, opts)
	if err != nil {
		return nil, err
	}
	cells := p.Cells
	open := func(maxMemory int64) (*auto.Engine, error) {
		return auto.New(cells, engine.Config{
			Board: p.Board, Rule: p.Rule, Generation: p.Generation, Chance: opts.Chance,
			Kernel: opts.Kernel, Workers: opts.Workers, MaxMemory: maxMemory, Consume: opts.Consume,
		}, auto.Options{Engine: opts.Engine, MaxCache: opts.MaxCache, Watched: opts.Progress != nil})
	}
	var e *auto.Engine
	if opts.Consume && freesAsItLoads(cells, p.Board, opts.Engine) {
		e, err = open(opts.MaxMemory)
	} else { // the cells stay beside the engine, and so count against the process's limit
		e, err = memory.Within(opts.MaxMemory, open)
	}
	if err != nil {
		return nil, err
	}
	w := &World{first: *p, opts: opts, progress: opts.Progress}
	w.opts.Consume = false
	if opts.Progress != nil {
		w.opts.Progress = new(Progress)
	}
	w.first.Cells = nil
	w.engine.Store(e)
	return w, nil
}

// freesAsItLoads reports whether the dense engine will take cells over row by row.
func freesAsItLoads(cells board.Cells, b board.Board, name string) bool {
	allowsTiles := name == "" || name == engines.Auto || name == engines.Tiles
	return cellset.Covers(cells, b) && cellset.CanRelease(cells) && allowsTiles
}

// Clone returns a World with the same cells, generation and options, which is
// independent of w.
func (w *World) Clone() (*World, error) {
	if w.closed {
		return nil, errClosed
	}
	opts := w.opts
	opts.Progress = w.progress
	return New(w.View(), opts)
}

// Close gives the World's memory back at once, without waiting for the garbage
// collector. Afterwards it has no cells, and stepping or editing it is an error.
func (w *World) Close() {
	w.closed = true
	if !w.lent {
		w.engine.Load().Close()
	}
}

// Step advances n generations. It stops promptly when ctx is cancelled. After
// any error the World is still at a whole generation, which Generation tells.
func (w *World) Step(ctx context.Context, n int64) error {
	if err := w.checkSteps(n); err != nil {
		return err
	}
	if w.progress != nil {
		defer w.progress.Begin(Task{Unit: "generations", Done: w.Generation, Total: w.Generation() + n})()
	}
	_, err := w.engine.Load().Step(ctx, n)
	return err
}

func (w *World) checkSteps(n int64) error {
	switch {
	case w.closed:
		return errClosed
	case w.lent:
		return errLent
	case n < 0 || n >= board.Limit-w.Generation():
		return fmt.Errorf("%w: cannot step %d generations from generation %d; they count from 0 to below 2^62",
			board.ErrRange, n, w.Generation())
	}
	return nil
}

// Generation returns the pattern's own generation plus those stepped since. It
// alone may be called from any goroutine, to follow a Step that is under way.
func (w *World) Generation() int64 { return w.engine.Load().Generation() }

// Cells returns a view of the current generation, valid until the World is next
// stepped, edited or closed. Under a rule with more than two states it is a *board.States.
func (w *World) Cells() board.Cells { return w.engine.Load().Cells() }

// View returns the current generation with its board, rule and comments, ready
// to be written. It copies nothing: its cells are valid as long as those of Cells.
func (w *World) View() *pattern.Pattern {
	p := w.first
	p.Cells = w.Cells()
	p.Generation = w.Generation()
	return &p
}

// Copy returns the current generation, which later steps and edits leave alone. If
// the machine cannot hold the board twice, the error wraps board.ErrMemory.
func (w *World) Copy() (*pattern.Pattern, error) {
	p := w.View()
	cells, err := cellset.Copy(p.Cells, copyLimit())
	if err != nil {
		return nil, err
	}
	p.Cells = cells
	p.Comments = slices.Clone(p.Comments)
	return p, nil
}

// Pattern is Copy, with the error put off. If the board cannot be copied, the
// pattern takes the World's own cells. They last, since stepping or editing the
// World is from then on an error that wraps board.ErrMemory.
func (w *World) Pattern() *pattern.Pattern {
	p, err := w.Copy()
	if err != nil {
		w.lent = true
		return w.View()
	}
	return p
}

// Hash returns a short string that depends on the cells alone, and that no release
// changes. It covers their states, but not the marks of a History or Super rule.
func (w *World) Hash() string { return cellset.Hash(w.Cells()).String() }

// Info says which engine and kernel are running now.
func (w *World) Info() engine.Info { return w.engine.Load().Info() }

// Engines returns the names of the engines that have run, in order of first use.
func (w *World) Engines() []string { return engines.Union(w.ran, w.engine.Load().Ran()) }
