package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"sync/atomic"

	"github.com/spf13/cobra"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/app/progress"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/format/jsonval"
	"github.com/life-torus/life-torus/internal/save"
	"github.com/life-torus/life-torus/internal/study/boards"
	"github.com/life-torus/life-torus/internal/study/job"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/pattern"
)

// batchRun is run on a file of many boards.
type batchRun struct {
	*runFlags
	cmd  *cobra.Command
	file *boards.File

	result *bufio.Writer // nil if no boards are written
	asRLE  bool          // in place of the file's own layout
	stats  *bufio.Writer // likewise nil
}

// runBatch runs the input if it is a file of many boards, and reports whether it is. If
// not, settings.Stdin is still at its start.
func (f *runFlags) runBatch(cmd *cobra.Command, input job.Input, settings *job.Settings) (bool, error) {
	r := settings.Stdin
	if input.Path != job.Standard {
		file := openRegular(input.Path)
		if file == nil {
			return false, nil
		}
		defer file.Close() //nolint:errcheck // it was only read
		r = file
	}
	done := interrupt.Immediate(cmd.Context())
	file, again, err := boards.Open(r, input.ReadOptions(settings.Options.MaxMemory))
	done()
	_, local := settings.Backend.(job.Local)
	switch {
	case err != nil:
		return true, err
	case file == nil && input.Path == job.Standard:
		settings.Stdin = again
		return false, nil
	case file == nil:
		return false, nil
	case !local:
		return true, usagef("%s does not take a file of many boards; use life-torus", programOf(cmd).Name)
	case input.Board != nil && !input.Board.Bounded():
		return true, usagef("a file of many boards needs a bounded --board; census runs them on the infinite one")
	}
	return true, (&batchRun{runFlags: f, cmd: cmd, file: file}).run()
}

func (r *batchRun) run() error {
	cmd, spec := r.cmd, r.spec
	const refusal = "does not apply to a file of many boards"
	err := cmp.Or(
		forbid(cmd, refusal+"; Python has series and trajectories of those", "series", "frames"),
		forbid(cmd, refusal, "loop", "checkpoint"),
		r.chooseLayout(),
		checkOutput(cmd, r.output.path),
	)
	if err != nil {
		return err
	}
	defer interrupt.Immediate(cmd.Context())() // there is nothing to save
	out := save.Stream(cmd.OutOrStdout())
	if job.IsFile(spec.Output.Path) {
		if out, err = save.Create(spec.Output.Path); err != nil {
			return err
		}
		defer out.Abort()
	}
	if spec.Output.Path != "" {
		r.result = bufio.NewWriterSize(out, 64<<10)
	}
	if spec.Stats {
		r.stats = bufio.NewWriter(cmd.OutOrStdout())
	}
	if err := r.runParts(); err != nil {
		return err
	}
	return out.Commit()
}

// chooseLayout refuses an output that cannot hold many boards.
func (r *batchRun) chooseLayout() error {
	path, own := r.spec.Output.Path, save.Format(r.file.Format)
	format := cmp.Or(r.spec.Output.Format, save.FormatOf(path), own)
	r.asRLE = format == save.Format(pattern.RLE)
	switch {
	case path == "":
	case format != own && !r.asRLE:
		extension := map[save.Format]string{"npy": ".npy", "matrix": ".csv"}[own]
		return usagef("many boards can be written as they came (%s) or as rle, but not as %s", extension, format)
	case path == job.Standard:
		return refuseBinaryOnTerminal(r.cmd, format, "-o")
	}
	return nil
}

func (r *batchRun) runParts() error {
	var done atomic.Int64
	bars := r.settings.progress
	bars.quiet = bars.quiet || progress.IsTerminal(r.cmd.OutOrStdout()) && !job.IsFile(r.spec.Output.Path)
	defer bars.show(r.cmd, life.Task{Unit: "boards", Done: done.Load, Total: r.file.Len}).Close()
	if r.result != nil && !r.asRLE {
		r.file.WriteHeader(r.result)
	}
	for part, err := range r.file.Parts() {
		if err != nil {
			return err
		}
		part.Options = r.settings.Options
		part.Options.Chance = r.spec.Chance.Engine()
		ends, err := r.advance(part)
		if err != nil {
			return err
		}
		if err := cmp.Or(r.write(part, ends), r.flush()); err != nil {
			return err
		}
		done.Add(int64(part.Len()))
	}
	return r.flush()
}

