package kernel

import "slices"

// agreesWithGeneric steps one fixed tile with k and with plain Go, in case the
// CPU, or whatever imitates it, does not do what it claims.
func (k Kernel) agreesWithGeneric() bool {
	const rows, columns = 8, 4
	lanes := k.Lanes()
	start := make([]uint64, (rows+2)*columns*lanes)
	word := uint64(1)
	for i := range start {
		word = word*6364136223846793005 + 1442695040888963407
		start[i] = word ^ word>>32
	}
	step := func(k Kernel, cells []uint64) []uint64 {
		k.Step(&Tile{Cells: cells, Rows: rows, Columns: columns})
		return cells
	}
	got := step(k, slices.Clone(start))
	for lane := range lanes {
		if !slices.Equal(oneLane(got, lane, lanes), step(Generic, oneLane(start, lane, lanes))) {
			return false
		}
	}
	return true
}

func oneLane(vectors []uint64, lane, lanes int) []uint64 {
	words := make([]uint64, len(vectors)/lanes)
	for i := range words {
		words[i] = vectors[i*lanes+lane]
	}
	return words
}
