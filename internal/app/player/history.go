package player

import (
	"context"
	"slices"
	"time"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/pattern"
)

// moment is a place in the history: a generation, after so many changes of the log.
type moment struct {
	changes    int
	generation int64
}

func (m moment) after(n moment) bool {
	return m.changes > n.changes || m.changes == n.changes && m.generation > n.generation
}

// checkpoint is a board that can be returned to.
type checkpoint struct {
	pattern *pattern.Pattern
	changes int // of the log, that it includes
	bytes   int64
	// serial numbers copies in the order in which they were taken. In a start it
	// numbers the patterns that have been opened.
	serial int
}

func (c *checkpoint) moment() moment { return moment{c.changes, c.pattern.Generation} }

// change is an edit, or a new start: another pattern, rule or board.
type change struct {
	generation int64 // at which it was made
	// flips are the sets of cells that an edit inverts. Inverting them again undoes it.
	flips  []board.Cells
	bytes  int64
	start  *checkpoint
	joined bool // it is undone together with the change before it
}

// history is a World that can go back, as the package's comment describes.
type history struct {
	world     *life.World
	opts      life.Options
	heldDense bool  // the player, and not the user, has fixed the engine as tiles
	lost      error // why there is no longer a World

	first   *checkpoint
	log     []change
	applied int // the World has had log[:applied]; the rest can be redone
	starts  int // how many patterns have been opened

	copies   []*checkpoint
	taken    int           // how many copies have ever been taken
	budget   int64         // bytes, for the copies and again for the log
	work     time.Duration // spent stepping since the last copy
	copyTime time.Duration // that the last copy took
}

func newHistory(p *pattern.Pattern, opts life.Options) (*history, error) {
	opts.Watched = true
	h := &history{opts: opts, first: newCheckpoint(p, 0, 0), budget: budgetFor(opts)}
	return h, h.open(h.first.pattern)
}

func (h *history) now() moment { return moment{h.applied, h.world.Generation()} }

func (h *history) step(ctx context.Context, n int64) error {
	began := time.Now()
	err := h.world.Step(ctx, n)
	h.work += time.Since(began)
	return err
}

// startOf returns the last start among so many changes.
func (h *history) startOf(changes int) *checkpoint {
	for _, c := range slices.Backward(h.log[:changes]) {
		if c.start != nil {
			return c.start
		}
	}
	return h.first
}

func (h *history) firstGeneration(m moment) int64 { return h.startOf(m.changes).pattern.Generation }

// momentAt returns a generation of from's past or future, with the edits made until then.
func (h *history) momentAt(from moment, generation int64) moment {
	changes, least := from.changes, h.startOf(from.changes).changes
	for changes > least && h.log[changes-1].generation > generation {
		changes--
	}
	return moment{changes, generation}
}

func (h *history) beforeLastChange(from moment) (before moment, ok bool) {
	if from.changes == 0 {
		return from, false
	}
	i := from.changes - 1
	for i > 0 && h.log[i].joined {
		i--
	}
	return moment{i, h.log[i].generation}, true
}

func (h *history) afterNextChange(from moment) (after moment, ok bool) {
	if from.changes == len(h.log) {
		return from, false
	}
	i := from.changes
	for i+1 < len(h.log) && h.log[i+1].joined {
		i++
	}
	if start := h.log[i].start; start != nil {
		return start.moment(), true
	}
	return moment{i + 1, h.log[i].generation}, true
}

// leadsTo reports whether stepping and redoing edits gets from one moment to another.
func (h *history) leadsTo(from, to moment) bool {
	switch {
	case from.changes > to.changes, from.changes < h.startOf(to.changes).changes:
		return false
	case from.changes == to.changes:
		return from.generation <= to.generation
	}
	return from.generation <= h.log[from.changes].generation
}

// rewindFor puts the World at the latest moment within reach from which stepping and
// redoing edits lead to goal. It undoes edits of the present generation in place, and
// otherwise starts again from a copy.
func (h *history) rewindFor(goal moment) error {
	for h.applied > goal.changes {
		last := h.log[h.applied-1]
		if last.start != nil || last.generation != h.world.Generation() {
			break
		}
		if err := h.flip(last.flips); err != nil {
			return err
		}
		h.applied--
	}
	best := h.startOf(goal.changes)
	for _, c := range h.copies {
		if h.leadsTo(c.moment(), goal) && c.moment().after(best.moment()) {
			best = c
		}
	}
	if !h.leadsTo(h.now(), goal) || best.moment().after(h.now()) {
		// A large board must not be in memory twice.
		h.world.Close()
		if err := h.open(best.pattern); err != nil {
			h.lost = err
			return err
		}
		h.applied = best.changes
	}
	h.releaseEngine(goal.generation - h.world.Generation())
	return nil
}

// redoDue makes the edits on the way to goal that belong to the present generation.
func (h *history) redoDue(goal moment) error {
	for h.applied < goal.changes && h.log[h.applied].generation == h.world.Generation() {
		if err := h.flip(h.log[h.applied].flips); err != nil {
			return err
		}
		h.applied++
	}
	return nil
}

// nextStop returns the generation up to which the way to goal is only steps.
func (h *history) nextStop(goal moment) int64 {
	if h.applied < goal.changes {
		return h.log[h.applied].generation
	}
	return goal.generation
}

// flip inverts each set of cells. After an error none is inverted.
func (h *history) flip(flips []board.Cells) error {
	for i, cells := range flips {
		if err := h.world.Paste(cells.Bounds(), cells, board.Xor); err != nil {
			if undoErr := h.flip(flips[:i]); undoErr != nil {
				h.lost = undoErr
			}
			return err
		}
	}
	return nil
}

// edit inverts sets of cells, and logs it.
func (h *history) edit(flips []board.Cells, joined bool) error {
	if err := h.makeRoom(); err != nil {
		return err
	}
	if err := h.flip(flips); err != nil {
		return err
	}
	joined = joined && h.applied > 0 && h.log[h.applied-1].start == nil
	h.record(change{generation: h.world.Generation(), flips: flips, bytes: bytesOf(flips), joined: joined})
	return nil
}

// restartFrom makes p the board, and logs it. fresh says that p is another pattern
// or lies elsewhere. After an error the board is as it was.
func (h *history) restartFrom(p *pattern.Pattern, fresh bool) error {
	if err := h.makeRoom(); err != nil {
		return err
	}
	old := h.world
	if err := h.open(p); err != nil {
		return err
	}
	serial := h.startOf(h.applied).serial
	if fresh {
		h.starts++
		serial = h.starts
	}
	h.record(change{generation: old.Generation(), start: newCheckpoint(p, h.applied+1, serial)})
	old.Close()
	return nil
}

// record logs a change that has been made, in place of those that could be redone.
func (h *history) record(c change) {
	h.copies = slices.DeleteFunc(h.copies, func(c *checkpoint) bool { return c.changes > h.applied })
	h.log = append(slices.Delete(h.log, h.applied, len(h.log)), c)
	h.applied++
}
