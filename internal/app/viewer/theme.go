package viewer

import (
	"github.com/gdamore/tcell/v2"

	"github.com/life-torus/life-torus/internal/format/render"
)

// theme turns two pixels, one above the other, into a character.
type theme struct {
	// colours has one for each level and offBoard. It is nil under NO_COLOR,
	// and on terminals with too few colours for shades.
	colours []tcell.Color
	bar     tcell.Style // of the status line and the help
}

// ramp256 follows render.Dark through xterm's palette, where the nearest
// colour to each shade would stray into grey.
var ramp256 = [...]int{233, 17, 17, 18, 25, 25, 31, 32, 38, 37, 43, 79, 115, 151, 187, 229}

func newTheme(screen tcell.Screen) *theme {
	fallbacks := map[rune]string{'▀': `"`, '▄': ",", '█': "#", '░': ":", '▒': "+", '▓': "%", '·': "."}
	for r, ascii := range fallbacks {
		screen.RegisterRuneFallback(r, ascii)
	}
	t := &theme{bar: tcell.StyleDefault.Reverse(true)}
	if screen.Colors() < 256 { // 0 under NO_COLOR
		return t
	}
	for level := range uint8(render.Levels) {
		colour := tcell.FromImageColor(render.Dark.At(level))
		if screen.Colors() == 256 {
			const top = render.Levels - 1
			stop := (int(level)*(len(ramp256)-1) + top - 1) / top // rounded up, so that only 0 is black
			colour = tcell.PaletteColor(ramp256[stop])
		}
		t.colours = append(t.colours, colour)
	}
	t.colours = append(t.colours, tcell.Color236)
	t.bar = tcell.StyleDefault.Background(tcell.Color24).Foreground(tcell.Color231)
	return t
}

// character draws live pixels as ink wherever it can, so that a board copied
// from the screen as text is still the board.
func (t *theme) character(top, bottom uint8, shaded bool) (string, tcell.Style) {
	if top != bottom { // where the board's edge halves a character, the board gets all of it
		top, bottom = top%offBoard, bottom%offBoard
	}
	if t.colours == nil {
		return plainCharacter(top, bottom, shaded), tcell.StyleDefault
	}
	glyph, ink, paper := "▀", top, bottom
	switch {
	case top == bottom && (top == 0 || top == offBoard):
		glyph, ink = " ", render.Levels-1 // the ink of live cells, which saves changes of colour
	case top == bottom:
		glyph, paper = "█", 0
	case top == 0:
		glyph, ink, paper = "▄", bottom, top
	}
	return glyph, tcell.StyleDefault.Foreground(t.colours[ink]).Background(t.colours[paper])
}

func plainCharacter(top, bottom uint8, shaded bool) string {
	switch {
	case top == offBoard:
		return "·"
	case top == 0 && bottom == 0:
		return " "
	case shaded:
		shades := [...]string{"░", "░", "░", "▒", "▒", "▓", "▓", "█"}
		return shades[int(max(top, bottom))*len(shades)/render.Levels]
	case bottom == 0:
		return "▀"
	case top == 0:
		return "▄"
	}
	return "█"
}
