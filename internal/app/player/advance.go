package player

import (
	"context"
	"errors"
	"time"

	"github.com/life-torus/life-torus/board"
)

const (
	seekTime = 100 * time.Millisecond // how long a seek runs between two frames
	copyLead = 16                     // how many generations before a backward seek's goal a copy is taken
)

// play steps to the next frame, unless a command comes first.
func (p *Player) play(quiet context.Context) {
	if !p.wait(quiet, time.Until(p.pace.due)) {
		return
	}
	world := p.history.world
	from, began := world.Generation(), time.Now()
	leaps := p.history.leaps()
	n, patience := p.pace.next(began, from, leaps)
	ctx, cancel := context.WithTimeout(quiet, patience)
	defer cancel()
	// At the last generation of all, a step of one gets the error that says so.
	p.step(ctx, min(n, max(board.Limit-1-from, 1)))
	if quiet.Err() == nil {
		p.pace.learn(n, world.Generation()-from, time.Since(began), leaps)
		p.history.copyIfDue(quiet)
	}
}

// here returns the moment that commands count from. Whoever steps back twice means
// two generations, even if the first has not been reached yet.
func (p *Player) here() moment {
	if p.returning {
		return p.goal
	}
	return p.history.now()
}

// travel starts a seek to a moment of the history. A short one is finished before the
// next frame, so that the generations on the way do not flash by.
func (p *Player) travel(goal moment) error {
	h := p.history
	p.pause()
	returning := goal.changes != h.applied || goal.generation < h.world.Generation()
	if err := h.rewindFor(goal); err != nil {
		return err
	}
	p.mode = Seeking
	p.goal = goal
	p.returning = returning
	p.pace.seekTime = seekTime
	p.counter.forget()
	p.seek(p.ctx)
	return nil
}

// seek goes towards the goal for a while.
func (p *Player) seek(quiet context.Context) {
	h := p.history
	from := h.now()
	p.pace.meter.Observe(time.Now(), from.generation)
	// Engines skip whole periods only within one step, so each gets all that is left.
	ctx, cancel := context.WithTimeout(quiet, p.pace.seekTime)
	defer cancel()
	for p.mode == Seeking && ctx.Err() == nil {
		if err := h.redoDue(p.goal); err != nil {
			p.fail(err)
			return
		}
		if h.now() == p.goal {
			p.pause()
			break
		}
		stop := h.nextStop(p.goal)
		// Whoever steps back is likely to do so again, so a copy is made just short of the goal.
		near := p.goal.generation - copyLead
		if p.returning && h.world.Generation() < near && near < stop {
			stop = near
		}
		p.step(ctx, stop-h.world.Generation())
		if p.returning && h.world.Generation() == near && h.work > h.copyTime {
			h.takeCopy(quiet)
		}
		h.copyIfDue(quiet)
	}
	if h.applied != from.changes {
		p.counter.forget() // a generation may have been counted before its edits were made again
	}
	if h.now() == from && quiet.Err() == nil {
		p.pace.seekTime *= 2 // or a slow engine would never get anywhere
	}
	p.watchers.outdate()
}

// step advances until ctx ends. After a failure the World is still whole, and the
// user can look at it and save it.
func (p *Player) step(ctx context.Context, n int64) {
	err := p.history.step(ctx, n)
	if err != nil && !errors.Is(err, ctx.Err()) {
		p.fail(err)
	}
	p.watchers.outdate()
}

func (p *Player) fail(err error) {
	p.pause()
	p.failure = err
	p.watchers.outdate()
}
