package cli

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/app/job"
	"github.com/life-torus/life-torus/internal/app/progress"
	"github.com/life-torus/life-torus/internal/engines/repeat"
	"github.com/life-torus/life-torus/internal/format/save"
	"github.com/life-torus/life-torus/internal/sys/atomicfile"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/pattern"
)

// observer presents a job on stderr, and words its errors in terms of flags. It
// implements job.Observer.
type observer struct {
	cmd        *cobra.Command
	progress   progress.Options
	checkpoint string

	spec job.Spec
	bar  atomic.Pointer[progress.Bar] // the last to be shown
}

func (o *observer) Planned(spec job.Spec) error {
	o.spec = spec
	if !progress.IsTerminal(o.cmd.OutOrStdout()) {
		return nil
	}
	if spec.Output.Path == job.Standard && spec.Output.Format.Binary() {
		return usagef("%s is a binary format, and stdout is a terminal; "+
			"name a file with -o, or a text format with --to", spec.Output.Format)
	}
	if spec.Frames.Path == job.Standard && spec.Frames.Format.Binary() {
		return usagef("%s is a binary format, and stdout is a terminal; "+
			"name files with --frames, or a text format with --to", spec.Frames.Format)
	}
	return nil
}

func (o *observer) Begin(task job.Task) (end func()) {
	opts := o.progress
	opts.Label = task.Name
	opts.Start = task.Start
	opts.Total = task.Total
	opts.Poll = task.Poll
	opts.Unit = "gen"
	if task.Bytes {
		opts.Unit = "B"
	} else if isStream(o.spec.Series) || isStream(o.spec.Frames.Path) {
		// The bar would be drawn over the rows.
		opts.Quiet = opts.Quiet || progress.IsTerminal(o.cmd.OutOrStdout())
	}
	bar := progress.New(o.cmd.ErrOrStderr(), opts)
	o.bar.Store(bar)
	return bar.Close
}

func isStream(path string) bool {
	return path == job.Standard || (path != "" && !atomicfile.Replaceable(path))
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
	if o.progress.Quiet {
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

func (o *observer) Searched(last *pattern.Pattern, result *repeat.Result) {
	generation := last.Generation
	switch {
	case o.spec.Stats: // which say it
	case result == nil:
		o.say("not settled by generation %d, the cap that -n set", generation)
		if last.Board.Kind == board.Infinite && o.cmd.Name() != "resume" {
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

// advise adds to a job's error what the user can do about it.
func (o *observer) advise(err error) error {
	if stop, ok := errors.AsType[job.StopError](err); ok {
		return o.adviseStop(stop)
	}
	if occupied, ok := errors.AsType[job.OccupiedError](err); ok {
		if occupied.Resumable {
			err = fmt.Errorf("%w\nTo finish that run: %s", err, o.resumeCommand())
		}
		return fmt.Errorf("%w\nTo start afresh, remove the file or give --checkpoint another path", err)
	}
	if long, ok := errors.AsType[job.LongGIFError](err); ok {
		const pleasantFrames = 500
		return fmt.Errorf("%w; try --every %d", err, long.Generations/pleasantFrames)
	}
	switch {
	case errors.Is(err, job.ErrNeedsCap):
		return fmt.Errorf("%w\nAdd -n N or --board torus:WxH. To run it to ash and count the objects, "+
			"escaping ships included, use: life-torus census %s", err, inputOf(o.cmd))
	case errors.Is(err, job.ErrEndlessChance):
		return fmt.Errorf("%w; add one, as with --board torus:100x100", err)
	case errors.Is(err, job.ErrNoLoop):
		return fmt.Errorf("%w\nFor a plain animation, drop --loop and give -n N", err)
	case errors.Is(err, job.ErrNeedsCrop):
		return fmt.Errorf("%w; add --crop X,Y,WxH", err)
	case errors.Is(err, save.ErrNoRoom):
		return fmt.Errorf("%w\nAsk for fewer with --every K or -n N", err)
	}
	return err
}

func (o *observer) adviseStop(stop job.StopError) error {
	switch {
	case stop.Saved && errors.Is(stop, board.ErrMemory):
		return fmt.Errorf("%w\nTo go on: %s --max-memory SIZE", stop, o.resumeCommand())
	case stop.Saved:
		return fmt.Errorf("%w\nTo go on: %s", stop, o.resumeCommand())
	case errors.As(stop, new(*interrupt.Error)):
		return fmt.Errorf("%w; with --checkpoint PATH a run can be resumed", stop)
	}
	return stop
}

// inputOf spells cmd's INPUT for another command.
func inputOf(cmd *cobra.Command) string {
	var words []string
	if !cmd.Flags().Changed("soup") {
		words = append(words, shellPath(cmd.Flags().Arg(0)))
	}
	for _, name := range []string{"soup", "density", "seed", "from", "rule", "board"} {
		if cmd.Flags().Changed(name) {
			words = append(words, "--"+name, shellPath(cmd.Flag(name).Value.String()))
		}
	}
	return strings.Join(words, " ")
}

// shellPath spells a path as one argument for a shell.
func shellPath(path string) string {
	if strings.HasPrefix(path, "-") && path != job.Standard {
		path = "./" + path
	}
	if strings.ContainsAny(path, " \t\n!\"#$&'()*;<>?[]^`{|}~\\") {
		path = "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	return path
}
