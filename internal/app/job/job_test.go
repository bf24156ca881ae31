package job

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"image/gif"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/render"
	"github.com/life-torus/life-torus/internal/format/snapshot"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/pattern"
)

// outcome is what a run should give, by a reference that remembers every board.
type outcome struct {
	last              reference.Set
	series            string
	SettledAt, Period *int64
}

func expect(p *pattern.Pattern, spec Spec) outcome {
	o := outcome{last: reference.Of(p.Cells), series: seriesHeader}
	seen := map[string]int64{}
	for age := int64(0); ; age++ {
		key := fmt.Sprint(o.last) // maps print sorted
		if before, again := seen[key]; again && spec.UntilSettled {
			o.SettledAt, o.Period = new(p.Generation+before), new(age-before)
		}
		seen[key] = age
		end := age == spec.Generations || o.Period != nil
		if end || age%int64(spec.Every) == 0 {
			o.series += fmt.Sprintf("%d,%d,%v\n", p.Generation+age, len(o.last), float64(len(o.last))/float64(p.Board.Width*p.Board.Height))
		}
		if end {
			return o
		}
		o.last = reference.Step(o.last, p.Board, p.Rule, 1)
	}
}

// check compares o with the files out and s.csv in folder, and with the statistics.
func (o outcome) check(t require.TestingT, folder string, stdout io.Reader) {
	got, _, err := pattern.Read(bytes.NewReader(contentOf(t, filepath.Join(folder, "out"))), pattern.ReadOptions{})
	require.NoError(t, err)
	assert.Equal(t, o.last, reference.Of(got.Cells))
	assert.Equal(t, o.series, string(contentOf(t, filepath.Join(folder, "s.csv"))))
	var stats settling
	require.NoError(t, json.NewDecoder(stdout).Decode(&stats))
	assert.Equal(t, settling{o.SettledAt, o.Period}, stats)
}

// drawRun draws a small run from a soup, or from stdin at some generation.
func drawRun(t *rapid.T) (input Input, stdin []byte, spec Spec, want outcome) {
	soup := Soup{rapid.Int64Range(5, 12).Draw(t, "width"), rapid.Int64Range(5, 12).Draw(t, "height"), 0.4, rapid.Uint64().Draw(t, "seed")}
	input = Input{Soup: &soup, Board: &board.Board{Kind: rapid.SampledFrom([]board.Kind{board.Torus, board.Plane}).Draw(t, "kind")}}
	p, _, err := input.Load(t.Context(), nil, 0)
	require.NoError(t, err)
	if rapid.Bool().Draw(t, "from stdin") {
		p.Generation = rapid.Int64Range(0, 1000).Draw(t, "start")
		var file bytes.Buffer
		require.NoError(t, pattern.Write(&file, p, pattern.RLE))
		input, stdin = Input{Path: Standard}, file.Bytes()
	}
	spec = Spec{Generations: rapid.Int64Range(0, 150).Draw(t, "n"), Every: Every(rapid.IntRange(1, 9).Draw(t, "every"))}
	if spec.UntilSettled = rapid.Bool().Draw(t, "until settled"); spec.UntilSettled && rapid.Bool().Draw(t, "no cap") {
		spec.Generations = NoCap
	}
	return input, stdin, spec, expect(p, spec)
}

func contentOf(t require.TestingT, path string) []byte {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return content
}

// fuse is a context that is cancelled once it has been asked so often, which stops
// a run part of the way without a clock.
type fuse struct {
	context.Context
	cancel context.CancelFunc
	left   atomic.Int64
}

func after(t *rapid.T, looks int) context.Context {
	f := new(fuse)
	f.Context, f.cancel = context.WithCancel(t.Context())
	f.left.Store(int64(looks))
	return f
}

func (f *fuse) Err() error {
	if f.left.Add(-1) < 0 {
		f.cancel()
	}
	return f.Context.Err()
}

func TestStoppedRunsEndLikeTheReference(t *testing.T) {
	tempDir := t.TempDir
	rapid.Check(t, func(t *rapid.T) {
		input, stdin, spec, want := drawRun(t)
		folder := tempDir()
		spec.Stats, spec.Series, spec.Output = true, filepath.Join(folder, "s.csv"), Output{Path: filepath.Join(folder, "out"), Format: "rle"}
		var stdout bytes.Buffer
		settings := Settings{Checkpoint: filepath.Join(folder, "c.snap"), Stdout: &stdout, Stderr: io.Discard}

		// Each leg gets a little further than its checkpoint before it is lost.
		for leg := 0; ; leg++ {
			settings.Stdin = bytes.NewReader(stdin)
			r := newRun(settings)
			if leg == 0 || rapid.Bool().Draw(t, "same command") {
				require.NoError(t, r.start(t.Context(), input, spec))
			} else {
				require.NoError(t, r.resume(t.Context()))
			}
			stopped := r.advance(after(t, rapid.IntRange(0, 100).Draw(t, "kept"))) != nil
			if !stopped || leg == 3 {
				require.NoError(t, r.execute(t.Context(), func() error { return nil }))
				break
			}
			require.NoError(t, r.save(t.Context()))
			_ = r.advance(after(t, rapid.IntRange(0, 400).Draw(t, "lost")))
			r.abandon()
		}

		want.check(t, folder, &stdout)

		finished, err := os.Stat(settings.Checkpoint)
		require.NoError(t, err)
		require.NoError(t, Resume(t.Context(), settings))
		want.check(t, folder, &stdout)
		again, err := os.Stat(settings.Checkpoint)
		require.NoError(t, err)
		assert.True(t, os.SameFile(finished, again), "a finished run's checkpoint was written again")
	})
}

