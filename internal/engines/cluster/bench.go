package cluster

import (
	"context"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/internal/study/bench"
	"github.com/life-torus/life-torus/pattern"
)

// Time is the bench.Timer for the first t.Processes processes, while the rest sleep.
func (c *Cluster) Time(ctx context.Context, t bench.Trial) (bench.Timing, error) {
	cells, err := c.open(newSplit(t.Board(), min(t.Processes, c.size)), recipe{Trial: &t}, t.MaxMemory)
	if err != nil {
		return bench.Timing{}, err
	}
	defer cells.close()
	w, err := c.start(cells, &pattern.Pattern{Board: t.Board()}, life.Options{Kernel: t.Kernel, Workers: t.Workers, MaxMemory: t.MaxMemory})
	if err == nil {
		err = w.Step(ctx, t.Generations)
	}
	if err != nil {
		return bench.Timing{}, err
	}
	return bench.Timing{Seconds: w.stepping.Seconds(), Hash: cells.Sum(), Kernel: w.info.Kernel, Workers: w.info.Workers}, nil
}
