package plot

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/life-torus/life-torus/internal/format/text"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// maxTitleLines is how many lines may come before the header.
const maxTitleLines = 100

// table reads a CSV as life-torus writes it or a spreadsheet saves it. Its
// accessors return zero after a fault, which next then reports through err.
type table struct {
	kind    *kind
	header  []string
	written []string // the header, before any column was renamed
	rows    int      // so far, with those of earlier files
	reader  *csv.Reader
	skipped int // lines before the reader's first
	record  []string
	err     error
}

// openTable reads up to the header of one of kinds.
func openTable(r io.Reader) (*table, error) {
	stream := text.NewStream(r)
	in := bufio.NewReader(&lines{text: text.NewReader(stream.Reader), stream: stream})
	for number := 1; number <= maxTitleLines; number++ {
		line, err := in.ReadString('\n')
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		for _, separator := range ",;\t|" {
			t := &table{reader: newCSV(strings.NewReader(line), separator), skipped: number}
			fields, _ := t.reader.Read() // a title need not be good CSV
			t.written = columnNames(fields)
			t.header = t.written
			if k := kindOf(t.header); k == nil || k.name == benchmark {
				t.header = asBenchmark(t.written)
			}
			t.kind = kindOf(t.header)
			if t.kind != nil {
				t.reader = newCSV(in, separator)
				return t, t.checkHeader()
			}
		}
	}
	return nil, errors.New(
		"it has no header of a series, an ensemble or timings, such as generation,population,density or workers,seconds",
	)
}

func newCSV(r io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.ReuseRecord = true
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

func columnNames(fields []string) []string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = strings.Join(strings.Fields(strings.ToLower(field)), "_")
	}
	return names
}

func (t *table) checkHeader() error {
	for i, name := range t.header {
		first := slices.Index(t.header, name)
		switch {
		case first == i || !slices.Contains(t.kind.columns, name):
		case t.written[first] == t.written[i]:
			return fmt.Errorf("line %d: the header has two columns named %s", t.skipped, t.written[i])
		default:
			return fmt.Errorf("line %d: both %s and %s could be the %s; call the right one %[4]s",
				t.skipped, t.written[first], t.written[i], name)
		}
	}
	return nil
}

// next moves to the next row, past empty ones and the headers of joined files.
func (t *table) next() bool {
	for t.err == nil {
		record, err := t.reader.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			t.err = fmt.Errorf("line %d: %w", t.skipped+bad.StartLine, bad.Err)
		} else if !errors.Is(err, io.EOF) {
			t.err = err
		}
		if err != nil {
			return false
		}
		t.record = record
		switch {
		case blank(record), isComment(record[0]), t.repeatsHeader():
		case len(record) > len(t.header) && !blank(record[len(t.header):]):
			t.fail("the row has %d fields and the header %d; a number with a comma in it needs quotes", len(record),
				len(t.header))
		default:
			return t.countRow()
		}
	}
	return false
}

// countRow reports whether there is the memory to go on.
func (t *table) countRow() bool {
	const between = 1 << 12 // rows from one check to the next
	if t.rows++; t.rows%between == 0 {
		t.err = memory.CheckLeft(fmt.Sprintf("pooling %d rows", t.rows), t.kind.rowBytes*float64(t.rows), 0)
	}
	return t.err == nil
}

// isComment reports whether a row's first field starts one, unlike a spreadsheet's #DIV/0!,
// or closes a Markdown fence.
func isComment(field string) bool {
	faults := []string{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}
	return field == "```" || strings.HasPrefix(field, "#") && !slices.Contains(faults, strings.TrimSpace(field))
}

func blank(fields []string) bool {
	return !slices.ContainsFunc(fields, func(field string) bool { return strings.TrimSpace(field) != "" })
}

func (t *table) repeatsHeader() bool {
	// Every kind's second column is a number, which tells most rows at once.
	if second := t.field(t.kind.columns[1]); second != "" && text.IsDigit(second[0]) {
		return false
	}
	names := slices.Clone(t.record)
	names[0] = strings.TrimPrefix(names[0], "\ufeff")
	return slices.Equal(columnNames(names), t.written)
}

func (t *table) fail(format string, args ...any) {
	line, _ := t.reader.FieldPos(0)
	t.err = cmp.Or(t.err, fmt.Errorf("line %d: %s", t.skipped+line, fmt.Sprintf(format, args...)))
}

func (t *table) failHeader(format string, args ...any) {
	t.err = fmt.Errorf("line %d: %s", t.skipped, fmt.Sprintf(format, args...))
}

func (t *table) has(column string) bool { return slices.Contains(t.header, column) }

// nameOf returns what the file calls a column.
func (t *table) nameOf(column string) string {
	if i := slices.Index(t.header, column); i >= 0 {
		return strings.TrimLeft(t.written[i], "#_")
	}
	return column
}

// field returns a column's text, or nothing if the row does not reach that far.
func (t *table) field(column string) string {
	if i := slices.Index(t.header, column); i >= 0 && i < len(t.record) {
		return strings.TrimSpace(t.record[i])
	}
	return ""
}

// word returns a column's text, fit for a legend.
func (t *table) word(column string) string {
	field := t.field(column)
	if field == "" {
		t.fail("the row has no %s", column)
	}
	return label(field)
}

// optional returns a column's number, or false if it is empty.
func (t *table) optional(column string, parse parser) (float64, bool) {
	field := t.field(column)
	if missing(field) {
		return 0, false
	}
	x, err := parse(field, t.reader.Comma)
	if err != nil {
		t.fail("%s is %s: %v", t.nameOf(column), text.Quote([]byte(field)), err)
		return 0, false
	}
	return x, true
}

func (t *table) number(column string, parse parser) float64 {
	x, ok := t.optional(column, parse)
	if !ok {
		t.fail("the row has no %s", t.nameOf(column))
	}
	return x
}

// lines is decoded text as an io.Reader, whose lines have a limit.
type lines struct {
	text   *text.Reader
	stream *text.Stream
	length int // of the current line so far
}

func (l *lines) Read(p []byte) (int, error) {
	ahead := l.text.Peek(1)
	if len(ahead) == 0 {
		return 0, cmp.Or(l.text.Err(), l.stream.Err(), io.EOF)
	}
	n := copy(p, ahead[:min(len(ahead), 256)])
	if end := bytes.IndexByte(p[:n], '\n'); end >= 0 {
		l.text.SkipLine()
		l.length = 0
		return end + 1, nil
	}
	l.text.Skip(n)
	l.length += n
	if l.length > text.MaxLine {
		return 0, l.text.Errorf("the line is too long for a CSV")
	}
	return n, nil
}
