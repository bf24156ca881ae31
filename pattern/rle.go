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

// rleContinuation starts a line that goes on with a note too long for one.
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
}

func readRLE(s *source) (*Pattern, error) {
	f := &rleFile{source: s}
	for _, c := range s.comments {
		if err := f.obey(c); err != nil {
			return nil, err
		}
	}
	if line, _ := s.PeekLine(); isRLEHeader(line) {
		if err := f.readHeader(); err != nil {
			return nil, err
		}
	}
	p := &f.pattern
	if f.rule.text != "" {
		var err error
		if p.Rule, p.Board, err = s.parseRule(f.rule.text); err != nil {
			return nil, f.rule.blame(err)
		}
	}
	x, y := f.start()
	_, s.states = cutMarks(f.rule.text)
	runs := runReader{collector: s.collect(p.Board), left: x, x: x, y: y}
	if err := runs.read(f.readNote); err != nil {
		return nil, err
	}
	p.Cells = runs.cells()
	for next, ok := s.SkipSpace(); ok; next, ok = s.SkipSpace() {
		if next != '#' {
			s.SkipLine()
		} else if err := f.readNote(); err != nil {
			return nil, err
		}
	}
	return p, nil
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

// readNote reads a comment from below the header, where it is only a note.
func (f *rleFile) readNote() error {
	c, err := f.readComment()
	if err == nil {
		f.addNote(c.text)
	}
	return err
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
	key = bytes.ToLower(bytes.TrimRight(key, text.Blanks))
	return ok && (string(key) == "x" || string(key) == "y" || string(key) == "rule")
}

// readHeader reads "x = 3, y = 3, rule = B3/S23". The rule comes last, and may
// itself hold commas.
func (f *rleFile) readHeader() error {
	line, _ := f.Line()
	for rest := closeUp(string(line)); rest != ""; rest = strings.TrimLeft(rest, separators) {
		key, value, ok := strings.Cut(rest, "=")
		key = strings.ToLower(key)
		if ok && key == "rule" {
			f.rule = comment{strings.TrimRight(value, separators), f.LineNumber()}
			return nil
		}
		after := strings.TrimLeft(value, digits)
		if key != "x" && key != "y" || after == value {
			return f.Errorf("expected a header such as \"x = 3, y = 3, rule = B3/S23\", but found %s in it", text.Quote([]byte(rest)))
		}
		size, _ := strconv.ParseInt(value[:len(value)-len(after)], 10, 64) // the largest int64 if it is larger
		if rest = after; key == "x" {
			f.width = size
		} else {
			f.height = size
		}
	}
	return nil
}
