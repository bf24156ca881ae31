package auto

import (
	"sync"

	"github.com/life-torus/life-torus/internal/engines"
)

// progress is the generation that a run has reached, for any goroutine to read.
type progress struct {
	lock       sync.Mutex
	generation int64          // before the running slice
	leaper     engines.Leaper // the engine of that slice, if it is one
	shown      int64
}

// follow has the generations of l's coming Step counted as they go.
func (p *progress) follow(l engines.Leaper) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.leaper = l
}

// add ends a slice.
func (p *progress) add(generations int64) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.generation += generations
	p.leaper = nil
}

func (p *progress) now() int64 {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.leaper == nil {
		return p.generation
	}
	// A leaper's count is back at 0 a moment before its slice is added.
	p.shown = max(p.shown, p.generation+p.leaper.Progress())
	return p.shown
}
