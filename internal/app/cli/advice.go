package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/internal/format/codec"
	"github.com/life-torus/life-torus/internal/save"
	"github.com/life-torus/life-torus/internal/study/job"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/rule"
)

// advise adds to a job's error what the user can do about it.
func (o *observer) advise(err error) error {
	if stop, ok := errors.AsType[job.StopError](err); ok {
		return o.adviseStop(stop)
	}
	if commands, ok := errors.AsType[codec.CommandsError](err); ok {
		file := shellPath(commands.File)
		if file == "stdin" {
			file = "FILE"
		}
		return fmt.Errorf("%w; if this file holds protocol commands, run: life-torus < %s", err, file)
	}
	if occupied, ok := errors.AsType[job.OccupiedError](err); ok {
		if occupied.Resumable {
			err = fmt.Errorf("%w\nTo finish that run: %s\nTo go further from it, give it as INPUT",
				err, o.resumeCommand())
		}
		return fmt.Errorf("%w\nTo start afresh, remove the file or give --checkpoint another path", err)
	}
	if long, ok := errors.AsType[job.LongGIFError](err); ok {
		const pleasantFrames = 500
		return fmt.Errorf("%w; try --every %d", err, long.Generations/pleasantFrames)
	}
	if endless, ok := errors.AsType[job.NeedsCapError](err); ok {
		err = fmt.Errorf("%w\nAdd -n N or --board torus:WxH", err)
		if !censusTakes(endless.Board, endless.Rule) {
			return err
		}
		return fmt.Errorf("%w. To run it to ash and count the objects, escaping ships included, use: "+
			"life-torus census %s", err, inputOf(o.cmd))
	}
	switch {
	case errors.Is(err, job.ErrEndlessChance):
		return fmt.Errorf("%w; add one, as with --board torus:100x100", err)
	case errors.Is(err, census.ErrNoLoop):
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

// censusTakes reports whether a pattern that never repeats can be run to ash instead.
func censusTakes(b board.Board, r rule.Rule) bool {
	return b.Kind == board.Infinite && liveRule(r).States() == 2 && r.Range() == 1
}

// inputOf spells cmd's INPUT for another command.
func inputOf(cmd *cobra.Command) string {
	var words []string
	if !cmd.Flags().Changed("soup") {
		words = append(words, shellPath(cmd.Flags().Arg(0)))
	}
	for _, name := range []string{"soup", "density", "seed", "from", "skip", "rule", "rules", "board"} {
		if cmd.Flags().Changed(name) {
			words = append(words, "--"+name, shellPath(cmd.Flag(name).Value.String()))
		}
	}
	return strings.Join(words, " ")
}
