package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/internal/testkit/testbin"
	"github.com/life-torus/life-torus/internal/testkit/testenv"
	"github.com/life-torus/life-torus/rule"
)

func sample(name string) string { return filepath.Join("..", "..", "testdata", name) }

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

// runStats is the part of --stats that these tests look at.
type runStats struct {
	Generation, Population, Period int64
	SettledAt                      int64 `json:"settled_at"`
}

func statsOf(t *testing.T, args ...string) (s runStats) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(testbin.Output(t, append(args, "--stats")...)), &s))
	return s
}

func TestSamplesAreWhatTheirNamesSay(t *testing.T) {
	// The spaceship crosses its 30 columns at half a cell a generation.
	for name, period := range map[string]int64{
		"blinker.txt": 2, "pulsar.txt": 3, "glider.txt": 32,
		"spaceship.txt": 60,
	} {
		s := statsOf(t, sample(name), "--until-settled")
		assert.Equal(t, [2]int64{0, period}, [2]int64{s.SettledAt, s.Period}, name)
	}
	assert.EqualValues(t, 116, statsOf(t, sample("r-pentomino.txt"), "--board", "infinite", "-n", "1103").Population)
	assert.EqualValues(t, 36+5*10, statsOf(t, sample("gun.rle"), "-n", "300").Population)
	assert.Equal(t, "/3 4\n/4 5\n/5 3 4 5\n/\n", testbin.Output(t, sample("glider-slash.txt"), "-n", "4"))
	assert.Equal(t, "1000000 1000000\n11 12\n12 13\n13 11\n13 12\n13 13\n",
		testbin.Output(t, sample("glider-list.txt"), "-n", "4"))
}

var gridRow = regexp.MustCompile(`(?m)^[-X]+\r?$`)

// stepGrid is the reference's answer for a tidy grid file.
func stepGrid(t *testing.T, grid string, n int) string {
	t.Helper()
	var height, width int
	_, err := fmt.Sscan(grid, &height, &width)
	require.NoError(t, err)
	rows := gridRow.FindAllString(grid, height)
	for i := range rows {
		rows[i] = strings.ReplaceAll(rows[i], "X", "O")
	}
	torus := board.Board{Kind: board.Torus, Width: int64(width), Height: int64(height)}
	cells := reference.Step(reference.Draw(0, 0, rows...), torus, rule.Rule{}, n)
	out := fmt.Appendf(nil, "%d\n%d\n", height, width)
	for y := range torus.Height {
		for x := range torus.Width {
			out = append(out, map[bool]byte{false: '-', true: 'X'}[cells[reference.Point{X: x, Y: y}]])
		}
		out = append(out, '\n')
	}
	return string(out)
}

func TestCorpusGrids(t *testing.T) {
	paths, err := filepath.Glob(testenv.Corpus(t, "grid", "*.txt"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			if filepath.Base(path) == "pattern1.txt" {
				before, _, _ := strings.Cut(readFile(t, path), "C")
				line, column := strings.Count(before, "\n")+1, len(before)-strings.LastIndex(before, "\n")
				result := testbin.Run(t, "", path)
				assert.Equal(t, 1, result.Status)
				assert.Contains(t, result.Stderr, fmt.Sprintf("line %d, column %d", line, column))
				return
			}
			for _, n := range []int{1, 37} {
				assert.Equal(t, stepGrid(t, readFile(t, path), n), testbin.Output(t, path, "-", strconv.Itoa(n)))
			}
		})
	}
}

func TestCorpusLists(t *testing.T) {
	paths, err := filepath.Glob(testenv.Corpus(t, "list", "*"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	scan := func(list string) (board.Board, reference.Set) {
		in, plane, cells := strings.NewReader(list), board.Board{Kind: board.Plane}, reference.Set{}
		_, err := fmt.Fscan(in, &plane.Width, &plane.Height)
		require.NoError(t, err)
		for {
			var p reference.Point
			if _, err := fmt.Fscan(in, &p.Y, &p.X); err != nil {
				require.ErrorIs(t, err, io.EOF)
				return plane, cells
			}
			cells[p] = true
		}
	}
	for _, path := range paths {
		list := readFile(t, path)
		if packed, err := gzip.NewReader(strings.NewReader(list)); err == nil {
			plain, err := io.ReadAll(packed)
			require.NoError(t, err)
			list = string(plain)
		}
		plane, cells := scan(list)
		gotPlane, got := scan(testbin.Output(t, path, "-", "5"))
		assert.Equal(t, plane, gotPlane, path)
		assert.Equal(t, reference.Step(cells, plane, rule.Rule{}, 5), got, path)
	}
}

func TestCorpusTranscripts(t *testing.T) {
	paths, err := filepath.Glob(testenv.Corpus(t, "transcripts", "*.txt"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		transcript := strings.ReplaceAll(readFile(t, path), "\r", "")
		boards := regexp.MustCompile(`(?m)(^[-X]+\n)+`).FindAllString(transcript, -1)
		require.Greater(t, len(boards), 1)
		for n, want := range boards {
			got := testbin.Output(t, testenv.Corpus(t, "grid", filepath.Base(path)), "-n", strconv.Itoa(n))
			assert.Equal(t, want, strings.SplitN(got, "\n", 3)[2], "%s at generation %d", path, n)
		}
	}
}
