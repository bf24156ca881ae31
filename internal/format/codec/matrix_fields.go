package codec

import (
	"bytes"
	"iter"
	"strconv"
	"strings"

	"github.com/life-torus/life-torus/internal/format/text"
)

// This file tells the lines of a matrix from other lines, and cuts them into fields.

// matrix reports whether the lines are a matrix. Rows of one or two cells could as
// well be the numbers of a grid or a list, which come first.
func (c *clues) matrix() bool {
	z := c.size()
	row := c.line(z.lines)
	columns, _, _ := columnLabels(row)
	switch width := matrixWidth(row); {
	case startsBrackets(row) || isMostlyValues(row) || columns > 0 && z.lines == 0:
		return true
	case width == 0:
		return false
	case z.lines > 0:
		isList := width == 2 && z.lines == 1 && z.between != "" && countFields(row, separatorOf(row)) == 2
		return !isList && (width > 2 || z.has(int64(width)))
	case only(row, "01"):
		// A grid's header has two lines, and no 0 starts them.
		next := c.line(1)
		return only(next, "01") && (row[0] == '0' || bytes.HasPrefix(next, []byte("0")) || c.line(2) != nil)
	}
	// The only list that starts with 0 and 1 is that of a 1x1 board.
	isList, first := true, true
	for line := range c.sample(0) {
		if matrixWidth(line) == 0 {
			return false
		}
		for field := range fieldsOf(line, separatorOf(line)) {
			alive, _ := cellValue(field)
			isList = isList && alive == first && !bytes.ContainsAny(field, "aAuU")
		}
		first = false
	}
	return !isList || matrixWidth(row) == 1
}

// stateMatrix reports whether the lines are rows of three or more numbers, as no list of
// cells is.
func (c *clues) stateMatrix() bool {
	row := c.line(c.size().lines)
	count := 0
	for field := range fieldsOf(row, separatorOf(row)) {
		if _, ok := fieldNumber(field); !ok {
			return bytes.HasPrefix(row, []byte("[[")) && startsBrackets(row)
		}
		count++
	}
	return count >= 3 && countFields(c.line(c.size().lines+1), separatorOf(row)) == count
}

// matrixWidth returns the number of cells in line, or 0 if it is no row of a matrix.
func matrixWidth(line []byte) int {
	if only(line, "01") {
		return len(line)
	}
	width := 0
	for field := range fieldsOf(line, separatorOf(line)) {
		if _, ok := cellValue(field); !ok {
			return 0
		}
		width++
	}
	return width
}

// isMostlyValues reports whether line has three or more fields, and most are 0 or 1.
func isMostlyValues(line []byte) bool {
	fields, values := 0, 0
	for field := range fieldsOf(line, separatorOf(line)) {
		if _, ok := cellValue(field); ok {
			values++
		}
		fields++
	}
	return fields >= 3 && 2*values > fields
}

// isDamagedRow reports whether title, above row in a CSV file, has as many fields, and
// holds a cell or a missing value. "id,0,1,2" is a data frame's header.
func isDamagedRow(title, row []byte) bool {
	separator := separatorOf(row)
	if separator == ' ' || countFields(title, separator) != countFields(row, separator) {
		return false
	}
	_, afterName, _ := bytes.Cut(title, []byte{separator})
	if columns, _, _ := columnLabels(afterName); columns > 0 {
		return false
	}
	for field := range fieldsOf(title, separator) {
		if _, ok := cellValue(field); ok || bytes.EqualFold(field, []byte("NaN")) {
			return true
		}
	}
	return false
}

// namesOtherColumns reports whether a header names other things before its numbered
// cells, as "id,delta,c0,c1,c2" does.
func namesOtherColumns(names [][]byte) bool {
	if len(names) < enoughLabels {
		return false
	}
	isNumbered := func(name []byte) bool { return bytes.ContainsAny(name, digits) }
	last := len(names) - 1
	return !isNumbered(names[0]) && isNumbered(names[last-1]) && isNumbered(names[last]) &&
		!bytes.HasPrefix(unquote(names[last]), unquote(names[0]))
}

// cellValue reads 0 or 1, also as "1", 1.0, 1,0, 1.000e+00 or True.
func cellValue(field []byte) (alive, ok bool) {
	const longest = 40
	if len(field) > longest {
		return false, false
	}
	value := string(unquote(field))
	switch value {
	case "0", "False", "false", "FALSE":
		return false, true
	case "1", "True", "true", "TRUE":
		return true, true
	}
	unsigned := strings.TrimPrefix(value, "-")
	if len(unsigned) < 2 || unsigned[0]|1 != '1' || !strings.ContainsAny(unsigned[1:2], ".,eE") {
		return false, false
	}
	number, err := strconv.ParseFloat(strings.Replace(value, ",", ".", 1), 64)
	return number == 1, err == nil && (number == 0 || number == 1 && unsigned[0] == '1')
}

