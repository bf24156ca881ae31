package codec

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/format/collect"
	"github.com/life-torus/life-torus/internal/format/contents"
	"github.com/life-torus/life-torus/internal/format/text"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// A matrix is rows of 0 and 1, perhaps below their size, in any of these spellings:
//
//	010    0 1 0    0.0,1.0,0.0    ,0,1,2               [[0, 1, 0],
//	010    0 1 0    0.0,1.0,0.0    0,False,True,False    [0, 1, 0]]
var matrixCodec = &Codec{
	Name: "matrix", Extensions: []string{".csv"},
	read: readMatrix, write: writeMatrix, tooLarge: tooLargeInStyle("matrix"), kind: board.Torus, cropped: true,
	holdsStates: true,
}

var matrixLetters = text.Alphabet{Dead: '0', Alive: '1'}

// matrixReader gathers rows whose number is not known.
type matrixReader struct {
	*source
	size  size
	style contents.Style

	row    []uint64 // the one being read
	x      int      // how many cells it has so far
	width  int
	height int
	chunks [][]uint64         // whole rows; in pieces, so that growing never copies them
	higher *collect.Collector // the higher bits of any states
}

func readMatrix(s *source) (*Pattern, error) {
	c := s.clues(aheadBytes)
	m := &matrixReader{source: s, size: c.size(), style: contents.UsualStyle("matrix")}
	m.higher = s.collect(board.Board{})
	m.style.Dead = ""
	m.style.Alive = ""
	read := m.readLines
	if startsBrackets(c.line(m.size.lines)) {
		read = m.readBrackets
	}
	if title := s.titleAbove(); isMostly(title, "01") || isDamagedRow(title, c.first) {
		return nil, s.doubtTitle()
	}
	s.skipSize(m.size)
	if err := read(); err != nil {
		return nil, err
	}
	if m.height == 0 {
		return nil, errors.New("the matrix has no rows")
	}
	if err := m.checkTitle(); err != nil {
		return nil, err
	}
	return m.pattern()
}

// checkTitle returns an error if the last title holds a row, or names columns that are not cells.
func (m *matrixReader) checkTitle() error {
	if m.size.lines > 0 {
		return nil
	}
	head, tail := m.cellsBeside(func(word []byte) bool { return matrixWidth(word) > 0 })
	for _, words := range [][]string{head, tail} {
		isRow := func(word string) bool { return matrixWidth([]byte(word)) == m.width }
		if len(words) >= m.width || slices.ContainsFunc(words, isRow) {
			return m.doubtTitle()
		}
	}
	title := []byte(m.title.text)
	names := slices.Collect(fieldsOf(title, separatorOf(title)))
	if m.style.RowLabels && len(names) == m.width+1 {
		names = names[1:]
	}
	if len(names) != m.width || !namesOtherColumns(names) {
		return nil
	}
	return doubt(m.title.fault("names columns that are not all cells: keep only one board, with a line for each row"),
		Reading{If: "every column holds cells", Skip: int(m.title.line)})
}

// readLines reads a row from each line.
func (m *matrixReader) readLines() error {
	if !m.nextRecord() {
		return nil
	}
	separator, err := m.readLabels()
	if err != nil {
		return err
	}
	var blanks gaps
	for len(m.Peek(1)) > 0 && !m.skipTrailer() {
		line, err := m.readRow()
		if err != nil {
			return err
		}
		m.expectWideRow(len(line))
		line = cutRemark(line)
		line = bytes.TrimRight(bytes.TrimLeft(line, text.Blanks), separators)
		if len(line) == 0 {
			blanks.blank()
			continue
		}
		if m.atSecondPattern(line, blanks.open) {
			m.noteSecondPattern()
			break
		}
		blanks.row()
		if err := m.readLine(line, separator); err != nil {
			return m.Errorf("%w", err)
		}
	}
	if m.size.lines == 0 {
		m.noteGaps(blanks)
	}
	return nil
}

// atSecondPattern reports whether line follows all the rows that a size promises,
// and is parted from them by a blank line or is a size itself.
func (m *matrixReader) atSecondPattern(line []byte, parted bool) bool {
	if _, _, count := m.size.orient(m.hasSize); m.size.lines == 0 || count == 0 {
		return false
	}
	_, isSize := parseSize(line)
	return parted || isSize && matrixWidth(line) != m.width
}

func (m *matrixReader) hasSize(width, height int64) bool {
	return width == int64(m.width) && height == int64(m.height)
}

