package soup

import (
	"encoding/binary"
	"fmt"
)

type encoded struct {
	Width, Height  int64
	Key, Threshold uint64
	Full           bool
}

// MarshalBinary describes s to another process of the same program.
func (s *Soup) MarshalBinary() ([]byte, error) {
	return binary.Append(nil, binary.LittleEndian, encoded{int64(s.width), int64(s.height), s.key, s.threshold, s.full})
}

// UnmarshalBinary undoes MarshalBinary.
func (s *Soup) UnmarshalBinary(data []byte) error {
	var e encoded
	if _, err := binary.Decode(data, binary.LittleEndian, &e); err != nil {
		return fmt.Errorf("not the description of a soup: %w", err)
	}
	*s = Soup{int(e.Width), int(e.Height), e.Key, e.Threshold, e.Full}
	return nil
}
