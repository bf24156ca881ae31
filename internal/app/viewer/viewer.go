// Package viewer plays a pattern in a terminal.
//
// Two goroutines share the work, so that neither a slow engine nor a slow
// connection holds up the other. The player owns the World and the camera; the
// ui owns the screen. Each key becomes an order, which interrupts the player's
// step; the player answers with a frame, and the ui draws the latest.
//
//	keys -> ui --orders--> player -> World
//	screen <- ui <--frames-- player
package viewer

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/gdamore/tcell/v2"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/pattern"
)

// Options say what to play.
type Options struct {
	Pattern *pattern.Pattern // kept, to restart from
	Engine  life.Options
	Path    string         // of the input, if it was a file
	Format  pattern.Format // to save in when a name's extension says nothing
	Play    bool           // start playing at once
}

// Run shows the pattern on the process's terminal until the user quits or ctx
// is cancelled, and leaves the terminal as it found it.
func Run(ctx context.Context, opts Options) error {
	p, err := newPlayer(opts)
	if err != nil {
		return err
	}
	// Left to the runtime, SIGQUIT would end the program with the terminal still raw.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGQUIT)
	defer stop()

	tcell.SetEncodingFallback(tcell.EncodingFallbackASCII)
	screen, err := tcell.NewScreen()
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		return fmt.Errorf("cannot draw on this terminal (TERM=%s): %w", os.Getenv("TERM"), err)
	}
	return show(ctx, screen, p)
}

// show runs the ui and the player, and finishes the screen.
func show(ctx context.Context, screen tcell.Screen, p *player) error {
	u := newUI(screen, p)
	ended := make(chan struct{})
	var playerErr error
	go func() {
		defer close(ended)
		defer func() {
			// A panic here would not run the ui's deferred calls.
			if r := recover(); r != nil {
				playerErr = fmt.Errorf("internal error: %v\n%s", r, debug.Stack())
			}
		}()
		playerErr = p.run(ctx)
	}()
	err := u.run(ctx, ended)
	// The terminal is back by now, so a second signal can end a long wait for a save.
	p.orders.close()
	<-ended
	return errors.Join(err, playerErr)
}
