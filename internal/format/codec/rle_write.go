package codec

import (
	"bufio"
	"fmt"
	"math/bits"
	"strconv"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/format/collect"
	"github.com/life-torus/life-torus/internal/rules/automaton"
)

// rleWidth is the longest line of runs. Comments are written whole.
const rleWidth = 70

func writeRLE(w *bufio.Writer, p *Pattern) error {
	r := cellset.Extent(p.Cells)
	writeRLEHeader(w, p, r)
	runs := runWriter{out: w, left: r.MinX, x: r.MinX, y: r.MinY}
	if p.Rule.States() > 2 {
		runs.writeStates(p.Cells, r)
	} else {
		runs.writeLive(p.Cells, r)
	}
	runs.put(1, '!')
	runs.endLine()
	if needsTable(p.Rule) {
		w.WriteString("\n" + automaton.Of(p.Rule).Text)
	}
	return runs.err
}

func writeRLEHeader(w *bufio.Writer, p *Pattern, r board.Rect) {
	// Golly looks for #CXRLE only at the very top.
	originX, originY := gollyOrigin(p.Board)
	extension := fmt.Sprintf("#CXRLE Pos=%d,%d", r.MinX+originX, r.MinY+originY)
	if p.Generation != 0 {
		generation := fmt.Sprintf(" Gen=%d", p.Generation)
		if len(extension)+len(generation) > rleWidth {
			extension += "\n#CXRLE"
		}
		extension += generation
	}
	w.WriteString(extension + "\n")
	writeLabelled(w, "#N ", p.Name)
	writeLabelled(w, "#O ", p.Author)
	writeComments(w, p, "#C ")
	fmt.Fprintf(w, "x = %d, y = %d, rule = %s\n", r.Width(), r.Height(), ruleWithSuffix(p))
}

// runWriter turns words, in reading order, into lines of runs.
type runWriter struct {
	out  *bufio.Writer
	err  error
	line [128]byte
	used int

	left  int64 // where rows start
	x, y  int64 // the first cell not yet written
	alive bool  // whether a live run is open, from x to end
	end   int64
}

func (w *runWriter) writeLive(cells board.Cells, r board.Rect) {
	for batch := range cells.Words(r) {
		for _, word := range batch {
			w.word(word)
		}
		if w.err != nil {
			return
		}
	}
	w.endAlive()
}

func (w *runWriter) writeStates(cells board.Cells, r board.Rect) {
	var open collect.Run
	var openState uint8
	for word := range cellset.StateWords(cells, r) {
		for rest := word.Bits; rest != 0; {
			i := bits.TrailingZeros64(rest)
			state, n := word.Run(i)
			rest &= ^uint64(0) << (i + n)
			x := word.X + int64(i)
			if state != openState || word.Y != open.Y || x != open.X+open.N {
				w.putState(open, openState)
				open = collect.Run{X: x, Y: word.Y}
				openState = state
			}
			open.N += int64(n)
		}
		if w.err != nil {
			return
		}
	}
	w.putState(open, openState)
}

// putState writes a run, and the gap before it.
func (w *runWriter) putState(r collect.Run, state uint8) {
	if r.N == 0 {
		return
	}
	if r.Y != w.y {
		w.put(r.Y-w.y, '$')
		w.x = w.left
		w.y = r.Y
	}
	w.put(r.X-w.x, '.')
	if letter := 'A' + (state-1)%stateLetters; state <= stateLetters {
		w.put(r.N, letter)
	} else {
		w.put(r.N, 'o'+(state-1)/stateLetters, letter)
	}
	w.x = r.X + r.N
}

func (w *runWriter) word(word board.Word) {
	if word.Y != w.y || word.X != w.end {
		w.endAlive()
	}
	if word.Y != w.y {
		w.put(word.Y-w.y, '$')
		w.x = w.left
		w.y = word.Y
	}
	// A run ends wherever a cell differs from the one to its left:
	//
	//	cells  ..ooo.o.
	//	edges  ..^..^^^
	edges, letter := word.Bits^word.Bits<<1, byte('b')
	if w.alive {
		edges ^= 1
		letter = 'o'
	}
	x, used := w.x, w.used
	for ; edges != 0; edges &= edges - 1 {
		edge := word.X + int64(bits.TrailingZeros64(edges))
		if n := edge - x; uint64(n-1) < 9 && used <= rleWidth-2 {
			// The count is written in any case, and overwritten if it is 1.
			w.line[used&127] = '0' + byte(n)
			used += int(uint64(1-n) >> 63)
			w.line[used&127] = letter
			used++
		} else {
			w.used = used
			w.put(n, letter)
			used = w.used
		}
		x = edge
		letter ^= 'b' ^ 'o'
	}
	w.x = x
	w.used = used
	w.alive = letter == 'o'
	w.end = word.X + 64
}

func (w *runWriter) endAlive() {
	if w.alive {
		w.put(w.end-w.x, 'o')
		w.x = w.end
		w.alive = false
	}
}

// put writes a run of any length, which is never split between lines.
func (w *runWriter) put(n int64, letters ...byte) {
	if n == 0 {
		return
	}
	line := w.line[:w.used] // which has room for any run past rleWidth
	if n > 9 {
		line = strconv.AppendInt(line, n, 10)
	} else if n > 1 {
		line = append(line, '0'+byte(n))
	}
	for _, letter := range letters { //nolint:staticcheck // appending all at once is a call, and slower
		line = append(line, letter)
	}
	if len(line) <= rleWidth {
		w.used = len(line)
		return
	}
	w.endLine()
	w.put(n, letters...)
}

func (w *runWriter) endLine() {
	w.line[w.used] = '\n'
	_, w.err = w.out.Write(w.line[:w.used+1]) // a bufio.Writer repeats its error
	w.used = 0
}
