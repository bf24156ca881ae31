package infinite

import (
	"math/bits"
	"runtime"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/rule"
)

// load puts cells in layer 0, and wakes the tiles of layer 1 that see them.
func (e *Engine) load(cells board.Cells, quorum int) error {
	var err error
	if rows, ok := cells.(dense.Rows); ok {
		err = e.loadRows(rows)
	} else {
		err = e.loadWords(cells)
	}
	if err != nil {
		return err
	}
	loners := newLoners(e.board)
	for t, loaded := 1, len(e.tiles); t < loaded && err == nil; t++ {
		if few := e.tiles[t].Population() < quorum; !few || !loners.has(e.places[1:loaded], t-1) {
			err = e.wakeAround(uint32(t), few, quorum)
		}
	}
	return err
}

// reserve starts the slab, with room for that many tiles besides tile 0.
func (s *slab) reserve(tiles int) {
	s.resize(tiles + spareTiles)
	s.tiles, s.links, s.places, s.woken, s.flags = s.tiles[:1], s.links[:1], s.places[:1], s.woken[:1], s.flags[:1]
}

// loadRows goes through a band of tiles at a time.
func (e *Engine) loadRows(source dense.Rows) error {
	width, height := source.Size()
	across, stride := (width+side-1)/side, dense.Stride(width)
	// A grid may well be nearly empty, so a large one has to earn its room.
	e.reserve(min(2*(across+1)*(height/side+2), 1<<20))
	band, row := make([]tile, across), make([]uint64, stride+1)
	for top := 0; top < height; top += side {
		clear(band)
		for y := range min(side, height-top) {
			source.ReadRow(top+y, row[:stride])
			for i := range band {
				x := uint(i * side)
				band[i].SetRow(y, uint32(row[x/64]>>(x%64)|row[x/64+1]<<1<<(63-x%64)))
			}
		}
		for i := range band {
			if band[i].Empty() {
				continue
			}
			t, _, err := e.obtain(place{int64(i * side), int64(top)})
			if err != nil {
				return err
			}
			e.tiles[t] = band[i]
		}
	}
	return nil
}

func (e *Engine) loadWords(cells board.Cells) error {
	// A quadtree may hold more cells than could ever be listed.
	population, _ := cells.Population().Float64()
	if err := memory.Check("the sparse engine, for this many live cells,", population/(side*side)*tileBytes, e.maxMemory); err != nil {
		return err
	}
	// Lone cells need no tiles in layer 1.
	n := estimateTiles(cells, e.mostTiles())
	e.reserve(n + int(min(2*float64(n), population-float64(n))))
	for words := range cells.Words(board.Everywhere()) {
		e.fetchSlots(words)
		for _, w := range words {
			for w.Bits != 0 {
				p, row := takeRow(&w)
				t, _, err := e.obtain(p)
				if err != nil {
					return err
				}
				y := int(w.Y - p.y)
				e.tiles[t].SetRow(y, e.tiles[t].Row(y)|row)
			}
		}
	}
	return nil
}

// fetchSlots reads what obtain will for each word's first cell. Here no branch
// waits for the reads, so their cache misses overlap.
func (s *slab) fetchSlots(words []board.Word) {
	var sum int64
	for _, w := range words {
		p, _ := takeRow(&w)
		sum += s.places[s.table[s.home(p)]].x
	}
	runtime.KeepAlive(sum)
}

// takeRow removes from w the cells that share a tile of layer 0 with its first.
func takeRow(w *board.Word) (p place, row uint32) {
	first := int64(bits.TrailingZeros64(w.Bits))
	p = place{layer(0).start(w.X + first), layer(0).start(w.Y)}
	row = uint32(w.Bits>>first<<(w.X+first-p.x)) & tileRow
	w.Bits &= ^uint64(0) << (p.x + side - w.X)
	return p, row
}

// estimateTiles counts the tiles that cells need in layer 0, up to most. It
// remembers only recent tiles, so on a very wide board it counts too many.
func estimateTiles(cells board.Cells, most int) (n int) {
	var recent [1024]uint32
	for words := range cells.Words(board.Everywhere()) {
		for _, w := range words {
			for w.Bits != 0 {
				p, _ := takeRow(&w)
				seen, mark := &recent[uint64(p.x/side)%uint64(len(recent))], uint32(p.hash()>>32)
				n += count(*seen != mark)
				*seen = mark
			}
		}
		if n >= most {
			break
		}
	}
	bounds := cells.Bounds()
	return int(min(float64(n), float64(bounds.Width()/side+2)*float64(bounds.Height()/side+2)))
}

// quorum returns the fewest live cells that can leave any alive a generation later.
func quorum(r rule.Rule) int {
	fewest := side * side
	for cells := range rule.Neighbourhoods {
		if r.Apply(cells) {
			fewest = min(fewest, bits.OnesCount(uint(cells)))
		}
	}
	return fewest
}

// wakeAround wakes the tiles that see the loaded tile t, but makes none whose
// window is short of a quorum. Scattered cells would need nearly three times the
// memory otherwise, only to die.
func (e *Engine) wakeAround(t uint32, few bool, quorum int) error {
	p, cells := e.places[t], e.tiles[t]
	for watcher := range e.watchers(p, &cells) {
		if few {
			if w := e.window(watcher, e.findAround(watcher)); dense.Count(w[:]) < int64(quorum) {
				continue
			}
		}
		if err := e.wakeAt(watcher); err != nil {
			return err
		}
	}
	return nil
}
