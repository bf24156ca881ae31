package infinite_test

import (
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/infinite"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/reference"
)

func start(t require.TestingT, cells board.Cells, config engine.Config) *infinite.Engine {
	e, err := infinite.New(cells, config)
	require.NoError(t, err)
	return e
}

// pair is the engine and the reference, kept at the same generation.
type pair struct {
	*infinite.Engine
	config engine.Config
	want   reference.Set
}

func newPair(t require.TestingT, cells reference.Set, config engine.Config) *pair {
	return &pair{start(t, cells.Cells(), config), config, cells}
}

func (p *pair) catchUp(n int64) {
	p.want = reference.Step(p.want, p.config.Board, p.config.Rule, int(n))
}

func (p *pair) advance(t require.TestingT, n int) {
	enginetest.Advance(t, p, n)
	p.catchUp(int64(n))
}

func (p *pair) requireCells(t require.TestingT) { enginetest.RequireCells(t, p.want, p.Cells()) }

func (p *pair) requirePopulation(t require.TestingT) {
	require.EqualValues(t, len(p.want), p.Cells().Population().Int64(), "population")
}

// wander advances that many generations in steps of random length. It counts the
// cells after only some steps, because the engine remembers its counts.
func (p *pair) wander(t *rapid.T, generations int) {
	for generations > 0 {
		n := min(generations, rapid.OneOf(rapid.IntRange(1, 9), rapid.IntRange(1, 70)).Draw(t, "step"))
		p.advance(t, n)
		generations -= n
		if rapid.Bool().Draw(t, "count") {
			p.requirePopulation(t)
		}
	}
	p.requireCells(t)
}

// drawCorner draws a coordinate at or beside the edge of a tile of either layer,
// near a place where an integer of some width would overflow.
func drawCorner(t *rapid.T) int64 {
	const half, far = infinite.Side / 2, board.Limit - 1000
	near := rapid.SampledFrom([]int64{0, 1 << 31, -1 << 31, 1 << 32, -1 << 32, far, -far}).Draw(t, "near")
	return (near/half+rapid.Int64Range(-2, 2).Draw(t, "halves"))*half + rapid.Int64Range(-5, 5).Draw(t, "offset")
}

func drawSign(t *rapid.T) int64 { return rapid.SampledFrom([]int64{1, -1}).Draw(t, "sign") }

// onto returns cells wrapped round a torus, or cut to any other board.
func onto(b board.Board, cells reference.Set) reference.Set {
	s := reference.Set{}
	for p := range cells {
		if b.Kind == board.Torus {
			p = reference.Point{X: (p.X%b.Width + b.Width) % b.Width, Y: (p.Y%b.Height + b.Height) % b.Height}
		}
		if b.Rect().Contains(p.X, p.Y) {
			s[p] = true
		}
	}
	return s
}

func around(x, y, radius int64) board.Rect {
	return board.Rect{MinX: x - radius, MinY: y - radius, MaxX: x + radius, MaxY: y + radius}
}
