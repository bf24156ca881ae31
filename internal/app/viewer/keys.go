package viewer

import (
	"github.com/gdamore/tcell/v2"
)

// Keys lists the keys and what they do, for help.
var Keys = [...][2]string{
	{"Space", "play or pause"},
	{"n or Enter", "step one generation"},
	{"+ and -", "faster and slower"},
	{"m", "the engine's full speed"},
	{"g", "go to a generation"},
	{"r", "restart"},
	{"arrows or hjkl", "pan; farther with Shift"},
	{"i and o", "zoom in and out"},
	{"f", "fit the live cells"},
	{"b", "fit the whole board"},
	{"s", "save this generation"},
	{"?", "show the keys"},
	{"q", "quit"},
}

func (u *ui) press(key *tcell.EventKey) {
	switch {
	case key.Key() == tcell.KeyCtrlC:
		u.quit = true
	case key.Key() == tcell.KeyCtrlZ:
		if u.err = suspend(u.screen); u.err != nil {
			u.quit = true
		}
		u.resize()
	case key.Key() == tcell.KeyCtrlL:
		u.screen.Sync()
	case u.prompt != nil:
		u.edit(key)
	default:
		u.command(letter(key))
	}
}

// letter returns the character that a key stands for, or 0.
func letter(key *tcell.EventKey) rune {
	choose := func(plain, shifted rune) rune {
		if key.Modifiers()&tcell.ModShift != 0 {
			return shifted
		}
		return plain
	}
	switch key.Key() {
	case tcell.KeyRune:
		return key.Rune()
	case tcell.KeyEnter:
		return 'n'
	case tcell.KeyLeft:
		return choose('h', 'H')
	case tcell.KeyDown:
		return choose('j', 'J')
	case tcell.KeyUp:
		return choose('k', 'K')
	case tcell.KeyRight:
		return choose('l', 'L')
	}
	return 0
}

// command obeys a key. Any key also closes the help.
func (u *ui) command(key rune) {
	u.help = key == '?' && !u.help
	switch key {
	case 'q', 'Q':
		u.quit = true
	case 'g':
		u.askGeneration()
	case 's':
		u.askFileName()
	default:
		u.order(func(p *player) { p.obey(key) })
	}
}

func (p *player) obey(key rune) {
	c := &p.camera
	far := 1
	if 'A' <= key && key <= 'Z' {
		far = 4
	}
	switch key {
	case ' ':
		p.toggle()
	case 'n':
		p.stepOnce()
	case '+', '=':
		p.pace.faster()
	case '-', '_':
		p.pace.slower()
	case 'm':
		p.pace.set(fullSpeed)
	case 'r':
		p.restart()
	case 'h', 'H':
		c.x.pan(c.zoom, -far)
	case 'l', 'L':
		c.x.pan(c.zoom, far)
	case 'k', 'K':
		c.y.pan(c.zoom, -far)
	case 'j', 'J':
		c.y.pan(c.zoom, far)
	case 'i':
		c.zoomIn()
	case 'o':
		c.zoomOut()
	case 'f':
		p.fit(false)
	case 'b':
		p.fit(true)
	}
}
