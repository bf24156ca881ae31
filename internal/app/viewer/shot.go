package viewer

import (
	"slices"

	"github.com/life-torus/life-torus/internal/app/player"
	"github.com/life-torus/life-torus/internal/format/render"
)

// offBoard is the level of a block beyond the board's edge.
const offBoard = render.Levels

// shot is what a camera saw: a level for each block of the screen.
type shot struct {
	camera
	columns, rows int
	levels        []uint8
}

// newShot lays a frame's patches side by side, as its camera's Window listed them.
func newShot(f *player.Frame) *shot {
	c := f.Camera.(camera).at(f.Generation)
	s := &shot{camera: c, columns: c.x.blocks(c.zoom), rows: c.y.blocks(c.zoom)}
	s.levels = slices.Repeat([]uint8{offBoard}, s.columns*s.rows)
	patches := f.Patches
	for _, y := range c.y.spans(c.zoom) {
		for _, x := range c.x.spans(c.zoom) {
			patch := patches[0]
			patches = patches[1:]
			for row := range patch.Rows {
				copy(s.levels[(y.at+row)*s.columns+x.at:], patch.Levels[row*patch.Columns:][:patch.Columns])
			}
		}
	}
	return s
}

// pixel returns the level at a pixel, which may lie beyond what was shot.
func (s *shot) pixel(x, y int) uint8 {
	column, row := x>>pixelShift(s.zoom), y>>pixelShift(s.zoom)
	if column >= s.columns || row >= s.rows {
		return offBoard
	}
	return s.levels[row*s.columns+column]
}
