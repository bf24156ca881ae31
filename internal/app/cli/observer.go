package cli

import (
	"cmp"
	"fmt"
	"sync/atomic"

	"github.com/spf13/cobra"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/internal/app/progress"
	"github.com/life-torus/life-torus/internal/engines/repeat"
	"github.com/life-torus/life-torus/internal/study/job"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/pattern"
)

// observer presents a job on stderr. It implements job.Observer.
type observer struct {
	cmd        *cobra.Command
	progress   progressFlags
	checkpoint string

	spec job.Spec
	bar  atomic.Pointer[progress.Bar] // the last to be shown
}

func (o *observer) Planned(spec job.Spec) error {
	o.spec = spec
	switch job.Standard {
	case spec.Output.Path:
		return refuseBinaryOnTerminal(o.cmd, spec.Output.Format, "-o")
	case spec.Frames.Path:
		return refuseBinaryOnTerminal(o.cmd, spec.Frames.Format, "--frames")
	}
	return nil
}

func (o *observer) Begin(task life.Task) (end func()) {
	flags := o.progress
	if task.Unit != "bytes" && (job.IsStream(o.spec.Series) || job.IsStream(o.spec.Frames.Path)) {
		// The bar would be drawn over the rows.
		flags.quiet = flags.quiet || progress.IsTerminal(o.cmd.OutOrStdout())
	}
	bar := flags.show(o.cmd, task)
	o.bar.Store(bar)
	return bar.Close
}

func (o *observer) say(format string, args ...any) {
	write := func() { say(o.cmd, fmt.Sprintf(format, args...)) }
	if bar := o.bar.Load(); bar != nil {
		bar.Hide(write)
	} else {
		write()
	}
}

func (o *observer) Note(note string) { o.say("note: %s", note) }

// Saved has the checkpoint named if a signal should end the program at once.
func (o *observer) Saved(generation int64) {
	advice := fmt.Sprintf("stopped; the checkpoint holds generation %d\nTo go on: %s", generation, o.resumeCommand())
	interrupt.Advise(o.cmd.Context(), advice)
}

func (o *observer) Resumed(generation, end int64) {
	if o.progress.quiet {
		return
	}
	message := fmt.Sprintf("resuming %s at generation %d", o.checkpoint, generation)
	if end != job.NoCap {
		message += fmt.Sprintf(" of %d", end)
	}
	if path := o.spec.Output.Path; path != "" && path != job.Standard {
		message += "; the result goes to " + path
	}
	o.say("%s", message)
}

func (o *observer) Stopping() {
	if bar := o.bar.Load(); bar != nil {
		bar.Close()
	}
	o.say("writing the checkpoint; a second signal stops at once, and keeps the one before")
}

func (o *observer) Finished(last *pattern.Pattern, result *repeat.Result) {
	generation := last.Generation
	switch {
	case !o.spec.UntilSettled:
	case o.spec.Stats: // which say it
	case result == nil:
		o.say("not settled by generation %d, the cap that -n set", generation)
		if censusTakes(last.Board, last.Rule) && o.cmd.Name() != "resume" {
			o.say("a board with an escaping ship never repeats; to run it to ash, use: life-torus census %s",
				inputOf(o.cmd))
		}
	default:
		o.say("settled at generation %d with period %d; the run ends at generation %d",
			result.SettledAt, result.Period, generation)
	}
}

func (o *observer) resumeCommand() string {
	return programOf(o.cmd).Name + " resume " + shellPath(o.checkpoint)
}

// bars shows each of the library's tasks as a bar.
func (f progressFlags) bars(cmd *cobra.Command) *life.Progress {
	return &life.Progress{OnTask: func(task life.Task) (end func()) { return f.show(cmd, task).Close }}
}

func (f progressFlags) show(cmd *cobra.Command, task life.Task) *progress.Bar {
	unit := map[string]string{"generations": "gen", "bytes": "B"}[task.Unit]
	return f.start(cmd, progress.Options{
		Label: task.Name, Unit: cmp.Or(unit, task.Unit), Start: task.Done(), Total: task.Total, Poll: task.Done,
	})
}
