package auto

import "math"

const (
	// leastTrialSeconds is both the shortest trial and the earliest.
	leastTrialSeconds = 1e-3
	// A trial has failed once it has lost failShare of its limit. With less left than
	// that, the next comparison would follow at once.
	failShare = 0.67
	// HashLife must show its progress in a leap that could lose 1/nearLimit of the margin.
	nearLimit = 4

	// Until HashLife is ahead, it may remember as much as the steady engine held, or
	// leastCacheBytes, or cacheBytesPerSecond of its offer.
	leastCacheBytes     = 32 << 20
	cacheBytesPerSecond = 16 << 20
	// fillBytesPerSecond is about how fast it fills a cache.
	fillBytesPerSecond = 320 << 20
)

// trial is the account of one stay on HashLife, against what the steady engine would
// have taken. It only does sums: the policy's steps are in leap.go and compare.go.
type trial struct {
	offer      float64 // the limit that it began with
	share      float64 // trialShare or treeShare
	limit      float64 // the loss at which to compare
	compareAt  float64 // when, in time spent, to compare anyway
	cacheBytes float64 // the bound on HashLife's cache, or 0

	// The steady engine's seconds a generation, or 0 if they are not known yet, and
	// the population at which that held.
	steadyCost, steadyPopulation float64

	// What HashLife has done since it was last ahead.
	seconds, generations float64
}

// newTrial returns a trial that may lose offer seconds, in place of an engine of that
// many bytes.
func newTrial(offer float64, bytes int64) trial {
	t := trial{offer: offer, share: trialShare, limit: offer}
	if !math.IsInf(offer, 1) {
		t.cacheBytes = max(leastCacheBytes, float64(bytes), offer*cacheBytesPerSecond)
	}
	return t
}

// loss returns how much longer HashLife has taken than the steady engine would have.
func (t *trial) loss() float64 { return t.seconds - t.steadyCost*t.generations }

// margin returns how much more it may lose.
func (t *trial) margin() float64 { return t.limit - t.loss() }

func (t *trial) failed() bool { return t.loss()+leastTrialSeconds >= failShare*t.limit }

// nextLeap returns how long HashLife may run from now, in time spent, or false if a
// comparison is due.
func (t *trial) nextLeap(now float64) (limit timeLimit, ok bool) {
	toComparison := t.compareAt - now
	seconds := min(t.margin(), toComparison)
	if seconds < leastTrialSeconds/2 {
		return timeLimit{}, false
	}
	// Once a bounded cache is full, HashLife needs the chance to show that it is ahead.
	toFill := max(t.seconds, t.cacheBytes/fillBytesPerSecond)
	if t.cacheBytes > 0 && toFill < seconds {
		return timeLimit{seconds: toFill, showProgress: true}, true
	}
	return timeLimit{seconds: seconds, showProgress: t.margin() <= nearLimit*toComparison}, true
}

func (t *trial) record(generations int64, seconds float64) {
	t.seconds += seconds
	t.generations += float64(generations)
}

func (t *trial) setSteadyCost(cost, population float64) {
	t.steadyCost = cost
	t.steadyPopulation = max(1, population)
}

// followPopulation charges the steady engine more for a pattern that has grown, and
// less for one that has shrunk.
func (t *trial) followPopulation(population float64) {
	t.setSteadyCost(t.steadyCost*max(1, population)/t.steadyPopulation, population)
}

// startAfresh clears the account of a trial that is ahead, since what it gained long
// ago must not pay for losing for ever. From now on it may lose all of allowance.
func (t *trial) startAfresh(allowance float64) {
	t.seconds = 0
	t.generations = 0
	t.limit = max(t.limit, allowance)
	t.cacheBytes = 0
}

// review sets a new limit after a comparison that took that many seconds. Only a
// trial that is behind pays for them, and one that is not always gets another leap.
func (t *trial) review(limit, seconds float64) {
	t.limit = max(limit, 2*leastTrialSeconds)
	if t.loss() > 0 {
		t.seconds += seconds
	}
}

// prolong lets HashLife go on after a comparison that could not be made, for long
// enough to make up for the seconds spent on trying.
func (t *trial) prolong(seconds float64) {
	t.limit = max(t.limit, t.loss()/failShare, t.loss()+compareSpacing*seconds+leastTrialSeconds)
}
