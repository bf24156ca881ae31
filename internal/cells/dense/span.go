package dense

import (
	"iter"

	"github.com/life-torus/life-torus/board"
)

// Span is a number of Cells of row Y, from column X on. They are held in the
// words that a whole row has them in: the first is bit X%64 of word 0.
type Span struct{ X, Y, Cells int }

// Words returns the number of words that hold s.
func (s Span) Words() int { return Stride(s.X%64 + s.Cells) }

// SpanOf returns the cells of r, which has no negative column, in row y.
func SpanOf(r board.Rect, y int) Span { return Span{X: int(r.MinX), Y: y, Cells: int(r.Width())} }

// Words implements board.Cells.Words for rows, by reading whole ones.
func Words(rows Rows, r board.Rect) iter.Seq[[]board.Word] {
	return func(yield func([]board.Word) bool) {
		width, height := rows.Size()
		row := make([]uint64, Stride(width))
		read := func(s Span, dst []uint64) {
			rows.ReadRow(s.Y, row)
			copy(dst, row[s.X/64:])
		}
		SpanWords(r.Intersect(board.Rect{MaxX: int64(width), MaxY: int64(height)}), read)(yield)
	}
}

// SpanWords implements board.Cells.Words at a cost that follows r, which must lie
// within the cells. read fills dst with a span, and may leave anything beside it.
func SpanWords(r board.Rect, read func(s Span, dst []uint64)) iter.Seq[[]board.Word] {
	const longestBatch = 1024
	return func(yield func([]board.Word) bool) {
		if r.Empty() {
			return
		}
		span := SpanOf(r, int(r.MinY))
		words := make([]uint64, span.Words())
		batch := make([]board.Word, 0, min(len(words), longestBatch))
		left, last := r.MinX&^63, len(words)-1
		for ; span.Y < int(r.MaxY); span.Y++ {
			read(span, words)
			words[0] &= ^uint64(0) << (r.MinX % 64)
			words[last] &= LastMask(int(r.MaxX))
			for i, bits := range words {
				if bits != 0 {
					batch = append(batch, board.Word{X: left + 64*int64(i), Y: int64(span.Y), Bits: bits})
				}
				if len(batch) == cap(batch) || (i == last && len(batch) > 0) {
					if !yield(batch) {
						return
					}
					batch = batch[:0]
				}
			}
		}
	}
}
