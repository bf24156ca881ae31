package codec

import (
	"bytes"
	"cmp"
	"math"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/collect"
	"github.com/life-torus/life-torus/internal/format/text"
)

// runReader reads the runs of an RLE file.
type runReader struct {
	*source
	live *collect.Collector
	left int64 // where rows start
	x, y int64 // the next cell

	hasStateLetters bool // whether runs have been of those, under a rule that may have states
}

// read reads up to and including the '!', and reports whether there was one. It
// calls readComment at a comment.
func (r *runReader) read(readComment func() error) (ended bool, err error) {
	count := int64(-1) // none
	for {
		if count < 0 {
			if err := r.quickRuns(); err != nil {
				return false, err
			}
		}
		c, ok := r.SkipSpace()
		switch {
		case !ok && count >= 0:
			return false, r.Errorf("the input is cut short in the middle of a run")
		case !ok || c == markdownFence[0] && count < 0 && r.skipTrailer():
			return false, nil
		case c == '!':
			r.Skip(1)
			return true, nil
		case c == '#':
			err = readComment()
		case text.IsDigit(c):
			count = max(count, 0)
			if count > (math.MaxInt64-int64(c-'0'))/10 {
				return false, r.ErrorHere("%w: the run's count is too large", board.ErrRange)
			}
			count = count*10 + int64(c-'0')
			r.Skip(1)
		case c == noBreakSpace[0] && bytes.HasPrefix(r.Peek(len(noBreakSpace)), []byte(noBreakSpace)):
			r.Skip(len(noBreakSpace))
		default:
			err = r.run(max(count, 1), c) // as in Golly, a count of 0 is none
			count = -1
		}
		if err != nil {
			return false, err
		}
	}
}

const noBreakSpace = "\u00a0"

// run reads the letter of a run of n.
func (r *runReader) run(n int64, letter byte) error {
	if letter == '$' {
		r.x = r.left
		r.y = advance(r.y, n)
		r.Skip(1)
		return nil
	}
	state, size, err := r.state(letter)
	if err != nil {
		return err
	}
	if state != 0 {
		if r.x >= board.Limit || n > board.Limit-r.x || r.y >= board.Limit {
			return r.ErrorHere("%w: the run passes coordinate 2^62", board.ErrRange)
		}
		if fits, err := r.admit(r.live, board.Rect{MinX: r.x, MinY: r.y, MaxX: r.x + n, MaxY: r.y + 1}); !fits {
			return cmp.Or(err, doubt(
				r.ErrorHere("the pattern does not fit on its board (%s): this run leaves it", r.live.Board()), offBoard))
		}
		if err := r.live.AddRun(collect.Run{X: r.x, Y: r.y, N: n}, state); err != nil {
			return r.ErrorHere("%w", err)
		}
	}
	r.x = advance(r.x, n)
	r.Skip(size)
	return nil
}

// advance returns at+n, or board.Limit if that is less. Only a live cell there is an error.
func advance(at, n int64) int64 {
	if at >= board.Limit || n > board.Limit-at {
		return board.Limit
	}
	return at + n
}

// stateLetters is how many states are spelled with one letter.
const stateLetters = 24

func isStateLetter(c byte) bool { return 'A' <= c && c < 'A'+stateLetters }

// spelledState returns the state that starts letters, and its size in bytes, or else 0 for
// both: '.' is 0, A to X are 1 to 24, and pA is 25.
func spelledState(letters []byte) (state, size int) {
	switch c := letters[0]; {
	case isStateLetter(c):
		return int(c-'A') + 1, 1
	case c == '.':
		return 0, 1
	case 'p' <= c && c <= 'y' && len(letters) > 1 && isStateLetter(letters[1]):
		return stateLetters*int(c-'o') + int(letters[1]-'A') + 1, 2
	}
	return 0, 0
}

// state returns the state of the run whose letter comes next, and how many bytes that takes.
func (r *runReader) state(letter byte) (_ uint8, size int, err error) {
	if letter == 'b' || letter == '.' {
		return 0, 1, nil
	}
	if letter != 'o' && letter != 'A' && (r.states == 2 || !isStateLetter(letter)) && r.atWords() {
		line, _ := r.PeekLine()
		return 0, 0, r.ErrorHere("%s is words and not runs; put #C before a comment", text.Quote(line))
	}
	next := r.Peek(2)
	state, size := spelledState(next)
	if size == 0 {
		if letter < 'a' || letter > 'z' {
			return 0, 0, r.ErrorHere("stray character %s: runs are made of counts, "+
				"b (dead), o (alive), $ (next row) and ! (the end)", r.Char())
		}
		state, size = 1, 1
	} else if r.states > 2 {
		r.hasStateLetters = true
	}
	if err := r.checkState(state, next[:size]); err != nil {
		return 0, 0, r.ErrorHere("%w", err)
	}
	return uint8(state), size, nil
}

// atWords reports whether the rest of the line is prose. Any small letter but b is
// a live cell, but the files that use that keep to x, y and z, and do not part
// their letters into words.
func (r *runReader) atWords() bool {
	const enough = 32
	rest := r.Peek(enough)
	rest = rest[:min(len(rest), enough)]
	if end := bytes.IndexAny(rest, "\n#!"); end >= 0 {
		rest = rest[:end]
	}
	isRare := func(c byte) bool { return 'a' <= c && c < 'x' && c != 'b' && c != 'o' }
	for i := 1; i < len(rest); i++ {
		if isRare(rest[i-1]) && isRare(rest[i]) && rest[i-1] != rest[i] {
			return true
		}
	}
	words := bytes.Fields(rest)
	return len(words) > 1 && len(words[1]) > 1 && !bytes.ContainsAny(rest, digits+"$")
}

// runsWithoutHeader reports whether the lines are runs, and show it by more than
// their letters: by a $ or a !, or by counts in one long row.
func (c *clues) runsWithoutHeader() bool {
	lines, counted := 0, false
	for line := range c.sample(0) {
		if line[0] == '#' {
			continue
		}
		if !isRuns(line) && !only(line, ".o") && (lines == 0 || !only(line, digits)) {
			return false
		}
		if bytes.ContainsAny(line, "$!") {
			return true
		}
		counted = counted || bytes.ContainsAny(line, digits) && bytes.ContainsAny(line, "boA")
		lines++
	}
	return counted && (lines == 1 || lines == sampleLines)
}

// isRuns reports whether line could be in the body of an RLE file.
func isRuns(line []byte) bool {
	runs, _, ended := bytes.Cut(line, []byte("!"))
	hasRows := bytes.Contains(runs, []byte("$"))
	switch {
	case hasRows && !bytes.ContainsAny(runs, text.Blanks):
		return !isBinary(runs)
	case hasRows || ended:
		return only(runs, digits+"boxy.A$"+text.Blanks)
	}
	return only(runs, digits+"bo.A"+text.Blanks) &&
		(bytes.ContainsAny(runs, "bo") || len(runs) > 1 && bytes.Contains(runs, []byte("A")))
}
