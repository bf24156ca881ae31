// Package life runs Conway's Game of Life, and any other Life-like rule, on a
// torus, a plane or the infinite board. Load or seed a pattern, make a World of
// it, step it and read it back; the World picks the engine.
package life

import (
	"context"
	"fmt"
	"os"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/digest"
	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/internal/engines/auto"
	"github.com/life-torus/life-torus/pattern"
)

// Options say how a World runs. The zero value suits most uses, and no option
// changes a result.
type Options struct {
	// Engine is "tiles", "sparse" or "hashlife". With "" or "auto" the World
	// moves between them by what it measures.
	Engine string
	// Kernel is "avx512", "avx2", "neon" or "generic". "" and "auto" pick the
	// fastest that the CPU has.
	Kernel string
	// Workers is obeyed as far as the board can be split. 0 uses as many of the
	// CPUs as help.
	Workers int
	// MaxMemory is the most bytes that the World may hold. 0 allows most of
	// what the machine or its cgroup has.
	MaxMemory int64
	// MaxCache is the most bytes in which HashLife remembers what it has worked
	// out, unless the board itself needs more. 0 allows all of MaxMemory.
	MaxCache int64
}

// World is a pattern in motion. It is not safe for concurrent use.
type World struct {
	first  pattern.Pattern // without its cells
	engine *auto.Engine
}

// Soup returns a random torus on which each cell is alive with probability
// density. The same arguments give the same cells on any machine and in any release.
func Soup(width, height int, density float64, seed uint64) (*pattern.Pattern, error) {
	cells, err := soup.New(width, height, density, seed)
	if err != nil {
		return nil, err
	}
	return &pattern.Pattern{Cells: cells, Board: board.Board{Kind: board.Torus, Width: int64(width), Height: int64(height)}}, nil
}

// Load reads the pattern in a file of any format.
func Load(path string) (*pattern.Pattern, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	p, _, err := pattern.Read(file, pattern.ReadOptions{Name: path})
	return p, err
}

// New returns a World that starts from p. It never changes p's cells, and does
// not need them once it has returned.
func New(p *pattern.Pattern, opts Options) (*World, error) {
	if p.Generation < 0 || p.Generation >= board.Limit {
		return nil, fmt.Errorf("%w: generation %d is not from 0 to below 2^62", board.ErrRange, p.Generation)
	}
	cells := p.Cells
	if cells == nil {
		cells = new(board.List)
	}
	e, err := auto.New(opts.Engine, cells, engine.Config{
		Board: p.Board, Rule: p.Rule, Kernel: opts.Kernel, Workers: opts.Workers, MaxMemory: opts.MaxMemory,
	}, opts.MaxCache)
	if err != nil {
		return nil, err
	}
	w := &World{first: *p, engine: e}
	w.first.Cells = nil
	return w, nil
}

// Step advances n generations. It stops promptly when ctx is cancelled. After
// any error the World is still at a whole generation, which Generation tells.
func (w *World) Step(ctx context.Context, n int64) error {
	if n < 0 || n >= board.Limit-w.Generation() {
		return fmt.Errorf("%w: cannot step %d generations from generation %d; they count from 0 to below 2^62",
			board.ErrRange, n, w.Generation())
	}
	_, err := w.engine.Step(ctx, n)
	return err
}

// Generation returns the pattern's own generation plus those stepped since. It
// alone may be called from any goroutine, to follow a Step that is under way.
func (w *World) Generation() int64 { return w.first.Generation + w.engine.Progress() }

// Cells returns a view of the current generation, valid until the next Step.
func (w *World) Cells() board.Cells { return w.engine.Cells() }

// Pattern returns the current generation with its board, rule and comments,
// ready to be written. Its cells are valid until the next Step.
func (w *World) Pattern() *pattern.Pattern {
	p := w.first
	p.Cells, p.Generation = w.Cells(), w.Generation()
	return &p
}

// Hash returns a short string that depends on the live cells alone, and that no
// release changes.
func (w *World) Hash() string { return digest.Of(w.Cells()).String() }

// Info says which engine and kernel are running now.
func (w *World) Info() engine.Info { return w.engine.Info() }

// Engines returns the names of the engines that have run, in order of first use.
func (w *World) Engines() []string { return w.engine.Ran() }
