package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/app/job"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/format/save"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/picture"
)

// The statuses of diff(1).
const (
	statusDifferent exitStatus = 1
	statusTrouble   exitStatus = 2
)

// shownCells is how many differing cells are named.
const shownCells = 5

type diffFlags struct {
	input          inputFlags
	formatOfB      pattern.Format
	generations    int64
	ignorePosition bool
	stats          bool
	output         string
	picture        picture.Options
	engine         life.Options
}

func newDiffCommand() *cobra.Command {
	var f diffFlags
	cmd := &cobra.Command{
		Use:   "diff [flags] A B...",
		Short: "Compare patterns in any formats, cell by cell",
		Long: `Each B is compared with A, advanced by -n generations. --board and --rule apply to A,
and --soup takes its place. Boards of different sizes differ.
Exit status: 0 all the same, 1 a difference, 2 trouble.`,
		Example: `  life-torus diff board.txt board.csv                 are they the same?
  life-torus diff start.txt answer.txt -n 10 -o x.png   check an answer, and draw its mistakes
  life-torus diff start.txt handed-in/*.txt -n 10     a line for each`,
		Args: cobra.ArbitraryArgs,
		RunE: f.run,
	}
	section(cmd, "What to compare", func(flags *pflag.FlagSet) {
		flags.VarP(flagval.New(&f.generations, "N", flagval.Count), "generations", "n",
			"how far to advance A (default 0)")
		flags.BoolVar(&f.ignorePosition, "ignore-position", false, "compare only the shapes of the live cells")
	})
	f.input.add(cmd)
	section(cmd, "Input", func(flags *pflag.FlagSet) {
		flags.Var(flagval.New(&f.formatOfB, "FORMAT", parseFormatOrAuto), "from-b",
			"the format of each B, or auto to go by its content (default: as --from)")
	})
	section(cmd, "Output", func(flags *pflag.FlagSet) {
		flags.BoolVar(&f.stats, "stats", false, "print a line of JSON for each B")
		flags.VarP(flagval.New(&f.output, "PATH", flagval.Path), "output", "o", "draw the differences in a .png")
	})
	addPictureFlags(cmd, "Pictures", &f.picture)
	addEngineFlags(cmd, &f.engine)
	suggest(cmd, "from-b", append(formatNames(), "auto")...)
	return cmd
}

func parseFormatOrAuto(text string) (pattern.Format, error) {
	if strings.EqualFold(text, "auto") {
		return "", nil
	}
	return pattern.ParseFormat(text)
}

func (f *diffFlags) run(cmd *cobra.Command, args []string) error {
	a, others, err := f.resolve(cmd, args)
	if err != nil {
		return err
	}
	wanted, err := f.advance(cmd, a)
	if err != nil {
		return trouble(cmd, err)
	}
	var status exitStatus
	for _, path := range others {
		result, err := f.compare(cmd, wanted, path)
		switch {
		case cmd.Context().Err() != nil:
			return context.Cause(cmd.Context())
		case err != nil:
			say(cmd, err.Error())
			result = comparison{File: path, Error: err.Error()}
			status = statusTrouble
		case !result.Equal:
			status = max(status, statusDifferent)
		}
		if err != nil && len(others) == 1 {
			break
		}
		if err := f.print(cmd, result); err != nil {
			return trouble(cmd, err)
		}
	}
	if status == 0 {
		return nil
	}
	return status
}

// trouble reports err, unless a signal or a closed pipe has a status of its own.
func trouble(cmd *cobra.Command, err error) error {
	if cmd.Context().Err() != nil || interrupt.ClosedPipe(err) {
		return err
	}
	say(cmd, err.Error())
	return statusTrouble
}

// resolve checks the command line, and returns A and the B's.
func (f *diffFlags) resolve(cmd *cobra.Command, args []string) (a job.Input, others []string, err error) {
	named := 1
	if cmd.Flags().Changed("soup") {
		named = 0
	}
	if len(args) <= named {
		return a, nil, usagef("name two patterns to compare: A and B")
	}
	others = args[named:]
	stdin := slices.Index(args, job.Standard)
	switch {
	case slices.Contains(others, ""):
		return a, nil, usagef("the name of a B is empty")
	case stdin >= 0 && slices.Contains(args[stdin+1:], job.Standard):
		return a, nil, usagef("only one pattern can come from stdin")
	case f.output == "":
		err = forbid(cmd, "applies only to a picture, as in -o FILE.png", "scale", "crop", "grid", "label", "theme")
	case save.FormatOf(f.output) != save.PNG:
		err = usagef("-o draws the differences, so its name must end in .png")
	case len(others) > 1:
		err = usagef("-o draws the differences of one B, not of %d", len(others))
	}
	if err != nil {
		return a, nil, err
	}
	a, err = f.input.resolve(cmd, args[:named])
	if !cmd.Flags().Changed("from-b") {
		f.formatOfB = a.Format
	}
	return a, others, err
}

