package census

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/format/apgcode"
	"github.com/life-torus/life-torus/internal/format/names"
	"github.com/life-torus/life-torus/internal/study/ash"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/pattern"
)

// Place is one object in a Census's Ash.
type Place struct {
	Apgcode string
	Name    string // only common objects have one
	// Bounds are those of its cells there. Across joined edges they reach past the board.
	Bounds board.Rect
	// Phase is the fewest generations that turn the cells of the apgcode into those, in some orientation.
	Phase int64
	// It comes again every Period generations, moved by (DX,DY).
	Period, DX, DY int64
	// Heading is the way that a ship flies, such as "N" for up or "SE" for down and right.
	Heading string
}

// ledger records the objects of a census.
type ledger struct {
	splitter *ash.Splitter
	forms    map[*ash.Form]*formRecord
	listing  bool
	places   []Place
	cells    int64 // of the objects in their first phases
}

type formRecord struct {
	count      int64
	code, name string
	spelled    []int64 // the ages at which the form has the cells of its apgcode
}

func newLedger(splitter *ash.Splitter, listing bool) *ledger {
	return &ledger{splitter: splitter, forms: map[*ash.Form]*formRecord{}, listing: listing}
}

// merge takes over what a ledger with another Splitter has.
func (l *ledger) merge(other *ledger) {
	maps.Copy(l.forms, other.forms)
	l.places = append(l.places, other.places...)
	l.cells += other.cells
}

// add records an object as it is at an age.
func (l *ledger) add(object ash.Group, age int64) {
	record := l.forms[object.Form]
	if record == nil {
		record = l.recordOf(object.Form)
		l.forms[object.Form] = record
	}
	record.count++
	l.cells += int64(len(object.Phases[0]))
	if !l.listing {
		return
	}
	cells, dx, dy := object.Phase(age)
	phase := object.Period
	for _, spelled := range record.spelled {
		phase = min(phase, ((age-spelled)%object.Period+object.Period)%object.Period)
	}
	l.places = append(l.places, Place{
		Apgcode: record.code, Name: record.name,
		Bounds: cellset.Moved(cells.Bounds(), dx, dy),
		Phase:  phase, Period: object.Period, DX: object.DX, DY: object.DY, Heading: headingOf(object.Orbit),
	})
}

func (l *ledger) recordOf(form *ash.Form) *formRecord {
	record := &formRecord{code: l.splitter.Code(form)}
	if !l.listing {
		return record
	}
	record.name = names.Of(record.code)
	cells, _ := apgcode.Decode(record.code) // which was just encoded
	images := l.splitter.Stepper().Images(cells)
	for age := int64(0); age < form.Period; age += l.splitter.Stepper().Beat() {
		if slices.ContainsFunc(images, form.Phases[age].Is) {
			record.spelled = append(record.spelled, age)
		}
	}
	return record
}

func headingOf(o shape.Orbit) string {
	return [3][3]string{
		{"NW", "N", "NE"},
		{"W", "", "E"},
		{"SW", "S", "SE"},
	}[1+cmp.Compare(o.DY, 0)][1+cmp.Compare(o.DX, 0)]
}

// fill gives c its objects, and their places in reading order.
func (l *ledger) fill(c *Census) {
	counts := tally{}
	for _, record := range l.forms {
		counts.add(record.code, record.count)
	}
	c.Objects = counts.objects()
	if b := c.Ash.Board; b.Kind == board.Torus {
		for i := range l.places {
			r := &l.places[i].Bounds
			x, y := (r.MinX%b.Width+b.Width)%b.Width, (r.MinY%b.Height+b.Height)%b.Height
			*r = board.Rect{MinX: x, MinY: y, MaxX: x + r.Width(), MaxY: y + r.Height()}
		}
	}
	slices.SortFunc(l.places, func(a, b Place) int {
		if a.Bounds.MinY != b.Bounds.MinY {
			return cmp.Compare(a.Bounds.MinY, b.Bounds.MinY)
		}
		return cmp.Or(cmp.Compare(a.Bounds.MinX, b.Bounds.MinX), cmp.Compare(a.Apgcode, b.Apgcode))
	})
	c.Places = l.places
}

// Components returns the sets of p's live cells that touch at a side or a corner, also
// across joined edges, in the order of their first cells. Each stays in its place on p's
// board. Unlike a census's objects, they need not be able to live alone.
//
// It lists every cell, as [Take] does, and so needs as much memory.
func Components(p *pattern.Pattern, opts Options) ([]*pattern.Pattern, error) {
	p = unmarked(p)
	if err := requireTwoStates(p); err != nil {
		return nil, err
	}
	const bytesPerCell = 384 // if each is a component
	if err := checkCells("splitting", p.Cells, bytesPerCell, opts.World.MaxMemory); err != nil {
		return nil, err
	}
	islands := ash.Islands(shapeOf(p.Cells), p.Board)
	parts := make([]*pattern.Pattern, len(islands))
	for i, island := range islands {
		parts[i] = &pattern.Pattern{Cells: island.Cells(), Board: p.Board, Rule: p.Rule, Generation: p.Generation}
	}
	return parts, nil
}

// checkCells returns an error unless there are few enough cells for a task that lists them.
func checkCells(task string, cells board.Cells, bytesPerCell float64, maxMemory int64) error {
	n := cells.Population()
	about, _ := n.Float64()
	if err := memory.Check(fmt.Sprintf("%s %d cells", task, n), bytesPerCell*about, maxMemory); err != nil {
		return err
	}
	if about > ash.MaxCells {
		return fmt.Errorf("%w: %s %d cells; the most is %d", board.ErrRange, task, n, ash.MaxCells)
	}
	return nil
}
