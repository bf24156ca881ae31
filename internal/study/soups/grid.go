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

	// The strides are padded, so that rows, layers and soups fall in different cache sets.
	rowTiles   = gridSide + 5
	layerTiles = gridSide*rowTiles + 21
	gridTiles  = 2*layerTiles + 7

	// border is the tiles at the grid's edges. A cycle wakes tiles one further out at
	// most, and a flier is set down no more than two from a live cell.
	border = ^uint64(1<<(gridSide-4) - 1<<4)
)

// bitmap is a set of a layer's tiles.
type bitmap struct {
	rows uint64 // bit j is set if tiles[j] may hold any
	// tiles[j] has bit i for the tile (i,j).
	tiles [gridSide]uint64
}

func (m *bitmap) add(j int, tiles uint64) {
	m.tiles[j%gridSide] |= tiles
	m.rows |= 1 << (j % gridSide)
}

// grid is the tiles of one soup.
type grid struct {
	first uint32 // the index of tiles[0] in the batch
	tiles []kernel.Square

	awake   [2]bitmap // to visit in each layer's next round
	used    bitmap    // ever visited, in either layer
	columns uint64    // the union of used's rows
}

func (g *grid) tile(layer, i, j int) *kernel.Square { return &g.tiles[layer*layerTiles+j*rowTiles+i] }

func (g *grid) asleep() bool { return g.awake[evenLayer].rows|g.awake[oddLayer].rows == 0 }

func (g *grid) nearEdge() bool { return (g.used.rows|g.columns)&border != 0 }

// extent returns a rectangle that holds all live cells.
func (g *grid) extent() board.Rect {
	return board.Rect{
		MinX: int64(bits.TrailingZeros64(g.columns))*side - originX,
		MinY: int64(bits.TrailingZeros64(g.used.rows))*side - originY,
		MaxX: int64(bits.Len64(g.columns))*side - originX,
		MaxY: int64(bits.Len64(g.used.rows))*side - originY,
	}
}

// appendVisits appends the visits to a layer's tiles that are awake, and lets them sleep.
func (g *grid) appendVisits(list []kernel.Visit, layer int) []kernel.Visit {
	awake := &g.awake[layer]
	to := g.first + uint32(layer*layerTiles)
	northWest := ^uint32(layerTiles - 1) // from an odd tile, back a layer
	if layer == evenLayer {
		northWest = layerTiles - rowTiles - 1
	}
	for rows := awake.rows; rows != 0; rows &= rows - 1 {
		j := bits.TrailingZeros64(rows) % gridSide
		tiles := awake.tiles[j]
		awake.tiles[j] = 0
		g.used.tiles[j] |= tiles
		g.columns |= tiles
		for row := to + uint32(j*rowTiles); tiles != 0; tiles &= tiles - 1 {
			t := row + uint32(bits.TrailingZeros64(tiles))
			nw := t + northWest
			list = append(list, kernel.Visit{From: [4]uint32{nw, nw + 1, nw + rowTiles, nw + rowTiles + 1}, To: t})
		}
	}
	g.used.rows |= awake.rows
	awake.rows = 0
	return list
}

// place returns the column and row of the tile with an index in the batch.
func (g *grid) place(layer int, index uint32) (i, j uint32) {
	index -= g.first + uint32(layer*layerTiles)
	return index % rowTiles, index / rowTiles
}

