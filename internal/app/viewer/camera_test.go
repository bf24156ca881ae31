package viewer

import (
	"math"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/testkit/reference"
)

func litBlocks(s shot) (n int) {
	for _, level := range s.levels {
		if level%offBoard != 0 {
			n++
		}
	}
	return n
}

// Whatever the board, the window and the keys, the spans stay on the screen and
// on the board, and fitting brings every live cell back into sight.
func TestCameraNeverLosesTheBoard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := board.Board{Kind: board.Kind(rapid.IntRange(0, 2).Draw(t, "kind"))}
		if side := rapid.Int64Range(1, board.Limit-1); b.Bounded() {
			b.Width, b.Height = side.Draw(t, "width"), side.Draw(t, "height")
		}
		r, live := b.Rect(), reference.Set{}
		for range 3 {
			live[reference.Point{X: rapid.Int64Range(r.MinX, r.MaxX-1).Draw(t, "x"), Y: rapid.Int64Range(r.MinY, r.MaxY-1).Draw(t, "y")}] = true
		}
		tree, err := quadtree.Centred(live.Cells(), 0, 0, 0)
		require.NoError(t, err)
		p := &player{camera: newCamera(b)}
		c := &p.camera
		c.x.pixels, c.y.pixels = rapid.IntRange(0, 50).Draw(t, "columns"), rapid.IntRange(0, 50).Draw(t, "rows")
		c.fit(tree.Bounds())
		for _, key := range rapid.SliceOfN(rapid.SampledFrom([]rune("hjklHJKLio")), 0, 20).Draw(t, "keys") {
			p.obey(key)
			require.True(t, r.Contains(c.x.centre, c.y.centre))
			require.Equal(t, c.shoot(tree, math.Inf(1)), c.shoot(live.Cells(), math.Inf(1)))
		}

		c.x.pixels, c.y.pixels = c.x.pixels+4, c.y.pixels+4
		c.fit(tree.Bounds())
		blocks := reference.Set{}
		for p := range live {
			blocks[reference.Point{X: p.X >> cellShift(c.zoom), Y: p.Y >> cellShift(c.zoom)}] = true
		}
		require.Equal(t, len(blocks), litBlocks(c.shoot(tree, math.Inf(1))))
	})
}

func TestOnlyEvenBoardsAreHeightened(t *testing.T) {
	even := []float32{0.098, 0.102, -1}
	heighten(even)
	assert.InDeltaSlice(t, []float32{0.07, 0.13, -1}, even, 1e-4)
	for _, unchanged := range [][]float32{{0, 0.1, 0.5}, {0, 0}, {1, 1}, {-1}} {
		got := slices.Clone(unchanged)
		heighten(got)
		assert.Equal(t, unchanged, got)
	}
}

func TestStrideGrowsUntilAStepFillsItsBudget(t *testing.T) {
	p := pace{stride: 1}
	settle := func(perGeneration time.Duration) int64 {
		for range 60 {
			p.adapt(p.stride, time.Duration(p.stride)*perGeneration, 25*time.Millisecond)
		}
		return p.stride
	}
	assert.EqualValues(t, 32768, settle(time.Microsecond))
	assert.EqualValues(t, 64, settle(time.Millisecond))
	assert.EqualValues(t, 1, settle(time.Second))
}

func TestPopulationsAreSpelledForPeople(t *testing.T) {
	assert.Equal(t, "999", spell(big.NewInt(999)))
	assert.Equal(t, "1,234,567", spell(big.NewInt(1234567)))
	assert.Equal(t, "1.2677e+30", spell(new(big.Int).Lsh(big.NewInt(1), 100)))
}
