package player

import (
	"math/big"
	"slices"
	"time"

	"github.com/life-torus/life-torus/pattern"
)

const (
	// A count that takes longer than quickCount is not made for every frame, but gets
	// one part in countShare of the time.
	quickCount = time.Millisecond
	countShare = 32
	// A count that takes slowCount would delay the answer to a key. For slowCountMemory
	// after one, the frame that follows a command goes without.
	slowCount       = 4 * time.Millisecond
	slowCountMemory = 5 * time.Second

	mostSamples = 240 // in the chart
)

// Sample is the population of a generation.
type Sample struct {
	Generation int64
	Population float64
}

// counter counts the population as often as it can afford to.
type counter struct {
	population *big.Int
	generation int64 // that it is of, or -1 if the board has changed since
	opened     int   // the pattern that it is of
	chart      []Sample

	at   time.Time
	took time.Duration
	// slowAt is when a count last took long. An engine may have the answer
	// ready after most steps, and not after one that a command cut short.
	slowAt time.Time
}

func (c *counter) forget() { c.generation = -1 }

func (c *counter) knows(view *pattern.Pattern) bool {
	return c.population != nil && c.generation == view.Generation
}

func (c *counter) affords(e effort) bool {
	switch {
	case e == thorough || c.population == nil:
		return true
	case e == prompt:
		return c.took < slowCount && time.Since(c.slowAt) > slowCountMemory
	}
	return c.took < quickCount || time.Since(c.at) > countShare*c.took
}

func (c *counter) update(view *pattern.Pattern, opened int, e effort) {
	if opened != c.opened {
		*c = counter{opened: opened}
	}
	if c.knows(view) || !c.affords(e) {
		return
	}
	began := time.Now()
	c.population = view.Cells.Population()
	c.generation = view.Generation
	c.at = time.Now()
	c.took = c.at.Sub(began)
	if c.took >= slowCount {
		c.slowAt = c.at
	}
	c.plot()
}

// plot ends the chart with the last count. Frames share the old chart, so it makes a new one.
func (c *counter) plot() {
	end := len(c.chart)
	for end > 0 && c.chart[end-1].Generation >= c.generation {
		end--
	}
	population, _ := c.population.Float64()
	earlier := c.chart[max(end+1-mostSamples, 0):end]
	c.chart = append(slices.Clip(earlier), Sample{c.generation, population})
}
