package viewer

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/pattern"
)

type mode uint8

const (
	paused mode = iota
	playing
	seeking // on the way to a generation
)

// player steps the World and carries out orders. Other goroutines touch only
// orders and frames, and read opts.
type player struct {
	opts   Options
	orders orders
	frames chan *frame // holds the latest

	ctx    context.Context
	world  *life.World
	camera camera
	pace   pace
	mode   mode
	goal   int64     // of a seek
	due    time.Time // of the next step while playing
	notice string
	// unsaved is the failure of a save that was the user's last act. It fails
	// the program, since whoever quits at once may not have seen the notice.
	unsaved error
	fatal   error
	// heldDense says that the tiles engine is the viewer's choice, not the user's.
	heldDense bool

	census   census
	drawTime time.Duration
}

func newPlayer(opts Options) (*player, error) {
	_, isRows := opts.Pattern.Cells.(dense.Rows)
	heldDense := false
	switch b := opts.Pattern.Board; {
	case cmp.Or(opts.Engine.Engine, "auto") != "auto":
	case opts.Format == pattern.Macrocell && !b.Bounded():
		// auto might expand a quadtree for the sake of a few generations.
		opts.Engine.Engine = "hashlife"
	case isRows && float64(b.Width)*float64(b.Height) > sketchBudget:
		// Keys would wait for a change of engine, and only rows can be sketched.
		opts.Engine.Engine, heldDense = "tiles", true
	}
	world, err := life.New(opts.Pattern, opts.Engine)
	if err != nil {
		return nil, err
	}
	p := &player{opts: opts, frames: make(chan *frame, 1), world: world, heldDense: heldDense, camera: newCamera(opts.Pattern.Board)}
	p.pace.stride = 1
	p.pace.set(defaultSpeed)
	if opts.Play {
		p.toggle()
	}
	return p, nil
}

func (p *player) run(ctx context.Context) error {
	p.ctx = ctx
	for {
		queue, closed, quiet := p.orders.take(ctx)
		for _, do := range queue {
			if do(p); p.fatal != nil {
				return p.fatal
			}
		}
		if closed || ctx.Err() != nil {
			return p.unsaved
		}
		exact := p.publish(answer)
		for quiet.Err() == nil {
			switch {
			case p.mode != paused:
				if p.advance(quiet) {
					exact = p.publish(routine)
				}
			case exact:
				<-quiet.Done()
			case sleep(quiet, settleTime):
				exact = p.publish(thorough)
			}
		}
	}
}

// sleep reports whether d passed before ctx was cancelled.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// advance steps to the next frame of a play or a seek, unless an order comes first.
func (p *player) advance(quiet context.Context) bool {
	left, interval := p.pace.plan()
	if p.mode == seeking {
		left = p.goal - p.world.Generation()
	} else {
		if !sleep(quiet, time.Until(p.due)) {
			return false
		}
		// Lateness is made up for, but not hoarded.
		p.due = time.Now().Add(interval - min(time.Since(p.due), interval))
	}
	p.pace.meter.Observe(time.Now(), p.world.Generation())
	// Drawing gets a third of the time at most.
	drawAt := time.Now().Add(max(frameTime*2/3, 2*p.drawTime))
	if p.mode == seeking && p.opts.Pattern.Board.Bounded() {
		// Whole periods are skipped only within one step, so it gets all that is left.
		untilDrawing, cancel := context.WithDeadline(quiet, drawAt)
		defer cancel()
		p.step(untilDrawing, left)
		left = p.goal - p.world.Generation()
	}
	for left > 0 && p.mode != paused && time.Now().Before(drawAt) {
		stride, began := min(left, p.pace.stride), time.Now()
		if !p.step(quiet, stride) {
			return false
		}
		p.pace.adapt(stride, time.Since(began), p.stepBudget())
		left -= stride
	}
	if p.mode == seeking && left == 0 {
		p.pause()
		p.pace.stride = 1 // it may have grown with no regard for time
	}
	return true
}

// stepBudget is how long a step should take. The engines that visit cells may
// finish several generations before they notice a key, so they get short steps.
// HashLife stops at once, and twice the stride often costs it no more.
func (p *player) stepBudget() time.Duration {
	switch {
	case p.world.Info().Engine != "hashlife":
		return frameTime / 3
	case p.mode == seeking:
		return math.MaxInt64
	}
	return time.Second
}

// step reports false if it was interrupted. After any other error the World is
// still whole, and the user can look at it and save it.
func (p *player) step(ctx context.Context, n int64) bool {
	err := p.world.Step(ctx, min(n, max(board.Limit-1-p.world.Generation(), 1)))
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return false
	}
	if err != nil {
		p.pause()
		p.notice = err.Error()
	}
	return true
}