func (r *batchRun) flush() (err error) {
	for _, w := range []*bufio.Writer{r.result, r.stats} {
		if w != nil {
			err = cmp.Or(err, w.Flush())
		}
	}
	return err
}

// advance runs some boards in place, and returns each one's generation and any period.
func (r *batchRun) advance(part *life.Batch) ([]life.Settling, error) {
	n := []int64{r.spec.Generations}
	switch {
	case r.spec.UntilSettled && n[0] == job.NoCap:
		return part.Settle(r.cmd.Context(), part.Cells, board.Limit)
	case r.spec.UntilSettled:
		return part.Settle(r.cmd.Context(), part.Cells, n[0])
	case len(r.file.Deltas) > 0 && !r.cmd.Flags().Changed("generations"):
		if r.file.BadDelta != nil {
			return nil, fmt.Errorf("%w; -n gives one count for all", r.file.BadDelta)
		}
		n = r.file.Deltas
		if part.First == 0 {
			note(r.cmd, "each board goes as many generations as its delta says; -n gives one count for all")
		}
	}
	ends := make([]life.Settling, part.Len())
	for i := range ends {
		ends[i].Generation = n[i%len(n)]
	}
	return ends, part.Step(r.cmd.Context(), part.Cells, n...)
}

func (r *batchRun) write(part *life.Batch, ends []life.Settling) error {
	switch {
	case r.result == nil:
	case r.asRLE:
		for i, end := range ends {
			p := part.Pattern(i)
			p.Generation = end.Generation
			if err := pattern.Write(r.result, p, pattern.RLE); err != nil {
				return err
			}
		}
	default:
		r.file.Write(r.result, part.Cells)
	}
	if r.stats == nil {
		return nil
	}
	return r.printStatistics(part, ends)
}

// boardStatistics is a board's line of --stats, which has those of a run's keys that
// differ between boards or describe them.
type boardStatistics struct {
	Index      int64           `json:"index"`
	Generation int64           `json:"generation"`
	Population int64           `json:"population"`
	Bounds     *jsonval.Bounds `json:"bounds"`
	*boardSettling
	Hash   string  `json:"hash,omitempty"`
	Rule   string  `json:"rule"`
	Board  string  `json:"board"`
	Width  int64   `json:"width"`
	Height int64   `json:"height"`
	Seed   *uint64 `json:"seed,omitempty"`
}

type boardSettling struct {
	SettledAt *int64 `json:"settled_at"`
	Period    *int64 `json:"period"`
}

func (r *batchRun) printStatistics(part *life.Batch, ends []life.Settling) error {
	lines := json.NewEncoder(r.stats)
	s := boardStatistics{
		Rule: part.Rule.String(), Board: part.Board.Kind.String(), Width: part.Board.Width, Height: part.Board.Height,
	}
	for i, end := range ends {
		cells := part.Pattern(i).Cells
		s.Index = part.First + int64(i)
		s.Generation = end.Generation
		s.Population = cells.Population().Int64()
		s.Bounds = jsonval.BoundsOf(cells.Bounds())
		if r.spec.UntilSettled {
			s.boardSettling = &boardSettling{
				SettledAt: jsonval.If(end.Period > 0, end.Generation-end.Period),
				Period:    jsonval.OrNull(end.Period),
			}
		}
		if r.spec.Hash {
			s.Hash = cellset.Hash(cells).String()
		}
		if r.spec.Chance != nil {
			s.Seed = new(r.spec.Chance.Seed + uint64(s.Index))
		}
		if err := lines.Encode(s); err != nil {
			return err
		}
	}
	return nil
}
