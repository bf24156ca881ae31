package viewer

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"github.com/life-torus/life-torus/internal/format/text"
)

func (u *ui) draw() {
	width, height := u.screen.Size()
	f := u.frame
	for y := range height - statusRows {
		for x := range width {
			glyph, style := u.theme.character(f.pixel(x, 2*y), f.pixel(x, 2*y+1), f.zoom > 0)
			u.screen.Put(x, y, glyph, style)
		}
	}
	if u.help {
		u.drawHelp(width, height)
	}
	u.drawLine(height-2, f.status(), "", u.theme.bar)
	u.screen.HideCursor()
	switch {
	case u.prompt != nil:
		u.drawPrompt(width, height)
	case f.notice != "":
		u.drawNotice(width, height)
	case f.mode == paused:
		u.drawLine(height-1, u.title(), "Space plays  ? keys  q quits", tcell.StyleDefault)
	default:
		u.drawLine(height-1, u.title(), "Space pauses  ? keys  q quits", tcell.StyleDefault)
	}
	u.screen.Show()
}

// drawLine fills a row with left, and with right as far as there is room. All
// text from outside the program passes through here, and is cleaned.
func (u *ui) drawLine(y int, left, right string, style tcell.Style) {
	if y < 0 {
		return
	}
	width, _ := u.screen.Size()
	left = " " + text.Clean(left)
	spare := width - uniseg.StringWidth(left)
	if len(right)+3 > spare && right != "" {
		right = "? keys"
	}
	if len(right)+3 > spare {
		right = ""
	}
	u.screen.PutStrStyled(0, y, fmt.Sprintf("%s%*s ", left, max(spare-1, 0), right), style)
}

// drawPrompt keeps the end of a long answer in sight.
func (u *ui) drawPrompt(width, height int) {
	line := []rune(text.Clean(u.prompt.question + string(u.prompt.typed)))
	line = line[max(len(line)-width, 0):]
	for len(line) > 0 && uniseg.StringWidth(string(line))+2 > width {
		line = line[1:]
	}
	u.drawLine(height-1, string(line), "", tcell.StyleDefault)
	u.screen.ShowCursor(1+uniseg.StringWidth(string(line)), height-1)
}

// drawNotice takes as many rows as the notice needs, and moves the status line up.
func (u *ui) drawNotice(width, height int) {
	var lines []string
	for _, word := range strings.Fields(text.Clean(u.frame.notice)) {
		if last := len(lines) - 1; last >= 0 && uniseg.StringWidth(lines[last]+word)+2 <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	u.drawLine(height-len(lines)-1, u.frame.status(), "", u.theme.bar)
	for i, line := range lines {
		u.drawLine(height-len(lines)+i, line, "", tcell.StyleDefault.Bold(true))
	}
}

func (u *ui) drawHelp(width, height int) {
	const keyWidth, textWidth = 16, 24
	rows := append(append([][2]string{{}}, Keys[:]...), [2]string{})
	left, top := max((width-keyWidth-textWidth-4)/2, 0), max((height-statusRows-len(rows))/2, 0)
	for i, row := range rows {
		u.screen.PutStrStyled(left, top+i, fmt.Sprintf("  %-*s%-*s  ", keyWidth, row[0], textWidth, row[1]), u.theme.bar)
	}
}

// title says what is being played, and where the camera is.
func (u *ui) title() string {
	opts := u.player.opts
	name := cmp.Or(opts.Pattern.Name, filepath.Base(cmp.Or(opts.Path, "soup")))
	return fmt.Sprintf("%.24s  %s  %s  at %d,%d", name, opts.Pattern.Rule, opts.Pattern.Board, u.frame.x.centre, u.frame.y.centre)
}
