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
	Every  series.Every
	Region region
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
	r, err := save.Reach(c.ctx, w.World, a.N, a.Every)
	return regionOf(r), err
}

// trajectory fills the call's output with the cells of each generation on the way.
func trajectory(c *call, w *world, a run) (nothing, error) {
	frames := c.output
	frameBytes := len(frames) / int(a.Every.Count(a.N))
	for _, err := range w.Trajectory(c.ctx, a.N, int64(a.Every)) {
		if err == nil {
			err = w.read(a.Region, frames[:frameBytes])
		}
		if err != nil {
			return nothing{}, err
		}
		frames = frames[frameBytes:]
	}
	return nothing{}, nil
}

// spacing is a run of N generations, and its rows as the command's --every spells them.
type spacing struct {
	N     int64
	Every string
}

// stops returns the generations of the rows, counted from the start.
func stops(_ *call, a spacing) ([]int64, error) {
	const rowBytes = 256 // here, as JSON, and as Python's lists
	every, err := flagval.Every(a.Every)
	if err != nil {
		return nil, fmt.Errorf("every: %w", err)
	}
	if err := memory.Check("the series", rowBytes*float64(every.Count(a.N)), freeBytes()); err != nil {
		return nil, err
	}
	return slices.AppendSeq([]int64{0}, every.Between(0, a.N)), nil
}

type seriesArguments struct {
	spacing
	Activity bool
}

type populationSeries struct {
	Generation []int64    `json:"generation"`
	Population []*big.Int `json:"population"`
	Births     []*big.Int `json:"births,omitempty"`
	Deaths     []*big.Int `json:"deaths,omitempty"`
}

func populations(c *call, w *world, a seriesArguments) (s populationSeries, err error) {
	ages, err := stops(c, a.spacing)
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
