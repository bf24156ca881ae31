package player

import (
	"context"
	"math/big"
	"time"

	"github.com/life-torus/life-torus/pattern"
)

// Frame is all that a front needs to draw one moment. It must not be changed.
type Frame struct {
	Status
	Camera  Camera // that saw it
	Shift   uint   // a block is 2^Shift cells a side; it may be one more than the camera's
	Patches []Patch
	Rough   bool // the shades or the population are estimates; an exact frame follows a pause
}

// Status is the state of the player.
type Status struct {
	// Start is the pattern that Restart begins from, for its name, rule and board.
	Start *pattern.Pattern
	// Opened tells apart the patterns that have been opened. When it changes, a
	// camera is no longer aimed at anything.
	Opened int

	Mode       Mode
	Generation int64
	Goal       int64 // of a seek
	Speed      Speed
	Rate       float64 // generations a second, if the engine is flat out
	Engine     string
	Failure    error // why the last play or seek stopped short

	Population *big.Int
	StaleCount bool     // Population is that of a recent generation
	Chart      []Sample // of the generations up to this one

	CanUndo, CanRedo bool
	Revision         int64 // as Player.Revision counts
}

// effort is how much time a frame may take. It only matters on a large board.
type effort uint8

const (
	prompt   effort = iota // after a command: shades from a sample, and no slow count
	routine                // the same, but with a count now and then
	thorough               // exact
)

// publish sends a frame to each watcher that wants one. A thorough one is given up if
// a command ends quiet.
func (p *Player) publish(quiet context.Context, e effort) {
	// The frame that answers a pause is as coarse as those before it, and so comes sooner.
	hurried := p.flatOut() || p.wasFlatOut
	p.wasFlatOut = p.mode == Playing && p.flatOut()
	var drawTime time.Duration
	for _, w := range p.watchers.all() {
		if !w.wants(e) {
			continue
		}
		view := p.history.world.View()
		f := &Frame{Status: p.status(view, e), Camera: w.camera}
		if e == thorough {
			view.Cells = abandonable(quiet, view.Cells)
		}
		began := time.Now()
		p.shader.shade(f, view, e == thorough, hurried)
		drawTime += time.Since(began)
		if e == thorough && quiet.Err() != nil {
			return
		}
		w.send(f)
	}
	if e == routine {
		p.pace.drew(drawTime)
	}
}

func (p *Player) flatOut() bool {
	return p.mode == Seeking || p.mode == Playing && (p.pace.speed == FullSpeed || p.pace.behind())
}

func (p *Player) status(view *pattern.Pattern, e effort) Status {
	h, here := p.history, p.here()
	start := h.startOf(h.applied)
	p.counter.update(view, start.serial, e)
	s := Status{
		Start: start.pattern, Opened: start.serial,
		Mode: p.mode, Generation: view.Generation, Goal: p.goal.generation,
		Speed: p.pace.speed, Engine: h.world.Info().Engine, Failure: p.failure,
		Population: p.counter.population, StaleCount: !p.counter.knows(view), Chart: p.counter.chart,
		CanUndo: here.changes > 0, CanRedo: here.changes < len(h.log), Revision: p.Revision(),
	}
	if p.flatOut() {
		s.Rate = p.pace.rate()
	}
	return s
}
