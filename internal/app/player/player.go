package player

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/internal/sys/pool"
	"github.com/life-torus/life-torus/pattern"
)

// Mode is what the player is doing.
type Mode string

// The modes.
const (
	Paused  Mode = "paused"
	Playing Mode = "playing"
	Seeking Mode = "seeking" // on the way to the goal
)

// ErrStopped is the answer to a command that comes after the player has ended.
var ErrStopped = errors.New("the player has stopped")

// ErrCancelled is the answer to an edit that CancelEdits has given up.
var ErrCancelled = errors.New("cancelled, so that edit has not been made")

// Options say what to play.
type Options struct {
	Pattern *pattern.Pattern // which the player takes over
	Engine  life.Options
	Play    bool // start playing at once
}

// Player steps a World and carries out commands. Its methods may be called from
// any goroutine.
type Player struct {
	queue    queue
	watchers watchers
	revision atomic.Int64

	// The rest belongs to Run.
	waiting    []request       // for the World to arrive
	commandCtx context.Context // of the command that is being carried out
	history    *history
	selection  selection

	goal int64 // the generation at which the user has asked to be
	// floor is the earliest generation at which a pause may leave the board. It is the
	// goal, except during a forward Seek, which is the only journey that can be stopped.
	floor    int64
	setOffAt time.Time // for the goal
	playing  bool      // the goal moves on, once the World has arrived
	failure  error     // as Status.Failure

	pace       pace
	wasFlatOut bool // when frames were last made
	counter    counter
	shader     shader
}

// New returns a player, which does nothing until Run.
func New(opts Options) (*Player, error) {
	pool.KeepSpare()
	notice := FitMarks(opts.Pattern, opts.Engine)
	h, err := newHistory(opts.Pattern, opts.Engine)
	if err != nil {
		return nil, err
	}
	p := &Player{commandCtx: context.Background(), history: h, playing: opts.Play, failure: notice, pace: newPace()}
	p.watchers.wake = make(chan struct{}, 1)
	p.queue.renewEdits()
	p.setGoal(opts.Pattern.Generation)
	return p, nil
}

// Send queues a command, and never blocks. done is called with its outcome, and
// must not block either.
func (p *Player) Send(c Command, done func(error)) {
	p.queue.add(request{p.queue.contextFor(c), c, done})
}

// Do carries out a command and returns its outcome. If ctx ends while the command
// waits, or while it opens or edits a board, the command has no effect.
func (p *Player) Do(ctx context.Context, c Command) error {
	outcome := make(chan error, 1)
	p.queue.add(request{ctx, c, func(err error) { outcome <- err }})
	defer context.AfterFunc(ctx, p.queue.wake)()
	return <-outcome
}

// CancelEdits gives up the pastes and the edits of the selection that have been sent and
// are not finished. They change nothing.
func (p *Player) CancelEdits() { p.queue.cancelEdits() }

// Revision counts the commands that may have changed what frames show.
func (p *Player) Revision() int64 { return p.revision.Load() }

// Stop makes Run return, once it has carried out the commands that need not wait.
func (p *Player) Stop() { p.queue.close() }

// Run plays until Stop or the end of ctx. Its error is one that lost the World.
func (p *Player) Run(ctx context.Context) (err error) {
	defer func() {
		// A front must get the chance to put the terminal back.
		if r := recover(); r != nil {
			err = fmt.Errorf("internal error: %v\n%s", r, debug.Stack())
		}
		p.queue.close()
		late, _, _ := p.queue.take(ctx)
		p.waiting = append(p.waiting, late...) // Rescue makes the edits among them
		for _, r := range p.waiting {
			r.done(ErrStopped)
		}
	}()
	for ctx.Err() == nil && p.history.lost == nil {
		requests, untilCommand, closed := p.queue.take(ctx)
		p.waiting = append(p.waiting, requests...)
		p.obeyWaiting()
		if closed {
			break
		}
		p.runUntil(untilCommand)
	}
	return p.history.lost
}

func (p *Player) mode() Mode {
	switch {
	case !p.arrived():
		return Seeking
	case p.playing:
		return Playing
	}
	return Paused
}

// runUntil steps and draws until a command comes.
func (p *Player) runUntil(untilCommand context.Context) {
	h := p.history
	if h.lost == nil && !p.arrived() && h.copyTime < briefSeekTime/4 {
		// A short journey ends before the next frame, so that the way there does not flash by.
		p.seek(untilCommand, briefSeekTime)
	}
	for e := prompt; h.lost == nil; e = routine {
		if e == prompt || untilCommand.Err() == nil {
			p.publish(untilCommand, e)
		}
		if untilCommand.Err() != nil {
			return
		}
		switch p.mode() {
		case Playing:
			p.play(untilCommand)
		case Seeking:
			p.seek(untilCommand, p.pace.seekTime)
		case Paused:
			p.rest(untilCommand)
		}
	}
}

// restTime is how long a pause must last before its frames are made exact.
const restTime = 150 * time.Millisecond

// rest serves the watchers of a paused board.
func (p *Player) rest(untilCommand context.Context) {
	if !p.wait(untilCommand, restTime) {
		return
	}
	for {
		p.publish(untilCommand, thorough)
		select {
		case <-untilCommand.Done():
			return
		case <-p.watchers.wake:
		}
	}
}

// wait reports whether d passed before a command came. Meanwhile it serves the
// watchers that become ready for a frame.
func (p *Player) wait(untilCommand context.Context, d time.Duration) bool {
	for timeout := time.After(d); d > 0; {
		select {
		case <-untilCommand.Done():
			return false
		case <-timeout:
			return true
		case <-p.watchers.wake:
			p.publish(untilCommand, prompt)
		}
	}
	return true
}
