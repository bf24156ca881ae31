package player

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/pattern"
)

// What a history may keep, besides the pattern that it now starts from and the last change.
const (
	largestBudget = 256 << 20
	budgetShare   = 16 // of the memory allowed
	mostCopies    = 64
	mostChanges   = 50_000
)

// A copy is due after leastWork of stepping, but only takes one part in copyShare of the time.
const (
	leastWork = 50 * time.Millisecond
	copyShare = 64
)

func budgetFor(opts life.Options) int64 {
	return min(memory.Limit(opts.MaxMemory)/budgetShare, largestBudget)
}

func newCheckpoint(p *pattern.Pattern, changes, serial int) *checkpoint {
	c := &checkpoint{pattern: p, changes: changes, serial: serial}
	if p.Cells != nil {
		c.bytes = cellset.Bytes(p.Cells)
	}
	return c
}

func bytesOf(flips []board.Cells) (bytes int64) {
	for _, cells := range flips {
		bytes += cellset.Bytes(cells)
	}
	return bytes
}

// lastingCopy returns the present generation, if there is the memory.
func (h *history) lastingCopy() (*pattern.Pattern, error) {
	p := h.world.View()
	cells, err := cellset.Copy(p.Cells, memory.Limit(h.opts.MaxMemory))
	p.Cells = cells
	return p, err
}

func (h *history) copyIfDue(quiet context.Context) {
	if h.work >= max(leastWork, copyShare*h.copyTime) {
		h.takeCopy(quiet)
	}
}

// takeCopy keeps the present generation, unless a command ends quiet first. A board
// too large for the budget goes without, and is replayed from its start.
func (h *history) takeCopy(quiet context.Context) {
	began, p := time.Now(), h.world.View()
	cells, err := cellset.Copy(abandonable(quiet, p.Cells), h.budget)
	if quiet.Err() != nil {
		h.work /= 2
		return
	}
	if err == nil {
		p.Cells = cells
		h.taken++
		h.copies = append(h.copies, newCheckpoint(p, h.applied, h.taken))
	}
	for len(h.copies) > mostCopies || len(h.copies) > 0 && h.copiesBytes() > h.budget {
		i := h.leastNeededCopy()
		h.copies = slices.Delete(h.copies, i, i+1)
	}
	h.work = 0
	h.copyTime = time.Since(began)
}

func (h *history) copiesBytes() (bytes int64) {
	for _, c := range h.copies {
		bytes += c.bytes
	}
	return bytes
}

// leastNeededCopy returns the copy whose loss leaves the smallest gap for its age.
// So recent copies lie close together, and old ones ever farther apart.
func (h *history) leastNeededCopy() (index int) {
	least, before := math.Inf(1), 0
	for i, c := range h.copies[:len(h.copies)-1] {
		gap := float64(h.copies[i+1].serial-before) / float64(h.taken-c.serial)
		if gap < least {
			least, index = gap, i
		}
		before = c.serial
	}
	return index
}

// makeRoom forgets the oldest changes, until those that have been made fit the budget.
func (h *history) makeRoom() error {
	for h.applied >= mostChanges || h.logBytes() > h.budget {
		first, err := h.nextFirst()
		if err != nil {
			return fmt.Errorf("there is no room to remember another change: %w", err)
		}
		h.forgetBefore(first)
	}
	return nil
}

// logBytes returns the size of the edits made, and of the starts but the present one.
func (h *history) logBytes() int64 {
	bytes := h.first.bytes - h.startOf(h.applied).bytes
	for _, c := range h.log[:h.applied] {
		bytes += c.bytes
		if c.start != nil {
			bytes += c.start.bytes
		}
	}
	return bytes
}

// nextFirst returns the earliest board that could do without some of the log.
func (h *history) nextFirst() (*checkpoint, error) {
	for _, c := range h.log[:h.applied] {
		if c.start != nil {
			return c.start, nil
		}
	}
	for _, c := range h.copies {
		if c.changes > 0 && h.leadsTo(c.moment(), h.now()) {
			return newCheckpoint(c.pattern, c.changes, h.first.serial), nil
		}
	}
	p, err := h.lastingCopy()
	if err != nil {
		return nil, err
	}
	return newCheckpoint(p, h.applied, h.first.serial), nil
}

func (h *history) forgetBefore(first *checkpoint) {
	h.copies = slices.DeleteFunc(h.copies, func(c *checkpoint) bool {
		return !c.moment().after(first.moment())
	})
	forgotten := first.changes
	h.log = slices.Delete(h.log, 0, forgotten)
	h.applied -= forgotten
	h.first = first
	first.changes = 0
	for _, c := range h.copies {
		c.changes -= forgotten
	}
	for _, c := range h.log {
		if c.start != nil {
			c.start.changes -= forgotten
		}
	}
}