// readLabels reads a data frame's column labels, if they come next. It finds out
// whether the rows have labels too, and returns what separates their fields.
func (m *matrixReader) readLabels() (separator byte, err error) {
	c := m.clues(aheadBytes)
	separator = separatorOf(c.first)
	m.style.Separator = spellingOfSeparator(c.first, separator)
	columns, first, corner := columnLabels(c.first)
	_, labelled := c.rowLabels(1, separator, true)
	switch {
	case m.states == 2 || columns == 0:
	case corner && !labelled:
		columns = 0
	case !corner && first+columns <= m.states:
		m.noteDoubt("its first row counts upward, and is read as states",
			Reading{If: "it numbers the columns", Skip: int(m.LineNumber())})
		columns = 0
	}
	if columns == 0 {
		// Columns with names have passed for a title. They are written back as numbers.
		named := hasEmptyCorner([]byte(m.title.text), separator)
		m.style.FirstLabel, m.style.RowLabels = c.rowLabels(0, separator, named)
		if m.style.RowLabels && !named && m.states > 2 {
			m.noteDoubt("its first column counts upward, and is read as states; if it numbers the rows, remove it")
			m.style.RowLabels = false
		}
		m.style.ColumnLabels = named && m.style.RowLabels
		return separator, nil
	}
	m.style.ColumnLabels = true
	m.style.FirstLabel = first
	m.style.RowLabels = corner || countFields(c.line(1), separator) == columns+1
	m.width = columns
	_, err = m.readRow()
	return separator, err
}

func (m *matrixReader) readLine(line []byte, separator byte) error {
	if m.height == 0 && separator == ' ' && len(line) > 1 && only(line, "01") {
		m.style.Separator = ""
		m.style.ColumnLabels = false // which would run together
		m.style.RowLabels = false
	}
	switch {
	case m.style.Separator == "":
		return m.readPacked(line)
	case m.height > 0 && m.readPlain(line):
		return m.endRow()
	}
	labelled := m.style.RowLabels
	for field := range fieldsOf(line, separator) {
		if labelled {
			labelled = false
		} else if err := m.addValue(field); err != nil {
			return err
		}
	}
	return m.endRow()
}

func (m *matrixReader) readPacked(line []byte) error {
	m.row = slices.Grow(m.row, dense.Stride(len(line)))[:dense.Stride(len(line))]
	if !matrixLetters.PackRow(m.row, line) {
		stray := bytes.TrimLeft(line, "01")
		return fmt.Errorf("cell %d of the row is neither 0 nor 1: %s", len(line)-len(stray)+1, text.Quote(stray))
	}
	m.x = len(line)
	return m.endRow()
}

// readPlain is the fast path, for a row of 0 and 1 with one byte between them.
func (m *matrixReader) readPlain(line []byte) bool {
	if len(line) != 2*m.width-1 || len(m.style.Separator) != 1 || m.style.RowLabels {
		return false
	}
	row := m.row[:dense.Stride(m.width)]
	clear(row)
	stray := uint64(line[len(line)-1]&^1 ^ '0')
	const eachCell = 0x0001_0001_0001_0001 // the low bits of four cells, each before its separator
	dead := (uint64(m.style.Separator[0])<<8 | '0') * eachCell
	x := 0
	for ; x+4 < m.width; x += 4 {
		four := binary.LittleEndian.Uint64(line[2*x:])
		stray |= four&^eachCell ^ dead
		const gather = 1<<48 | 1<<33 | 1<<18 | 1<<3 // moves bits 0, 16, 32 and 48 to bits 48 to 51
		row[x>>6] |= (four & eachCell * gather >> 48 & 15) << (x & 63)
	}
	for ; x < m.width-1; x++ {
		row[x>>6] |= uint64(line[2*x]&1) << (x & 63)
		stray |= uint64((line[2*x]&^1 ^ '0') | (line[2*x+1] ^ m.style.Separator[0]))
	}
	if stray != 0 {
		return false
	}
	row[len(row)-1] |= uint64(line[len(line)-1]&1) << ((m.width - 1) & 63)
	m.row = row
	m.x = m.width
	return true
}

// addValue adds a cell to the row.
func (m *matrixReader) addValue(field []byte) error {
	state, err := m.stateIn(field)
	if err != nil {
		return err
	}
	if m.x%64 == 0 {
		m.row = append(m.row, 0)
	}
	m.row[m.x/64] |= uint64(state&1) << (m.x % 64)
	if state > 1 {
		err = m.higher.AddRun(collect.Run{X: int64(m.x), Y: int64(m.height), N: 1}, state&^1)
	}
	m.x++
	return err
}

