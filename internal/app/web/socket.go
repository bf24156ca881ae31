package web

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/life-torus/life-torus/internal/app/player"
)

// mostPending is how many of a tab's commands may await their outcome before its
// socket is no longer read. A long stroke may wait for a slow replay.
const mostPending = 4096

// statusFull closes a socket for which there is no room. A page can read such a
// status, and not that of a refused handshake.
const statusFull = websocket.StatusTryAgainLater

// outcome answers a command.
type outcome struct {
	ID       int64  `json:"id"`
	Error    string `json:"error,omitempty"`
	Text     string `json:"text,omitempty"` // that it copied
	Revision int64  `json:"revision"`       // frames from this one on show what it did
}

// received has the last command of each page. After a dropped connection a page sends
// again those that were not answered, and each must be carried out only once.
type received struct {
	mu    sync.Mutex
	last  map[string]int64 // by page
	pages []string         // the oldest first
}

// isNew notes a command, and reports whether it has not been seen before. The caller holds mu.
func (r *received) isNew(page string, id int64) bool {
	const mostPages = 1024
	if page == "" { // nothing tells its connections from others
		return true
	}
	last, known := r.last[page]
	if known && id <= last {
		return false
	}
	if !known {
		r.pages = append(r.pages, page)
	}
	if len(r.pages) > mostPages {
		delete(r.last, r.pages[0])
		r.pages = r.pages[1:]
	}
	r.last[page] = id
	return true
}

// tab is one page's socket.
type tab struct {
	server   *Server
	page     string // names the page, through all its connections
	conn     *websocket.Conn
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
		server: s, page: shorten(r.URL.Query().Get("page")),
		conn: conn, frames: frameEncoder{firstName: s.name}, watcher: s.player.Watch(),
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
		if err == nil && m.Type == "cancel" {
			t.server.player.CancelEdits()
			continue
		}
		select {
		case t.pending <- struct{}{}:
		case <-ctx.Done():
			return
		}
		t.pass(&m, err)
	}
}

// pass sends a message's command to the player, unless the message is in error.
func (t *tab) pass(m *message, err error) {
	s, o := t.server, outcome{ID: m.ID}
	done := func(err error) {
		o.Revision = s.player.Revision()
		if err != nil {
			o.Error = err.Error()
		}
		t.outcomes <- o
	}
	var command player.Command
	if err == nil {
		command, err = m.command(t.watcher, &o.Text)
	}
	if err != nil {
		done(err)
		return
	}
	s.received.mu.Lock()
	defer s.received.mu.Unlock()
	if !s.received.isNew(t.page, m.ID) {
		command = player.Nothing{}
	}
	switch command.(type) {
	case player.Open, player.Empty:
		s.opening.overtake(nil)
	}
	s.player.Send(command, done)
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
