package tiles

import (
	"math/bits"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
)

// The sides of a board.
const (
	topSide = iota
	bottomSide
	leftSide
	rightSide
	sideCount
)

// frameWidth is the rows and columns that a frame adds to a torus. On a side of n
// cells, cell n lies after the last and cell n+1, around the torus, before the first.
const frameWidth = 2

// glue finds a board's frame, the cells just beyond its edges, from those just within.
// It works on whole lines of bits, by runs that it learns from board.Wrap.
type glue struct {
	board board.Board
	edges [2 * sideCount][]uint64 // those of each side, and then each with its words' bits reversed
	frame [sideCount][]uint64     // with both corners
	runs  [sideCount][]glueRun
}

// glueRun is n cells of a frame's side that are consecutive bits of one of the edges.
type glueRun struct{ edge, from, to, n int }

func newGlue(b board.Board) *glue {
	g := &glue{board: b}
	for side := range sideCount {
		length := g.length(side)
		g.edges[side] = make([]uint64, dense.Stride(length))
		g.edges[sideCount+side] = make([]uint64, dense.Stride(length))
		g.frame[side] = make([]uint64, dense.Stride(length+frameWidth))
	}
	for side := range sideCount {
		for to := 0; to < g.length(side)+frameWidth; {
			run := g.longestRun(side, to)
			g.runs[side] = append(g.runs[side], run)
			to += run.n
		}
	}
	return g
}

func (g *glue) length(side int) int {
	if side == topSide || side == bottomSide {
		return int(g.board.Width)
	}
	return int(g.board.Height)
}

func (g *glue) longestRun(side, to int) (longest glueRun) {
	end := g.length(side) + frameWidth
	for edge := range g.edges {
		run := glueRun{edge: edge, from: g.source(side, to, edge), to: to}
		for run.from >= 0 && to+run.n < end && g.source(side, to+run.n, edge) == run.from+run.n {
			run.n++
		}
		if run.n > longest.n {
			longest = run
		}
	}
	return longest
}

// source returns the bit of an edge that cell i of a frame's side stands for, or -1.
func (g *glue) source(side, i, edge int) int {
	width, height, along := g.board.Width, g.board.Height, int64(i)
	if i > g.length(side) {
		along = -1
	}
	beyond := [sideCount][2]int64{
		topSide:    {along, -1},
		bottomSide: {along, height},
		leftSide:   {-1, along},
		rightSide:  {width, along},
	}
	x, y, _ := g.board.Wrap(beyond[side][0], beyond[side][1])
	onEdge := [sideCount]bool{topSide: y == 0, bottomSide: y == height-1, leftSide: x == 0, rightSide: x == width-1}
	if !onEdge[edge%sideCount] {
		return -1
	}
	bit := int([sideCount]int64{topSide: x, bottomSide: x, leftSide: y, rightSide: y}[edge%sideCount])
	if edge >= sideCount {
		return 64*len(g.edges[edge]) - 1 - bit
	}
	return bit
}

// makeFrame fills frame from the edges of the four sides.
func (g *glue) makeFrame() {
	for side := range sideCount {
		reversed := g.edges[sideCount+side]
		for i, word := range slices.Backward(g.edges[side]) {
			reversed[len(reversed)-1-i] = bits.Reverse64(word)
		}
	}
	for side, line := range g.frame {
		clear(line)
		for _, run := range g.runs[side] {
			dense.OrBits(line, run.to, g.edges[run.edge], run.from, run.n)
		}
	}
}