// stateIn reads a field. With two states, it keeps the first spelling of each.
func (m *matrixReader) stateIn(field []byte) (uint8, error) {
	switch {
	case len(field) == 0:
		return 0, m.valueError(field)
	case m.states > 2:
		value, isNumber := fieldNumber(field)
		if !isNumber || !m.isState(value) {
			return 0, fmt.Errorf("cell %d of the row is %s, %s", m.x+1, text.Quote(field), m.whichIsNoState())
		}
		return uint8(value), nil
	case string(field) == m.style.Dead:
		return 0, nil
	case string(field) == m.style.Alive:
		return 1, nil
	}
	switch alive, ok := cellValue(field); {
	case !ok:
		return 0, m.valueError(field)
	case alive:
		m.style.Alive = cmp.Or(m.style.Alive, string(field))
		return 1, nil
	}
	m.style.Dead = cmp.Or(m.style.Dead, string(field))
	return 0, nil
}

func (m *matrixReader) valueError(field []byte) error {
	if len(field) == 0 {
		return fmt.Errorf("cell %d of the row is empty; write 0 for a dead cell", m.x+1)
	}
	err := fmt.Errorf("cell %d of the row is %s, which is neither 0 nor 1", m.x+1, text.Quote(field))
	if m.style.Open != "" && m.x < 2 && m.width <= 2 {
		return doubt(err, Reading{If: "these are the x and y of live cells", Format: "pairs"})
	}
	return err
}

func (m *matrixReader) endRow() error {
	m.width = cmp.Or(m.width, m.x)
	switch {
	case m.x == 0:
		return errors.New("the row has no cells")
	case m.x != m.width:
		return fmt.Errorf("the row has %d cells, but the first has %d", m.x, m.width)
	case m.size.lines > 0 && !m.size.has(int64(m.width)):
		return m.doubtHeader(fmt.Errorf("the row has %d cells, but the size above it is %s", m.x, m.size))
	}
	last := len(m.chunks) - 1
	if last < 0 || len(m.chunks[last])+len(m.row) > cap(m.chunks[last]) {
		const chunkWords = 8 << 10
		rows := max(min(m.height, chunkWords/len(m.row)), 1)
		// The chunks are copied once at the end.
		need := 2 * 8 * float64(m.height+rows) * float64(len(m.row))
		if err := memory.Check("the matrix", need, m.opts.MaxMemory); err != nil {
			return err
		}
		m.raw.Charge(8 * int64(rows*len(m.row)))
		m.chunks = append(m.chunks, make([]uint64, 0, rows*len(m.row)))
		last++
	}
	m.chunks[last] = append(m.chunks[last], m.row...)
	m.height++
	m.row = m.row[:0]
	m.x = 0
	return nil
}

func (m *matrixReader) pattern() (*Pattern, error) {
	if m.size.lines > 0 {
		var count int
		_, m.style.Size, count = m.size.orient(m.hasSize)
		if count == 0 {
			return nil, m.doubtHeader(
				fmt.Errorf("the matrix has %d rows of %d cells, but its size is %s", m.height, m.width, m.size))
		}
	}
	p, grid, err := newTorus(int64(m.width), int64(m.height), m.opts.MaxMemory)
	if err != nil {
		return nil, err
	}
	y := 0
	for _, chunk := range m.chunks {
		for row := range slices.Chunk(chunk, dense.Stride(m.width)) {
			copy(grid.Row(y), row)
			y++
		}
	}
	planes := m.higher.Planes()
	planes[0] = grid
	p.Cells = m.ofPlanes(planes)
	// With five rows one repeats, which a list of cells would not.
	plain := m.size.lines == 0 && !m.style.ColumnLabels && m.style.Open == "" && m.style.Separator != ""
	if plain && m.width == 2 && m.height < 5 {
		m.noteDoubt("it is read as a matrix two cells wide", asCoordinates(0)...)
	}
	m.style.Dead = cmp.Or(m.style.Dead, opposite(m.style.Alive), "0")
	m.style.Alive = cmp.Or(m.style.Alive, opposite(m.style.Dead))
	p.Layout = m.style.String()
	return p, nil
}

// opposite returns the spelling of the other state, in the manner of a cell's value.
func opposite(value string) string {
	for _, pair := range [...][2]string{{"False", "True"}, {"false", "true"}, {"FALSE", "TRUE"}} {
		for i, word := range pair {
			if strings.Contains(value, word) {
				return strings.Replace(value, word, pair[1-i], 1)
			}
		}
	}
	i := strings.IndexAny(value, "01")
	if i < 0 {
		return ""
	}
	return strings.TrimPrefix(value[:i], "-") + string(value[i]^1) + value[i+1:]
}
