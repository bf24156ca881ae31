package player

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/pattern"
)

// Mode is what the player is doing.
type Mode string

// The modes.
const (
	Paused  Mode = "paused"
	Playing Mode = "playing"
	Seeking Mode = "seeking" // on the way to a generation
)

// ErrStopped is the answer to a command that comes after the player has ended.
var ErrStopped = errors.New("the player has stopped")

// Options say what to play.
type Options struct {
	Pattern *pattern.Pattern // kept, to restart from
	Engine  life.Options
	Play    bool // start playing at once
}

// Player steps a World and carries out commands. Its methods may be called from
// any goroutine.
type Player struct {
	queue    queue
	watchers watchers
	revision atomic.Int64 // counts the changes that a user has made
	saved    atomic.Int64 // the revision that was last saved

	// The rest belongs to Run.
	ctx        context.Context
	history    *history
	mode       Mode
	goal       moment // of a seek
	returning  bool   // the seek is on its way back from a copy
	pace       pace
	failure    error // why the last play or seek stopped short
	strokeFrom int64 // the revision at which the last stroke began
	wasFlatOut bool  // when frames were last made
	counter    counter
	shader     shader
}

// New returns a player, which does nothing until Run.
func New(opts Options) (*Player, error) {
	h, err := newHistory(opts.Pattern, opts.Engine)
	if err != nil {
		return nil, err
	}
	p := &Player{history: h, mode: Paused, pace: newPace()}
	p.watchers.wake = make(chan struct{}, 1)
	if opts.Play {
		p.mode = Playing
	}
	return p, nil
}

// Send queues a command, and never blocks. done is called with its outcome, and
// must not block either.
func (p *Player) Send(c Command, done func(error)) { p.queue.add(request{c, done}) }

// Do carries out a command and returns its outcome. If ctx ends first, the
// command may still be carried out.
func (p *Player) Do(ctx context.Context, c Command) error {
	outcome := make(chan error, 1)
	p.Send(c, func(err error) { outcome <- err })
	select {
	case err := <-outcome:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Revision counts the changes made to the board. An Inspect can note it, for MarkSaved.
func (p *Player) Revision() int64 { return p.revision.Load() }

// MarkSaved says that the board has been saved as it was at a revision.
func (p *Player) MarkSaved(revision int64) { p.saved.Store(revision) }

// Unsaved reports whether the board has changed since it was opened or saved.
func (p *Player) Unsaved() bool { return p.revision.Load() != p.saved.Load() }

// Stop makes Run return, once it has carried out what is queued.
func (p *Player) Stop() { p.queue.close() }

// Run plays until Stop or the end of ctx. Its error is one that lost the World.
func (p *Player) Run(ctx context.Context) (err error) {
	p.ctx = ctx
	defer func() {
		// A front must get the chance to put the terminal back.
		if r := recover(); r != nil {
			err = fmt.Errorf("internal error: %v\n%s", r, debug.Stack())
		}
		p.queue.abandon()
	}()
	for ctx.Err() == nil && p.history.lost == nil {
		r, quiet, closed := p.queue.next(ctx)
		switch {
		case r.command != nil:
			p.obey(r)
		case closed:
			return nil
		default:
			p.runUntil(quiet)
		}
	}
	return p.history.lost
}

func (p *Player) obey(r request) {
	err := ErrStopped // if it panics
	defer func() { r.done(err) }()
	switch r.command.(type) {
	case Inspect, aim:
	default:
		p.failure = nil
		defer p.watchers.outdate()
	}
	err = r.command.apply(p)
}

// runUntil steps and draws until quiet ends, which a command makes it do.
func (p *Player) runUntil(quiet context.Context) {
	p.publish(quiet, prompt)
	for quiet.Err() == nil {
		switch p.mode {
		case Playing:
			p.play(quiet)
		case Seeking:
			p.seek(quiet)
		case Paused:
			p.rest(quiet)
			continue
		}
		if quiet.Err() == nil {
			p.publish(quiet, routine)
		}
	}
}

// restTime is how long a pause must last before its frames are made exact.
const restTime = 150 * time.Millisecond

// rest serves the watchers of a paused board.
func (p *Player) rest(quiet context.Context) {
	if !p.wait(quiet, restTime) {
		return
	}
	for {
		p.publish(quiet, thorough)
		select {
		case <-quiet.Done():
			return
		case <-p.watchers.wake:
		}
	}
}

// wait reports whether d passed before quiet ended. Meanwhile it serves the
// watchers that become ready for a frame.
func (p *Player) wait(quiet context.Context, d time.Duration) bool {
	for timeout := time.After(d); d > 0; {
		select {
		case <-quiet.Done():
			return false
		case <-timeout:
			return true
		case <-p.watchers.wake:
			p.publish(quiet, prompt)
		}
	}
	return true
}

func (p *Player) pause() {
	p.mode = Paused
	p.returning = false
	p.pace.forget()
}
