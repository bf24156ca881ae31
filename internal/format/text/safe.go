package text

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Quote returns the start of b in quotes, with control codes escaped.
func Quote(b []byte) string {
	const most = 40
	if len(b) > most {
		return strconv.Quote(string(b[:most])) + "..."
	}
	return strconv.Quote(string(b))
}

// Clean returns s as one line of UTF-8 that is safe in a comment and on a
// terminal. Control codes, line separators and changes of writing direction
// become blanks. A byte that is not UTF-8 is taken for Latin-1, which is what
// old pattern files use.
func Clean(s string) string {
	var clean strings.Builder
	for len(s) > 0 {
		c, size := utf8.DecodeRuneInString(s)
		if c == utf8.RuneError && size == 1 {
			c = rune(s[0])
		}
		breaksLayout := c > unicode.MaxLatin1 && unicode.In(c, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
		if unicode.IsControl(c) || breaksLayout {
			c = ' '
		}
		clean.WriteRune(c)
		s = s[size:]
	}
	return strings.TrimRight(clean.String(), " ")
}
