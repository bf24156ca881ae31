package codec

import (
	"bufio"
	"bytes"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/format/layout"
)

// A matrix or a picture has no header that names its format, so a few boards look
// like something else in the style that their input had:
//
//	1 1    a matrix of 2x2 cells, or a list on a board of 1x1?
//	0 0
//
//	* *    three cells wide, or two with a blank between them?
//
// The writers try such a board in its own style first, and then in plainer ones.

// maxTrialCells is the largest board that is written and read back on trial.
const maxTrialCells = 1 << 20

// writeReadably writes p in the first of styles from which Read gets its cells
// back, on that kind of board. The last is not tried, and must always do.
func writeReadably(w *bufio.Writer, p *Pattern, kind board.Kind, styles ...layout.Style) error {
	r := frame(p)
	for _, style := range styles[:len(styles)-1] {
		if readsBack(p.Cells, r, kind, style) {
			return style.Write(w, p.Cells, r)
		}
	}
	return styles[len(styles)-1].Write(w, p.Cells, r)
}

func readsBack(cells board.Cells, r board.Rect, kind board.Kind, style layout.Style) bool {
	if r.Width()*r.Height() > maxTrialCells {
		return false
	}
	var trial bytes.Buffer
	w := bufio.NewWriter(&trial)
	if style.Write(w, cells, r) != nil || w.Flush() != nil {
		return false
	}
	want := board.Board{Kind: kind}
	if want.Bounded() {
		want.Width, want.Height = r.Width(), r.Height()
	}
	got, err := Read(&trial, Options{})
	return err == nil && got.Pattern.Board == want &&
		cellset.Equal(got.Pattern.Cells, cellset.Shifted(cells, -r.MinX, -r.MinY))
}
