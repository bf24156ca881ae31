package infinite

import (
	"fmt"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/kernel"
)

// The few tiles at an edge or near an edit are stepped here by hand: one at a
// time, by coordinates, and with a stop after each generation.

// window is the cells in and around the tile at a place, which need not exist.
type window struct {
	place
	cells kernel.Window
}

// windowAt returns the window of a tile at p with those links.
func (e *Engine) windowAt(p place, links [4]uint32) window {
	w := window{place: p}
	w.cells.Join(0, &e.tiles[links[0]], &e.tiles[links[1]], &e.tiles[links[2]], &e.tiles[links[3]])
	if !repeats(e.board) {
		return w
	}
	for part := range e.images(withHalo(p.rect().Intersect(e.space))) {
		if part.dx == 0 && part.dy == 0 {
			continue
		}
		for source := range p.layer().other().cover(part.Rect) {
			if t := e.find(source); t != 0 {
				w.toggle(&e.tiles[t], source.x-part.dx, source.y-part.dy)
			}
		}
	}
	return w
}

// toggle flips the cells of w that are alive in a tile with its corner at (x,y),
// from where it must overlap w.
func (w *window) toggle(t *tile, x, y int64) {
	left, top := int(x-w.x)+halo, int(y-w.y)+halo
	for row := max(0, top); row < min(len(w.cells), top+side); row++ {
		w.cells[row] ^= uint64(t.Row(row-top)) << uint(32+left) >> 32
	}
}

// clip kills the cells of w that are outside r.
func (w *window) clip(r board.Rect) {
	r = cellset.Moved(r.Intersect(withHalo(w.rect())), halo-w.x, halo-w.y)
	columns := uint64(1)<<uint64(r.MaxX) - uint64(1)<<uint64(r.MinX)
	clear(w.cells[:r.MinY])
	clear(w.cells[r.MaxY:])
	for y := r.MinY; y < r.MaxY; y++ {
		w.cells[y] &= columns
	}
}

// appendWindows appends the window of t. If it crosses a seam and cannot show what
// lies beyond, it is wired: there follow the windows of the other tiles at an edge
// that can affect t within a round.
func (e *Engine) appendWindows(windows []window, t uint32) (_ []window, wired bool) {
	p := e.places[t]
	windows = append(windows, e.windowAt(p, e.nodes[t].links))
	if !hasSeams(e.board) || !e.nodes[t].is(atEdge) || e.showAcrossSeam(&windows[0]) {
		return windows, false
	}
	for _, part := range e.reachAcrossSeams(p.rect().Intersect(e.space)) {
		for q := range p.layer().cover(part) {
			if !cellset.Grown(q.rect(), 1).In(e.space) && indexOf(windows, q) < 0 {
				windows = append(windows, e.windowAt(q, e.findAround(q)))
			}
		}
	}
	return windows, true
}

func indexOf(windows []window, p place) int {
	for i := range windows {
		if windows[i].place == p {
			return i
		}
	}
	return -1
}

// seesNothing reports whether no live cell can affect t.
func (e *Engine) seesNothing(t uint32) bool {
	if n := &e.nodes[t]; !n.is(atEdge) {
		return unionAround(&e.tiles[n.links[0]], &e.tiles[n.links[1]], &e.tiles[n.links[2]], &e.tiles[n.links[3]]) == 0
	}
	var room [1]window
	windows, _ := e.appendWindows(room[:0], t)
	return !slices.ContainsFunc(windows, func(w window) bool { return w.cells != kernel.Window{} })
}

// bit is a cell of one of some windows.
type bit struct {
	window      int
	row, column uint8
}

func bitAt(windows []window, i int, x, y int64) bit {
	return bit{i, uint8(y - windows[i].y + halo), uint8(x - windows[i].x + halo)}
}

// wire copies a cell at an edge to a position that stands for it.
type wire struct{ from, to bit }

// wiresOf returns the wires across the seams in windows. Each starts in the middle
// of a window, which is right in every generation. A position whose cell is in no
// window's middle is too far from the first one's to matter.
func (e *Engine) wiresOf(windows []window) (wires []wire) {
	l := windows[0].layer()
	for i := range windows {
		for x, y := range e.nextToBoard(withHalo(windows[i].rect())) {
			cellX, cellY, _ := e.board.Wrap(x, y)
			if source := indexOf(windows, place{l.start(cellX), l.start(cellY)}); source >= 0 {
				wires = append(wires, wire{bitAt(windows, source, cellX, cellY), bitAt(windows, i, x, y)})
			}
		}
	}
	return wires
}

// stepByHand returns what tile t holds that many generations after the other layer.
func (e *Engine) stepByHand(t uint32, generations int) tile {
	var room [1]window
	windows, wired := e.appendWindows(room[:0], t)
	walled := !repeats(e.board) && !hasSeams(e.board)
	var wires []wire
	if wired {
		wires = e.wiresOf(windows)
	}
	for done := range generations {
		for _, w := range wires {
			alive := windows[w.from.window].cells[w.from.row] >> w.from.column & 1
			windows[w.to.window].cells[w.to.row] |= alive << w.to.column
		}
		for i := range windows {
			w := &windows[i]
			e.kernel.StepWindow(&w.cells, done, e.program)
			if walled || wired {
				w.clip(e.space)
			}
			e.applyEdits(w, done+1)
		}
	}
	windows[0].clip(e.space)
	return windows[0].cells.Middle(0)
}

// withinLimit returns how many of the next generations, which lie in the coming
// round, keep every cell in range, and an error if that is not all of them.
// Sleeping tiles only repeat what has passed this test.
func (e *Engine) withinLimit(generations int) (int, error) {
	var err error
	for _, o := range e.owners {
		for _, t := range o.awake[e.layer.other()] {
			p := e.places[t]
			if p.rect().In(board.Everywhere()) {
				continue
			}
			for ahead := range generations {
				cells := e.stepByHand(t, e.lead+ahead+1)
				if !p.bounds(&cells).In(board.Everywhere()) {
					generations = ahead
					err = fmt.Errorf("%w: in the next generation a cell would reach a coordinate of 2^62 or -2^62",
						board.ErrRange)
					break
				}
			}
		}
	}
	return generations, err
}
