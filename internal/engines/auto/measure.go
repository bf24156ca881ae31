package auto

import (
	"cmp"
	"context"
	"math"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/internal/engines"
	"github.com/life-torus/life-torus/internal/sys/pool"
)

const (
	// soupSide is that of the soup on which an engine is measured, in about a millisecond.
	soupSide = 768
	// The quickest measurement counts. A run that has taken under leastStake makes the fewest.
	fewestMeasurements, mostMeasurements = 2, 4
	// warmUp is generations that are not timed: the sparse engine's first round.
	warmUp = 4
	// areaPerWorker is about the least of a board that keeps another worker busy.
	areaPerWorker = 1 << 19
)

// measure times a steady engine on a small soup, with this run's rule and kernel and in
// calls of at most that many generations. It returns what the whole board would cost.
// If the engine cannot run, that is infinite.
func (e *Engine) measure(kind engines.Cost, callLength int64) costs {
	best := costs{math.Inf(1), math.Inf(1)}
	measurements := mostMeasurements
	if e.policy.spent < leastStake {
		measurements = fewestMeasurements
	}
	for range measurements {
		if c, err := e.timeOnSoup(kind, callLength); err == nil {
			best = costs{min(best.load, c.load), min(best.generation, c.generation)}
		}
	}
	area := area(e.config.Board)
	workers := min(float64(cmp.Or(e.config.Workers, pool.CPUs())), float64(pool.CPUs()), max(1, area/areaPerWorker))
	soups := area / (soupSide * soupSide) / workers
	if kind == engines.ByActivity {
		best.generation *= 1 + e.edgeShare()
	}
	return costs{soups * best.load, soups * best.generation}
}

// edgeShare returns what the board's edges add to the sparse engine's time. It steps
// their tiles without vectors, so each cell of an edge costs as much as many inside.
func (e *Engine) edgeShare() float64 {
	const cellsPerLane = 60
	b := e.config.Board
	return cellsPerLane * float64(e.lanes) * 2 * (float64(b.Width) + float64(b.Height)) / area(b)
}

func (e *Engine) timeOnSoup(kind engines.Cost, callLength int64) (c costs, err error) {
	cells, err := soup.New(soupSide, soupSide, 0.5, 1)
	if err != nil {
		return c, err
	}
	config := e.config
	config.Workers = 1
	// Edges would take too large a share of the sparse engine's time. In its least slice
	// every tile is still awake, whatever the rule.
	config.Board = board.Board{}
	if kind == engines.ByArea {
		config.Board = board.Board{Kind: board.Torus, Width: soupSide, Height: soupSide}
	}
	began := e.policy.clock()
	timed, err := e.open(e.entriesFor(kind), cells, config)
	if err != nil {
		return c, err
	}
	defer timed.Close()
	c.load = e.policy.clock() - began

	if _, err := timed.Step(context.Background(), warmUp); err != nil {
		return c, err
	}
	generations := e.policy.newPace(kind).least
	began = e.policy.clock()
	for left := generations; left > 0; left -= callLength {
		if _, err := timed.Step(context.Background(), min(left, callLength)); err != nil {
			return c, err
		}
		if callLength < generations { // such calls are mostly for a series
			timed.Cells().Population()
		}
	}
	c.generation = max(e.policy.clock()-began, tick) / float64(generations)
	return c, nil
}
