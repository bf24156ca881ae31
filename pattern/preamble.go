package pattern

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/life-torus/life-torus/internal/format/text"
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

// Compiling these would slow the start of every run, and few files have titles.
var (
	openingTag = lazyRegexp(`(?i)^\s*(\[code[^\]]*\]|<(code|pre|samp|textarea|tt)\b[^>]*>|Code: *Select all)`)
	rleHeader  = lazyRegexp(`(?i)x\s*=\s*\d+[\s,;]*y\s*=\s*\d+`)
	// scriptLine is a statement, or a line that opens a string, list or here-document.
	scriptLine = lazyRegexp(`^(local|var|let|const) \w+\s*=|^import [\w.]+( as \w+)?$|^from [\w.]+ import ` +
		`|^\w+\.[\w.]+\(.*\);?$|[=(]\s*r?([\[{(]+|["']+|` + "`" + `)\\?$|<<-?\s*['"]?\w+['"]?$`)
)

func lazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// skipOpeningTags passes what forums and web pages put before a pattern's first line.
func (s *source) skipOpeningTags() {
	for {
		line, _ := s.PeekLine()
		if !hasPrefixFold(line, "[code") && !hasPrefixFold(line, "<") && !hasPrefixFold(line, "Code:") {
			return
		}
		tag := openingTag().Find(line)
		if tag == nil {
			return
		}
		s.SkipBlanks()
		s.Skip(len(tag))
	}
}

func (s *source) takeTitle(title comment) error {
	s.title = title
	if scriptLine().MatchString(title.text) {
		return title.blame(fmt.Errorf("%s is code, and a script is no pattern: run it, or save its pattern alone",
			text.Quote([]byte(title.text))))
	}
	if holdsRLEHeader([]byte(title.text)) {
		s.headerTitle = title
	}
	return nil
}

func holdsRLEHeader(line []byte) bool {
	return bytes.Contains(line, []byte("=")) && rleHeader().MatchString(plainBlanks(line))
}

// checkHeaderTitle returns an error if a title may be the header of what follows.
// "A glider at x = 3, y = 4" is harmless above a header of any format.
func (s *source) checkHeaderTitle() error {
	if s.headerTitle.line == 0 {
		return nil
	}
	line, _ := s.PeekLine()
	hasHeader := isRLEHeader(line) || isCount(line) || startsWithTwoNumbers(line)
	if hasHeader && !strings.Contains(strings.ToLower(s.headerTitle.text), "rule") {
		return nil
	}
	return s.headerTitle.blame(fmt.Errorf(
		"%s holds an RLE header after other text: delete that text, or put # before the line if it is a title",
		text.Quote([]byte(s.headerTitle.text))))
}

// doubtTitle returns an error if the title just above the first row is mostly
// marks, and so may be a row with a mistake in it.
func (s *source) doubtTitle(marks string) error {
	if s.title.line == 0 || s.title.line != s.LineNumber()-1 {
		return nil
	}
	title := []byte(s.title.text)
	if only(title, "-_") || !isMostly(title, marks) {
		return nil
	}
	return s.title.blame(fmt.Errorf("%s could be a title or a row with a mistake: mend it, or put ! before it",
		text.Quote(title)))
}

// isMostly reports whether more than half of line, blanks aside, is in set.
func isMostly(line []byte, set string) bool {
	balance := 0
	for _, c := range string(line) {
		if strings.ContainsRune(set, c) {
			balance++
		} else if !unicode.IsSpace(c) {
			balance--
		}
	}
	return balance > 0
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

func isComment(line []byte) bool {
	marked := len(line) > 0 && (line[0] == '#' || line[0] == '!' || line[0] == '%')
	return marked && !startsSheetError(line) || bytes.HasPrefix(line, []byte("//"))
}

// startsSheetError reports whether line starts with what a spreadsheet saves for a
// formula that failed. To take that for a comment would lose a row.
func startsSheetError(line []byte) bool {
	for _, value := range [...]string{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"} {
		if bytes.HasPrefix(line, []byte(value)) {
			return true
		}
	}
	return false
}

// cutRemark returns line without the '#' comment that may end it.
func cutRemark(line []byte) []byte {
	if i := bytes.IndexByte(line, '#'); i >= 0 && !startsSheetError(line[i:]) {
		return line[:i]
	}
	return line
}

// isTitle reports whether line is prose, or a rule drawn under it, or a
// spreadsheet's empty row. It must say no to a format's first line even if that
// has a mistake in it: the second line might then pass for the first.
func isTitle(line []byte) bool {
	if cluesOf(line).verdict() != nil || startsWithTwoNumbers(line) || isBinary(line) {
		return false
	}
	if only(line, "=~_") || only(line, `"`+separators) {
		return true
	}
	cells, foreign, first := 0, 0, false // foreign letters stand for no cell
	for i, c := range string(line) {
		if c == '.' || c == '*' || c == 'O' {
			cells++
		} else if c == utf8.RuneError || unicode.IsLetter(c) && !strings.ContainsRune("boXx", c) {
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

// plainBlanks returns line with a blank for each of the spaces of web pages.
func plainBlanks(line []byte) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsSpace(c) || unicode.Is(unicode.Cf, c) {
			return ' '
		}
		return c
	}, text.Clean(string(line)))
}

// blame adds c's line to err, if there is an error.
func (c comment) blame(err error) error {
	if err != nil {
		return fmt.Errorf("line %d: %w", c.line, err)
	}
	return nil
}
