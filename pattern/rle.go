package pattern

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/text"
)

// An RLE file is comments, a header and runs: of dead cells (b), live cells (o)
// and row ends ($), each after its count unless that is 1:
//
//	#CXRLE Pos=-1,-1 Gen=4
//	#N Glider
//	x = 3, y = 3, rule = B3/S23
//	bo$2bo$3o!
//
// This file reads what surrounds the runs.
var rleCodec = codec{
	format: RLE, extensions: []string{".rle"},
	read: readRLE, write: writeRLE, tooLarge: tooManyRuns, complete: true,
}

// rleContinuation starts a line that goes on with a note, as the first release wrote long ones.
const rleContinuation = "#C+"

// rleFile is what the comments and header of an RLE file say.
type rleFile struct {
	*source
	pattern       Pattern
	rule          comment // as spelled
	width, height int64
	positioned    bool
	x, y          int64
	lastNote      *string
	runs          runReader
	noted         bool // whether a second pattern has been
}

func readRLE(s *source) (*Pattern, error) {
	f := &rleFile{source: s}
	for _, c := range s.comments {
		if err := f.obey(c); err != nil {
			return nil, err
		}
	}
	line, _ := s.PeekLine()
	hasHeader := isRLEHeader(line)
	if hasHeader {
		if err := f.readHeader(); err != nil {
			return nil, err
		}
	}
	if err := f.parseRule(); err != nil {
		return nil, err
	}
	p := &f.pattern
	first := p.Board
	x, y := f.start()
	f.runs = runReader{collector: s.collect(first), left: x, x: x, y: y}
	s.SkipSpace()
	opening := string(s.Peek(openingBytes)[:min(len(s.Peek(1)), openingBytes)])
	ended, err := f.runs.read(f.readAmongRuns)
	if err != nil {
		return nil, err
	}
	p.Cells = f.runs.cells()
	if p.Board != first {
		// The cells stay where they are in Golly's coordinates.
		oldX, oldY := gollyOrigin(first)
		newX, newY := gollyOrigin(p.Board)
		if err := f.move(oldX-newX, oldY-newY); err != nil {
			return nil, err
		}
	}
	if f.runs.words == 0 && f.runs.grid == nil && !isEmptyOnPurpose(opening, hasHeader || s.opts.Format == RLE) {
		return nil, fmt.Errorf("%s could be runs, but has no live cell (o); if it is rows of 0 and 1, remove each $ and !",
			text.Quote([]byte(opening)))
	}
	if rows := f.runs.y - y + 1; !ended && rows < f.height {
		s.note("it looks cut short: it has no closing !, and only %d of the %d rows that its header gives", rows, f.height)
	}
	return p, f.readTail()
}

// openingBytes is enough of the runs to tell whether they are runs at all.
const openingBytes = 64

// isEmptyOnPurpose reports whether runs without a live cell, which start so, were
// meant as that: "0110$1001$" and "5$" were not.
func isEmptyOnPurpose(opening string, surelyRLE bool) bool {
	runs, _, ended := strings.Cut(opening, "!")
	if !surelyRLE {
		return (ended || len(opening) == openingBytes) && (strings.ContainsAny(runs, "b.") || !strings.ContainsAny(runs, digits))
	}
	return !only([]byte(runs), "01$\n"+text.Blanks) || !strings.Contains(runs, "1")
}

func (f *rleFile) parseRule() (err error) {
	if f.rule.text != "" {
		f.pattern.Rule, f.pattern.Board, err = f.source.parseRule(f.rule.text)
		_, f.states = cutMarks(f.rule.text)
	}
	return f.rule.blame(err)
}

// move shifts the cells onto a board that was named after some of them were read.
func (f *rleFile) move(dx, dy int64) error {
	moved, err := (&Pattern{Cells: f.pattern.Cells}).Shift(dx, dy)
	if err != nil {
		return err
	}
	f.pattern.Cells = moved.Cells
	return f.checkInside(&f.pattern)
}

// readAmongRuns reads a comment from below the header. As in Golly, a #r there
// replaces the rule, and the board with it.
func (f *rleFile) readAmongRuns() error {
	c, err := f.readComment()
	if err != nil {
		return err
	}
	oneWord := len(strings.Fields(c.text)) == 2
	if !strings.HasPrefix(c.text, "#r") || clearDirective(c.text) != 'R' && !(oneWord && isRuleDirective(c.text, 'r')) {
		f.addNote(c.text)
		return nil
	}
	f.rule = comment{strings.TrimSpace(c.text[2:]), c.line}
	if err := f.parseRule(); err != nil || f.pattern.Board == f.runs.board {
		return err
	}
	return f.runs.leaveBoard()
}

// readTail reads what follows the '!', where only comments count.
func (f *rleFile) readTail() error {
	for next, ok := f.SkipSpace(); ok; next, ok = f.SkipSpace() {
		line, _ := f.PeekLine()
		switch {
		case next == '#':
			c, err := f.readComment()
			if err != nil {
				return err
			}
			f.addNote(c.text)
		case holdsRLEHeader(line) || isRuns(line) && bytes.Contains(line, []byte("o$")):
			if !f.noted {
				f.noteSecondPattern()
			}
			f.noted = true
			f.SkipLine()
		default:
			f.SkipLine()
		}
	}
	return nil
}

