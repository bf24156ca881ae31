package auto

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
)

const (
	// trialShare is how much of the sparse engine's time may be lost on HashLife.
	trialShare = 0.1
	// pocketSeconds may be lost besides, once: nobody notices it.
	pocketSeconds = 0.008
	// boldSeconds is the longest that a bold leap may keep progress from showing.
	boldSeconds = 3
)

// unbounded is the pilot of the infinite board.
//
// The sparse engine's speed is steady, so a slice tells what the rest will cost.
// HashLife's is not: it may start far slower and end a million times faster. So
// HashLife is given credit, a share of the sparse engine's time. Each leap adds
// what the sparse engine would have taken and subtracts what it did take, and
// HashLife keeps the board until the credit is gone.
//
// A board that comes as a quadtree most likely suits HashLife, and starts there.
// Since every leap rebuilds the whole tree, its leaps are bold: each goes all the
// way. Once one is cut short, shorter ones follow, and reuse its results.
type unbounded struct {
	*Engine
	pace  pace
	leaps leaps
	bold  bool

	sparseCost float64 // seconds a generation
	spent      float64 // seconds, on either engine
	lost       float64 // of those, what the sparse engine would have saved
	lastStake  float64 // the credit that the last trial began with
	credit     float64
	reviewAt   float64 // when, in spent, to measure the sparse engine again
}

func unboundedChoices(cells board.Cells) []string {
	if _, ok := cells.(*quadtree.Tree); ok {
		return []string{hashLifeName}
	}
	return []string{sparseName, hashLifeName}
}

func population(cells board.Cells) float64 {
	n, _ := cells.Population().Float64()
	return n
}

// guess returns the sparse engine's seconds a generation, very roughly. Scattered
// cells cost by their number, and crowded ones by their area.
func guess(cells board.Cells) float64 {
	bounds := cells.Bounds()
	return min(1e-9*population(cells), 25e-12*float64(bounds.Width())*float64(bounds.Height()))
}

func (u *unbounded) advance(ctx context.Context, n int64) (done int64, err error) {
	if u.on(hashLifeName) {
		return u.leap(ctx, n)
	}
	// A slice is slow if it is the first, when all tiles are awake, or if it takes
	// more memory. So the quicker of two counts.
	before := u.pace.cost
	done, seconds, err := u.pace.step(ctx, u.current, n)
	u.spent, u.sparseCost = u.spent+seconds, min(before, u.pace.cost)
	switch stake := u.stake(n - done); {
	case errors.Is(err, board.ErrMemory) && u.tryHashLife(math.Inf(1)):
		return done, nil
	case err == nil && before > 0 && stake > 2*u.lastStake && stake > u.leastStake() && u.spent > 1e-3:
		u.tryHashLife(stake)
	}
	return done, err
}

// stake returns what may be lost on HashLife with n generations to go.
func (u *unbounded) stake(n int64) float64 {
	ahead := u.sparseCost * float64(n)
	// A soup gets cheaper as it burns out, so time ahead is trusted less than time spent.
	return pocketSeconds + min(trialShare*(u.spent+ahead), 0.01+0.5*u.spent+0.02*ahead) - u.lost
}

// leastStake is enough to move the board there and back, and leap in between.
func (u *unbounded) leastStake() float64 { return 2e-3 + 4e-9*float64(u.current.Memory()) }

func (u *unbounded) tryHashLife(stake float64) bool {
	start := time.Now()
	u.lastStake = stake
	moved := u.moveTo(hashLifeName)
	u.lose(since(start))
	u.credit, u.reviewAt = stake-since(start), 0
	// The first leap is as long as the sparse engine goes in a part of the stake.
	u.leaps = leaps{size: 1 << int(max(0, math.Log2(min(stake/8, sliceSeconds)/max(u.sparseCost, 1e-9))))}
	return moved
}

func (u *unbounded) lose(seconds float64) { u.spent, u.lost = u.spent+seconds, max(0, u.lost+seconds) }

