package soups

import (
	"math/bits"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/kernel"
)

// The even layer's tile (i,j) starts at the cell (24i, 24j) - origin, and the odd
// layer's half a tile further east and south. So an odd tile's window is made of the
// even tiles (i,j) to (i+1,j+1), and an even tile's of the odd (i-1,j-1) to (i,j).
const (
	evenLayer = 0
	oddLayer  = 1

	side     = kernel.SquareSide
	gridSide = 64 // tiles; a row of them is a word of a bitmap
	// origin puts a 16x16 soup, which lies west and south of (0,0), in mid-tile.
	originX, originY = gridSide/2*side + 19, gridSide/2*side + 4

	// A layer holds all the batch's grids, one below another. The strides are padded, so
	// that rows, soups and layers fall in different cache sets.
	rowTiles   = gridSide + 5
	gridRows   = gridSide + 3
	layerTiles = inFlight*gridRows*rowTiles + 21

	// maxRadius leaves a border of tiles. A cycle wakes tiles one further out at most,
	// and a flier is set down no more than two from a live cell.
	maxRadius = gridSide/2 - 5
)

// tileRow says something of each tile in a row of a grid, a bit to a tile.
type tileRow struct {
	// The tiles that see a change made by the last round in this row: those north of
	// it and those south. Bit i is for the western of the two that see column i.
	north, south uint64
	edited       uint64 // even tiles whose cells were set since their last round
	used         uint64 // ever visited or edited, in either layer
}

// grid is the tiles of one soup.
type grid struct {
	tiles    []kernel.Square // from its first of the even layer on
	rows     *[gridSide]tileRow
	firstRow uint32 // among the batch's

	// Sets of rows, or columns.
	visited               uint64 // by the last round, or edited since
	edited                uint64
	usedRows, usedColumns uint64
}

// tile returns one of the even layer.
func (g *grid) tile(i, j int) *kernel.Square { return &g.tiles[j*rowTiles+i] }

func (g *grid) asleep() bool { return g.visited == 0 }

// radius returns how many tiles the soup has spread from the middle.
func (g *grid) radius() int {
	both := g.usedRows | g.usedColumns
	return gridSide/2 - min(bits.TrailingZeros64(both), bits.LeadingZeros64(both))
}

// extent returns a rectangle that holds all live cells.
func (g *grid) extent() board.Rect {
	return board.Rect{
		MinX: int64(bits.TrailingZeros64(g.usedColumns))*side - originX,
		MinY: int64(bits.TrailingZeros64(g.usedRows))*side - originY,
		MaxX: int64(bits.Len64(g.usedColumns))*side - originX,
		MaxY: int64(bits.Len64(g.usedRows))*side - originY,
	}
}

// set makes cells alive or dead, and wakes what follows from that: the odd tiles
// that see them, and their own tiles, which must be replaced even if those do not change.
func (g *grid) set(cells []shape.Cell, alive bool) {
	var fill uint32
	if alive {
		fill = ^fill
	}
	for _, c := range cells {
		x, y := uint(c.X+originX), uint(c.Y+originY)
		i, j := int(x/side), int(y/side)
		row, bit := &g.tile(i, j)[y%side], rowOfCells(1<<(x%side))
		*row = *row&^bit | fill&bit
		g.rows[j].edited |= 1 << i
		g.edited |= 1 << j
	}
	for rows := g.edited; rows != 0; rows &= rows - 1 {
		r := &g.rows[bits.TrailingZeros64(rows)]
		r.north |= r.edited | r.edited<<1
		r.south |= r.edited | r.edited<<1
		r.used |= r.edited
		g.usedColumns |= r.edited
	}
	g.visited |= g.edited
	g.usedRows |= g.edited
}

// clear kills all cells.
func (g *grid) clear() {
	for rows := g.usedRows; rows != 0; rows &= rows - 1 {
		j := bits.TrailingZeros64(rows)
		from, to := bits.TrailingZeros64(g.rows[j].used), bits.Len64(g.rows[j].used)
		for layer := range 2 {
			clear(g.tiles[layer*layerTiles+j*rowTiles:][from:to])
		}
		g.rows[j] = tileRow{}
	}
	*g = grid{tiles: g.tiles, rows: g.rows, firstRow: g.firstRow}
}

