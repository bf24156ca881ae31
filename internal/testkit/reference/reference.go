// Package reference is the naive stepper that tests hold every engine to. It is
// written to be obviously right, one cell at a time, and shares no logic with them.
package reference

import "github.com/life-torus/life-torus/board"

// Point is a cell's position.
type Point struct{ X, Y int64 }

// Set is the live cells. It holds no false value.
type Set map[Point]bool

// Of expands cells into a Set.
func Of(cells board.Cells) Set {
	s := Set{}
	for x, y := range board.Points(cells, board.Everywhere()) {
		s[Point{x, y}] = true
	}
	return s
}

// Draw returns the cells marked 'O' in rows, whose top-left corner is (x,y).
func Draw(x, y int64, rows ...string) Set {
	s := Set{}
	for dy, row := range rows {
		for dx, c := range row {
			if c == 'O' {
				s[Point{x + int64(dx), y + int64(dy)}] = true
			}
		}
	}
	return s
}

// Cells returns s as engines and formats take it.
func (s Set) Cells() *board.List {
	words := make([]board.Word, 0, len(s))
	for p := range s {
		words = append(words, board.Cell(p.X, p.Y))
	}
	return board.NewList(words)
}
