package job

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
)

// grace is how long a run may take to obey a signal before it must end, or say why not.
const grace = 700 * time.Millisecond

// travel takes the run to its last generation, or stops it in good order.
func (r *run) travel(ctx context.Context) error {
	bar := r.showStepping("", r.course.Progress)
	defer bar.Close()
	if r.Checkpoint != "" {
		defer interrupt.After(ctx, grace, func() {
			bar.Close()
			r.note("writing the checkpoint; a second signal stops at once, and keeps the one before")
		})()
		return r.travelInLegs(ctx)
	}
	defer interrupt.After(ctx, grace, func() { interrupt.Immediate(ctx)() })() // it may be stuck on a full pipe
	err := r.advance(ctx)
	if err != nil && ctx.Err() != nil {
		return fmt.Errorf("%w at generation %d; with --checkpoint PATH a run can be resumed",
			context.Cause(ctx), r.course.World().Generation())
	}
	if outgrown(err) {
		return fmt.Errorf("stopped at generation %d: %w", r.course.World().Generation(), err)
	}
	return err
}

// outgrown reports whether err left a whole generation that has no room to go on.
func outgrown(err error) bool {
	return errors.Is(err, board.ErrMemory) || errors.Is(err, board.ErrRange)
}

// travelInLegs saves a checkpoint before the first leg and after each. A leg is
// ended by the clock, never by a count, since some engines owe their speed to
// being asked for all the generations at once.
func (r *run) travelInLegs(ctx context.Context) error {
	if err := r.save(ctx); err != nil {
		return err
	}
	deadline := r.deadline()
	for leg := r.checkpointEvery(); ; {
		length, last := leg, false
		if left := time.Until(deadline); r.TimeLimit > 0 && left < leg+r.saveTime {
			length, last = left, true
		}
		legCtx, cancel := context.WithTimeout(ctx, length)
		err := r.advance(legCtx)
		cancel()
		switch {
		case err == nil:
			return r.save(ctx)
		case ctx.Err() != nil:
			return r.stop(ctx, context.Cause(ctx))
		case outgrown(err):
			return r.stop(ctx, err)
		case !errors.Is(err, context.DeadlineExceeded):
			return err
		case last:
			return r.stop(ctx, ErrTimeLimit)
		case r.course.Stepped() == r.savedAt:
			leg *= 2 // too short for a single step
		}
		if err := r.save(ctx); err != nil {
			return err
		}
	}
}

// deadline returns when to stop stepping, so that the checkpoint is written
// within the time limit. At least half of the time that is left goes to
// stepping, lest a run be requeued for ever without getting anywhere.
func (r *run) deadline() time.Time {
	limit := r.began.Add(r.TimeLimit)
	reserve := 2*r.saveTime + min(r.TimeLimit/10, 2*time.Second)
	return limit.Add(-min(reserve, time.Until(limit)/2))
}

// stop saves the run, and returns why it stopped with how to go on.
func (r *run) stop(ctx context.Context, why error) error {
	if err := r.save(ctx); err != nil {
		return fmt.Errorf("%s, and then: %w", why.Error(), err)
	}
	how := r.resumeCommand()
	if errors.Is(why, board.ErrMemory) {
		how += " --max-memory SIZE"
	}
	return fmt.Errorf("%w; generation %d is saved\nTo go on: %s", why, r.course.World().Generation(), how)
}

// advance steps to the end, pausing only for the rows and frames that are due.
func (r *run) advance(ctx context.Context) error {
	for !r.course.Done() {
		to, observed := r.end(), r.series != nil || r.movie != nil
		if observed {
			to = min(to, r.nextRow())
		}
		began := time.Now()
		err := r.course.Advance(ctx, to)
		r.Seconds += time.Since(began).Seconds()
		if err != nil {
			return err
		}
		if r.course.Done() {
			break
		}
		if err := r.observe(); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return r.arrive()
}

func (r *run) nextRow() int64 {
	if r.LastRow < r.Start {
		return r.Start
	}
	return r.Start + r.Every.after(r.LastRow-r.Start)
}

// observe adds the current generation to the series and the animation.
func (r *run) observe() error {
	p := r.course.World().View()
	if r.series != nil {
		if err := r.series.add(p, r.course.Certain()); err != nil {
			return err
		}
	}
	r.LastRow = p.Generation
	if r.movie != nil {
		return r.movie.Add(p.Cells)
	}
	return nil
}

// arrive takes note of how a search ended.
func (r *run) arrive() (err error) {
	s, ok := r.course.(searching)
	if !ok {
		return nil
	}
	if result, settled := s.Result(); settled {
		r.Settled = &result
	}
	r.Searched, r.savedAt = true, -1 // news for the checkpoint, even if it took no step
	if r.series != nil {
		return r.series.dropFrom(r.end())
	}
	return nil
}
