package enginetest

import (
	"maps"

	"github.com/life-torus/life-torus/internal/testkit/reference"
)

// Glider returns a glider by (0,0) that moves by (dx,dy), each 1 or -1, in four generations.
func Glider(dx, dy int64) reference.Set {
	s := reference.Set{}
	for p := range reference.Draw(-1, -1, ".O.", "..O", "OOO") {
		s[reference.Point{X: p.X * dx, Y: p.Y * dy}] = true
	}
	return s
}

// Moved returns s moved by (dx,dy).
func Moved(s reference.Set, dx, dy int64) reference.Set {
	moved := make(reference.Set, len(s))
	for p := range s {
		moved[reference.Point{X: p.X + dx, Y: p.Y + dy}] = true
	}
	return moved
}

// Union returns the cells that are in any of sets.
func Union(sets ...reference.Set) reference.Set {
	all := reference.Set{}
	for _, s := range sets {
		maps.Copy(all, s)
	}
	return all
}
