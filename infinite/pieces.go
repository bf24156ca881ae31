package infinite

import (
	"math/big"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// editBytes is what an edit may need for each tile's worth of cells that it
// changes: a tile in each layer, and two copies on the way.
const editBytes = 2*tileBytes + 2*160

// piece is some cells within the tile at a place.
type piece struct {
	place
	cells tile
}

// pieces cuts cells up as one layer's tiles do.
type pieces struct {
	layer  layer
	list   []piece
	number map[place]int
}

func newPieces(l layer) *pieces { return &pieces{layer: l, number: map[place]int{}} }

// addWords puts in the cells of words, with new pieces where it takes them.
func (ps *pieces) addWords(words []board.Word) {
	for _, w := range words {
		for w.Bits != 0 {
			p, row := ps.layer.takeRow(&w)
			addRow(ps.at(p), w.Y-p.y, row)
		}
	}
}

// at returns the cells of the piece at p, which is added if it is new.
func (ps *pieces) at(p place) *tile {
	i, found := ps.number[p]
	if !found {
		i = len(ps.list)
		ps.number[p] = i
		ps.list = append(ps.list, piece{place: p})
	}
	return &ps.list[i].cells
}

// add puts in source's cells in r, with new pieces where it takes them.
func (ps *pieces) add(r board.Rect, source board.Cells, maxMemory int64) error {
	check := func(tiles float64) error { return memory.Check("the edit", tiles*editBytes, maxMemory) }
	if check(tilesOver(r)) != nil {
		if err := check(fewestTiles(source, r)); err != nil {
			return err
		}
	}
	for words := range source.Words(r) {
		ps.addWords(words)
		if err := check(float64(len(ps.list))); err != nil {
			return err
		}
	}
	return nil
}

// fill puts in those of source's cells in r that lie in a piece already. The source
// may be far too large to list, and is then asked about one piece at a time.
func (ps *pieces) fill(r board.Rect, source board.Cells) {
	read := func(r board.Rect) {
		for words := range source.Words(r) {
			for _, w := range words {
				for w.Bits != 0 {
					p, row := ps.layer.takeRow(&w)
					if i, found := ps.number[p]; found {
						addRow(&ps.list[i].cells, w.Y-p.y, row)
					}
				}
			}
		}
	}
	const few = 16
	if len(ps.list) > few && source.Population().Cmp(big.NewInt(int64(len(ps.list))*side*side)) <= 0 {
		read(r)
		return
	}
	for i := range ps.list {
		read(ps.list[i].rect().Intersect(r))
	}
}

// fewestTiles returns a lower bound on the tiles that cells need for their part in
// r. It does not list them: a quadtree may hold more than could ever be listed.
func fewestTiles(cells board.Cells, r board.Rect) float64 {
	area := func(r board.Rect) *big.Int { return new(big.Int).Mul(big.NewInt(r.Width()), big.NewInt(r.Height())) }
	bounds := cells.Bounds()
	inside := bounds.Intersect(r)
	if inside.Empty() {
		return 0
	}
	outside := new(big.Int).Sub(area(bounds), area(inside))
	population, _ := outside.Sub(cells.Population(), outside).Float64()
	return population / float64(min(side, inside.Width())*min(side, inside.Height()))
}
