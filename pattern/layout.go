package pattern

import (
	"encoding/json"
	"path/filepath"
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
