package snapshot

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// writeWords writes each non-empty word as the rows and words that it lies past
// the one before, then its bits.
func writeWords(s *sequence, cells board.Cells) error {
	var last board.Word
	var item []byte
	for batch := range cells.Words(board.Everywhere()) {
		for _, w := range batch {
			item = binary.AppendVarint(item[:0], w.Y-last.Y)
			item = binary.AppendVarint(item, w.X/64-last.X/64)
			if err := s.add(le.AppendUint64(item, w.Bits)); err != nil {
				return err
			}
			last = w
		}
	}
	return nil
}

// wordParser turns consecutive frames into words.
type wordParser struct {
	within   board.Rect
	last     board.Word // empty before the first
	unpacker unpacker
}

// parse appends f's words to words.
func (p *wordParser) parse(words []board.Word, f frame) ([]board.Word, error) {
	payload, err := p.unpacker.unpack(f)
	if err != nil {
		return nil, err
	}
	in := cursor{rest: payload}
	for range f.items {
		dy, dx := in.varint(), in.varint()
		// A sum that overflows lands beyond board.Limit, and so is refused too.
		column := p.last.X/64 + dx
		w := board.Word{X: column * 64, Y: p.last.Y + dy, Bits: le.Uint64(in.bytes(8))}
		switch {
		case column < math.MinInt64/64 || column >= board.Limit/64 || w.Bits == 0 || w.Clip(p.within) != w:
			return nil, f.damaged("has a word that is empty or off the board")
		case p.last.Bits != 0 && (dy < 0 || dy == 0 && dx <= 0):
			return nil, f.damaged("has words out of order")
		}
		words = append(words, w)
		p.last = w
	}
	if !in.usedUp() {
		return nil, f.damaged("is malformed")
	}
	return words, nil
}

// readList keeps the frames, which are much smaller than their words, until it
// knows how many words to allocate.
func (r *Reader) readList(maxMemory int64) (board.Cells, error) {
	var frames []frame
	var count int
	var need float64
	err := r.eachFrame(func(f frame) error {
		count += f.items
		need += float64(f.items)*float64(unsafe.Sizeof(board.Word{})) + float64(len(f.stored))
		// Past the limit it only counts, so that the error can give the whole need.
		if need <= float64(memory.Limit(maxMemory)) {
			frames = append(frames, f)
		}
		return nil
	})
	if err == nil {
		err = memory.Check("the snapshot's list of live cells", need, maxMemory)
	}
	if err != nil {
		return nil, err
	}
	words := make([]board.Word, 0, count)
	parser := wordParser{within: r.Board.Rect()}
	for _, f := range frames {
		if words, err = parser.parse(words, f); err != nil {
			return nil, err
		}
	}
	return board.NewList(words), nil
}
