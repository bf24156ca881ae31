package job

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/pattern"
)

// finish writes the results of a run that has reached its last generation. One
// that fails does not keep the others from being written.
func (r *run) finish(ctx context.Context, last *pattern.Pattern) error {
	var failures []error
	if r.rows != nil {
		failures = append(failures, r.rows.finish(r.rowOf(last)))
	}
	for _, recorder := range r.recorders {
		err := recorder.Add(last)
		if err == nil {
			err = recorder.Commit()
		}
		failures = append(failures, err)
	}
	if r.Output.Path != "" && !r.Output.animated() {
		failures = append(failures, r.writeInTime(ctx, last))
	}
	if r.UntilSettled {
		r.Observer.Searched(last, r.Settled)
	}
	if err := errors.Join(failures...); err != nil || !r.Stats {
		return err
	}
	return json.NewEncoder(standardOutput{r.Stdout}).Encode(r.statistics(last))
}

// writeInTime writes the board within the time limit, or else leaves it to a resumed
// run. That one, having taken no step, is given as long as it needs.
func (r *run) writeInTime(ctx context.Context, last *pattern.Pattern) error {
	timed := ctx
	if r.TimeLimit > 0 && r.advanced && r.spare == "" {
		var cancel context.CancelFunc
		timed, cancel = context.WithDeadlineCause(ctx, r.began.Add(r.TimeLimit), ErrTimeLimit)
		defer cancel()
	}
	err := r.writeBoard(timed, last)
	switch {
	case err == nil, interrupt.ClosedPipe(err):
		return err
	case errors.Is(err, ErrTimeLimit):
		return StopError{Cause: ErrTimeLimit, Generation: last.Generation, Saved: true}
	}
	return r.keepResult(ctx, last, err)
}
