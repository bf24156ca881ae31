package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/life-torus/life-torus/internal/app/player"
	"github.com/life-torus/life-torus/internal/app/progress"
	"github.com/life-torus/life-torus/internal/app/viewer"
	"github.com/life-torus/life-torus/internal/study/job"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/pattern"
)

// playerFlags are those that view and serve share.
type playerFlags struct {
	input  inputFlags
	chance chanceFlags
	opts   player.Options
}

func (f *playerFlags) add(cmd *cobra.Command) {
	section(cmd, "Playing", func(flags *pflag.FlagSet) {
		flags.BoolVar(&f.opts.Play, "play", false, "start playing at once")
	})
	f.input.add(cmd)
	f.chance.add(cmd)
	addEngineFlags(cmd, &f.opts.Engine)
}

// resolve checks the flags against args, which holds INPUT or nothing.
func (f *playerFlags) resolve(cmd *cobra.Command, args []string) (job.Input, error) {
	input, err := f.input.resolve(cmd, args)
	if err != nil {
		return input, err
	}
	chance, err := f.chance.resolve(cmd, f.input.seed, f.opts.Engine)
	f.opts.Engine.Chance = chance.Engine()
	return input, err
}

// open returns a player of the input, and the input's format.
func (f *playerFlags) open(cmd *cobra.Command, input job.Input) (*player.Player, pattern.Format, error) {
	defer interrupt.Immediate(cmd.Context())() // there is nothing to save yet
	first, format, err := load(cmd, input)
	if err != nil {
		return nil, "", err
	}
	opts := f.opts // f outlives the pattern, and must not keep it in memory
	opts.Pattern = first
	p, err := player.New(opts)
	return p, format, err
}

// inputName returns what to call an input whose pattern has no name.
func inputName(cmd *cobra.Command, args []string) string {
	switch {
	case len(args) > 0:
		return filepath.Base(args[0])
	case cmd.Flags().Changed("soup"):
		return "Soup"
	}
	return ""
}

// rescue saves the edits that a player has been left with, and says so.
func rescue(cmd *cobra.Command, p *player.Player) error {
	return p.Rescue(func(sentence string) { say(cmd, sentence) })
}

func newViewCommand() *cobra.Command {
	var flags playerFlags
	var keys strings.Builder
	for _, key := range viewer.Keys {
		fmt.Fprintf(&keys, "\n  %-16s%s", key[0], key[1])
	}
	cmd := &cobra.Command{
		Use:   "view [flags] INPUT",
		Short: "Watch a pattern run in the terminal",
		Example: `  life-torus view gosper-gun                start paused; Space plays, q quits
  life-torus view --soup 4096x4096 --play   a random torus, shaded by density`,
		Long: "Keys:" + keys.String(),
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			// Usage comes first, and then the terminal, since loading may take long.
			input, err := flags.resolve(cmd, args)
			if err != nil {
				return err
			}
			if !progress.IsTerminal(cmd.OutOrStdout()) {
				return errors.New("view needs a terminal, and standard output is not one " +
					"(over SSH, use ssh -t); for a picture instead, use life-torus INPUT -o FILE.png")
			}
			p, format, err := flags.open(cmd, input)
			if err != nil {
				return err
			}
			discard, err := viewer.Run(cmd.Context(), p, viewer.Options{Name: inputName(cmd, args), Format: format})
			if discard {
				return err
			}
			return errors.Join(err, rescue(cmd, p))
		},
	}
	flags.add(cmd)
	return cmd
}
