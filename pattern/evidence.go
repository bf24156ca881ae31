package pattern

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/life-torus/life-torus/internal/format/apgcode"
	"github.com/life-torus/life-torus/internal/format/text"
)

// evidence is how text is recognised: the first row that fits decides. A row with a
// doubt fits text that could mean two things, which is refused in those words.
//
// A format's own reader reports the mistakes in a file, so a row also fits text
// that only tries to be in its format.
var evidence = []sign{
	// A first line that only one format has.
	{format: Macrocell, fits: startsWith(macrocellMagic)},
	{format: MCell, fits: startsWith(mcellMagic)},
	{format: Slash, fits: startsWith("/")},
	{format: PGM, fits: func(c *clues) bool { return netpbmType(c.first) == '2' || netpbmType(c.first) == '5' }},
	{format: PBM, fits: func(c *clues) bool { return netpbmType(c.first) != 0 }},
	{format: RLE, fits: func(c *clues) bool { return isRLEHeader(c.first) }},
	{format: Apgcode, fits: func(c *clues) bool { return isApgcode(c.first) }},
	{format: Pairs, fits: func(c *clues) bool { return startsPairs(c.first) }},
	{format: RLE, fits: (*clues).runsWithoutHeader},

	// A comment that names the format, unless it came along from another file.
	{format: Life105, fits: func(c *clues) bool { return c.labelled(Life105) && !isCount(c.first) }},
	{format: Life106, fits: func(c *clues) bool { return c.labelled(Life106) && !isCount(c.first) }},
	{format: Life105, fits: func(c *clues) bool { return c.commented(isBlockStart) && isMadeOf(c.first, ".*") }},
	{format: Life106, fits: func(c *clues) bool { return c.commented(isXlifeMode) && startsWithTwoNumbers(c.first) }},

	// Rows of cells, perhaps below their size.
	{format: Matrix, fits: (*clues).matrix},
	{format: Marks, fits: (*clues).marks},
	{format: Plaintext, fits: func(c *clues) bool { return isMadeOf(c.first, ".O*o") }},
	{format: Plaintext, fits: func(c *clues) bool { return c.commented(isBang) && isCountedRow(c.first) }},
	{format: Grid, fits: func(c *clues) bool { return isCount(c.first) }},
	{
		fits: func(c *clues) bool { return isRuns(c.first) },
		doubt: "this could be runs, rows of cells or a word, since no header, $ or ! tells; " +
			"for runs use --from rle, and write rows with . and O",
	},
	{format: List, fits: func(c *clues) bool { return startsWithTwoFields(c.first) }},
	{format: Plaintext, fits: startsWith(".")},

	// Nothing but comments.
	{format: Plaintext, fits: func(c *clues) bool { return len(c.first) == 0 && c.endsInBang() }},
}

type sign struct {
	fits   func(*clues) bool
	format Format
	doubt  string
}

// clues is what recognition looks at.
type clues struct {
	comments []comment        // above the first line
	first    []byte           // line, without blanks at its ends
	lines    iter.Seq[[]byte] // from the first on, as they stand, but for blank ones
}

// How far recognition looks ahead. Most evidence needs a few lines, but a picture
// may have many dead rows above its first live cell.
const (
	sampleLines = 100
	sampleBytes = 64 << 10
	aheadBytes  = 8 << 20
)

// clues returns the clues of the text that comes next.
func (s *source) clues() *clues { return s.cluesWithin(aheadBytes) }

// cluesWithin is clues, for the lines that start in the next limit bytes.
func (s *source) cluesWithin(limit int) *clues {
	first, _ := s.PeekLine()
	return &clues{comments: s.comments, first: bytes.Clone(first), lines: func(yield func([]byte) bool) {
		for line := range s.Ahead(limit) {
			if len(trim(line)) > 0 && !yield(line) {
				return
			}
		}
	}}
}

// cluesOf returns the clues of a line that stands alone.
func cluesOf(line []byte) *clues { return &clues{first: line, lines: slices.Values([][]byte{line})} }

// verdict returns the first row of evidence that fits, or nil.
func (c *clues) verdict() *sign {
	for i := range evidence {
		if evidence[i].fits(c) {
			return &evidence[i]
		}
	}
	return nil
}

