// Package soup makes random boards. Each word is a function of the seed and its
// position alone, so any worker or process can make its own part, and a soup
// takes no memory until an engine holds it.
//
// Users rely on a size, density and seed giving the same board in every
// release: nothing here may change a cell.
package soup

import (
	"fmt"
	"iter"
	"math"
	"math/big"
	"math/bits"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
)

// Soup is a random rectangle of cells from (0,0). It implements board.Cells and
// dense.Rows.
type Soup struct {
	width, height int
	period        int // the rows after which it repeats; see Stack
	key           uint64
	threshold     uint64 // the density in units of 2^-64
	full          bool   // density 1, which threshold cannot hold
}

// New returns the soup in which each cell is alive with probability density.
func New(width, height int, density float64, seed uint64) (*Soup, error) {
	if err := (board.Board{Kind: board.Torus, Width: int64(width), Height: int64(height)}).Validate(); err != nil {
		return nil, err
	}
	if !(density >= 0 && density <= 1) {
		return nil, fmt.Errorf("a density must be from 0 to 1, not %v", density)
	}
	s := &Soup{width: width, height: height, period: height, key: Mix(seed + Golden), full: density == 1}
	if !s.full {
		s.threshold = uint64(math.Ldexp(density, 64))
	}
	return s, nil
}

// Stack returns that many copies of s, one above another.
func (s *Soup) Stack(copies int) *Soup {
	stack := *s
	stack.height *= copies
	return &stack
}

// Golden is 2^64 divided by the golden ratio, the step of SplitMix64's counter.
const Golden = 0x9e3779b97f4a7c15

const firstMultiplier, secondMultiplier = 0xbf58476d1ce4e5b9, 0x94d049bb133111eb

// Mix is the output function of SplitMix64: a bijection in which every bit of z
// affects every bit of the result.
func Mix(z uint64) uint64 {
	z = (z ^ z>>30) * firstMultiplier
	z = (z ^ z>>27) * secondMultiplier
	return z ^ z>>31
}

// MayMixBelow returns a bit for each of up to 64 counters, a Golden apart. It is set for
// those whose Mix is below bound, and very rarely for another.
func MayMixBelow(counter uint64, n int, bound uint64) uint64 {
	// The last step of Mix changes only these bits, so it can be left out.
	const lowBits = 1<<33 - 1
	return mixesBelow(counter, n, bound|lowBits, Golden, firstMultiplier, secondMultiplier)
}

//go:noinline // so that the constants stay in registers
func mixesBelow(counter uint64, n int, bound, step, first, second uint64) uint64 {
	var above uint64
	for z := counter + uint64(n)*step; z != counter; {
		z -= step
		mixed := (z ^ z>>30) * first
		_, borrow := bits.Sub64(bound, (mixed^mixed>>27)*second, 0)
		above, _ = bits.Add64(above, above, borrow)
	}
	return ^above & (1<<n - 1)
}

// word returns word i of the row with that key.
//
// Each cell draws a binary fraction, one digit a round, and is alive if the
// fraction is below the density. Half of the undecided cells are decided in
// each round, so density 0.5 takes one round and others about eight.
func (s *Soup) word(rowKey uint64, i int) uint64 {
	if s.full {
		return ^uint64(0)
	}
	alive, undecided := uint64(0), ^uint64(0)
	counter := rowKey + uint64(i)*64*Golden
	// A round too many changes nothing, and costs less than a branch that nobody can foresee.
	const blindRounds = 9
	for round, rest := 0, s.threshold; rest != 0 && (round < blindRounds || undecided != 0); round++ {
		counter += Golden
		wanted := -(rest >> 63) // the density's digit, in every bit
		decided := undecided & (Mix(counter) ^ wanted)
		alive |= decided & wanted
		undecided &^= decided
		rest <<= 1
	}
	return alive
}

// Size implements dense.Rows.
func (s *Soup) Size() (width, height int) { return s.width, s.height }

// ReadRow implements dense.Rows.
func (s *Soup) ReadRow(y int, dst []uint64) {
	rowKey := Mix(s.key ^ Mix(uint64(y%s.period)+Golden))
	if s.threshold == 1<<63 { // the usual density, where word's first round decides
		counter := rowKey + Golden
		for i := range dst {
			dst[i] = ^Mix(counter)
			counter += 64 * Golden % (1 << 64)
		}
	} else {
		for i := range dst {
			dst[i] = s.word(rowKey, i)
		}
	}
	dst[len(dst)-1] &= dense.LastMask(s.width)
}

// Population implements board.Cells.
func (s *Soup) Population() *big.Int { return dense.Population(s) }

// Bounds implements board.Cells.
func (s *Soup) Bounds() board.Rect { return dense.Bounds(s) }

// Words implements board.Cells.
func (s *Soup) Words(r board.Rect) iter.Seq[[]board.Word] { return dense.Words(s, r) }
