package codec

import (
	"bufio"
	"bytes"
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/life-torus/life-torus/internal/format/text"
)

// rowBatch is a CSV with a board to a row, as in Kaggle's competitions:
//
//	id,delta,start_0,start_1,start_2,start_3
//	7,1,0,1,1,0
//
// The first run of numbered columns is the cells, row by row. It is written by changing
// their digits in the lines that were read, so all else stays as it is.
type rowBatch struct {
	header    []byte // with any titles
	separator byte
	columns   int
	first     int    // the column of the first cell
	cells     int    // how many columns those take
	delta     int    // or -1
	stray     string // a column of cells that is apart from the others
	done      int64

	lines  []byte // of the boards last read
	fields [][]byte
}

// boardColumns are the stems of columns that hold whole boards. Others, such as col_0, are
// more likely the columns of one board, unless there is a delta.
var boardColumns = []string{"start", "stop", "end", "initial", "final", "board", "state"}

const deltaColumn = "delta"

// splitFields appends the fields of line, which are parts of it without their quotes and blanks.
func splitFields(fields [][]byte, line []byte, separator byte) [][]byte {
	start, quoted := 0, false
	add := func(field []byte) {
		if len(field) != 1 {
			field = bytes.Trim(field, text.Blanks+`"`)
		}
		fields = append(fields, field)
	}
	for i, c := range line {
		if c == '"' {
			quoted = !quoted
		} else if c == separator && !quoted {
			add(line[start:i])
			start = i + 1
		}
	}
	add(line[start:])
	return fields
}

// numbered splits a name such as start_12 or start.13. number is -1 if there is none.
func numbered(name string) (stem string, number int) {
	stem = strings.TrimRight(name, digits)
	number, err := strconv.Atoi(name[len(stem):])
	if err != nil {
		return name, -1
	}
	return strings.TrimRight(stem, "_.- "), number
}

// parseRowHeader returns the layout that a first line names, which may have no cells.
func parseRowHeader(line []byte) *rowBatch {
	r := &rowBatch{separator: ','}
	if i := bytes.IndexAny(line, ",;\t"); i >= 0 {
		r.separator = line[i]
	}
	var names []string
	for _, field := range splitFields(nil, line, r.separator) {
		names = append(names, strings.ToLower(string(field)))
	}
	r.columns = len(names)
	r.delta = slices.Index(names, deltaColumn)
	r.first = slices.IndexFunc(names, func(name string) bool {
		stem, number := numbered(name)
		return (number == 0 || number == 1) && (slices.Contains(boardColumns, stem) || stem != "" && r.delta >= 0)
	})
	if r.first < 0 {
		return r
	}
	firstStem, firstNumber := numbered(names[r.first])
	for _, name := range names[r.first:] {
		if stem, number := numbered(name); stem != firstStem || number != firstNumber+r.cells {
			break
		}
		r.cells++
	}
	for i, name := range names {
		if stem, number := numbered(name); stem == firstStem && number >= 0 && (i < r.first || i >= r.first+r.cells) {
			r.stray = cmp.Or(r.stray, name)
		}
	}
	return r
}

// headerLine returns the number of the line that names the columns of boards, or 0. A
// few titles may stand above it.
func (s *source) headerLine() int64 {
	const mostTitles = 5
	lines := s.opts.Skip + mostTitles + 1
	r := text.NewReader(bytes.NewReader(s.peekLines(lines)))
	for i := range lines {
		line, ok := r.Line()
		if !ok {
			break
		}
		if i < s.opts.Skip || len(line) == 0 || line[0] == '#' || line[0] == '!' {
			continue
		}
		if parseRowHeader(line).cells > 1 {
			return r.LineNumber()
		}
	}
	return 0
}

// peekLines returns the start of the input, and waits for no more than that many lines.
func (s *source) peekLines(lines int) []byte {
	for {
		head, _ := s.raw.Peek(s.raw.Buffered())
		if len(head) >= batchSign || bytes.Count(head, []byte("\n")) >= lines {
			return head
		}
		if all, err := s.raw.Peek(len(head) + 1); err != nil {
			return all
		}
	}
}