// sample yields the first few lines after skip, without comments or blanks at their ends.
func (c *clues) sample(skip int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		const least = 3
		lines, size := -skip, 0
		for line := range c.lines {
			if line = trim(line); isComment(line) && !isMarks(line) {
				continue
			}
			lines++
			size += len(line)
			if lines > 0 && !yield(line) || lines >= sampleLines || lines >= least && size >= sampleBytes {
				return
			}
		}
	}
}

// line returns a copy of a line of the sample, or nil.
func (c *clues) line(i int) []byte {
	for line := range c.sample(i) {
		return bytes.Clone(line)
	}
	return nil
}

func startsWith(magic string) func(*clues) bool {
	return func(c *clues) bool { return hasPrefixFold(c.first, magic) }
}

func (c *clues) commented(is func(comment string) bool) bool {
	return slices.ContainsFunc(c.comments, func(c comment) bool { return is(c.text) })
}

func (c *clues) labelled(f Format) bool {
	return c.commented(func(comment string) bool { return lifeLabel(comment) == f })
}

// lifeLabel returns the format that a comment names, if it is the first line of one.
func lifeLabel(comment string) Format {
	switch strings.ToLower(strings.Join(strings.Fields(comment), " ")) {
	case "#life 1.05":
		return Life105
	case "#life 1.06":
		return Life106
	}
	return ""
}

// isXlifeMode reports whether a comment is xlife's for absolute or relative coordinates.
func isXlifeMode(comment string) bool { return comment == "#A" || comment == "#R" }

func isBang(comment string) bool { return comment[0] == '!' }

func (c *clues) endsInBang() bool {
	return len(c.comments) > 0 && isBang(c.comments[len(c.comments)-1].text)
}

func isApgcode(line []byte) bool {
	return !bytes.ContainsAny(line, text.Blanks) && apgcode.Is(string(line[:min(len(line), 64)]))
}

// isCountedRow reports whether line is a row of dbLife, such as "2.3O".
func isCountedRow(line []byte) bool {
	return only(line, digits+".O") && bytes.Contains(line, []byte("O"))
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

// isCount reports whether line is one integer, as a grid's first is.
func isCount(line []byte) bool {
	numbers, rest := leadingNumbers(line)
	return numbers == 1 && (len(rest) == 0 || rest[0] == '#')
}

// leadingNumbers counts the integers that start line, and returns what follows them.
func leadingNumbers(line []byte) (count int, rest []byte) {
	for rest = line; ; count++ {
		unsigned := bytes.TrimLeft(rest, "+-")
		after := bytes.TrimLeft(unsigned, digits)
		next := bytes.TrimLeft(after, separators)
		if len(after) == len(unsigned) || len(after) > 0 && after[0] != '#' && len(next) == len(after) {
			return count, rest
		}
		rest = next
	}
}

func startsWithTwoNumbers(line []byte) bool {
	numbers, rest := leadingNumbers(line)
	return numbers >= 2 || numbers == 1 && len(rest) > 0 && text.IsDigit(rest[0])
}

// startsWithTwoFields reports whether line starts with two integers, or is two
// fields meant as such, whatever has gone wrong with them: "12.5 10", "NaN,10".
func startsWithTwoFields(line []byte) bool {
	if numbers, _ := leadingNumbers(line); numbers >= 2 {
		return true
	}
	isNumber := func(field []byte) bool { return only(field, digits+`+-.eE"`) && bytes.ContainsAny(field, digits) }
	line = bytes.TrimRight(line, separators)
	cut := bytes.IndexAny(line, separators)
	if cut < 0 {
		return false
	}
	first, second := line[:cut], bytes.TrimLeft(line[cut:], separators)
	if len(first)+1+len(second) == len(line) && (line[cut] == ',' || line[cut] == ';') {
		return isNumber(first) || isNumber(second)
	}
	return isNumber(first) && isNumber(second)
}

const (
	digits     = "0123456789"
	separators = ",;" + text.Blanks
)

// only reports whether line has no byte outside set.
func only(line []byte, set string) bool { return len(bytes.TrimLeft(line, set)) == 0 }

// isMadeOf is only, for a line that is not empty.
func isMadeOf(line []byte, set string) bool { return len(line) > 0 && only(line, set) }

func trim(line []byte) []byte { return bytes.Trim(line, text.Blanks) }
