package census

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"sync/atomic"
	"time"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/pool"
	"github.com/life-torus/life-torus/pattern"
)

// TakeEach is Take for many patterns, which the workers share. It yields the answers in
// the patterns' order. An error names its pattern, counting from 0, and ends the sequence.
// The patterns are read a little ahead, and must stay as they are.
func TakeEach(ctx context.Context, patterns iter.Seq[*pattern.Pattern], opts Options) iter.Seq2[*Census, error] {
	return answerEach(ctx, patterns, opts, func() answerer[*Census] { return new(taker).answer })
}

// IdentifyEach is like TakeEach, for Identify.
func IdentifyEach(ctx context.Context, patterns iter.Seq[*pattern.Pattern], opts Options) iter.Seq2[*Identity, error] {
	return answerEach(ctx, patterns, opts, newIdentifier)
}

// CountEach is like TakeEach, but yields only the Objects. For small patterns on the
// infinite board that is as quick as a Search. As there, one that never settles has
// its Growth label in place of an apgcode, and a small one that grows steadily at
// generation 16,384 is run no further.
func CountEach(ctx context.Context, patterns iter.Seq[*pattern.Pattern], opts Options) iter.Seq2[[]Object, error] {
	return answerEach(ctx, patterns, opts, func() answerer[[]Object] { return new(counter).answer })
}

// block is some patterns that the workers share, and their answers.
type block[T any] struct {
	patterns []*pattern.Pattern
	answers  []T
	errs     []error
	opts     Options // for one worker
	kernel   kernel.Kernel
	taken    atomic.Int64
	done     *atomic.Int64
}

// take returns the index of a pattern that no worker has, if any is left.
func (b *block[T]) take() (i int, ok bool) {
	i = int(b.taken.Add(1) - 1)
	return i, i < len(b.patterns)
}

// takeAlike returns the next pattern that no worker has, and its index. Up to most in
// all come with it, for as long as they are like it.
func (b *block[T]) takeAlike(most int, alike func(p, q *pattern.Pattern) bool) (first int, some []*pattern.Pattern) {
	for {
		taken := b.taken.Load()
		if taken >= int64(len(b.patterns)) {
			return 0, nil
		}
		left, n := b.patterns[taken:], 1
		for n < min(len(left), most) && alike(left[0], left[n]) {
			n++
		}
		if b.taken.CompareAndSwap(taken, taken+int64(n)) {
			return int(taken), left[:n]
		}
	}
}

// set enters an answer. After an error, no more patterns are taken.
func (b *block[T]) set(i int, answer T, err error) {
	b.answers[i] = answer
	b.errs[i] = err
	b.done.Add(1)
	if err != nil {
		b.taken.Add(int64(len(b.patterns)))
	}
}

// answerer is one worker's part in a block. It answers every pattern that it takes.
type answerer[T any] func(ctx context.Context, b *block[T])

func newIdentifier() answerer[*Identity] {
	var cache splitterCache
	return func(ctx context.Context, b *block[*Identity]) {
		for i, ok := b.take(); ok; i, ok = b.take() {
			id, err := cache.identify(ctx, b.patterns[i], b.opts)
			b.set(i, id, cmp.Or(ctx.Err(), err))
		}
	}
}

func answerEach[T any](ctx context.Context, patterns iter.Seq[*pattern.Pattern], opts Options,
	newAnswerer func() answerer[T],
) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var none T
		k, most, limit, err := resources(opts.World)
		if err != nil {
			yield(none, err)
			return
		}
		var answerers []answerer[T]
		var done atomic.Int64
		defer opts.World.Progress.Begin(life.Task{Unit: "patterns", Done: done.Load})()
		for first, some := range inBlocks(patterns, int(most)) {
			workers := min(int(most), len(some))
			b := &block[T]{
				patterns: some, answers: make([]T, len(some)), errs: make([]error, len(some)),
				opts: opts, kernel: k, done: &done,
			}
			b.opts.World.Progress = nil
			b.opts.World.Workers = int(most) / workers
			b.opts.World.MaxMemory = limit / int64(workers)
			for len(answerers) < workers {
				answerers = append(answerers, newAnswerer())
			}
			pool.Run(workers, func(i int) { answerers[i](ctx, b) })
			for i, answer := range b.answers {
				if b.errs[i] != nil {
					yield(none, cmp.Or(ctx.Err(), fmt.Errorf("pattern %d: %w", first+int64(i), b.errs[i])))
					return
				}
				if !yield(answer, nil) {
					return
				}
			}
		}
	}
}

// inBlocks yields the patterns some at a time, with the number of the first. Blocks grow
// while they are quick, since workers stand idle at the end of each.
func inBlocks(patterns iter.Seq[*pattern.Pattern], workers int) iter.Seq2[int64, []*pattern.Pattern] {
	const quick, mostPerWorker = 250 * time.Millisecond, 4096
	return func(yield func(int64, []*pattern.Pattern) bool) {
		var first int64
		var some []*pattern.Pattern
		size, began := workers, time.Now()
		for p := range patterns {
			some = append(some, p)
			// What is slow to read may be large, or be typed.
			if len(some) < size && time.Since(began) < quick {
				continue
			}
			if !yield(first, some) {
				return
			}
			if time.Since(began) < quick {
				size = min(4*size, mostPerWorker*workers)
			}
			first += int64(len(some))
			some = nil
			began = time.Now()
		}
		if len(some) > 0 {
			yield(first, some)
		}
	}
}
