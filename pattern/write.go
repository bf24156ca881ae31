package pattern

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
)

// ErrTooLarge is wrapped by errors about a pattern that a format cannot hold.
var ErrTooLarge = errors.New("too large")

// maxFileBytes is about the largest file that is written. Beyond it, a wrong
// choice of format is likelier than a wish to fill the disk.
const maxFileBytes = 1 << 36

// Write writes p in format f, streaming its cells without copying them. If
// f.Check(p) fails, it writes nothing.
func Write(w io.Writer, p *Pattern, f Format) error {
	q := *p
	if q.Cells == nil {
		q.Cells = new(board.List)
	}
	if err := f.Check(&q); err != nil {
		return err
	}
	c, _ := f.codec() // Check has found it
	q.cleanNotes()
	// Whole buffers keep the writes aligned, which the page cache takes fastest.
	out := bufio.NewWriterSize(w, 256<<10)
	if err := c.write(out, &q); err != nil {
		return err
	}
	return out.Flush()
}

// Check returns an error, which names a format that would do, if p cannot be
// written in f, and another if p has live cells outside its board. With p.Cells
// nil it judges by the board alone, which is all that is known before a run.
func (f Format) Check(p *Pattern) error {
	c, err := f.codec()
	if err != nil {
		return err
	}
	if c.write == nil {
		return fmt.Errorf("the %s format can be read but not written; use %s", f, RLE)
	}
	if err := p.validate(); err != nil || c.tooLarge == nil {
		return err
	}
	why := c.tooLarge(p)
	if why == "" {
		return nil
	}
	better := RLE
	if tooManyRuns(p) != "" {
		better = Macrocell
	}
	return fmt.Errorf("the pattern is %w for the %s format: %s; the %s format can hold it", ErrTooLarge, f, why, better)
}

// validate returns an error if no file could say what p does.
func (p *Pattern) validate() error {
	if err := p.Board.Validate(); err != nil {
		return err
	}
	if p.Generation < 0 || p.Generation >= board.Limit {
		return fmt.Errorf("%w: generation %d is not from 0 to below 2^62", board.ErrRange, p.Generation)
	}
	if p.Cells == nil || p.Board.Kind == board.Infinite {
		return nil
	}
	if _, fits := dense.Offered(p.Cells, int(p.Board.Width), int(p.Board.Height)); fits {
		return nil
	}
	if r := p.Cells.Bounds(); !r.In(p.Board.Rect()) {
		return fmt.Errorf("the pattern has live cells outside its board (%s): they span (%d,%d) to (%d,%d)",
			p.Board, r.MinX, r.MinY, r.MaxX-1, r.MaxY-1)
	}
	return nil
}

// tooManyRuns is codec.tooLarge for RLE.
func tooManyRuns(p *Pattern) string { return tooPopulous(p, maxFileBytes) }

// tooManyNumbers is codec.tooLarge for formats that number each live cell.
func tooManyNumbers(p *Pattern) string { return tooPopulous(p, maxFileBytes/16) }

func tooPopulous(p *Pattern, most int64) string {
	if p.Cells == nil || p.Board.Bounded() && float64(p.Board.Width)*float64(p.Board.Height) <= float64(most) {
		return ""
	}
	if n := p.Cells.Population(); !n.IsInt64() || n.Int64() > most {
		return fmt.Sprintf("it has %s live cells", n)
	}
	return ""
}

// Loses returns what of p's rule, position and kind of board would not come back
// from a file in format f, each as a phrase such as "the rule (B36/S23)".
func (f Format) Loses(p *Pattern) []string {
	c, err := f.codec()
	if err != nil || c.complete {
		return nil
	}
	var lost []string
	if !p.Rule.IsLife() {
		lost = append(lost, fmt.Sprintf("the rule (%s)", p.Rule))
	}
	if c.cropped && p.Cells != nil {
		if r := frame(p); r.MinX != 0 || r.MinY != 0 {
			lost = append(lost, fmt.Sprintf("the position (x=%d, y=%d)", r.MinX, r.MinY))
		}
	}
	kind := c.kind
	if f == Marks {
		kind = marksKind(p)
	}
	if p.Board.Kind != kind {
		lost = append(lost, fmt.Sprintf("the kind of board (%s becomes %s)", p.Board.Kind, kind))
	}
	return lost
}

// Cautions returns a sentence for each way in which Golly would misread p in
// format f, although Read would not.
func (f Format) Cautions(p *Pattern) []string {
	const (
		gollyLine  = 20000 // bytes, after which Golly starts a new row
		gollyBoard = 2_000_000_000
	)
	if p.Cells == nil || f != RLE && f != Life106 && f != Plaintext && f != Macrocell {
		return nil
	}
	switch {
	case (f == RLE || f == Macrocell) && max(p.Board.Width, p.Board.Height) > gollyBoard:
		return []string{fmt.Sprintf("Golly would shrink the board (%s) to %d cells a side", p.Board, gollyBoard)}
	case f == Plaintext && frame(p).Width() >= gollyLine:
		return []string{fmt.Sprintf(
			"Golly would misread rows of %d cells, since it cuts lines at %d; use .rle for it",
			frame(p).Width(), gollyLine)}
	case (f == RLE || f == Life106) && !fitsInt32(p):
		return []string{"Golly would misread this file, whose positions or sizes pass 32 bits; use .mc for it"}
	}
	return nil
}

func fitsInt32(p *Pattern) bool {
	all := board.Rect{MinX: math.MinInt32, MinY: math.MinInt32, MaxX: math.MaxInt32 + 1, MaxY: math.MaxInt32 + 1}
	if p.Board.Rect().In(all) {
		return true
	}
	r := p.Cells.Bounds()
	return r.In(all) && max(r.Width(), r.Height()) <= math.MaxInt32
}

// frame returns the rectangle that a format with a size records: the board, but
// along an endless axis only as far as the live cells, or one cell if there are none.
func frame(p *Pattern) board.Rect {
	if p.Board.Bounded() {
		return p.Board.Rect()
	}
	r := board.Rect{MaxX: 1, MaxY: 1}
	if p.Cells != nil {
		if live := p.Cells.Bounds(); !live.Empty() {
			r = live
		}
	}
	if p.Board.Width > 0 {
		r.MinX, r.MaxX = 0, p.Board.Width
	}
	if p.Board.Height > 0 {
		r.MinY, r.MaxY = 0, p.Board.Height
	}
	return r
}
