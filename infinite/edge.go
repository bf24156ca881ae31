package infinite

import (
	"fmt"
	"iter"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/kernel"
)

// Tiles know nothing of the board's size: they lie where they would on the
// infinite board, and hold no cell that is off the board. The few whose windows
// reach off it are stepped here, one at a time and by coordinates.

// image is a part of a rectangle, moved by (dx,dy) onto the board.
type image struct {
	board.Rect
	dx, dy int64
}

// images yields the parts of the board that r stands for, where r reaches off it
// by no more than a halo. A torus narrower than that is met several times.
func (s *slab) images(r board.Rect) iter.Seq[image] {
	return func(yield func(image) bool) {
		all, width, height := s.board.Rect(), s.board.Width, s.board.Height
		switch s.board.Kind {
		case board.Infinite: // cells past the limit need tiles, to be noticed
			yield(image{Rect: r})
			return
		case board.Plane:
			yield(image{Rect: r.Intersect(all)})
			return
		}
		for dy := lapsBefore(r.MinY, height); r.MaxY+dy > 0; dy -= height {
			for dx := lapsBefore(r.MinX, width); r.MaxX+dx > 0; dx -= width {
				if !yield(image{moved(r, dx, dy).Intersect(all), dx, dy}) {
					return
				}
			}
		}
	}
}

// lapsBefore returns the least multiple of size that makes up for a negative x.
func lapsBefore(x, size int64) (laps int64) {
	for x+laps < 0 {
		laps += size
	}
	return laps
}

// window returns the window of a tile at p with those links, whether or not it exists.
func (s *slab) window(p place, links [4]uint32) (w kernel.Window) {
	w.Join(0, &s.tiles[links[0]], &s.tiles[links[1]], &s.tiles[links[2]], &s.tiles[links[3]])
	if s.board.Kind != board.Torus {
		return w
	}
	for part := range s.images(withHalo(p.rect().Intersect(s.board.Rect()))) {
		if part.dx == 0 && part.dy == 0 {
			continue
		}
		for source := range p.layer().other().cover(part.Rect) {
			if t := s.find(source); t != 0 {
				paste(&w, &s.tiles[t], int(source.x-part.dx-p.x)+halo, int(source.y-part.dy-p.y)+halo)
			}
		}
	}
	return w
}

// paste adds t to w with its corner at (x,y), from where it must overlap w.
func paste(w *kernel.Window, t *tile, x, y int) {
	for row := max(0, y); row < min(len(w), y+side); row++ {
		w[row] |= uint64(t.Row(row-y)) << uint(32+x) >> 32
	}
}

// stepEdge returns what tile t holds that many generations after the other layer.
func (e *Engine) stepEdge(t uint32, generations int) tile {
	p := e.places[t]
	w := e.window(p, e.links[t])
	for done := range generations {
		if done > 0 && e.board.Kind == board.Plane {
			p.clip(&w, e.board.Rect())
		}
		w.Step(done, e.program)
	}
	p.clip(&w, e.board.Rect())
	return w.Middle(0)
}

// watchers yields the places of the tiles whose windows may hold some of cells,
// which are those of a tile at p.
func (s *slab) watchers(p place, cells *tile) iter.Seq[place] {
	return func(yield func(place) bool) {
		r := p.bounds(cells)
		if r.Empty() {
			return
		}
		for part := range s.images(withHalo(r)) {
			for watcher := range p.layer().other().cover(part.Rect) {
				if !yield(watcher) {
					return
				}
			}
		}
	}
}

// visitEdge is what the kernel and wakeNeighbours do for other tiles.
func (e *Engine) visitEdge(t uint32, found *wakes) {
	changed, result := e.tiles[t], e.stepEdge(t, halo)
	for y := range changed {
		changed[y] ^= result[y]
	}
	e.tiles[t] = result
	for p := range e.watchers(e.places[t], &changed) {
		if watcher := e.find(p); watcher != 0 {
			found.tiles = append(found.tiles, watcher)
		} else {
			found.unmade = append(found.unmade, p)
		}
	}
}

// withinLimit returns how many of the next generations, which lie in the coming
// round, keep every cell of the infinite board in range, and an error if that is
// not all of them. Sleeping tiles only repeat what has passed this test.
func (e *Engine) withinLimit(generations int) (int, error) {
	var err error
	for _, t := range e.awake {
		if !e.onEdge(t) {
			continue
		}
		p := e.places[t]
		w := e.window(p, e.links[t])
		for done := 0; done < e.lead+generations; done++ { //nolint:intrange // the bound shrinks
			w.Step(done, e.program)
			if middle := w.Middle(0); !p.bounds(&middle).In(board.Everywhere()) {
				generations = done - e.lead
				err = fmt.Errorf("%w: in the next generation a cell would reach a coordinate of 2^62 or -2^62", board.ErrRange)
			}
		}
	}
	return generations, err
}
