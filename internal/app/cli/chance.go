package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/study/job"
)

// chanceFlags are --update and --noise. They share --seed with a soup.
type chanceFlags struct{ update, noise float64 }

func (f *chanceFlags) add(cmd *cobra.Command) {
	f.update = 1
	section(cmd, "Chance (on a bounded board; --seed picks the outcome)", func(flags *pflag.FlagSet) {
		flags.Var(flagval.New(&f.update, "P", flagval.Density), "update",
			"the chance that a cell takes its new state")
		flags.Var(flagval.New(&f.noise, "P", flagval.Density), "noise", "the chance that a cell is then flipped")
	})
}

// resolve returns nil if neither flag was given. It refuses an engine in opts that
// assumes a fixed future.
func (f *chanceFlags) resolve(cmd *cobra.Command, seed uint64, opts life.Options) (*job.Chance, error) {
	if !hasChance(cmd) {
		return nil, nil
	}
	chance := &job.Chance{Update: f.update, Noise: f.noise, Seed: seed}
	if !chance.Engine().Random() {
		return chance, nil
	}
	const why = "assumes a fixed future, which --update and --noise take away"
	anyTorus := board.Board{Kind: board.Torus, Width: 64, Height: 64}
	if !engineRuns(opts, engine.Config{Board: anyTorus, Chance: chance.Engine()}) {
		return nil, usagef("--engine %s %s; leave it out", opts.Engine, why)
	}
	return chance, forbid(cmd, why, "until-settled", "loop")
}

func hasChance(cmd *cobra.Command) bool {
	return cmd.Flags().Changed("update") || cmd.Flags().Changed("noise")
}
