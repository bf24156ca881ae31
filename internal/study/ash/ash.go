// Package ash proves that cells are ash, and splits them into objects.
//
//	cells ── clusters ── groups ── objects
//
// Cells that share a neighbour form a cluster. A restless cluster, which does not come
// again by itself, such as a quarter of a pulsar, takes in those around it until it does.
// Clusters that move alike, and come within two cells in a later phase, are joined too.
// What results are groups: each is periodic alone, proved by stepping it, and no
// two will ever affect each other, proved from their boxes and speeds, or for oscillators
// with a long common period from the cells between them. So the whole is ash.
//
// A group's objects are its least parts that behave alone as they do in company.
// All this is remembered by shape, so common groups cost one look-up each.
//
// Shapes are always of an even generation, which matters under a rule with B0.
package ash

import (
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/rule"
)

// MaxCells is the most that can be split, since cells are numbered in 32 bits.
const MaxCells = 1 << 30

const (
	// contact is the greatest distance at which two cells share a neighbour.
	contact = 2
	// shipRadius is how far a restless cluster looks before it takes in ships too.
	shipRadius = 8
)

// Limits bound the work of a split.
type Limits struct {
	Period int64 // longer ones may be missed
	Radius int64 // how far a restless cluster looks for the rest of its object
	Effort int64 // the most live cells to step in vain
}

// LimitsAt returns limits that grow with a run, so that attempts to split it cost
// about as much as stepping it did.
func LimitsAt(age int64, cells int) Limits {
	age = min(age, 1<<40)
	return Limits{
		Period: 64 + age/64,
		Radius: 64 + age/16,
		Effort: 1<<12 + 8*int64(cells) + min(2*age, 1<<22),
	}
}

// Generous returns l with more effort, for an attempt that is likely to succeed or is
// the last.
func (l Limits) Generous() Limits {
	l.Effort += 1 << 16
	return l
}

// Splitter splits cells under one rule. It is not safe for concurrent use, and what
// it returns is valid until its next split.
type Splitter struct {
	stepper    *shape.Stepper
	neighbours int            // the bits of a neighbourhood that the rule looks at
	reach      *shape.Stepper // brings to life every cell that has one of those
	forms      map[uint64]*Form
	remembered int // cells in forms

	limits   Limits
	clusters clusters
	pieces   []piece
	columns  columns
	groups   []Group
}

// piece is a cluster, or several joined.
type piece struct {
	cells shape.Shape // nil once another has taken them
	form  *Form       // nil while restless
	box   board.Rect  // around all phases; or, while restless, around cells
}

func (p *piece) group() Group { return Group{p.form, p.cells[0]} }

// NewSplitter returns a Splitter for a rule.
func NewSplitter(r rule.Rule) *Splitter {
	sp := &Splitter{stepper: shape.NewStepper(r), forms: map[uint64]*Form{}}
	sp.neighbours = sp.stepper.Neighbours()
	sp.reach = shape.NewStepper(rule.FromFunc(func(cells int) bool { return cells&sp.neighbours != 0 }))
	return sp
}

// Stepper returns the Stepper for sp's rule.
func (sp *Splitter) Stepper() *shape.Stepper { return sp.stepper }

// Split returns the groups of cells, if it can prove them to be ash.
func (sp *Splitter) Split(cells shape.Shape, limits Limits) ([]Group, bool) {
	sp.start(cells, limits)
	for joined := true; joined; joined = sp.joinNeighbours() {
		for i := range sp.pieces {
			if !sp.calm(i) {
				return nil, false
			}
		}
	}
	groups := sp.list()
	return groups, !anyMayMeet(groups)
}

// Sift returns the groups that are periodic alone, whatever they may run into, and
// the cells of none. Restless clusters outside focus are left as they are.
func (sp *Splitter) Sift(cells shape.Shape, focus board.Rect, limits Limits) ([]Group, shape.Shape) {
	sp.start(cells, limits)
	for i := range sp.pieces {
		if p := &sp.pieces[i]; p.form == nil && overlap(p.box, focus) {
			sp.calm(i)
		}
	}
	for sp.joinNeighbours() {
	}
	var restless []shape.Cell
	for i := range sp.pieces {
		if !sp.recognise(&sp.pieces[i]) {
			restless = append(restless, sp.pieces[i].cells...)
		}
	}
	return sp.list(), shape.Sorted(restless)
}

// Tallest returns the most rows that a group or restless cluster of the last split spans.
func (sp *Splitter) Tallest() (rows int64) {
	for i := range sp.pieces {
		rows = max(rows, sp.pieces[i].box.Height())
	}
	return rows
}

func (sp *Splitter) start(cells shape.Shape, limits Limits) {
	sp.limits = limits
	sp.columns.current = false
	sets := sp.clusters.link(cells, contact)
	sp.pieces = slices.Grow(sp.pieces[:0], sets.count())
	for cluster := range sp.clusters.of(cells) {
		sp.pieces = append(sp.pieces, sp.known(cluster))
	}
}

