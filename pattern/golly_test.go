package pattern_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/format/contents"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/internal/testkit/testenv"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

// bgolly runs it quietly, and returns what it says.
func bgolly(t *testing.T, args ...string) ([]byte, error) {
	return exec.Command(testenv.Program(t, "bgolly"), append([]string{"-q", "-q"}, args...)...).CombinedOutput()
}

// refereed returns what bgolly makes of a file at that generation. It goes
// through Macrocell, which keeps the position and shares no code with the other formats.
func refereed(t *testing.T, path string, generation int64, flags ...string) *pattern.Pattern {
	out := filepath.Join(t.TempDir(), "out.mc")
	args := append([]string{"-m", strconv.FormatInt(generation, 10), "-o", out}, flags...)
	said, err := bgolly(t, append(args, path)...)
	require.NoError(t, err, "%s", said)
	file, err := os.ReadFile(out)
	require.NoError(t, err, "%s", said)
	p, _, err := pattern.Read(bytes.NewReader(file), withGollysRules(t))
	require.NoError(t, err)
	return p
}

func withGollysRules(t *testing.T) pattern.ReadOptions {
	return pattern.ReadOptions{RuleFolders: []string{testenv.Golly(t, "Rules")}}
}

func requireSame(t *testing.T, want, got *pattern.Pattern) {
	t.Helper()
	require.Equal(t, want.Board, got.Board)
	require.Equal(t, want.Rule, got.Rule)
	require.Equal(t, want.Generation, got.Generation)
	require.Equal(t, want.Cells.Population().String(), got.Cells.Population().String())
	require.Equal(t, want.Cells.Bounds(), got.Cells.Bounds())
	require.Equal(t, cellset.HashStates(want.Cells), cellset.HashStates(got.Cells))
}

func advanced(t *testing.T, p *pattern.Pattern, n int64) *pattern.Pattern {
	world, err := life.New(p, life.Options{})
	require.NoError(t, err)
	require.NoError(t, world.Step(t.Context(), n))
	return world.Pattern()
}

func TestAgreesWithGollyOnOtherPeoplesFiles(t *testing.T) {
	for _, folder := range []string{"rle", "cells", "bench", "macrocell"} {
		paths := filesIn(t, testenv.Corpus(t, folder))
		if testing.Short() {
			paths = paths[:2]
		}
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				p, _, err := pattern.Open(path, pattern.ReadOptions{})
				if errors.Is(err, errors.ErrUnsupported) {
					require.Regexp(t, `unsupported rule "`, err.Error())
					return
				}
				require.NoError(t, err)
				agreesWithGolly(t, path, p)
			})
		}
	}
}

func TestGollysPatternsAgreeWithItOrAreRefusedByName(t *testing.T) {
	paths := slices.DeleteFunc(filesIn(t, testenv.Golly(t, "Patterns")), func(path string) bool {
		return filepath.Ext(path) == ".zip"
	})
	if testing.Short() {
		paths = slices.DeleteFunc(paths, func(path string) bool { return !strings.Contains(path, "Bounded-Grids") })
	}
	var agreed atomic.Int64
	t.Cleanup(func() {
		if !testing.Short() {
			assert.GreaterOrEqual(t, agreed.Load(), int64(323), "as many as Golly 3.3 has")
		}
	})
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			p, _, err := pattern.Open(path, withGollysRules(t))
			switch {
			case filepath.Ext(path) == ".lua" || filepath.Ext(path) == ".py":
				require.ErrorContains(t, err, "a script is no pattern")
			case err != nil:
				require.ErrorIs(t, err, errors.ErrUnsupported)
				require.Regexp(t, `unsupported rule "(JvN29|Nobili32|Hutton32)`, err.Error())
			default:
				agreesWithGolly(t, path, p)
				agreed.Add(1)
			}
		})
	}
}

func filesIn(t *testing.T, folder string) (paths []string) {
	require.NoError(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	}))
	require.NotEmpty(t, paths, folder)
	return paths
}

// agreesWithGolly checks p, which was read from path, at once and 100 generations on.
func agreesWithGolly(t *testing.T, path string, p *pattern.Pattern) {
	file, err := os.ReadFile(path)
	require.NoError(t, err)
	algorithm := algorithmOf(t, file, p)
	flags := []string{"-a", algorithm, "-s", testenv.Golly(t, "Rules") + "/"}
	if filepath.Ext(path) == ".rle" {
		// bgolly takes an indented comment for cells, and does not know Life by name.
		file = regexp.MustCompile(`(?m)^ +`).ReplaceAll(file, nil)
		file = regexp.MustCompile(`rule = Life\b`).ReplaceAll(file, []byte("rule = B3/S23"))
		path = filepath.Join(t.TempDir(), "mended.rle")
		require.NoError(t, os.WriteFile(path, file, 0o600))
	}
	if algorithm == "QuickLife" || algorithm == "Larger than Life" {
		agreesInShape(t, path, p, algorithm)
		return
	}
	requireSame(t, refereed(t, path, 0, flags...), p)
	want := refereed(t, path, p.Generation+100, flags...)
	(*contents.Pattern)(want).FitMarks(false)
	requireSame(t, want, advanced(t, p, 100))
}

var namedRule = regexp.MustCompile(`(?m)(?:^x ?=.*rule ?= ?|^#R |^#RULE |^#GOLLY )([^\s:]+)`)

