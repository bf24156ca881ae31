package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/app/job"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/pattern"
)

const (
	// commandTime is about how long the processes step before they all meet, and
	// can be stopped.
	commandTime = 200 * time.Millisecond
	// cellsPerWorker is the least part for which another worker pays.
	cellsPerWorker = 1 << 21
)

// World is a board in motion on many processes. It implements job.World.
type World struct {
	about pattern.Pattern
	cells *spread
	info  engine.Info
	pace  int64 // generations to a command

	generation          atomic.Int64
	computing, stepping time.Duration
}

// NewWorld implements job.Backend. opts holds for each process, but the engine
// is always tiles. The World takes over cells that the Cluster has read.
func (c *Cluster) NewWorld(p *pattern.Pattern, opts life.Options) (job.World, error) {
	if !p.Board.Bounded() {
		return nil, errors.New("only a torus or a plane can be split among processes; give this pattern one, as with --board torus:1000x1000")
	}
	if p.Board.Kind != board.Torus && p.Board.Kind != board.Plane {
		return nil, fmt.Errorf("%w: a %s cannot be split among processes", errors.ErrUnsupported, p.Board.Kind)
	}
	cells, err := c.spreadOut(newSplit(p.Board, c.size), p.Cells, opts.MaxMemory)
	if err != nil {
		return nil, err
	}
	w, err := c.start(cells, p, opts)
	if err != nil {
		return nil, err
	}
	return w, nil
}

// start makes a World of cells, which stand for p's.
func (c *Cluster) start(cells *spread, p *pattern.Pattern, opts life.Options) (*World, error) {
	if c.signals == nil {
		c.signals = catchSignals() // not sooner, when they must still end the program
	}
	s := split{p.Board, cells.Parts}
	start := command{Op: opStart, Split: s, Kernel: opts.Kernel, Shares: c.sharesFor(s, opts.Workers, opts.MaxMemory)}
	start.Rule = p.Rule.String()
	r := cells.do(start)
	if err := r.err(); err != nil {
		cells.close()
		return nil, err
	}
	cells.split, cells.started = s, true
	w := &World{about: *p, cells: cells, info: r.Info, pace: int64(s.depth())}
	w.about.Cells = cells
	w.generation.Store(p.Generation)
	return w, nil
}

// sharesFor returns each process's share, where the user has not said otherwise.
func (c *Cluster) sharesFor(s split, workers int, maxMemory int64) []share {
	useful := float64(s.width()) * float64(s.height()/s.Parts) / cellsPerWorker
	shares := slices.Clone(c.shares)
	for i := range shares {
		shares[i].Workers = cmp.Or(workers, int(max(1, min(useful, float64(shares[i].CPUs)))))
		shares[i].Memory = cmp.Or(maxMemory, shares[i].Memory)
	}
	return shares
}

// spreadOut gets cells to the processes that s gives them to.
func (c *Cluster) spreadOut(s split, cells board.Cells, maxMemory int64) (*spread, error) {
	if _, ok := dense.Offered(cells, s.width(), s.height()); ok {
		if made, ok := cells.(*soup.Soup); ok {
			return c.open(s, recipe{Soup: made}, maxMemory)
		}
		if loaded, ok := cells.(*spread); ok && !loaded.started {
			return loaded, nil
		}
	}
	if !cells.Bounds().In(s.Board.Rect()) {
		return nil, fmt.Errorf("%w: there are live cells outside the board (%s)", board.ErrRange, s.Board)
	}
	b, err := c.open(s, recipe{}, maxMemory)
	if err != nil {
		return nil, err
	}
	dense.EachLiveRow(cells, s.width(), s.height(), b.setRow)
	b.flush()
	if loaded, ok := cells.(*spread); ok && !loaded.started {
		loaded.close()
	}
	return b, nil
}

// Step implements job.World.
func (w *World) Step(ctx context.Context, n int64) error {
	if n < 0 || n >= board.Limit-w.about.Generation {
		return fmt.Errorf("%w: cannot step %d generations from generation %d; they count from 0 to below 2^62",
			board.ErrRange, n, w.about.Generation)
	}
	w.cells.fetched = nil
	for n > 0 {
		if err := ctx.Err(); err != nil {
			return err
		}
		generations, began := min(n, w.pace), time.Now()
		r := w.cells.do(command{Op: opStep, N: generations})
		if err := r.err(); err != nil {
			return err
		}
		took := time.Since(began)
		w.stepping += took
		w.computing += r.Elapsed / time.Duration(w.cells.Parts)
		w.about.Generation, w.info, n = w.about.Generation+generations, r.Info, n-generations
		w.generation.Store(w.about.Generation)
		w.keepPace(generations, took)
		if r.Signal != 0 {
			w.cells.cluster.adopt(r.Signal)
		}
	}
	return nil
}

// keepPace aims the next command at commandTime, in whole rounds if one fits.
func (w *World) keepPace(generations int64, took time.Duration) {
	depth := int64(w.cells.depth())
	switch {
	case took > 2*commandTime:
		w.pace = max(w.pace/2, min(depth, 16))
	case took < commandTime/2 && generations == w.pace:
		w.pace *= 2
	}
	if w.pace > depth {
		w.pace -= w.pace % depth
	}
}

// Generation implements job.World. Any goroutine may call it.
func (w *World) Generation() int64 { return w.generation.Load() }

// View implements job.World.
func (w *World) View() *pattern.Pattern {
	p := w.about
	return &p
}

// Info implements job.World. Workers are those of one process.
func (w *World) Info() engine.Info { return w.info }

// Engines implements job.World.
func (w *World) Engines() []string { return []string{w.info.Engine} }

// Cluster returns how many processes hold a part, and the mean of their time
// in Step spent computing and spent waiting for each other.
func (w *World) Cluster() (processes int, computing, waiting time.Duration) {
	return w.cells.Parts, w.computing, max(0, w.stepping-w.computing)
}

// Cells returns a view of the current generation.
func (w *World) Cells() board.Cells { return w.View().Cells }
