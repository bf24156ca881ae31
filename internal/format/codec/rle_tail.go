package codec

import (
	"bytes"
	"fmt"
)

// listPatterns reads what follows the '!' for a caller who wants every pattern. If there
// are more, it gets them all. Comments belong to the pattern below them, if there is one.
func (f *rleFile) listPatterns() error {
	for number := 0; ; number++ {
		comments, more, err := f.readGap()
		if err != nil {
			return err
		}
		if !more {
			for _, c := range comments {
				f.addMetadata(c.text)
			}
		}
		if more || number > 0 {
			listed := f.pattern
			if listed.Name == "" {
				listed.Name = fmt.Sprintf("pattern %d", number)
			}
			cleanMetadata(&listed)
			err = f.opts.Each(&listed)
		}
		if err != nil || !more {
			return err
		}
		f.kept = 0 // the comments so far have gone to the caller
		f = &rleFile{source: f.source}
		if err := f.readListed(comments); err != nil {
			return err
		}
	}
}

// readGap reads up to the next pattern, and reports whether there is one.
func (f *rleFile) readGap() (comments []comment, more bool, err error) {
	for next, ok := f.SkipSpace(); ok; next, ok = f.SkipSpace() {
		line, _ := f.PeekLine()
		switch {
		case next == '#':
			c, err := f.readComment()
			if err != nil {
				return nil, false, err
			}
			comments = append(comments, c)
		case holdsRLEHeader(line) || isRuns(line) && (holdsRuns(line) || endsRuns(line)):
			return comments, true, nil
		default:
			f.SkipLine()
		}
	}
	return comments, false, nil
}

// endsRuns reports whether line holds the end of a pattern's last row, as "3o!" does.
func endsRuns(line []byte) bool { return bytes.Contains(line, []byte("o!")) }

// readListed reads a pattern after the first.
func (f *rleFile) readListed(comments []comment) error {
	for _, c := range comments {
		if err := f.takeComment(c); err != nil {
			return err
		}
	}
	if line, _ := f.PeekLine(); isRLEHeader(line) {
		if err := f.readHeader(); err != nil {
			return err
		}
	}
	if err := f.parseRule(); err != nil {
		return err
	}
	return f.readRuns(true)
}
