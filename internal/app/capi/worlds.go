package capi

import (
	"errors"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/pattern"
)

// world is a World that threads take turns at.
type world struct {
	*life.World
	options options
	turn    chan struct{} // full while the World is held
	closed  bool
	// quickSteps is the most generations that should step in no time, or 0 if that is unknown.
	quickSteps int64
}

var (
	worlds    table[world]
	errClosed = errors.New("the World is closed")
	errBusy   = errors.New("another thread has the World")
)

// options are a World's, as Python names them.
type options struct {
	Engine, Kernel string
	Workers        int
	MaxMemory      int64 `json:"max_memory"`
	Update, Noise  float64
	Seed           uint64
}

func (o options) life() life.Options {
	return life.Options{
		Engine: o.Engine, Kernel: o.Kernel, Workers: o.Workers, MaxMemory: o.room(),
		Chance: engine.Chance{Skip: 1 - o.Update, Noise: o.Noise, Seed: o.Seed},
	}
}

// room returns what a new World may take.
func (o options) room() int64 {
	if o.MaxMemory != 0 {
		return min(o.MaxMemory, freeBytes())
	}
	return freeBytes()
}

// create makes a World under a number that the caller has picked, and so can close
// even if it never hears that the World was made.
func create(id int64, p *pattern.Pattern, o options) error {
	w, err := life.New(p, o.life())
	if err == nil {
		worlds.put(id, &world{World: w, options: o, turn: make(chan struct{}, 1)})
	}
	return err
}

// hold takes a World's turn. If it is not free, that waits until stop closes, or with none
// not at all, and then returns errBusy.
func hold(id int64, stop <-chan struct{}) (*world, error) {
	w := worlds.get(id)
	if w == nil {
		return nil, errClosed
	}
	select {
	case w.turn <- struct{}{}:
	default:
		if stop == nil {
			return nil, errBusy
		}
		select {
		case w.turn <- struct{}{}:
		case <-stop:
			return nil, errBusy
		}
	}
	if w.closed {
		w.release()
		return nil, errClosed
	}
	return w, nil
}

// hold waits for a World's turn, unless nothing could stop the wait.
func (c *call) hold(id int64) (*world, error) { return hold(id, c.ctx.Done()) }

func (w *world) release() { <-w.turn }

// holdBoth waits for the turns of two Worlds, which may be one and the same. It takes
// them in order of their numbers, so that two calls cannot wait for each other.
func (c *call) holdBoth(a, b int64) (first, second *world, release func(), err error) {
	if a > b {
		second, first, release, err = c.holdBoth(b, a)
		return first, second, release, err
	}
	if first, err = c.hold(a); err != nil {
		return nil, nil, nil, err
	}
	if a == b {
		return first, first, first.release, nil
	}
	if second, err = c.hold(b); err != nil {
		first.release()
		return nil, nil, nil, err
	}
	return first, second, func() { second.release(); first.release() }, nil
}

func closeWorld(c *call, a struct{ World int64 }) (nothing, error) {
	w, err := c.hold(a.World)
	if errors.Is(err, errClosed) {
		return nothing{}, nil
	}
	if err != nil {
		return nothing{}, err
	}
	worlds.take(a.World)
	w.closed = true
	w.Close()
	w.release()
	returnMemory()
	return nothing{}, nil
}

// Drop closes a World that nothing refers to any more.
func Drop(id int64) {
	if w := worlds.take(id); w != nil {
		w.Close()
		returnMemory()
	}
}
