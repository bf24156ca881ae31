package auto

import (
	"context"
	"errors"
	"fmt"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/engines"
)

const (
	// A new plane reaches past the cells by leastMargin, or by one part in marginShare of
	// their extent. It is replaced when fewer than leastRoom generations are safe on it.
	marginShare = 4
	leastRoom   = 16
	// mostAreaPerCell is where HashLife steps all but the most chaotic patterns faster.
	mostAreaPerCell = 200
)

var errScattered = fmt.Errorf("%w: %w: the cells are too far apart for a dense grid", board.ErrMemory, errUnsuited)

// growing runs the infinite board on an engine of a plane, which it replaces with a larger
// one before any cell can reach an edge.
type growing struct {
	engines.Engine
	newPlane engines.Constructor
	config   engine.Config
	frame    board.Rect // where the plane lies
	room     int64      // the generations that are known to be safe on it
}

// growingOf returns the entry of the engine that runs the infinite board on entry's planes.
// It is for rules that the sparse engine does not take.
func growingOf(entry engines.Entry) engines.Entry {
	return engines.Entry{
		Name: entry.Name, Cost: entry.Cost,
		Runs: func(c engine.Config) bool {
			return c.Board.Kind == board.Infinite && c.Rule.States() > 2 && !c.Rule.HasB0()
		},
		New: func(cells board.Cells, c engine.Config) (engines.Engine, error) {
			e := &growing{newPlane: entry.New, config: c}
			if err := e.reframe(cells, cellset.Extent(cells), population(cells)); err != nil {
				return nil, err
			}
			return e, nil
		},
	}
}

// reframe moves cells to a plane that has extent well inside it, if that many live cells
// make good use of it.
func (e *growing) reframe(cells board.Cells, extent board.Rect, population float64) error {
	// Within half of the limit, no shift to or from the plane can overflow.
	if !extent.In(cellset.Grown(board.Rect{}, board.Limit/2)) {
		return errScattered
	}
	across, down := max(leastMargin, extent.Width()/marginShare), max(leastMargin, extent.Height()/marginShare)
	frame := board.Rect{
		MinX: extent.MinX - across, MaxX: extent.MaxX + across,
		MinY: extent.MinY - down, MaxY: extent.MaxY + down,
	}
	config := e.config
	config.Board = planeOf(frame)
	if area(config.Board) > max(leastSparseArea, mostAreaPerCell*population) {
		return errScattered
	}
	plane, err := e.newPlane(cellset.Shifted(cells, -frame.MinX, -frame.MinY), config)
	if err != nil {
		return err
	}
	if e.Engine != nil {
		e.Close()
	}
	e.Engine = plane
	e.frame = frame
	e.room = min(across, down)
	return nil
}

func planeOf(frame board.Rect) board.Board {
	return board.Board{Kind: board.Plane, Width: frame.Width(), Height: frame.Height()}
}

// Step implements engine.Engine.
func (e *growing) Step(ctx context.Context, n int64) (done int64, err error) {
	for done < n && err == nil {
		if err := e.makeRoom(); err != nil {
			return done, err
		}
		var part int64
		part, err = e.Engine.Step(ctx, min(n-done, e.room))
		e.room -= part
		done += part
	}
	return done, err
}

// StepCountingBirths implements engines.BirthCounter.
func (e *growing) StepCountingBirths(ctx context.Context) (int64, error) {
	if err := e.makeRoom(); err != nil {
		return 0, err
	}
	counter, ok := e.Engine.(engines.BirthCounter)
	if !ok {
		return 0, errors.ErrUnsupported
	}
	births, err := counter.StepCountingBirths(ctx)
	if err == nil {
		e.room--
	}
	return births, err
}

func (e *growing) makeRoom() error {
	if e.room > 0 {
		return nil
	}
	if room := margin(cellset.Extent(e.Engine.Cells()), planeOf(e.frame)); room >= leastRoom {
		e.room = room
		return nil
	}
	cells := e.Cells()
	return e.reframe(cells, cellset.Extent(cells), population(cells))
}

// Cells implements engine.Engine.
func (e *growing) Cells() board.Cells {
	return cellset.Shifted(e.Engine.Cells(), e.frame.MinX, e.frame.MinY)
}

// Edit implements engine.Editor.
func (e *growing) Edit(r board.Rect, source board.Cells, op board.Op) error {
	if !r.In(e.frame) {
		if added := cellset.Extent(source).Intersect(r); !added.In(e.frame) {
			cells := e.Cells()
			if err := e.reframe(cells, added.Union(cellset.Extent(cells)), population(cells)+population(source)); err != nil {
				return err
			}
		}
	}
	if r = r.Intersect(e.frame); r.Empty() {
		return nil
	}
	dx, dy := -e.frame.MinX, -e.frame.MinY
	r = cellset.Moved(r, dx, dy)
	e.room = min(e.room, margin(r, planeOf(e.frame)))
	return e.Engine.Edit(r, cellset.Shifted(source, dx, dy), op)
}
