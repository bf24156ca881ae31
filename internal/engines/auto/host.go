package auto

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/engines"
)

// This file makes an Engine the host of its policy.

// watchInterval is how often HashLife reaches a whole generation when someone is watching.
const watchInterval = 250 * time.Millisecond

// entryFor returns the first engine of that kind that runs the board.
func (e *Engine) entryFor(kind engines.Cost) (engines.Entry, bool) {
	for _, entry := range engines.Table {
		if entry.Cost != kind {
			continue
		}
		if kind == engines.ByNovelty && !entry.Runs(e.config) {
			entry = insideOf(entry)
		}
		if entry.Runs(e.config) {
			return entry, true
		}
	}
	return engines.Entry{}, false
}

// open starts an engine from cells, which are the current generation.
func (e *Engine) open(entry engines.Entry, cells board.Cells, maxMemory int64) (engines.Engine, error) {
	config := e.config
	config.MaxMemory = maxMemory
	config.Generation = e.Generation()
	opened, err := entry.New(cells, config)
	if leaper, ok := opened.(engines.Leaper); ok {
		leaper.SetCacheBudget(e.cacheBudget())
		if e.opts.Watched {
			leaper.Watch(watchInterval)
		}
	}
	return opened, err
}

func (e *Engine) cacheBudget() int64 { return cmp.Or(e.opts.MaxCache, e.config.MaxMemory) }

// adopt makes next the engine that runs.
func (e *Engine) adopt(next engines.Engine) {
	if e.current != nil {
		e.workers = e.Info().Workers
		e.current.Close()
	}
	e.current = next
	if name := next.Info().Engine; !slices.Contains(e.ran, name) {
		e.ran = append(e.ran, name)
	}
}

func (e *Engine) offers(kind engines.Cost) bool {
	_, ok := e.entryFor(kind)
	return ok
}

func (e *Engine) step(ctx context.Context, n int64, limit timeLimit) (done int64, err error) {
	if leaper, ok := e.current.(engines.Leaper); ok {
		e.progress.follow(leaper)
	}
	// The policy may move the board next, and the new engine needs its generation.
	defer func() { e.progress.add(done) }()
	const forEver = 1e9 // seconds, and well within a time.Duration
	if limit.seconds == 0 || limit.seconds > forEver {
		return e.current.Step(ctx, n)
	}
	limited, cancel := limit.apply(ctx)
	defer cancel()
	done, err = e.current.Step(limited, n)
	if ctx.Err() == nil && (errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)) {
		err = errTimeUp
	}
	return done, err
}

// apply returns a context that ends at l. Only a deadline tells an engine so beforehand.
func (l timeLimit) apply(ctx context.Context) (context.Context, context.CancelFunc) {
	after := time.Duration(l.seconds * float64(time.Second))
	if l.showProgress {
		return context.WithTimeout(ctx, after)
	}
	ctx, cancel := context.WithCancel(ctx)
	timer := time.AfterFunc(after, cancel)
	return ctx, func() {
		timer.Stop()
		cancel()
	}
}

func (e *Engine) stepWatchingAsh(ctx context.Context) (done int64, awake float64, err error) {
	before := sample(e.Cells().(dense.Rows))
	if done, err = e.step(ctx, ashPeriod, timeLimit{}); err != nil {
		return done, 0, err
	}
	return done, activity(before, sample(e.Cells().(dense.Rows))), nil
}

func (e *Engine) population() float64 { return population(e.Cells()) }

func (e *Engine) memory() int64 { return e.current.Memory() }

func (e *Engine) limitCache(bytes float64) {
	budget := e.cacheBudget()
	if bytes > 0 && bytes < float64(budget) {
		budget = int64(bytes)
	}
	e.current.(engines.Leaper).SetCacheBudget(budget)
}

func (e *Engine) openRival(kind engines.Cost) bool {
	entry, ok := e.entryFor(kind)
	if !ok {
		return false
	}
	limit, held := e.config.MaxMemory, e.current.Memory()
	rival, err := e.open(entry, e.Cells(), max(1, limit-held))
	// An engine keeps the limit that it was made with. Now that it is known to
	// fit, it can have the share that the other will give up.
	if err == nil && held > limit/16 {
		rival.Close()
		rival, err = e.open(entry, e.Cells(), limit)
	}
	e.rival = rival
	e.rivalLead = 0
	return err == nil
}

func (e *Engine) stepRival(ctx context.Context, n int64) (done int64, err error) {
	done, err = e.rival.Step(ctx, n)
	e.rivalLead += done
	return done, err
}

func (e *Engine) adoptRival() {
	e.adopt(e.rival)
	e.progress.add(e.rivalLead)
	e.rival = nil
}

func (e *Engine) dropRival() {
	e.rival.Close()
	e.rival = nil
}
