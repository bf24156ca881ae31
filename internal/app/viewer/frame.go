package viewer

import (
	"math"
	"math/big"
	"time"

	"github.com/life-torus/life-torus/board"
)

const (
	sketchBudget = 1 << 25                // cells to read for a hurried frame: a few milliseconds
	quickCount   = 4 * time.Millisecond   // a population that takes longer is not counted in every frame
	settleTime   = 150 * time.Millisecond // without a key, before a hurried frame is made exact
)

// frame is all that the ui needs to draw one moment.
type frame struct {
	shot
	mode       mode
	generation int64
	goal       int64
	population *big.Int
	roughCount bool // population may be an earlier generation's
	speed      int
	rate       float64 // generations a second, if the engine is flat out
	engine     string
	notice     string
}

// census is the last count of the population.
type census struct {
	population *big.Int
	generation int64
	at         time.Time
	took       time.Duration
	// slowAt is when a count last took long. An engine may have the answer
	// ready after most steps, and not after one that a key cut short.
	slowAt time.Time
}

func (c *census) update(cells board.Cells, generation int64, e effort) {
	affordable := c.took < quickCount || time.Since(c.at) > 16*c.took
	if e == answer {
		affordable = c.took < quickCount && time.Since(c.slowAt) > 5*time.Second
	}
	if c.population != nil && (c.generation == generation || e != thorough && !affordable) {
		return
	}
	began := time.Now()
	c.population, c.generation, c.at = cells.Population(), generation, time.Now()
	if c.took = c.at.Sub(began); c.took >= quickCount {
		c.slowAt = c.at
	}
}

// effort is how much time a frame may take. It only matters on a large board.
type effort uint8

const (
	answer   effort = iota // to a key: shades from a sample, and no slow count
	routine                // the same, but with a count now and then
	thorough               // exact
)

// publish hands the ui a frame, and reports whether it is exact.
func (p *player) publish(e effort) (exact bool) {
	cells, generation, began := p.world.Cells(), p.world.Generation(), time.Now()
	budget := float64(sketchBudget)
	if e == thorough {
		budget = math.Inf(1)
	}
	f := &frame{
		shot: p.camera.shoot(cells, budget), mode: p.mode, generation: generation, goal: p.goal,
		speed: p.pace.speed, engine: p.world.Info().Engine, notice: p.notice,
	}
	if e != thorough {
		p.drawTime = time.Since(began)
	}
	p.census.update(cells, generation, e)
	f.population, f.roughCount = p.census.population, p.census.generation != generation
	if p.mode == seeking || p.pace.speed == fullSpeed || p.pace.behind() {
		f.rate = p.pace.rate()
	}
	select {
	case <-p.frames:
	default:
	}
	p.frames <- f
	return f.exact && !f.roughCount
}