// wake wakes the tiles whose windows were changed by visits to a layer.
func (g *grid) wake(visits []kernel.Visit, north, south []kernel.Sides, layer int) {
	other, rows := &g.awake[1-layer], uint64(0)
	north, south = north[:len(visits)], south[:len(visits)]
	for n := range visits {
		i, j := g.place(1-layer, visits[n].From[0])
		above, below := north[n], south[n]
		other.tiles[j%gridSide] |= uint64(above.West+2*above.East) << (i % gridSide)
		other.tiles[(j+1)%gridSide] |= uint64(below.West+2*below.East) << (i % gridSide)
		rows |= uint64((above.West|above.East)+2*(below.West|below.East)) << (j % gridSide)
	}
	other.rows |= rows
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
		t, bit := g.tile(evenLayer, i, j), uint32(1)<<(x%side)
		t.SetRow(int(y%side), t.Row(int(y%side))&^bit|fill&bit)
		g.awake[evenLayer].add(j, 1<<i)
	}
	edited := &g.awake[evenLayer]
	for rows := edited.rows; rows != 0; rows &= rows - 1 {
		j := bits.TrailingZeros64(rows)
		tiles := edited.tiles[j]
		g.awake[oddLayer].add(j-1, tiles|tiles>>1)
		g.awake[oddLayer].add(j, tiles|tiles>>1)
		g.used.add(j, tiles)
		g.columns |= tiles
	}
}

// clear kills all cells.
func (g *grid) clear() {
	for rows := g.used.rows; rows != 0; rows &= rows - 1 {
		j := bits.TrailingZeros64(rows)
		from, to := bits.TrailingZeros64(g.used.tiles[j]), bits.Len64(g.used.tiles[j])
		for layer := range g.awake {
			clear(g.tiles[layer*layerTiles+j*rowTiles:][from:to])
		}
	}
	*g = grid{first: g.first, tiles: g.tiles}
}

func (g *grid) population() (n int) {
	for rows := g.used.rows; rows != 0; rows &= rows - 1 {
		j := bits.TrailingZeros64(rows)
		for tiles := g.used.tiles[j]; tiles != 0; tiles &= tiles - 1 {
			n += g.tile(evenLayer, bits.TrailingZeros64(tiles), j).Population()
		}
	}
	return n
}

// appendCells appends all live cells, in reading order.
func (g *grid) appendCells(cells []shape.Cell) []shape.Cell {
	for rows := g.used.rows; rows != 0; rows &= rows - 1 {
		j := bits.TrailingZeros64(rows)
		cells = g.appendTiles(cells, j, g.used.tiles[j])
	}
	return cells
}

// appendTiles appends the live cells of some tiles of row j, in reading order.
func (g *grid) appendTiles(cells []shape.Cell, j int, tiles uint64) []shape.Cell {
	var inRow [side]uint64 // the tiles that have a cell in each
	for ; tiles != 0; tiles &= tiles - 1 {
		if t := g.tile(evenLayer, bits.TrailingZeros64(tiles), j); !t.Empty() {
			for y, row := range t {
				inRow[y] |= tiles & -tiles & uint64(-int64(row)>>63)
			}
		}
	}
	for y, tiles := range &inRow {
		for ; tiles != 0; tiles &= tiles - 1 {
			i := bits.TrailingZeros64(tiles)
			for row := g.tile(evenLayer, i, j).Row(y); row != 0; row &= row - 1 {
				x := i*side + bits.TrailingZeros32(row)
				cells = append(cells, shape.Cell{X: int64(x - originX), Y: int64(j*side + y - originY)})
			}
		}
	}
	return cells
}

// count returns the number of live cells in r.
func (g *grid) count(r board.Rect) (n int) {
	r = r.Intersect(g.extent())
	minX, minY := int(r.MinX+originX), int(r.MinY+originY)
	maxX, maxY := int(r.MaxX+originX), int(r.MaxY+originY)
	for j := minY / side; j*side < maxY && minY < maxY; j++ {
		for i := minX / side; i*side < maxX; i++ {
			t := g.tile(evenLayer, i, j)
			if t.Empty() {
				continue
			}
			columns := uint32(1)<<min(maxX-i*side, side) - uint32(1)<<max(minX-i*side, 0)
			for y := max(minY-j*side, 0); y < min(maxY-j*side, side); y++ {
				n += bits.OnesCount32(t.Row(y) & columns)
			}
		}
	}
	return n
}
