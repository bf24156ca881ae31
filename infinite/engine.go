package infinite

import (
	"errors"
	"fmt"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/internal/sys/pool"
)

// Engine is the sparse engine. It implements engine.Engine.
type Engine struct {
	slab
	kernel  kernel.Kernel
	program *kernel.Program

	layer  layer // the one that holds the board
	lead   int   // the generations, 0 to 3, by which the board is ahead of that layer
	rounds int   // those done, up to the few that are special; see endRound

	// The round to come, or under way.
	awake   []uint32 // the tiles that it visits, all of the other layer
	visited int      // how many of those it has
	next    []uint32 // the tiles that those have woken
	unmade  []place  // likewise, but yet to be made

	sweepSize int   // the number of tiles that calls for a sweep
	sweepFuel int64 // the visits until one is due anyway

	workers    []*worker
	maxWorkers int
	grain      int // the fewest awake tiles for each worker of a team
	contest    contest

	census census
}

// New returns an engine that starts from a copy of cells.
func New(cells board.Cells, config engine.Config) (*Engine, error) {
	if config.Rule.HasB0() {
		return nil, fmt.Errorf("%w: rule %s has B0, which brings empty space to life; only the tiles engine runs it, on a torus or a plane",
			errors.ErrUnsupported, config.Rule)
	}
	if config.Board.Kind > board.Plane || config.Chance.Random() {
		return nil, fmt.Errorf("%w: the sparse engine cannot run %s, or with chance", errors.ErrUnsupported, config.Board)
	}
	if err := config.Validate(cells); err != nil {
		return nil, err
	}
	k, err := kernel.Select(config.Kernel)
	if err != nil {
		return nil, err
	}
	e := &Engine{
		slab:       slab{board: config.Board, maxMemory: memory.Limit(config.MaxMemory), clock: 1},
		kernel:     k,
		program:    kernel.Compile(config.Rule),
		maxWorkers: config.Workers,
		grain:      defaultGrain,
	}
	if e.maxWorkers == 0 {
		e.maxWorkers = pool.CPUs()
	}
	e.hire(1)
	if err := e.load(cells, quorum(config.Rule)); err != nil {
		return nil, err
	}
	e.scheduleSweep()
	return e, nil
}

// Cells implements engine.Engine.
func (e *Engine) Cells() board.Cells { return view{e} }

// Info implements engine.Engine.
func (e *Engine) Info() engine.Info {
	return engine.Info{Engine: "sparse", Kernel: e.kernel.String(), Workers: len(e.workers)}
}

// Memory returns the bytes that the engine holds.
func (e *Engine) Memory() int64 { return int64(cap(e.tiles)) * tileBytes }
