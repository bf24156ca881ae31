package job

import (
	"errors"
	"iter"
	"strconv"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/app/flagval"
)

// Every is the generations from one row of a series, or frame of an animation,
// to the next. They count from the start of the run.
type Every int64

// Logarithmic spaces them geometrically, ten to a decade.
const Logarithmic Every = -1

// ParseEvery parses a count or "log".
func ParseEvery(text string) (Every, error) {
	if text == "log" {
		return Logarithmic, nil
	}
	k, err := flagval.Positive(text)
	if err != nil {
		return 0, errors.New("want log, or a number of generations from 1 to below 2^62")
	}
	return Every(k), nil
}

// String returns what ParseEvery reads.
func (e Every) String() string {
	if e == Logarithmic {
		return "log"
	}
	return strconv.FormatInt(int64(e), 10)
}

// after returns the first age above this one that is due, or board.Limit.
func (e Every) after(age int64) int64 {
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

// between yields the generations after start that are due, and then end.
func (e Every) between(start, end int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for age := int64(0); age < end-start; {
			age = min(e.after(age), end-start)
			if !yield(start + age) {
				return
			}
		}
	}
}
