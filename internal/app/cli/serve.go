package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/app/player"
	"github.com/life-torus/life-torus/internal/app/web"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/pattern"
)

func newServeCommand() *cobra.Command {
	var (
		flags  playerFlags
		port   int
		noOpen bool
	)
	cmd := &cobra.Command{
		Use:   "serve [flags] [INPUT]",
		Short: "See and edit a board in the browser",
		Long: `The first line of stdout is the page's address, which holds a secret. The server
listens only on this machine; from another, use ssh -L. Ctrl-C stops it, and saves
a board that has been edited.`,
		Example: `  life-torus serve                             an empty board to draw on
  life-torus serve gosper-gun --play
  life-torus serve --soup 65536x65536 --no-open --port 8123`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			// The port comes first, since loading may take long.
			server, err := web.Listen(port)
			if err != nil {
				return fmt.Errorf("%w; try another --port, or none", err)
			}
			defer server.Close()
			p, err := loadOrStartEmpty(cmd, args, &flags)
			if err != nil {
				return err
			}
			if _, err := fmt.Fprintln(cmd.OutOrStdout(), server.URL()); err != nil {
				return err
			}
			if !noOpen {
				defer openBrowser(cmd, server)()
			}
			opts := web.Options{Name: inputName(cmd, args), Engine: flags.opts.Engine}
			err = server.Serve(cmd.Context(), p, opts)
			if err = errors.Join(err, rescue(cmd, p)); err != nil {
				return err
			}
			return cmd.Context().Err()
		},
	}
	const lastPort = 65535
	cmd.Flags().Var(flagval.New(&port, "N", flagval.Between(0, lastPort)), "port",
		"the port (default: any free one)")
	cmd.Flags().BoolVar(&noOpen, "no-open", false, "only print the address")
	flags.add(cmd)
	return cmd
}

// loadOrStartEmpty returns a player of the input, if there is any.
func loadOrStartEmpty(cmd *cobra.Command, args []string, flags *playerFlags) (*player.Player, error) {
	if len(args) > 0 || cmd.Flags().Changed("soup") {
		if _, err := flags.resolve(cmd, args); err != nil {
			return nil, err
		}
		p, _, err := flags.load(cmd, args)
		return p, err
	}
	if err := forbid(cmd, "is the format of INPUT, and there is none", "from"); err != nil {
		return nil, err
	}
	// The flags say the same of an empty board as they would of a file.
	input, err := flags.resolve(cmd, []string{"empty"})
	if err != nil {
		return nil, err
	}
	empty := &pattern.Pattern{Cells: new(board.List)}
	if input.Rule != nil {
		empty.Rule = *input.Rule
	}
	if input.Board != nil {
		if empty, err = pattern.Place(empty, *input.Board); err != nil {
			return nil, err
		}
	}
	flags.opts.Pattern = empty
	return player.New(flags.opts)
}

// openBrowser shows the page, or says how to. It returns what to call at the end.
func openBrowser(cmd *cobra.Command, server *web.Server) (cleanUp func()) {
	cleanUp, err := server.OpenBrowser()
	if err == nil {
		return cleanUp
	}
	say(cmd, fmt.Sprintf("cannot open a browser: %v. Open the address above; "+
		"from another machine, after ssh -L %[2]d:127.0.0.1:%[2]d THIS-HOST", err, server.Port()))
	return func() {}
}
