package player

import (
	"context"
	"math/big"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/pattern"
)

// Frame is all that a front needs to draw one moment. It must not be changed.
type Frame struct {
	Status
	Camera  Camera // that saw it
	Shift   uint   // a block is 2^Shift cells a side; it may be one more than the camera's
	Patches []Patch
	// ShipLost says that the ship which the camera follows is no longer there.
	ShipLost bool
	Rough    bool // the shades or the population are estimates; an exact frame follows a pause
}

// Status is the state of the player.
type Status struct {
	// Start is the pattern that Restart begins from, without its cells.
	Start *pattern.Pattern
	// Opened tells apart the patterns that have been opened. When it changes, a
	// camera is no longer aimed at anything.
	Opened int

	Mode       Mode
	Running    bool // Toggle would pause
	Generation int64
	Goal       int64
	Speed      Speed
	Rate       float64 // generations a second, if the engine is flat out
	Engine     string
	Failure    error // why the last play or seek stopped short, or what the last start lost

	Population *big.Int
	StaleCount bool     // Population is that of a recent generation
	Chart      []Sample // of the generations up to this one

	Selection        board.Rect // empty if there is none; it may reach past an edge that wraps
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
// a command comes.
func (p *Player) publish(untilCommand context.Context, e effort) {
	// The frame that answers a pause is as coarse as those before it, and so comes sooner.
	hurried := p.flatOut() || p.wasFlatOut
	p.wasFlatOut = p.mode() == Playing && p.flatOut()
	var drawTime time.Duration
	for _, w := range p.watchers.all() {
		if !w.wants(e) {
			continue
		}
		view := p.view()
		f := &Frame{Status: p.status(view, e), Camera: w.camera}
		f.Rough = f.StaleCount
		if ship := w.camera.Follows(); ship != nil && !p.replaying() {
			f.ShipLost = !ship.isOn(view.Pattern)
		}
		began := time.Now()
		p.shader.shade(untilCommand, f, view.Pattern, e == thorough, hurried)
		drawTime += time.Since(began)
		if e == thorough && untilCommand.Err() != nil {
			return
		}
		w.send(f)
	}
	if e == routine {
		p.pace.drew(drawTime)
	}
}

func (p *Player) flatOut() bool {
	return !p.arrived() || p.playing && (p.pace.speed == FullSpeed || p.pace.behind())
}

func (p *Player) status(view View, e effort) Status {
	h := p.history
	p.counter.update(view, e)
	counted := p.counter.of == view.now
	if counted && !p.replaying() {
		p.counter.plot()
	}
	s := Status{
		Start: h.at.start.about, Opened: h.at.start.opened,
		Mode: p.mode(), Running: p.running(), Generation: view.Generation, Goal: p.goal,
		Speed: p.pace.speed, Engine: h.world.Info().Engine, Failure: p.failure,
		Population: p.counter.population, StaleCount: !counted, Chart: p.counter.chart,
		Selection: p.selection.box, CanUndo: len(h.log) > 1, CanRedo: len(h.undone) > 0, Revision: p.Revision(),
	}
	if p.flatOut() {
		s.Rate = p.pace.rate()
	}
	return s
}
