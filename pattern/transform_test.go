package pattern_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

// drawStored draws cells on b, stored in any of the three shapes.
func drawStored(t *rapid.T, b board.Board) (*pattern.Pattern, reference.Set) {
	area := b.Rect()
	if !b.Bounded() {
		x, y := rapid.Int64Range(-90, 10).Draw(t, "x"), rapid.Int64Range(-90, 10).Draw(t, "y")
		area = board.Rect{MinX: x, MinY: y, MaxX: x + 80, MaxY: y + 70}.Intersect(area)
	}
	cells := enginetest.Scatter(area, 0.1, rapid.Uint64().Draw(t, "seed"))
	p := &pattern.Pattern{Cells: cells.Cells(), Board: b}
	switch shape := rapid.IntRange(0, 2).Draw(t, "shape"); {
	case shape == 1:
		tree, err := quadtree.Centred(p.Cells, 0, 1, 0)
		require.NoError(t, err)
		p.Cells = tree
	case shape == 2 && b.Bounded():
		p.Cells = gridOf(t, cells, b)
	}
	return p, cells
}

func drawPlainBoard(t *rapid.T) board.Board {
	kind := rapid.SampledFrom([]board.Kind{board.Infinite, board.Torus, board.Plane}).Draw(t, "kind")
	if kind == board.Infinite {
		return board.Board{}
	}
	side := rapid.Int64Range(1, 140)
	return board.Board{Kind: kind, Width: side.Draw(t, "width"), Height: side.Draw(t, "height")}
}

func mapped(cells reference.Set, f func(x, y int64) (int64, int64)) reference.Set {
	out := reference.Set{}
	for c := range cells {
		x, y := f(c.X, c.Y)
		out[reference.Point{X: x, Y: y}] = true
	}
	return out
}

func TestTransformsMoveEveryCell(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		b := drawPlainBoard(t)
		p, cells := drawStored(t, b)
		check := func(f func(x, y int64) (int64, int64)) func(*pattern.Pattern, error) {
			return func(got *pattern.Pattern, err error) {
				require.NoError(t, err)
				require.True(t, len(cells) == 0 || cellset.IsTree(p.Cells) == cellset.IsTree(got.Cells))
				require.Equal(t, mapped(cells, f), reference.Of(got.Cells))
			}
		}
		r := b.Rect()
		if !b.Bounded() {
			r = p.Cells.Bounds()
		}
		check(func(x, y int64) (int64, int64) { return r.MinX + r.MaxX - 1 - x, y })(p.FlipX())
		check(func(x, y int64) (int64, int64) { return x, r.MinY + r.MaxY - 1 - y })(p.FlipY())
		check(func(x, y int64) (int64, int64) { return r.MinX + r.MaxY - 1 - y, r.MinY + x - r.MinX })(p.Rotate(1))
		check(func(x, y int64) (int64, int64) { return r.MinX + y - r.MinY, r.MinY + r.MaxX - 1 - x })(p.Rotate(-1))

		dx, dy := rapid.Int64Range(-200, 200).Draw(t, "dx"), rapid.Int64Range(-200, 200).Draw(t, "dy")
		slid := func(x, y int64) (int64, int64) { return x + dx, y + dy }
		switch {
		case b.Kind == board.Torus:
			check(func(x, y int64) (int64, int64) {
				return (x + dx + 200*b.Width) % b.Width, (y + dy + 200*b.Height) % b.Height
			})(p.Shift(dx, dy))
		case mapped(cells, slid).Cells().Bounds().In(b.Rect()):
			check(slid)(p.Shift(dx, dy))
		default:
			_, err := p.Shift(dx, dy)
			require.ErrorIs(t, err, board.ErrRange)
		}
	})
}

