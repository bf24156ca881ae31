package rule_test

import (
	"bytes"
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
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/internal/testkit/testenv"
	"github.com/life-torus/life-torus/pattern"
)

// randomIsotropic spells a rule with each letter of each count at random.
func randomIsotropic(random *rand.Rand) string {
	letters := strings.Split(",ce,cekain,cekainyqjr,cekainyqjrtwz,cekainyqjr,cekain,ce,", ",")
	conditions := func() (text string) {
		for count, all := range letters {
			chosen := strings.Map(func(c rune) rune { return []rune{c, -1}[random.IntN(2)] }, all)
			if chosen != "" || all == "" && random.IntN(3) == 0 {
				text += fmt.Sprint(count, []string{"", "-"}[random.IntN(min(2, 1+len(chosen)))], chosen)
			}
		}
		return text
	}
	return "B" + conditions() + "/S" + conditions()
}

func randomMap(random *rand.Rand, size int) string {
	table := make([]byte, size)
	for i := range table {
		table[i] = byte(random.Uint32())
	}
	return "MAP" + base64.RawStdEncoding.EncodeToString(table)
}

// Each notation must mean what it does in Golly, the right way up, and print as it
// does there. Many of these have B0.
func TestNotationsAgreeWithGolly(t *testing.T) {
	bgolly := testenv.Program(t, "bgolly")
	spellings := []string{
		"B3/23", "23/B3", "b3s2-i34q", "B3_S23-a4ei6", "B2/S34H", "B245/S3H", "B03/S15H", "B013/S6H",
		"B13/S012V", "B01/S2V", "B02/S14V", "W30", "w110", "W2", "B03/S23", "B0123478/S01234678",
	}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 9 {
		spellings = append(spellings, randomIsotropic(random), randomMap(random, 4<<(i%3*2)))
	}
	const generations = 3
	// Every neighbourhood occurs in it about a dozen times.
	soup := enginetest.Scatter(board.Rect{MaxX: 80, MaxY: 80}, 0.5, 1)
	in, out := filepath.Join(t.TempDir(), "in.rle"), filepath.Join(t.TempDir(), "out.rle")
	var file bytes.Buffer
	require.NoError(t, pattern.Write(&file, &pattern.Pattern{Cells: soup.Cells()}, pattern.RLE))
	for _, spelling := range spellings {
		t.Run(spelling, func(t *testing.T) {
			text := strings.Replace(file.String(), "B3/S23", spelling, 1)
			require.NoError(t, os.WriteFile(in, []byte(text), 0o600))
			said, err := exec.Command(bgolly, "-m", fmt.Sprint(generations), "-o", out, in).CombinedOutput()
			require.NoError(t, err, "%s", said)
			result, err := os.ReadFile(out)
			require.NoError(t, err)
			theirs, _, err := pattern.Read(bytes.NewReader(result), pattern.ReadOptions{})
			require.NoError(t, err)

			r := mustParse(t, spelling)
			require.Equal(t, string(regexp.MustCompile(`rule = (\S+)`).FindSubmatch(result)[1]), r.String())
			ours := reference.Step(soup, board.Board{}, r, generations)
			bounds := ours.Cells().Bounds() // bgolly's RLE has no position
			enginetest.RequireCells(t, enginetest.Moved(ours, -bounds.MinX, -bounds.MinY), theirs.Cells)
		})
	}
}
