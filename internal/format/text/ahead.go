package text

import (
	"bytes"
	"iter"
)

// Ahead yields the lines that come next, blanks and all, and leaves them unread.
// It waits only for those that are asked for. It starts no line after limit bytes,
// and ends with the first MaxLine bytes of a longer line. A line is valid until the next.
func (r *Reader) Ahead(limit int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for start, seen := 0, 0; start < limit; {
			buf := r.Peek(seen + 1)
			end := bytes.IndexByte(buf[seen:], '\n')
			switch {
			case end >= 0 && seen+end-start <= MaxLine:
				if !yield(buf[start : seen+end]) {
					return
				}
				start = seen + end + 1
				seen = start
			case len(buf)-start > MaxLine:
				yield(buf[start : start+MaxLine])
				return
			case len(buf) == seen:
				return
			default:
				seen = len(buf)
			}
		}
	}
}

// Arrived returns the unread bytes that have arrived, without waiting for any.
func (r *Reader) Arrived() []byte { return r.buf[r.pos:] }
