package viewer

import (
	"context"
	"fmt"

	"github.com/gdamore/tcell/v2"
)

// statusRows is the height of the two lines below the board.
const statusRows = 2

// ui turns the terminal's events into orders, and frames into characters.
type ui struct {
	screen tcell.Screen
	player *player
	theme  *theme
	frame  *frame // the latest
	help   bool
	prompt *prompt
	quit   bool
	err    error
}

func newUI(screen tcell.Screen, p *player) *ui {
	u := &ui{screen: screen, player: p, theme: newTheme(screen)}
	u.resize()
	p.orders.send(func(p *player) { p.fit(true) })
	return u
}

// run returns when the user quits, ctx is cancelled or the player has ended.
func (u *ui) run(ctx context.Context, ended <-chan struct{}) error {
	defer u.screen.Fini()
	events := make(chan tcell.Event, 64)
	go u.screen.ChannelEvents(events, nil)
	for !u.quit {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-ended:
			return context.Cause(ctx)
		case u.frame = <-u.player.frames:
		case event := <-events:
			// Most keys change nothing until the player answers, and drawing
			// in between would only delay that answer.
			if !u.handle(event) {
				continue
			}
		}
		// A slow connection is sent one drawing for all that happened during the last.
		for len(events) > 0 && !u.quit {
			u.handle(<-events)
		}
		if u.frame != nil && !u.quit {
			u.draw()
		}
	}
	return u.err
}

// handle reports whether the screen needs drawing even without a new frame.
func (u *ui) handle(event tcell.Event) bool {
	switch event := event.(type) {
	case *tcell.EventKey:
		help, prompt := u.help, u.prompt
		u.press(event)
		return u.help != help || u.prompt != nil || prompt != nil
	case *tcell.EventResize:
		u.resize()
	case *tcell.EventError:
		u.quit, u.err = true, fmt.Errorf("the terminal has gone: %w", event)
	}
	return false
}

func (u *ui) resize() {
	width, height := u.screen.Size()
	u.player.orders.send(func(p *player) {
		p.camera.x.pixels, p.camera.y.pixels = width, 2*max(height-statusRows, 0)
	})
}

// order passes on the user's wish, which also clears the last notice.
func (u *ui) order(do order) {
	u.player.orders.send(func(p *player) {
		p.notice, p.unsaved = "", nil
		do(p)
	})
}