// known returns the piece of those cells, with its form if that is remembered.
func (sp *Splitter) known(cells shape.Shape) piece {
	if form := sp.Recall(cells); form != nil {
		return pieceOf(cells, form)
	}
	return piece{cells: cells, box: cells.Bounds()}
}

func pieceOf(cells shape.Shape, form *Form) piece {
	return piece{cells, form, Group{form, cells[0]}.Box()}
}

// recognise reports whether p is periodic or has been taken, and gives it its form.
func (sp *Splitter) recognise(p *piece) bool {
	if p.form != nil || p.cells == nil {
		return true
	}
	if sp.limits.Effort <= 0 {
		return false
	}
	// A population may swing to several times that of the present phase.
	effort := min(4*int64(len(p.cells))*sp.limits.Period, sp.limits.Effort)
	form, spent := sp.formOf(p.cells, effort)
	if form == nil {
		sp.limits.Effort -= spent
		return false
	}
	*p = pieceOf(p.cells, form)
	return true
}

// calm lets a restless piece take in ever more around it, and reports whether that
// made it periodic. If not, nothing has changed.
func (sp *Splitter) calm(i int) bool {
	p := &sp.pieces[i]
	if p.form != nil || p.cells == nil {
		return true
	}
	if sp.recognise(p) {
		sp.columns.add(int32(i), p.box)
		return true
	}
	if sp.limits.Period > longPeriod && sp.calmByEnvelope(i) {
		return true
	}
	tried := 1
	for radius := int64(2 * contact); radius <= sp.limits.Radius && sp.limits.Effort > 0; radius *= 2 {
		var near []int32
		for _, j := range sp.columns.overlapping(sp.pieces, cellset.Grown(p.box, radius)) {
			other := &sp.pieces[j]
			if other.form == nil || !other.form.Moves() || radius > shipRadius {
				near = append(near, j)
			}
		}
		if len(near) == tried {
			continue
		}
		tried = len(near)
		if sp.takeIn(i, near) {
			return true
		}
	}
	return false
}

// takeIn makes some pieces, i among them, one in i's place, if that is periodic.
func (sp *Splitter) takeIn(i int, parts []int32) bool {
	whole := piece{cells: sp.cellsOf(parts)}
	if !sp.recognise(&whole) {
		return false
	}
	for _, j := range parts {
		sp.pieces[j] = piece{}
	}
	sp.pieces[i] = whole
	sp.columns.add(int32(i), whole.box)
	return true
}

func (sp *Splitter) cellsOf(parts []int32) shape.Shape {
	var cells []shape.Cell
	for _, j := range parts {
		cells = append(cells, sp.pieces[j].cells...)
	}
	return shape.Sorted(cells)
}

// joinNeighbours joins periodic pieces that move alike and may touch, and reports
// whether there were any.
func (sp *Splitter) joinNeighbours() (joined bool) {
	pieces, longest := sp.pieces, int64(0)
	for i := range pieces {
		if p := &pieces[i]; sp.recognise(p) && p.form != nil {
			longest = max(longest, p.form.Period)
		}
	}
	sp.columns.current = false
	if longest <= 1 {
		return false // they have no later phase
	}
	sets := sp.clusters.sets.reset(len(pieces))
	if !sp.linkNeighbours(sets) {
		return false
	}
	if longest > shortPeriod {
		sp.partIndependent(sets)
	}
	for i := range pieces {
		if first := sets.find(int32(i)); first != int32(i) {
			pieces[first] = piece{cells: sp.clusters.union(pieces[first].cells, pieces[i].cells)}
			pieces[i] = piece{}
			joined = true
		}
	}
	for i := range pieces {
		if p := &pieces[i]; p.cells != nil && p.box.Empty() {
			*p = sp.known(p.cells)
		}
	}
	return joined
}

// linkNeighbours puts such pieces in one set, and reports whether there were any.
func (sp *Splitter) linkNeighbours(sets sets) (linked bool) {
	pieces := sp.pieces
	for _, column := range sp.columns.downwards(pieces) {
		for n := range column {
			upper := &column[n]
			around := cellset.Grown(upper.box, contact)
			for m := n + 1; m < len(column) && column[m].box.MinY < around.MaxY; m++ {
				lower := &column[m]
				if max(around.MinX, lower.box.MinX) >= min(around.MaxX, lower.box.MaxX) {
					continue
				}
				a, b := &pieces[upper.piece], &pieces[lower.piece]
				if a.form.KeepsPaceWith(b.form) && mayTouch(a.group(), b.group()) {
					sets.join(upper.piece, lower.piece)
					linked = true
				}
			}
		}
	}
	return linked
}

func (sp *Splitter) list() []Group {
	sp.groups = slices.Grow(sp.groups[:0], len(sp.pieces))
	for i := range sp.pieces {
		if p := &sp.pieces[i]; p.form != nil {
			sp.groups = append(sp.groups, p.group())
		}
	}
	return sp.groups
}

func overlap(a, b board.Rect) bool {
	return a.MinX < b.MaxX && b.MinX < a.MaxX && a.MinY < b.MaxY && b.MinY < a.MaxY
}
