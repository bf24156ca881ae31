package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/app/job"
	"github.com/life-torus/life-torus/internal/app/progress"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/format/save"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/pattern"
)

type editFlags struct {
	input     inputFlags
	edits     []edit // in the order given
	usesStdin int    // how many pastes do
	path, to  string
	cmd       *cobra.Command
}

// edit is one flag's change to a pattern.
type edit struct {
	flag  string // as it was given, for errors
	apply transform
}

type transform func(*pattern.Pattern) (*pattern.Pattern, error)

func newEditCommand() *cobra.Command {
	f := new(editFlags)
	f.cmd = &cobra.Command{
		Use:   "edit [flags] INPUT",
		Short: "Rotate, flip, shift, crop and combine patterns",
		Long: `The edits are applied in the order given, and each may be repeated. x grows to the right
and y downward. A board with edges turns as a whole, and a torus wraps what is shifted or pasted.`,
		Example: `  life-torus edit glider --rotate 90 --to cells
  life-torus edit board.txt --toggle 3,4 --toggle 3,5 -o board.txt
  life-torus edit gosper-gun --paste eater@40,26 -o lesson.rle`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	section(f.cmd, "Edits", func(flags *pflag.FlagSet) {
		add := func(name, placeholder string, parse func(string) (transform, error), usage string) {
			take := func(text string) (struct{}, error) {
				apply, err := parse(text)
				f.edits = append(f.edits, edit{"--" + name + " " + text, apply})
				return struct{}{}, err
			}
			flags.Var(flagval.New(new(struct{}), placeholder, take), name, usage)
		}
		add("rotate", "DEGREES", parseRotate, "turn clockwise by 90, 180 or 270; -90 is anticlockwise")
		add("flip", "AXIS", parseFlip, "x swaps left and right, and y top and bottom")
		add("shift", "DX,DY", parseShift, "move right and down")
		add("crop", "X,Y,WxH", parseCrop, "keep only these cells; a torus or plane shrinks to them")
		add("paste", "FILE@X,Y", f.parsePaste, "add a pattern, with the top-left corner of its live cells at X,Y")
		add("toggle", "X,Y", parseToggle, "make a dead cell alive, or a live one dead")
	})
	f.input.add(f.cmd)
	var formats []string
	for _, format := range save.Formats() {
		formats = append(formats, string(format))
	}
	section(f.cmd, "Output", func(flags *pflag.FlagSet) {
		flags.VarP(flagval.New(&f.path, "PATH", flagval.Path), "output", "o",
			"where the pattern goes; the extension names its format (default: stdout, in the input's)")
		flags.Var(flagval.New(&f.to, "FORMAT", flagval.OneOf(formats...)), "to", flagval.Choices(formats))
	})
	suggest(f.cmd, "rotate", "90", "180", "270")
	suggest(f.cmd, "flip", "x", "y")
	suggest(f.cmd, "to", formats...)
	return f.cmd
}

func parseRotate(text string) (transform, error) {
	degrees, err := strconv.Atoi(text)
	if err != nil || degrees%90 != 0 {
		return nil, errors.New("want degrees clockwise: 90, 180, 270 or -90")
	}
	return func(p *pattern.Pattern) (*pattern.Pattern, error) { return p.Rotate(degrees / 90) }, nil
}

func parseFlip(text string) (transform, error) {
	switch strings.ToLower(text) {
	case "x", "h", "horizontal":
		return (*pattern.Pattern).FlipX, nil
	case "y", "v", "vertical":
		return (*pattern.Pattern).FlipY, nil
	}
	return nil, errors.New("want x (or horizontal) to swap left and right, or y (or vertical) for top and bottom")
}

func parseShift(text string) (transform, error) {
	dx, dy, err := parsePoint(text)
	return func(p *pattern.Pattern) (*pattern.Pattern, error) { return p.Shift(dx, dy) }, err
}

func parseCrop(text string) (transform, error) {
	r, err := flagval.Region(text)
	return func(p *pattern.Pattern) (*pattern.Pattern, error) { return p.Crop(r) }, err
}

func parseToggle(text string) (transform, error) {
	x, y, err := parsePoint(text)
	return func(p *pattern.Pattern) (*pattern.Pattern, error) {
		if !p.Board.Rect().Contains(x, y) {
			return nil, fmt.Errorf("the cell is not on the board (%s)", p.Board)
		}
		return p.Combine(&pattern.Pattern{Cells: board.NewList([]board.Word{board.Cell(x, y)})}, board.Xor)
	}, err
}

func (f *editFlags) parsePaste(text string) (transform, error) {
	at := strings.LastIndexByte(text, '@')
	if at < 1 {
		return nil, errors.New("want FILE@X,Y, such as glider@10,20")
	}
	input := job.Input{Path: text[:at], Note: func(note string) { say(f.cmd, "note: "+note) }}
	if input.Path == job.Standard {
		f.usesStdin++
	}
	x, y, err := parsePoint(text[at+1:])
	return func(p *pattern.Pattern) (*pattern.Pattern, error) {
		q, _, err := input.Load(f.cmd.Context(), f.cmd.InOrStdin(), 0)
		if err != nil {
			return nil, err
		}
		if !q.Rule.IsLife() && q.Rule != p.Rule {
			input.Note(fmt.Sprintf("%s is for the rule %s, and is pasted under %s", input.Path, q.Rule, p.Rule))
		}
		return p.Paste(q, x, y)
	}, err
}

// parsePoint parses X,Y, each spelled as in a region.
func parsePoint(text string) (x, y int64, err error) {
	if strings.Count(text, ",") != 1 {
		return 0, 0, errors.New("want two numbers, such as 10,-20")
	}
	r, err := flagval.Region(text + ",1x1")
	return r.MinX, r.MinY, err
}

func (f *editFlags) run(cmd *cobra.Command, args []string) error {
	if f.usesStdin > 1 || f.usesStdin == 1 && len(args) == 1 && args[0] == job.Standard {
		return usagef("only one pattern can come from stdin")
	}
	p, from, err := f.input.load(cmd, args, 0)
	if err != nil {
		return err
	}
	for _, e := range f.edits {
		done := interrupt.Immediate(cmd.Context())
		p, err = e.apply(p)
		done()
		if err != nil {
			return fmt.Errorf("%s: %w", e.flag, err)
		}
	}
	notes, err := f.write(p, save.Options{Format: save.Format(f.to), From: from})
	for _, note := range notes {
		say(cmd, "note: "+note)
	}
	return err
}

func (f *editFlags) write(p *pattern.Pattern, opts save.Options) (notes []string, err error) {
	ctx, stdout := f.cmd.Context(), f.cmd.OutOrStdout()
	if f.path != "" && f.path != job.Standard {
		return save.Pattern(ctx, f.path, p, opts)
	}
	opts.Format, notes = opts.Choose("")
	if opts.Format.Binary() && progress.IsTerminal(stdout) {
		return nil, usagef("%s is a binary format, and stdout is a terminal; name a file with -o", opts.Format)
	}
	if err := save.Stream(stdout).Until(ctx).WritePattern(p, opts); err != nil {
		return nil, err
	}
	return append(notes, opts.Notes(p)...), nil
}
