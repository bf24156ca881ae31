package viewer

import (
	"math"
	"time"

	"github.com/life-torus/life-torus/internal/app/progress"
)

// A speed s asks for 2^s generations a second.
const (
	frameSpeed   = 5 // a generation to a frame, at 32 frames a second
	defaultSpeed = 4
	// fullSpeed is beyond every engine but those that skip ahead, and takes even
	// them more than a day to reach the last generation.
	fullSpeed = 45

	frameTime = time.Second >> frameSpeed
)

// pace decides how many generations go between frames, and when.
type pace struct {
	speed  int
	stride int64 // the most generations for one step; a power of two
	meter  progress.Meter
}

// plan returns the generations wanted for each frame, and the time between frames.
func (p *pace) plan() (generations int64, interval time.Duration) {
	if p.speed < frameSpeed {
		return 1, time.Second >> p.speed
	}
	return 1 << (p.speed - frameSpeed), frameTime
}

// adapt learns from a step of n generations. Steps come to last from budget to twice that.
func (p *pace) adapt(n int64, took, budget time.Duration) {
	switch {
	case took < budget && n == p.stride:
		p.stride = min(2*n, 1<<61)
	case took/3 > budget && n > p.stride/2:
		p.stride = max(p.stride/2, 1)
	}
}

// rate returns the generations a second achieved lately, or 0 if it is too soon to say.
func (p *pace) rate() float64 { return p.meter.Rate(time.Now()) }

// behind reports whether the engine falls well short of the speed asked for.
func (p *pace) behind() bool {
	rate := p.rate()
	return rate > 0 && rate < math.Ldexp(0.7, p.speed)
}

func (p *pace) forget() { p.meter = progress.Meter{Window: time.Second} }

func (p *pace) set(speed int) {
	p.speed = min(max(speed, 0), fullSpeed)
	p.forget()
}

func (p *pace) faster() { p.set(p.speed + 1) }

// slower halves what is achieved, so that one key leaves full speed.
func (p *pace) slower() {
	switch {
	case p.behind():
		p.set(min(p.speed-1, int(math.Round(math.Log2(p.rate())))-1))
	case p.speed == fullSpeed && p.rate() == 0:
		p.set(defaultSpeed)
	default:
		p.set(p.speed - 1)
	}
}
