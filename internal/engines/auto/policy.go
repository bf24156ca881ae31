package auto

import (
	"context"
	"errors"

	"github.com/life-torus/life-torus/internal/engines"
)

// host is the board and its engines, as the policy sees them. Besides the current
// engine there may be a rival, which has a copy of the board.
type host interface {
	// offers reports whether an engine of that kind could take the board now.
	offers(kind engines.Cost) bool
	// step advances the current engine. Its error is errTimeUp if limit ends it.
	step(ctx context.Context, n int64, limit timeLimit) (done int64, err error)
	// takeSample keeps a part of the board, and awakeShare returns the share of that
	// which has changed since. The share is never 0.
	takeSample()
	awakeShare() float64
	// measure times a steady engine of that kind, in calls of that many generations.
	measure(kind engines.Cost, callLength int64) costs
	population() float64
	memory() int64
	// limitCache bounds what HashLife remembers. 0 lifts the bound.
	limitCache(bytes float64)

	// openRival reports whether there was an engine of that kind, and room for it.
	openRival(kind engines.Cost) bool
	stepRival(ctx context.Context, n int64) (done int64, err error)
	adoptRival()
	dropRival()
}

// timeLimit ends a step after some seconds, unless they are 0.
type timeLimit struct {
	seconds float64
	// showProgress has HashLife take leaps short enough to end by then. One long leap
	// is quicker, and goes on from where it was stopped.
	showProgress bool
}

var errTimeUp = errors.New("the time is up")

type state uint8

const (
	onDense state = iota
	onSparse
	leaping   // on HashLife
	comparing // on HashLife, and about to time a steady engine beside it
)

// goal is what the policy is asked for.
type goal struct {
	asked, left int64 // the generations of the whole call, and those to go
	// toLook and toLap are the most that a steady engine and HashLife may do at once.
	toLook, toLap int64
}

// policy is the state machine that the package's comment describes. Its times are
// in seconds.
type policy struct {
	host  host
	clock func() float64
	state state

	area     float64 // of a bounded board, or 0
	lap      float64 // the generations after which a torus of ash has likely repeated
	slowRule bool    // see engines.IsSlow

	age    int64   // the generations stepped
	spent  float64 // the seconds that it took
	pace   pace    // of the steady engine that runs or last ran
	trend  trend
	ash    ash
	budget budget
	trial  trial // the one that runs or last ran
}

// begin sets the state for an engine that has just got the board.
func (p *policy) begin(kind engines.Cost) {
	p.ash.compareAt = 0
	p.ash.loss = 0
	switch kind {
	case engines.ByArea:
		p.state = onDense
	case engines.ByActivity:
		p.state = onSparse
	case engines.ByNovelty:
		p.state = leaping
		return
	}
	p.pace = p.newPace(kind)
	p.trend = trend{}
}

// advance does one slice of g, which may be no generations at all.
func (p *policy) advance(ctx context.Context, g goal) (done int64, err error) {
	switch p.state {
	case onDense:
		done, err = p.stepDense(ctx, g)
	case onSparse:
		if p.leapAtOnce(g.left) {
			return 0, nil
		}
		done, err = p.stepSparse(ctx, g)
	case leaping:
		done, err = p.leap(ctx, g)
	case comparing:
		done = p.compare(ctx, g)
	}
	p.age += done
	if err == nil && (p.state == onDense || p.state == onSparse) {
		p.considerTrial(g.left - done)
	}
	return done, err
}

// stepSteady runs and times a slice on the dense or sparse engine.
func (p *policy) stepSteady(ctx context.Context, g goal) (done int64, err error) {
	began := p.clock()
	done, err = p.host.step(ctx, min(g.left, g.toLook, p.pace.slice), timeLimit{})
	p.pace.record(done, p.charge(began))
	return done, err
}

// moveTo changes engine, and reports whether there was one of that kind, and room for it.
func (p *policy) moveTo(kind engines.Cost) bool {
	if !p.host.openRival(kind) {
		return false
	}
	p.host.adoptRival()
	p.begin(kind)
	return true
}

// tick is the least time that anything is taken to last, even where the clock is coarse.
const tick = 1e-9

// charge adds the time since began to what has been spent, and returns it.
func (p *policy) charge(began float64) (seconds float64) {
	seconds = max(p.clock()-began, tick)
	p.spent += seconds
	return seconds
}
