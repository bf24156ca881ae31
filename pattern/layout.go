package pattern

import (
	"encoding/json"
	"path/filepath"
	"strconv"
	"strings"
)

// Layout is how a file in a format with many spellings (Matrix, Marks, PGM) was
// spelled: its marks, separators and size line. Read sets it and Write follows it,
// so that a result looks like its input. It may be stored, but its content is no
// promise. The zero value is each format's usual spelling.
type Layout string

// For returns the layout for a file of that name: l, unless the extension asks
// for a Matrix with commas (.csv), tabs (.tsv) or brackets (.json) and l is not one.
func (l Layout) For(path string) Layout {
	old := l.style(Matrix)
	separated := func(by string) bool { return old.Open == "" && strings.ContainsAny(old.Separator, by) }
	wanted := usualStyle(Matrix)
	switch filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz")) {
	case ".csv":
		if separated(",;") {
			return l
		}
		wanted.Separator = ","
	case ".tsv":
		if separated("\t") {
			return l
		}
		wanted.Separator = "\t"
	case ".json":
		if strings.Count(old.Open, "[") == 2 && strings.Contains(old.Separator, ",") {
			return l
		}
		wanted = jsonStyle
	default:
		return l
	}
	return wanted.layout()
}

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
	ColumnLabels, RowLabels bool  `json:",omitempty"`
	FirstLabel              int64 `json:",omitempty"`
}

const (
	widthField  = "{width}"
	heightField = "{height}"
)

var jsonStyle = style{
	Format: Matrix, Dead: "0", Alive: "1", Separator: ", ", Open: "[[", Between: "],\n [", Close: "]]\n",
}

func usualStyle(f Format) style {
	s := style{Format: f, Between: "\n", Close: "\n"}
	switch f {
	case Marks:
		s.Dead, s.Alive = ".", "#"
		s.Size = heightField + " " + widthField + "\n"
	case PGM:
		s = rawPGMStyle(255)
	default:
		s.Dead, s.Alive = "0", "1"
		s.Separator = " "
	}
	return s
}

// style returns how to spell a file in format f.
func (l Layout) style(f Format) style {
	var s style
	if l == "" || json.Unmarshal([]byte(l), &s) != nil || s.Format != f {
		return usualStyle(f)
	}
	return s
}

func (s style) layout() Layout {
	if s == usualStyle(s.Format) {
		return ""
	}
	spelled, _ := json.Marshal(s) // it holds only strings and numbers
	return Layout(spelled)
}

// sizeLine returns s.Size with its numbers filled in.
func (s style) sizeLine(width, height int64) string {
	line := strings.ReplaceAll(s.Size, widthField, strconv.FormatInt(width, 10))
	return strings.ReplaceAll(line, heightField, strconv.FormatInt(height, 10))
}

// rawPGMStyle is that of a P5 image whose live cells are white.
func rawPGMStyle(white int64) style {
	return style{Format: PGM, Size: "P5\n" + widthField + " " + heightField + "\n", Alive: strconv.FormatInt(white, 10)}
}
