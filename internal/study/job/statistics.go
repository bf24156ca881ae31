package job

import (
	"cmp"
	"math"
	"math/big"

	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/engines"
	"github.com/life-torus/life-torus/internal/format/jsonval"
	"github.com/life-torus/life-torus/pattern"
)

// statistics is the line of --stats. Scripts rely on every key.
type statistics struct {
	Generation int64           `json:"generation"`
	Population *big.Int        `json:"population"`
	Bounds     *jsonval.Bounds `json:"bounds"` // null if no cell lives
	*settling
	Hash     string `json:"hash,omitempty"`
	Rule     string `json:"rule"`
	Board    string `json:"board"`
	Width    *int64 `json:"width"` // null where the board is endless
	Height   *int64 `json:"height"`
	Shift    int64  `json:"shift,omitempty"`
	Vertical bool   `json:"vertical,omitempty"`

	Seed    *uint64  `json:"seed,omitempty"`
	Density *float64 `json:"initial_density,omitempty"`
	Update  *float64 `json:"update,omitempty"`
	Noise   *float64 `json:"noise,omitempty"`

	Engine  string   `json:"engine"`
	Engines []string `json:"engines"`
	Kernel  string   `json:"kernel"`
	Workers int      `json:"workers"`
	Seconds float64  `json:"seconds"`
	*clusterTimes
	Version string `json:"version"`
}

type settling struct {
	SettledAt *int64 `json:"settled_at"`
	Period    *int64 `json:"period"`
}

type clusterTimes struct {
	Processes int     `json:"processes"`
	Computing float64 `json:"compute_seconds"`
	Waiting   float64 `json:"wait_seconds"`
}

func (r *run) statistics(p *pattern.Pattern) statistics {
	world := r.stepper.World()
	info := world.Info()
	s := statistics{
		Generation: p.Generation, Population: p.Cells.Population(), Rule: cmp.Or(r.MarkedRule, p.Rule.String()),
		Bounds: jsonval.BoundsOf(p.Cells.Bounds()),
		Width:  jsonval.OrNull(p.Board.Width), Height: jsonval.OrNull(p.Board.Height),
		Board: p.Board.Kind.String(), Shift: p.Board.Shift, Vertical: p.Board.Vertical,
		Engine: info.Engine, Engines: r.engines(), Kernel: info.Kernel, Workers: info.Workers,
		Seconds: math.Round(r.Seconds*1e9) / 1e9, Version: r.Version,
	}
	if r.Hash {
		s.Hash = cellset.Hash(p.Cells).String()
	}
	if r.Settled != nil {
		s.settling = &settling{&r.Settled.SettledAt, &r.Settled.Period}
	} else if r.UntilSettled {
		s.settling = &settling{}
	}
	if r.Soup != nil {
		s.Seed = &r.Soup.Seed
		s.Density = &r.Soup.Density
	}
	if r.Chance != nil {
		s.Seed = &r.Chance.Seed
		s.Update = &r.Chance.Update
		s.Noise = &r.Chance.Noise
	}
	if c, ok := world.(clustered); ok {
		processes, computing, waiting := c.Cluster()
		s.clusterTimes = &clusterTimes{processes, computing.Seconds(), waiting.Seconds()}
	}
	return s
}

// engines returns those that have run, also before the run was resumed.
func (r *run) engines() []string {
	return engines.Union(r.Engines, r.stepper.Engines())
}