// fieldNumber reads a cell of a matrix with states, such as 2, "2", 2.0 or True.
func fieldNumber(field []byte) (value float64, ok bool) {
	if len(field) == 1 {
		return float64(field[0] - '0'), text.IsDigit(field[0])
	}
	switch alive, ok := cellValue(field); {
	case ok && alive:
		return 1, true
	case ok:
		return 0, true
	}
	number := unquote(field)
	value, err := strconv.ParseFloat(strings.Replace(string(number), ",", ".", 1), 64)
	isPadded := len(number) > 1 && number[0] == '0' && only(number, digits) // cells without separators
	return value, err == nil && !isPadded && only(number, digits+".,eE+-")
}

func unquote(field []byte) []byte {
	if len(field) >= 2 && field[0] == '"' && field[len(field)-1] == '"' {
		return field[1 : len(field)-1]
	}
	return field
}

// separatorOf returns ';', ',' or else ' ', which stands for any blanks. Between
// semicolons, a comma is a decimal point.
func separatorOf(line []byte) byte {
	for _, separator := range []byte(";,") {
		if bytes.IndexByte(line, separator) >= 0 {
			return separator
		}
	}
	return ' '
}

// spellingOfSeparator returns what to write between fields to look like line.
func spellingOfSeparator(line []byte, separator byte) string {
	switch {
	case separator == ' ' && bytes.IndexByte(line, '\t') >= 0:
		return "\t"
	case separator != ' ' && bytes.Contains(line, []byte{separator, ' '}):
		return string(separator) + " "
	}
	return string(separator)
}

// fieldsOf yields the fields of line, but for a remark or empty ones at its end.
func fieldsOf(line []byte, separator byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		line := bytes.TrimRight(cutRemark(line), separators)
		fields := bytes.FieldsSeq(line)
		if separator != ' ' && len(line) > 0 {
			fields = bytes.SplitSeq(line, []byte{separator})
		}
		for field := range fields {
			if !yield(bytes.TrimSpace(field)) {
				return
			}
		}
	}
}

func countFields(line []byte, separator byte) (count int) {
	for range fieldsOf(line, separator) {
		count++
	}
	return count
}

// counter follows labels that count up from 0 or 1.
type counter struct{ first, count int }

func (c *counter) takes(label []byte) bool {
	label = unquote(label)
	if c.count == 0 && string(label) == "1" {
		c.first = 1
	}
	c.count++
	return string(label) == strconv.Itoa(c.first+c.count-1)
}

// enoughLabels include a 2, which no cell is.
const enoughLabels = 3

// columnLabels returns how many columns line counts, if it is a data frame's header,
// and from which number. An empty corner before them stands above labels of rows.
func columnLabels(line []byte) (columns, first int, corner bool) {
	var labels counter
	for field := range fieldsOf(line, separatorOf(line)) {
		if labels.count == 0 && !corner && len(unquote(field)) == 0 {
			corner = true
		} else if !labels.takes(field) {
			return 0, 0, false
		}
	}
	// "1 2 3" alone is likelier a mistake in a list than a header.
	if !corner && (labels.count < enoughLabels || labels.first == 1 && labels.count == enoughLabels) {
		return 0, 0, false
	}
	return labels.count, labels.first, corner
}

// rowLabels reports whether the first fields after skip lines count the rows, and from
// which number. Too few to tell are labels only if some are expected.
func (c *clues) rowLabels(skip int, separator byte, expected bool) (first int, ok bool) {
	var labels counter
	for line := range c.sample(skip) {
		for field := range fieldsOf(line, separator) {
			if !labels.takes(field) {
				return 0, false
			}
			break
		}
	}
	if labels.count < enoughLabels && !expected {
		return 0, false
	}
	return labels.first, true
}

// hasEmptyCorner reports whether a header's first field is empty, and not all are.
func hasEmptyCorner(header []byte, separator byte) bool {
	rest := bytes.TrimPrefix(header, []byte(`""`))
	return !only(rest, `"`+separators) && rest[0] == separator
}

// startsBrackets reports whether line starts rows in brackets, and is no title
// such as "[1] Gardner".
func startsBrackets(line []byte) bool {
	if len(line) == 0 || line[0] != '[' && line[0] != '{' {
		return false
	}
	if bytes.HasPrefix(line, []byte("[[")) && bytes.Contains(line, []byte(",")) && bytes.ContainsAny(line, "01") {
		return true
	}
	const enough = 200
	words := bytes.FieldsFunc(line[:min(len(line), enough)], isBracketGap)
	if len(line) > enough && len(words) > 0 {
		words = words[:len(words)-1] // it may be cut
	}
	for _, word := range words {
		if _, ok := cellValue(word); !ok && !only(word, digits+"+-.") {
			return false
		}
	}
	isReference := len(words) == 1 && only(words[0], digits) && !only(words[0], "01")
	return !isReference || bytes.HasPrefix(line, []byte("[["))
}

func isBracketGap(c rune) bool { return strings.ContainsRune("[]{},"+text.Blanks, c) }
