package raster

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/format/text"
	"github.com/life-torus/life-torus/internal/sys/pool"
)

// Speller appends the bytes of a piece. Many goroutines may call it at once.
type Speller func(out []byte, p Piece) []byte

// Letters returns the Speller with a byte to a cell, and rowEnd after each row.
func Letters(alphabet text.Alphabet, rowEnd string) Speller {
	letters := alphabet.Speller()
	return func(out []byte, p Piece) []byte {
		out = slices.Grow(out, 64*len(p.Words))
		letters.Spell(out[len(out):cap(out)], p.Words)
		out = out[:len(out)+p.Cells]
		if p.Last {
			out = append(out, rowEnd...)
		}
		return out
	}
}

const (
	// writeBand is about the bytes that a worker spells between its turns: few
	// enough for its cache, and enough to go round the writer's buffer.
	writeBand = 512 << 10
	// maxSpellers spell faster than any writer takes it. More would only wait.
	maxSpellers = 16
)

// Write writes the cells of r in reading order.
func Write(w *bufio.Writer, cells board.Cells, r board.Rect, spell Speller) error {
	width, height := int(r.Width()), int(r.Height())
	rows, ok := dense.Offered(cells, width, height)
	if !ok || r.MinX != 0 || r.MinY != 0 {
		return writePieces(w, sparsePieces(cellset.Shifted(cells, -r.MinX, -r.MinY), width, height), spell)
	}
	wordBytes := len(spell(nil, Piece{Words: []uint64{0}, Cells: 64}))
	bandRows := writeBand / max(wordBytes, 1) / dense.Stride(width)
	if bandRows == 0 || bandRows >= height {
		return writePieces(w, densePieces(rows, 0, height), spell)
	}
	if err := w.Flush(); err != nil {
		return err
	}
	return writeBands(w, rows, bandRows, spell)
}

func writePieces(w io.Writer, pieces iter.Seq[Piece], spell Speller) error {
	var out []byte
	for p := range pieces {
		out = spell(out[:0], p)
		if _, err := w.Write(out); err != nil {
			return err
		}
	}
	return nil
}

// writeBands deals the bands round a ring of workers, in which the turn to write
// is passed on. A worker that stops closes its successor's turn, and so stops all.
func writeBands(w io.Writer, rows dense.Rows, bandRows int, spell Speller) (err error) {
	_, height := rows.Size()
	workers := min(pool.CPUs(), maxSpellers, (height+bandRows-1)/bandRows)
	turns := make([]chan struct{}, workers)
	for i := range turns {
		turns[i] = make(chan struct{}, 1)
	}
	turns[0] <- struct{}{}
	pool.Run(workers, func(worker int) {
		next := turns[(worker+1)%workers]
		defer close(next)
		var out []byte
		for top := worker * bandRows; top < height; top += workers * bandRows {
			out = out[:0]
			for p := range densePieces(rows, top, min(top+bandRows, height)) {
				out = spell(out, p)
			}
			if _, open := <-turns[worker]; !open {
				return
			}
			if _, err = w.Write(out); err != nil {
				return
			}
			next <- struct{}{}
		}
	})
	return err
}

// NPYMagic starts a NumPy file.
const NPYMagic = "\x93NUMPY"

// NPY returns the Speller of the values that follow WriteNPYHeader.
func NPY() Speller { return Letters(text.Alphabet{Dead: 0, Alive: 1}, "") }

// WriteNPYHeader starts a NumPy file of uint8 with two or more axes, of which x is the last.
func WriteNPYHeader(w *bufio.Writer, shape ...int64) {
	axes := make([]string, len(shape))
	for i, n := range shape {
		axes[i] = strconv.FormatInt(n, 10)
	}
	header := fmt.Sprintf("{'descr': '|u1', 'fortran_order': False, 'shape': (%s), }", strings.Join(axes, ", "))
	// The values start at a multiple of 64 bytes.
	const before = len(NPYMagic) + 2 + 2
	header += strings.Repeat(" ", -(before+len(header)+1)&63) + "\n"
	w.WriteString(NPYMagic + "\x01\x00")
	w.Write(binary.LittleEndian.AppendUint16(nil, uint16(len(header))))
	w.WriteString(header)
}
