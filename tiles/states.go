package tiles

import (
	"errors"
	"fmt"
	"iter"
	"math/big"
	"sync"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/rule"
)

// smallBoard is the most cells for which one more plane, of 1 MiB, is of no account.
const smallBoard = 8 << 20

// adoptStates readies an engine for a rule with more than two states, if config has one.
func (e *Engine) adoptStates(config engine.Config) error {
	r := config.Rule
	switch {
	case automaton.KindOf(r) == automaton.Plain:
		return nil
	case r.Range() > 1:
		return fmt.Errorf("%w: package tiles takes only rules of range 1, and %.100q has range %d",
			errors.ErrUnsupported, r.String(), r.Range())
	case e.glued():
		return automaton.RequirePlain(r, fmt.Sprintf("the %s board", e.board.Kind))
	case config.Chance.Random():
		return automaton.RequirePlain(r, "a run with random updates or noise")
	}
	if err := automaton.Check(r, true); err != nil {
		return err
	}
	t := &e.torus
	t.states = t.kernel.NewStates(r, float64(e.board.Width)*float64(e.board.Height) <= smallBoard)
	t.marks = automaton.Of(r).HasMarks()
	e.states = &board.States{Cells: view{e}, Marks: t.marks}
	for plane := range t.states.Planes() {
		e.states.Planes = append(e.states.Planes, planeView{e, plane})
	}
	if t.marks {
		e.states.Planes[0] = view{e}
	}
	return nil
}

// checkStates returns an error if a cell has a state that the rule lacks.
func (e *Engine) checkStates(cells board.Cells) error {
	if e.states == nil {
		return nil
	}
	states := e.torus.states.States()
	if 1<<len(cellset.Planes(cells)) <= states {
		return nil
	}
	highest, err := cellset.Highest(cells)
	if err == nil && int(highest) >= states {
		return fmt.Errorf("a cell has state %d, and the rule has only the states 0 to %d", highest, states-1)
	}
	return err
}

// editStates is Edit under a rule with more than two states.
func (e *Engine) editStates(r board.Rect, source board.Cells, op board.Op) error {
	if err := e.checkStates(source); err != nil {
		return err
	}
	if op != board.Copy {
		if op != board.And { // which alone changes the cells where the source is 0
			r = r.Intersect(cellset.Extent(source))
		}
		if r.Empty() {
			return nil
		}
		var err error
		if source, err = cellset.Combine(copyRegion(e.states, r), copyRegion(source, r), op, r); err != nil {
			return err
		}
	}
	for plane := range e.states.Planes {
		e.editPlane(plane, r, cellset.Plane(source, plane), board.Copy)
	}
	e.noteChanges(r)
	e.edited()
	return nil
}

// noteChanges sets the cells in r in the plane of changes, if there is one.
func (e *Engine) noteChanges(r board.Rect) {
	if s := e.torus.states; s.KeepsChanges() {
		e.editPlane(s.Planes(), r, cellset.Solid(r), board.Copy)
	}
}

// noteFirstChanges fills that plane as if the generation before had been empty.
func (e *Engine) noteFirstChanges(r rule.Rule) {
	s := e.torus.states
	if r.HasB0() {
		e.noteChanges(e.board.Rect())
	} else if s.KeepsChanges() {
		width, height := view{e}.Size()
		row := make([]uint64, dense.Stride(width))
		for y := range height {
			e.readRow(y, row)
			e.torus.editPlane(s.Planes(), dense.Span{Y: y, Cells: width}, row, board.Copy)
		}
	}
}

func copyRegion(cells board.Cells, r board.Rect) *board.States {
	var planes []board.Cells
	for _, plane := range cellset.Planes(cells) {
		words := make([]uint64, dense.Stride(int(r.Width()))*int(r.Height()))
		cellset.ReadRows(plane, r, words)
		planes = append(planes, cellset.OfRows(r, words))
	}
	return cellset.OfPlanes(planes, false)
}

// readLive is readPlane for the live cells.
func (t *torus) readLive(s dense.Span, dst []uint64) {
	t.readSpan(s, dst)
	if t.states == nil || t.marks {
		return
	}
	scratch := borrowWords(len(dst))
	defer spareWords.Put(scratch)
	for plane := 1; plane < t.states.Planes(); plane++ {
		t.readPlane(plane, s, *scratch)
		for i, word := range *scratch {
			dst[i] |= word
		}
	}
}

// countInAnyPlane is countRows for the cells that are not 0.
func (t *torus) countInAnyPlane(group, strip, top, bottom int) (population int64) {
	l := &t.layout
	scratch := borrowWords(l.window * l.rowWords())
	defer spareWords.Put(scratch)
	for ; top < bottom; top += l.window {
		rows := min(l.window, bottom-top)
		t.copyLive(*scratch, t.block(group, strip, top), rows)
		population += t.countIn(*scratch, group, strip, top, top+rows)
	}
	return population
}

// copyLive fills the first plane of dst with the live cells in that many rows of a block.
func (t *torus) copyLive(dst, cells []uint64, rows int) {
	l := &t.layout
	if t.states == nil {
		copy(dst, cells[:rows*l.rowWords()])
		return
	}
	planes := t.states.Planes()
	if t.marks {
		planes = 1
	}
	union := kernel.Splice{To: dst, Rows: rows, Columns: l.words, Stride: l.rowVectors()}
	for plane := range planes {
		union.From = cells[plane*l.planeWords():]
		t.kernel.Splice(&union)
		union.Keep = ^uint64(0)
	}
}

var spareWords = sync.Pool{New: func() any { return new([]uint64) }}

// borrowWords returns n words that hold anything, to be put back in spareWords.
func borrowWords(n int) *[]uint64 {
	words := spareWords.Get().(*[]uint64)
	if cap(*words) < n {
		*words = make([]uint64, n)
	}
	*words = (*words)[:n]
	return words
}

// planeView is one plane of an engine's current generation, as board.Cells and dense.Rows.
type planeView struct {
	e     *Engine
	plane int
}

func (v planeView) Size() (width, height int) { return view{v.e}.Size() }
func (v planeView) Bounds() board.Rect        { return dense.Bounds(v) }

func (v planeView) read(s dense.Span, dst []uint64) { v.e.torus.readPlane(v.plane, s, dst) }

func (v planeView) ReadRow(y int, dst []uint64) {
	v.read(dense.Span{Y: y, Cells: int(v.e.board.Width)}, dst)
}

// Get serves cellset.Get.
func (v planeView) Get(x, y int) bool {
	var word [1]uint64
	v.read(dense.Span{X: x, Y: y, Cells: 1}, word[:])
	return word[0] != 0
}

// MostWorkers implements dense.Limited.
func (v planeView) MostWorkers() int { return v.e.torus.layout.workers }

func (v planeView) Words(r board.Rect) iter.Seq[[]board.Word] {
	return dense.SpanWords(r.Intersect(v.e.board.Rect()), v.read)
}

func (v planeView) Population() *big.Int {
	t := &v.e.torus
	return big.NewInt(t.sumOverBlocks(func(group, strip int) int64 {
		cells := t.block(group, strip, 0)[v.plane*t.layout.planeWords():]
		return t.countIn(cells, group, strip, 0, t.layout.ownRows)
	}))
}
