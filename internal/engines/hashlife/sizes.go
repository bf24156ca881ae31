package hashlife

// sizes are those of a leap, which shrink when memory is short.
type sizes struct {
	maxPower int // a leap is at most 2^maxPower generations
	batch    int // squares that a worker takes at a time
	teamSize int
}

// fullSizes leaves most of a small budget to the cache: every level of every
// worker can hold 13 nodes, with their descendants, for each square of its batch.
func (e *Engine) fullSizes() sizes {
	const bytesPerSquare = 256 << 10
	batch := min(max(e.budget/bytesPerSquare/int64(e.maxWorkers), 1), maxBatch)
	return sizes{maxPower: longestLeap, batch: int(batch), teamSize: e.maxWorkers}
}

// economise makes the next leap need less memory than one of 2^power generations
// that has failed, and reports whether it could.
func (e *Engine) economise(power int) bool {
	if power == 0 && e.batch == 1 && e.teamSize == 1 {
		return false
	}
	e.maxPower = power / 2
	e.batch = max(e.batch/4, 1)
	e.teamSize = max(e.teamSize/2, 1)
	return true
}

// relax undoes a little of economise after a leap that had memory to spare.
func (e *Engine) relax() {
	full := e.fullSizes()
	e.maxPower = min(e.maxPower+1, full.maxPower)
	e.batch = min(2*e.batch, full.batch)
	e.teamSize = min(2*e.teamSize, full.teamSize)
}
