package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/engines/repeat"
	"github.com/life-torus/life-torus/internal/format/snapshot"
	"github.com/life-torus/life-torus/pattern"
)

// resume sets out from the checkpoint.
func (r *run) resume(ctx context.Context) error {
	saved, generation, err := peek(r.Checkpoint)
	if err != nil {
		return err
	}
	r.advise(ctx, generation)
	if r.Origin != (origin{}) { // the same command again, which says for itself what to print
		saved.Spec = r.Spec
	} else {
		r.Options.Engine = cmp.Or(r.Options.Engine, saved.Engine)
		r.CheckpointEvery = cmp.Or(r.CheckpointEvery, saved.Interval)
	}
	r.record = *saved
	if err := errors.Join(r.checkPaths(""), r.spareTerminal()); err != nil {
		return err
	}

	began := time.Now()
	if r.Search != nil {
		err = r.resumeSearch(generation)
	} else {
		err = r.resumeStraight(generation)
	}
	if err != nil {
		return err
	}
	// Until a checkpoint has been timed, reading one is the best guess.
	r.savedAt, r.saveTime = r.course.Stepped(), time.Since(began)
	if r.Series != "" {
		if r.series, err = reopenSeries(r.Series, r.Rows); err != nil {
			return err
		}
	}
	r.announce(generation)
	return nil
}

func (r *run) announce(generation int64) {
	if r.Progress.Quiet {
		return
	}
	message := fmt.Sprintf("resuming %s at generation %d", r.Checkpoint, generation)
	if r.Generations != NoCap || r.Searched {
		message += fmt.Sprintf(" of %d", r.end())
	}
	if isFile(r.Output.Path) {
		message += "; the result goes to " + r.Output.Path
	}
	r.note("%s", message)
}

// errReplaced is the fate of a run whose checkpoint another is still writing to.
var errReplaced = errors.New("the checkpoint changed while it was being read; is its run still going?")

func (r *run) resumeStraight(generation int64) error {
	p, _, err := r.readFile(pattern.ReadOptions{Name: r.Checkpoint, Format: pattern.Snapshot, MaxMemory: r.Options.MaxMemory})
	if err != nil {
		return err
	}
	if p.Generation != generation {
		return errReplaced
	}
	return r.goStraight(p)
}

func (r *run) resumeSearch(generation int64) error {
	if _, local := r.Backend.(Local); !local {
		return fmt.Errorf("%s cannot resume a run with --until-settled", r.Program)
	}
	f, err := open(r.Checkpoint)
	if err != nil {
		return err
	}
	defer f.Close() //nolint:errcheck // it was only read
	next := func() *pattern.Pattern {
		if err != nil {
			return nil
		}
		var h snapshot.Header
		var cells board.Cells
		h, cells, err = readSnapshot(f, r.Checkpoint, r.Options.MaxMemory)
		return PatternOf(h, cells)
	}

	current := next()
	from := repeat.Checkpoint{State: r.Search.State, Board: boardOf(current)}
	var first *pattern.Pattern
	if r.Soup == nil {
		first = next()
	} else if err == nil {
		first, err = Input{Soup: r.Soup, Board: &current.Board, Rule: &current.Rule}.soup(r.Backend, r.Options.MaxMemory)
	}
	if r.Search.Ahead {
		from.Ahead = boardOf(next())
	}
	if err != nil {
		return err
	}
	if from.Board.Generation != generation {
		return errReplaced
	}
	return r.search(first, from)
}
