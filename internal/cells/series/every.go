// Package series holds what all records of a run over time have in common: which
// generations they look at, and how births and deaths are counted.
package series

import (
	"iter"
	"strconv"

	"github.com/life-torus/life-torus/board"
)

// Every is the generations from one row of a series, or one frame, to the next.
// They count from the start of the run. It is positive, or Logarithmic.
type Every int64

// Logarithmic spaces them geometrically, ten to a decade.
const Logarithmic Every = -1

// String returns a count, or "log".
func (e Every) String() string {
	if e == Logarithmic {
		return "log"
	}
	return strconv.FormatInt(int64(e), 10)
}

// After returns the first age above this one that is due, or board.Limit.
func (e Every) After(age int64) int64 {
	if k := int64(e); k > 0 {
		return min(age-age%k+k, board.Limit)
	}
	// Renard's R10 numbers are round, and each is about 1.26 times the one before.
	hundredths := [...]int64{100, 125, 160, 200, 250, 315, 400, 500, 630, 800}
	for decade := int64(1); ; decade *= 10 {
		for _, h := range hundredths {
			due := decade / 100 * h
			if decade < 100 {
				due = decade * h / 100
			}
			if due > age || due >= board.Limit {
				return min(due, board.Limit)
			}
		}
	}
}

// Between yields the generations after start that are due, and then end.
func (e Every) Between(start, end int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for age := int64(0); age < end-start; {
			age = min(e.After(age), end-start)
			if !yield(start + age) {
				return
			}
		}
	}
}

// Count returns how many generations of a run of n are due, the first and the
// last included.
func (e Every) Count(n int64) int64 {
	if k := int64(e); k > 0 {
		return 1 + n/k + min(n%k, 1)
	}
	count := int64(1)
	for range e.Between(0, n) {
		count++
	}
	return count
}