// algorithmOf returns the one of bgolly's that runs a file, which it goes by the spelling for.
func algorithmOf(t *testing.T, file []byte, p *pattern.Pattern) string {
	if unpacked, err := gzip.NewReader(bytes.NewReader(file)); err == nil {
		file, err = io.ReadAll(io.LimitReader(unpacked, 1<<20))
		require.NoError(t, err)
	}
	var name string
	if found := namedRule.FindSubmatch(file); found != nil {
		name = string(found[1])
	}
	_, noTable := os.Stat(testenv.Golly(t, "Rules", name+".rule"))
	switch {
	case noTable == nil && name != "Life":
		return "RuleLoader"
	case strings.Contains(name, ","):
		return "Larger than Life"
	case p.Rule.States() > 2:
		return "Generations"
	case p.Rule.HasB0():
		return "QuickLife"
	}
	return "HashLife"
}

// agreesInShape is for the algorithms that write only RLE, without the position.
func agreesInShape(t *testing.T, path string, p *pattern.Pattern, algorithm string) {
	out := filepath.Join(t.TempDir(), "out.rle")
	generation := strconv.FormatInt(p.Generation+100, 10)
	said, err := bgolly(t, "-a", algorithm, "-m", generation, "-o", out, path)
	require.NoError(t, err, "%s", said)
	want, _, err := pattern.Open(out, pattern.ReadOptions{})
	require.NoError(t, err)
	got := advanced(t, p, 100)
	require.Equal(t, want.Board, got.Board)
	require.Equal(t, want.Rule, got.Rule)
	from, to := got.Cells.Bounds(), want.Cells.Bounds()
	require.Equal(t, cellset.Hash(want.Cells), cellset.Hash(got.Cells).Shift(to.MinX-from.MinX, to.MinY-from.MinY))
}

func TestGollyReadsWhatWeWrite(t *testing.T) {
	highLife := rule.New(1<<3|1<<6, 1<<2|1<<3)
	notes := []string{"one\n99o!", strings.Repeat("OOO", 9000)}
	soup := enginetest.Scatter(board.Rect{MinX: 3, MinY: 2, MaxX: 90, MaxY: 11}, 0.5, 1)
	check := func(p *pattern.Pattern, format pattern.Format, cells reference.Set) {
		path := filepath.Join(t.TempDir(), "ours")
		require.NoError(t, os.WriteFile(path, []byte(spell(t, p, format)), 0o600))
		want := *p
		want.Cells = reference.Step(cells, p.Board, p.Rule, 9).Cells()
		want.Generation += 9
		requireSame(t, &want, refereed(t, path, want.Generation, "-a", "HashLife"))
	}
	for _, suffix := range []string{
		"", "T90,12", "T91,11", "P90,11", "P101,40", "T90+7,12", "T91,11-2", "K90*+1,11", "K91,12*", "C90,11", "S91",
		"T0,11", "T90,0", "P0,12", "P91,0",
	} {
		b, err := board.ParseSuffix(suffix)
		require.NoError(t, err)
		p := &pattern.Pattern{
			Cells: soup.Cells(), Board: b, Rule: highLife, Generation: 5, Name: "Soup", Comments: notes,
		}
		check(p, pattern.RLE, soup)
		check(p, pattern.Macrocell, soup)
	}
	for _, cells := range []reference.Set{at(), smallGlider, enginetest.Moved(soup, -1<<40, 1<<50)} {
		check(&pattern.Pattern{Cells: cells.Cells()}, pattern.Macrocell, cells)
	}
	check(&pattern.Pattern{Cells: soup.Cells()}, pattern.Life106, soup)
	check(&pattern.Pattern{Cells: soup.Cells(), Comments: notes}, pattern.Plaintext, enginetest.Moved(soup, -3, -2))
}

// Each of these has been got wrong by some published program.
func TestKnownMistakes(t *testing.T) {
	for _, c := range []struct {
		file string
		n    int64
		want reference.Set
	}{
		{"3o!", 1, at(1, -1, 1, 0, 1, 1)},
		{"x = 2, y = 1, rule = B2/S\n2o!", 1, at(0, -1, 1, -1, 0, 1, 1, 1)},
		{"x = 0, y = 0, rule = B0/S:T4,4\n!", 1, enginetest.Scatter(torusOf(4, 4).Rect(), 1, 0)},
		{"x = 0, y = 0, rule = B0/S:T4,4\n!", 2, at()},
		{"3 3\n0 0\n0 1\n0 2\n", 1, at(1, 0, 1, 1)},
		{"5 5\n1 0\n2 0\n3 0\n", 1, at(0, 2, 1, 2)},
		{"5\n6\nX----X\n------\n------\n------\nX----X\n", 1, at(0, 0, 5, 0, 0, 4, 5, 4)},
		{"5 5\n0 0\n2 1\n2 2\n3 2\n3 4\n", 2, at(1, 1, 0, 2, 3, 2, 1, 3, 3, 3, 2, 4)},
	} {
		p, _ := parse(t, c.file)
		enginetest.RequireCells(t, c.want, advanced(t, p, c.n).Cells)
	}
}

func TestPublishedFigures(t *testing.T) {
	for name, c := range map[string]struct {
		file                   string
		generation, population int64
	}{
		"R-pentomino": {"b2o$2o$bo!", 1103, 116},
		"acorn":       {".O\n...O\nOO..OOO\n", 5206, 633},
		"Lidka":       {"/0 1\n/1 0 2\n/2 1\n/10 8\n/11 6 8\n/12 5 6 8\n/14 4 5 6\n/\n", 30000, 1623},
		"diehard":     {"#Life 1.05\n#P\n......*\n**\n.*...***\n", 130, 0},
	} {
		p, _ := parse(t, c.file)
		require.Equal(t, c.population, advanced(t, p, c.generation).Cells.Population().Int64(), name)
	}
}
