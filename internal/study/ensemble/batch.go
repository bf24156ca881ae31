package ensemble

import (
	"slices"

	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/rule"
)

// maxBatchWords is the largest board that a batch takes. Beyond it a stack
// leaves the cache, and an engine that skips settled regions does better.
const maxBatchWords = 4096

// batch runs small soups of one size and rule side by side, each in a lane of a
// stack and at a stage of its own, so that a lane is refilled as soon as it is done.
//
// The kernel hashes every generation. A hash that equals a mark's suggests a
// period, and the hashes before it the first generation to come again. The lane
// then replays to that generation and to one period later, and compares the boards.
type batch struct {
	stack *stack
	limit int64 // the cap
	lanes []lane
	busy  int
	// finish takes each run that ends. ok is false for the rare one that the
	// batch cannot decide: too long, or with two boards of one hash.
	finish func(t task, ok bool)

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
	task       task
	stage      stage
	age, until int64 // the board's generation, and that at which the stage ends
	period     int64
	first      []uint64 // the board at settled_at
}

func boardWords(size Size) int { return dense.Stride(size.Width) * size.Height }

// batchBytes returns the most memory that a batch of that size takes.
func batchBytes(k kernel.Kernel, size Size, limit int64) float64 {
	const bytesPerMark = 48
	words := (keptBoards+5)*dense.Stride(size.Width)*(size.Height+3) + keptHashes
	return float64(k.Lanes()) * float64(8*int64(words)+min(limit, maxAge)/markEvery*bytesPerMark)
}

func newBatch(k kernel.Kernel, limit int64, finish func(task, bool)) *batch {
	return &batch{limit: limit, finish: finish, lanes: make([]lane, k.Lanes()), stack: &stack{kernel: k}}
}

// reshape readies a batch that is not busy for another size or rule.
func (b *batch) reshape(size Size, r rule.Rule) {
	b.stack = newStack(b.stack.kernel, size, r)
	if words := boardWords(size); words != len(b.scratch) {
		b.scratch = make([]uint64, words)
		for i := range b.lanes {
			b.lanes[i] = lane{history: newHistory(words), first: make([]uint64, words)}
		}
	}
}

// add starts a run in a batch that is not full.
func (b *batch) add(t task, soup dense.Rows) {
	i := slices.IndexFunc(b.lanes, func(l lane) bool { return l.stage == idle })
	l, columns := &b.lanes[i], b.stack.columns
	l.task, l.stage, l.age, l.until, l.period = t, searching, 0, markEvery, 0
	l.reset()
	board := l.board(0)
	for y := range b.stack.height {
		soup.ReadRow(y, board[y*columns:][:columns])
	}
	b.stack.load(i, board)
	l.note(0, b.stack.hash(board))
	l.mark(0)
	b.busy++
}

// advance steps all lanes until the first of them ends a stage.
func (b *batch) advance() {
	n := int64(markEvery)
	for i := range b.lanes {
		if l := &b.lanes[i]; l.stage != idle {
			n = min(n, l.until-l.age)
		}
	}
	b.stack.step(b.hashes[:n])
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

// search goes through lane i's last n hashes.
func (b *batch) search(i int, n int64) {
	l := &b.lanes[i]
	for step := range b.hashes[:n] {
		l.age++
		hash := b.hashes[step][i]
		if !l.note(l.age, hash) {
			continue
		}
		mark, found := l.marks[hash]
		if !found {
			continue
		}
		if l.period = l.age - mark; l.period+markEvery >= keptHashes {
			b.release(l, false)
		} else {
			b.replay(i, toFirst, l.firstRepeat(mark, l.period))
		}
		return
	}
}

// replay starts a stage that takes lane i to a generation that it has passed.
func (b *batch) replay(i int, next stage, generation int64) {
	l := &b.lanes[i]
	l.stage, l.until = next, generation
	if kept := l.keptBefore(generation); kept > l.age || generation < l.age {
		b.stack.load(i, l.board(kept))
		l.age = kept
	}
}

func (b *batch) endStage(i int) {
	l := &b.lanes[i]
	switch {
	case l.stage == searching && l.age >= b.limit+markEvery:
		l.period = 0
		b.replay(i, toCap, b.limit)
	case l.stage == searching && l.age > maxAge:
		b.release(l, false)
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
			b.release(l, false)
		case l.age > b.limit:
			l.period = 0
			b.replay(i, toCap, b.limit)
		default:
			l.task.outcome = outcome{generation: l.age, population: dense.Count(b.scratch), period: l.period}
			b.release(l, true)
		}
	}
}

func (b *batch) release(l *lane, ok bool) {
	l.stage = idle
	b.busy--
	b.finish(l.task, ok)
}
