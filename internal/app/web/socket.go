package web

import (
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/life-torus/life-torus/internal/app/player"
)

// mostPending is how many of a tab's commands may await their outcome before its
// socket is no longer read.
const mostPending = 64

// statusFull closes a socket for which there is no room. A page can read such a
// status, and not that of a refused handshake.
const statusFull = websocket.StatusTryAgainLater

// outcome answers a command.
type outcome struct {
	ID       int64  `json:"id"`
	Error    string `json:"error,omitempty"`
	Revision int64  `json:"revision"` // frames from this one on show what it did
}

// tab is one page's socket.
type tab struct {
	conn     *websocket.Conn
	player   *player.Player
	watcher  *player.Watcher
	pending  chan struct{} // holds one for each command whose outcome is not yet written
	outcomes chan outcome
	frames   frameEncoder
}

func (s *Server) connect(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer conn.CloseNow() //nolint:errcheck // nobody is left to tell
	select {
	case s.tabs <- struct{}{}:
		defer func() { <-s.tabs }()
	default:
		_ = conn.Close(statusFull, "too many tabs")
		return
	}
	conn.SetReadLimit(maxMessage)
	t := &tab{
		conn: conn, frames: frameEncoder{firstName: s.name}, player: s.player, watcher: s.player.Watch(),
		pending: make(chan struct{}, mostPending), outcomes: make(chan outcome, mostPending),
	}
	defer t.watcher.Close()

	// A read or write that its context ends would close the socket without a word.
	connected, disconnect := context.WithCancel(context.WithoutCancel(r.Context()))
	for _, direction := range []func(context.Context){t.read, t.write} {
		go func() {
			defer disconnect()
			direction(connected)
		}()
	}
	select {
	case <-connected.Done():
	case <-r.Context().Done():
		_ = conn.Close(websocket.StatusGoingAway, "stopped")
	}
	disconnect()
}

// read passes messages on to the player, until the socket fails.
func (t *tab) read(ctx context.Context) {
	for {
		_, data, err := t.conn.Read(ctx)
		if err != nil {
			return
		}
		m, err := decode(data)
		if err == nil && m.Type == "ask" {
			t.watcher.Ask()
			continue
		}
		select {
		case t.pending <- struct{}{}:
		case <-ctx.Done():
			return
		}
		done := func(err error) {
			o := outcome{ID: m.ID, Revision: t.player.Revision()}
			if err != nil {
				o.Error = err.Error()
			}
			t.outcomes <- o
		}
		var command player.Command
		if err == nil {
			command, err = m.command(t.watcher)
		}
		if err != nil {
			done(err)
			continue
		}
		t.player.Send(command, done)
	}
}

// write sends outcomes and frames, until the socket fails.
func (t *tab) write(ctx context.Context) {
	for {
		var err error
		select {
		case <-ctx.Done():
			return
		case o := <-t.outcomes:
			<-t.pending
			err = wsjson.Write(ctx, t.conn, o)
		case f := <-t.watcher.Frames:
			err = t.conn.Write(ctx, websocket.MessageBinary, t.frames.encode(f, time.Now()))
		}
		if err != nil {
			return
		}
	}
}
