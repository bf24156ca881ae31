package infinite_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/infinite"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
)

// smallObjects die at once, die later, settle later, repeat, or do none of these.
var smallObjects = []reference.Set{
	reference.Draw(0, 0, "O"),
	reference.Draw(0, 0, "O", ".O", "..O", "...O", "....O"),
	reference.Draw(0, 0, "OOOO"),
	reference.Draw(0, 0, "OOO", ".O"),
	oscillators[1], oscillators[2], oscillators[4],
}

func TestIslandsAreHitAndEdited(t *testing.T) {
	infinite.UseFewIslands(t)
	infinite.UseSmallTeams(t)
	property.Check(t, func(t *rapid.T) {
		b := rapid.SampledFrom([]board.Board{{}, {Kind: board.Klein, Width: 700, Height: 600}}).Draw(t, "board")
		x, y := drawCorner(t), drawCorner(t)
		apart, offset := rapid.Int64Range(45, 80).Draw(t, "apart"), rapid.Int64Range(-4, 4)
		spot := func(i int64) (int64, int64) {
			return x + (i%4-1)*apart + offset.Draw(t, "dx"), y + (i/4-1)*apart + offset.Draw(t, "dy")
		}
		var objects []reference.Set
		for i := range int64(12) {
			object := rapid.SampledFrom(smallObjects).Draw(t, "object")
			if i == 5 {
				object = enginetest.Glider(drawSign(t), drawSign(t))
			}
			left, top := spot(i)
			objects = append(objects, enginetest.Moved(object, left, top))
		}
		config := engine.Config{Board: b, Rule: enginetest.DrawRule(t, !b.Bounded()), Workers: 2}
		p := newPair(t, wrapped(b, enginetest.Union(objects...)), config)
		for range 3 {
			p.requireCells(t)
			p.advance(t, rapid.IntRange(0, 6).Draw(t, "step"))
			left, top := spot(rapid.Int64Range(0, 11).Draw(t, "edited"))
			r := around(left+offset.Draw(t, "aside"), top, 2)
			source := wrapped(b, enginetest.DrawSoup(t, r))
			p.edit(t, r.Intersect(b.Rect()), source, rapid.SampledFrom(ops).Draw(t, "op"))
		}
		if config.Rule.IsLife() {
			p.wander(t, 4*int(apart)+20)
		}
		p.requireCells(t)
	})
}

func TestAGliderReachesAnIsland(t *testing.T) {
	infinite.UseFewIslands(t)
	for aside := range int64(8) {
		cells := enginetest.Union(enginetest.Glider(1, 1),
			enginetest.Moved(oscillators[2], 57+aside, 60), enginetest.Moved(oscillators[4], -900, 900))
		p := newPair(t, cells, engine.Config{})
		require.Equal(t, 2, p.Islands())
		p.advance(t, 261)
		require.Equal(t, 1, p.Islands())
		p.requireCells(t)
	}
}

func TestScatteredCellsAreSmallAndAsleep(t *testing.T) {
	var objects []reference.Set
	for i := range int64(3000) {
		object := smallObjects[[]int{0, 1, 2, 4, 5}[i%5]]
		objects = append(objects, enginetest.Moved(object, i*i*7919%100_003*101, i*3))
	}
	p := newPair(t, enginetest.Union(objects...), engine.Config{})
	require.Less(t, p.Memory(), 30*int64(len(p.want)))
	p.advance(t, 3)
	p.requireCells(t)
	done, err := p.Step(t.Context(), 1e18+2)
	require.NoError(t, err)
	require.EqualValues(t, int64(1e18+2), done)
	p.catchUp(10)
	p.requireCells(t)
}

func TestARegionCutsAnIsland(t *testing.T) {
	infinite.UseFewIslands(t)
	e := start(t, enginetest.Union(oscillators[1], enginetest.Moved(oscillators[1], 900, 900)).Cells(), engine.Config{})
	require.Equal(t, 2, e.Islands())
	words := slices.Concat(slices.Collect(e.Cells().Words(board.Rect{MaxX: 9, MaxY: 9}))...)
	require.Equal(t, []board.Word{board.Cell(0, 0)}, words)
}
