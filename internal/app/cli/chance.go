package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/internal/app/flagval"
	"github.com/life-torus/life-torus/internal/app/job"
)

// The words for chance, in every command that has it.
const (
	chanceHeading = "Chance (on a bounded board; --seed picks the outcome)"
	updateUsage   = "the chance that a cell takes its new state"
	noiseUsage    = "the chance that a cell is then flipped"
)

// chanceFlags are --update and --noise. They share --seed with a soup.
type chanceFlags struct{ update, noise float64 }

func (f *chanceFlags) add(cmd *cobra.Command) {
	f.update = 1
	section(cmd, chanceHeading, func(flags *pflag.FlagSet) {
		flags.Var(flagval.New(&f.update, "P", flagval.Density), "update", updateUsage)
		flags.Var(flagval.New(&f.noise, "P", flagval.Density), "noise", noiseUsage)
	})
}

// resolve returns nil if neither flag was given. It refuses an engine in opts that
// assumes a fixed future.
func (f *chanceFlags) resolve(cmd *cobra.Command, input *inputFlags, opts life.Options) (*job.Chance, error) {
	if !hasChance(cmd) {
		return nil, nil
	}
	chance := &job.Chance{Update: f.update, Noise: f.noise, Seed: input.seed}
	if !chance.Engine().Random() {
		return chance, nil
	}
	const why = "assumes a fixed future, which --update and --noise take away"
	if opts.Engine != "" && opts.Engine != "auto" && opts.Engine != "tiles" {
		return nil, usagef("--engine %s %s; use tiles or auto", opts.Engine, why)
	}
	return chance, forbid(cmd, why, "until-settled", "loop")
}

func hasChance(cmd *cobra.Command) bool {
	return cmd.Flags().Changed("update") || cmd.Flags().Changed("noise")
}
