package codec

import (
	"fmt"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/collect"
	"github.com/life-torus/life-torus/internal/format/text"
	"github.com/life-torus/life-torus/rule"
)

// A Life 1.05 file is blocks of rows, each after the x and y of its top-left cell:
//
//	#Life 1.05
//	#D A blinker
//	#R 23/3
//	#P -1 0
//	***
var life105Codec = &Codec{Name: "life105", read: readLife105}

func readLife105(s *source) (*Pattern, error) {
	f := lifeFile{source: s}
	rows := dotRows{source: s, live: s.collect(board.Board{})}
	return f.read(rows.live, func() error {
		err := rows.read(f.x, f.y)
		f.y++
		return err
	})
}

// lifeFile reads what Life 1.05 and 1.06 share, which is their '#' lines.
type lifeFile struct {
	*source
	pattern  Pattern
	labelled bool
	x, y     int64 // where the next row of a block starts
}

// read reads the file, leaving each other line to readCells.
func (f *lifeFile) read(live *collect.Collector, readCells func() error) (*Pattern, error) {
	for _, c := range f.comments {
		if err := f.takeComment(c); err != nil {
			return nil, err
		}
	}
	for next, ok := f.SkipSpace(); ok && !f.skipTrailer(); next, ok = f.SkipSpace() {
		var err error
		if next == '#' {
			err = f.readDirective()
		} else {
			err = readCells()
		}
		if err != nil {
			return nil, err
		}
	}
	p := &f.pattern
	p.Cells = live.Cells()
	if err := f.checkInside(p); err != nil {
		return nil, fmt.Errorf("%w, whose top-left cell is (0,0) in this format", err)
	}
	return p, nil
}

func (f *lifeFile) readDirective() error {
	before := f.kept
	c, err := f.readComment()
	if err != nil {
		return err
	}
	if isBlockStart(c.text) {
		f.kept = before // there may be any number of blocks
	}
	return f.takeComment(c)
}

func (f *lifeFile) takeComment(c comment) (err error) {
	if c.text[0] != '#' || len(c.text) < 2 {
		return nil
	}
	p, rest := &f.pattern, c.text[2:]
	value := strings.TrimSpace(rest)
	switch letter := c.text[1]; {
	case lifeLabel(c.text) != "":
		if f.labelled {
			f.note("a second pattern starts on line %d; its cells are added to the first's", c.line)
		}
		f.labelled = true
	case isXlifeMode(c.text):
	case letter == 'I' && rest != "" && text.IsBlank(rest[0]) && !f.labelled:
		err = unsupported("inclusion of another file (#I): open it in xlife and save it whole")
	case isBlockStart(c.text):
		f.x, f.y, err = parsePosition(value)
	case letter == 'N' && value == "":
		p.Rule = rule.Rule{}
	case isRuleDirective(c.text, 'R'):
		p.Rule, p.Board, err = f.parseRule(value)
	case letter == 'N' && text.IsBlank(rest[0]):
		addMetadata(p, "Name:"+rest)
	case letter == 'O' && rest != "" && text.IsBlank(rest[0]):
		addMetadata(p, "Author:"+rest)
	case letter == 'D' || letter == 'C':
		addMetadata(p, rest)
	default:
		addMetadata(p, c.text[1:])
	}
	return c.blame(err)
}
