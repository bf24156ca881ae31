package enginetest

import (
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/testkit/reference"
)

// Kinds is every kind of board.
var Kinds = []board.Kind{
	board.Infinite, board.Torus, board.Plane, board.ShiftedTorus, board.Klein,
	board.CrossSurface, board.Sphere, board.Tube, board.Strip,
}

// DrawBoard draws a board of that kind, with its sizes from side.
func DrawBoard(t *rapid.T, kind board.Kind, side *rapid.Generator[int64]) board.Board {
	if kind == board.Infinite {
		return board.Board{}
	}
	b := board.Board{Kind: kind, Width: side.Draw(t, "width"), Height: side.Draw(t, "height")}
	vertical, edge := rapid.Bool().Draw(t, "vertical"), &b.Width
	if vertical {
		edge = &b.Height
	}
	switch kind {
	case board.ShiftedTorus:
		*edge = max(*edge, 2)
		b.Vertical = vertical
		b.Shift = rapid.Int64Range(1, *edge-1).Draw(t, "shift") * rapid.SampledFrom([]int64{1, -1}).Draw(t, "sign")
	case board.Klein:
		b.Vertical = vertical
		b.Shift = rapid.Int64Range(0, 1-*edge%2).Draw(t, "shift")
	case board.Sphere:
		b.Height = b.Width
	case board.Tube, board.Strip:
		*edge = 0
	}
	return b
}

// drawStart draws a board of that kind with cells on it. Sides and positions
// gather where words and tiles end.
func drawStart(t *rapid.T, kind board.Kind) (board.Board, reference.Set) {
	b := DrawBoard(t, kind, rapid.OneOf(
		rapid.Int64Range(1, 100),
		rapid.SampledFrom([]int64{1, 2, 3, 31, 32, 33, 63, 64, 65, 127, 128, 129}),
	))
	area := b.Rect()
	if b.Width == 0 {
		area.MinX, area.MaxX = drawSpan(t)
	}
	if b.Height == 0 {
		area.MinY, area.MaxY = drawSpan(t)
	}
	return b, DrawSoup(t, area)
}

// drawSpan draws a short part of an endless axis.
func drawSpan(t *rapid.T) (from, to int64) {
	const far = board.Limit - 1000
	from = rapid.SampledFrom([]int64{0, 1 << 31, -1 << 31, 1 << 32, far, -far}).Draw(t, "near")
	from += rapid.Int64Range(-70, 70).Draw(t, "offset")
	return from, from + rapid.Int64Range(1, 40).Draw(t, "length")
}

// roomy returns a board of that kind with side cells of room.
func roomy(kind board.Kind, side int64) board.Board {
	b := board.Board{Kind: kind, Width: side, Height: side}
	switch kind {
	case board.Infinite:
		return board.Board{}
	case board.ShiftedTorus:
		b.Shift = 3
	case board.Tube, board.Strip:
		b.Width = 0
	}
	return b
}
