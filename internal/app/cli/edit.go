package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/save"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/pattern"
)

type editFlags struct {
	input    inputFlags
	edits    []edit   // in the order given
	operands []string // the patterns that the edits name
	matching pattern.FindOptions
	path, to string
	cmd      *cobra.Command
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
  life-torus edit --board torus:30x20 --paste lwss@1,8 --to grid    from an empty board
  life-torus edit gosper-gun --paste eater@40,26 -o lesson.rle
  life-torus edit ash.rle --replace glider= --any-orientation --any-phase`,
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
		add("replace", "OLD=NEW", f.parseReplace, "put NEW, or nothing, wherever find would list OLD")
	})
	addMatchFlags(f.cmd, "Matches (--replace)", &f.matching)
	f.input.add(f.cmd)
	formats := writableFormats()
	section(f.cmd, "Output", func(flags *pflag.FlagSet) {
		addOutputFlag(flags, &f.path, "where the board goes; the extension names its format, and .gz compresses")
		flags.Var(flagval.New(&f.to, "FORMAT", flagval.OneOf(formats...)), "to", flagval.Choices(formats))
	})
	addMemoryFlag(f.cmd)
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
	dx, dy, err := flagval.Point(text)
	return func(p *pattern.Pattern) (*pattern.Pattern, error) { return p.Shift(dx, dy) }, err
}

func parseCrop(text string) (transform, error) {
	r, err := flagval.Region(text)
	return func(p *pattern.Pattern) (*pattern.Pattern, error) { return p.Crop(r) }, err
}

func parseToggle(text string) (transform, error) {
	x, y, err := flagval.Point(text)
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
	path := text[:at]
	f.operands = append(f.operands, path)
	x, y, err := flagval.Point(text[at+1:])
	return func(p *pattern.Pattern) (*pattern.Pattern, error) {
		q, err := f.loadOperand(path)
		if err != nil {
			return nil, err
		}
		if !q.Rule.IsLife() && q.Rule != p.Rule {
			note(f.cmd, fmt.Sprintf("%s is for the rule %s, and is pasted under %s", path, q.Rule, p.Rule))
		}
		return p.Paste(q, x, y)
	}, err
}

func (f *editFlags) parseReplace(text string) (transform, error) {
	oldPath, newPath, found := strings.Cut(text, "=")
	if !found || oldPath == "" {
		return nil, errors.New("want OLD=NEW, such as block=tub; or glider= to delete")
	}
	f.operands = append(f.operands, oldPath, newPath)
	return func(p *pattern.Pattern) (*pattern.Pattern, error) {
		needle, badOld := f.loadOperand(oldPath)
		substitute, badNew := f.loadOperand(newPath)
		if err := cmp.Or(badOld, badNew); err != nil {
			return nil, err
		}
		p, n, err := p.Replace(f.cmd.Context(), needle, substitute, f.matching)
		if err == nil && n == 0 {
			note(f.cmd, fmt.Sprintf("%s was not found, so nothing is replaced", oldPath))
		}
		return p, err
	}, nil
}

// loadOperand returns no cells for an empty path.
func (f *editFlags) loadOperand(path string) (*pattern.Pattern, error) {
	p, _, err := load(f.cmd, operand(f.cmd, path, f.input.input.RuleFolders))
	return p, err
}

func (f *editFlags) run(cmd *cobra.Command, args []string) error {
	defer interrupt.Immediate(cmd.Context())() // there is nothing to save
	f.input.mayBeEmpty = cmd.Flags().Changed("board")
	input, err := f.input.resolve(cmd, args)
	if !cmd.Flags().Changed("replace") {
		err = cmp.Or(err, forbid(cmd, "applies only to --replace", "any-orientation", "any-phase", "limit"))
	}
	if err := cmp.Or(err, refuseStdinTwice(append(f.operands, input.Path))); err != nil {
		return err
	}
	p, from, err := load(cmd, input)
	if err != nil {
		return err
	}
	if (cmd.Flags().Changed("rotate") || cmd.Flags().Changed("flip")) && !p.Rule.IsIsotropic() {
		note(cmd, fmt.Sprintf("the rule %s does not turn with the cells, so they may now evolve differently", p.Rule))
	}
	for _, e := range f.edits {
		p, err = e.apply(p)
		if err != nil {
			return fmt.Errorf("%s: %w", e.flag, err)
		}
	}
	return writePattern(cmd, f.path, p, save.Options{Format: save.Format(f.to), From: from})
}
