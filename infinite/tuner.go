package infinite

import "time"

// sampleTime is how long rounds are timed together. It is enough for a worker that
// shares its CPU with another process to lose it at least once. Tests raise it.
var sampleTime = 5 * time.Millisecond

const (
	// The samples between two trials: more each time that a trial fails.
	shortestInterval, longestInterval = 4, 64
	// moreMustCost is the share of the time within which more workers must do a visit.
	// Fewer only have to be as quick.
	moreMustCost = 0.9
)

// tuner finds out by timing how many workers are quickest. That depends on how far
// apart the cores are, and on what else they run. Now and then it tries a quarter
// fewer or a third more for a sample, and goes on that way while it pays.
type tuner struct {
	workers int // for the coming rounds
	most    int

	settled  int     // the number of workers outside trials
	cost     float64 // of a visit, in their last few samples
	upward   bool    // the direction of the next trial
	warming  bool    // this sample does not count: new workers are finding their CPUs
	interval int
	samples  int // since the last trial

	since  time.Time
	visits int // in this sample
	took   time.Duration
}

// limit sets the most workers that can be used. A new limit starts with all of them.
func (t *tuner) limit(most int) {
	if most != t.most {
		*t = tuner{workers: most, most: most, settled: most, interval: shortestInterval}
	}
}

// resume starts the clock for the next round.
func (t *tuner) resume() {
	if t.most > 1 {
		t.since = time.Now()
	}
}

// record takes note of a round with that many visits.
func (t *tuner) record(visits int) {
	if t.most == 1 {
		return
	}
	now := time.Now()
	t.took += now.Sub(t.since)
	t.since = now
	t.visits += visits + 1
	if t.took >= sampleTime {
		t.judge(float64(t.took) / float64(t.visits))
		t.took = 0
		t.visits = 0
	}
}

// judge takes the cost of a visit in one sample, and decides who makes the next.
func (t *tuner) judge(cost float64) {
	switch {
	case t.workers == t.settled:
		t.samples++
		t.cost += (cost - t.cost) / float64(min(t.samples, shortestInterval))
		if t.samples >= t.interval {
			t.startTrial()
		}
	case t.warming:
		t.warming = false
	case !t.upward && cost < t.cost, t.upward && cost < moreMustCost*t.cost:
		t.settled = t.workers
		t.interval = shortestInterval
	default:
		t.workers = t.settled
		t.upward = !t.upward
		t.interval = min(2*t.interval, longestInterval)
	}
}

func (t *tuner) startTrial() {
	t.samples = 0
	t.upward = t.settled == 1 || t.upward && t.settled < t.most
	t.warming = t.upward
	if t.upward {
		t.workers = min(t.most, (4*t.settled+2)/3)
	} else {
		t.workers = 3 * t.settled / 4
	}
}
