package pattern

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/life-torus/life-torus/internal/format/apgcode"
	"github.com/life-torus/life-torus/internal/format/text"
)

// recogniseBinary returns the codec whose magic starts the input, if any.
func (s *source) recogniseBinary() *codec {
	for i, c := range codecs {
		if c.binary && text.HasPrefix(s.raw.Reader, c.magic) {
			return &codecs[i]
		}
	}
	return nil
}

// recogniseText tells the format from the preamble and the line after it.
func (s *source) recogniseText() (Format, error) {
	line, _ := s.PeekLine()
	format := firstLine(line)
	for _, c := range s.comments {
		switch {
		case strings.HasPrefix(c.text, "#MCell"):
			return "", unsupported("format MCell: open it in Golly and save it as RLE")
		case format != "" && format != Plaintext && format != List:
			// Comments have come along from a file in another format.
		case lifeLabel(c) != "":
			return lifeLabel(c), nil
		case isBlockStart(c.text) && format == Plaintext && only(line, ".*"):
			return Life105, nil
		}
	}
	switch {
	case format == Plaintext && s.runsFollow():
		return RLE, nil
	case format != "":
		return format, nil
	case len(s.Peek(1)) > 0:
		return "", s.notAPattern(line)
	case s.comments[len(s.comments)-1].text[0] == '!':
		return Plaintext, nil
	}
	return "", errors.New("the input has comments but no pattern")
}

// lifeLabel returns the format that c names, if it is the first line of one.
func lifeLabel(c comment) Format {
	switch strings.ToLower(strings.Join(strings.Fields(c.text), " ")) {
	case "#life 1.05":
		return Life105
	case "#life 1.06":
		return Life106
	}
	return ""
}

// firstLine returns the format that can start with line, if any.
func firstLine(line []byte) Format {
	for _, c := range codecs {
		if c.magic != "" && !c.binary && hasPrefixFold(line, c.magic) {
			return c.format
		}
	}
	numbers, rest := leadingNumbers(line)
	switch {
	case len(line) == 0:
		return ""
	case apgcode.Is(string(line)):
		return Apgcode
	case line[0] == '/':
		return Slash
	case netpbmType(line) == '2':
		return PGM
	case netpbmType(line) != 0:
		return PBM
	case numbers == 1 && (len(rest) == 0 || rest[0] == '#'):
		return Grid
	case isRLEHeader(line):
		return RLE
	case only(line, ".O*o"):
		return Plaintext
	case isRuns(line):
		return RLE
	case numbers >= 2 || isTableRow(line):
		return List
	case line[0] == '.':
		return Plaintext // with a mistake in it
	}
	return ""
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

const (
	digits     = "0123456789"
	separators = ",;" + text.Blanks
)

func startsWithTwoNumbers(line []byte) bool {
	numbers, rest := leadingNumbers(line)
	return numbers >= 2 || numbers == 1 && len(rest) > 0 && text.IsDigit(rest[0])
}

// isTableRow reports whether line is two fields meant as numbers, whatever has
// gone wrong with them: "12.5 10", "NaN,10".
func isTableRow(line []byte) bool {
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

// isRuns reports whether line looks like the body of an RLE file.
func isRuns(line []byte) bool {
	runs, _, ended := bytes.Cut(line, []byte("!"))
	if bytes.Contains(runs, []byte("$")) && !bytes.ContainsAny(runs, text.Blanks) {
		return !isBinary(runs)
	}
	if ended || bytes.Contains(runs, []byte("$")) {
		return only(runs, digits+"boxy.A$"+text.Blanks)
	}
	return only(runs, digits+"bo.A"+text.Blanks) && bytes.ContainsAny(runs, "bo.A") &&
		(bytes.ContainsAny(runs, "bo") || len(runs) > 1 && bytes.Contains(runs, []byte("A")))
}

// runsFollow settles whether lines of '.' and 'o' are rows, or start an RLE
// without a header, by the first line that has anything else.
func (s *source) runsFollow() bool {
	for line := range bytes.Lines(s.Peek(4096)) {
		if line = bytes.TrimSpace(line); !only(line, ".o") && !isComment(line) {
			return isRuns(line)
		}
	}
	return false
}

func (s *source) notAPattern(line []byte) error {
	for _, other := range [...]struct{ magic, advice string }{
		{"PK\x03\x04", "a zip archive (or .npz or .xlsx): unpack it, or save the board alone"},
		{"\x28\xb5\x2f\xfd", "compressed with zstd: decompress it first"},
		{"\xfd7zXZ", "compressed with xz: decompress it first"},
		{"BZh", "compressed with bzip2: decompress it first"},
		{"\x1f\x8b", "gzipped twice: decompress it first"},
	} {
		if bytes.HasPrefix(line, []byte(other.magic)) {
			return fmt.Errorf("the input is %s", other.advice)
		}
	}
	switch {
	case len(line) > 3 && (line[0] == 0) == (line[2] == 0) && (line[1] == 0) == (line[3] == 0) && (line[0] == 0) != (line[1] == 0),
		len(line) == 2 && line[0] != 0 && line[1] == 0:
		return errors.New("the input is binary data, or UTF-16 without a byte order mark; if it is text, save it as UTF-8")
	case isBinary(line):
		return s.Errorf("the input is binary data in no known format")
	case len(line) > 0 && only(line, "-Xx"):
		return s.Errorf("a grid starts with two lines, the number of rows and the number of columns, not with %s", text.Quote(line))
	}
	return s.Errorf("%s", noFormat(line))
}

func noFormat(line []byte) string {
	return fmt.Sprintf("no known format starts with %s", text.Quote(line))
}
