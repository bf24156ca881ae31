package session

import (
	"bufio"
	"bytes"

	"github.com/life-torus/life-torus/board"
)

// window is the part of the board that is shown.
type window struct {
	top, left int64
	rows      int
	// Each of these is a line with its '\n'.
	empty, border, line []byte
}

func newWindow(rows, columns int) window {
	line := func(c byte) []byte { return append(bytes.Repeat([]byte{c}, columns), '\n') }
	return window{top: 1, left: 1, rows: rows, empty: line('.'), border: line('='), line: line('.')}
}

// print leaves a failed write for out's Flush to report.
func (w *window) print(out *bufio.Writer, cells board.Cells) {
	r := board.Rect{MinX: w.left, MinY: w.top, MaxX: w.left + int64(len(w.line)-1), MaxY: w.top + int64(w.rows)}
	row := r.MinY // the one that w.line holds
	printUpTo := func(y int64) {
		for ; row < y; row++ {
			out.Write(w.line)
			copy(w.line, w.empty)
		}
	}
	for x, y := range board.Points(cells, r.Intersect(board.Everywhere())) {
		printUpTo(y)
		w.line[x-r.MinX] = '0'
	}
	printUpTo(r.MaxY)
	out.Write(w.border)
}
