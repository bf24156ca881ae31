package kernel

import "math/bits"

// Draw is a job for Kernel.Draw: a rectangle of vectors whose bits are each set
// with the same probability, a binary fraction.
//
// Each lane of a row has its own generator: Doty-Humphrey's SFC64 without its counter,
// which only guards against short cycles, and a row is far too short to meet one.
// Each word in turn starts empty, and is inverted before each run of equal digits. A digit
// then makes it word&output, which halves the probability of a bit.
type Draw struct {
	Mask          []uint64
	Seeds         []uint64 // for each row, three vectors: the generators' a, b and c
	Runs          []int    // the lengths of the runs of equal digits, from the least; each at least 1
	Invert        uint64   // all ones if the last run is of ones, and else 0
	Rows, Columns int      // at least 1; the rows are even
	Count         int      // of the runs; at least 1
}

// Draw does a Draw job.
func (k Kernel) Draw(job *Draw) {
	lanes := k.Lanes() // the assembly checks no bounds
	_ = job.Mask[job.Rows*job.Columns*lanes-1]
	_ = job.Seeds[job.Rows*3*lanes-1]
	_ = job.Runs[job.Count-1]
	k.draw(job)
}

func drawGeneric(job *Draw) {
	for y := range job.Rows {
		a, b, c := job.Seeds[3*y], job.Seeds[3*y+1], job.Seeds[3*y+2]
		for x := range job.Columns {
			var word uint64
			for _, digits := range job.Runs[:job.Count] {
				word = ^word
				for range digits {
					output := a + b
					a, b, c = b^b>>11, c+c<<3, bits.RotateLeft64(c, 24)+output
					word &= output
				}
			}
			job.Mask[y*job.Columns+x] = word ^ job.Invert
		}
	}
}

// Masked is a job that changes the cells under a mask, in rows laid out as a Tile's.
type Masked struct {
	Cells, Mask   []uint64
	Old           []uint64 // for Restore
	Rows, Columns int      // at least 1; the columns are even
}

// Flip flips the cells under the mask.
func (k Kernel) Flip(job *Masked) {
	last := job.Rows*job.Columns*k.Lanes() - 1
	_, _ = job.Cells[last], job.Mask[last]
	k.flip(job)
}

func flipGeneric(job *Masked) {
	for i, mask := range job.Mask[:job.Rows*job.Columns] {
		job.Cells[i] ^= mask
	}
}

// Restore undoes a Step for the cells under the mask. Old is a copy of the rows
// as they were, from the second on; so each cell comes from one column to its right.
func (k Kernel) Restore(job *Masked) {
	last := job.Rows*job.Columns*k.Lanes() - 1
	_, _, _ = job.Cells[last], job.Mask[last], job.Old[last]
	k.restore(job)
}

func restoreGeneric(job *Masked) {
	n := job.Columns
	for y := range job.Rows {
		cells, mask, old := job.Cells[y*n:][:n], job.Mask[y*n:][:n], job.Old[y*n:][:n]
		for x := range n - 1 {
			cells[x] ^= (cells[x] ^ old[x+1]) & mask[x]
		}
		cells[n-1] ^= (cells[n-1] ^ old[0]>>1) & mask[n-1]
	}
}

// Births replaces Old, which is as for Restore, with the cells that a Step has brought
// to life. It takes no mask.
func (k Kernel) Births(job *Masked) {
	last := job.Rows*job.Columns*k.Lanes() - 1
	_, _ = job.Cells[last], job.Old[last]
	k.births(job)
}

func birthsGeneric(job *Masked) {
	n := job.Columns
	for y := range job.Rows {
		cells, old := job.Cells[y*n:][:n], job.Old[y*n:][:n]
		last := old[0] >> 1
		for x := range n - 1 {
			old[x] = cells[x] &^ old[x+1]
		}
		old[n-1] = cells[n-1] &^ last
	}
}
