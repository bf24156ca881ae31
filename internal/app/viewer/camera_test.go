package viewer

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/app/player"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/format/render"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
)

// shoot returns what a player shows c of some cells.
func shoot(c camera, cells board.Cells) *shot {
	parts, shift := c.Window(board.Board{}, 0)
	f := &player.Frame{Camera: c}
	for _, r := range parts {
		columns, rows := render.Blocks(r, shift)
		fractions := make([]float32, columns*rows)
		render.Shade(cells, r, shift, fractions)
		patch := player.Patch{Columns: int(columns), Rows: int(rows), Levels: make([]uint8, len(fractions))}
		render.NewTone(shift).Levels(patch.Levels, fractions)
		f.Patches = append(f.Patches, patch)
	}
	return newShot(f)
}

func litBlocks(s *shot) (n int) {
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
	property.Check(t, func(t *rapid.T) {
		b := board.Board{Kind: board.Kind(rapid.IntRange(0, 2).Draw(t, "kind"))}
		if side := rapid.Int64Range(1, board.Limit-1); b.Bounded() {
			b.Width, b.Height = side.Draw(t, "width"), side.Draw(t, "height")
		}
		r, live := b.Rect(), reference.Set{}
		for range 3 {
			x := rapid.Int64Range(r.MinX, r.MaxX-1).Draw(t, "x")
			y := rapid.Int64Range(r.MinY, r.MaxY-1).Draw(t, "y")
			live[reference.Point{X: x, Y: y}] = true
		}
		tree, err := quadtree.Centred(live.Cells(), 0, 0, 0)
		require.NoError(t, err)
		c := newCamera(b)
		c.x.pixels, c.y.pixels = rapid.IntRange(0, 50).Draw(t, "columns"), rapid.IntRange(0, 50).Draw(t, "rows")
		c.fit(tree.Bounds())
		for _, key := range rapid.SliceOfN(rapid.SampledFrom([]rune("hjklHJKLio")), 0, 20).Draw(t, "keys") {
			c.obey(key, false)
			require.True(t, r.Contains(c.x.centre, c.y.centre))
			require.Equal(t, shoot(c, tree), shoot(c, live.Cells()))
		}

		c.x.pixels, c.y.pixels = c.x.pixels+4, c.y.pixels+4
		c.fit(tree.Bounds())
		blocks := reference.Set{}
		for p := range live {
			blocks[reference.Point{X: p.X >> cellShift(c.zoom), Y: p.Y >> cellShift(c.zoom)}] = true
		}
		require.Equal(t, len(blocks), litBlocks(shoot(c, tree)))
	})
}

func TestPopulationsAreSpelledForPeople(t *testing.T) {
	assert.Equal(t, "999", spell(big.NewInt(999)))
	assert.Equal(t, "1,234,567", spell(big.NewInt(1234567)))
	assert.Equal(t, "1.2677e+30", spell(new(big.Int).Lsh(big.NewInt(1), 100)))
}
