package hashlife

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/testkit/testenv"
)

// A team is cancelled at random moments, in memory so small that it collects in
// mid-leap, on patterns that have streams to split and much else.
func TestAHardPressedTeamAgreesWithGolly(t *testing.T) {
	for _, c := range []struct {
		name        string
		generations int64
		limit       int64
	}{
		{"0hd-demonoid-p438852", 1 << 12, 4 << 20},
		{"otca_1", 1 << 14, 4 << 20},
		{"pi", 1 << 22, 6 << 20},
	} {
		if testing.Short() && c.generations > 1<<12 {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			path := testenv.Corpus(t, "macrocell", c.name+".mc.gz")
			answer := filepath.Join(t.TempDir(), "golly.mc")
			n := fmt.Sprint(c.generations)
			said, err := exec.CommandContext(t.Context(), testenv.Program(t, "bgolly"),
				"-q", "-q", "-a", "HashLife", "-m", n, "-i", n, "-o", answer, path).CombinedOutput()
			require.NoError(t, err, "%s", said)

			e := startedOn(t, load(t, path).Cells, engine.Config{Workers: 3, MaxMemory: c.limit})
			random := rand.New(rand.NewPCG(1, 2))
			longest := time.Millisecond
			for left := c.generations; left > 0; longest += longest / 4 {
				ctx, cancel := context.WithCancel(t.Context())
				timer := time.AfterFunc(time.Duration(random.Int64N(int64(longest))), cancel)
				done, err := e.Step(ctx, left)
				timer.Stop()
				cancel()
				left -= done
				if left > 0 {
					require.ErrorIs(t, err, context.Canceled)
				}
			}
			require.Positive(t, e.collections)
			require.LessOrEqual(t, e.Memory(), c.limit)
			same, err := e.Cells().(*quadtree.Tree).Equal(load(t, answer).Cells.(*quadtree.Tree), 0)
			require.NoError(t, err)
			require.True(t, same)
		})
	}
}
