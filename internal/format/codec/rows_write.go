package codec

import (
	"bufio"
	"cmp"
	"math/bits"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/contents"
)

// A matrix or a picture has no header that names its format, so a few boards would
// look like something else in the style that their input had. They get a plainer one.
//
//	1 1    a matrix of 2x2 cells, or a list on a board of 1x1?
//	0 0
//
//	* *    three cells wide, or two with a blank between them?

func writeMatrix(w *bufio.Writer, p *Pattern) error {
	style, r := contents.ParseStyle(p.Layout, "matrix"), frame(p)
	// Two rows or columns could be the numbers of a grid, a list or a size.
	isNarrow := min(r.Width(), r.Height()) <= 2 && style.Open == ""
	if isNarrow && p.Rule.States() > 2 {
		style = contents.JSON
	} else if isNarrow && !isClearMatrix(style, p.Cells, r) {
		separator := cmp.Or(style.Separator, " ")
		style = contents.UsualStyle("matrix")
		style.Separator = separator
		if !isClearMatrix(style, p.Cells, r) {
			style.Dead = "False"
			style.Alive = "True"
		}
	}
	return style.Write(w, p.Cells, r)
}

// isClearMatrix reports whether a narrow or low matrix in that style can be nothing else.
func isClearMatrix(s contents.Style, cells board.Cells, r board.Rect) bool {
	width, height := r.Width(), r.Height()
	liveAtTop := func(columns, rows int64) (n int64) {
		for batch := range cells.Words(board.Rect{MinX: r.MinX, MinY: r.MinY, MaxX: r.MinX + columns, MaxY: r.MinY + rows}) {
			for _, word := range batch {
				n += int64(bits.OnesCount64(word.Bits))
			}
		}
		return n
	}
	inWords := strings.ContainsAny(s.Alive, "uU")
	switch {
	case width == 1 && strings.Contains(s.Alive, ","): // no semicolon shows that it is a decimal comma
		return false
	case width == 1 && (s.Dead == "0") != (s.Alive == "1"): // a lone digit would start a grid
		return false
	case s.ColumnLabels:
		hasCorner := s.RowLabels && strings.ContainsAny(s.Separator, ",;")
		return hasCorner || width >= int64(enoughLabels+s.FirstLabel)
	case s.RowLabels:
		return height >= enoughLabels && width > 1
	case s.Size != "" && width > 2:
		return true
	case s.Size != "":
		onTwoLines := strings.Count(s.Size, "\n") == 2
		isPair := !onTwoLines && (width != height || strings.Contains(s.Size, contents.WidthField))
		if width == 2 {
			return !isPair || s.Separator == ""
		}
		return isPair
	case s.Separator == "" || width == 1: // two lines of digits start a grid, unless a 0 starts one
		return s.Alive != "1" || height > 2 || liveAtTop(1, height) < height
	}
	isList := width == 2 && liveAtTop(2, 1) == 2 && cells.Population().Int64() == 2
	return !isList || inWords
}

func writeMarks(w *bufio.Writer, p *Pattern) error {
	style, r := contents.ParseStyle(p.Layout, "marks"), frame(p)
	if !p.Board.Bounded() {
		style.Size = ""
	} else if !impliesTorus(style) {
		style.Size = cmp.Or(style.Size, contents.UsualSize)
	}
	population := p.Cells.Population().Int64()
	isFull := population == r.Width()*r.Height() // so it shows no mark for dead cells
	var plain bool
	switch {
	case population == 0:
		plain = marksKind(p) == board.Torus && style.Dead != " " && style.Dead != "o"
	case isFull && impliesTorus(style):
		plain = style.Size != "" && showsItsBlanks(style, p.Cells, r)
	default:
		plain = !isFull && style.Dead != " " || showsItsBlanks(style, p.Cells, r)
	}
	if !plain {
		style.Dead = "."
		if marksKind(p) == board.Torus {
			style.Size = contents.UsualSize
		}
		if isFull && !showsItsBlanks(style, p.Cells, r) {
			style.Separator = ""
		}
	}
	return style.Write(w, p.Cells, r)
}

// mostBlankCells is the largest picture that is written without a mark for dead cells.
const mostBlankCells = 1 << 20

// showsItsBlanks reports whether the top rows of a picture without a mark for dead cells
// make plain which of its blanks are cells.
func showsItsBlanks(s contents.Style, cells board.Cells, r board.Rect) bool {
	width, height := r.Width(), r.Height()
	if width*height > mostBlankCells {
		return false
	}
	top := r
	top.MaxY = r.MinY + min(height, sampleLines, max(sampleBytes/(2*width), 3))
	var parities [2]bool
	var neighbours, gap, indented bool // whether a row has two live cells, has dead ones between them, starts apart
	lastX, lastY, indent := int64(0), -board.Limit, -board.Limit
	for batch := range cells.Words(top) {
		for _, word := range batch {
			for rest := word.Bits; rest != 0; rest &= rest - 1 {
				x := word.X + int64(bits.TrailingZeros64(rest))
				parities[x&1] = true
				if word.Y == lastY {
					neighbours = true
					gap = gap || x > lastX+1
				} else {
					indented = indented || indent != -board.Limit && x != indent
					indent = x
				}
				lastX, lastY = x, word.Y
			}
		}
	}
	isPair := width != height && !strings.Contains(s.Size, contents.WidthField) ||
		strings.Contains(s.Size, contents.WidthField) && strings.Count(s.Size, "\n") == 1
	isFull := cells.Population().Int64() == width*height
	switch mixed := parities[0] && parities[1]; {
	case s.Size != "" && !isPair && strings.EqualFold(s.Alive, "X") && (!isFull || s.Separator != ""):
		return false // it would start as a grid does
	case s.Separator != "" && width > 1:
		return neighbours && (s.Size == "" || 2*width-1 != height)
	case s.Size != "" || isFull:
		return true
	case top == r:
		return mixed || !gap
	default:
		return mixed && (gap || indented)
	}
}
