package capi

import (
	"context"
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

// hold waits for a World's turn.
func hold(ctx context.Context, id int64) (*world, error) {
	w := worlds.get(id)
	if w == nil {
		return nil, errClosed
	}
	select {
	case w.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if w.closed {
		w.release()
		return nil, errClosed
	}
	return w, nil
}

// tryHold returns nil unless the World is free.
func tryHold(id int64) *world {
	w := worlds.get(id)
	if w == nil {
		return nil
	}
	select {
	case w.turn <- struct{}{}:
	default:
		return nil
	}
	if w.closed {
		w.release()
		return nil
	}
	return w
}

func (w *world) release() { <-w.turn }

// holdBoth waits for the turns of two Worlds, which may be one and the same. It takes
// them in order of their numbers, so that two calls cannot wait for each other.
func holdBoth(ctx context.Context, a, b int64) (first, second *world, release func(), err error) {
	if a > b {
		second, first, release, err = holdBoth(ctx, b, a)
		return first, second, release, err
	}
	if first, err = hold(ctx, a); err != nil {
		return nil, nil, nil, err
	}
	if a == b {
		return first, first, first.release, nil
	}
	if second, err = hold(ctx, b); err != nil {
		first.release()
		return nil, nil, nil, err
	}
	return first, second, func() { second.release(); first.release() }, nil
}

func closeWorld(c *call, a struct{ World int64 }) (nothing, error) {
	w, err := hold(c.ctx, a.World)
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
