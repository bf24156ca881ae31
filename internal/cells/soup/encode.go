package soup

import (
	"encoding/binary"
	"fmt"
)

type encoded struct {
	Width, Height, Period int64
	Key, Threshold        uint64
	Full                  bool
}

// MarshalBinary describes s to another process of the same program.
func (s *Soup) MarshalBinary() ([]byte, error) {
	e := encoded{int64(s.width), int64(s.height), int64(s.period), s.key, s.threshold, s.full}
	return binary.Append(nil, binary.LittleEndian, e)
}

// UnmarshalBinary undoes MarshalBinary.
func (s *Soup) UnmarshalBinary(data []byte) error {
	var e encoded
	if _, err := binary.Decode(data, binary.LittleEndian, &e); err != nil {
		return fmt.Errorf("not the description of a soup: %w", err)
	}
	*s = Soup{int(e.Width), int(e.Height), int(e.Period), e.Key, e.Threshold, e.Full}
	return nil
}
