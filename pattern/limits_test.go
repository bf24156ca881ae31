package pattern_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/life-torus/life-torus/bitgrid"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/pattern"
)

func allocatedBy(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestTinyFilesThatAskForTooMuchAllocateNothing(t *testing.T) {
	for _, file := range []string{
		"1000000000000000000o!",
		strings.Repeat("100000000o$", 1000),
		"x = 0, y = 0, rule = B3/S23:T1000000000\n" + strings.Repeat("1000000000o$", 100),
		"1000000000\n1000000000\n",
		"P4 1000000000 1000000000\n",
		"P1 4000000000000000000 1\n",
		npyOf("<f8", "True", "(4000000000000000000, 4000000000000000000)", ""),
	} {
		assert.Less(t, allocatedBy(func() {
			_, _, err := pattern.Read(strings.NewReader(file), pattern.ReadOptions{MaxMemory: 1 << 30})
			assert.ErrorIs(t, err, board.ErrMemory, "%.40q", file)
		}), uint64(1<<20), "%.40q", file)
	}
}

func TestGzipBombsAreRefused(t *testing.T) {
	bombs := [][2]string{
		{"", "\x00"},
		{"x = 0, y = 0\n", "o$"},
		{"", "#\n"},
		{"", " "},
		{"1\n1\nX\n", "junk"},
		{"", "O\n"},
		{"/1", " 1 99"},
		{"999999 999999\n", "0 0\n1 1\n"},
		{"P4\n#", "a"},
	}
	if testing.Short() {
		bombs = bombs[:2]
	}
	for _, bomb := range bombs {
		// A gzip file may be many in a row: this one holds 1 GiB.
		file := gzipOf(bomb[0]) + strings.Repeat(gzipOf(strings.Repeat(bomb[1], 1<<20/len(bomb[1]))), 1024)
		r := strings.NewReader(file)
		assert.Less(t, allocatedBy(func() {
			_, _, err := pattern.Read(r, pattern.ReadOptions{})
			assert.Error(t, err, "%q", bomb)
		}), uint64(64<<20), "%q", bomb)
		assert.Greater(t, r.Len(), len(file)*9/10, "%q", bomb)
	}
}

func TestEmptyBoardsMayCompressWell(t *testing.T) {
	p := &pattern.Pattern{Cells: at(7, 7).Cells(), Board: torusOf(8192, 8192)}
	for _, format := range []pattern.Format{pattern.PBM, pattern.Grid, pattern.Plaintext, pattern.NPY} {
		got, _ := parse(t, gzipOf(spell(t, p, format)))
		enginetest.RequireCells(t, at(7, 7), got.Cells)
		if testing.Short() {
			break
		}
	}
}

func TestEveryReaderObeysMaxMemory(t *testing.T) {
	p := &pattern.Pattern{Cells: enginetest.Scatter(board.Rect{MaxX: 3000, MaxY: 300}, 0.01, 1).Cells()}
	files := []string{"#Life 1.05\n" + strings.Repeat("*\n", 5000)}
	for format := range records {
		files = append(files, spell(t, p, format))
	}
	for _, file := range files {
		_, _, err := pattern.Read(strings.NewReader(file), pattern.ReadOptions{MaxMemory: 50_000})
		assert.ErrorIs(t, err, board.ErrMemory, "%.20q", file)
		_, _, err = pattern.Read(strings.NewReader(file), pattern.ReadOptions{MaxMemory: 1 << 20})
		assert.NoError(t, err, "%.20q", file)
	}
}

func TestAFullBoardBecomesAGridAndAnEmptyOneDoesNot(t *testing.T) {
	cells := enginetest.Scatter(board.Rect{MaxX: 500, MaxY: 200}, 0.05, 1)
	var unsorted strings.Builder
	for p := range cells {
		fmt.Fprintln(&unsorted, p.Y, p.X)
	}
	for header, want := range map[string]board.Cells{
		"500 200\n": new(bitgrid.Grid), "1000000 1000000\n": new(board.List),
	} {
		p, _ := parse(t, header+unsorted.String())
		assert.IsType(t, want, p.Cells)
		enginetest.RequireCells(t, cells, p.Cells)
	}
}
