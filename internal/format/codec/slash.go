package codec

import (
	"bufio"
	"strconv"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/collect"
	"github.com/life-torus/life-torus/internal/format/text"
)

// A slash file, or description, has a line for each row with live cells, which
// gives the row and then their columns. A lone slash ends it:
//
//	/-1 7
//	/4 2 3 4
//	/
var slashCodec = &Codec{Name: "slash", read: readSlash, write: writeSlash, tooLarge: tooManyNumbers}

func readSlash(s *source) (*Pattern, error) {
	live := s.collect(board.Board{})
	for {
		if !s.nextRecord() {
			return nil, s.Errorf("the input ends without the lone / that closes a description")
		}
		if s.Peek(1)[0] != '/' {
			return nil, s.ErrorHere("expected / and a row, or the lone / that closes a description, but found %s",
				s.Word())
		}
		s.Skip(1)
		if s.atLineEnd() {
			break
		}
		if err := s.slashRow(live); err != nil {
			return nil, err
		}
	}
	if s.moreRecords() {
		return nil, s.afterDescription()
	}
	return &Pattern{Cells: live.Cells()}, nil
}

func (s *source) atLineEnd() bool {
	next, ok := s.SkipBlanks()
	return !ok || next == '\n'
}

func (s *source) slashRow(live *collect.Collector) error {
	y, err := s.Int("a row number")
	for err == nil && !s.atLineEnd() {
		if err := s.plainColumns(live, y); err != nil {
			return err
		}
		var x int64
		if x, err = s.Int("a column number"); err == nil {
			err = live.AddCell(x, y)
		}
	}
	return err
}

// plainColumns is the fast path. It reads the columns that have arrived with a blank and a digit after them.
func (s *source) plainColumns(live *collect.Collector, y int64) error {
	for {
		buf := s.Arrived()
		x, size, inRange := text.ParseInt(buf)
		if !inRange || size == 0 || size+1 >= len(buf) || buf[size] != ' ' || !text.IsDigit(buf[size+1]) {
			return nil
		}
		s.Skip(size + 1)
		if err := live.AddCell(x, y); err != nil {
			return err
		}
	}
}

func (s *source) afterDescription() error {
	line, _ := s.PeekLine()
	if line[0] == '/' {
		return s.Errorf("a second description follows the first; keep only the one to run")
	}
	return CommandsError{s.Errorf("%s follows the description", s.Word()), s.opts.Name}
}

// CommandsError is about text after a description, which may be the protocol's commands.
type CommandsError struct {
	error
	File string
}

func writeSlash(w *bufio.Writer, p *Pattern) error {
	row := -board.Limit // none yet
	err := writeEach(w, p.Cells, func(out []byte, x, y int64) []byte {
		if y != row {
			if row != -board.Limit {
				out = append(out, '\n')
			}
			out = strconv.AppendInt(append(out, '/'), y, 10)
			row = y
		}
		return strconv.AppendInt(append(out, ' '), x, 10)
	})
	if row != -board.Limit {
		w.WriteByte('\n')
	}
	w.WriteString("/\n")
	return err
}
