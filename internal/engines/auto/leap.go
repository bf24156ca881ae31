package auto

import (
	"context"
	"errors"
	"math"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/engines"
)

// This file has the policy's steps into, within and out of the state leaping.

const (
	// roundTrip is about how many times a move to HashLife it costs to go there and back.
	roundTrip = 3
	// A pattern of up to smallPopulation costs HashLife little, even while it burns.
	// If the sparse engine would need hopelessSeconds for it, that is not even timed.
	smallPopulation = 2000
	hopelessSeconds = 10
)

// allowance returns what may be lost on HashLife, if the steady engine would take
// cost seconds for each of the generations to go.
func (p *policy) allowance(share, cost float64, left int64) float64 {
	return p.budget.allowance(p.spent, cost*min(float64(left), p.lap), share)
}

// leapAtOnce starts a trial before the sparse engine's first slice, and reports
// whether it has. Preparing and timing that engine would be most of many such runs.
func (p *policy) leapAtOnce(left int64) bool {
	const mostCost = stepSecondsPerCell * smallPopulation
	if p.spent > 0 || p.area > 0 || mostCost*float64(left) < hopelessSeconds {
		return false
	}
	cost := stepSecondsPerCell * p.host.population()
	if cost > mostCost || cost*float64(left) < hopelessSeconds {
		return false
	}
	return p.startTrial(offerShare*p.allowance(trialShare, cost, left), cost)
}

// considerTrial starts one if the budget can pay for it, unless the board is a
// burning soup.
func (p *policy) considerTrial(left int64) {
	if left == 0 || p.pace.cost == 0 || p.spent < leastTrialSeconds {
		return
	}
	offer := offerShare * p.allowance(trialShare, p.pace.cost, left)
	if offer < p.budget.leastOffer(p.age, p.host.memory()) {
		return
	}
	if p.trend.due(p.age) {
		p.trend.add(reading{p.age, p.pace.cost, p.host.population()})
	}
	if p.trend.lasting {
		p.startTrial(offer, p.pace.cost)
	}
}

// startTrial moves the board to HashLife, which may lose offer seconds against a
// steady engine of that cost. It reports whether it could.
func (p *policy) startTrial(offer, steadyCost float64) bool {
	if p.budget.closed {
		return false
	}
	began, held := p.clock(), p.host.memory()
	moved := p.moveTo(engines.ByNovelty)
	seconds := p.charge(began)
	if !moved {
		// The board may be near an edge, and is looked at again in a while.
		p.budget.remember(min(offer, trialShare*p.spent), seconds, p.age)
		return false
	}
	p.trial = newTrial(offer, held)
	p.trial.record(0, roundTrip*seconds)
	p.trial.setSteadyCost(steadyCost, p.host.population())
	p.trial.compareAt = p.spent + offer
	p.putOffComparing()
	p.host.limitCache(p.trial.cacheBytes)
	return true
}

// fallBackOnHashLife gives it a board that no steady engine has room for, with no
// limit, and reports whether it could.
func (p *policy) fallBackOnHashLife() bool {
	if !p.startTrial(math.Inf(1), p.pace.cost) {
		return false
	}
	p.budget.closed = true
	return true
}

// startOnTree opens the account of a board that HashLife has had from the start.
// It has no limit until the first comparison has timed a steady engine.
func (p *policy) startOnTree() {
	p.trial = trial{share: treeShare, limit: math.Inf(1), steadyPopulation: 1}
	p.putOffComparing()
}

// leaveGrowingPlane gives HashLife a pattern that has outgrown the dense engine, and
// reports whether it could.
func (p *policy) leaveGrowingPlane() bool {
	if p.state != onDense || p.area > 0 || !p.moveTo(engines.ByNovelty) {
		return false
	}
	p.startOnTree()
	return true
}

// leap runs HashLife until it is done, or it is time to look at its account.
func (p *policy) leap(ctx context.Context, g goal) (done int64, err error) {
	t := &p.trial
	limit, ok := t.nextLeap(p.spent)
	if !ok {
		p.state = comparing
		return 0, nil
	}
	began := p.clock()
	done, err = p.host.step(ctx, min(g.left, g.toLap), limit)
	t.record(done, p.charge(began))

	switch {
	case errors.Is(err, board.ErrMemory), errors.Is(err, errNearEdge):
		return done, p.leave(err)
	case errors.Is(err, errTimeUp):
		err = nil
		if t.steadyCost > 0 {
			t.followPopulation(p.host.population())
		}
	}
	if t.loss() < 0 {
		if t.cacheBytes > 0 {
			p.host.limitCache(0)
		}
		t.startAfresh(p.allowance(t.share, t.steadyCost, g.left-done))
	}
	return done, err
}

// leave takes the board from HashLife, which cannot go on. It returns the reason if no
// other engine can either.
func (p *policy) leave(reason error) error {
	for _, kind := range p.steadyKinds() {
		if !p.moveTo(kind) {
			continue
		}
		p.budget.remember(0, max(0, p.trial.loss()), p.age)
		if errors.Is(reason, board.ErrMemory) {
			p.budget.closed = true
		}
		return nil
	}
	return reason
}

// steadyKinds returns the steady engines, the likelier first.
func (p *policy) steadyKinds() [2]engines.Cost {
	if !p.host.offers(engines.ByActivity) || suitsDense(p.area, p.host.population()) {
		return [2]engines.Cost{engines.ByArea, engines.ByActivity}
	}
	return [2]engines.Cost{engines.ByActivity, engines.ByArea}
}