// advance returns what each B should be.
func (f *diffFlags) advance(cmd *cobra.Command, a job.Input) (*pattern.Pattern, error) {
	p, _, err := a.Load(cmd.Context(), cmd.InOrStdin(), f.engine.MaxMemory)
	if err != nil || f.generations == 0 {
		return p, err
	}
	world, err := life.New(p, f.engine)
	if err != nil {
		return nil, err
	}
	if err := world.Step(cmd.Context(), f.generations); err != nil {
		return nil, err
	}
	return world.View(), nil
}

// comparison is what is said of one B.
type comparison struct {
	File      string          `json:"file"`
	Equal     bool            `json:"equal"`
	Differing *big.Int        `json:"differing"` // nil after an error
	First     []differingCell `json:"first,omitempty"`
	Error     string          `json:"error,omitempty"`

	remark string // on the boards' sizes, or the cells' position
}

type differingCell struct {
	X        int64 `json:"x"`
	Y        int64 `json:"y"`
	AliveInB bool  `json:"alive_in_b"`
}

func (f *diffFlags) compare(cmd *cobra.Command, a *pattern.Pattern, path string) (comparison, error) {
	b, err := f.loadB(cmd, path)
	if err != nil {
		return comparison{}, err
	}
	defer interrupt.Immediate(cmd.Context())()
	if f.ignorePosition {
		if b, err = alignWith(a, b); err != nil {
			return comparison{}, err
		}
	}
	difference, err := a.Diff(b)
	if err != nil {
		return comparison{}, fmt.Errorf("%s: %w", path, err)
	}
	result := comparison{File: path, Equal: difference.None(), Differing: difference.Cells.Population()}
	for x, y := range board.Points(difference.Cells, board.Everywhere()) {
		result.First = append(result.First, differingCell{x, y, isAlive(b, x, y)})
		if len(result.First) == shownCells {
			break
		}
	}
	if difference.Sizes {
		result.remark = fmt.Sprintf("its board is %s, not %s", b.Board, a.Board)
	} else if !result.Equal {
		result.remark = describeMove(a, b)
	}
	return result, f.draw(a, b)
}

// loadB reads a B. Advice to use --from is meant for it, and not for A.
func (f *diffFlags) loadB(cmd *cobra.Command, path string) (*pattern.Pattern, error) {
	reword := strings.NewReplacer("use --from ", "use --from-b ", "; --board gives it another", "").Replace
	input := job.Input{Path: path, Format: f.formatOfB, Note: func(note string) { say(cmd, "note: "+reword(note)) }}
	b, _, err := input.Load(cmd.Context(), cmd.InOrStdin(), f.engine.MaxMemory)
	if err != nil {
		return nil, errors.New(reword(err.Error()))
	}
	return b, nil
}

func isAlive(p *pattern.Pattern, x, y int64) bool {
	for range p.Cells.Words(board.Cell(x, y).Bounds()) {
		return true
	}
	return false
}

// alignWith returns b's cells without a board, with their top-left corner at that of a's.
func alignWith(a, b *pattern.Pattern) (*pattern.Pattern, error) {
	to, from := a.Cells.Bounds(), b.Cells.Bounds()
	return (&pattern.Pattern{Cells: b.Cells}).Shift(to.MinX-from.MinX, to.MinY-from.MinY)
}

// describeMove says so if b is a in another place, as after a format without a position.
func describeMove(a, b *pattern.Pattern) string {
	to, from := b.Cells.Bounds(), a.Cells.Bounds()
	if to.Width() != from.Width() || to.Height() != from.Height() || to == from {
		return ""
	}
	aligned, err := alignWith(a, b)
	if err != nil || !aligned.Equal(&pattern.Pattern{Cells: a.Cells}) {
		return ""
	}
	return fmt.Sprintf("the same shape, moved by (%d,%d), which --ignore-position accepts",
		to.MinX-from.MinX, to.MinY-from.MinY)
}

func (f *diffFlags) draw(a, b *pattern.Pattern) error {
	if f.output == "" {
		return nil
	}
	file, err := save.Create(f.output)
	if err != nil {
		return err
	}
	defer file.Abort()
	if err := picture.WriteDiff(file, a, b, f.picture); err != nil {
		return err
	}
	return file.Commit()
}

func (f *diffFlags) print(cmd *cobra.Command, c comparison) error {
	if f.stats {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(c)
	}
	name := strings.ReplaceAll(printable(c.File), "\n", `\n`)
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", name, c.inWords())
	return err
}

func (c comparison) inWords() string {
	switch {
	case c.Error != "":
		return "could not be compared"
	case c.Equal:
		return "same"
	}
	var parts, cells []string
	if c.remark != "" {
		parts = append(parts, c.remark)
	}
	for _, cell := range c.First {
		state := "alive"
		if cell.AliveInB {
			state = "dead"
		}
		cells = append(cells, fmt.Sprintf("(%d,%d) should be %s", cell.X, cell.Y, state))
	}
	if c.Differing.Cmp(big.NewInt(shownCells)) > 0 {
		cells = append(cells, "...")
	}
	if len(cells) == 1 {
		parts = append(parts, "1 cell differs: (x,y) = "+cells[0])
	} else if len(cells) > 1 {
		parts = append(parts, fmt.Sprintf("%s cells differ: (x,y) = %s", c.Differing, strings.Join(cells, ", ")))
	}
	return strings.Join(parts, "; ")
}
