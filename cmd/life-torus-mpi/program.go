//go:build mpi

package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/life-torus/life-torus/internal/app/cli"
	"github.com/life-torus/life-torus/internal/engines/cluster"
)

// program is how this command line differs from life-torus's.
func program(c *cluster.Cluster) cli.Program {
	return cli.Program{
		Name:     name,
		Commands: []string{"run", "resume", "bench"},
		Backend:  c,
		Refused: map[string]string{
			"until-settled": "the search for a repeat keeps further copies of the board; use life-torus",
		},
		Customize: func(root *cobra.Command) {
			root.Short = "Conway's Game of Life on one torus or plane, across many machines"
			root.Example = `  mpirun -n 4 life-torus-mpi --soup 65536x65536 -n 1000 --hash
  mpirun -n 4 life-torus-mpi board.pbm -n 1e6 -o out.snap --checkpoint run.snap
  mpirun -n 8 life-torus-mpi resume run.snap
  mpirun -n 8 life-torus-mpi bench --weak`
			root.Long = `Each process steps a strip of the board's rows with the tiles engine. --workers and
--max-memory hold for each process; by default those on one host share it equally.`
			root.PersistentPreRunE = refuseOtherEngines
			root.CompletionOptions.DisableDefaultCmd = true
			root.AddCommand(newLinkCommand(c))
		},
	}
}

func refuseOtherEngines(cmd *cobra.Command, _ []string) error {
	if flag := cmd.Flag("engine"); flag != nil && flag.Changed && flag.Value.String() != "auto" && flag.Value.String() != "tiles" {
		return fmt.Errorf("%s does not take --engine %s: only tiles runs on many processes", name, flag.Value)
	}
	return nil
}

func newLinkCommand(c *cluster.Cluster) *cobra.Command {
	return &cobra.Command{
		Use:     "link",
		Short:   "Measure latency and bandwidth between the first process and the last",
		Example: "  mpirun -n 2 --map-by node life-torus-mpi link",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			link, err := c.MeasureLink()
			if err == nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "{\"latency_seconds\":%.3g,\"bytes_per_second\":%.3g}\n", link.Latency.Seconds(), link.BytesPerSecond)
			}
			return err
		},
	}
}
