package pattern_test

import (
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/testenv"
	"github.com/life-torus/life-torus/pattern"
)

// tiling returns a Macrocell file of 2^level cells a side, filled with copies of a leaf.
func tiling(leaf string, level int) string {
	file := "[M2]\n" + leaf + "\n"
	for l := 4; l <= level; l++ {
		file += fmt.Sprintf("%d %d %[2]d %[2]d %[2]d\n", l, l-3)
	}
	return file
}

func TestMacrocellIsNeverExpanded(t *testing.T) {
	for _, level := range []int{20, 40, 61} {
		p, _ := parse(t, tiling("$$.***$", level))
		for _, engine := range []string{"auto", "hashlife"} {
			world, err := life.New(p, life.Options{Engine: engine, MaxMemory: 1 << 20})
			require.NoError(t, err)
			require.NoError(t, world.Step(t.Context(), 1e15+1))
			file := spell(t, world.Pattern(), pattern.Macrocell)
			require.Less(t, len(file), 2000)

			got, _ := parse(t, file)
			upright, _ := parse(t, tiling("$..*$..*$..*$", level))
			upright.Generation = 1e15 + 1
			requireSame(t, upright, got)
			require.Equal(t, new(big.Int).Lsh(big.NewInt(3), uint(2*(level-3))), got.Cells.Population())
			var corner []board.Word
			for words := range got.Cells.Words(board.Rect{MaxX: 8, MaxY: 8}) {
				corner = append(corner, words...)
			}
			enginetest.RequireCells(t, at(2, 2, 2, 3, 2, 4), board.NewList(corner))
		}
	}
}

// The other comparisons read bgolly's answer with our own Macrocell reader. This
// one takes the population that it prints, of a file that we have written again.
func TestGollyCountsTheSameCellsInMacrocellFiles(t *testing.T) {
	paths, err := filepath.Glob(testenv.Corpus(t, "macrocell", "*.mc.gz"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	if testing.Short() {
		paths = paths[:1]
	}
	for _, path := range paths {
		p, err := life.Load(path)
		require.NoError(t, err)
		ours := filepath.Join(t.TempDir(), "ours.mc")
		require.NoError(t, os.WriteFile(ours, []byte(spell(t, p, pattern.Macrocell)), 0o600))
		for _, file := range []string{path, ours} {
			said, err := exec.Command(testenv.Program(t, "bgolly"), "-a", "HashLife", "-m", "0", file).Output()
			require.NoError(t, err)
			require.Contains(t, strings.ReplaceAll(string(said), ",", ""),
				fmt.Sprintf("\n%d: %d\n", p.Generation, p.Cells.Population()))
		}
		requireSame(t, p, refereed(t, ours, 0, "-a", "HashLife"))
	}
}
