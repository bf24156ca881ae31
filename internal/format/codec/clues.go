package codec

import (
	"bytes"
	"iter"
	"slices"
)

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

// isSample reports whether that many lines, of that many bytes in all, are enough to judge by.
func isSample(lines, bytes int) bool {
	const fewestLines = 3
	return lines >= sampleLines || lines >= fewestLines && bytes >= sampleBytes
}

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

// sample yields the first few lines after skip, without comments or blanks at their ends.
func (c *clues) sample(skip int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		lines, size := -skip, 0
		for line := range c.lines {
			line = trim(line)
			if isComment(line) && !isMarks(line) {
				continue
			}
			lines++
			size += len(line)
			if lines > 0 && !yield(line) {
				return
			}
			if isSample(lines, size) {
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

func (c *clues) commented(is func(comment string) bool) bool {
	return slices.ContainsFunc(c.comments, func(c comment) bool { return is(c.text) })
}
