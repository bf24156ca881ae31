package cellset

import (
	"iter"
	"math/big"
	"math/bits"
	"sync"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
)

// Combined returns op of the live cells of a and b as a view, valid as long as they are.
// It takes no memory, and so cannot fail, unless one of them is a quadtree.
func Combined(a, b board.Cells, op board.Op) (board.Cells, error) {
	a, b = Live(a), Live(b)
	if a == none && (op == board.And || op == board.AndNot) {
		return none, nil
	}
	if IsTree(a) || IsTree(b) {
		return orNil(combineTrees(a, b, op, board.Rect{}))
	}
	if ours, ok := a.(*shifted); ok {
		if theirs, ok := b.(*shifted); ok && ours.dx == theirs.dx && ours.dy == theirs.dy {
			both, err := Combined(ours.cells, theirs.cells, op)
			if err != nil {
				return nil, err
			}
			return Shifted(both, ours.dx, ours.dy), nil
		}
	}
	if ours, ok := Rows(a); ok {
		width, height := ours.Size()
		if theirs, ok := RowsOfSize(b, width, height); ok {
			return combinedRows{ours, theirs, op}, nil
		}
	}
	return &combinedWords{a: a, b: b, op: op}, nil
}

type combinedRows struct {
	a, b dense.Rows
	op   board.Op
}

func (c combinedRows) Size() (width, height int) { return c.a.Size() }

func (c combinedRows) ReadRow(y int, dst []uint64) {
	theirs := make([]uint64, len(dst))
	c.a.ReadRow(y, dst)
	c.b.ReadRow(y, theirs)
	for i := range dst {
		dst[i] = c.op.Apply(dst[i], theirs[i])
	}
}

func (c combinedRows) Population() *big.Int { return dense.Population(c) }

func (c combinedRows) Bounds() board.Rect { return dense.Bounds(c) }

func (c combinedRows) Words(r board.Rect) iter.Seq[[]board.Word] { return dense.Words(c, r) }

type combinedWords struct {
	a, b board.Cells
	op   board.Op

	surveyed   sync.Once
	population int64
	bounds     board.Rect
}

func (c *combinedWords) survey() {
	for w := range eachWord(c, board.Everywhere()) {
		c.population += int64(bits.OnesCount64(w.Bits))
		c.bounds = c.bounds.Union(w.Bounds())
	}
}

func (c *combinedWords) Population() *big.Int {
	c.surveyed.Do(c.survey)
	return big.NewInt(c.population)
}

func (c *combinedWords) Bounds() board.Rect {
	c.surveyed.Do(c.survey)
	return c.bounds
}

func (c *combinedWords) Words(r board.Rect) iter.Seq[[]board.Word] {
	const batchWords = 256
	return func(yield func([]board.Word) bool) {
		batch := make([]board.Word, 0, batchWords)
		for w, theirs := range pairs(c.a, c.b, r) {
			if w.Bits = c.op.Apply(w.Bits, theirs); w.Bits != 0 {
				batch = append(batch, w)
			}
			if len(batch) == batchWords {
				if !yield(batch) {
					return
				}
				batch = batch[:0]
			}
		}
		if len(batch) > 0 {
			yield(batch)
		}
	}
}
