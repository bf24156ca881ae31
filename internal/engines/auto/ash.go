package auto

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/engines"
)

// This file moves a bounded board to the sparse engine when most of it has become
// ash, and back if it stirs. The dense engine's cost is the same in every generation.
// The sparse engine's is the share of the board that is awake, which is counted, times
// its cost for a board that is all awake, which is measured.

const (
	// A board below leastSparseArea stays on the dense engine, unless its rule or kernel
	// makes a generation there take slowGeneration seconds.
	leastSparseArea = 1 << 18
	slowGeneration  = 5e-6
	// ashPeriod is the period of what the sparse engine steps for nothing.
	ashPeriod = 8
	// awakeGenerations is how long it takes a new sparse engine to put its ash to sleep.
	awakeGenerations = 2 * ashPeriod
	// mostAwake is the share above which the sparse engine, with its halos, steps more
	// cells than the dense one.
	mostAwake = 0.6
	// leastStake is the seconds that must be at stake for an engine to be measured.
	leastStake = 0.005

	// A small soup flatters the sparse engine, by staying in the caches. So a move must
	// seem to cost only certainShare of what it saves. And the engine must seem to take
	// that share of the dense one's time, or the run be long enough to risk a move.
	certainShare = 0.6
	// An engine has got quicker once its cost has fallen to this share.
	quickerShare = 0.85

	// The next look for ash is when the run has grown by one of these factors, by
	// whether the last found mostAwake, and besides by lookSpacing times its cost.
	hotGrowth, coolGrowth = 1.4, 1.08
	lookSpacing           = 20
	// One measurement may have been unlucky, so there is another when the run has grown so.
	measureGrowth = 4
	// A move that may come to nothing, or has, waits for moveSpacing times its cost.
	moveSpacing = 20
)

// costs are what an engine takes, in seconds, for a board that is all awake. They are 0
// until they are known.
type costs struct{ load, generation float64 }

// ash is what the policy knows about the dense engine against the sparse one.
type ash struct {
	dense, sparse costs
	// fastestDense is seconds a generation that the dense engine cannot beat.
	fastestDense float64

	// On the dense engine. Times are in seconds spent.
	lookAt      float64
	compareAt   int64   // the age at which the sample is ashPeriod old, or 0 if there is none
	lookSeconds float64 // of taking the sample
	awake       float64 // the share that was, at the last look
	leftAtCost  float64 // the sparse engine's seconds a generation, if it has just given up
	measureAt   float64 // when to measure the sparse engine, if it then matters

	// On the sparse engine: the seconds that it has lost since a generation took lossCost.
	loss, lossCost float64
}

func (a *ash) moveToSparse() float64 { return a.sparse.load + awakeGenerations*a.sparse.generation }
func (a *ash) roundTrip() float64    { return a.moveToSparse() + a.dense.load }

// horizon returns the generations in which a move has to repay: those to go, and as
// many again as earlier calls have asked for.
func (p *policy) horizon(g goal, done int64) float64 {
	return float64(g.left-done) + float64(max(0, p.age-(g.asked-g.left)))
}

func (p *policy) stepDense(ctx context.Context, g goal) (done int64, err error) {
	a := &p.ash
	if a.compareAt == 0 && p.lookIsDue(g) {
		began := p.clock()
		p.host.takeSample()
		a.lookSeconds = p.charge(began)
		a.compareAt = p.age + ashPeriod
	}
	if a.compareAt > 0 {
		g.toLook = min(g.toLook, a.compareAt-p.age)
	}
	done, err = p.stepSteady(ctx, g)
	if errors.Is(err, board.ErrMemory) && p.leaveGrowingPlane() {
		return done, nil
	}
	a.noteDensePace(p.pace)
	if a.compareAt == p.age+done && a.compareAt > 0 {
		a.compareAt = 0
		if err == nil {
			p.lookForAsh(g, p.horizon(g, done))
		}
	}
	return done, err
}

// noteDensePace takes the dense engine's cost from its slices. The first few may be
// slow, so they can only lower what is known.
func (a *ash) noteDensePace(p pace) {
	cost := cmp.Or(p.cost, p.last)
	if cost > 0 && (p.stepped > 2*p.least || a.dense.generation == 0 || cost < a.dense.generation) {
		a.dense.generation = cost
	}
}

