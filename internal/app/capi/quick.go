package capi

import (
	"context"
	"time"
)

// Declined is the answer of a quick function that could not do its job at once and
// without error. Nothing has changed, and the caller makes a call instead.
const Declined = -1

// A step is quick if it has at most quickGenerations, and those should take at most
// quickSeconds.
const (
	quickGenerations = 1 << 12
	quickSeconds     = 1e-3
)

// quickly runs f on a World that is free.
func quickly(id int64, f func(*world) int64) (answer int64) {
	w := tryHold(id)
	if w == nil {
		return Declined
	}
	defer func() {
		if recover() != nil { // the call will report it
			answer = Declined
		}
		w.release()
	}()
	return f(w)
}

// Step advances a World by at most n generations, and returns how many.
func Step(id, n int64) int64 {
	return max(0, quickly(id, func(w *world) int64 {
		if w.stepSeconds == 0 || n > quickGenerations || float64(n)*w.stepSeconds > quickSeconds {
			return Declined
		}
		before := w.Generation()
		_ = w.timedStep(context.Background(), n) // the call for the rest meets the same error
		return w.Generation() - before
	}))
}

func (w *world) timedStep(ctx context.Context, n int64) error {
	began := time.Now()
	err := w.Step(ctx, n)
	w.stepSeconds = 0
	if err == nil && n > 0 {
		w.stepSeconds = max(time.Since(began).Seconds()/float64(n), 1e-12)
	}
	return err
}

// Generation returns a World's, even while another thread steps it.
func Generation(id int64) int64 {
	if w := worlds.get(id); w != nil {
		return w.Generation()
	}
	return Declined
}

// Population returns a World's, if it fits.
func Population(id int64) int64 {
	return quickly(id, func(w *world) int64 {
		if population := w.Cells().Population(); population.IsInt64() {
			return population.Int64()
		}
		return Declined
	})
}

// Get returns a cell as 0 or 1.
func Get(id, x, y int64) int64 {
	return quickly(id, func(w *world) int64 {
		if w.Get(x, y) {
			return 1
		}
		return 0
	})
}

// Set changes a cell, and returns 0.
func Set(id, x, y int64, alive bool) int64 {
	return quickly(id, func(w *world) int64 {
		if w.Set(x, y, alive) != nil {
			return Declined
		}
		return 0
	})
}
