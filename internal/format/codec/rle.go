package codec

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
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
// With more states the letters are '.', A to X, then pA to pX and so on.
// This file reads what surrounds the runs.
var rleCodec = &Codec{
	Name: "rle", Extensions: []string{".rle"},
	read: readRLE, write: writeRLE, tooLarge: tooManyRuns, complete: true, holdsStates: true,
}

// rleContinuation starts a line that continues a comment, as the first release wrote long ones.
const rleContinuation = "#C+"

// rleFile is what the comments and header of an RLE file say.
type rleFile struct {
	*source
	pattern       Pattern
	rule          comment // as spelled
	unfound       error   // if its table has to follow the runs
	hasTable      bool    // whether it has been read from there
	width, height int64
	positioned    bool
	x, y          int64
	continued     *string // the name, author or comment that a continuation adds to
	runs          runReader
}

func readRLE(s *source) (*Pattern, error) {
	f := &rleFile{source: s}
	for _, c := range s.comments {
		if err := f.takeComment(c); err != nil {
			return nil, err
		}
	}
	line, _ := s.PeekLine()
	hasHeader := isRLEHeader(line)
	var err error
	if hasHeader {
		err = f.readHeader()
	} else if _, tail := s.cellsBeside(isCountedRuns); len(tail) > 0 || holdsRuns([]byte(s.title.text)) {
		err = s.doubtTitle()
	}
	if err != nil {
		return nil, err
	}
	if err := f.parseRule(); err != nil {
		return nil, err
	}
	if err := f.readRuns(hasHeader || s.opts.Format == "rle"); err != nil {
		return nil, err
	}
	if s.opts.Each != nil {
		return &f.pattern, f.listPatterns()
	}
	return &f.pattern, f.readTail()
}

// holdsRuns reports whether a row of runs ends somewhere in line.
func holdsRuns(line []byte) bool { return bytes.Contains(line, []byte("o$")) }

func isCountedRuns(word []byte) bool { return isRuns(word) && bytes.ContainsAny(word, digits+"$") }

// readRuns reads the cells, and checks that they were runs, and whole.
func (f *rleFile) readRuns(surelyRLE bool) error {
	first := f.pattern.Board
	x, y := f.start()
	f.runs = runReader{source: f.source, live: f.collect(first), left: x, x: x, y: y}
	f.SkipSpace()
	ahead := f.Peek(openingBytes)
	opening := string(ahead[:min(len(ahead), openingBytes)])
	ended, err := f.runs.read(f.readAmongRuns)
	if err != nil {
		return err
	}
	if f.runs.live.Empty() && !isEmptyOnPurpose(opening, surelyRLE) {
		return fmt.Errorf("%s could be runs, but has no live cell (o); write rows of 0 and 1 without $ signs",
			text.Quote([]byte(opening)))
	}
	if rows := f.runs.y - y + 1; !ended && rows < f.height {
		f.note("it looks cut short: it has no closing !, and only %d of the %d rows that its header gives",
			rows, f.height)
	}
	f.pattern.Cells = f.ofPlanes(f.runs.live.Planes())
	if f.pattern.Board != first {
		return f.moveFrom(first)
	}
	return nil
}

// openingBytes is enough of the runs to tell whether they are runs at all.
const openingBytes = 64

// isEmptyOnPurpose reports whether runs without a live cell, which start so, were
// meant as that: "0110$1001$" and "5$" were not.
func isEmptyOnPurpose(opening string, surelyRLE bool) bool {
	runs, _, ended := strings.Cut(opening, "!")
	if !surelyRLE {
		hasBareCounts := strings.ContainsAny(runs, digits) && !strings.ContainsAny(runs, "b.")
		return (ended || len(opening) == openingBytes) && !hasBareCounts
	}
	rows := strings.Fields(strings.ReplaceAll(runs, "$", " "))
	return len(rows) < 2 || !only([]byte(strings.Join(rows, "")), "01")
}

// moveFrom takes the cells from an earlier board to one that was named among the
// runs. They stay where they are in Golly's coordinates.
func (f *rleFile) moveFrom(earlier board.Board) error {
	oldX, oldY := gollyOrigin(earlier)
	newX, newY := gollyOrigin(f.pattern.Board)
	dx, dy := oldX-newX, oldY-newY
	if !cellset.Moved(cellset.Extent(f.pattern.Cells), dx, dy).In(board.Everywhere()) {
		return fmt.Errorf("%w: on its board (%s) the pattern passes coordinate 2^62", board.ErrRange, f.pattern.Board)
	}
	f.pattern.Cells = cellset.Shifted(f.pattern.Cells, dx, dy)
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
	isRule := certainDirective(c.text) == 'R' || oneWord && isRuleDirective(c.text, 'r')
	if !isRule || !strings.HasPrefix(c.text, "#r") {
		f.addMetadata(c.text)
		return nil
	}
	f.rule = comment{strings.TrimSpace(c.text[2:]), c.line}
	if err := f.parseRule(); err != nil || f.pattern.Board == f.runs.live.Board() {
		return err
	}
	return f.runs.live.LeaveBoard()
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

// takeComment takes in a comment from above the header.
func (f *rleFile) takeComment(c comment) error {
	const extension = "#CXRLE"
	switch {
	case hasPrefixFold(c.text, extension):
		return c.blame(f.parseExtension(c.text[len(extension):]))
	case isRuleDirective(c.text, 'r'):
		f.rule = comment{strings.TrimSpace(c.text[2:]), c.line}
	case c.text[0] == '#':
		f.addMetadata(c.text)
	}
	return nil
}

func (f *rleFile) addMetadata(line string) {
	p := &f.pattern
	rest, continues := strings.CutPrefix(line, rleContinuation)
	if continues && f.continued != nil && len(*f.continued) <= maxMetadataLine {
		*f.continued += rest
		return
	}
	note := line[1:]
	marked := len(note) == 1 || len(note) > 1 && text.IsBlank(note[1])
	switch {
	case marked && note[0] == 'N' && p.Name == "":
		p.Name = note[1:]
		f.continued = &p.Name
		return
	case marked && note[0] == 'O' && p.Author == "":
		p.Author = note[1:]
		f.continued = &p.Author
		return
	case strings.HasPrefix(note, "C") || marked && strings.ContainsAny(note[:1], "cDNO"):
		note = note[1:]
	}
	p.Comments = append(p.Comments, strings.TrimPrefix(note, " "))
	f.continued = &p.Comments[len(p.Comments)-1]
}