func TestStreamsGetNoRowPastTheEnd(t *testing.T) {
	compressed := filepath.Join(t.TempDir(), "s.csv.gz")
	rapid.Check(t, func(t *rapid.T) {
		input, stdin, spec, want := drawRun(t)
		spec.Series = rapid.SampledFrom([]string{Standard, compressed}).Draw(t, "series")
		var stdout bytes.Buffer
		require.NoError(t, Run(t.Context(), input, spec, Settings{Stdin: bytes.NewReader(stdin), Stdout: &stdout}))
		if spec.Series == compressed {
			rows, err := gzip.NewReader(bytes.NewReader(contentOf(t, compressed)))
			require.NoError(t, err)
			_, err = io.Copy(&stdout, rows)
			require.NoError(t, err)
		}
		assert.Equal(t, want.series, stdout.String())
	})
}

func TestAnimationsHaveAFrameForEachRow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		input, stdin, spec, want := drawRun(t)
		spec.Output = Output{Path: Standard, Format: "gif", Scale: render.Scale{Pixels: 1}}
		var stdout bytes.Buffer
		require.NoError(t, Run(t.Context(), input, spec, Settings{Stdin: bytes.NewReader(stdin), Stdout: &stdout}))
		movie, err := gif.DecodeAll(&stdout)
		require.NoError(t, err)
		rows := strings.Fields(want.series)[1:]
		require.Len(t, movie.Image, len(rows))
		for i, frame := range movie.Image {
			lit := 0
			for _, pixel := range frame.Pix {
				if frame.Palette[pixel] != render.Colour(0) {
					lit++
				}
			}
			assert.Equal(t, strings.Split(rows[i], ",")[1], strconv.Itoa(lit))
		}
	})
}

// spy is a Backend that notes how far its World is asked to step.
type spy struct {
	Local
	World
	asked []int64
}

func (s *spy) NewWorld(p *pattern.Pattern, opts life.Options) (_ World, err error) {
	s.World, err = s.Local.NewWorld(p, opts)
	return s, err
}

func (s *spy) Step(ctx context.Context, n int64) error {
	s.asked = append(s.asked, s.Generation()+n)
	if len(s.asked) > 2 {
		return s.World.Step(ctx, n)
	}
	if err := s.World.Step(context.WithoutCancel(ctx), 1); err != nil {
		return err
	}
	<-ctx.Done()
	return ctx.Err()
}

func TestCheckpointsDoNotChopTheRun(t *testing.T) {
	backend := new(spy)
	require.NoError(t, Run(t.Context(), Input{Soup: &Soup{8, 8, 0.5, 1}}, Spec{Generations: 1000, Every: 1}, Settings{
		Backend: backend, Checkpoint: filepath.Join(t.TempDir(), "c.snap"), CheckpointEvery: 5 * time.Millisecond,
	}))
	assert.GreaterOrEqual(t, len(backend.asked), 3)
	assert.Equal(t, []int64{1000}, slices.Compact(backend.asked))
}

func TestLogarithmicRowsReachAnyEnd(t *testing.T) {
	rows := slices.Collect(Logarithmic.between(0, board.Limit-1))
	assert.Equal(t, board.Limit-1, rows[len(rows)-1])
	for i := 8; i < len(rows)-1; i++ {
		assert.InDelta(t, 1.26, float64(rows[i])/float64(rows[i-1]), 0.08, "at %d", rows[i])
	}
	assert.Equal(t, []int64{board.Limit - 2, board.Limit - 1}, slices.Collect(Every(board.Limit-2).between(0, board.Limit-1)))
}

func TestARecordOfALaterVersionSaysSo(t *testing.T) {
	_, err := decodeRecord(snapshot.Header{Record: []byte(`{"version":2,"every":"new"}`)}, "c.snap")
	assert.ErrorContains(t, err, "later version")
}

// FuzzRecord checks that no record that is accepted can stall or derail a run.
func FuzzRecord(f *testing.F) {
	f.Add(`{"version":1,"generations":9,"every":2,"start":3,"last_row":5,"output":{"path":"./a","scale":{"Pixels":1,"Shift":2}}}`)
	f.Add(`{"version":1,"generations":-1,"until_settled":true,"every":-1,"last_row":-1,"search":{"state":{}}}`)
	f.Add(`{"version":1,"generations":-1,"until_settled":true,"every":1,"searched":true,"settled":{"SettledAt":4,"Period":2}}`)
	f.Fuzz(func(t *testing.T, text string) {
		saved, err := decodeRecord(snapshot.Header{Generation: 6, Record: []byte(text)}, "c.snap")
		if err != nil {
			return
		}
		r := run{record: *saved}
		assert.Greater(t, r.nextRow(), r.LastRow)
		assert.True(t, r.end() >= r.Start && r.end() < board.Limit)
		assert.Empty(t, r.differ(saved))
	})
}
