package viewer

import (
	"math"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/render"
)

// offBoard is the level of a block beyond the board's edge.
const offBoard = render.Levels

// shot is what a camera saw: a level for each block.
type shot struct {
	camera
	columns, rows int
	levels        []uint8
	exact         bool // false if shades were estimated from a sample
}

// shoot shades what c sees, reading about budget cells of a dense board.
func (c camera) shoot(cells board.Cells, budget float64) shot {
	s := shot{camera: c, columns: c.x.blocks(c.zoom), rows: c.y.blocks(c.zoom), exact: true}
	all := slices.Repeat([]float32{-1}, s.columns*s.rows) // what stays negative is off the board
	shift := cellShift(c.zoom)
	across, down := c.x.spans(c.zoom), c.y.spans(c.zoom)
	budget /= float64(len(across) * len(down))
	for _, y := range down {
		for _, x := range across {
			r := board.Rect{MinX: x.min, MinY: y.min, MaxX: x.max, MaxY: y.max}
			columns, rows := render.Blocks(r, shift)
			fractions := make([]float32, columns*rows)
			s.exact = render.Sketch(cells, r, shift, fractions, budget) && s.exact
			for row := range rows {
				copy(all[(y.at+int(row))*s.columns+x.at:], fractions[row*columns:][:columns])
			}
		}
	}
	if shift > 0 {
		heighten(all)
	}
	tone := render.NewTone(shift)
	s.levels = slices.Repeat([]uint8{offBoard}, len(all))
	for i, fraction := range all {
		if fraction >= 0 {
			s.levels[i] = tone.Level(fraction)
		}
	}
	return s
}

// heighten spreads fractions that are nearly all alike around their mean. From
// far away a soup is even to within a few percent, and would look like a blank
// that never moves. Empty blocks stay empty, and live ones live.
func heighten(fractions []float32) {
	const wantedSpread, mostGain = 0.3, 32
	var n, sum, squares float64
	for _, f := range fractions {
		if f := float64(f); f >= 0 {
			n, sum, squares = n+1, sum+f, squares+f*f
		}
	}
	mean := sum / n
	spread := math.Sqrt(squares/n-mean*mean) / mean
	if !(spread < wantedSpread) { // also if it is NaN
		return
	}
	gain := min(wantedSpread/spread, mostGain)
	for i, f := range fractions {
		if f > 0 {
			fractions[i] = float32(mean * min(max(1+gain*(float64(f)/mean-1), 0.1), 1/mean))
		}
	}
}

// pixel returns the level at a pixel, which may lie beyond what was shot.
func (s *shot) pixel(x, y int) uint8 {
	column, row := x>>pixelShift(s.zoom), y>>pixelShift(s.zoom)
	if column >= s.columns || row >= s.rows {
		return offBoard
	}
	return s.levels[row*s.columns+column]
}
