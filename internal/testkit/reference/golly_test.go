package reference

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/testkit/testenv"
)

var suffixes = []string{
	"", ":T0,0", ":P7,5", ":T7,5", ":T10+0,8", ":T1,1", ":T2,3",
	":T7+1,5", ":T7-3,5", ":T7+16,5", ":T7,5+2", ":T7,5-1", ":T2+1,1", ":T1,4-3",
	":K7*,5", ":K7,5*", ":K7,5", ":K6*,4", ":K1*,1", ":K2,1*",
	":K6*+1,5", ":K6*-3,5", ":K7*+1,5", ":K5,6*+1", ":K5,6*+2", ":K6,5*+1", ":K2*+1,1",
	":C7,5", ":C6", ":C1,1", ":C2,1", ":C1,3", ":S6", ":S5", ":S2", ":S1",
	":T0,5", ":T6,0", ":T0,1", ":P0,5", ":P6,0", ":P1,0",
}

const generations = 5

// TestEveryBoardAgreesWithGolly uses random tables, which have no symmetry and
// notice every neighbour.
func TestEveryBoardAgreesWithGolly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, suffix := range suffixes {
		b, err := board.ParseSuffix(suffix)
		require.NoError(t, err, suffix)
		for trial := range 4 {
			var rule table
			for n := range rule {
				rule[n] = random.IntN(2) == 0
			}
			// On a bounded board Golly only emulates B0, where ours is exact.
			rule[0] = !b.Bounded() && trial >= 2
			rule[full] = trial%2 == 0
			start := soup(random, b.Rect().Intersect(board.Rect{MaxX: 10, MaxY: 10}))
			mapped := start
			for done, want := range runGolly(t, start, b, mapSpelling(&rule)+suffix) {
				mapped = rule.stepMap(mapped, b, int64(done))
				require.Equal(t, want, mapped, "%s, trial %d, generation %d", suffix, trial, done+1)
				require.Equal(t, want, rule.step(start, b, 0, done+1), "%s, generation %d", suffix, done+1)
			}
		}
	}
}

func soup(random *rand.Rand, r board.Rect) Set {
	s := Set{{0, 0}: true}
	for y := range r.MaxY {
		for x := range r.MaxX {
			if random.IntN(2) == 0 {
				s[Point{x, y}] = true
			}
		}
	}
	return s
}

func mapSpelling(t *table) string {
	var packed [len(t) / 8]byte
	for n, alive := range t {
		if alive {
			packed[n/8] |= 0x80 >> (n % 8)
		}
	}
	return "MAP" + base64.RawStdEncoding.EncodeToString(packed[:])
}

var liveCell = regexp.MustCompile(`At \S+ -> 1`)

// runGolly returns the generations that follow start.
func runGolly(t *testing.T, start Set, b board.Board, rule string) (results []Set) {
	dir := t.TempDir()
	left, top := -(b.Width / 2), -(b.Height / 2)
	const reach = 10 + generations
	region := b.Rect().Intersect(board.Rect{MinX: -reach, MinY: -reach, MaxX: reach, MaxY: reach})
	var script strings.Builder
	script.WriteString("load empty.rle\n")
	for p := range start {
		fmt.Fprintf(&script, "set %d %d\n", p.X+left, p.Y+top)
	}
	for range generations {
		script.WriteString("step 1\n")
		for y := region.MinY; y < region.MaxY; y++ {
			for x := region.MinX; x < region.MaxX; x++ {
				fmt.Fprintf(&script, "get %d %d\n", x+left, y+top)
			}
		}
	}
	script.WriteString("quit\n")
	require.NoError(t, os.WriteFile(filepath.Join(dir, "script"), []byte(script.String()), 0o600))
	empty := "x = 0, y = 0, rule = " + rule + "\n!\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "empty.rle"), []byte(empty), 0o600))
	golly := exec.Command(testenv.Program(t, "bgolly"), "--exec", "script")
	golly.Dir = dir
	out, _ := golly.CombinedOutput() // quit exits with status 10
	require.Contains(t, string(out), "Buh-bye!", rule)

	// Each step prints "generation: population".
	for _, part := range regexp.MustCompile(`(?m)^\d+: `).Split(string(out), -1)[1:] {
		s := Set{}
		for _, line := range liveCell.FindAllString(part, -1) {
			var x, y int64
			_, err := fmt.Sscanf(line, "At %d,%d", &x, &y)
			require.NoError(t, err)
			s[Point{x - left, y - top}] = true
		}
		results = append(results, s)
	}
	require.Len(t, results, generations, "%s: %s", rule, out)
	return results
}