func TestCombineCropAndEqual(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		b := drawPlainBoard(t)
		p, ours := drawStored(t, b)
		q, theirs := drawStored(t, b)
		box := q.Cells.Bounds()
		for op, alive := range map[board.Op]func(c reference.Point) bool{
			board.Or:     func(c reference.Point) bool { return ours[c] || theirs[c] },
			board.Xor:    func(c reference.Point) bool { return ours[c] != theirs[c] },
			board.And:    func(c reference.Point) bool { return ours[c] && theirs[c] },
			board.AndNot: func(c reference.Point) bool { return ours[c] && !theirs[c] },
			board.Copy:   func(c reference.Point) bool { return theirs[c] || !box.Contains(c.X, c.Y) },
		} {
			want := reference.Set{}
			for _, cells := range []reference.Set{ours, theirs} {
				for c := range cells {
					if alive(c) {
						want[c] = true
					}
				}
			}
			got, err := p.Combine(q, op)
			require.NoError(t, err)
			require.Equal(t, want, reference.Of(got.Cells))
			require.True(t, got.Equal(&pattern.Pattern{Cells: want.Cells(), Board: b}))
			if op == board.Xor {
				require.Equal(t, len(want) == 0, p.Equal(q))
			}
		}

		if box.Empty() {
			return
		}
		want := reference.Set{}
		for c := range ours {
			if box.Contains(c.X, c.Y) {
				want[c] = true
			}
		}
		got, err := p.Crop(box)
		require.NoError(t, err)
		if b.Bounded() {
			want = mapped(want, func(x, y int64) (int64, int64) { return x - box.MinX, y - box.MinY })
			require.Equal(t, board.Board{Kind: b.Kind, Width: box.Width(), Height: box.Height()}, got.Board)
		}
		require.Equal(t, want, reference.Of(got.Cells))
	})
}

func TestATurnedBoardHasTheTurnedFuture(t *testing.T) {
	turns := []func(*pattern.Pattern) (*pattern.Pattern, error){(*pattern.Pattern).FlipX, (*pattern.Pattern).FlipY}
	for n := range 4 {
		turns = append(turns, func(p *pattern.Pattern) (*pattern.Pattern, error) { return p.Rotate(n) })
	}
	stepped := func(p *pattern.Pattern) *pattern.Pattern {
		return &pattern.Pattern{
			Cells: reference.Step(reference.Of(p.Cells), p.Board, rule.Rule{}, 3).Cells(),
			Board: p.Board,
		}
	}
	refused := 0
	for _, suffix := range []string{":T8+3,6", ":T8,6-2", ":K8*,6", ":K8*+1,6", ":K8,6*+1", ":C8,6", ":S7"} {
		b, err := board.ParseSuffix(suffix)
		require.NoError(t, err)
		p := &pattern.Pattern{Cells: enginetest.Scatter(b.Rect(), 0.4, 1).Cells(), Board: b}
		for i, turn := range turns {
			before, err := turn(p)
			if errors.Is(err, errors.ErrUnsupported) {
				refused++
				continue
			}
			require.NoError(t, err)
			after, err := turn(stepped(p))
			require.NoError(t, err)
			require.True(t, stepped(before).Equal(after), "%s, turn %d", suffix, i)
		}
	}
	require.Equal(t, 10, refused, "four on the sphere, and three on each shifted Klein bottle")
}

func TestATubeTurnsAndWraps(t *testing.T) {
	p := &pattern.Pattern{Cells: reference.Draw(-50, 3, "OO").Cells(), Board: board.Board{Kind: board.Tube, Height: 5}}
	wrapped, err := p.Shift(1, 3)
	require.NoError(t, err)
	require.Equal(t, reference.Draw(-49, 1, "OO"), reference.Of(wrapped.Cells))
	turned, err := p.Rotate(1)
	require.NoError(t, err)
	require.Equal(t, board.Board{Kind: board.Tube, Width: 5}, turned.Board)
	require.Equal(t, reference.Draw(1, -50, "O", "O"), reference.Of(turned.Cells))
}

func TestAVastTreeStaysUnexpanded(t *testing.T) {
	const side = 1 << 50
	p := &pattern.Pattern{Cells: quadtree.Solid(board.Rect{MaxX: side, MaxY: side / 2})}
	turned, err := p.Rotate(1)
	require.NoError(t, err)
	turned, err = turned.Shift(3, 5)
	require.NoError(t, err)
	overlap, err := p.Combine(turned, board.And)
	require.NoError(t, err)
	want := board.Rect{MinX: 3, MinY: 5, MaxX: side/2 + 3, MaxY: side / 2}
	require.True(t, overlap.Equal(&pattern.Pattern{Cells: quadtree.Solid(want)}))

	_, err = p.Shift(board.Limit-side+1, 0)
	require.ErrorIs(t, err, board.ErrRange)
}
