package hashlife

import "time"

// contention tells a helper that it is competing for its CPU. Whenever it loses the
// CPU, the whole team soon waits for the squares that it has claimed, so on a busy
// machine the others are far quicker without it. It then rests for a while.
type contention struct {
	batches  int
	lastSeen time.Time
	lost     time.Duration // in gaps, less a share of the time between them

	rest      time.Duration
	restUntil time.Time
}

const (
	// A helper looks at the clock every batchesPerLook, which take far less than a gap.
	batchesPerLook = 16
	gap            = time.Millisecond
	// It may lose one part in lostShare of its time, and mostLost besides.
	lostShare = 4
	mostLost  = 12 * time.Millisecond

	shortestRest, longestRest = 25 * time.Millisecond, time.Second
)

func (c *contention) countBatch() {
	c.batches++
	if c.batches%batchesPerLook == 0 {
		c.look(time.Now())
	}
}

// excuse says that the time since the last look was not lost to others.
func (c *contention) excuse() { c.lastSeen = time.Now() }

// look returns how long the helper should rest from now on, if at all.
func (c *contention) look(now time.Time) time.Duration {
	passed := now.Sub(c.lastSeen)
	c.lastSeen = now
	switch {
	case now.Before(c.restUntil):
		// It is resting already.
	case passed < gap:
		c.lost = max(c.lost-passed/lostShare, 0)
	case c.lost+passed < mostLost:
		c.lost += passed
	default:
		// The rests double while the trouble comes straight back.
		if now.Sub(c.restUntil) > longestRest/4 {
			c.rest = 0
		}
		c.rest = min(max(2*c.rest, shortestRest), longestRest)
		c.restUntil = now.Add(c.rest)
		c.lost = 0
	}
	return max(c.restUntil.Sub(now), 0)
}
