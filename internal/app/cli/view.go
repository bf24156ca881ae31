package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life-torus/life-torus/internal/app/progress"
	"github.com/life-torus/life-torus/internal/app/viewer"
)

func newViewCommand() *cobra.Command {
	var (
		input inputFlags
		opts  viewer.Options
	)
	var keys strings.Builder
	for _, key := range viewer.Keys {
		fmt.Fprintf(&keys, "\n  %-16s%s", key[0], key[1])
	}
	cmd := &cobra.Command{
		Use:   "view [flags] INPUT",
		Short: "Watch a pattern run in the terminal",
		Example: `  life-torus view gun.rle                   start paused; Space plays, q quits
  life-torus view --soup 4096x4096 --play   a random torus, shaded by density`,
		Long: "Keys:" + keys.String(),
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			// Usage comes first, and then the terminal, since loading may take long.
			if _, err := input.resolve(cmd, args); err != nil {
				return err
			}
			if !progress.IsTerminal(cmd.OutOrStdout()) {
				return errors.New("view needs a terminal, and standard output is not one (over SSH, use ssh -t); " +
					"for a picture instead, use life-torus INPUT -o FILE.png")
			}
			var err error
			if opts.Pattern, opts.Format, err = input.load(cmd, args, opts.Engine.MaxMemory); err != nil {
				return err
			}
			if len(args) > 0 {
				opts.Path = args[0]
			}
			return viewer.Run(cmd.Context(), opts)
		},
	}
	cmd.Flags().BoolVar(&opts.Play, "play", false, "start playing at once")
	input.add(cmd)
	addEngineFlags(cmd, &opts.Engine)
	return cmd
}
