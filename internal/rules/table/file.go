// Package table reads Golly's .rule files, and compiles them to decision trees.
//
// Of a file's sections it reads @RULE, @COLORS and the first @TABLE or @TREE, and
// passes over the rest. Where Golly would guess, as at a row with too many entries,
// it gives an error.
package table

import (
	"errors"
	"fmt"
	"image/color"
	"strconv"
	"strings"
	"unicode"

	"github.com/life-torus/life-torus/internal/rules/decision"
)

// The limits, past which a file is refused with errors.ErrUnsupported.
const (
	MaxText    = 16 << 20   // bytes in the file
	maxRows    = 500_000    // rows, once symmetries and bound variables are written out
	maxEntries = 4_000_000  // nodes of the tree, times states
	maxSteps   = 40_000_000 // of the compiler, which takes under a second for them
	maxName    = 240        // bytes, so that it fits the name of a file
)

// ErrNoTransitions is the cause for a file that has only colours or icons.
var ErrNoTransitions = errors.New("it has no @TABLE or @TREE")

// Error is a fault in a file.
type Error struct {
	Line  int // from 1, or 0 if no one line is at fault
	Cause error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Cause.Error()
	}
	return fmt.Sprintf("line %d: %v", e.Line, e.Cause)
}

func (e *Error) Unwrap() error { return e.Cause }

func tooLarge(format string, limit int) error {
	return fmt.Errorf("%w: %s", errors.ErrUnsupported, fmt.Sprintf(format, limit))
}

// TextTooLarge returns the error for a file of more than MaxText bytes.
func TextTooLarge() error { return tooLarge("a rule file may have at most %d MiB", MaxText>>20) }

// File is what a .rule file says. It has a Table or a Tree.
type File struct {
	Name   string
	States int
	Table  *Table
	Tree   *decision.Tree

	colors []line
}

// A line is one that says something, without its comment.
type line struct {
	number int
	text   string
}

// Is reports whether text starts as a .rule file does.
func Is(text string) bool {
	for {
		text = strings.TrimLeft(text, "\ufeff \t\r\n")
		end := strings.IndexAny(text, "\r\n")
		if !strings.HasPrefix(text, "#") || end < 0 {
			return strings.HasPrefix(text, "@RULE")
		}
		text = text[end:]
	}
}

// Clean returns text as valid UTF-8, with no byte-order mark, and with one line
// feed at the end of each line. Lines keep their numbers.
func Clean(text string) string {
	text = strings.ToValidUTF8(text, "\ufffd")
	text = strings.TrimLeft(text, "\ufeff")
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")
	return strings.TrimRight(text, " \t\n") + "\n"
}

// IsName reports whether a rule may have that name. It can then be written in a
// pattern's header, and names a file in a folder and nothing outside it.
func IsName(name string) bool {
	forbidden := func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("-_+.'&()", c)
	}
	return name != "" && len(name) <= maxName && name[0] != '.' && !strings.ContainsFunc(name, forbidden)
}

// NameIn returns the name on the @RULE line of text, or "".
func NameIn(text string) string {
	for l := range strings.Lines(Clean(text)) {
		if words := strings.Fields(withoutComment(l)); len(words) > 1 && words[0] == "@RULE" {
			return words[1]
		}
	}
	return ""
}

// ColorsIn returns the @COLORS section of text with its heading, or "".
func ColorsIn(text string) string {
	var section strings.Builder
	inColors := false
	for l := range strings.Lines(Clean(text)) {
		if heading := withoutComment(l); strings.HasPrefix(heading, "@") {
			inColors = heading == "@COLORS"
		}
		if inColors {
			section.WriteString(l)
		}
	}
	return section.String()
}

func withoutComment(text string) string {
	text, _, _ = strings.Cut(text, "#")
	return strings.TrimSpace(text)
}

// Parse reads a file whose text is Clean. Its error is an *Error.
func Parse(text string) (*File, error) {
	if len(text) > MaxText {
		return nil, &Error{0, TextTooLarge()}
	}
	f := new(File)
	var heading line // of the transitions
	var transitions []line
	var section *[]line
	number := 0
	for whole := range strings.Lines(text) {
		number++
		l := line{number, withoutComment(whole)}
		switch {
		case l.text == "":
		case f.Name == "":
			words := strings.Fields(l.text)
			if len(words) < 2 || words[0] != "@RULE" || !IsName(words[1]) {
				return nil, &Error{number, errors.New("a rule file starts with @RULE and a name of letters, digits, - and _")}
			}
			f.Name = words[1]
		case (l.text == "@TABLE" || l.text == "@TREE") && heading.number == 0:
			heading, section = l, &transitions
		case l.text == "@COLORS":
			section = &f.colors
		case l.text[0] == '@':
			section = nil
		case section != nil:
			*section = append(*section, l)
		}
	}
	var err error
	switch heading.text {
	case "@TABLE":
		err = f.parseTable(heading, transitions)
	case "@TREE":
		err = f.parseTree(heading, transitions)
	default:
		err = &Error{0, ErrNoTransitions}
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

// Compile returns f's decision tree. Its error is an *Error.
func (f *File) Compile() (*decision.Tree, error) {
	if f.Table == nil {
		return f.Tree, nil
	}
	return compile(f.Table, f.States)
}

// Paint sets those of colors, one for each state, that @COLORS gives. As in Golly,
// a line that gives neither a state's colour nor a gradient is a comment.
func (f *File) Paint(colors []color.RGBA) {
	for _, l := range f.colors {
		var n []uint8
		for word := range strings.FieldsSeq(strings.ReplaceAll(l.text, ",", " ")) {
			value, err := strconv.ParseUint(word, 10, 8)
			if err != nil {
				break
			}
			n = append(n, uint8(value))
		}
		switch {
		case len(n) >= 6:
			Gradient(colors[1:], color.RGBA{n[0], n[1], n[2], 255}, color.RGBA{n[3], n[4], n[5], 255})
		case len(n) >= 4 && int(n[0]) < len(colors):
			colors[n[0]] = color.RGBA{n[1], n[2], n[3], 255}
		}
	}
}

// Gradient fills colors in even steps.
func Gradient(colors []color.RGBA, first, last color.RGBA) {
	steps := max(1, len(colors)-1)
	for i := range colors {
		mix := func(a, b uint8) uint8 { return uint8((2*(int(a)*(steps-i)+int(b)*i) + steps) / (2 * steps)) }
		colors[i] = color.RGBA{mix(first.R, last.R), mix(first.G, last.G), mix(first.B, last.B), 255}
	}
}

// number reads a whole number from least to most, which is what.
func number(word, what string, least, most int) (int, error) {
	n, err := strconv.Atoi(word)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s must be from %d to %d, not %.40q", what, least, most, word)
	}
	return n, nil
}
