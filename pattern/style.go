package pattern

import (
	"bufio"
	"strconv"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/raster"
	"github.com/life-torus/life-torus/internal/format/text"
)

// style is a Layout taken apart. A file in that style, with two rows of two cells, is
//
//	Size  Open  cell Separator cell  Between  cell Separator cell  Close
type style struct {
	Format      Format
	Dead, Alive string

	Size                 string `json:",omitempty"` // with widthField and heightField for the numbers
	Separator            string `json:",omitempty"`
	Open, Between, Close string `json:",omitempty"`

	// A data frame's labels count the columns, on a line above them, and the rows.
	ColumnLabels, RowLabels bool `json:",omitempty"`
	FirstLabel              int  `json:",omitempty"`
}

const (
	widthField  = "{width}"
	heightField = "{height}"
	usualSize   = heightField + " " + widthField + "\n"
)

var jsonStyle = style{
	Format: Matrix, Dead: "0", Alive: "1", Separator: ", ", Open: "[[", Between: "],\n [", Close: "]]\n",
}

func usualStyle(f Format) style {
	switch f {
	case Marks:
		return style{Format: f, Dead: ".", Alive: "#", Between: "\n", Close: "\n"}
	case PGM:
		return pgmStyle(usualWhite)
	}
	return style{Format: f, Dead: "0", Alive: "1", Separator: " ", Between: "\n", Close: "\n"}
}

// write writes the cells of r.
func (s style) write(w *bufio.Writer, cells board.Cells, r board.Rect) error {
	size := s.Size
	if size != "" && r.Width() != r.Height() && !strings.Contains(size, widthField) {
		size = usualSize // one number will no longer do
	}
	size = strings.ReplaceAll(size, widthField, strconv.FormatInt(r.Width(), 10))
	w.WriteString(strings.ReplaceAll(size, heightField, strconv.FormatInt(r.Height(), 10)))
	if s.ColumnLabels {
		if err := s.writeColumnLabels(w, int(r.Width())); err != nil {
			return err
		}
	}
	spellCells, lastRow := s.cellSpeller(), int(r.Height())-1
	w.WriteString(s.Open)
	return raster.Write(w, cells, r, func(out []byte, p raster.Piece) []byte {
		if p.X == 0 && s.RowLabels {
			out = strconv.AppendInt(out, int64(s.FirstLabel+p.Y), 10)
			out = append(out, s.Separator...)
		}
		out = spellCells(out, p)
		switch {
		case !p.Last:
			return out
		case p.Y == lastRow:
			return append(out[:len(out)-len(s.Separator)], s.Close...)
		}
		return append(out[:len(out)-len(s.Separator)], s.Between...)
	})
}

func (s style) writeColumnLabels(w *bufio.Writer, width int) error {
	for x := range width {
		if x > 0 || s.RowLabels {
			w.WriteString(s.Separator)
		}
		if _, err := w.WriteString(strconv.Itoa(s.FirstLabel + x)); err != nil {
			return err
		}
	}
	return w.WriteByte('\n')
}

// cellSpeller returns the Speller that puts the separator after every cell.
func (s style) cellSpeller() raster.Speller {
	spellings := [2]string{s.Dead + s.Separator, s.Alive + s.Separator}
	if len(spellings[0]) == 1 && len(spellings[1]) == 1 && (spellings[0][0]^spellings[1][0])%2 == 1 {
		return raster.Letters(text.Alphabet{Dead: spellings[0][0], Alive: spellings[1][0]}, "")
	}
	var fours [16]string // the spelling of each four cells
	for i := range fours {
		fours[i] = spellings[i&1] + spellings[i>>1&1] + spellings[i>>2&1] + spellings[i>>3]
	}
	return func(out []byte, p raster.Piece) []byte {
		x := 0
		for ; x+4 <= p.Cells; x += 4 {
			out = append(out, fours[p.Words[x/64]>>(x%64)&15]...)
		}
		for ; x < p.Cells; x++ {
			out = append(out, spellings[p.Words[x/64]>>(x%64)&1]...)
		}
		return out
	}
}

// tooLargeInStyle is codec.tooLarge for a format that follows a Layout.
func tooLargeInStyle(f Format) func(*Pattern) string {
	return func(p *Pattern) string {
		s := p.Layout.style(f)
		return tooManyCells(p, maxFileBytes/float64(max(len(s.Dead)+len(s.Separator), 1)))
	}
}
