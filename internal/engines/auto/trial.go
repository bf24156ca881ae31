package auto

import (
	"context"
	"errors"
	"math"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/engines"
)

// This file gives HashLife its trials.

const (
	// trialShare is how much of the steady engine's time may be lost on HashLife.
	// A board that comes as a quadtree with much repetition gets treeShare.
	trialShare = 0.15
	treeShare  = 1.5
	// One trial gets firstShare of all that may be lost. The rest is kept for when the
	// pattern has changed.
	firstShare = 0.7
	// graceSeconds may be lost besides, once: nobody notices it.
	graceSeconds = 0.015
	// leastTrialSeconds is both the shortest trial and the earliest.
	leastTrialSeconds = 1e-3
	// HashLife must show its progress in a leap that could use up 1/nearLimit of its budget.
	nearLimit = 4
	// moveSecondsPerByte is about what moving to HashLife and back costs, by the
	// memory of the steady engine.
	moveSecondsPerByte = 4e-9

	// Until HashLife is ahead, it may remember as much as the steady engine holds,
	// or trialCacheBytes, or cacheBytesPerSecond of its budget.
	trialCacheBytes     = 32 << 20
	cacheBytesPerSecond = 16 << 20
	// trialCacheSeconds is about how long it takes to fill trialCacheBytes.
	trialCacheSeconds = 0.1
)

// trial is HashLife's account.
type trial struct {
	share   float64
	wasted  float64 // by earlier trials
	budget  float64 // that the last trial began with
	endedAt int64   // the age at which that one did

	// The steady engine's seconds a generation, and the population at which that held.
	steadyCost, steadyPopulation float64
	// What HashLife has done since it was last ahead.
	seconds     float64
	generations float64

	capped    bool    // its cache
	limit     float64 // on loss, at which to compare
	compareAt float64 // when, in time spent, to compare anyway
}

// loss returns how much longer HashLife has taken than the steady engine would have.
func (t *trial) loss() float64 { return t.seconds - t.steadyCost*t.generations }

// allowance returns what may be lost on HashLife, if the steady engine would take
// cost seconds for each of the generations to go.
func (p *policy) allowance(cost float64, left int64) float64 {
	ahead := cost * min(float64(left), p.lap)
	return graceSeconds + p.trial.share*ahead + trialShare*p.spent - p.trial.wasted
}

// considerTrial starts one if its budget covers the moves. After a trial that failed,
// the next must have twice the budget, or else find the pattern twice as old. A
// burning soup gets none.
func (p *policy) considerTrial(left int64) {
	if left == 0 || p.pace.cost == 0 || p.spent < leastTrialSeconds {
		return
	}
	least := leastTrialSeconds + 2*moveSecondsPerByte*float64(p.host.memory())
	if p.age/2 < p.trial.endedAt {
		least = max(least, 2*p.trial.budget)
	}
	budget := firstShare * p.allowance(p.pace.cost, left)
	if budget < least {
		return
	}
	if p.trend.due(p.age) {
		p.trend.sample(p.age, p.pace.cost, p.host.population())
	}
	if p.trend.lasting {
		p.startTrial(budget)
	}
}

// startTrial moves the board to HashLife, and reports whether it could. An infinite
// budget is for a board that the steady engine has no room for, and is given once.
func (p *policy) startTrial(budget float64) bool {
	if math.IsInf(p.trial.budget, 1) {
		return false
	}
	began, held := p.clock(), p.host.memory()
	moved := p.moveTo(engines.ByNovelty)
	seconds := p.charge(began)
	p.trial = trial{share: trialShare, wasted: p.trial.wasted, budget: budget, endedAt: p.age}
	if !moved {
		// The board may be near an edge, and is looked at again in a while.
		p.trial.wasted += seconds
		p.trial.budget = min(budget, trialShare*p.spent)
		return false
	}
	p.trial.seconds = seconds
	p.trial.limit = budget
	p.setSteadyCost(p.pace.cost)
	p.trial.compareAt = p.spent + budget
	p.putOffComparing()
	if !math.IsInf(budget, 1) {
		p.trial.capped = true
		cacheBytes := max(trialCacheBytes, float64(held), budget*cacheBytesPerSecond)
		p.host.limitCache(int64(min(cacheBytes, float64(board.Limit))))
	}
	return true
}

// startOnTree opens the account of a board that HashLife has had from the start.
// The steady engine's cost is unknown until the first comparison.
func (p *policy) startOnTree() {
	p.trial = trial{share: treeShare, limit: math.Inf(1)}
	p.putOffComparing()
}

func (p *policy) setSteadyCost(cost float64) {
	p.trial.steadyCost = cost
	p.trial.steadyPopulation = max(1, p.host.population())
}

// leap runs HashLife until it is done, or it is time to look at its account.
func (p *policy) leap(ctx context.Context, g goal) (done int64, err error) {
	t := &p.trial
	left, toComparison := t.limit-t.loss(), t.compareAt-p.spent
	limit := timeLimit{seconds: min(left, toComparison), showProgress: left <= nearLimit*toComparison}
	if limit.seconds < leastTrialSeconds/2 {
		p.state = comparing
		return 0, nil
	}
	if untilCapMatters := max(t.seconds, trialCacheSeconds); t.capped && untilCapMatters < limit.seconds {
		limit = timeLimit{seconds: untilCapMatters, showProgress: true}
	}
	began := p.clock()
	done, err = p.host.step(ctx, min(g.left, g.toLap), limit)
	t.seconds += p.charge(began)
	t.generations += float64(done)

	switch {
	case errors.Is(err, board.ErrMemory), errors.Is(err, errNearEdge):
		return done, p.leave(err)
	case errors.Is(err, errTimeUp):
		err = nil
		// A pattern that has grown would cost the steady engine more by now.
		if t.steadyCost > 0 {
			p.setSteadyCost(t.steadyCost * max(1, p.host.population()) / t.steadyPopulation)
		}
	}
	if t.loss() < 0 {
		// What it gained long ago must not pay for losing for ever.
		t.seconds, t.generations = 0, 0
		t.limit = max(t.limit, p.allowance(t.steadyCost, g.left-done))
		p.uncap()
	}
	return done, err
}

func (p *policy) uncap() {
	if p.trial.capped {
		p.trial.capped = false
		p.host.limitCache(0)
	}
}

// steadyKinds returns the steady engines, the likelier first.
func (p *policy) steadyKinds() [2]engines.Cost {
	if suitsDense(p.area, p.host.population()) {
		return [2]engines.Cost{engines.ByArea, engines.ByActivity}
	}
	return [2]engines.Cost{engines.ByActivity, engines.ByArea}
}

// suitsDense reports whether a board of that area, 0 if it is endless, should start
// on the dense engine.
func suitsDense(area, population float64) bool {
	const sparseBelow = 1.0 / 4096 // the density
	return area > 0 && (area < leastSparseArea || population > sparseBelow*area)
}

// leave takes the board from HashLife, which cannot go on. It returns the reason if no
// other engine can either.
func (p *policy) leave(reason error) error {
	for _, kind := range p.steadyKinds() {
		if !p.moveTo(kind) {
			continue
		}
		p.trial.wasted += max(0, p.trial.loss())
		p.trial.budget = 0
		if errors.Is(reason, board.ErrMemory) {
			p.trial.budget = math.Inf(1) // so the board does not go back and forth
		}
		return nil
	}
	return reason
}
