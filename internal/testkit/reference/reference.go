// Package reference is the naive stepper that tests hold every engine to. It is
// written to be obviously right, one cell at a time, and shares no logic with them.
package reference

import (
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/rule"
)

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

// Step returns the board n generations after s.
func Step(s Set, b board.Board, r rule.Rule, n int) Set {
	// An array is quicker than a map unless the board is nearly empty, and
	// only an array visits the empty space that B0 fills.
	if area := float64(b.Width) * float64(b.Height); b.Bounded() && (r.HasB0() || area < float64(4096+100*len(s))) {
		return stepArray(s, b, r, n)
	}
	for range n {
		s = stepMap(s, b, r)
	}
	return s
}

var offsets = [8]Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

// neighbour returns the cell at an offset from p, and whether it is on the board.
func neighbour(b board.Board, p, offset Point) (Point, bool) {
	q := Point{p.X + offset.X, p.Y + offset.Y}
	switch {
	case !b.Bounded() || (0 <= q.X && q.X < b.Width && 0 <= q.Y && q.Y < b.Height):
		return q, true
	case b.Kind == board.Torus:
		return Point{(q.X + b.Width) % b.Width, (q.Y + b.Height) % b.Height}, true
	}
	return q, false
}

func stepMap(s Set, b board.Board, r rule.Rule) Set {
	counts := make(map[Point]int, 4*len(s))
	for p := range s {
		counts[p] += 0 // a lone cell may survive
		for _, offset := range offsets {
			if q, ok := neighbour(b, p, offset); ok {
				counts[q]++
			}
		}
	}
	next := Set{}
	for p, count := range counts {
		if r.Next(s[p], count) {
			next[p] = true
		}
	}
	return next
}

func stepArray(s Set, b board.Board, r rule.Rule, n int) Set {
	alive := make([]bool, b.Width*b.Height)
	for p := range s {
		alive[p.Y*b.Width+p.X] = true
	}
	counts := make([]uint8, len(alive))
	for range n {
		clear(counts)
		for i, live := range alive {
			if !live {
				continue
			}
			p := Point{int64(i) % b.Width, int64(i) / b.Width}
			for _, offset := range offsets {
				if q, ok := neighbour(b, p, offset); ok {
					counts[q.Y*b.Width+q.X]++
				}
			}
		}
		for i := range alive {
			alive[i] = r.Next(alive[i], int(counts[i]))
		}
	}
	next := Set{}
	for i, live := range alive {
		if live {
			next[Point{int64(i) % b.Width, int64(i) / b.Width}] = true
		}
	}
	return next
}
