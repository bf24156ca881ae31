package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/internal/study/job"
	"github.com/life-torus/life-torus/pattern"
)

// loadOrTakeEach is load for a file of one pattern. Of a file of many it prints each
// one's census, and returns no pattern.
func (f *censusFlags) loadOrTakeEach(cmd *cobra.Command, input job.Input,
) (only *pattern.Pattern, from pattern.Format, err error) {
	var names []string // of the patterns that are read and not yet answered
	var unread error
	patterns := func(yield func(*pattern.Pattern) bool) {
		var refusal error
		only, from, unread = loadEach(cmd, input, func(p *pattern.Pattern) bool {
			refusal = forbid(cmd, "is for the ash of one pattern, and "+input.Path+" has many", "output", "list")
			names = append(names, p.Name)
			return refusal == nil && yield(p)
		})
		unread = cmp.Or(unread, refusal)
	}
	out := cmd.OutOrStdout()
	for c, err := range census.TakeEach(cmd.Context(), patterns, f.opts) {
		if err != nil {
			return nil, "", err
		}
		if !f.stats {
			fmt.Fprintf(out, "%s: ", printable(names[0]))
		}
		if err := f.print(cmd, out, c); err != nil {
			return nil, "", err
		}
		names = names[1:]
	}
	return only, from, unread
}
