// Package auto is the engine that chooses among the others, and moves a running
// board between them by what it measures. Timing decides only which engine does
// the work, never a cell.
//
// Step cuts its generations into slices of some milliseconds. A pilot, one for
// the infinite board and one for a torus or plane, runs each slice and then
// decides what to do next.
package auto

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/infinite"
	"github.com/life-torus/life-torus/internal/engines/hashlife"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/tiles"
)

// The engines, as engine.Info names them.
const (
	tilesName    = "tiles"
	sparseName   = "sparse"
	hashLifeName = "hashlife"
)

// runner is one of the engines.
type runner interface {
	engine.Engine
	// Memory returns the memory that it holds.
	Memory() int64
}

// pilot advances an Engine by a slice of at most n generations, which may be none.
type pilot interface {
	advance(ctx context.Context, n int64) (done int64, err error)
}

// Engine implements engine.Engine.
type Engine struct {
	config   engine.Config
	maxCache int64
	current  runner
	pilot    pilot

	ran      []string
	workers  int // the most, among engines that have gone
	progress atomic.Int64
}

// New returns an engine that runs cells on the engine of that name, or for ""
// and "auto" on whichever suits them. maxCache, unless 0, bounds what HashLife
// remembers besides the board.
func New(name string, cells board.Cells, config engine.Config, maxCache int64) (*Engine, error) {
	if err := config.Validate(new(board.List)); err != nil {
		return nil, err
	}
	config.MaxMemory = memory.Limit(config.MaxMemory)
	e := &Engine{config: config, maxCache: maxCache}
	var choices []string
	switch {
	case config.Chance.Random() && (name == "" || name == "auto"):
		e.pilot, choices = &fixed{Engine: e}, []string{tilesName}
	case name != "" && name != "auto":
		e.pilot, choices = &fixed{Engine: e}, []string{name}
	case config.Board.Bounded():
		e.pilot, choices = newBounded(e), boundedChoices(cells, config)
	default:
		e.pilot, choices = &unbounded{Engine: e}, unboundedChoices(cells)
	}
	// If no engine can start, the first choice's reason is the one to give.
	var refusal error
	for _, name := range choices {
		r, err := e.build(name, cells, config.MaxMemory)
		if err == nil {
			e.adopt(r)
			return e, nil
		}
		if refusal == nil {
			refusal = err
		}
	}
	return nil, refusal
}

func (e *Engine) build(name string, cells board.Cells, maxMemory int64) (runner, error) {
	config := e.config
	config.MaxMemory = maxMemory
	config.Generation = e.Generation()
	switch name {
	case tilesName:
		return tiles.New(cells, config)
	case sparseName:
		return infinite.New(cells, config)
	case hashLifeName:
		h, err := hashlife.New(cells, config)
		if err == nil && e.maxCache > 0 {
			h.SetCacheBudget(e.maxCache)
		}
		return h, err
	}
	return nil, fmt.Errorf("unknown engine %q; choose auto, tiles, sparse or hashlife", name)
}

// rival returns the current board on another engine, or nil if there is no room
// for both.
func (e *Engine) rival(name string) runner {
	limit, held := e.config.MaxMemory, e.current.Memory()
	r, err := e.build(name, e.current.Cells(), max(1, limit-held))
	// An engine keeps the limit that it was made with. Now that it is known to
	// fit, it can have the share that the other will give up.
	if err == nil && held > limit/16 {
		debug.FreeOSMemory()
		r, err = e.build(name, e.current.Cells(), limit)
	}
	if err != nil {
		return nil
	}
	return r
}

// adopt makes r the engine that runs.
func (e *Engine) adopt(r runner) {
	var freed int64
	if e.current != nil {
		freed, e.workers = e.current.Memory(), e.Info().Workers
	}
	e.current = r
	if name := r.Info().Engine; !slices.Contains(e.ran, name) {
		e.ran = append(e.ran, name)
	}
	if freed > min(e.config.MaxMemory/16, 64<<20) {
		debug.FreeOSMemory()
	}
}

// moveTo changes engine, and reports whether there was room to.
func (e *Engine) moveTo(name string) bool {
	r := e.rival(name)
	if r != nil {
		e.adopt(r)
	}
	return r != nil
}

func (e *Engine) on(name string) bool { return e.current.Info().Engine == name }

// Step implements engine.Engine.
func (e *Engine) Step(ctx context.Context, n int64) (done int64, err error) {
	for done < n && err == nil {
		var slice int64
		if err = ctx.Err(); err == nil {
			slice, err = e.pilot.advance(ctx, n-done)
		}
		done += slice
		e.progress.Add(slice)
	}
	return done, err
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
func (e *Engine) Generation() int64 { return e.config.Generation + e.progress.Load() }

// Edit implements engine.Editor.
func (e *Engine) Edit(r board.Rect, source board.Cells, op board.Op) error {
	editor, ok := e.current.(engine.Editor)
	if !ok {
		return fmt.Errorf("the %s engine cannot be edited", e.current.Info().Engine)
	}
	if b, ok := e.pilot.(*bounded); ok {
		b.repeat = repeat{lap: b.repeat.lap, population: -1, stride: firstStride, nextAt: b.age + firstStride, keptAt: b.age}
	}
	return editor.Edit(r, source, op)
}

// Close gives up the board.
func (e *Engine) Close() { e.current, _ = infinite.New(new(board.List), engine.Config{}) }
