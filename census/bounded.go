package census

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/study/ash"
	"github.com/life-torus/life-torus/internal/sys/pool"
	"github.com/life-torus/life-torus/pattern"
)

// checkBoard returns an error unless the objects on p's board are those of the infinite one.
func checkBoard(p *pattern.Pattern, stepper *shape.Stepper) error {
	kind := p.Board.Kind
	twisted := kind == board.Klein || kind == board.CrossSurface || kind == board.Sphere
	switch {
	case kind == board.Infinite:
		return nil
	case !p.Board.Bounded():
		return fmt.Errorf("%w: a census needs a bounded board or the infinite one, not a %s",
			errors.ErrUnsupported, kind)
	case p.Rule.HasB0():
		return fmt.Errorf("%w: under a rule with B0, a census needs the infinite board", errors.ErrUnsupported)
	case twisted && !stepper.Isotropic():
		return fmt.Errorf("%w: a %s turns objects round, so a census on it needs an isotropic rule",
			errors.ErrUnsupported, kind)
	}
	return nil
}

// takeBounded is Take on a bounded board.
func (r *run) takeBounded(ctx context.Context, w *life.World, end int64, list bool) (*Census, error) {
	period, err := w.Settle(ctx, end-w.Generation())
	if err != nil {
		return nil, err
	}
	last, err := w.Copy()
	if err != nil {
		return nil, err
	}
	return r.censusOfBoard(last, period, list)
}

// censusOfBoard takes over a board as World.Settle has left it.
func (r *run) censusOfBoard(p *pattern.Pattern, period int64, list bool) (*Census, error) {
	if period == 0 {
		return unsettled(p, pathological), nil
	}
	p.Generation -= period
	c := settled(p)
	if err := checkListing(p.Cells, r.opts); err != nil {
		return nil, err
	}
	const longestPeriod, leastEffort = 1 << 8, 1 << 24
	limits := ash.Limits{
		Period: min(period, longestPeriod), Radius: seamMargin / 2, Effort: leastEffort + 8*c.Population,
	}
	bands := max(1, min(c.Population/bandCells, p.Board.Height/bandRows))
	objects, whole := r.siftInBands(p, bands, limits, list)
	if bands > 1 && !whole {
		objects, _ = r.siftInBands(p, 1, limits, list)
	}
	c.Unnamed = c.Population - objects.cells
	objects.fill(c)
	return c, nil
}

// A large board is split a band of rows at a time, which keeps the lists of cells in the
// cache and gives each worker a share. A band sees bandMargin rows more on either side:
// room for a piece of tallestPiece rows, and for all that it may take in.
const (
	tallestPiece = 64
	bandMargin   = tallestPiece + seamMargin/2
	bandRows     = 8 * bandMargin // at least
	bandCells    = 1 << 16        // at least
)

// bandWorker splits bands, and keeps its memory from one to the next.
type bandWorker struct {
	objects *ledger
	// acrossEdges are objects that may be copies of each other, and so are claimed in turn.
	acrossEdges []ash.Group
	tooTall     bool
	own, cells  shape.Shape
}

// siftInBands returns the objects on a bounded board, and reports whether each piece fitted a band.
func (r *run) siftInBands(p *pattern.Pattern, bands int64, limits ash.Limits, list bool) (*ledger, bool) {
	flat := unroll(p.Cells, p.Board)
	workers := make([]bandWorker, min(bands, int64(cmp.Or(r.opts.Workers, pool.CPUs()))))
	cellsInBand := population(p.Cells) / bands * (bandRows + 2*bandMargin) / bandRows // if they lie evenly
	var taken atomic.Int64
	pool.Run(len(workers), func(i int) {
		w := &workers[i]
		w.objects = newLedger(r.splitter, list)
		if i > 0 {
			w.objects.splitter = ash.NewSplitter(p.Rule)
		}
		w.own = make(shape.Shape, 0, cellsInBand)
		for band := taken.Add(1) - 1; band < bands; band = taken.Add(1) - 1 {
			rows := cellset.Grown(flat.onBoard, seamMargin)
			if band > 0 {
				rows.MinY = p.Board.Height / bands * band
			}
			if band < bands-1 {
				rows.MaxY = p.Board.Height / bands * (band + 1)
			}
			w.sift(p.Cells, flat, rows, limits)
		}
	})
	all, whole := newLedger(r.splitter, list), true
	for _, w := range workers {
		for _, object := range w.acrossEdges {
			if flat.claim(object) {
				w.objects.add(object, 0)
			}
		}
		all.merge(w.objects)
		whole = whole && !w.tooTall
	}
	return all, whole
}

// sift records the objects whose first cells lie in some rows.
func (w *bandWorker) sift(cells board.Cells, flat *unrolled, rows board.Rect, limits ash.Limits) {
	seen := cellset.Grown(rows, bandMargin)
	w.own = shape.AppendOf(w.own[:0], cells, seen.Intersect(flat.onBoard))
	w.cells = shape.AppendUnion(w.cells[:0], w.own, flat.copies.Rows(seen.MinY, seen.MaxY))
	splitter := w.objects.splitter
	groups, _ := splitter.Sift(w.cells, cellset.Grown(rows, tallestPiece).Intersect(flat.onBoard), limits)
	w.tooTall = w.tooTall || splitter.Tallest() > tallestPiece
	var room []ash.Group
	for _, g := range groups {
		if g.Box().Intersect(rows).Empty() {
			continue
		}
		room = splitter.AppendObjects(room[:0], g)
		for _, object := range room {
			switch {
			case !rows.Contains(object.Place.X, object.Place.Y):
			case object.Box().In(flat.onBoard):
				w.objects.add(object, 0)
			default:
				w.acrossEdges = append(w.acrossEdges, object)
			}
		}
	}
}
