package tiles

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/internal/sys/pool"
)

// Cells that repay a worker: on the board, since halos and meetings grow with
// the tiles, and in one call, since a thread must be woken.
const (
	cellsPerTile = 1 << 19
	cellsPerWake = 1 << 22
)

// Engine is the dense engine. It implements engine.Editor.
type Engine struct {
	layout layout
	board  board.Board
	kernel kernel.Kernel
	masks  *kernel.RuleMasks

	cells    []uint64   // the blocks, in reading order
	ends     []bandEnds // for each row of blocks
	position position
	workers  []worker
	exact    bool // the number of workers was asked for
	used     int  // the most workers at once

	// population is -1 if unknown. Whoever asks for it is likely to ask after the
	// next Step too, and counting is cheaper while the cells are in the cache.
	population atomic.Int64
	asked      atomic.Bool
}

// position is what changes, besides the cells, from one generation to the next.
type position struct {
	x, y  int // the board's cell that is stored first
	fresh int // generations that the halos are still good for
}

// New returns an engine that starts from a copy of cells. The board must be a
// torus or a plane.
func New(cells board.Cells, config engine.Config) (*Engine, error) {
	e, err := prepare(config)
	if err != nil {
		return nil, err
	}
	if err := config.Validate(cells); err != nil {
		return nil, err
	}
	e.start(cells)
	return e, nil
}

// prepare makes every choice and check that needs no cells and no memory.
func prepare(config engine.Config) (*Engine, error) {
	b := config.Board
	if err := config.Validate(new(board.List)); err != nil {
		return nil, err
	}
	if b.Kind != board.Torus && b.Kind != board.Plane {
		return nil, fmt.Errorf("%w: the tiles engine needs a torus or a plane, not the %s board", errors.ErrUnsupported, b)
	}
	if config.Chance.Random() {
		return nil, fmt.Errorf("%w: the tiles engine cannot take random steps", errors.ErrUnsupported)
	}
	k, err := kernel.Select(config.Kernel)
	if err != nil {
		return nil, err
	}
	limit := min(memory.Limit(config.MaxMemory), memory.Machine())
	if err := memory.CheckGrid(b.Width, b.Height, limit); err != nil {
		return nil, err
	}
	width, height := int(b.Width), int(b.Height)
	if b.Kind == board.Plane {
		width, height = width+1, height+1
	}
	workers := config.Workers
	if workers == 0 {
		workers = max(1, min(pool.CPUs(), width*height/cellsPerTile))
	}
	e := &Engine{layout: plan(width, height, k.Lanes(), workers), board: b, kernel: k, masks: kernel.Masks(config.Rule), exact: config.Workers > 0}
	if err := memory.Check(fmt.Sprintf("a dense %dx%d board", b.Width, b.Height), e.layout.bytes(), limit); err != nil {
		return nil, err
	}
	return e, nil
}

func (e *Engine) start(cells board.Cells) {
	l := &e.layout
	e.cells = memory.Words(l.blockWords * l.strips * l.down)
	for group := range l.down {
		e.ends = append(e.ends, l.bandEnds(group))
	}
	e.workers = make([]worker, l.tiles())
	for i := range e.workers {
		e.workers[i] = newWorker(e)
	}
	e.used = e.team(0)
	e.population.Store(-1)
	e.load(cells)
}

// team returns how many workers should share the work of that many generations.
func (e *Engine) team(generations int64) int {
	if e.exact || float64(generations)*float64(e.layout.width*e.layout.height) >= cellsPerWake*float64(len(e.workers)) {
		return len(e.workers)
	}
	return 1
}

// Step implements engine.Engine.
func (e *Engine) Step(ctx context.Context, n int64) (done int64, err error) {
	if n <= 0 {
		return 0, nil
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	s := stepping{ctx: ctx, start: e.position, n: n, team: e.team(n), count: e.asked.Swap(false)}
	s.barrier = pool.NewBarrier(s.team)
	pool.Run(s.team, func(i int) {
		if end, stepped := e.workers[i].step(&s, i); i == 0 {
			e.position, done = end, stepped
		}
	})
	e.used = max(e.used, s.team)
	e.population.Store(-1)
	if done < n {
		return done, ctx.Err()
	}
	if s.count {
		var population int64
		for i := range s.team {
			population += e.workers[i].population
		}
		e.population.Store(population)
	}
	return done, nil
}

// Cells implements engine.Engine.
func (e *Engine) Cells() board.Cells { return view{e} }

// Info implements engine.Engine.
func (e *Engine) Info() engine.Info {
	return engine.Info{Engine: "tiles", Kernel: e.kernel.String(), Workers: e.used}
}

// block returns a block's storage from a row on.
func (e *Engine) block(group, strip, row int) []uint64 {
	l := &e.layout
	start := (group*l.strips + strip) * l.blockWords
	return e.cells[start+row*l.rowWords() : start+l.blockWords]
}

// lane returns the storage of a band from a row on: every lanes-th word is its own.
func (e *Engine) lane(band, strip, row int) []uint64 {
	return e.block(band/e.layout.lanes, strip, row)[band%e.layout.lanes:]
}

// Memory returns the memory that the engine holds.
func (e *Engine) Memory() int64 { return 8 * int64(len(e.cells)) }

// Close hands the engine's memory back to the system, without waiting for the
// garbage collector. Neither the engine nor its views may be used afterwards.
func (e *Engine) Close() {
	memory.Release(e.cells)
	e.cells = nil
}
