// Package disk tells whether files will fit before they are written.
package disk

import (
	"fmt"
	"math"

	"github.com/life-torus/life-torus/internal/sys/memory"
)

// Space is what a file system has left for this user.
type Space struct {
	Bytes float64
	Files float64 // how many more it can name
	Block float64 // the bytes in which a file grows
}

// unknown is the Space of a file system that does not tell.
var unknown = Space{Bytes: math.Inf(1), Files: math.Inf(1), Block: 1}

// Check returns an error unless that many files of that size fit. The numbers
// are floats so that callers can multiply without overflow.
func (s Space) Check(files, bytesEach float64) error {
	need := files * math.Ceil(bytesEach/s.Block) * s.Block
	switch {
	case need > s.Bytes:
		return fmt.Errorf("about %s is needed, and %s is free", memory.Format(need), memory.Format(s.Bytes))
	case files > s.Files:
		return fmt.Errorf("it has room for only %.0f more files", s.Files)
	}
	return nil
}
