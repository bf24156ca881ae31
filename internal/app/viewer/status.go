package viewer

import (
	"fmt"
	"math"
	"math/big"

	"github.com/dustin/go-humanize"

	"github.com/life-torus/life-torus/internal/app/player"
	"github.com/life-torus/life-torus/internal/app/progress"
)

// status is the status line.
func status(f *player.Frame, c camera) string {
	generation := humanize.Comma(f.Generation)
	if f.Mode == player.Seeking {
		generation += " of " + progress.Short(float64(f.Goal))
	}
	population := spell(f.Population)
	if f.StaleCount {
		population = "~" + population
	}
	return fmt.Sprintf("%-7s  gen %s  pop %s  %s  %s  zoom %s",
		f.Mode, generation, population, speedText(f), f.Engine, c.scale())
}

func speedText(f *player.Frame) string {
	switch {
	case f.Rate > 0:
		return progress.Short(f.Rate) + " gen/s (max)"
	case f.Speed == player.FullSpeed:
		return "max speed"
	}
	return progress.Short(math.Ldexp(1, int(f.Speed))) + " gen/s"
}

// spell gives a population in full, unless it would crowd out the rest of the line.
func spell(n *big.Int) string {
	if n.IsInt64() && n.Int64() < 1e15 {
		return humanize.Comma(n.Int64())
	}
	return new(big.Float).SetInt(n).Text('e', 4)
}
