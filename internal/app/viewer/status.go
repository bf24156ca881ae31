package viewer

import (
	"fmt"
	"math"
	"math/big"

	"github.com/dustin/go-humanize"

	"github.com/life-torus/life-torus/internal/app/progress"
)

// status is the status line.
func (f *frame) status() string {
	state := [...]string{paused: "paused ", playing: "playing", seeking: "seeking"}[f.mode]
	generation := humanize.Comma(f.generation)
	if f.mode == seeking {
		generation += " of " + progress.Short(float64(f.goal))
	}
	population := spell(f.population)
	if f.roughCount {
		population = "~" + population
	}
	return fmt.Sprintf("%s  gen %s  pop %s  %s  %s  zoom %s", state, generation, population, f.speedText(), f.engine, f.scale())
}

func (f *frame) speedText() string {
	switch {
	case f.rate > 0:
		return progress.Short(f.rate) + " gen/s (max)"
	case f.speed == fullSpeed:
		return "max speed"
	}
	return progress.Short(math.Ldexp(1, f.speed)) + " gen/s"
}

// spell gives a population in full, unless it would crowd out the rest of the line.
func spell(n *big.Int) string {
	if n.IsInt64() && n.Int64() < 1e15 {
		return humanize.Comma(n.Int64())
	}
	return new(big.Float).SetInt(n).Text('e', 4)
}