func (g *grid) population() (n int) {
	for rows := g.usedRows; rows != 0; rows &= rows - 1 {
		j := bits.TrailingZeros64(rows)
		for tiles := g.rows[j].used; tiles != 0; tiles &= tiles - 1 {
			n += g.tile(bits.TrailingZeros64(tiles), j).Population()
		}
	}
	return n
}

// appendCells appends all live cells, in reading order.
func (g *grid) appendCells(cells []shape.Cell) []shape.Cell {
	for rows := g.usedRows; rows != 0; rows &= rows - 1 {
		j := bits.TrailingZeros64(rows)
		cells = g.appendTiles(cells, j, g.rows[j].used)
	}
	return cells
}

// appendTiles appends the live cells of some tiles of row j, in reading order.
func (g *grid) appendTiles(cells []shape.Cell, j int, tiles uint64) []shape.Cell {
	var inRow [side]uint64 // the tiles that have a cell in each
	for ; tiles != 0; tiles &= tiles - 1 {
		if t := g.tile(bits.TrailingZeros64(tiles), j); liveColumns(t) != 0 {
			for y, row := range t {
				inRow[y] |= tiles & -tiles & uint64(-int64(row)>>63)
			}
		}
	}
	for y, tiles := range &inRow {
		for ; tiles != 0; tiles &= tiles - 1 {
			i := bits.TrailingZeros64(tiles)
			for row := g.tile(i, j).Row(y); row != 0; row &= row - 1 {
				x := i*side + bits.TrailingZeros32(row)
				cells = append(cells, shape.Cell{X: int64(x - originX), Y: int64(j*side + y - originY)})
			}
		}
	}
	return cells
}

// isEmpty reports whether r has no live cell.
func (g *grid) isEmpty(r board.Rect) bool {
	r = r.Intersect(g.extent())
	if r.Empty() {
		return true
	}
	minX, minY := int(r.MinX+originX), int(r.MinY+originY)
	maxX, maxY := int(r.MaxX+originX), int(r.MaxY+originY)
	spanned := uint64(2)<<((maxX-1)/side) - uint64(1)<<(minX/side)
	for j := minY / side; j*side < maxY; j++ {
		rows := between(minY-j*side, maxY-j*side)
		for tiles := g.rows[j].used & spanned; tiles != 0; tiles &= tiles - 1 {
			i := bits.TrailingZeros64(tiles)
			columns := between(minX-i*side, maxX-i*side)
			if t := g.tile(i, j); liveColumns(t)&columns != 0 && liveRows(t, columns)&rows != 0 {
				return false
			}
		}
	}
	return true
}

// between returns the rows or columns of a tile from first up to end.
func between(first, end int) uint32 {
	return 1<<(uint(min(end, side))%32) - 1<<(uint(max(first, 0))%32)
}

// liveColumns returns the columns that have a cell in a tile.
func liveColumns(t *kernel.Square) uint32 {
	pair := func(y int) uint64 { return uint64(t[y]) | uint64(t[y+1])<<32 }
	pairs := pair(0) | pair(2) | pair(4) | pair(6) | pair(8) | pair(10) |
		pair(12) | pair(14) | pair(16) | pair(18) | pair(20) | pair(22)
	return cellsOfRow(uint32(pairs) | uint32(pairs>>32))
}

// liveRows returns the rows of a tile that have a cell in some columns.
func liveRows(t *kernel.Square, columns uint32) (rows uint32) {
	mask := rowOfCells(columns)
	for y := side - 4; y >= 0; y -= 4 {
		live := func(y int) uint32 { return uint32(-uint64(t[y]&mask) >> 63) }
		rows = rows<<4 | live(y) | live(y+1)<<1 | live(y+2)<<2 | live(y+3)<<3
	}
	return rows
}

// rowOfCells returns what kernel.Square.SetRow stores.
func rowOfCells(cells uint32) uint32 { return cells>>8&0xffff | cells<<16 }

// cellsOfRow is its inverse.
func cellsOfRow(row uint32) uint32 { return row>>16 | row<<16>>8 }
