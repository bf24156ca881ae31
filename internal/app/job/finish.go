package job

import (
	"encoding/json"
	"math"
	"math/big"
	"slices"

	"github.com/life-torus/life-torus/internal/cells/digest"
	"github.com/life-torus/life-torus/pattern"
)

// finish writes the results of a run that has reached its last generation.
func (r *run) finish() error {
	p := r.course.World().View()
	var err error
	if r.series != nil {
		err = r.series.finish(p)
	}
	switch {
	case err != nil:
	case r.movie != nil:
		err = r.movie.finish(p)
	case r.Output.Path != "":
		err = r.writeBoard(p)
	}
	if err != nil || !r.Stats {
		return err
	}
	return json.NewEncoder(standardOutput{r.Stdout}).Encode(r.statistics(p))
}

// statistics is the line of --stats. Scripts rely on every key.
type statistics struct {
	Generation int64    `json:"generation"`
	Population *big.Int `json:"population"`
	Bounds     *bounds  `json:"bounds"` // null if no cell lives
	*settling
	Hash   string `json:"hash,omitempty"`
	Rule   string `json:"rule"`
	Board  string `json:"board"`
	Width  *int64 `json:"width"` // null on the infinite board
	Height *int64 `json:"height"`
	*seeding
	Engine  string   `json:"engine"`
	Engines []string `json:"engines"`
	Kernel  string   `json:"kernel"`
	Workers int      `json:"workers"`
	Seconds float64  `json:"seconds"`
	*sharing
	Version string `json:"version"`
}

type bounds struct {
	X      int64 `json:"x"`
	Y      int64 `json:"y"`
	Width  int64 `json:"width"`
	Height int64 `json:"height"`
}

type settling struct {
	SettledAt *int64 `json:"settled_at"`
	Period    *int64 `json:"period"`
}

type seeding struct {
	Seed    uint64  `json:"seed"`
	Density float64 `json:"initial_density"`
}

type sharing struct {
	Processes int     `json:"processes"`
	Computing float64 `json:"compute_seconds"`
	Waiting   float64 `json:"wait_seconds"`
}

func (r *run) statistics(p *pattern.Pattern) statistics {
	world := r.course.World()
	info := world.Info()
	s := statistics{
		Generation: p.Generation, Population: p.Cells.Population(), Rule: p.Rule.String(), Board: p.Board.Kind.String(),
		Engine: info.Engine, Engines: r.engines(), Kernel: info.Kernel, Workers: info.Workers,
		Seconds: math.Round(r.Seconds*1e9) / 1e9, Version: r.Version,
	}
	if b := p.Cells.Bounds(); !b.Empty() {
		s.Bounds = &bounds{b.MinX, b.MinY, b.Width(), b.Height()}
	}
	if p.Board.Bounded() {
		s.Width, s.Height = &p.Board.Width, &p.Board.Height
	}
	if r.Hash {
		s.Hash = digest.Of(p.Cells).String()
	}
	if r.Settled != nil {
		s.settling = &settling{&r.Settled.SettledAt, &r.Settled.Period}
	} else if r.UntilSettled {
		s.settling = &settling{}
	}
	if r.Soup != nil {
		s.seeding = &seeding{r.Soup.Seed, r.Soup.Density}
	}
	if c, ok := world.(clustered); ok {
		processes, computing, waiting := c.Cluster()
		s.sharing = &sharing{processes, computing.Seconds(), waiting.Seconds()}
	}
	return s
}

// engines returns those that have run, also before the run was resumed.
func (r *run) engines() []string {
	for _, name := range r.course.World().Engines() {
		if !slices.Contains(r.Engines, name) {
			r.Engines = append(r.Engines, name)
		}
	}
	return r.Engines
}
