package infinite

import (
	"math/bits"
	"sync/atomic"

	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/internal/sys/pool"
)

// rowLoader makes tiles from rows, in reading order. It finds their neighbours in a
// directory of its own, so its workers need neither the owners nor their indexes.
type rowLoader struct {
	*Engine
	source       dense.Rows
	across, down int // layer 0's places
	// directory has layer 0's tiles by place, within a frame of missing ones.
	directory []uint32
	full      atomic.Bool // the slab is
}

// loadRows is load for rows.
func (e *Engine) loadRows(source dense.Rows, fewest int) error {
	width, height := source.Size()
	l := &rowLoader{Engine: e, source: source, across: (width + side - 1) / side, down: (height + side - 1) / side}
	places := (l.across + 2) * (l.down + 2)
	if err := memory.Check("the sparse engine, for a grid this large,", 4*float64(places), e.maxMemory); err != nil {
		return err
	}
	l.directory = make([]uint32, places)
	// Slots that stay unused take only addresses.
	e.resize(2*places+places/8+2*chunk*e.ownersFor(places), 1)

	l.eachRunOfBands(l.down, l.cutBands)
	loaded := e.used()
	l.eachRunOfBands(l.down+1, func(first, end int) { l.addWatchers(first, end, fewest) })
	if l.full.Load() {
		return e.errFull()
	}
	e.upkeep.groupedFor = loaded
	e.dealOut(regionsOver(float64(places), e.ownersFor(loaded)))
	if roomy := e.roomyCapacity(); len(e.tiles) > 2*roomy {
		e.resize(roomy, 1)
	}
	l.postWatchersAtEdges(fewest)
	return e.deliver()
}

func (l *rowLoader) eachRunOfBands(bands int, do func(first, end int)) {
	workers := min(bands, l.workersFor(bands*l.across/batch))
	l.mostWorkers = max(l.mostWorkers, workers)
	pool.Run(workers, func(worker int) {
		runTask(func(*owner) { do(worker*bands/workers, (worker+1)*bands/workers) }, nil)
	})
}

// listed returns the directory's entries for a band, which may be -1, from column -1 on.
func (l *rowLoader) listed(band int) []uint32 {
	return l.directory[(band+1)*(l.across+2):][:l.across+2]
}

// takeSlots returns the first of n unused slots, or false if there are not so many.
func (l *rowLoader) takeSlots(n int) (first uint32, ok bool) {
	end := int(l.taken.Add(int64(n)))
	if end > len(l.tiles) {
		l.full.Store(true)
		return 0, false
	}
	return uint32(end - n), true
}

func (l *rowLoader) makeAwake(t uint32, p place, links [4]uint32) {
	l.install(t, p, links)
	l.nodes[t].setDue()
	l.setState(&l.nodes[t], awake)
}

// cutBands makes layer 0's tiles in the bands from first up to end.
func (l *rowLoader) cutBands(first, end int) {
	width, height := l.source.Size()
	stride := dense.Stride(width) + 1
	rows, anyRow := make([]uint64, side*stride), make([]uint64, stride)
	var live []int
	for band := first; band < end; band++ {
		clear(anyRow)
		for y := range side {
			row := rows[y*stride:][:stride-1]
			if band*side+y >= height {
				clear(row)
				continue
			}
			l.source.ReadRow(band*side+y, row)
			dense.OrBits(anyRow, 0, row, 0, width)
		}
		live = live[:0]
		for column := range l.across {
			if cellsFrom(anyRow, column*side)&tileRow != 0 {
				live = append(live, column)
			}
		}
		t, ok := l.takeSlots(len(live))
		if !ok {
			return
		}
		for _, column := range live {
			cells := &l.tiles[t]
			for y := range cells {
				cells.SetRow(y, cellsFrom(rows[y*stride:], column*side))
			}
			l.makeAwake(t, place{int64(column * side), int64(band * side)}, [4]uint32{})
			l.listed(band)[column+1] = t
			t++
		}
	}
}

// cellsFrom returns a row's cells from column x on. The row has a word to spare.
func cellsFrom(row []uint64, x int) uint32 {
	word, shift := uint(x)/64, uint(x)%64
	return uint32(row[word]>>shift | row[word+1]<<1<<(63-shift))
}

// addWatchers makes layer 1's tiles in the bands from first up to end, if their
// windows lie on the board and have enough cells to live.
func (l *rowLoader) addWatchers(first, end, fewest int) {
	var needed []int
	for band := first; band < end; band++ {
		north, south := l.listed(band-1), l.listed(band)
		around := func(column int) (place, [4]uint32) {
			p := place{int64(column*side - stagger), int64(band*side - stagger)}
			return p, [4]uint32{north[column], north[column+1], south[column], south[column+1]}
		}
		needed = needed[:0]
		for column := range l.across + 1 {
			if p, links := around(column); l.interior.Contains(p.x, p.y) && l.seesAtLeast(fewest, links) {
				needed = append(needed, column)
			}
		}
		t, ok := l.takeSlots(len(needed))
		if !ok {
			return
		}
		for _, column := range needed {
			p, links := around(column)
			l.makeAwake(t, p, links)
			t++
		}
	}
}

// seesAtLeast reports whether the window joined from four tiles has that many live cells.
func (e *Engine) seesAtLeast(cells int, links [4]uint32) bool {
	nw, ne, sw, se := &e.tiles[links[0]], &e.tiles[links[1]], &e.tiles[links[2]], &e.tiles[links[3]]
	some := unionAround(nw, ne, sw, se)
	if some == 0 || bits.OnesCount64(some) >= cells {
		return some != 0
	}
	var w kernel.Window
	w.Join(0, nw, ne, sw, se)
	return dense.Count(w[:]) >= int64(cells)
}

// postWatchersAtEdges posts the tiles that addWatchers has left out.
func (l *rowLoader) postWatchersAtEdges(fewest int) {
	inland := cellset.Grown(l.board.Rect(), -stagger-halo)
	l.each(func(o *owner) {
		for _, t := range o.index[0].tiles {
			if !l.places[t].rect().In(inland) {
				o.postWatchers(t, fewest)
			}
		}
	})
}
