package pattern

import (
	"bufio"
	"strings"
	"unicode/utf8"

	"github.com/life-torus/life-torus/internal/format/text"
)

// A pattern's notes are its name, author and comments.

// addNote takes in the text of a comment line, less its marker and one blank.
// Formats without a place for the name and author label them, as LifeWiki does.
func (p *Pattern) addNote(note string) {
	note = strings.TrimPrefix(note, " ")
	if name, ok := strings.CutPrefix(note, "Name:"); ok && p.Name == "" {
		p.Name = strings.TrimSpace(name)
	} else if author, ok := strings.CutPrefix(note, "Author:"); ok && p.Author == "" {
		p.Author = strings.TrimSpace(author)
	} else {
		p.Comments = append(p.Comments, note)
	}
}

// writeNotes is the inverse of addNote, for comment lines that start with marker.
func writeNotes(w *bufio.Writer, p *Pattern, marker string) {
	writeLabelled(w, marker+"Name: ", p.Name)
	writeLabelled(w, marker+"Author: ", p.Author)
	writeComments(w, p, marker)
}

func writeLabelled(w *bufio.Writer, label, value string) {
	if value != "" {
		w.WriteString(label + value + "\n")
	}
}

func writeComments(w *bufio.Writer, p *Pattern, marker string) {
	for _, comment := range p.Comments {
		if strings.HasPrefix(comment, " ") && !strings.HasSuffix(marker, " ") {
			comment = " " + comment // addNote drops one
		}
		w.WriteString(strings.TrimRight(marker+comment, " ") + "\n")
	}
}

// maxNote is the longest note, in bytes. Golly cuts lines of Macrocell at
// 10,000, and takes the rest of a longer one for cells.
const maxNote = 9900

// cleanNotes makes each note one harmless line. Read and Write both call it, so
// that no codec has to.
func (p *Pattern) cleanNotes() {
	p.Name, _ = cutNote(strings.TrimSpace(text.Clean(p.Name)), maxNote)
	p.Author, _ = cutNote(strings.TrimSpace(text.Clean(p.Author)), maxNote)
	var comments []string
	for _, comment := range p.Comments {
		for line := range strings.SplitSeq(comment, "\n") {
			for rest, more := text.Clean(line), true; more; more = rest != "" {
				line, rest = cutNote(rest, maxNote)
				comments = append(comments, line)
			}
		}
	}
	p.Comments = comments
}

// cutNote splits a note after at most n bytes: before a blank if it can, and
// never inside a character.
func cutNote(note string, n int) (head, rest string) {
	if len(note) <= n {
		return note, ""
	}
	for !utf8.RuneStart(note[n]) {
		n--
	}
	if head = strings.TrimRight(note[:max(strings.LastIndexByte(note[:n+1], ' '), 0)], " "); head == "" {
		head = note[:n]
	}
	return head, note[len(head):]
}
