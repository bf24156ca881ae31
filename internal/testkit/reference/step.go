package reference

import (
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/rule"
)

// Step returns the board n generations after s, which is generation 0.
func Step(s Set, b board.Board, r rule.Rule, n int) Set { return StepFrom(s, b, r, 0, n) }

// StepFrom returns the board n generations after s, which is that generation. The
// generation matters only under a rule with B0 on a board that is not bounded:
// there, as in Golly, a Set is the cells that differ from the background.
func StepFrom(s Set, b board.Board, r rule.Rule, generation int64, n int) Set {
	return tableOf(r).step(s, b, generation, n)
}

// table holds the next state for each neighbourhood, whose bits are these:
//
//	256 128  64
//	 32  16   8
//	  4   2   1
type table [512]bool

// full is the neighbourhood of nine live cells.
const full = len(table{}) - 1

func tableOf(r rule.Rule) *table {
	var t table
	for n := range t {
		t[n] = r.Apply(n)
	}
	return &t
}

// offsets lists a neighbourhood from its highest bit to its lowest.
var offsets = [9]Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {0, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

func (t *table) step(s Set, b board.Board, generation int64, n int) Set {
	// An array is quicker than a map unless the board is nearly empty, and
	// only an array visits the empty space that B0 fills.
	area := float64(b.Width) * float64(b.Height)
	if b.Bounded() && (t[0] || area < float64(4096+100*len(s))) {
		return t.stepArray(s, b, n)
	}
	for i := range int64(n) {
		s = t.stepMap(s, b, generation+i)
	}
	return s
}

// background reports whether empty space is alive in a generation. Under B0 it
// always is if a full neighbourhood survives, and otherwise in odd generations.
func (t *table) background(generation int64) bool {
	return t[0] && (t[full] || generation%2 != 0)
}

// stepMap returns the generation after s, looking only around the cells of s.
func (t *table) stepMap(s Set, b board.Board, generation int64) Set {
	neighbourhoods := make(map[Point]int, 4*len(s))
	for p := range s {
		for i, offset := range offsets {
			if x, y, ok := b.Wrap(p.X-offset.X, p.Y-offset.Y); ok {
				neighbourhoods[Point{x, y}] |= 256 >> i
			}
		}
	}
	next := Set{}
	for p, neighbourhood := range neighbourhoods {
		if onEdge(b, p) { // across an edge, p may see a cell in another direction
			neighbourhood = s.neighbourhood(b, p)
		}
		if t.background(generation) {
			neighbourhood ^= full
		}
		if t[neighbourhood] != t.background(generation+1) {
			next[p] = true
		}
	}
	return next
}

func onEdge(b board.Board, p Point) bool {
	r := b.Rect()
	return p.X == r.MinX || p.Y == r.MinY || p.X == r.MaxX-1 || p.Y == r.MaxY-1
}

func (s Set) neighbourhood(b board.Board, p Point) (neighbourhood int) {
	for i, offset := range offsets {
		if x, y, ok := b.Wrap(p.X+offset.X, p.Y+offset.Y); ok && s[Point{x, y}] {
			neighbourhood |= 256 >> i
		}
	}
	return neighbourhood
}

// stepArray keeps every cell of a bounded board, and a border around them.
func (t *table) stepArray(s Set, b board.Board, n int) Set {
	index := func(x, y int64) int64 { return (y+1)*(b.Width+2) + x + 1 }
	cells := make([]bool, (b.Width+2)*(b.Height+2))
	next := make([]bool, len(cells))
	fillBorder := func(x, y int64) {
		cellX, cellY, ok := b.Wrap(x, y)
		cells[index(x, y)] = ok && cells[index(cellX, cellY)]
	}
	for p := range s {
		cells[index(p.X, p.Y)] = true
	}
	for range n {
		for x := int64(-1); x <= b.Width; x++ {
			fillBorder(x, -1)
			fillBorder(x, b.Height)
		}
		for y := range b.Height {
			fillBorder(-1, y)
			fillBorder(b.Width, y)
		}
		for y := range b.Height {
			for x := range b.Width {
				neighbourhood := 0
				for _, offset := range &offsets {
					neighbourhood *= 2
					if cells[index(x+offset.X, y+offset.Y)] {
						neighbourhood++
					}
				}
				next[index(x, y)] = t[neighbourhood]
			}
		}
		cells, next = next, cells
	}
	result := Set{}
	for y := range b.Height {
		for x := range b.Width {
			if cells[index(x, y)] {
				result[Point{x, y}] = true
			}
		}
	}
	return result
}
