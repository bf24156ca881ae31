package codec

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// preamble is what stands above the first line of a text format proper: blank
// lines, comments and titles.
type preamble struct {
	comments    []comment
	title       comment // the last
	headerTitle comment // the last that holds what may be an RLE header
	blanksLast  int64   // how many blank lines end it, if a '!' comment is before them
	kept        int     // the bytes that comments take, wherever they stand
}

// comment is a line, with its marker.
type comment struct {
	text string
	line int64
}

// maxCommentBytes bounds the memory that a file's comments take.
const maxCommentBytes = 8 << 20

// readPreamble stops at the start of the first line, before any blanks.
func (s *source) readPreamble() error {
	var last comment
	labelled := false // a title stands above a file's label, not below it
	for len(s.Peek(1)) > 0 {
		s.skipOpeningTags()
		line, whole := s.PeekLine()
		switch {
		case len(line) == 0 && !whole:
			s.SkipBlanks()
			continue
		case len(line) == 0:
			if strings.HasPrefix(last.text, "!") {
				s.blanksLast++
			}
			s.SkipLine()
			continue
		}
		marked := isComment(line)
		if labelled && !marked || !labelled && s.atPattern() {
			break
		}
		var err error
		if last, err = s.readComment(); err != nil {
			return err
		}
		s.blanksLast = 0
		if marked {
			s.comments = append(s.comments, last)
		} else if err := s.takeTitle(last); err != nil {
			return err
		}
		if lifeLabel(last.text) != "" {
			labelled = true
			s.title = comment{}
		}
	}
	return s.checkHeaderTitle()
}

// atPattern reports whether the line that comes next is neither comment nor title.
// Some can only be told from a pattern's first line by the lines below them.
func (s *source) atPattern() bool {
	// Every line of the preamble comes here, so it must not look far.
	line, _ := s.PeekLine()
	c := s.cluesWithin(4096 + 2*len(line))
	underline := s.title.line > 0 && s.title.line == s.LineNumber()-1 && only(c.first, "-")
	switch {
	case hasPrefixFold(c.first, mcellMagic):
		return true
	case isComment(c.first):
		return isMarks(c.first) && c.survey(0, sampleLines).isAllOf('#')
	case underline || only(c.first, "_"):
		return c.survey(0, sampleLines).hasTopRowOf(rune(c.first[0]))
	case isApgcode(c.first):
		next := c.line(1)
		return next == nil || isApgcode(next)
	}
	return !isTitle(c.first)
}

const markdownFence = "```"

var openingTag = lazyRegexp(`(?i)^\s*(\[code[^\]]*\]|<(code|pre|samp|textarea|tt)\b[^>]*>|Code: *Select all|` +
	markdownFence + `\w*$)`)

// skipOpeningTags passes what forums, web pages and Markdown put before a pattern's first line.
func (s *source) skipOpeningTags() {
	for {
		line, _ := s.PeekLine()
		starts := func(prefix string) bool { return hasPrefixFold(line, prefix) }
		if !slices.ContainsFunc([]string{"[code", "<", "Code:", markdownFence}, starts) {
			return // without compiling the expression
		}
		tag := openingTag().Find(line)
		if tag == nil {
			return
		}
		s.SkipBlanks()
		s.Skip(len(tag))
	}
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
	s.kept += len(line) + overhead
	if s.kept > maxCommentBytes {
		return comment{}, s.Errorf("the comments take more than %d MiB", maxCommentBytes>>20)
	}
	return comment{string(line), s.LineNumber()}, nil
}

// blame adds c's line to err, if there is an error.
func (c comment) blame(err error) error {
	if err != nil {
		return fmt.Errorf("line %d: %w", c.line, err)
	}
	return nil
}