// start returns the cell at which the runs start.
func (f *rleFile) start() (x, y int64) {
	b := f.pattern.Board
	originX, originY := gollyOrigin(b)
	fits := func(size, side int64) bool { return size > 0 && (size <= side || side == 0 && size < board.Limit) }
	switch {
	case f.positioned:
		return f.x - originX, f.y - originY
	case b.Kind != board.Infinite && fits(f.width, b.Width) && fits(f.height, b.Height):
		return -(f.width / 2) - originX, -(f.height / 2) - originY
	}
	return 0, 0
}

// obey takes in a comment from above the header.
func (f *rleFile) obey(c comment) error {
	const extension = "#CXRLE"
	switch {
	case hasPrefixFold(c.text, extension):
		return c.blame(f.parseExtension(c.text[len(extension):]))
	case isRuleDirective(c.text, 'r'):
		f.rule = comment{strings.TrimSpace(c.text[2:]), c.line}
	case c.text[0] == '#':
		f.addNote(c.text)
	}
	return nil
}

func (f *rleFile) addNote(line string) {
	p := &f.pattern
	if rest, ok := strings.CutPrefix(line, rleContinuation); ok && f.lastNote != nil && len(*f.lastNote) <= maxNote {
		*f.lastNote += rest
		return
	}
	note := line[1:]
	marked := len(note) == 1 || len(note) > 1 && text.IsBlank(note[1])
	switch {
	case marked && note[0] == 'N' && p.Name == "":
		p.Name, f.lastNote = note[1:], &p.Name
		return
	case marked && note[0] == 'O' && p.Author == "":
		p.Author, f.lastNote = note[1:], &p.Author
		return
	case strings.HasPrefix(note, "C") || marked && strings.ContainsAny(note[:1], "cDNO"):
		note = note[1:]
	}
	p.Comments = append(p.Comments, strings.TrimPrefix(note, " "))
	f.lastNote = &p.Comments[len(p.Comments)-1]
}

// parseExtension reads the fields of a #CXRLE line.
func (f *rleFile) parseExtension(fields string) (err error) {
	for field := range strings.FieldsSeq(closeUp(fields)) {
		switch key, value, _ := strings.Cut(field, "="); strings.ToLower(key) {
		case "pos":
			f.x, f.y, err = parsePosition(value)
			f.positioned = true
		case "gen":
			f.pattern.Generation, err = parseInt(strings.ReplaceAll(value, ",", ""), "a generation")
			if err == nil && f.pattern.Generation < 0 {
				err = fmt.Errorf("%w: generation %d is negative", board.ErrRange, f.pattern.Generation)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// closeUp removes the blanks around '=' and ',', and leaves one of any others.
func closeUp(s string) string {
	s = strings.Join(strings.Fields(s), " ")
	for _, mark := range [...]string{"=", ","} {
		s = strings.ReplaceAll(strings.ReplaceAll(s, " "+mark, mark), mark+" ", mark)
	}
	return s
}

func isRLEHeader(line []byte) bool {
	key, _, ok := bytes.Cut(line[:min(len(line), 80)], []byte("="))
	if !ok {
		return false
	}
	name := strings.ToLower(strings.TrimSpace(plainBlanks(key)))
	return name == "x" || name == "y" || name == "rule"
}

// readHeader reads "x = 3, y = 3, rule = B3/S23". Other keys are passed over, unless
// what they hold may be the rule or the runs.
func (f *rleFile) readHeader() error {
	line, _ := f.Line()
	for rest := closeUp(plainBlanks(line)); rest != ""; rest = strings.TrimLeft(rest, separators) {
		key, value, ok := strings.Cut(rest, "=")
		key = strings.ToLower(key)
		end := valueEnd(value)
		if key == "x" || key == "y" {
			end = len(value) - len(strings.TrimLeft(value, digits))
		}
		field := strings.TrimRight(value[:end], separators)
		size, _ := strconv.ParseInt(field, 10, 64) // the largest int64 if it is larger
		switch {
		case ok && key == "rule":
			f.rule = comment{field, f.LineNumber()}
		case key == "x" && field != "":
			f.width = size
		case key == "y" && field != "":
			f.height = size
		case field == "" || strings.ContainsAny(key, separators+"$!") || strings.ContainsAny(field, "$!") ||
			clearDirective("#R "+field) != 0 && !only([]byte(field), digits):
			return f.Errorf("expected a header such as \"x = 3, y = 3, rule = B3/S23\", but found %s in it",
				text.Quote([]byte(rest)))
		}
		rest = value[end:]
	}
	return nil
}

// valueEnd returns where the next key starts in the rest of a header. A value may
// itself hold commas, as a board's size does, and '=', as a MAP rule does.
func valueEnd(rest string) int {
	lastSeparator := -1
	for i, c := range rest {
		if strings.ContainsRune(separators, c) {
			lastSeparator = i
		} else if c == '=' && lastSeparator >= 0 {
			return lastSeparator
		}
	}
	return len(rest)
}
