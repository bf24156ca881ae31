package job

import (
	"context"
	"time"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/engines/repeat"
	"github.com/life-torus/life-torus/internal/format/render"
	"github.com/life-torus/life-torus/pattern"
)

// maxFrames would play for over five hours at the fastest rate.
const maxFrames = 1_000_000

// movie is an animation being written.
type movie struct {
	*render.Animation
	file *destination
}

// startMovie opens the animation. Frames cannot be taken back or moved, so what
// only running can tell (where the run ends, and where its cells go) is found
// out beforehand, on boards that are then thrown away.
func (r *run) startMovie(ctx context.Context, p *pattern.Pattern) error {
	if r.UntilSettled {
		if err := r.searchAhead(ctx, p); err != nil {
			return err
		}
	}
	if n := r.end() - r.Start; r.Every != Logarithmic && n/int64(r.Every) > maxFrames {
		return usagef("a GIF may have %d frames, and %d generations would make more; try --every %d",
			maxFrames, n, n/500)
	}
	frame, err := r.Output.frame(p.Board, func() (board.Rect, error) {
		world, err := life.New(p, r.Options)
		if err != nil {
			return board.Rect{}, err
		}
		defer r.showStepping("framing", world.Generation).Close()
		return render.Rehearse(ctx, world, r.Every.between(r.Start, r.end()))
	})
	if err != nil {
		return err
	}
	file, err := create(r.Output.Path, r.Stdout)
	if err == nil {
		r.movie = &movie{render.NewAnimation(file, frame, r.Output.FPS), file}
	}
	return err
}

func (r *run) searchAhead(ctx context.Context, p *pattern.Pattern) error {
	s, err := repeat.New(r.searchRun(p))
	if err != nil {
		return err
	}
	defer r.showStepping("searching", s.Progress).Close()
	began := time.Now()
	if err := s.Advance(ctx, r.end()); err != nil {
		return err
	}
	r.Seconds += time.Since(began).Seconds()
	if result, settled := s.Result(); settled {
		r.Settled = &result
	}
	return nil
}

// finish ends the animation with the last generation.
func (m *movie) finish(last *pattern.Pattern) error {
	if err := m.Add(last.Cells); err != nil {
		return err
	}
	if err := m.Close(); err != nil {
		return err
	}
	return m.file.Commit()
}
