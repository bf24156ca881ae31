package viewer

import (
	"fmt"
	"runtime/debug"
	"time"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

func (p *player) pause() {
	p.mode = paused
	p.pace.forget()
}

func (p *player) toggle() {
	if p.mode != paused {
		p.pause()
		return
	}
	p.mode, p.due = playing, time.Now()
}

func (p *player) stepOnce() {
	p.pause()
	p.step(p.ctx, 1)
}

func (p *player) restart() {
	p.pause()
	// A large board must not be in memory twice.
	p.world = nil
	debug.FreeOSMemory()
	p.world, p.fatal = life.New(p.opts.Pattern, p.opts.Engine)
	p.pace.stride = 1
}

// seek sets off for a generation. Life cannot run backwards, so an earlier one is reached from the start.
func (p *player) seek(goal int64) {
	if first := p.opts.Pattern.Generation; goal < first {
		p.notice = fmt.Sprintf("this pattern starts at generation %d", first)
		return
	}
	if p.pause(); goal < p.world.Generation() {
		p.restart()
	}
	if p.fatal == nil && goal > p.world.Generation() {
		p.mode, p.goal = seeking, goal
		p.releaseEngine()
	}
}

// releaseEngine lets auto skip settled ash on a long seek, if there is room to copy the board.
func (p *player) releaseEngine() {
	const longSeek = 10_000 // by when most of a soup has settled
	if !p.heldDense || p.goal-p.world.Generation() < longSeek || p.world.Info().Engine != "tiles" {
		return
	}
	opts := p.opts.Engine
	opts.Engine, opts.MaxMemory = "auto", memory.Limit(opts.MaxMemory)/2
	if world, err := life.New(p.world.View(), opts); err == nil {
		p.world = world
	}
}

// fit shows the live cells, or all of a bounded board if asked to or if it is empty.
func (p *player) fit(wholeBoard bool) {
	var r board.Rect
	b := p.opts.Pattern.Board
	if !wholeBoard || !b.Bounded() {
		r = p.world.Cells().Bounds()
	}
	if r.Empty() && b.Bounded() {
		r = b.Rect()
	}
	p.camera.fit(r)
}
