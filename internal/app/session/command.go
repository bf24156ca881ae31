package session

import "github.com/life-torus/life-torus/internal/format/text"

type verb int

const (
	quit     verb = iota // "." or the end of input
	advance              // "N", or an empty line
	describe             // "0"
	move                 // "w k"
)

type command struct {
	verb        verb
	generations int64
	row, column int64
}

// readCommand reads one whole line, even if it is bad, and not a byte beyond it.
func readCommand(in *text.Reader) (command, error) {
	next, ok := in.SkipBlanks()
	if !ok {
		return command{verb: quit}, nil
	}
	defer in.SkipLine()
	c := command{verb: quit}
	switch next {
	case '\n':
		return command{verb: advance, generations: 1}, nil
	case '.':
		in.Skip(1)
	default:
		var err error
		if c, err = readNumbers(in); err != nil {
			return c, err
		}
	}
	if !atLineEnd(in) {
		return c, in.ErrorHere("expected the end of the command, found %s", in.Word())
	}
	return c, nil
}

func readNumbers(in *text.Reader) (command, error) {
	n, err := in.Int("a command (N, 0, ROW COLUMN, an empty line or a dot)")
	switch {
	case err != nil:
		return command{}, err
	case !atLineEnd(in):
		column, err := in.Int("the window's column")
		return command{verb: move, row: n, column: column}, err
	case n < 0:
		return command{}, in.Errorf("cannot advance %d generations: Life does not run backwards", n)
	case n == 0:
		return command{verb: describe}, nil
	}
	return command{verb: advance, generations: n}, nil
}

func atLineEnd(in *text.Reader) bool {
	next, _ := in.SkipBlanks()
	return next == '\n'
}
