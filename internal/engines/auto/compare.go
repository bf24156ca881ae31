package auto

import (
	"context"
	"math"

	"github.com/life-torus/life-torus/internal/engines"
)

// This file has the policy's state comparing, which times a steady engine while
// HashLife has the board.

const (
	// What the sparse engine takes for each live cell: to load it, to step it if all
	// are awake, and to hold it. They were measured on large engineered patterns.
	loadSecondsPerCell = 0.6e-6
	stepSecondsPerCell = 2e-9
	bytesPerCell       = 100
	// Comparisons are at least compareSpacing times their cost apart, and a run is
	// compareGrowth times as long at each routine one as at the one before.
	compareSpacing = 10
	compareGrowth  = 4
	// A steady engine is timed for at least that many slices, and that long.
	compareSlices  = 3
	compareSeconds = sliceSeconds / 4
)

// loadSeconds guesses how long the steady engine would take to load the board.
func (p *policy) loadSeconds() float64 { return loadSecondsPerCell * p.host.population() }

// putOffComparing leaves enough time before the next comparison for its cost not to matter.
func (p *policy) putOffComparing() {
	spaced := p.spent + compareSpacing*(p.loadSeconds()+sliceSeconds)
	p.trial.compareAt = max(p.trial.compareAt, compareGrowth*p.spent, spaced)
}

// compare times a steady engine on a copy of the board, which may have grown or
// settled since one last had it, and hands the board over if the trial has failed.
// It returns the generations that the copy brings along.
func (p *policy) compare(ctx context.Context, g goal) (done int64) {
	t, kind := &p.trial, p.steadyKinds()[0]
	began := p.clock()
	var cost float64
	if p.worthComparing(g.left) {
		done, cost = p.timeRival(ctx, kind, g.left)
	}
	seconds := p.charge(began)
	if cost == 0 {
		t.prolong(seconds)
		p.goOnLeaping()
		return 0
	}

	t.setSteadyCost(cost, p.host.population())
	t.review(offerShare*p.allowance(t.share, cost, g.left), seconds)
	if !t.failed() && done < g.left {
		p.host.dropRival()
		p.goOnLeaping()
		return 0
	}
	p.host.adoptRival()
	p.begin(kind)
	p.budget.remember(max(t.offer, t.seconds), max(0, t.loss()-cost*float64(done)), p.age+done)
	return done
}

func (p *policy) goOnLeaping() {
	p.state = leaping
	p.putOffComparing()
}

// worthComparing reports whether a steady engine should be loaded. It should if
// HashLife has reached its limit, or a guess at the limit where there is none yet.
// For a routine comparison it must take little time and memory.
func (p *policy) worthComparing(left int64) bool {
	t, population := &p.trial, p.host.population()
	guessedLimit := p.loadSeconds() + t.share*stepSecondsPerCell*population*float64(left)
	if t.margin() < leastTrialSeconds || t.steadyCost == 0 && t.seconds > guessedLimit {
		return true
	}
	small := bytesPerCell*population < float64(p.host.memory()+leastCacheBytes)
	quick := compareSpacing*p.loadSeconds() < p.spent
	return small && quick
}

// timeRival opens a rival, steps it by at most n generations, and returns the seconds
// a generation in its quickest slice. If it fails, they are 0 and there is no rival.
func (p *policy) timeRival(ctx context.Context, kind engines.Cost, n int64) (done int64, cost float64) {
	if !p.host.openRival(kind) {
		return 0, 0
	}
	pace, start := p.newPace(kind), p.clock()
	cost = math.Inf(1)
	// Until the pace has a cost, all that has been timed may be one stall.
	timed := func(slices int) bool {
		return slices >= compareSlices && pace.cost > 0 && p.clock()-start >= compareSeconds
	}
	for slices := 0; done < n && !timed(slices); slices++ {
		began := p.clock()
		stepped, err := p.host.stepRival(ctx, min(pace.slice, n-done))
		if err != nil {
			p.host.dropRival()
			return 0, 0
		}
		pace.record(stepped, max(p.clock()-began, tick))
		if pace.last > 0 {
			cost = min(cost, pace.last)
		}
		done += stepped
	}
	// On a coarse clock no slice may have seemed to take any time.
	return done, min(cost, max(p.clock()-start, tick)/float64(done))
}
