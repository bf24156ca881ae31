package player

import (
	"math/big"
	"slices"
	"time"

	"github.com/life-torus/life-torus/pattern"
)

const (
	quickCount  = time.Millisecond     // a population that takes longer is not counted in every frame
	countShare  = 32                   // and gets one part in so many of the time
	slowCount   = 4 * time.Millisecond // one that takes this long would delay the answer to a key
	slowSpell   = 5 * time.Second      // after a slow count, for so long none delays a command's frame
	mostSamples = 240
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
		return c.took < slowCount && time.Since(c.slowAt) > slowSpell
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
