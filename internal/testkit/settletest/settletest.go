// Package settletest is the naive search for a repeat that tests hold the real
// ones to: it remembers every board.
package settletest

import (
	"encoding/binary"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/rule"
)

// End is how a run ends.
type End struct {
	Cells      reference.Set
	Generation int64
	// Period is 0 if the run met its cap, and otherwise the run settled at
	// Generation - Period.
	Period int64
}

// Run steps cells until a board comes again, or for limit generations.
func Run(cells reference.Set, b board.Board, r rule.Rule, limit int64) End {
	seen := map[string]int64{}
	for generation := int64(0); ; generation++ {
		key := spell(cells)
		if before, ok := seen[key]; ok {
			return End{cells, generation, generation - before}
		}
		if generation == limit {
			return End{cells, generation, 0}
		}
		seen[key] = generation
		cells = reference.Step(cells, b, r, 1)
	}
}

func spell(cells reference.Set) string {
	var key []byte
	for batch := range cells.Cells().Words(board.Everywhere()) {
		for _, w := range batch {
			key = binary.AppendUvarint(binary.AppendVarint(binary.AppendVarint(key, w.X), w.Y), w.Bits)
		}
	}
	return string(key)
}
