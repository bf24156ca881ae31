package snapshot

import "encoding/binary"

// cursor reads numbers from a payload. Past a mistake it gives zeros, so that
// callers need check only once.
type cursor struct {
	rest   []byte
	failed bool
}

// bytes returns the next n bytes, at most 8.
func (c *cursor) bytes(n int) []byte {
	if len(c.rest) < n {
		c.failed = true
		return make([]byte, 8)
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) uvarint() uint64 {
	v, n := binary.Uvarint(c.rest)
	if n <= 0 {
		c.failed = true
		return 0
	}
	c.rest = c.rest[n:]
	return v
}

func (c *cursor) varint() int64 {
	zigzag := c.uvarint()
	return int64(zigzag>>1) ^ -int64(zigzag&1)
}

func (c *cursor) usedUp() bool { return !c.failed && len(c.rest) == 0 }
