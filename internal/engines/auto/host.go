package auto

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/engines"
)

// This file makes an Engine the host of its policy.

// watchInterval is how often HashLife reaches a whole generation when someone is watching.
const watchInterval = 250 * time.Millisecond

// entriesFor returns the engines of that kind that run the board, the best first.
func (e *Engine) entriesFor(kind engines.Cost) (entries []engines.Entry) {
	for _, entry := range engines.Table {
		if entry.Cost != kind {
			continue
		}
		switch {
		case entry.Runs(e.config):
		case kind == engines.ByNovelty:
			entry = insideOf(entry)
		case kind == engines.ByArea:
			entry = growingOf(entry)
		}
		if entry.Runs(e.config) {
			entries = append(entries, entry)
		}
	}
	return entries
}

// configWithin returns the Config of an engine that takes over the current generation.
func (e *Engine) configWithin(maxMemory int64) engine.Config {
	config := e.config
	config.MaxMemory = maxMemory
	config.Generation = e.Generation()
	return config
}

// open starts the first of entries that takes cells. Otherwise it returns the first
// refusal that is about more than where the cells lie.
func (e *Engine) open(entries []engines.Entry, cells board.Cells, config engine.Config) (engines.Engine, error) {
	refusal := errUnsuited
	for _, entry := range entries {
		opened, err := entry.New(cells, config)
		if err == nil {
			e.prepare(opened)
			return opened, nil
		}
		if errors.Is(refusal, errUnsuited) {
			refusal = err
		}
	}
	return nil, refusal
}

func (e *Engine) prepare(opened engines.Engine) {
	if leaper, ok := opened.(engines.Leaper); ok {
		leaper.SetCacheBudget(e.cacheBudget())
		if e.opts.Watched {
			leaper.Watch(watchInterval)
		}
	}
}

func (e *Engine) cacheBudget() int64 { return cmp.Or(e.opts.MaxCache, e.config.MaxMemory) }

// adopt makes next the engine that runs.
func (e *Engine) adopt(next engines.Engine) {
	if e.current != nil {
		e.workers = e.Info().Workers
		e.current.Close()
	}
	e.current = next
	e.ran = engines.Union(e.ran, []string{next.Info().Engine})
}

func (e *Engine) offers(kind engines.Cost) bool { return len(e.entriesFor(kind)) > 0 }

// advance steps the current engine or its rival.
func (e *Engine) advance(ctx context.Context, running engines.Engine, n int64) (done int64, err error) {
	if !e.countsBirths {
		return running.Step(ctx, n)
	}
	done, e.births, err = engines.StepCountingBirths(ctx, running, e.config.MaxMemory)
	return done, err
}

func (e *Engine) step(ctx context.Context, n int64, limit timeLimit) (done int64, err error) {
	if leaper, ok := e.current.(engines.Leaper); ok {
		e.progress.follow(leaper)
	}
	// The policy may move the board next, and the new engine needs its generation.
	defer func() { e.progress.add(done) }()
	const forEver = 1e9 // seconds, and well within a time.Duration
	if limit.seconds == 0 || limit.seconds > forEver {
		return e.advance(ctx, e.current, n)
	}
	limited, cancel := limit.apply(ctx)
	defer cancel()
	done, err = e.advance(limited, e.current, n)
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

func (e *Engine) rows() dense.Rows {
	return cellset.AsRows(e.Cells(), int(e.config.Board.Width), int(e.config.Board.Height))
}

func (e *Engine) takeSample() { e.sample.take(e.rows()) }

func (e *Engine) awakeShare() float64 { return e.sample.changedShare(e.rows()) }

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
	entries := e.entriesFor(kind)
	limit, held := e.config.MaxMemory, e.current.Memory()
	rival, err := e.open(entries, e.Cells(), e.configWithin(max(1, limit-held)))
	// An engine keeps the limit that it was made with. Now that it is known to
	// fit, it can have the share that the other will give up.
	if err == nil && held > limit/16 {
		rival.Close()
		rival, err = e.open(entries, e.Cells(), e.configWithin(limit))
	}
	e.rival = rival
	e.rivalLead = 0
	return err == nil
}

func (e *Engine) stepRival(ctx context.Context, n int64) (done int64, err error) {
	done, err = e.advance(ctx, e.rival, n)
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
