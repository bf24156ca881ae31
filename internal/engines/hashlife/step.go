package hashlife

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
)

// longestLeap is the largest power of two in a count of generations.
const longestLeap = 62

// errSlow is a leap that was given up for shorter ones.
var errSlow = errors.New("the leap is too slow")

// Step implements engine.Engine. Unless it is watched, it makes a leap for each bit
// of n, the shortest first. A leap that is cancelled advances nothing, but what it
// has worked out is remembered.
func (e *Engine) Step(ctx context.Context, n int64) (done int64, err error) {
	defer e.progress.Store(0)
	e.view.limit(e.limit / spareShare)
	aim := e.pace.aim(ctx)
	inRange := longestLeap // longer leaps have passed the coordinate limit
	for done < n {
		if e.walker != nil && e.walker.credit > 0 {
			walked, err := e.walkOn(ctx, n-done, aim)
			done += walked
			e.progress.Store(done)
			if err != nil && done < n {
				return done, err
			}
			continue
		}
		power := min(bits.TrailingZeros64(uint64(n-done)), e.maxPower, inRange)
		if aim > 0 {
			power = min(power, e.pace.power)
			err = e.watchedLeap(ctx, power, aim, done == 0)
		} else {
			err = e.leap(ctx, power)
		}
		switch {
		case err == nil:
			done += 1 << power
			e.progress.Store(done)
		case errors.Is(err, errSlow), errors.Is(err, errLosing):
			// The pace has chosen a shorter one, or the walker has credit.
		case errors.Is(err, board.ErrRange) && power > 0:
			inRange = power - 1
		case errors.Is(err, board.ErrMemory) && e.economise(power):
			// The next attempt needs less.
		default:
			return done, err
		}
	}
	return done, nil
}

// watchedLeap is a leap that is timed, and given up if a shorter one had better go first.
func (e *Engine) watchedLeap(ctx context.Context, power int, aim time.Duration, first bool) error {
	limited := ctx
	if power > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, e.pace.patience(ctx, aim, first))
		defer cancel()
	}
	start := time.Now()
	err := e.leap(limited, power)
	switch {
	case err == nil:
		e.pace.finished(power, time.Since(start), aim, e.tally())
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		e.pace.gaveUp(power, time.Since(start), e.pace.patience(ctx, aim, first), e.tally())
		return errSlow
	}
	return err
}

// tally counts the squares that the last leap worked out.
func (e *Engine) tally() (t tally) {
	for _, w := range e.workers {
		for level := range w.frames {
			f := &w.frames[level]
			t.all += f.squares + f.splitting
			if level-2 > e.power {
				t.overhead += f.squares
			} else if level > e.power {
				t.overhead += f.splitting
			}
		}
	}
	return t
}

func (e *Engine) clearTally() {
	for _, w := range e.workers {
		for level := range w.frames {
			f := &w.frames[level]
			f.squares = 0
			f.effort = 0
			f.splitting = 0
		}
	}
}

// leap advances 2^power generations, or else changes no cell.
func (e *Engine) leap(ctx context.Context, power int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	e.ctx = ctx
	e.power = power
	e.next = e.root
	defer func() {
		e.ctx = nil
		e.next = quadtree.Root{}
	}()
	e.clearTally()
	collections := e.collections
	leapOnBoard := e.leapUnbounded
	if e.board.Kind == board.Torus {
		leapOnBoard = e.leapOnTorus
	}
	if err := e.contest(leapOnBoard); err != nil {
		return err
	}
	e.root = e.next
	if e.collections == collections {
		e.relax()
	}
	return nil
}

// leapUnbounded advances next on the infinite board.
func (e *Engine) leapUnbounded() error {
	// Cells spread by at most one a generation, and must stay within the result.
	level := max(e.next.Level+2, e.power+3)
	err := e.rebuild(e.makeRoom, &e.next, func(root quadtree.Root) (quadtree.Root, bool) {
		for root.Level < level && e.store.Room() >= len(root.Kids) {
			root = e.store.Pad(root)
		}
		return root, root.Level == level
	})
	if err != nil {
		return err
	}
	if err := e.advanceNext(); err != nil {
		return err
	}
	e.next = e.store.Trim(e.next)
	if e.next.Level > quadtree.MaxLevel || !e.store.Tree(e.next, e.x, e.y).InRange() {
		return fmt.Errorf("%w: a live cell would be 2^62 or more from the origin", board.ErrRange)
	}
	if alternating := e.program.After(1) != e.program; alternating && e.power == 0 {
		e.odd = !e.odd
	}
	return nil
}

// advanceNext replaces next with its result.
func (e *Engine) advanceNext() error {
	result, err := e.result(e.next.Level, keyOf(&e.next.Kids))
	if err == nil {
		e.next = quadtree.Root{Kids: e.store.Branch(result).Kids, Level: e.next.Level - 1}
	}
	return err
}
