package ash

import (
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/format/apgcode"
)

// maxRemembered is how many cells a Splitter's forms may hold, at 16 bytes each,
// before it forgets them all.
const maxRemembered = 1 << 19

// Form is a periodic shape, in one phase and orientation.
type Form struct {
	shape.Orbit
	// Phases are the generations of one period. The first starts with the cell (0,0).
	Phases []shape.Shape

	box     board.Rect // holds every generation, if moved at the form's exact speed
	code    string     // once asked for
	objects []Group    // once asked for
}

// Group is a Form in its place, which is that of its first cell.
type Group struct {
	*Form
	Place shape.Cell
}

// Recall returns the form of cells if it is remembered.
func (sp *Splitter) Recall(cells shape.Shape) *Form {
	if form := sp.forms[hash(cells)]; form != nil {
		if _, _, same := form.Phases[0].Offset(cells); same {
			return form
		}
	}
	return nil
}

// hash does not depend on where the cells lie.
func hash(cells shape.Shape) (h uint64) {
	first := cells[0]
	for _, c := range cells {
		h = (h ^ h>>29 + uint64((c.Y-first.Y)<<16+c.X-first.X)) * 0x9e3779b97f4a7c15
	}
	return h
}

// formOf returns the form of cells; or nil, and the effort spent in vain.
func (sp *Splitter) formOf(cells shape.Shape, effort int64) (form *Form, spent int64) {
	if form := sp.Recall(cells); form != nil {
		return form, 0
	}
	orbit, spent := sp.stepper.Orbit(cells, 0, effort)
	if orbit.Period == 0 {
		return nil, spent
	}
	if sp.remembered > maxRemembered {
		clear(sp.forms)
		sp.remembered = 0
	}
	form = sp.newForm(cells, orbit)
	sp.forms[hash(cells)] = form
	sp.remembered += int(spent)
	return form, 0
}

// GroupOf returns cells, which are known to be periodic, as one group.
func (sp *Splitter) GroupOf(cells shape.Shape) Group {
	form, _ := sp.formOf(cells, board.Limit)
	return Group{form, cells[0]}
}

func (sp *Splitter) newForm(cells shape.Shape, orbit shape.Orbit) *Form {
	form := &Form{Orbit: orbit}
	for age, phase := range sp.stepper.Generations(cells, 0) {
		if age == orbit.Period {
			break
		}
		phase = phase.AppendMoved(nil, -cells[0].X, -cells[0].Y)
		form.Phases = append(form.Phases, phase)
		r := phase.Bounds()
		form.box = form.box.Union(board.Rect{
			MinX: r.MinX + floorDiv(-age*orbit.DX, orbit.Period),
			MinY: r.MinY + floorDiv(-age*orbit.DY, orbit.Period),
			MaxX: r.MaxX + ceilDiv(-age*orbit.DX, orbit.Period),
			MaxY: r.MaxY + ceilDiv(-age*orbit.DY, orbit.Period),
		})
	}
	return form
}

// floorDiv divides by a positive number. It has no branch, since ships fly every way.
func floorDiv(a, b int64) int64 { return a/b + a%b>>63 }

func ceilDiv(a, b int64) int64 { return a/b - -(a%b)>>63 }

// Code returns the apgcode of a form.
func (sp *Splitter) Code(f *Form) string {
	if f.code == "" {
		f.code = apgcode.OfOrbit(sp.stepper, f.Phases[0], 0, f.Orbit)
	}
	return f.code
}

// KeepsPaceWith reports whether two forms have the same speed and direction.
func (f *Form) KeepsPaceWith(g *Form) bool {
	return f.DX*g.Period == g.DX*f.Period && f.DY*g.Period == g.DY*f.Period
}

// Box returns a rectangle that would hold all of g's generations if it moved along
// with g, by fractions of a cell.
func (g Group) Box() board.Rect { return cellset.Moved(g.box, g.Place.X, g.Place.Y) }

// BoxAt returns a rectangle that holds g's cells at an age.
func (g Group) BoxAt(age int64) board.Rect {
	r, x, y := g.Box(), age*g.DX, age*g.DY
	r.MinX += floorDiv(x, g.Period)
	r.MinY += floorDiv(y, g.Period)
	r.MaxX += ceilDiv(x, g.Period)
	r.MaxY += ceilDiv(y, g.Period)
	return r
}

// Phase returns g's cells that many generations later, or earlier: they are phase,
// moved by (dx,dy).
func (g Group) Phase(age int64) (phase shape.Shape, dx, dy int64) {
	laps := floorDiv(age, g.Period)
	return g.Phases[age-laps*g.Period], g.Place.X + laps*g.DX, g.Place.Y + laps*g.DY
}

// After returns the cells of groups that many generations later, or earlier, had
// each been alone.
func After(groups []Group, age int64) shape.Shape {
	var cells []shape.Cell
	for _, g := range groups {
		phase, dx, dy := g.Phase(age)
		cells = phase.AppendMoved(cells, dx, dy)
	}
	return shape.Sorted(cells)
}
