// Package batch runs small tori of one size and rule side by side until each
// repeats, one in each lane of the vector unit. Every lane is at a stage of its own,
// so it is refilled as soon as it is done.
//
// The kernel hashes every generation, and a history turns the hashes into a
// likely settling time and period. The lane then replays to that generation and to
// one period later, and compares the boards.
package batch

import (
	"slices"

	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/rule"
)

// maxWords is the largest board that a batch takes. Beyond it a stack leaves the
// cache, and an engine that skips settled regions does better.
const maxWords = 4096

// Config is what all the runs of a Batch have in common.
type Config struct {
	Kernel kernel.Kernel
	Cap    int64 // the most generations that a run may last
	// NextSample, if set, returns the first generation after this one whose
	// population is wanted. Generation 0's always is.
	NextSample func(generation int64) int64
	// Finish takes each run that ends. ok is false for the rare one that the batch
	// cannot decide: too long, or with two boards of one hash.
	Finish func(lane int, o Outcome, ok bool)
}

// Outcome is how a run ended.
type Outcome struct {
	Generation, Population int64
	Period                 int64 // 0 if it met the cap
	// With NextSample, Samples has the wanted populations, perhaps to past the end,
	// and Cycle those of one period from where the run settled. Both are only valid
	// during Finish.
	Samples, Cycle []int64
}

// Batch is some runs in progress.
type Batch struct {
	Config
	stack *stack
	lanes []lane
	busy  int

	hashes  [markEvery][kernel.MaxLanes]uint64
	scratch []uint64
}

type stage uint8

const (
	idle      stage = iota
	searching       // up to the next mark
	toFirst         // replaying to settled_at
	toRepeat        // replaying to settled_at + period
	toCap           // replaying to the cap
)

type lane struct {
	*history
	stage      stage
	age, until int64 // the board's generation, and that at which the stage ends
	period     int64
	first      []uint64 // the board at settled_at

	sampleAt       int64
	samples, cycle []int64
}

// New returns a Batch that needs Reshape before its first run.
func New(c Config) *Batch { return &Batch{Config: c, lanes: make([]lane, c.Kernel.Lanes())} }

// Takes reports whether tori of that size suit b, in that many bytes.
func (b *Batch) Takes(width, height int, maxMemory int64) bool {
	if max(width/64, height) > maxWords || dense.Stride(width)*height > maxWords {
		return false
	}
	const boards = 4 // two in the stack, first and scratch
	words := dense.Stride(width) * (height + 3)
	return int64(len(b.lanes))*(historyBytes(words, b.Cap)+8*boards*int64(words)) <= maxMemory
}

// Reshape readies a batch that is not busy for another size or rule.
func (b *Batch) Reshape(width, height int, r rule.Rule) {
	b.stack = newStack(b.Kernel, width, height, r)
	if words := dense.Stride(width) * height; words != len(b.scratch) {
		b.scratch = make([]uint64, words)
		for i := range b.lanes {
			b.lanes[i] = lane{history: newHistory(words), first: make([]uint64, words)}
		}
	}
}

// Busy returns how many lanes have a run.
func (b *Batch) Busy() int { return b.busy }

// Add starts a run in a batch that is not full, and returns its lane.
func (b *Batch) Add(soup dense.Rows) int {
	i := slices.IndexFunc(b.lanes, func(l lane) bool { return l.stage == idle })
	l, columns := &b.lanes[i], b.stack.columns
	*l = lane{
		history: l.history, first: l.first, samples: l.samples[:0], cycle: l.cycle[:0],
		stage: searching, until: markEvery,
	}
	l.reset()
	board := l.board(0)
	for y := range b.stack.height {
		soup.ReadRow(y, board[y*columns:][:columns])
	}
	b.stack.load(i, board)
	l.note(0, b.stack.hash(board))
	l.mark(0)
	b.busy++
	return i
}

// Advance steps all lanes until the first of them ends a stage.
func (b *Batch) Advance() {
	n := int64(markEvery)
	for i := range b.lanes {
		if l := &b.lanes[i]; l.stage != idle {
			n = min(n, l.until-l.age)
		}
	}
	if b.NextSample == nil {
		b.stack.step(b.hashes[:n])
	} else {
		b.stepSampling(n)
	}
	for i := range b.lanes {
		l := &b.lanes[i]
		if l.stage == searching {
			b.search(i, n)
		} else {
			l.age += n
		}
		for l.stage != idle && l.age == l.until {
			b.endStage(i)
		}
	}
}

// stepSampling steps n generations, and counts the boards whose populations are
// wanted before each.
func (b *Batch) stepSampling(n int64) {
	for step := range n {
		var populations [kernel.MaxLanes]int64
		counted := false
		for i := range b.lanes {
			l := &b.lanes[i]
			sampled := l.stage == searching && l.age+step == l.sampleAt
			if !sampled && l.stage != toRepeat {
				continue
			}
			if !counted {
				populations = b.stack.populations()
				counted = true
			}
			if sampled {
				l.samples = append(l.samples, populations[i])
				l.sampleAt = b.NextSample(l.sampleAt)
			} else {
				l.cycle = append(l.cycle, populations[i])
			}
		}
		b.stack.step(b.hashes[step : step+1])
	}
}

// search goes through lane i's last n hashes.
func (b *Batch) search(i int, n int64) {
	l := &b.lanes[i]
	for step := range b.hashes[:n] {
		l.age++
		if !l.note(l.age, b.hashes[step][i]) {
			continue
		}
		settledAt, period := l.suggest(l.age)
		if period == 0 {
			continue
		}
		if settledAt < 0 {
			b.giveUp(i)
			return
		}
		l.period = period
		// The board has gone on to the end of the n steps.
		l.age += n - int64(step) - 1
		b.replay(i, toFirst, settledAt)
		return
	}
}

// replay starts a stage that takes lane i to a generation that it has passed.
func (b *Batch) replay(i int, next stage, generation int64) {
	l := &b.lanes[i]
	l.stage = next
	l.until = generation
	if next == toRepeat && b.NextSample != nil {
		return // every generation of the cycle is counted
	}
	if kept := l.keptBefore(generation); kept > l.age || generation < l.age {
		b.stack.load(i, l.board(kept))
		l.age = kept
	}
}

func (b *Batch) endStage(i int) {
	l := &b.lanes[i]
	switch {
	case l.stage == searching && l.age >= b.Cap+markEvery:
		b.replayToCap(i)
	case l.stage == searching && l.age > maxAge:
		b.giveUp(i)
	case l.stage == searching:
		b.stack.save(i, l.board(l.age))
		l.mark(l.age)
		l.until += markEvery
	case l.stage == toFirst:
		b.stack.save(i, l.first)
		b.replay(i, toRepeat, l.age+l.period)
	default:
		b.stack.save(i, b.scratch)
		switch {
		case l.stage == toRepeat && !slices.Equal(l.first, b.scratch):
			b.giveUp(i)
		case l.age > b.Cap:
			b.replayToCap(i)
		default:
			b.release(i, Outcome{l.age, dense.Count(b.scratch), l.period, l.samples, l.cycle}, true)
		}
	}
}

func (b *Batch) replayToCap(i int) {
	b.lanes[i].period = 0
	b.replay(i, toCap, b.Cap)
}

func (b *Batch) giveUp(i int) { b.release(i, Outcome{}, false) }

func (b *Batch) release(i int, o Outcome, ok bool) {
	b.lanes[i].stage = idle
	b.busy--
	b.Finish(i, o, ok)
}
