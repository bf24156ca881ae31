package text

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"github.com/life-torus/life-torus/board"
)

// Int reads a decimal integer below board.Limit in magnitude, which must end at
// a blank, a comma, a semicolon, a '#' or the end of the line. what says what it
// stands for, as in "a row number".
func (r *Reader) Int(what string) (int64, error) {
	for need := 1; ; {
		buf := r.Peek(need)
		n, size, inRange := ParseInt(buf)
		switch {
		case !inRange:
			return 0, r.ErrorHere("%w: %s is too large for %s, which must be below 2^62 in magnitude",
				board.ErrRange, r.Word(), what)
		case size > 0 && size < len(buf) && endsNumber(buf[size]):
			r.pos += size
			return n, nil
		case len(buf) >= need && len(buf) < MaxLine && (size == len(buf) || string(buf) == "-" || string(buf) == "+"):
			need = len(buf) + 1 // the rest of the number has not arrived
		default:
			return 0, r.ErrorHere("expected %s, found %s", what, r.Word())
		}
	}
}

func endsNumber(c byte) bool { return c == '\n' || IsBlank(c) || c == ',' || c == ';' || c == '#' }

// ParseInt returns the decimal integer at the start of b and its length in
// bytes, which is 0 if there is none. inRange says that it is below board.Limit
// in magnitude.
func ParseInt(b []byte) (n int64, size int, inRange bool) {
	if len(b) > 0 && (b[0] == '-' || b[0] == '+') {
		size = 1
	}
	first := size
	for ; size < len(b) && IsDigit(b[size]); size++ {
		if n > board.Limit/10 {
			return 0, size, false
		}
		n = n*10 + int64(b[size]-'0')
	}
	switch {
	case size == first:
		return 0, 0, true
	case b[0] == '-':
		return -n, size, n < board.Limit
	}
	return n, size, n < board.Limit
}

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return c-'0' < 10 }

// Word describes, for a message, what comes next up to a blank.
func (r *Reader) Word() string {
	buf := r.Peek(1)
	if len(buf) == 0 || buf[0] == '\n' {
		return r.Char()
	}
	if end := bytes.IndexAny(buf[1:], Blanks+"\n"); end >= 0 {
		buf = buf[:1+end]
	}
	return Quote(buf)
}

// Char describes, for a message, the character that comes next.
func (r *Reader) Char() string {
	buf := r.Peek(1)
	switch c, size := utf8.DecodeRune(buf); {
	case size == 0:
		return "the end of the input"
	case c == '\n':
		return "the end of the line"
	case c == utf8.RuneError:
		return fmt.Sprintf("the byte 0x%02x", buf[0])
	default:
		return fmt.Sprintf("%q", c)
	}
}
