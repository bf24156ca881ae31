package kernel_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
)

// statesTile is the cells of a job for kernel.States.
type statesTile struct {
	words                  []uint64
	planes, columns, lanes int
}

func (s statesTile) word(lane, x, y, plane int) *uint64 {
	return &s.words[((y*s.planes+plane)*s.columns+x%s.columns)*s.lanes+lane]
}

func (s statesTile) get(lane, x, y int) (state uint8) {
	for plane := range s.planes {
		state |= uint8(*s.word(lane, x, y, plane) >> (x / s.columns) & 1 << plane)
	}
	return state
}

// set changes a cell that is 0.
func (s statesTile) set(lane, x, y, state int) {
	for plane := range s.planes {
		*s.word(lane, x, y, plane) |= uint64(state >> plane & 1 << (x / s.columns))
	}
}

// Each way of stepping is held against the rule's tree, which is made without any gates.
func TestEveryWayOfSteppingStates(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		k := rapid.SampledFrom(kernel.Available()).Draw(t, "kernel")
		r := enginetest.DrawQuickStatesRule(t)
		columns := 2 * rapid.SampledFrom([]int{2, 1, 3, 9}).Draw(t, "half of columns")
		rows := 2 * rapid.IntRange(1, 1+4/columns).Draw(t, "half of rows")
		s := k.NewStates(r, false)
		old := statesTile{make([]uint64, (rows+2)*s.Planes()*columns*k.Lanes()), s.Planes(), columns, k.Lanes()}
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		states := rapid.SampledFrom([]int{r.States(), r.States(), min(8, r.States())}).Draw(t, "states in use")
		for lane := range k.Lanes() {
			// Few states at a time, so that those which do something together meet.
			palette := []int{0, 0, 1, 0, 0, 0}[:2+random.IntN(5)]
			for y := range rows + 2 {
				for x := range 64 * columns {
					if x%16 == 0 {
						palette[random.IntN(len(palette))] = random.IntN(states) * min(1, random.IntN(3))
					}
					old.set(lane, x, y, palette[random.IntN(len(palette))])
				}
			}
		}
		tree := automaton.Of(r).Tree()
		ways, err := s.Ways(r, columns)
		require.NoError(t, err)
		for name, way := range ways {
			got := old
			got.words = slices.Clone(old.words)
			way.Step(&kernel.Tile{Cells: got.words, Rows: rows})
			for i := range k.Lanes() * rows {
				lane, y := i/rows, i%rows
				for x := range 64*columns - 2 {
					at := func(dx, dy int) uint8 { return old.get(lane, x+dx, y+dy) }
					want := tree.Next(at(0, 0), at(1, 0), at(2, 0), at(0, 1), at(1, 1), at(2, 1), at(0, 2), at(1, 2), at(2, 2))
					if state := got.get(lane, x, y); state != want {
						t.Fatalf("%s: (%d,%d) of lane %d is %d, not %d", name, x, y, lane, state, want)
					}
				}
			}
		}
	})
}