func (p *policy) lookIsDue(g goal) bool {
	stake := p.ash.dense.generation * p.horizon(g, 0)
	costly := p.area >= leastSparseArea || p.ash.dense.generation > slowGeneration
	return p.spent >= p.ash.lookAt && costly && stake > max(leastStake, 2*p.ash.dense.load) &&
		p.host.offers(engines.ByActivity)
}

// lookForAsh compares the sample with the board, and moves that to the sparse engine if
// it would repay the move within horizon generations.
func (p *policy) lookForAsh(g goal, horizon float64) {
	a, began := &p.ash, p.clock()
	a.awake = p.host.awakeShare()
	wait := lookSpacing * (a.lookSeconds + p.charge(began))
	if a.leftAtCost > 0 {
		a.sparse.generation = a.leftAtCost / a.awake
		a.leftAtCost = 0
	}
	if a.awake > mostAwake {
		a.lookAt = hotGrowth*p.spent + wait
		return
	}
	a.lookAt = coolGrowth*p.spent + wait
	if p.spent >= a.measureAt {
		a.sparse = p.measure(engines.ByActivity, g)
		a.measureAt = measureGrowth*p.spent + moveSpacing*leastStake
	}

	if !a.worthMoving(p.spent, horizon) {
		return
	}
	began = p.clock()
	moved := p.moveTo(engines.ByActivity)
	a.sparse.load = p.charge(began)
	if !moved {
		a.lookAt = hotGrowth*p.spent + moveSpacing*a.sparse.load
	}
}

// worthMoving reports whether the sparse engine should take the board, after spent seconds.
func (a *ash) worthMoving(spent, horizon float64) bool {
	expected := a.awake * a.sparse.generation
	safe := expected < certainShare*a.dense.generation || spent > moveSpacing*a.roundTrip()
	return safe && certainShare*(a.dense.generation-expected)*horizon > a.moveToSparse()
}

// measure has the host time a steady engine, in calls like the caller's.
func (p *policy) measure(kind engines.Cost, g goal) costs {
	began := p.clock()
	defer p.charge(began)
	return p.host.measure(kind, g.asked)
}

func (p *policy) stepSparse(ctx context.Context, g goal) (done int64, err error) {
	done, err = p.stepSteady(ctx, g)
	switch {
	case errors.Is(err, board.ErrMemory):
		if p.returnToDense() || p.fallBackOnHashLife() {
			return done, nil
		}
	case err == nil && p.area > 0 && p.sparseHasLost(g, done) && !p.returnToDense():
		p.ash.dense.generation = math.Inf(1) // it cannot take the board
	}
	return done, err
}

// sparseHasLost adds a slice to the sparse engine's loss, and reports whether that has
// reached the cost of leaving and coming back. Its first rounds do not count, and
// whenever it gets quicker, as it does while the board calms, the loss starts again from 0.
func (p *policy) sparseHasLost(g goal, done int64) bool {
	a, cost := &p.ash, p.pace.cost
	if p.pace.stepped-done < awakeGenerations {
		return false
	}
	if cost < quickerShare*a.lossCost {
		a.loss = 0
	}
	if a.loss == 0 {
		a.lossCost = cost
	}
	a.loss = max(0, a.loss+(cost-max(a.dense.generation, a.fastestDense))*float64(done))
	if a.dense.generation == 0 {
		if a.loss > leastStake {
			a.dense = p.measure(engines.ByArea, g)
			a.loss = max(0, a.loss*(cost-a.dense.generation)/(cost-a.fastestDense))
		}
		return false
	}
	saving := (cost - a.dense.generation) * p.horizon(g, done)
	return a.loss > a.roundTrip() && saving > a.roundTrip()
}

// returnToDense reports whether it could. Until the sparse engine is measured again, it
// is expected to cost what it has just cost, for as much of the board as is awake.
func (p *policy) returnToDense() bool {
	a, cost, began := &p.ash, p.pace.cost, p.clock()
	moved := p.moveTo(engines.ByArea)
	seconds := p.charge(began)
	if moved {
		a.dense.load = seconds
		a.leftAtCost = cost
		a.lookAt = p.spent
		a.measureAt = 2*p.spent + moveSpacing*a.roundTrip()
		if cost == 0 { // it ran out of memory at once
			a.lookAt = a.measureAt
		}
	}
	return moved
}
