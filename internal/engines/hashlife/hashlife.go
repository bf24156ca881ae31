// Package hashlife is the engine that jumps far ahead on the infinite board, by
// Gosper's algorithm: it remembers the future of every square of a quadtree, so
// whatever repeats in space or time is worked out once.
//
// The result of a square of level n is its middle, a node of level n-1, 2^(n-2)
// generations later. That is as far as can be known from the square alone. A leap
// of fewer generations keeps its results in tables of its own, so leaps of
// different lengths share the small squares and never erase each other's large ones.
package hashlife

import (
	"context"
	"errors"
	"fmt"
	"math/bits"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// longestLeap is the largest power of two in a count of generations.
const longestLeap = 62

// Engine implements engine.Engine. Its Cells are a *quadtree.Tree.
type Engine struct {
	store *quadtree.Store
	root  quadtree.Root
	x, y  int64 // the root's centre, which never moves

	kernel kernel.Kernel
	job    *kernel.Leaves

	fast bool // look-ups are in assembly

	cache
	// Leaps are at most 2^maxLeap generations, and squares are worked on batch at a
	// time. Both shrink when memory is short.
	maxLeap, batch int

	work
}

// New returns an engine that starts from cells, which it copies.
func New(cells board.Cells, config engine.Config) (*Engine, error) {
	if err := config.Validate(cells); err != nil {
		return nil, err
	}
	if config.Board.Bounded() {
		return nil, fmt.Errorf("%w: the hashlife engine runs on the infinite board, not on a %s", errors.ErrUnsupported, config.Board.Kind)
	}
	k, err := kernel.Select(config.Kernel)
	if err != nil {
		return nil, err
	}
	e := &Engine{kernel: k, job: &kernel.Leaves{Masks: kernel.Masks(config.Rule)}, maxLeap: longestLeap}
	e.fast = k != kernel.Generic && hasFastLookUp()
	e.limit = memory.Limit(config.MaxMemory)
	e.store = quadtree.NewStore(e.limit - e.limit/8) // the tables need some
	e.SetCacheBudget(e.limit)
	// A root of MaxLevel covers every valid coordinate from these centres alone.
	// Macrocell's, (0,1), is the default, so that its files need no recentring.
	e.y = 1
	if tree, ok := cells.(*quadtree.Tree); ok {
		if x, y := tree.Centre(); uint64(x|y) <= 1 {
			e.x, e.y = x, y
		}
	}
	if e.root, err = e.store.Import(cells, e.x, e.y); err != nil {
		return nil, e.errFull()
	}
	return e, nil
}

// Cells implements engine.Engine.
func (e *Engine) Cells() board.Cells { return e.store.Tree(e.root, e.x, e.y) }

// Info implements engine.Engine.
func (e *Engine) Info() engine.Info {
	return engine.Info{Engine: "hashlife", Kernel: e.kernel.String(), Workers: 1}
}

// Step implements engine.Engine. It makes a leap for each bit of n, the shortest
// first. A leap that is cancelled advances nothing, but what it has worked out
// is remembered.
func (e *Engine) Step(ctx context.Context, n int64) (done int64, err error) {
	inRange := longestLeap // longer leaps have passed the coordinate limit
	for done < n {
		power := min(bits.TrailingZeros64(uint64(n-done)), e.maxLeap, inRange)
		switch err := e.leap(ctx, power); {
		case err == nil:
			done += 1 << power
		case errors.Is(err, board.ErrRange) && power > 0:
			inRange = power - 1
		case errors.Is(err, board.ErrMemory) && e.economise(power):
		default:
			return done, err
		}
	}
	return done, nil
}

// leap advances 2^power generations, or else changes no cell.
func (e *Engine) leap(ctx context.Context, power int) error {
	if err := ctx.Err(); err != nil || e.root.Kids.Empty() {
		return err
	}
	e.ctx, e.power, e.collections = ctx, power, 0
	defer func() { e.ctx = nil }()
	if err := e.store.Reindex(ctx); err != nil {
		return err
	}
	// Cells spread by at most one a generation, and must stay within the result.
	level := max(e.root.Level+2, power+3)
	if err := e.reserve(4*(level-e.root.Level) + 1); err != nil {
		return err
	}
	padded := e.root
	for padded.Level < level {
		padded = e.store.Pad(padded)
	}
	for len(e.frames) <= level {
		e.frames = append(e.frames, frame{})
	}
	results := resized([]id(nil), 1)
	e.keys = resized(e.keys, 1)
	e.keys[0] = keyOf(&padded.Kids)
	if err := e.resolve(level, e.keys, results); err != nil {
		return err
	}
	result := results[0]
	root := e.store.Trim(quadtree.Root{Kids: e.store.Branch(result).Kids, Level: level - 1})
	if root.Level > quadtree.MaxLevel || !e.store.Tree(root, e.x, e.y).InRange() {
		return fmt.Errorf("%w: a live cell would be 2^62 or more from the origin", board.ErrRange)
	}
	e.root = root
	e.relax()
	return nil
}
