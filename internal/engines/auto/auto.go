package auto

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/engines"
	"github.com/life-torus/life-torus/internal/engines/repeat"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/internal/sys/pool"
)

// mostCellsPerLaneSecond is more than any CPU's dense engine steps, for each of the
// kernel's lanes. It only spares measuring that engine while the sparse one is far quicker.
const mostCellsPerLaneSecond = 100e9

// Options are what an Engine takes besides its engine.Config.
type Options struct {
	// Engine names the one to keep to. With "" or engines.Auto the policy chooses.
	Engine string
	// MaxCache, unless 0, bounds what HashLife remembers besides the board.
	MaxCache int64
	// Watched has HashLife show its progress, and keep it when it is cancelled.
	Watched bool
}

// Engine implements engine.Editor.
type Engine struct {
	config engine.Config
	opts   Options
	lanes  int // the kernel's

	current, rival engines.Engine
	rivalLead      int64 // the generations by which the rival is ahead

	// stays says that the board keeps to its first engine: one that was named, or the only
	// one that takes it. Of the policy only the pace is then used.
	stays bool
	// skips says that whole periods are left out, once the board repeats.
	skips  bool
	policy policy
	watch  repeat.Watch
	sample sample

	countsBirths bool     // the running Step does
	births       *big.Int // in its one generation

	ran      []string
	workers  int // the most, among engines that have gone
	progress progress
}

var epoch = time.Now()

func clock() float64 { return time.Since(epoch).Seconds() }

// New returns an engine that starts from cells.
func New(cells board.Cells, config engine.Config, opts Options) (*Engine, error) {
	// Each engine checks the cells as it loads them.
	if err := config.Validate(new(board.List)); err != nil {
		return nil, err
	}
	k, err := kernel.Select(config.Kernel)
	if err != nil {
		return nil, err
	}
	config.MaxMemory = memory.Limit(config.MaxMemory)
	e := &Engine{config: config, opts: opts, lanes: k.Lanes()}
	e.config.Consume = false // later engines start from cells that are still needed
	e.progress.add(config.Generation)
	e.watch = repeat.NewWatch(config.Board, config.Generation, clock)
	e.policy = policy{
		host:     e,
		clock:    clock,
		area:     area(config.Board),
		lap:      float64(repeat.Lap(config.Board)),
		slowRule: engines.IsSlow(config.Rule),
		ash:      ash{fastestDense: area(config.Board) / (mostCellsPerLaneSecond * float64(k.Lanes()*pool.CPUs()))},
	}

	choices, err := e.choices(cells)
	if err != nil {
		return nil, err
	}
	began := clock()
	first, err := e.open(choices, cells, config)
	if err != nil {
		return nil, err
	}
	e.start(first, clock()-began)
	return e, nil
}

// choices returns the engines to start on, the best first.
func (e *Engine) choices(cells board.Cells) ([]engines.Entry, error) {
	name := e.opts.Engine
	if name == "" || name == engines.Auto {
		e.skips = !e.config.Chance.Random()
		only, err := engines.Only(e.config)
		if err != nil {
			return nil, err
		}
		if only == "" {
			return e.firstEntries(cells), nil
		}
		name = only
	}
	e.stays = true
	entry, err := engines.Find(name)
	return []engines.Entry{entry}, err
}

func (e *Engine) start(first engines.Engine, loadSeconds float64) {
	e.adopt(first)
	entry, _ := engines.Find(first.Info().Engine)
	kind := entry.Cost
	e.policy.begin(kind)
	switch {
	case e.stays:
		e.policy.pace.slice = e.policy.pace.least
	case kind == engines.ByArea:
		e.policy.ash.dense.load = loadSeconds
	case kind == engines.ByNovelty:
		e.policy.startOnTree()
	}
}

// Step implements engine.Engine.
func (e *Engine) Step(ctx context.Context, n int64) (done int64, err error) {
	for done < n && err == nil {
		if err = ctx.Err(); err != nil {
			break
		}
		var slice int64
		slice, err = e.stepSlice(ctx, goal{asked: n, left: n - done, toLook: n, toLap: n})
		done += slice
	}
	return done, err
}

// StepCountingBirths advances one generation, and returns how many cells were born in it.
func (e *Engine) StepCountingBirths(ctx context.Context) (*big.Int, error) {
	e.countsBirths = true
	done, err := e.Step(ctx, 1)
	e.countsBirths = false
	if done == 0 || e.births == nil {
		return nil, err
	}
	return e.births, nil
}

// stepSlice does a part of g, which may be no generations at all.
func (e *Engine) stepSlice(ctx context.Context, g goal) (done int64, err error) {
	if e.skips {
		if skipped := e.skipPeriods(g.left); skipped > 0 {
			return skipped, nil
		}
		g.toLook = e.watch.ToLook(e.Generation())
	}
	if _, isInside := e.current.(*inside); isInside {
		g.toLap = e.watch.ToLap(e.Generation())
	}
	switch {
	case !e.stays:
		return e.policy.advance(ctx, g)
	case e.policy.state == leaping:
		return e.step(ctx, g.left, timeLimit{})
	}
	return e.policy.stepSteady(ctx, g)
}

// skipPeriods looks for a repeat if that is due, and returns how many of n generations
// it could leave out.
func (e *Engine) skipPeriods(n int64) int64 {
	if generation := e.Generation(); e.watch.ToLook(generation) <= 0 {
		e.watch.Look(repeat.Sight{
			Board: repeat.Board{Cells: e.Cells(), Generation: generation},
			Left:  n, Cost: e.policy.pace.last, Room: e.config.MaxMemory - e.current.Memory(),
		})
	}
	skipped := e.watch.Skip(n)
	e.progress.add(skipped)
	return skipped
}

// Edit implements engine.Editor.
func (e *Engine) Edit(r board.Rect, source board.Cells, op board.Op) error {
	e.watch.Reset(e.Generation())
	err := e.current.Edit(r, source, op)
	if errors.Is(err, board.ErrMemory) && !e.stays && e.policy.leaveGrowingPlane() {
		return e.current.Edit(r, source, op)
	}
	return err
}

// Cells implements engine.Engine.
func (e *Engine) Cells() board.Cells { return e.current.Cells() }

// Info implements engine.Engine. It names the engine that is running now.
func (e *Engine) Info() engine.Info {
	info := e.current.Info()
	info.Workers = max(info.Workers, e.workers)
	return info
}

// Ran returns the names of the engines that have held the board, in order of first use.
func (e *Engine) Ran() []string { return slices.Clone(e.ran) }

// Generation returns the generation reached. Any goroutine may call it.
func (e *Engine) Generation() int64 { return e.progress.now() }

// Close gives the board's memory back. Afterwards there are no cells, and the
// Engine must not be stepped or edited.
func (e *Engine) Close() {
	e.watch.Reset(0)
	e.adopt(closed{info: e.Info()})
}

// closed stands in for an engine that has been closed.
type closed struct {
	engines.Engine
	info engine.Info
}

func (c closed) Info() engine.Info { return c.info }
func (closed) Cells() board.Cells  { return new(board.List) }
func (closed) Close()              {}
