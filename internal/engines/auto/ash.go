package auto

import (
	"context"
	"errors"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/engines"
)

// This file moves a bounded board to the sparse engine when most of it has become
// ash, and back if it stirs.

const (
	// leastSparseArea is the size below which stepping every cell takes no time to speak of.
	leastSparseArea = 1 << 18
	// ashPeriod is the period of what the sparse engine steps for nothing.
	ashPeriod = 8
	// A change of engine costs about moveSeconds and moveGenerations of the dense one.
	moveSeconds     = 1e-3
	moveGenerations = 100
	// firstHandicap is a guess at ash.handicap, which rises by these factors when it proves low.
	firstHandicap   = 4
	handicapStep    = 1.5
	maxHandicapStep = 4
	// leastSaving is the share of the dense engine's time that is worth a move.
	leastSaving = 0.1
	// Looks for ash, and moves that came to nothing, are this many times their cost apart.
	lookSpacing = 100
	moveSpacing = 20
)

// ash is what the policy knows about the dense engine against the sparse one.
type ash struct {
	denseCost float64 // seconds a generation: a guess, until the dense engine has run
	// handicap is how many times as much an awake cell costs the sparse engine.
	handicap float64
	awake    float64 // the share of the board that was, when it last left the dense engine
	lookAt   float64 // when, in time spent, to look for ash again
	lead     float64 // the seconds that the sparse engine has saved, up to moveCost
}

func newAsh(denseCost float64) ash {
	return ash{denseCost: denseCost, handicap: firstHandicap, lookAt: moveSeconds}
}

func (p *policy) stepDense(ctx context.Context, g goal) (done int64, err error) {
	due := p.spent > p.ash.lookAt && p.area >= leastSparseArea && min(g.left, g.toLook) >= ashPeriod
	if due && p.host.offers(engines.ByActivity) {
		return p.lookForAsh(ctx, g)
	}
	done, _, err = p.stepSteady(ctx, g)
	if p.pace.cost > 0 {
		p.ash.denseCost = p.pace.cost
	}
	return done, err
}

// lookForAsh moves to the sparse engine if so little changes that it would repay
// the move in the generations to go, or in as many as have gone.
func (p *policy) lookForAsh(ctx context.Context, g goal) (done int64, err error) {
	began := p.clock()
	done, awake, err := p.host.stepWatchingAsh(ctx)
	seconds := p.charge(began)
	if err != nil {
		p.ash.lookAt = p.spent + seconds // or short deadlines would all be spent on looking
		return done, err
	}
	p.ash.lookAt = p.spent + lookSpacing*seconds
	saving := 1 - p.ash.handicap*awake
	if saving < leastSaving || saving*float64(max(g.left, p.age)) < 2*moveGenerations {
		return done, nil
	}

	began = p.clock()
	moved := p.moveTo(engines.ByActivity)
	seconds = p.charge(began)
	if !moved {
		p.ash.lookAt += moveSpacing * seconds
		p.ash.handicap *= handicapStep
	}
	p.ash.awake = awake
	p.ash.lead = 0
	return done, nil
}

func (p *policy) stepSparse(ctx context.Context, g goal) (done int64, err error) {
	done, seconds, err := p.stepSteady(ctx, g)
	switch {
	case errors.Is(err, board.ErrMemory):
		if p.returnToDense() || p.fallBackOnHashLife() {
			return done, nil
		}
	case err == nil && p.area > 0:
		// The sparse engine may lose as much as moving back would cost.
		moveCost := p.ash.moveCost()
		p.ash.lead = min(p.ash.lead+p.ash.denseCost*float64(done)-seconds, moveCost)
		if p.ash.lead < -moveCost && !p.returnToDense() {
			p.ash.lead = moveCost
		}
	}
	return done, err
}

func (a *ash) moveCost() float64 { return moveSeconds + moveGenerations*a.denseCost }

// returnToDense reports whether it could. The next move to the sparse engine will
// need less to be awake than this one had.
func (p *policy) returnToDense() bool {
	sparseCost := p.pace.last
	if !p.moveTo(engines.ByArea) {
		return false
	}
	if p.ash.awake > 0 {
		measured := sparseCost / p.ash.denseCost / p.ash.awake
		p.ash.handicap = min(max(handicapStep*p.ash.handicap, measured), maxHandicapStep*p.ash.handicap)
	}
	p.ash.lookAt = p.spent + moveSpacing*p.ash.moveCost()
	return true
}
