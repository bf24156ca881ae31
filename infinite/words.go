package infinite

import (
	"iter"
	"slices"

	"github.com/life-torus/life-torus/board"
)

// Words implements board.Cells.
func (v view) Words(r board.Rect) iter.Seq[[]board.Word] {
	if v.islands.population[v.islandPhase()] == 0 {
		return v.tileWords(r)
	}
	return func(yield func([]board.Word) bool) {
		out := wordWriter{clip: r, yield: yield, words: make([]board.Word, 0, 256)}
		next, stop := iter.Pull(v.tileWords(r))
		defer stop()
		tiled, _ := next()
		writeUpTo := func(end board.Word) bool {
			for len(tiled) > 0 && compareWords(tiled[0], end) < 0 {
				if !out.write(tiled[0]) {
					return false
				}
				tiled = tiled[1:]
				if len(tiled) == 0 {
					tiled, _ = next()
				}
			}
			return true
		}
		for w := range v.islands.words(r, v.islandPhase()) {
			if !writeUpTo(w) || !out.write(w.Clip(r)) {
				return
			}
		}
		if writeUpTo(board.Word{Y: board.Limit}) && len(out.words) > 0 {
			yield(out.words)
		}
	}
}

func compareWords(a, b board.Word) int { return comparePlaces(place{a.X, a.Y}, place{b.X, b.Y}) }

// tileWords is Words for the cells in tiles. It goes through a band of them at a time.
func (v view) tileWords(r board.Rect) iter.Seq[[]board.Word] {
	return func(yield func([]board.Word) bool) {
		tiles := v.tilesIn(r)
		slices.SortFunc(tiles, func(a, b uint32) int { return comparePlaces(v.places[a], v.places[b]) })
		reader := reader{Engine: v.Engine}
		out := wordWriter{clip: r, yield: yield, words: make([]board.Word, 0, min(len(tiles)*side+1, 1024))}
		var band []piece
		for len(tiles) > 0 {
			top, n := v.places[tiles[0]].y, 1
			for n < len(tiles) && v.places[tiles[n]].y == top {
				n++
			}
			band = slices.Grow(band[:0], n)
			for t, cells := range reader.read(tiles[:n]) {
				if !cells.Empty() {
					band = append(band, piece{v.places[t], *cells})
				}
			}
			if !out.writeBand(band, top) {
				return
			}
			tiles = tiles[n:]
		}
		if len(out.words) > 0 {
			yield(out.words)
		}
	}
}

// wordWriter merges pieces of words, which come in order, into batches.
type wordWriter struct {
	clip  board.Rect
	yield func([]board.Word) bool
	words []board.Word
}

// writeBand reports whether more words are wanted.
func (w *wordWriter) writeBand(band []piece, top int64) bool {
	for y := max(top, w.clip.MinY); y < min(top+side, w.clip.MaxY); y++ {
		for i := range band {
			row := uint64(band[i].cells.Row(int(y - top)))
			if row == 0 {
				continue
			}
			x, shift := band[i].x&^63, uint(band[i].x&63)
			if !w.write(board.Word{X: x, Y: y, Bits: row << shift}) ||
				shift > 64-side && !w.write(board.Word{X: x + 64, Y: y, Bits: row >> (64 - shift)}) {
				return false
			}
		}
	}
	return true
}

func (w *wordWriter) write(word board.Word) bool {
	if word.X < w.clip.MinX || word.X+64 > w.clip.MaxX {
		word = word.Clip(w.clip)
	}
	switch last := len(w.words) - 1; {
	case word.Bits == 0:
	case last >= 0 && w.words[last].X == word.X && w.words[last].Y == word.Y:
		w.words[last].Bits |= word.Bits
	case len(w.words) < cap(w.words):
		w.words = append(w.words, word)
	case w.yield(w.words):
		w.words = append(w.words[:0], word)
	default:
		return false
	}
	return true
}
