package pattern

import (
	"bufio"
	"fmt"
	"iter"

	"github.com/life-torus/life-torus/bitgrid"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/format/text"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// A raster format spells out every cell of a rectangle, dead or alive.

// tooWide is codec.tooLarge for formats with a byte to a cell.
func tooWide(p *Pattern) string { return tooManyCells(p, maxFileBytes) }

func tooManyCells(p *Pattern, most float64) string {
	if r := frame(p); float64(r.Width())*float64(r.Height()) > most {
		return fmt.Sprintf("that would spell out all %dx%d cells", r.Width(), r.Height())
	}
	return ""
}

// newTorus returns an empty torus of the size that a header gives, and its grid.
func (s *source) newTorus(width, height int64) (*Pattern, *bitgrid.Grid, error) {
	b := board.Board{Kind: board.Torus, Width: width, Height: height}
	if err := b.Validate(); err != nil {
		return nil, nil, err
	}
	if err := memory.CheckGrid(width, height, s.opts.MaxMemory); err != nil {
		return nil, nil, err
	}
	grid, err := bitgrid.New(int(width), int(height))
	return &Pattern{Cells: grid, Board: b}, grid, err
}

// readTorus has readRow fill each row of a torus, which starts out dead. The
// rows are those of the pattern's grid, or else go to ReadOptions.Row.
func (s *source) readTorus(width, height int64, readRow func(y int, row []uint64) error) (*Pattern, error) {
	held := height
	if s.opts.Row != nil {
		held = min(height, 1)
	}
	p, grid, err := s.newTorus(width, held)
	if err != nil {
		return nil, err
	}
	p.Board.Height = height
	for y := range int(height) {
		row := grid.Row(y % int(held))
		s.raw.Expect(4 * (width + 2)) // enough for UTF-16, and a blank after each cell
		if err := readRow(y, row); err != nil {
			return nil, err
		}
		if s.opts.Row != nil {
			if err := s.opts.Row(p.Board, y, row); err != nil {
				return nil, err
			}
			clear(row)
			p.Cells = nil
		}
	}
	return p, nil
}

// piece is a stretch of one row of a raster.
type piece struct {
	words []uint64
	cells int  // how many of their bits lie within the row
	last  bool // whether the row ends here
}

// pieceWords is the most words in a piece.
const pieceWords = 512

// pieces yields all of r in reading order. Cells that offer dense.Rows are asked
// for each row once, from the top; others are read in one pass, and never cost
// more memory than a piece.
func pieces(cells board.Cells, r board.Rect) iter.Seq[piece] {
	width, height := int(r.Width()), int(r.Height())
	if rows, ok := dense.Offered(cells, width, height); ok && r.MinX == 0 && r.MinY == 0 {
		return densePieces(rows)
	}
	return sparsePieces(cellset.Shifted(cells, -r.MinX, -r.MinY), width, height)
}

func cut(words []uint64, x, width int) piece {
	cells := min(width-x, pieceWords*64)
	return piece{words[:dense.Stride(cells)], cells, x+cells == width}
}

func densePieces(rows dense.Rows) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		width, height := rows.Size()
		row := make([]uint64, dense.Stride(width))
		for y := range height {
			rows.ReadRow(y, row)
			for x := 0; x < width; x += pieceWords * 64 {
				if !yield(cut(row[x/64:], x, width)) {
					return
				}
			}
		}
	}
}

func sparsePieces(cells board.Cells, width, height int) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		words := make([]uint64, min(pieceWords, dense.Stride(width)))
		x, y := 0, 0 // where words starts
		advanceTo := func(w board.Word) bool {
			for int64(y) < w.Y || int64(x+len(words)*64) <= w.X {
				p := cut(words, x, width)
				if !yield(p) {
					return false
				}
				clear(words)
				if x += p.cells; p.last {
					x, y = 0, y+1
				}
			}
			return true
		}
		for batch := range cells.Words(board.Rect{MaxX: int64(width), MaxY: int64(height)}) {
			for _, w := range batch {
				if !advanceTo(w) {
					return
				}
				words[(int(w.X)-x)/64] = w.Bits
			}
		}
		advanceTo(board.Word{Y: int64(height)})
	}
}

// spellRows writes r with a byte to a cell, and rowEnd after each row.
func spellRows(w *bufio.Writer, cells board.Cells, r board.Rect, letters text.Alphabet, rowEnd string) error {
	speller := letters.Speller()
	buf := make([]byte, 64*pieceWords+len(rowEnd))
	for p := range pieces(cells, r) {
		speller.Spell(buf, p.words)
		out := buf[:p.cells]
		if p.last {
			out = append(out, rowEnd...)
		}
		if _, err := w.Write(out); err != nil {
			return err
		}
	}
	return nil
}
