package capi

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/life-torus/life-torus/internal/cells/series"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/save"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// run is N generations, looked at every so many.
type run struct {
	N      int64
	Every  spacing
	Region region
}

// spacing is spelled as the command's --every is.
type spacing struct{ series.Every }

func (s *spacing) UnmarshalText(text []byte) (err error) {
	if s.Every, err = flagval.Every(string(text)); err != nil {
		return fmt.Errorf("every: %w", err)
	}
	return nil
}

func step(c *call, w *world, a run) (nothing, error) { return nothing{}, w.timedStep(c.ctx, a.N) }

type settling struct {
	SettledAt *int64 `json:"settled_at"`
	Period    *int64 `json:"period"`
}

func settle(c *call, w *world, a run) (settling, error) {
	period, err := w.Settle(c.ctx, a.N)
	if period == 0 {
		return settling{}, err
	}
	return settling{new(w.Generation() - period), &period}, nil
}

// reach returns the region that a run's live cells will keep within.
func reach(c *call, w *world, a run) (region, error) {
	r, err := save.Reach(c.ctx, w.World, a.N, a.Every.Every)
	return regionOf(r), err
}

// trajectory fills the call's output with the cells of each generation on the way.
func trajectory(c *call, w *world, a run) (nothing, error) {
	ages, err := stops(c, a)
	if err != nil {
		return nothing{}, err
	}
	start, frameBytes := w.Generation(), len(c.output)/len(ages)
	for i, age := range ages {
		if err := w.Step(c.ctx, start+age-w.Generation()); err != nil {
			return nothing{}, err
		}
		if err := w.read(a.Region, c.output[i*frameBytes:][:frameBytes]); err != nil {
			return nothing{}, err
		}
	}
	return nothing{}, nil
}

// stops returns the generations that a run looks at, counted from its start.
func stops(_ *call, a run) ([]int64, error) {
	const rowBytes = 256 // here, as JSON, and as Python's lists
	if err := memory.Check("the series", rowBytes*float64(a.Every.Count(a.N)), freeBytes()); err != nil {
		return nil, err
	}
	return slices.AppendSeq([]int64{0}, a.Every.Between(0, a.N)), nil
}

func countStops(_ *call, a run) (int64, error) { return a.Every.Count(a.N), nil }

type seriesArguments struct {
	run
	Activity bool
}

type populationSeries struct {
	Generation []int64    `json:"generation"`
	Population []*big.Int `json:"population"`
	Births     []*big.Int `json:"births,omitempty"`
	Deaths     []*big.Int `json:"deaths,omitempty"`
}

func populations(c *call, w *world, a seriesArguments) (s populationSeries, err error) {
	ages, err := stops(c, a.run)
	if err != nil {
		return s, err
	}
	start := w.Generation()
	for _, age := range ages {
		births, deaths := new(big.Int), new(big.Int)
		if ahead := start + age - w.Generation(); !a.Activity || age == 0 {
			err = w.Step(c.ctx, ahead)
		} else if err = w.Step(c.ctx, ahead-1); err == nil {
			births, deaths, err = w.Turnover(c.ctx)
		}
		if err != nil {
			return s, err
		}
		s.Generation = append(s.Generation, w.Generation())
		s.Population = append(s.Population, w.Cells().Population())
		if a.Activity {
			s.Births = append(s.Births, births)
			s.Deaths = append(s.Deaths, deaths)
		}
	}
	return s, nil
}
