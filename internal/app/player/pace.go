package player

import (
	"math"
	"math/bits"
	"time"

	"github.com/life-torus/life-torus/internal/app/progress"
)

const (
	frameSpeed   Speed = 5 // a generation to a frame, at 32 frames a second
	defaultSpeed Speed = 4
	// FullSpeed is beyond every engine but those that skip ahead, and takes even
	// them more than a day to reach the last generation.
	FullSpeed Speed = 45

	frameTime = time.Second >> frameSpeed
	// stepTime is the part of a frame that is left after drawing it.
	stepTime = frameTime * 13 / 16
	// leapTime is how long a step of HashLife may take. It stops at once for a
	// command, and twice the generations often cost it no more.
	leapTime = time.Second
)

// pace decides how many generations go between frames, and when.
type pace struct {
	speed     Speed
	stride    int64     // the most generations that fit in a frame
	due       time.Time // of the next step
	seekTime  time.Duration
	meter     progress.Meter
	drawTimes [2]time.Duration // of the last frames
}

func newPace() pace {
	p := pace{stride: 1}
	p.set(defaultSpeed)
	return p
}

func (p *pace) set(speed Speed) {
	p.speed = min(max(speed, 0), FullSpeed)
	p.forget()
}

func (p *pace) forget() {
	p.meter = progress.Meter{Window: time.Second}
	p.due = time.Now()
}

// next returns how many generations to step now, and how long to wait for them. A
// board may turn out far slower than the last step was, as after an edit of ash.
func (p *pace) next(now time.Time, generation int64, leaps bool) (n int64, patience time.Duration) {
	n, interval := int64(1), time.Second>>min(p.speed, frameSpeed)
	if p.speed > frameSpeed {
		n = min(1<<(p.speed-frameSpeed), p.stride)
	}
	// A late step makes the next one earlier, but by one interval at most.
	p.due = now.Add(interval - min(now.Sub(p.due), interval))
	if p.speed > frameSpeed && n < 1<<(p.speed-frameSpeed) {
		p.due = now // the engine is flat out
	}
	p.meter.Observe(now, generation)
	switch {
	case n == 1:
		return n, math.MaxInt64
	case leaps:
		return 1 << (bits.Len64(uint64(n)) - 1), 4 * leapTime
	}
	return n, 4 * p.stepBudget()
}

func (p *pace) drew(took time.Duration) { p.drawTimes = [2]time.Duration{p.drawTimes[1], took} }

// stepBudget is how long a step should take. Where drawing is slow, frames give way
// before it gets more than a sixth of the time. One slow frame may be a fluke.
func (p *pace) stepBudget() time.Duration {
	return max(stepTime, 5*min(p.drawTimes[0], p.drawTimes[1]))
}

// learn adapts the stride to a step that did so many of the generations asked for.
func (p *pace) learn(asked, done int64, took time.Duration, leaps bool) {
	switch {
	case done == 0:
		p.stride = asked / 16
	case !leaps:
		fits := float64(done) * float64(p.stepBudget()) / float64(max(took, 1))
		// So that frames are seldom late, the stride shrinks at once, but grows only half
		// way to what fits, and at most doubles.
		p.stride = int64(min(fits, math.Ceil((fits+float64(asked))/2), 2*float64(asked)))
	case done < asked || took > 2*leapTime:
		p.stride = done / 2
	case took < leapTime/4:
		p.stride = 4 * asked
	case took < leapTime:
		p.stride = 2 * asked
	}
	p.stride = max(p.stride, 1)
}

// rate returns the generations a second achieved lately, or 0 if it is too soon to say.
func (p *pace) rate() float64 { return p.meter.Rate(time.Now()) }

// behind reports whether the engine falls well short of the speed asked for.
func (p *pace) behind() bool {
	const nearlyAll = 0.7
	rate := p.rate()
	return rate > 0 && rate < math.Ldexp(nearlyAll, int(p.speed))
}

// slower returns half of the speed that is achieved.
func (p *pace) slower() Speed {
	switch {
	case p.behind():
		return min(p.speed, Speed(math.Round(math.Log2(p.rate())))) - 1
	case p.speed == FullSpeed && p.rate() == 0:
		return defaultSpeed
	}
	return p.speed - 1
}
