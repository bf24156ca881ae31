package cellset_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/digest"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
)

var statesFrame = board.Rect{MaxX: 75, MaxY: 9}

// drawStates returns random states of statesFrame, as bytes and as planes of a random shape.
func drawStates(t *testing.T, rng *rand.Rand, marks bool) ([]uint8, board.Cells) {
	bytes := make([]uint8, statesFrame.MaxX*statesFrame.MaxY)
	count := []int{2, 3, 7, 256}[rng.IntN(4)]
	for i := range bytes {
		bytes[i] = uint8(rng.IntN(count) * rng.IntN(2))
	}
	shape := rng.IntN(3)
	cells, err := cellset.MapPlanes(cellset.OfStates(statesFrame, bytes, marks), func(plane board.Cells) (board.Cells, error) {
		switch shape {
		case 0:
			return quadtree.Centred(plane, 3, 5, 0)
		case 1:
			return cellset.Shifted(cellset.Shifted(plane, 1, 1), -1, -1), nil
		}
		return plane, nil
	})
	require.NoError(t, err)
	return bytes, cells
}

func bytesOf(cells board.Cells, r board.Rect) []uint8 {
	bytes := make([]uint8, r.Width()*r.Height())
	cellset.ReadStates(cells, r, bytes)
	return bytes
}

func TestStatesAgreeWithTheirBytes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for round := range 40 {
		marks := round%2 == 0
		want, cells := drawStates(t, rng, marks)
		require.Equal(t, want, bytesOf(cells, statesFrame))

		var live, twos int64
		var hash, all digest.Sum
		for i, state := range want {
			x, y := int64(i)%statesFrame.MaxX, int64(i)/statesFrame.MaxX
			require.Equal(t, state, cellset.StateAt(cells, x, y))
			one := digest.OfWords([]board.Word{board.Cell(x, y)})
			for range state {
				all = all.Add(one)
			}
			if state&1 != 0 || (state != 0 && !marks) {
				live++
				hash = hash.Add(one)
			}
			if state == 2 {
				twos++
			}
		}
		if !marks {
			hash = all
		}
		require.Equal(t, live, cells.Population().Int64())
		require.Equal(t, hash, cellset.Hash(cells))
		require.Equal(t, all, cellset.HashStates(cells))
		highest, err := cellset.Highest(cells)
		require.NoError(t, err)
		require.Equal(t, slices.Max(want), highest)
		two, err := cellset.OfState(cells, 2)
		require.NoError(t, err)
		require.Equal(t, twos, two.Population().Int64())

		listed := make([]uint8, len(want))
		for w := range cellset.StateWords(cells, board.Everywhere()) {
			for i := range min(64, statesFrame.MaxX-w.X) {
				listed[w.Y*statesFrame.MaxX+w.X+i], _ = w.Run(int(i))
			}
		}
		require.Equal(t, want, listed)

		copied, err := cellset.Copy(cells, 0)
		require.NoError(t, err)
		require.True(t, cellset.Equal(copied, cells))
		require.Equal(t, highest < 2, cellset.Equal(cellset.Live(cells), cells))
		require.Equal(t, want, bytesOf(cellset.Shifted(cells, -70, 3), cellset.Moved(statesFrame, -70, 3)))
		turned, err := cellset.Orient(cells, statesFrame, cellset.Orientation{FlipX: true, FlipY: true}, statesFrame)
		require.NoError(t, err)
		slices.Reverse(want)
		require.Equal(t, want, bytesOf(turned, statesFrame))
	}
}

func TestCombineStates(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for round := range 60 {
		op := board.Op(round % 5)
		want, old := drawStates(t, rng, round%2 == 0)
		theirs, source := drawStates(t, rng, round%2 == 0)
		for i, state := range theirs {
			inBox := cellset.Extent(source).Contains(int64(i)%statesFrame.MaxX, int64(i)/statesFrame.MaxX)
			switch {
			case op == board.Xor && state == want[i], op == board.And && state == 0, op == board.AndNot && state != 0:
				want[i] = 0
			case op == board.Copy && inBox, state != 0 && (op == board.Or || op == board.Xor):
				want[i] = state
			}
		}
		got, err := cellset.Combine(old, source, op, statesFrame)
		require.NoError(t, err)
		require.Equal(t, want, bytesOf(got, statesFrame), "operation %d", op)
	}
}

func TestFirstDifferenceFindsAChangeOfStateInItsRegion(t *testing.T) {
	r := board.Rect{MinX: -70, MinY: -1, MaxX: 70, MaxY: 1}
	states := make([]uint8, r.Width()*r.Height())
	states[3], states[r.Width()+135] = 1, 1
	before := cellset.OfStates(r, states, false)
	states = slices.Clone(states)
	states[r.Width()+135] = 3
	after := cellset.OfStates(r, states, false)

	cell, found := cellset.FirstDifference(before, after, board.Everywhere())
	require.True(t, found)
	require.Equal(t, board.Rect{MinX: 65, MinY: 0, MaxX: 66, MaxY: 1}, cell)
	_, found = cellset.FirstDifference(before, after, board.Rect{MinX: -70, MinY: -1, MaxX: 65, MaxY: 1})
	require.False(t, found)
}
