package job

import (
	"context"
	"io"
	"time"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/pattern"
)

// World is a board in motion: a *life.World, or one spread over many processes.
type World interface {
	Step(ctx context.Context, n int64) error
	// Generation may be called from any goroutine, and follows a Step under way.
	Generation() int64
	Cells() board.Cells
	View() *pattern.Pattern
	Info() engine.Info
	Engines() []string
}

// clustered is what a World also offers if many processes step it.
type clustered interface {
	Cluster() (processes int, computing, waiting time.Duration)
}

// Backend holds a run's boards. Local is the usual one.
type Backend interface {
	// Read is pattern.Read. A file is passed as an *os.File.
	Read(r io.Reader, opts pattern.ReadOptions) (*pattern.Pattern, pattern.Format, error)
	// NewWorld is life.New.
	NewWorld(p *pattern.Pattern, opts life.Options) (World, error)
}

// Local is the Backend that keeps the whole board in this process.
type Local struct{}

// Read implements Backend.
func (Local) Read(r io.Reader, opts pattern.ReadOptions) (*pattern.Pattern, pattern.Format, error) {
	return pattern.Read(r, opts)
}

// NewWorld implements Backend.
func (Local) NewWorld(p *pattern.Pattern, opts life.Options) (World, error) {
	w, err := life.New(p, opts)
	if err != nil {
		return nil, err
	}
	return w, nil
}
