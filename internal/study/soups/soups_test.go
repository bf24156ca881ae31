package soups

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/study/ash"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/internal/testkit/testenv"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

func shapeOf(cells board.Cells) shape.Shape { return shape.Of(cells, board.Everywhere()) }

func TestSoupsAreLifelibs(t *testing.T) {
	require.Len(t, Symmetries(), 20)
	for _, s := range Symmetries() {
		want, err := life.Load(testenv.Corpus(t, "census", s.Name+".rle"))
		require.NoError(t, err)
		_, _, same := shape.Sorted(s.AppendSoup(nil, "test", 0)).Offset(shapeOf(want.Cells))
		require.True(t, same, s.Name)
	}
}

// runAll gives check each of n soups that settles, and returns how many did.
func runAll(k kernel.Kernel, r rule.Rule, symmetry string, n int64, check func(shape.Shape, Outcome)) (settled int64) {
	all := Symmetries()
	s := all[slices.IndexFunc(all, func(s Symmetry) bool { return s.Name == symmetry })]
	number := int64(-1)
	b := NewBatch(k, r, ash.NewSplitter(r))
	b.MaxAge = 1 << 14
	b.Run(func(cells []shape.Cell) ([]shape.Cell, int64, bool) {
		number++
		return s.AppendSoup(cells, "quick", number), number, number < n
	}, func(o Outcome) {
		if o.Settled {
			settled++
			check(shape.Sorted(s.AppendSoup(nil, "quick", o.Number)), o)
		}
	})
	return settled
}

// An engine, which lifts no ship, must reach the same cells; and long afterwards
// those that the groups would reach alone.
func TestOutcomesAreThoseOfPlainStepping(t *testing.T) {
	k, err := kernel.Select("")
	require.NoError(t, err)
	for _, c := range []struct {
		rule, symmetry string
		soups          int64
	}{
		{"B3/S23", "C1", 3000},
		{"B3/S23", "D2_+1", 300},
		{"B3/S23", "D8_1", 200},
		{"B3/S23", "1x256", 100},
		{"B36/S23", "C1", 200},
		{"B3678/S34678", "C2_4", 100},
		{"B3/S2-i34q", "C1", 200},
		{"B2/S34H", "C1", 200},
		{"B0123478/S01234678", "C1", 50},
		{"B017/S1", "C1", 50},
	} {
		t.Run(c.rule+" "+c.symmetry, func(t *testing.T) {
			t.Parallel()
			r, err := rule.Parse(c.rule)
			require.NoError(t, err)
			if testing.Short() {
				c.soups /= 25
			}
			settled := runAll(k, r, c.symmetry, c.soups, func(soup shape.Shape, o Outcome) {
				p := &pattern.Pattern{Cells: soup.Cells(), Rule: r}
				w, err := life.New(p, life.Options{Engine: "sparse", Workers: 1})
				require.NoError(t, err)
				defer w.Close()
				for _, later := range []int64{0, 1001} {
					require.NoError(t, w.Step(t.Context(), o.Age+later-w.Generation()))
					require.True(t, slices.Equal(shapeOf(w.Cells()), ash.After(o.Groups, later)), "soup %d", o.Number)
				}
			})
			require.GreaterOrEqual(t, settled, c.soups*9/10)
		})
	}
}

func TestEveryKernelAgreesWithTheReference(t *testing.T) {
	for _, k := range kernel.Available() {
		if !k.Native() {
			continue
		}
		settled := runAll(k, rule.Rule{}, "C1", 3, func(soup shape.Shape, o Outcome) {
			want := reference.Step(reference.Of(soup.Cells()), board.Board{}, rule.Rule{}, int(o.Age))
			require.Equal(t, want, reference.Of(ash.After(o.Groups, 0).Cells()), "%s, soup %d", k, o.Number)
		})
		require.EqualValues(t, 3, settled)
	}
}
