package repeat_test

import (
	"context"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/engines/repeat"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/internal/testkit/settletest"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

func runOf(first *pattern.Pattern, limit int64, opts life.Options) repeat.Run {
	return repeat.Run{
		First: &repeat.Board{Cells: first.Cells, Generation: first.Generation},
		Shape: first.Board, Rule: first.Rule, Cap: limit,
		Open: func(b *repeat.Board, _ int64) (repeat.World, error) {
			return life.New(
				&pattern.Pattern{Cells: b.Cells, Generation: b.Generation, Board: first.Board, Rule: first.Rule},
				opts,
			)
		},
	}
}

// sample is a seeded run and the reference's answer to it.
type sample struct {
	first *pattern.Pattern
	limit int64
	want  settletest.End
}

// draw returns a small run whose cap is often just at or just short of its end.
func draw(seed uint64) sample {
	random := rand.New(rand.NewPCG(seed, 1))
	p := &pattern.Pattern{Generation: random.Int64N(2) * 1001}
	p.Board = board.Board{
		Kind:   board.Torus + board.Kind(seed%2),
		Width:  1 + random.Int64N(12),
		Height: 1 + random.Int64N(12),
	}
	cells := enginetest.Scatter(p.Board.Rect(), 0.4, seed)
	most := int64(400)
	switch seed % 7 {
	case 0, 1:
		p.Rule = rule.New(uint16(random.Uint32()), uint16(random.Uint32()))
	case 2:
		p.Board = board.Board{}
		most = 60
	}
	p.Cells = cells.Cells()
	limit, want := most, settletest.Run(cells, p.Board, p.Rule, most)
	if random.IntN(2) == 0 {
		limit = max(0, want.Generation+1-random.Int64N(4))
		want = settletest.Run(cells, p.Board, p.Rule, limit)
	}
	return sample{p, p.Generation + limit, want}
}

func (c sample) check(t *testing.T, s *repeat.Search, seed uint64) {
	t.Helper()
	require.True(t, s.Done(), "seed %d", seed)
	got, settled := s.Result()
	require.Equal(t, c.want.Period > 0, settled, "seed %d", seed)
	end := c.first.Generation + c.want.Generation
	if settled {
		require.Equal(t, repeat.Result{SettledAt: end - c.want.Period, Period: c.want.Period}, got, "seed %d", seed)
	}
	require.Equal(t, end, s.World().Generation(), "seed %d", seed)
	require.Equal(t, c.want.Cells, reference.Of(s.World().Cells()), "seed %d", seed)
}

func seeds(n uint64) uint64 {
	if testing.Short() {
		return n / 10
	}
	return n
}

func TestAgreesWithAReferenceThatRemembersEveryBoard(t *testing.T) {
	for seed := range seeds(3000) {
		c := draw(seed)
		s, err := repeat.New(runOf(c.first, c.limit, life.Options{}))
		require.NoError(t, err)
		require.NoError(t, s.Advance(t.Context(), c.limit))
		c.check(t, s, seed)
		require.LessOrEqual(t, s.Stepped(), 4*c.want.Generation+4*repeat.PulseSpan, "seed %d", seed)
	}
}

// A soup's plunge and decline only save time, so boards that merely look as if
// they were in one must get the same answers.
func TestShortcutsForLargeSoupsNeverDecide(t *testing.T) {
	brief := 0
	for seed := range seeds(300) {
		first := &pattern.Pattern{Board: board.Board{Kind: board.Torus, Width: 24, Height: 20}}
		cells := enginetest.Scatter(first.Board.Rect(), 0.4, seed)
		first.Cells = cells.Cells()
		first.Rule = []rule.Rule{{}, rule.New(1<<3, 1<<1|1<<2)}[seed%2]
		limit := int64(50 + seed%10*30)
		c := sample{first, limit, settletest.Run(cells, first.Board, first.Rule, limit)}
		s, err := repeat.New(runOf(first, limit, life.Options{Workers: 1}))
		require.NoError(t, err)
		for to := int64(0); !s.Done(); to += 13 {
			s = reload(t, s, c)
			s.TreatAsLarge()
			require.NoError(t, s.Advance(t.Context(), to))
			require.LessOrEqual(t, s.Certain(), c.want.Generation)
			if s.LastMarkIsBrief() {
				brief++
			}
		}
		c.check(t, s, seed)
	}
	require.Positive(t, brief)
}

// The populations of these ashes repeat after 30 generations and are never calm,
// so the search is misled until it has compared boards.
func TestGliderPassesAPentadecathlon(t *testing.T) {
	cells := reference.Draw(0, 0, ".O.", "..O", "OOO")
	maps.Copy(cells, reference.Draw(100, 10, "..O....O..", "OO.OOOO.OO", "..O....O.."))
	for i := range int64(60) {
		maps.Copy(cells, reference.Draw(130+i%10*4, 25+i/10*4, "OO", "OO"))
	}
	first := &pattern.Pattern{Cells: cells.Cells(), Board: board.Board{Kind: board.Torus, Width: 200, Height: 200}}
	s, err := repeat.New(runOf(first, repeat.NoCap, life.Options{}))
	require.NoError(t, err)
	require.NoError(t, s.Advance(t.Context(), repeat.NoCap))
	got, _ := s.Result()
	require.Equal(t, repeat.Result{SettledAt: 0, Period: 2400}, got) // the least multiple of 15 and of the glider's 800
	require.LessOrEqual(t, s.Stepped(), 4*got.Period)
}

func TestFingerprintsNeverDecide(t *testing.T) {
	for seed := range seeds(150) {
		c := draw(seed)
		if c.want.Generation > 50 {
			continue
		}
		s, err := repeat.New(runOf(c.first, c.limit, life.Options{}))
		require.NoError(t, err)
		s.HashAllAlike()
		require.NoError(t, s.Advance(t.Context(), c.limit))
		c.check(t, s, seed)
	}
}

// fuse is a context that is cancelled after it has been asked a number of times.
type fuse struct {
	context.Context
	cancel func()
	left   int
}

func (f *fuse) Err() error {
	f.left--
	if f.left < 0 {
		f.cancel()
	}
	return f.Context.Err()
}

func TestResumesFromAnyMoment(t *testing.T) {
	for seed := range seeds(100) {
		c, random := draw(seed), rand.New(rand.NewPCG(seed, 2))
		s, err := repeat.New(runOf(c.first, c.limit, life.Options{Workers: 1}))
		require.NoError(t, err)
		for to := c.first.Generation; !s.Done(); {
			ctx, cancel := context.WithCancel(t.Context())
			if err := s.Advance(&fuse{ctx, cancel, random.IntN(1 << random.IntN(10))}, to); err != nil {
				require.ErrorIs(t, err, context.Canceled)
			} else if !s.Done() {
				require.Equal(t, to, s.World().Generation())
				to += random.Int64N(20)
			}
			cancel()
			require.LessOrEqual(t, s.Certain(), c.first.Generation+c.want.Generation)
			if random.IntN(3) == 0 {
				s = reload(t, s, c)
			}
		}
		c.check(t, s, seed)
	}
}

func reload(t *testing.T, s *repeat.Search, c sample) *repeat.Search {
	saved := s.Checkpoint()
	record, err := json.Marshal(saved.State)
	require.NoError(t, err)
	loaded := repeat.Checkpoint{Board: saved.Board, Ahead: saved.Ahead}
	require.NoError(t, json.Unmarshal(record, &loaded.State))
	s, err = repeat.Resume(runOf(c.first, c.limit, life.Options{Workers: 1}), loaded)
	require.NoError(t, err)
	return s
}

func TestGlidersCircleATorus(t *testing.T) {
	// A glider moves one cell diagonally in four generations.
	for _, c := range []struct{ width, height, period int64 }{{8, 8, 32}, {9, 7, 252}, {31, 37, 4588}} {
		first := &pattern.Pattern{
			Cells: reference.Draw(0, 0, ".O.", "..O", "OOO").Cells(),
			Board: board.Board{Kind: board.Torus, Width: c.width, Height: c.height},
		}
		for _, limit := range []int64{repeat.NoCap, c.period, c.period - 1} {
			s, err := repeat.New(runOf(first, limit, life.Options{}))
			require.NoError(t, err)
			require.NoError(t, s.Advance(t.Context(), limit))
			got, settled := s.Result()
			require.Equal(t, limit >= c.period, settled)
			if settled {
				require.Equal(t, repeat.Result{SettledAt: 0, Period: c.period}, got)
			}
			require.Equal(t, min(limit, c.period), s.World().Generation())
			require.LessOrEqual(t, s.Stepped(), 4*c.period)
		}
	}
}

func TestMarksStayFew(t *testing.T) {
	for age := int64(1); age < board.Limit; age += age/7 + 1 {
		require.LessOrEqual(t, age/repeat.Spacing(age), int64(1024))
		require.GreaterOrEqual(t, repeat.Spacing(age+age/7+1), repeat.Spacing(age))
	}
}
