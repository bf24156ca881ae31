package census

import (
	"cmp"
	"context"
	"slices"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/pattern"
)

// taker is a worker of TakeEach. Small boards of one size settle in a life.Batch, which
// takes a small part of the time that a World for each would.
type taker struct{ splitterCache }

func (t *taker) answer(ctx context.Context, b *block[*Census]) {
	const leastTurns, mostBoards = 8, 64
	most := min(len(b.patterns)/leastTurns, mostBoards)
	for {
		first, some := b.takeAlike(most, shareABatch)
		if len(some) == 0 {
			return
		}
		if censuses, ok := t.takeTogether(ctx, some, b.opts); ok {
			for i, c := range censuses {
				b.set(first+i, c, nil)
			}
			continue
		}
		for i, p := range some {
			c, err := t.take(ctx, p, b.opts)
			b.set(first+i, c, cmp.Or(ctx.Err(), err))
			if err != nil {
				return
			}
		}
	}
}

func shareABatch(p, q *pattern.Pattern) bool {
	const longestSide = 128
	return p.Board.Bounded() && max(p.Board.Width, p.Board.Height) <= longestSide &&
		q.Board == p.Board && q.Rule == p.Rule && p.Generation == 0 && q.Generation == 0
}

// takeTogether returns the censuses of several boards that shareABatch. If anything
// stands in the way it reports false, and Take will say what, and of which board.
func (t *taker) takeTogether(ctx context.Context, boards []*pattern.Pattern, opts Options) ([]*Census, bool) {
	p := boards[0]
	end, err := opts.end(p)
	if len(boards) == 1 || err != nil || automaton.RequirePlain(p.Rule, "a census") != nil {
		return nil, false
	}
	r := run{splitter: t.of(p.Rule), opts: opts.World}
	if checkBoard(p, r.splitter.Stepper()) != nil {
		return nil, false
	}
	batch := life.Batch{Board: p.Board, Rule: p.Rule, Options: opts.World}
	for _, p := range boards {
		if batch.Add(unmarked(p).Cells) != nil {
			return nil, false
		}
	}
	settlings, err := batch.Settle(ctx, batch.Cells, end)
	if err != nil {
		return nil, false
	}
	censuses := make([]*Census, len(boards))
	for i, s := range settlings {
		last := *boards[i]
		last.Comments = slices.Clone(last.Comments)
		last.Generation = s.Generation
		if last.Cells, err = cellset.Copy(batch.Pattern(i).Cells, opts.World.MaxMemory); err != nil {
			return nil, false
		}
		if censuses[i], err = r.censusOfBoard(&last, s.Period, opts.List); err != nil {
			return nil, false
		}
	}
	return censuses, true
}
