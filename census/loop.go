package census

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/picture"
)

// ErrNoLoop is wrapped by FindLoop's error about a pattern that never looks the same again.
var ErrNoLoop = errors.New("the pattern makes no loop")

// loopGenerations is how long FindLoop gives a pattern by default.
const loopGenerations = 100_000

// Loop is a stretch of a run that [picture.WriteLoop] can draw without a seam.
type Loop struct {
	picture.Loop
	// First is the generation at which it starts.
	First *pattern.Pattern
	// Crop is what the picture must show, or empty for everything.
	Crop board.Rect
}

// FindLoop runs p until it repeats: a bounded board as a whole, a ship as it moves,
// and a gun as seen in crop. If crop is empty, it chooses one for a gun. By default
// it gives up after 100,000 generations.
func FindLoop(ctx context.Context, p *pattern.Pattern, crop board.Rect, opts Options) (*Loop, error) {
	p = unmarked(p)
	opts.Generations = cmp.Or(opts.Generations, loopGenerations)
	if p.Board.Kind != board.Infinite {
		return loopOfBoard(ctx, p, crop, opts)
	}
	id, err := Identify(ctx, p, opts)
	switch {
	case err != nil:
		return nil, err
	case id.Kind == Unknown:
		return nil, fmt.Errorf("%w: it has no period by generation %d", ErrNoLoop, id.Generation)
	case id.Kind == Puffer:
		return nil, fmt.Errorf("%w: it is a puffer, whose trail keeps growing", ErrNoLoop)
	}
	w, err := later(ctx, p, id.Generation, opts.quiet())
	if err != nil {
		return nil, err
	}
	loop := &Loop{Loop: picture.Loop{Period: max(id.Period, 1), DX: id.DX, DY: id.DY}, Crop: crop}
	if id.Kind == Gun {
		if err := loop.fillCrop(ctx, w, opts.Generations); err != nil {
			return nil, err
		}
	}
	loop.First = w.View() // which lasts, since nothing else has w
	return loop, nil
}

func loopOfBoard(ctx context.Context, p *pattern.Pattern, crop board.Rect, opts Options) (*Loop, error) {
	w, err := life.New(p, opts.quiet())
	if err != nil {
		return nil, err
	}
	period, err := w.Settle(ctx, opts.Generations)
	if err != nil {
		return nil, err
	}
	if period == 0 {
		return nil, fmt.Errorf("%w: the board does not repeat by generation %d", ErrNoLoop, w.Generation())
	}
	first := w.View() // which lasts, since nothing else has w
	first.Generation -= period
	return &Loop{Loop: picture.Loop{Period: period}, First: first, Crop: crop}, nil
}

// fillCrop runs a gun until its ships leave the picture as fast as they enter it.
func (l *Loop) fillCrop(ctx context.Context, w *life.World, generations int64) error {
	if l.Crop.Empty() {
		gun := w.Cells().Bounds()
		margin := max(gun.Width(), gun.Height())/4 + 2
		l.Crop = cellset.Grown(gun, margin)
	}
	var before *pattern.Pattern
	for range min(generations, board.Limit)/l.Period + 2 {
		shown, err := w.View().Crop(l.Crop)
		if err != nil || (before != nil && shown.Equal(before)) {
			return err
		}
		before = shown
		if err := w.Step(ctx, l.Period); err != nil {
			return err
		}
	}
	return fmt.Errorf("%w: the gun's ships have not crossed the picture by generation %d", ErrNoLoop, w.Generation())
}
