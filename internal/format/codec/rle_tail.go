package codec

import (
	"bytes"
	"cmp"
	"fmt"
)

// This file reads what follows the '!' of an RLE file: comments, a rule table and more patterns.
// Comments belong to the pattern below them, if there is one.

// readTail passes over any other patterns, after which the table may still come.
func (f *rleFile) readTail() error {
	comments, more, err := f.readGap()
	if more {
		f.noteSecondPattern()
	} else {
		f.addComments(comments)
	}
	for more {
		f.SkipLine()
		_, more, err = f.readGap()
	}
	return cmp.Or(err, f.unfound)
}

// listPatterns is readTail for a caller who wants every pattern. If there are more, it gets
// them all.
func (f *rleFile) listPatterns() error {
	for number := 0; ; number++ {
		comments, more, err := f.readGap()
		if err := cmp.Or(err, f.unfound); err != nil {
			return err
		}
		if !more {
			f.addComments(comments)
		}
		if more || number > 0 {
			listed := f.pattern
			listed.Name = cmp.Or(listed.Name, fmt.Sprintf("pattern %d", number))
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

func (f *rleFile) addComments(comments []comment) {
	for _, c := range comments {
		f.addMetadata(c.text)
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
		case bytes.HasPrefix(line, []byte("@RULE")):
			if err := f.readTable(); err != nil {
				return nil, false, err
			}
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
