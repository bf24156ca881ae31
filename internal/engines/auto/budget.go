package auto

const (
	// trialShare is how much of the steady engine's time may be lost on HashLife.
	// A board that comes as a quadtree with much repetition gets treeShare.
	trialShare = 0.15
	treeShare  = 1.5
	// graceSeconds may be lost besides, once: nobody notices it.
	graceSeconds = 0.015
	// One trial is offered offerShare of all that may be lost. The rest is kept for
	// when the pattern has changed.
	offerShare = 0.7
	// moveSecondsPerByte is about what moving to HashLife and back costs, by the
	// memory of the steady engine.
	moveSecondsPerByte = 4e-9
)

// budget is the time that a run may lose on HashLife, over all of its trials.
type budget struct {
	wasted float64 // by the trials that have ended

	// The last trial had lastOffer seconds, and ended after lastAge generations.
	lastOffer float64
	lastAge   int64

	// closed says that an engine has run out of memory. There are no more trials,
	// or the board would go back and forth.
	closed bool
}

// allowance returns what may still be lost, in a run that has taken past seconds.
// share is that of the seconds which the steady engine would need for the rest.
func (b *budget) allowance(past, rest, share float64) float64 {
	return graceSeconds + trialShare*past + share*rest - b.wasted
}

// leastOffer returns the seconds that make a trial worth starting, for a run of that
// age on an engine of that many bytes. The moves may take half of them. After a
// trial that failed, the next must have twice the time, or else find the pattern
// twice as old.
func (b *budget) leastOffer(age, bytes int64) float64 {
	least := leastTrialSeconds + 2*moveSecondsPerByte*float64(bytes)
	if age/2 < b.lastAge {
		return max(least, 2*b.lastOffer)
	}
	return least
}

// remember notes a trial that has failed, or could not start, and what it wasted.
func (b *budget) remember(offer, wasted float64, age int64) {
	b.wasted += wasted
	b.lastOffer = offer
	b.lastAge = age
}