func (u *unbounded) leap(ctx context.Context, n int64) (done int64, err error) {
	if u.reviewAt == 0 {
		u.plan(n)
	}
	size := u.leaps.next(n)
	timeLimit := min(u.credit+u.sparseCost*float64(size), 1e9)
	if u.bold {
		size, timeLimit = n, min(u.credit, boldSeconds)
	}
	limited, cancel := context.WithTimeout(ctx, time.Duration(timeLimit*float64(time.Second)))
	done, seconds, err := timed(limited, u.current, size)
	cancel()
	u.leaps.record(done, seconds)

	loss := seconds - u.sparseCost*float64(done)
	u.spent, u.lost = u.spent+seconds, max(0, u.lost+loss)
	// What was gained long ago must not pay for losing for ever.
	u.credit = min(u.credit-loss, max(u.credit, u.stake(n-done)))

	broke := errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil
	wasBold := u.bold
	if u.bold && err != nil {
		u.bold, u.leaps.size = false, 1<<min(10, bits.Len64(uint64(n))/2)
	}
	switch {
	case errors.Is(err, board.ErrMemory) && !math.IsInf(u.lastStake, 1) && u.moveTo(sparseName):
		u.lastStake = math.Inf(1) // so the board does not go back and forth
	case broke && wasBold: // its credit came from a guess; it stays if it has used under half of its due
		done += u.review(ctx, n-done, 2*u.spent/trialShare/float64(n-done))
	case broke: // perhaps because it was held to too high a standard
		done += u.review(ctx, n-done, 2*u.sparseCost)
	case err == nil && done < n && u.spent > u.reviewAt:
		u.review(ctx, n-done, 0)
	default:
		return done, err
	}
	return done, nil
}

// plan sets the next review, far enough off for its cost not to matter.
func (u *unbounded) plan(n int64) {
	cost := guess(u.Cells())
	if u.spent == 0 { // the board began here
		u.sparseCost, u.bold = cost, true
		u.credit = pocketSeconds + trialShare*cost*float64(n)
	}
	u.credit = max(u.credit, moveGenerations*cost)
	u.reviewAt = 2*u.spent + 20*(sliceSeconds+moveGenerations*cost)
}

// review times the sparse engine on a copy of the board, which may have grown or
// settled since it was last there. If a generation takes less than leaveBelow
// seconds the board moves, and review returns how many of the n generations to go
// it has advanced.
func (u *unbounded) review(ctx context.Context, n int64, leaveBelow float64) (done int64) {
	start := time.Now()
	defer func() { u.lose(since(start)) }()
	u.reviewAt = 0
	var sparse runner
	if moveGenerations*guess(u.Cells()) < 2*u.spent+0.05 {
		sparse = u.rival(sparseName)
	}
	if sparse != nil {
		done = u.measure(ctx, sparse)
	}
	switch {
	case done == 0:
		u.credit = max(u.credit, u.spent)
		return 0
	case u.sparseCost >= leaveBelow:
	case done <= n:
		u.adopt(sparse)
		u.pace = pace{}
		return done
	case u.moveTo(sparseName):
		u.pace = pace{}
		return 0
	}
	u.credit = max(u.credit, u.stake(n), since(start))
	return 0
}

// measure sets sparseCost from the quickest of a new sparse engine's first slices.
// It returns the generations that it stepped, or 0 if the engine failed.
func (u *unbounded) measure(ctx context.Context, sparse runner) (stepped int64) {
	var trial pace
	least, spent := math.Inf(1), 0.0
	for slices := 0; slices < 4 || (spent < sliceSeconds/2 && slices < 16); slices++ {
		done, seconds, err := trial.step(ctx, sparse, board.Limit)
		if err != nil {
			return 0
		}
		least, spent, stepped = min(least, trial.cost), spent+seconds, stepped+done
	}
	u.sparseCost = least
	return stepped
}
