// Package bench measures how the dense engine scales over workers and processes.
package bench

import (
	"context"
	"fmt"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/digest"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// aimSeconds is how long the first team's trials take unless Generations is given.
const aimSeconds = 0.5

// Plan is a scaling study: every team on every size.
type Plan struct {
	Sizes   []flagval.Size
	Teams   []Team // speed-ups are over the first
	Repeats int
	// Weak makes each size a worker's share: the board is that many times as tall.
	Weak        bool
	Generations int64 // 0 chooses them for each size
	Kernel      string
	MaxMemory   int64
}

// Series is one team's repeats on one size.
type Series struct {
	Trial   Trial
	Timings []Timing
}

// Trials returns the number of timed runs in p.
func (p Plan) Trials() int64 { return int64(len(p.Sizes) * len(p.Teams) * p.Repeats) }

func (p Plan) trial(size flagval.Size, team Team, generations int64) Trial {
	t := Trial{
		Team: team, Width: int(size.Width), Height: int(size.Height), Copies: 1,
		Generations: generations, Kernel: p.Kernel, MaxMemory: p.MaxMemory,
	}
	if p.Weak {
		t.Copies = team.size()
	}
	return t
}

// check refuses a board that cannot fit before any time is spent on the others.
func (p Plan) check() error {
	for _, size := range p.Sizes {
		for _, team := range p.Teams {
			copies := int64(p.trial(size, team, 0).Copies)
			if size.Height >= board.Limit/copies {
				return fmt.Errorf("%w: %d copies of %s are too tall", board.ErrRange, copies, size)
			}
			rows := size.Height * copies / int64(team.Processes)
			if err := memory.CheckGrid(size.Width, rows, p.MaxMemory); err != nil {
				return err
			}
		}
	}
	return nil
}

// Run carries p out, calling tick after each trial. It returns, for each size, a
// Series for each team. It is an error if any two trials end on different boards.
func (p Plan) Run(ctx context.Context, timer Timer, tick func()) ([][]Series, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	var all [][]Series
	for _, size := range p.Sizes {
		generations, err := p.generations(ctx, timer, size)
		if err != nil {
			return nil, err
		}
		series := make([]Series, len(p.Teams))
		// The teams take turns, so that a busy machine slows them all alike.
		for range p.Repeats {
			for i, team := range p.Teams {
				s := &series[i]
				s.Trial = p.trial(size, team, generations)
				timing, err := timer(ctx, s.Trial)
				if err != nil {
					return nil, err
				}
				s.Timings = append(s.Timings, timing)
				if !s.endsLike(series[0], timing) {
					return nil, fmt.Errorf("%s: %d workers ended on another board than %d did; "+
						"this is a bug in life-torus or a fault in the machine",
						size, team.size(), p.Teams[0].size())
				}
				tick()
			}
		}
		all = append(all, series)
	}
	return all, nil
}

// stacked returns the hash of t.Copies boards with that hash, each height below
// the last. Stacking each of two trials as the other is stacked makes them equal.
func (t Trial) stacked(hash digest.Sum, height int) (total digest.Sum) {
	for i := range t.Copies {
		total = total.Add(hash.Shift(0, int64(i)*int64(height)))
	}
	return total
}

// generations returns how far to step a size.
func (p Plan) generations(ctx context.Context, timer Timer, size flagval.Size) (int64, error) {
	if p.Generations > 0 {
		return p.Generations, nil
	}
	const fewest = 32 // fewer would time main memory, not the engine
	for n := int64(fewest); ; n *= 8 {
		timing, err := timer(ctx, p.trial(size, p.Teams[0], n))
		if err != nil {
			return 0, err
		}
		if timing.Seconds > aimSeconds/20 {
			return max(fewest, int64(float64(n)*aimSeconds/timing.Seconds)), nil
		}
	}
}

// Doublings returns 1, 2, 4 and so on up to most, and most itself.
func Doublings(most int) (counts []int) {
	for n := 1; n < most; n *= 2 {
		counts = append(counts, n)
	}
	return append(counts, most)
}

// rate returns a trial's speed in Gcell/s.
func (s Series) rate(seconds float64) float64 {
	b := s.Trial.Board()
	return float64(b.Width) * float64(b.Height) * float64(s.Trial.Generations) / seconds / 1e9
}

func (s Series) medianSeconds() float64 { return s.median(func(t Timing) float64 { return t.Seconds }) }
func (s Series) medianWaiting() float64 { return s.median(func(t Timing) float64 { return t.Waiting }) }

func (s Series) median(of func(Timing) float64) float64 {
	var values []float64
	for _, t := range s.Timings {
		values = append(values, of(t))
	}
	slices.Sort(values)
	return (values[len(values)/2] + values[(len(values)-1)/2]) / 2
}

// endsLike reports whether a timing of s ended on the same cells as the first of other.
func (s Series) endsLike(other Series, timing Timing) bool {
	theirs := s.Trial.stacked(other.Timings[0].Hash, other.Trial.Height)
	return theirs == other.Trial.stacked(timing.Hash, s.Trial.Height)
}
