package codec

import (
	"bufio"
	"fmt"
	"io"
	"sync"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
)

// writers are kept because making one takes far longer than writing a small pattern.
// Their whole buffers keep the writes aligned, which the page cache takes fastest.
var writers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 256<<10) }}

// Writable reports whether the format can be written.
func (c *Codec) Writable() bool { return c.write != nil }

// Write writes p, which has Cells and is not TooLarge, in a format that is Writable.
func (c *Codec) Write(w io.Writer, p Pattern) error {
	cleanMetadata(&p)
	if !c.holdsStates && !p.DropMarks() {
		p.Cells = cellset.Live(p.Cells)
	}
	out := writers.Get().(*bufio.Writer)
	out.Reset(w)
	defer func() {
		out.Reset(nil)
		writers.Put(out)
	}()
	if err := c.write(out, &p); err != nil {
		return err
	}
	return out.Flush()
}

// TooLarge says why the format cannot hold p, and names a better one. If it can,
// both are empty. p's Cells may be nil.
func (c *Codec) TooLarge(p *Pattern) (why, better string) {
	if c.tooLarge != nil {
		why = c.tooLarge(p)
	}
	switch {
	case why == "":
		return "", ""
	case tooManyRuns(p) == "":
		return why, "rle"
	}
	return why, "mc"
}

// Loses is pattern.Format.Loses.
func (c *Codec) Loses(p *Pattern) []string {
	if c.Name == "mc" && needsTable(p.Rule) {
		return []string{fmt.Sprintf("the table of the rule (keep %s.rule beside the file)", p.Rule)}
	}
	if c.complete {
		return nil
	}
	var lost []string
	if !p.Rule.IsLife() {
		lost = append(lost, fmt.Sprintf("the rule (%s)", p.Rule))
	}
	if cellset.IsMarked(p.Rule) && !c.holdsStates {
		lost = append(lost, "the marks")
	}
	if c.cropped && p.Cells != nil {
		if r := frame(p); r.MinX != 0 || r.MinY != 0 {
			lost = append(lost, fmt.Sprintf("the position (x=%d, y=%d)", r.MinX, r.MinY))
		}
	}
	kind := c.kind
	if c.Name == "marks" {
		kind = marksKind(p)
	}
	if p.Board.Kind != kind {
		lost = append(lost, fmt.Sprintf("the kind of board (%s becomes %s)", p.Board.Kind, kind))
	}
	return lost
}

// frame returns the rectangle that a format with a size records: the board, but
// along an endless axis only as far as the live cells, or one cell if there are none.
func frame(p *Pattern) board.Rect {
	if p.Board.Bounded() {
		return p.Board.Rect()
	}
	r := board.Rect{MaxX: 1, MaxY: 1}
	if p.Cells != nil {
		if extent := cellset.Extent(p.Cells); !extent.Empty() {
			r = extent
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
