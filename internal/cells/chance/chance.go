// Package chance decides which cells a random event befalls in each generation.
// It keeps no state, so any worker or process can decide for its own rows, and a
// run can start again from any generation.
//
// # Masks
//
// A row is cut into Segments of up to 1,918 cells. In each generation a segment has
// a key, which depends on the seed, the event, the generation, the row and the
// segment's number, and from the key a mask of independent bits. Cell c of a segment
// whose mask has K words takes bit c/K of word c%K, as the dense engine stores it.
// The cuts move one cell to the right in every generation, as that engine's do.
//
// A mask is the union of two parts:
//
//   - The probability's first few binary digits cost a random word each; see kernel.Draw.
//   - The remainder q is rare, and costs only its hits. Their number is drawn from the
//     Poisson distribution with a mean of -ln(1-q) for each bit, and each falls on a
//     bit drawn uniformly. That sets every bit independently with probability q.
//
// So a probability is met to one part in 10^12, or to 10^-19 if that is more.
//
// Users rely on a seed giving the same boards on every machine and in every
// release: nothing here may change a bit. The explicit conversions to float64
// forbid the fused multiply-adds that would.
package chance

import (
	"math"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/soup"
)

// Part marks the cells of an engine as some rows of a taller board. Row y then
// shares the fortunes of that board's row Top+y, modulo its Height.
type Part struct {
	board.Cells
	Top, Height int64
}

// Segments returns the number of segments in a row of that width, which are as
// equal as can be, and the even number of words in a mask. A mask has two bits to spare.
func Segments(width int) (segments, words int) {
	const spare, longest = 2, 64*30 - 2
	segments = (width + longest - 1) / longest
	cells := (width+segments-1)/segments + spare
	return segments, (cells + 127) / 128 * 2
}

// Kind tells the events of one seed apart from each other, and from its soup.
type Kind uint64

// The events. Their values are their names, in ASCII.
const (
	Skip  Kind = 0x736b6970
	Noise Kind = 0x6e6f697365
)

// Event is something that befalls each cell independently.
type Event struct {
	key     uint64
	words   int // in a mask
	certain bool
	digits  []bool   // of the probability, the least first
	tails   []uint64 // the probability of more than i hits, in units of 2^-64; the last is 0
}

// NewEvent returns an event with probability p, from 0 to 1, for masks of that many words.
func NewEvent(kind Kind, p float64, seed uint64, words int) *Event {
	e := &Event{key: soup.Mix(soup.Mix(seed) ^ uint64(kind)), words: words, certain: p == 1, tails: []uint64{0}}
	if e.certain {
		return e
	}
	count := cheapestDigits(p)
	leading, rest := split(p, count)
	for i := range count {
		e.digits = append(e.digits, leading>>i&1 != 0)
	}
	e.tails = poissonTails(float64(64*words) * minusLogOfComplement(rest))
	return e
}

// split returns p's first count binary digits, and the probability that a bit
// which they leave empty must have of being hit.
func split(p float64, count int) (leading uint64, rest float64) {
	whole := math.Floor(math.Ldexp(p, count))
	drawn := math.Ldexp(whole, -count)
	return uint64(whole), (p - drawn) / (1 - drawn)
}

// cheapestDigits returns how many of p's digits to draw.
func cheapestDigits(p float64) (best int) {
	const (
		mostDigits = 53  // all that a float64 near 1 has
		hitCost    = 320 // of hitting every bit, in digits
	)
	least := math.Inf(1)
	for count := range mostDigits + 1 {
		_, rest := split(p, count)
		if cost := float64(count) + float64(hitCost*rest); cost < least {
			best, least = count, cost
		}
	}
	return best
}

// minusLogOfComplement returns -ln(1-q) for a small q. Package math's result may
// differ between machines in its last bit.
func minusLogOfComplement(q float64) (sum float64) {
	const terms = 24 // enough for q up to 0.2
	for n := terms; n > 0; n-- {
		sum = float64(q * (1/float64(n) + sum))
	}
	return sum
}

// poissonTails returns Event.tails for that mean.
func poissonTails(mean float64) []uint64 {
	const negligible = 0x1p-80
	weights, total := []float64{1}, 1.0
	for n := 1; weights[n-1] > negligible*total; n++ {
		weights = append(weights, weights[n-1]*mean/float64(n))
		total += weights[n]
	}
	tails := make([]uint64, len(weights))
	var tail float64
	for n := len(weights) - 1; n > 0; n-- {
		tail += weights[n]
		tails[n-1] = uint64(math.Ldexp(min(tail/total, 1-0x1p-53), 64))
	}
	return tails
}
