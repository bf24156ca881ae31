// Package job carries one run from its input to its results: stepping, the
// series, the search for a repeat, checkpoints, and stopping and resuming.
//
//	start.go   load the input or the checkpoint, and refuse what cannot work
//	travel.go  step from one row, frame or checkpoint to the next
//	finish.go  write the board and the statistics
package job

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/internal/app/progress"
	"github.com/life-torus/life-torus/internal/format/text"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/pattern"
)

// ErrTimeLimit is wrapped by the error of a run that stopped at its time limit.
var ErrTimeLimit = errors.New("time limit reached")

// UsageError is a request that contradicts itself or its input, as opposed to a
// run that failed.
type UsageError struct{ error }

// Unwrap returns the cause.
func (e UsageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return UsageError{fmt.Errorf(format, args...)} }

// NoCap is the Spec.Generations of a run that goes on until it settles.
const NoCap = -1

// DefaultCheckpointEvery is the time between checkpoints if none is asked for.
const DefaultCheckpointEvery = 10 * time.Minute

// Spec is what a run is to produce. Checkpoints hold it, so its JSON must stay readable.
type Spec struct {
	Generations  int64  `json:"generations"`
	UntilSettled bool   `json:"until_settled"`
	Output       Output `json:"output"`
	Series       string `json:"series"` // a path, or empty for no series
	Every        Every  `json:"every"`
	Stats        bool   `json:"stats"`
	Hash         bool   `json:"hash"` // in the statistics
}

// Settings are how a run is carried out. None of them changes a result, so they
// may differ when it is resumed.
type Settings struct {
	Options life.Options
	Backend Backend // nil for Local

	Checkpoint      string
	CheckpointEvery time.Duration // 0 for what the checkpoint was made with, or the default
	TimeLimit       time.Duration // 0 for none

	Progress       progress.Options
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Program and Version are for messages and statistics.
	Program, Version string
}

// run is a job under way.
type run struct {
	Settings
	record

	began  time.Time
	course course
	first  *pattern.Pattern // kept only while the search for a repeat needs it
	series *series
	movie  *movie

	savedAt  int64         // course.Stepped at the last checkpoint
	saveTime time.Duration // the longest that a checkpoint has taken
}

// Run does what spec asks, starting from input. If settings name a checkpoint of
// the same run, it continues from there.
func Run(ctx context.Context, input Input, spec Spec, settings Settings) error {
	r := newRun(settings)
	return r.execute(ctx, func() error { return r.start(ctx, input, spec) })
}

// Resume finishes the run whose checkpoint settings name.
func Resume(ctx context.Context, settings Settings) error {
	r := newRun(settings)
	return r.execute(ctx, func() error { return r.resume(ctx) })
}

func newRun(settings Settings) *run {
	if settings.Backend == nil {
		settings.Backend = Local{}
	}
	return &run{Settings: settings, began: time.Now()}
}

func (r *run) execute(ctx context.Context, start func() error) error {
	defer r.abandon()
	// Until the first step there is nothing to lose, and after the last checkpoint neither.
	done := interrupt.Immediate(ctx)
	err := start()
	done()
	if err == nil {
		err = r.travel(ctx)
	}
	if err != nil {
		return err
	}
	defer interrupt.Immediate(ctx)()
	return r.finish()
}

// abandon leaves a series with the rows that it has, and an animation unwritten.
func (r *run) abandon() {
	if r.series != nil {
		_ = r.series.close() // the run has failed already, or finish has closed it
	}
	if r.movie != nil {
		r.movie.file.Abort()
	}
}

// note tells the user of something that is no error.
func (r *run) note(format string, args ...any) {
	fmt.Fprintf(r.Stderr, "%s: %s\n", r.Program, text.Clean(fmt.Sprintf(format, args...)))
}
