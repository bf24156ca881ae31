package flagval

import (
	"fmt"
	"math"
	"strconv"
	"testing"
	"time"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
)

func check[T any](t *testing.T, parse func(string) (T, error), good map[string]T, bad ...string) {
	t.Helper()
	for text, want := range good {
		got, err := parse(text)
		if assert.NoError(t, err, "%q", text) {
			assert.Equal(t, want, got, "%q", text)
		}
	}
	for _, text := range bad {
		got, err := parse(text)
		assert.Error(t, err, "%q gave %v", text, got)
	}
}

func TestCount(t *testing.T) {
	check(t, Count, map[string]int64{
		"0":                       0,
		"010":                     10,
		"+7":                      7,
		"1_000_000":               1e6,
		"1e6":                     1e6,
		"1E+6":                    1e6,
		"2.5e3":                   2500,
		"2^20":                    1 << 20,
		"10^0":                    1,
		"4611686018427387903":     1<<62 - 1,
		"4.611686018427387903e18": 1<<62 - 1,
		"010.0":                   10,
	}, "", "-1", "1.5", "1e-1", "1.25e1", "2^62", "1e19", "2^999999999", "1e999999999", "0x10", "1,000", "1__0", "_1",
		"2^", "^2", "e6", "1e", "2^2^2", " 1", "1.", "NaN", "١")
}

func TestSeed(t *testing.T) {
	check(t, Seed, map[string]uint64{"0": 0, "18446744073709551615": math.MaxUint64, "2^63": 1 << 63},
		"-1", "2^64", "seed")
}

func TestWorkers(t *testing.T) {
	check(t, Workers, map[string]int{"1": 1, "2^4": 16}, "0", "-2", "1e9", "all")
}

func TestDensity(t *testing.T) {
	check(t, Density, map[string]float64{"0": 0, "1": 1, ".25": 0.25, "1e-3": 0.001}, "50", "-0.1", "NaN",
		"Inf", "50%", "0,5", "")
}

func TestSize(t *testing.T) {
	check(t, ParseSize, map[string]Size{"80x25": {80, 25}, "1e6X2^10": {1e6, 1024}, "3×4": {3, 4}},
		"80", "0x5", "5x0", "-1x5", "x", "1x2x3", "2^62x1")
}

func TestBoard(t *testing.T) {
	check(t, Board, map[string]board.Board{
		"infinite": {}, "Torus": {Kind: board.Torus}, "plane:80x25": {Kind: board.Plane, Width: 80, Height: 25},
	}, "moebius", "infinite:5x5", "torus:", "torus:0x0", "80x25", "")
}

func TestRegion(t *testing.T) {
	check(t, Region, map[string]board.Rect{"-20,3,80x25": {MinX: -20, MinY: 3, MaxX: 60, MaxY: 28}},
		"80x25", "0,0,0x5", "0,0,5,5", "--1,0,1x1", "4e18,0,4e18x1")
}

func TestMemory(t *testing.T) {
	check(t, Memory,
		map[string]int64{"512MiB": 512 << 20, "2GB": 2e9, "1.5g": 3 << 29, "4096": 4096, "1 GiB": 1 << 30},
		"", "0", "-1G", "1,5G", "G", "lots", "9EiB", "99999EiB")
}

func TestDuration(t *testing.T) {
	check(t, Duration, map[string]time.Duration{
		"90s": 90 * time.Second, "1h30m": 90 * time.Minute, "2d": 48 * time.Hour, "1.5d1h": 37 * time.Hour,
	}, "", "60", "0s", "-1s", "-1d", "1d-1h", "1h2d", "d", "999999d", "01:00:00")
}

func TestListReplacesItsDefaultAndThenGrows(t *testing.T) {
	workers := []int{1, 2}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.Var(List(&workers, "N,...", Workers), "workers", "")
	assert.Equal(t, "1,2", flags.Lookup("workers").DefValue)

	require.NoError(t, flags.Parse([]string{"--workers", "4, 8", "--workers", "2^4"}))
	assert.Equal(t, []int{4, 8, 16}, workers)
	assert.ErrorContains(t, flags.Set("workers", "1,,2"), `at ""`)
}

// FuzzParsers checks that whatever a parser accepts is in range, and is accepted
// again in its plainest spelling.
func FuzzParsers(f *testing.F) {
	for _, seed := range []string{
		"1e6", "2^20", "1_0.5e1", "80x25", "torus:3x4", "-1,2,3x4", "1.5GiB", "2d3h",
		"0.35", "1,2",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		roundTrip(t, text, Count, func(n int64) bool { return n >= 0 && n < board.Limit })
		roundTrip(t, text, Seed, func(uint64) bool { return true })
		roundTrip(t, text, Workers, func(n int) bool { return n >= 1 && n <= maxWorkers })
		roundTrip(t, text, Density, func(p float64) bool { return !math.Signbit(p) && p <= 1 })
		roundTrip(t, text, ParseSize, func(s Size) bool { return s.Width > 0 && s.Height > 0 })
		if n, err := strconv.ParseUint(text, 10, 62); err == nil {
			check(t, Count, map[string]int64{text: int64(n)})
		}
		if b, err := Board(text); err == nil && b.Width != 0 {
			assert.NoError(t, b.Validate())
		}
		if r, err := Region(text); err == nil {
			assert.True(t, !r.Empty() && r.In(board.Everywhere()))
		}
		if bytes, err := Memory(text); err == nil {
			assert.Positive(t, bytes)
		}
		if d, err := Duration(text); err == nil {
			assert.Positive(t, d)
		}
		if items, err := parseList(text, Count); err == nil {
			assert.NotEmpty(t, items)
		}
	})
}

func roundTrip[T any](t *testing.T, text string, parse func(string) (T, error), valid func(T) bool) {
	t.Helper()
	if value, err := parse(text); err == nil {
		assert.True(t, valid(value), "%q gave %v", text, value)
		check(t, parse, map[string]T{fmt.Sprint(value): value})
	}
}
