package infinite

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/internal/sys/pool"
)

// Engine is the sparse engine. It implements engine.Editor.
type Engine struct {
	board     board.Board
	space     board.Rect // see spaceOf
	interior  board.Rect // see interiorOf
	isotropic bool       // the board has seams, and the rule looks the same from either side
	kernel    kernel.Kernel
	program   *kernel.Program // for the first generation of every round
	effort    int             // the program's

	slab
	regions   regions
	owners    []*owner
	nearLimit atomic.Bool // some tile has been near the end of an endless axis
	islands   islands
	reached   []int // as an owner's, taken over from them

	layer       layer             // the one that holds the board
	lead        int               // the generations, 0 to 3, by which the board is ahead of it
	edits       map[editKey]*tile // the cells flipped in those generations
	clock       uint32            // the coming round; it wraps around
	interrupted atomic.Bool       // the coming round has been started

	maxWorkers  int
	mostWorkers int // that have worked at once

	_          [pool.CacheLine]byte // no task reads the rest
	contention pool.Contention
	upkeep     upkeep
	counters   counters
}

// New returns an engine that starts from a copy of cells.
func New(cells board.Cells, config engine.Config) (*Engine, error) {
	if err := automaton.RequirePlain(config.Rule, "the sparse engine"); err != nil {
		return nil, err
	}
	switch {
	case config.Rule.HasB0() && config.Board.Bounded():
		return nil, fmt.Errorf(
			"%w: rule %s has B0, which brings empty space to life; on a %s only the tiles engine runs it",
			errors.ErrUnsupported, config.Rule, config.Board.Kind)
	case config.Chance.Random():
		return nil, fmt.Errorf("%w: the sparse engine leaves nothing to chance; only the tiles engine does",
			errors.ErrUnsupported)
	}
	if err := config.Validate(cells); err != nil {
		return nil, err
	}
	k, err := kernel.Select(config.Kernel)
	if err != nil {
		return nil, err
	}
	e := &Engine{
		board:       config.Board,
		space:       spaceOf(config.Board),
		interior:    interiorOf(config.Board),
		isotropic:   hasSeams(config.Board) && config.Rule.IsIsotropic(),
		kernel:      k,
		program:     kernel.CompileUnbounded(config.Rule, config.Generation),
		slab:        slab{maxMemory: memory.Limit(config.MaxMemory)},
		maxWorkers:  config.Workers,
		mostWorkers: 1,
	}
	e.effort = e.program.Effort()
	if e.maxWorkers == 0 {
		e.maxWorkers = pool.CPUs()
	}
	if err := e.load(cells, fewestToLive(config.Rule)); err != nil {
		return nil, err
	}
	e.scheduleSweep()
	return e, nil
}

// Cells implements engine.Engine.
func (e *Engine) Cells() board.Cells {
	if e.fillsBoard() {
		return &rowView{view: view{e}}
	}
	return view{e}
}

// Info implements engine.Engine.
func (e *Engine) Info() engine.Info {
	return engine.Info{Engine: "sparse", Kernel: e.kernel.String(), Workers: e.mostWorkers}
}

// Memory returns the bytes that the engine holds.
func (e *Engine) Memory() int64 { return int64(len(e.tiles))*tileBytes + e.otherBytes }

// Close gives the engine's memory back at once. It must not be used afterwards.
func (e *Engine) Close() {
	release(e.tiles)
	release(e.nodes)
	release(e.places)
	*e = Engine{kernel: e.kernel, mostWorkers: e.mostWorkers}
}
