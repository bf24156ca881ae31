package pattern

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/life-torus/life-torus/internal/format/text"
)

// preamble is what stands above the first line of a text format proper: blank
// lines, comments and titles.
type preamble struct {
	comments   []comment
	title      comment // the last, for messages
	blanksLast int64   // how many blank lines end it, if a '!' comment is before them
	kept       int     // the bytes that comments take, wherever they stand
}

// comment is a line, with its marker.
type comment struct {
	text string
	line int64
}

// maxCommentBytes bounds the memory that a file's comments take.
const maxCommentBytes = 8 << 20

func (s *source) readPreamble() error {
	var last comment
	labelled := false // a title stands above a file's label, not below it
	for next, ok := s.SkipBlanks(); ok; next, ok = s.SkipBlanks() {
		if next == '\n' {
			if strings.HasPrefix(last.text, "!") {
				s.blanksLast++
			}
			s.SkipLine()
			continue
		}
		line, _ := s.PeekLine()
		underline := s.title.line > 0 && s.title.line == s.LineNumber()-1 && only(line, "-")
		marked := isComment(line)
		if !marked && (labelled || !underline && !isTitle(line)) {
			return nil
		}
		var err error
		if last, err = s.readComment(); err != nil {
			return err
		}
		if s.blanksLast = 0; marked {
			s.comments = append(s.comments, last)
		} else {
			s.title = last
		}
		if lifeLabel(last) != "" {
			labelled, s.title = true, comment{}
		}
	}
	return nil
}

// missingPattern returns an error if the text ended in a preamble that could not
// be that of an empty pattern.
func (s *source) missingPattern() error {
	switch {
	case len(s.Peek(1)) > 0:
	case s.title.line > 0:
		return s.title.blame(errors.New(noFormat([]byte(s.title.text))))
	case len(s.comments) == 0:
		return errors.New("the input is empty")
	}
	return nil
}

// readComment reads the rest of the line.
func (s *source) readComment() (comment, error) {
	line, ok := s.Line()
	if !ok {
		return comment{}, s.Errorf("the comment is cut short") // Read knows why
	}
	const overhead = 64 // of a line in the slices that hold it
	if s.kept += len(line) + overhead; s.kept > maxCommentBytes {
		return comment{}, s.Errorf("the comments take more than %d MiB", maxCommentBytes>>20)
	}
	return comment{string(line), s.LineNumber()}, nil
}

func isComment(line []byte) bool {
	return len(line) > 0 && (line[0] == '#' || line[0] == '!' || line[0] == '%') || bytes.HasPrefix(line, []byte("//"))
}

// isTitle reports whether line is prose, or a rule drawn under it, or a
// spreadsheet's empty row. It must say no to a format's first line even if that
// has a mistake in it: the second line might then pass for the first.
func isTitle(line []byte) bool {
	if len(line) == 0 || firstLine(line) != "" || startsWithTwoNumbers(line) || isBinary(line) {
		return false
	}
	if only(line, "=~_") || only(line, ",;\""+text.Blanks) {
		return true
	}
	cells, foreign, first := 0, 0, false // foreign letters stand for no cell
	for i, c := range string(line) {
		if c == '.' || c == '*' || c == 'O' {
			cells++
		} else if c == utf8.RuneError || unicode.IsLetter(c) && !bytes.ContainsRune([]byte("boXx"), c) {
			foreign++
			first = first || i == 0
		}
	}
	if 2*cells >= len(line) && !bytes.ContainsAny(line, text.Blanks) {
		return false
	}
	return foreign >= 2 || first && !bytes.ContainsAny(line, ".*")
}

func isBinary(line []byte) bool {
	return bytes.ContainsFunc(line, func(c rune) bool { return c < ' ' && !text.IsBlank(byte(c)) })
}

// only reports whether line has no byte outside set.
func only(line []byte, set string) bool { return len(bytes.TrimLeft(line, set)) == 0 }

// blame adds c's line to err, if there is an error.
func (c comment) blame(err error) error {
	if err != nil {
		return fmt.Errorf("line %d: %w", c.line, err)
	}
	return nil
}
