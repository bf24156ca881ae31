package capi

import (
	"context"
	"errors"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/pattern"
)

// world is a World that threads take turns at.
type world struct {
	*life.World
	options options
	turn    chan struct{} // full while the World is held
	closed  bool
	// stepSeconds is what a generation last took, or 0 if that is unknown.
	stepSeconds float64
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

// room returns what a new World may take. Go cannot survive running out of memory,
// so what the other Worlds hold counts against the machine's.
func (o options) room() int64 {
	free := max(1, memory.Limit(0)-heapBytes())
	if o.MaxMemory != 0 {
		return min(o.MaxMemory, free)
	}
	return free
}

func heapBytes() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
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

// copyOf returns a World's cells, so that no call need hold two Worlds at once.
func copyOf(ctx context.Context, id int64) (*pattern.Pattern, error) {
	w, err := hold(ctx, id)
	if err != nil {
		return nil, err
	}
	defer w.release()
	return w.Pattern(), nil
}

func closeWorld(c *call, a struct{ World int64 }) (nothing, error) {
	w, err := hold(c.ctx, a.World)
	if errors.Is(err, errClosed) {
		return nothing{}, nil
	} else if err != nil {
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

// returnMemory has garbage collected soon, if there may be much. Go would only get
// round to it at its next large allocation, which in Python may never come.
func returnMemory() {
	const (
		little = 32 << 20
		// spacing is how many times as long as a collection the pause after it is, so
		// that dropping many Worlds costs little.
		spacing = 10
	)
	if heapBytes() < little || !collectionDue.CompareAndSwap(false, true) {
		return
	}
	go func() {
		collecting.Lock()
		defer collecting.Unlock()
		collectionDue.Store(false)
		began := time.Now()
		debug.FreeOSMemory()
		time.Sleep(spacing * time.Since(began))
	}()
}

var (
	collectionDue atomic.Bool
	collecting    sync.Mutex
)
