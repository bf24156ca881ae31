package capi

import (
	"fmt"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/study/ensemble"
	"github.com/life-torus/life-torus/rule"
)

func identify(c *call, w *world, a run) (*census.Identity, error) {
	return census.Identify(c.ctx, w.View(), census.Options{Generations: a.N, World: w.options.life()})
}

func takeCensus(c *call, w *world, a run) (*census.Census, error) {
	return census.Take(c.ctx, w.View(), census.Options{Generations: a.N, World: w.options.life()})
}

type searchArguments struct {
	Seed, Symmetry, Rule string
	Soups                int64
	Workers              int
}

func search(c *call, a searchArguments) (*census.Haul, error) {
	r, err := rule.Parse(a.Rule)
	if err != nil {
		return nil, err
	}
	s := census.Search{Seed: a.Seed, Symmetry: a.Symmetry, Rule: r, Soups: a.Soups}
	return s.Run(c.ctx, census.SearchOptions{World: life.Options{Workers: a.Workers, MaxMemory: freeBytes()}})
}

type ensembleArguments struct {
	Rules                      []string
	Sizes                      []ensemble.Size
	Densities, Updates, Noises []float64
	Board                      string
	Runs, N                    int64
	Seed                       uint64
	Workers                    int
	// Every, if set, asks for the mean series instead of the runs.
	Every *spacing
	ToCap bool `json:"to_cap"`
}

func (a ensembleArguments) plan() (*ensemble.Plan, error) {
	b, err := flagval.Board(a.Board)
	if err != nil {
		return nil, fmt.Errorf("board %q: %w", a.Board, err)
	}
	plan := &ensemble.Plan{
		Board: b, Sizes: a.Sizes, Densities: a.Densities, Updates: a.Updates, Noises: a.Noises,
		Runs: a.Runs, Seed: a.Seed, Cap: a.N, Shard: ensemble.Shard{Count: 1},
	}
	for _, spelling := range a.Rules {
		r, err := rule.Parse(spelling)
		if err != nil {
			return nil, err
		}
		plan.Rules = append(plan.Rules, r)
	}
	return plan, plan.Validate()
}

// runEnsemble passes back the CSV that the command would write.
func runEnsemble(c *call, a ensembleArguments) (nothing, error) {
	plan, err := a.plan()
	if err != nil {
		return nothing{}, err
	}
	e, err := ensemble.New(plan, life.Options{Workers: a.Workers, MaxMemory: freeBytes()})
	if err != nil {
		return nothing{}, err
	}
	if a.Every != nil {
		return nothing{}, meanSeries(c, e, a)
	}
	e.Stream(c)
	return nothing{}, e.Run(c.ctx)
}

func meanSeries(c *call, e *ensemble.Ensemble, a ensembleArguments) error {
	if err := e.RecordSeries(a.Every.Every, a.ToCap); err != nil {
		return err
	}
	if err := e.Run(c.ctx); err != nil {
		return err
	}
	return e.WriteSeries(c)
}
