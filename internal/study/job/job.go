// Package job carries one run from its input to its results: stepping, the
// series and frames, the search for a repeat, checkpoints, and stopping and resuming.
//
//	start.go   load the input or the checkpoint, and refuse what cannot work
//	step.go    step from one row, frame or checkpoint to the next
//	finish.go  write the board and the statistics
//	drop.go    go on without a series or frames that cannot be written
//	record.go  what a checkpoint holds besides the board
//
// Package study and the command line both present it. It knows nothing of flags or
// terminals. Its boards come from a Backend, and what people should hear goes to an Observer.
package job

import (
	"cmp"
	"context"
	"io"
	"slices"
	"time"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/series"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/internal/sys/workfile"
	"github.com/life-torus/life-torus/pattern"
)

// NoCap is the Spec.Generations of a run that goes on until it settles.
const NoCap = -1

// Spec is what a run is to produce. Checkpoints hold it, so its JSON must stay readable.
type Spec struct {
	Generations  int64   `json:"generations"`
	UntilSettled bool    `json:"until_settled"`
	Chance       *Chance `json:"chance,omitempty"`
	Output       Output  `json:"output"`

	Series   string       `json:"series"`             // a path, or empty for no series
	Activity bool         `json:"activity,omitempty"` // births and deaths, in the series
	Frames   Frames       `json:"frames,omitzero"`
	Every    series.Every `json:"every"`

	Stats bool `json:"stats"`
	Hash  bool `json:"hash"` // in the statistics
}

// Chance is engine.Chance as users give it, which the statistics repeat exactly.
type Chance struct {
	Update float64 `json:"update"`
	Noise  float64 `json:"noise"`
	Seed   uint64  `json:"seed"`
	// Skip is set by a program that gives it, since 1-Update may differ in the last digit.
	Skip float64 `json:"skip,omitempty"`
}

// Engine returns c as the library takes it. A nil c leaves nothing to chance.
func (c *Chance) Engine() engine.Chance {
	if c == nil {
		return engine.Chance{}
	}
	return engine.Chance{Skip: cmp.Or(c.Skip, 1-c.Update), Noise: c.Noise, Seed: c.Seed}
}

// Settings are how a run is carried out. None of them changes a result, so they
// may differ when it is resumed.
type Settings struct {
	Options  life.Options // but for Chance, which is the Spec's
	Backend  Backend
	Observer Observer

	Checkpoint      string
	CheckpointEvery time.Duration // 0 for what the checkpoint was made with, or the default
	TimeLimit       time.Duration // 0 for none

	// MemoryLeft, if set, tells how much of Options.MaxMemory is not in use. Only a
	// program that does nothing besides this run can know.
	MemoryLeft func(maxMemory int64) int64

	Stdin   io.Reader
	Stdout  io.Writer
	Version string // for the statistics
}

// run is a job under way.
type run struct {
	Settings
	record

	began    time.Time
	borrowed bool // the first cells are the caller's
	// A run that only converts has no stepper, and keeps its first board.
	stepper stepper
	first   *pattern.Pattern // also kept while the search for a repeat needs it

	rows      *seriesFile
	recorders []*recorder

	savedAt  int64          // stepper.Stepped at the last checkpoint
	saveTime time.Duration  // the longest that a checkpoint has taken
	advanced bool           // this process has taken a step
	unsaved  error          // why the last checkpoint could not be written
	spare    workfile.Spare // a checkpoint in its stead

	dropped       []error // why the series or frames were given up
	framesDropped bool
	stdoutClosed  bool
	noted         []string
	unlock        []func()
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
	return r.execute(ctx, func() error { return r.resumeAlone(ctx) })
}

func newRun(settings Settings) *run {
	if settings.Checkpoint != "" {
		settings.Options.Progress = new(life.Progress) // so that a Step that is cut short keeps what it has done
	}
	return &run{Settings: settings, began: time.Now()}
}

func (r *run) execute(ctx context.Context, start func() error) error {
	defer r.abandon()
	// Until the first step there is nothing to lose, and after the last checkpoint neither.
	done := interrupt.Immediate(ctx)
	err := start()
	done()
	if err != nil {
		return err
	}
	last := r.first
	if r.stepper != nil {
		if err := r.stepToEnd(ctx); err != nil {
			return err
		}
		last = r.view()
	}
	defer interrupt.Immediate(ctx)()
	return r.finish(ctx, last)
}

// lock keeps other jobs from those files until the run ends.
func (r *run) lock(paths ...string) error {
	unlock, err := workfile.Lock(slices.DeleteFunc(paths, func(path string) bool { return !IsFile(path) })...)
	if err == nil {
		r.unlock = append(r.unlock, unlock)
	}
	return err
}

// abandon leaves a series with the rows that it has, and a file of frames unwritten.
func (r *run) abandon() {
	if r.rows != nil {
		_ = r.rows.close() // the run has failed already, or finish has closed it
	}
	for _, recorder := range r.recorders {
		recorder.Abort()
	}
	for _, unlock := range r.unlock {
		unlock()
	}
}

// view returns the current generation, to be written in the input's layout.
func (r *run) view() *pattern.Pattern {
	p := r.stepper.World().View()
	p.Layout = r.Layout
	return p
}

// memoryLeft returns the limit for what is to be made beside the cells that are held now.
func (r *run) memoryLeft(maxMemory int64) int64 {
	if r.MemoryLeft == nil || r.Options.MaxMemory == 0 {
		return maxMemory
	}
	return r.MemoryLeft(maxMemory)
}

func (r *run) note(notes ...string) {
	for _, note := range notes {
		if !slices.Contains(r.noted, note) { // the frames and the output may lose the same
			r.noted = append(r.noted, note)
			r.Observer.Note(note)
		}
	}
}