func (s *source) openRowBatch() (*Batch, error) {
	lines := s.headerLine()
	if lines == 0 {
		return nil, nil
	}
	s.Reader = text.NewReader(s.raw.Reader)
	var header, line []byte
	for range lines {
		line, _ = s.Line()
		header = append(append(header, line...), '\n')
	}
	r := parseRowHeader(line)
	r.header = header
	if err := s.streamErr(); err != nil {
		return nil, err
	}
	if r.stray != "" {
		return nil, s.Errorf("the column %s is out of order; a board's cells must stand together, in the order of their numbers",
			text.Quote([]byte(r.stray)))
	}
	side, given := int64(math.Sqrt(float64(r.cells))), s.givenBoard()
	b := &Batch{Width: side, Height: side, Format: matrixCodec.Name, batchLayout: r}
	if given.Bounded() {
		b.Width, b.Height = given.Width, given.Height
	}
	switch {
	case float64(b.Width)*float64(b.Height) == float64(r.cells):
		return b, nil
	case given.Bounded():
		return nil, s.Errorf("a row has %d cells, which are no %dx%d board", r.cells, b.Width, b.Height)
	}
	return nil, s.Errorf("a row has %d cells, which are no square, so the board needs a size such as torus:%[1]dx1", r.cells)
}

func (r *rowBatch) read(b *Batch, cells []byte) ([]byte, error) {
	s := b.source
	r.lines = r.lines[:0]
	// The other columns may be long.
	const bytesPerCell = 16
	for len(cells) < cap(cells) && len(r.lines) < bytesPerCell*cap(cells) {
		line, more := s.Line()
		if !more {
			break
		}
		s.raw.Expect(int64(2 * r.cells))
		isEmptyRow := len(bytes.Trim(line, text.Blanks+string(r.separator))) == 0
		if isEmptyRow || isClosingTag(line) {
			continue
		}
		r.fields = splitFields(r.fields[:0], line, r.separator)
		if len(r.fields) != r.columns {
			return nil, s.Errorf("board %d has %d columns, and the first line %d", r.done, len(r.fields), r.columns)
		}
		for i, field := range r.fields[r.first:][:r.cells] {
			if len(field) == 0 || field[0]&^1 != '0' || len(field) > 1 && string(field[1:]) != ".0" {
				return nil, s.Errorf("board %d has %s in column %d, where a cell is 0 or 1",
					r.done, text.Quote(field), r.first+i+1)
			}
			cells = append(cells, field[0]-'0')
		}
		if r.delta >= 0 {
			r.readDelta(b)
		}
		r.lines = append(append(r.lines, line...), '\n')
		r.done++
	}
	return cells, nil
}

func (r *rowBatch) readDelta(b *Batch) {
	const exact = 1 << 53
	field := r.fields[r.delta]
	delta, err := strconv.ParseFloat(string(field), 64)
	if whole := err == nil && delta == math.Floor(delta) && delta >= 0 && delta < exact; !whole {
		delta = 0
		b.BadDelta = cmp.Or(b.BadDelta,
			b.source.Errorf("board %d has the delta %s, which is no count of generations", r.done, text.Quote(field)))
	}
	b.Deltas = append(b.Deltas, int64(delta))
}

func (r *rowBatch) WriteHeader(w *bufio.Writer) { w.Write(r.header) }

func (r *rowBatch) Write(w *bufio.Writer, cells []byte) {
	for line := range bytes.Lines(r.lines) {
		r.fields = splitFields(r.fields[:0], line[:len(line)-1], r.separator)
		for i, field := range r.fields[r.first:][:r.cells] {
			field[0] = '0' + cells[i]
		}
		cells = cells[r.cells:]
	}
	w.Write(r.lines)
}
