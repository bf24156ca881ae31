package capi

import (
	"context"
	"time"
)

// declined is the answer of a quick function that could not do its job at once and
// without error. Nothing has changed, and the caller makes a call instead.
const declined = -1

// Nothing can interrupt a quick step, so it must be sure to end soon. The last step's
// pace says how many generations take quickTime. That pace may have come from skipping
// whole periods, which an edit puts an end to, so their number is limited as well.
const (
	quickTime           = time.Millisecond
	mostQuickSteps      = 256
	quickStepsAfterEdit = 8
)

// quickly runs f on a World that is free.
func quickly(id int64, f func(*world) int64) (answer int64) {
	w, err := hold(id, nil)
	if err != nil {
		return declined
	}
	defer func() {
		if recover() != nil { // the call will report it
			answer = declined
		}
		w.release()
	}()
	return f(w)
}

// Step advances a World by n generations if that is quick, and returns how many it did.
func Step(id, n int64) int64 {
	return max(0, quickly(id, func(w *world) int64 {
		if n > w.quickSteps {
			return 0
		}
		before := w.Generation()
		_ = w.timedStep(context.Background(), n) // the call for the rest meets the same error
		return w.Generation() - before
	}))
}

func (w *world) timedStep(ctx context.Context, n int64) error {
	began := time.Now()
	err := w.Step(ctx, n)
	w.quickSteps = 0
	if err == nil {
		fit := float64(n) * float64(quickTime) / float64(max(time.Since(began), 1))
		w.quickSteps = int64(min(fit, mostQuickSteps))
	}
	return err
}

// Generation returns a World's, even while another thread steps it.
func Generation(id int64) int64 {
	if w := worlds.get(id); w != nil {
		return w.Generation()
	}
	return declined
}

// Population returns a World's, if it fits.
func Population(id int64) int64 {
	return quickly(id, func(w *world) int64 {
		if population := w.Cells().Population(); population.IsInt64() {
			return population.Int64()
		}
		return declined
	})
}

// Get returns a cell's state.
func Get(id, x, y int64) int64 {
	return quickly(id, func(w *world) int64 { return int64(w.State(x, y)) })
}

// Set changes a cell, and returns 0.
func Set(id, x, y int64, state uint8) int64 {
	return quickly(id, func(w *world) int64 {
		w.quickSteps = min(w.quickSteps, quickStepsAfterEdit)
		var err error
		if state > 1 {
			err = w.SetState(x, y, state)
		} else {
			err = w.Set(x, y, state == 1)
		}
		if err != nil {
			return declined
		}
		return 0
	})
}
