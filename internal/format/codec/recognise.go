package codec

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/life-torus/life-torus/internal/format/text"
)

// recogniseBinary returns the codec whose magic starts the input, if any.
func (s *source) recogniseBinary() *Codec {
	for _, c := range All {
		if c.magic != "" && text.HasPrefix(s.raw.Reader, c.magic) {
			return c
		}
	}
	return nil
}

// isImage reports whether the input is a PNG, a GIF or a JPEG.
func (s *source) isImage() bool {
	starts := func(magic string) bool { return text.HasPrefix(s.raw.Reader, magic) }
	return slices.ContainsFunc([]string{"\x89PNG", "GIF87a", "GIF89a", "\xff\xd8\xff"}, starts)
}

// recogniseText tells the format from the preamble and the lines after it.
func (s *source) recogniseText() (*Codec, error) {
	c := s.clues(aheadBytes)
	switch format := c.format(); {
	case s.states > 2 && c.stateMatrix():
		return matrixCodec, nil
	case format == runsOrRows:
		return nil, doubt(s.Errorf("%s could be runs, a word, or a row that lacks . and O", text.Quote(c.first)),
			Reading{If: "it is runs", Format: "rle"})
	case format == twoLiveMarks:
		return nil, doubt(s.Errorf("the picture has two marks for live cells, and none such as . for dead ones"),
			Reading{If: "both are alive", Format: "marks"})
	case format != "":
		return Named(format)
	case len(c.first) == 0:
		return nil, errors.New("the input has comments but no pattern")
	}
	return nil, s.Errorf("%w", noFormat(c.first))
}

// What clues.format calls text that could mean two things.
const (
	runsOrRows   = "runs or rows"
	twoLiveMarks = "two live marks"
)

// format returns the name of the text's format, or "". A format's own reader reports
// the mistakes in a file, so text need only try to be in a format.
func (c *clues) format() string {
	first := c.first
	labelled := func(format string) bool {
		return !isCount(first) && c.commented(func(comment string) bool { return lifeLabel(comment) == format })
	}
	switch image := netpbmType(first); {
	// A first line that only one format has.
	case hasPrefixFold(first, macrocellMagic):
		return "mc"
	case hasPrefixFold(first, mcellMagic):
		return "mcell"
	case hasPrefixFold(first, "/"):
		return "slash"
	case image == '2' || image == '5':
		return "pgm"
	case image != 0:
		return "pbm"
	case startsApgcode(first):
		return "apgcode"
	case startsPairs(first):
		return "pairs"
	case isRLEHeader(first) || c.runsWithoutHeader():
		return "rle"

	// A comment that names the format.
	case labelled("life106") || c.commented(isXlifeMode) && startsWithTwoNumbers(first):
		return "life106"
	case labelled("life105") || c.commented(isBlockStart) && isMadeOf(first, ".*"):
		return "life105"

	// Rows of cells, perhaps below their size.
	case c.matrix():
		return "matrix"
	}
	switch picture := c.picture(); {
	case picture != "":
		return picture
	case isMadeOf(first, ".O*o") || c.commented(isBang) && isCountedRow(first):
		return "cells"
	case isCount(first):
		return "grid"
	case isRuns(first):
		return runsOrRows
	case startsWithTwoFields(first):
		return "list"
	case hasPrefixFold(first, ".") || len(first) == 0 && c.belowBang:
		return "cells"
	}
	return ""
}

// noFormat returns the error about a first line that is in no format.
func noFormat(line []byte) error {
	starts := func(magic string) bool { return bytes.HasPrefix(line, []byte(magic)) }
	const zstd, xz, bzip2, gzip = "\x28\xb5\x2f\xfd", "\xfd7zXZ", "BZh", "\x1f\x8b"
	switch {
	case starts("PK\x03\x04"):
		return errors.New("the input is a zip archive (or .npz or .xlsx): unpack it, or save the board alone")
	case slices.ContainsFunc([]string{zstd, xz, bzip2, gzip}, starts):
		return errors.New("the input is compressed, and only one layer of gzip is read: decompress it first")
	case isBinary(line):
		return errors.New("the input is binary data, or UTF-16 without a byte order mark; " +
			"if it is text, save it as UTF-8")
	}
	return fmt.Errorf("no known format starts with %s", text.Quote(line))
}
