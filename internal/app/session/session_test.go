package session

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
)

// play runs a session with a window of 2 rows and 3 columns.
func play(t *testing.T, input string) (output string, complaints []string, err error) {
	var out strings.Builder
	err = Run(t.Context(), strings.NewReader(input), &out, Options{
		Rows: 2, Columns: 3, Complain: func(err error) { complaints = append(complaints, err.Error()) },
	})
	return out.String(), complaints, err
}

func describeNaively(cells reference.Set) string {
	rows := map[int64][]int64{}
	for p := range cells {
		rows[p.Y] = append(rows[p.Y], p.X)
	}
	var s strings.Builder
	for _, y := range slices.Sorted(maps.Keys(rows)) {
		slices.Sort(rows[y])
		fmt.Fprintf(&s, "/%d %s\n", y, strings.Trim(fmt.Sprint(rows[y]), "[]"))
	}
	return s.String() + "/\n"
}

func TestFollowsANaiveModel(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		opts := Options{
			Rows: rapid.IntRange(1, 9).Draw(t, "rows"), Columns: rapid.IntRange(1, 90).Draw(t, "columns"),
			Rule: enginetest.DrawRule(t, true), Complain: func(err error) { t.Fatal(err) },
		}
		cells := enginetest.DrawSoup(t, board.Rect{MinX: -4, MinY: -4, MaxX: 7, MaxY: 5})
		top, left := int64(1), int64(1)
		var in, want, got strings.Builder
		in.WriteString(describeNaively(cells))
		printWindow := func() {
			for y := range int64(opts.Rows) {
				for x := range int64(opts.Columns) {
					if cells[reference.Point{X: left + x, Y: top + y}] {
						want.WriteString("0")
					} else {
						want.WriteString(".")
					}
				}
				want.WriteString("\n")
			}
			want.WriteString(strings.Repeat("=", opts.Columns) + "\n")
		}
		var generation int64
		step := func(n int) {
			cells = reference.StepFrom(cells, board.Board{}, opts.Rule, generation, n)
			generation += int64(n)
		}
		printWindow()
		for _, n := range rapid.SliceOfN(rapid.IntRange(-2, 3), 0, 8).Draw(t, "commands") {
			switch n {
			case -2:
				coordinate := rapid.OneOf(rapid.Int64Range(-70, 9),
					rapid.SampledFrom([]int64{1 - board.Limit, board.Limit - 1}))
				top, left = coordinate.Draw(t, "top"), coordinate.Draw(t, "left")
				fmt.Fprintf(&in, " %d\t %d \r\n", top, left)
			case -1:
				in.WriteString(" \n")
				step(1)
			case 0:
				in.WriteString("0\n")
				want.WriteString(describeNaively(cells))
			default:
				fmt.Fprintln(&in, n)
				step(n)
			}
			printWindow()
		}
		in.WriteString(rapid.SampledFrom([]string{"", ".", " . \n0\n"}).Draw(t, "end"))
		require.NoError(t, Run(t.Context(), iotest.HalfReader(strings.NewReader(in.String())), &got, opts))
		require.Equal(t, want.String(), got.String())
	})
}

func TestABadCommandLosesNothing(t *testing.T) {
	const flat, upright = "000\n...\n===\n", ".0.\n.0.\n===\n"
	for command, cause := range map[string]string{
		"go":                        `line 4, column 1: expected a command`,
		"-3":                        "line 4: cannot advance -3",
		"1.5":                       `found "1.5"`,
		"1 2 3":                     `line 4, column 5: expected the end of the command, found "3"`,
		"1 b":                       "expected the window's column",
		"1,2":                       "line 4, column 2",
		"..":                        "line 4, column 2",
		"/1 2":                      "line 4",
		"\x1b[2J":                   `"\x1b[2J"`,
		"99999999999999999999":      "too large",
		"4611686018427387904 0":     "too large",
		"4611686018427387903":       "line 4: out of range",
		strings.Repeat("z", 3e6):    "line 4",
		strings.Repeat("1 ", 3e6/2): "line 4",
	} {
		output, complaints, err := play(t, "/1 1 2 3\n/\n1\n"+command+"\n1\n")
		require.NoError(t, err)
		assert.Equal(t, flat+upright+upright+flat, output, "%.20q", command)
		require.Len(t, complaints, 1)
		assert.Contains(t, complaints[0], cause)
	}
}

func TestABadDescriptionEndsTheRun(t *testing.T) {
	for input, cause := range map[string]string{
		"":                             "the input is empty",
		"/1 2\n":                       "without the lone /",
		"/1 2\n5\n.\n":                 "stdin: line 2, column 1",
		"# a\r\n\r\n/1 x\r\n/\r\n":     "line 3, column 4",
		"/1 99999999999999999999\n/\n": "too large",
		"\x00\xff\x01":                 "line 1, column 1",
		"// a grid\n1\n3\nXXX\n":       "use: life-torus -",
	} {
		output, _, err := play(t, input)
		assert.ErrorContains(t, err, cause)
		assert.Equal(t, !strings.Contains(input, "/1"), strings.Contains(err.Error(), "life-torus -"), err)
		assert.Empty(t, output)
	}
}

func TestLinesMayBeOfAnyLength(t *testing.T) {
	blanks := strings.Repeat(" ", 2e6)
	output, complaints, err := play(t,
		"/1"+strings.Repeat(" 2", 1e6)+blanks+"\n"+blanks+"/"+blanks+"\n"+blanks+"1"+blanks+"2"+blanks)
	require.NoError(t, err)
	assert.Empty(t, complaints)
	assert.Equal(t, ".0.\n...\n===\n0..\n...\n===\n", output)
}

// heapWatcher notes the live heap whenever a window is printed.
type heapWatcher struct{ last uint64 }

func (w *heapWatcher) Write(p []byte) (int, error) {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	w.last = stats.HeapAlloc
	return len(p), nil
}

func TestHashLifesCacheStaysBounded(t *testing.T) {
	if testing.Short() {
		t.Skip("fills the cache several times over")
	}
	soup := enginetest.Scatter(board.Rect{MaxX: 1000, MaxY: 1000}, 0.4, 1)
	var heap heapWatcher
	require.NoError(t, Run(t.Context(), strings.NewReader(describeNaively(soup)+"4096\n"), &heap, Options{
		Rows: 1, Columns: 1, World: life.Options{Engine: "hashlife"}, Complain: func(err error) { t.Error(err) },
	}))
	assert.Less(t, heap.last, uint64(maxCache*3/2))
	assert.Greater(t, heap.last, uint64(maxCache/4), "the cache should be on the heap, and full")
}

func FuzzCommands(f *testing.F) {
	for _, seed := range []string{"1\n\n0\n-5 7\n.\n", "x\r1 2 3\r\n-1", "4611686018427387903 -4611686018427387903\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, commands string) {
		var out strings.Builder
		require.NoError(t, Run(t.Context(), strings.NewReader("/\n"+commands), &out, Options{
			Rows: 1, Columns: 2, Complain: func(error) {}, World: life.Options{Workers: 1},
		}))
		require.Regexp(t, `^\.\.\n==\n((/\n)?\.\.\n==\n)*$`, out.String())
	})
}
