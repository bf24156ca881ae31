package auto

import (
	"context"
	"math"

	"github.com/life-torus/life-torus/internal/engines"
)

// This file times a steady engine while HashLife has the board.

const (
	// What the sparse engine takes for each live cell, to load it and for all to be
	// awake. They were measured on large engineered patterns.
	loadSecondsPerCell = 0.6e-6
	stepSecondsPerCell = 2e-9
	bytesPerCell       = 100
	// compareSpacing is how many times the cost of loading the steady engine must have been
	// spent before it is loaded only to be timed.
	compareSpacing = 10
	// leaveShare is how much of its allowance HashLife must have lost for the board to
	// move. With less left than that, the next comparison would follow at once.
	leaveShare = 0.67
	// compareSlices is the least slices that a steady engine is timed for.
	compareSlices = 3
)

func (p *policy) loadSeconds() float64 {
	return min(loadSecondsPerCell*p.host.population(), math.MaxInt32)
}

// putOffComparing leaves enough time before the next comparison for its cost not to matter.
func (p *policy) putOffComparing() {
	wait := max(3*p.spent, compareSpacing*(p.loadSeconds()+sliceSeconds))
	p.trial.compareAt = max(p.trial.compareAt, p.spent+wait)
}

// compare times a steady engine on a copy of the board, which may have grown or
// settled since one last had it, and hands the board over if HashLife has lost most
// of what it is allowed. It returns the generations that the copy brings along.
func (p *policy) compare(ctx context.Context, g goal) (done int64) {
	t := &p.trial
	began := p.clock()
	p.state = leaping
	kind := p.steadyKinds()[0]
	if p.worthComparing(g) && p.host.offers(kind) && p.host.openRival(kind) {
		done, cost := p.timeRival(ctx, kind, g.left)
		if cost > 0 {
			p.setSteadyCost(cost)
			t.limit = firstShare * p.allowance(cost, g.left)
		}
		if cost > 0 && (t.loss()+leastTrialSeconds >= leaveShare*t.limit || done == g.left) {
			p.host.adoptRival()
			p.begin(kind)
			t.wasted += max(0, t.loss()) + p.charge(began) - cost*float64(done)
			t.budget = max(t.budget, t.seconds)
			t.share = trialShare
			t.endedAt = p.age + done
			return done
		}
		p.host.dropRival()
	}
	// HashLife stays, for long enough to make up for the comparison.
	seconds := p.charge(began)
	t.limit = max(t.limit, t.loss()/leaveShare, t.loss()+compareSpacing*seconds+leastTrialSeconds)
	p.putOffComparing()
	return 0
}

// worthComparing reports whether a steady engine should be loaded. It is, if
// HashLife has used up its budget. For a routine comparison it must also take little
// time and memory.
func (p *policy) worthComparing(g goal) bool {
	t := &p.trial
	population := p.host.population()
	if t.steadyCost == 0 && t.seconds > treeShare*stepSecondsPerCell*population*float64(g.left)+p.loadSeconds() {
		return true
	}
	if t.limit-t.loss() < leastTrialSeconds {
		return true
	}
	small := bytesPerCell*population < float64(p.host.memory()+trialCacheBytes)
	return small && compareSpacing*p.loadSeconds() < p.spent
}

// timeRival steps the rival by at most n generations, and returns the seconds a
// generation in its quickest slice, or 0 if it failed.
func (p *policy) timeRival(ctx context.Context, kind engines.Cost, n int64) (done int64, cost float64) {
	pace, start := newPace(kind), p.clock()
	cost = math.Inf(1)
	for slices := 0; done < n && (slices < compareSlices || p.clock()-start < sliceSeconds/4); slices++ {
		began := p.clock()
		stepped, err := p.host.stepRival(ctx, min(pace.slice, n-done))
		if err != nil {
			return 0, 0
		}
		pace.record(stepped, max(p.clock()-began, tick))
		if pace.last > 0 {
			cost = min(cost, pace.last)
		}
		done += stepped
	}
	return done, min(cost, max(p.clock()-start, tick)/float64(done))
}
