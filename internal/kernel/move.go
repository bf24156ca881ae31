package kernel

import "math/bits"

// Move copies a field of bits from one vector to another, in every lane alike.
type Move struct {
	To, From       int    // vectors
	ToBit, FromBit int    // FromBit lands on ToBit, and the other bits keep their distance
	Mask           uint64 // the bits of To that are replaced
}

// Moves is a job for Kernel.Move. The zero value moves nothing.
type Moves struct {
	// Reversed turns each word of the source end for end, before its bits are counted.
	Reversed bool

	to, from       []uint64
	runs           []moveRun
	count          int // of the runs
	toEnd, fromEnd int // the vectors that are needed
}

// moveRun is some Moves that differ only in their vectors, which are evenly spaced.
// Places and steps are in words.
type moveRun struct {
	to, from, toStep, fromStep, count int
	right, left, mask                 uint64
}

// Reset removes all moves.
func (job *Moves) Reset() { *job = Moves{Reversed: job.Reversed, runs: job.runs[:0]} }

// Add appends m, for k's vectors.
func (job *Moves) Add(k Kernel, m Move) { job.AddRows(k, m, 1, 0, 0) }

// AddRows appends m that many times, each so many vectors after the last.
func (job *Moves) AddRows(k Kernel, m Move, rows, toStep, fromStep int) {
	if min(m.To, m.From, rows-1, toStep, fromStep) < 0 { // the assembly checks no bounds
		panic("kernel: a move lies outside its vectors")
	}
	job.toEnd = max(job.toEnd, m.To+(rows-1)*toStep+1)
	job.fromEnd = max(job.fromEnd, m.From+(rows-1)*fromStep+1)
	lanes := k.Lanes()
	next := moveRun{
		to: m.To * lanes, from: m.From * lanes, toStep: toStep * lanes, fromStep: fromStep * lanes, count: rows,
		right: uint64(max(m.FromBit-m.ToBit, 0)), left: uint64(max(m.ToBit-m.FromBit, 0)), mask: m.Mask,
	}
	if job.count == 0 || !job.runs[job.count-1].extend(next) {
		job.runs = append(job.runs, next)
		job.count++
	}
}

// extend adds a single move to r, and reports whether it could.
func (r *moveRun) extend(next moveRun) bool {
	if next.count != 1 || next.right != r.right || next.left != r.left || next.mask != r.mask {
		return false
	}
	if r.count == 1 {
		r.toStep = next.to - r.to
		r.fromStep = next.from - r.from
	}
	if next.to != r.to+r.count*r.toStep || next.from != r.from+r.count*r.fromStep {
		return false
	}
	r.count++
	return true
}

// Move does the job's moves in order. to and from may be the same.
func (k Kernel) Move(job *Moves, to, from []uint64) {
	if job.count == 0 {
		return
	}
	_, _ = to[job.toEnd*k.Lanes()-1], from[job.fromEnd*k.Lanes()-1]
	job.to, job.from = to, from
	if job.Reversed {
		k.moveReversed(job)
	} else {
		k.moveBits(job)
	}
}

func moveBitsGeneric(job *Moves) {
	for _, r := range job.runs {
		for i := range r.count {
			word, to := job.from[r.from+i*r.fromStep], &job.to[r.to+i*r.toStep]
			if job.Reversed {
				word = bits.Reverse64(word)
			}
			*to ^= (*to ^ word>>(r.right&63)<<(r.left&63)) & r.mask
		}
	}
}

func moveReversedGeneric(job *Moves) { moveBitsGeneric(job) }

// Zip is a job for Kernel.Zip: Deinterleave for many rows of two vectors, in place.
type Zip struct {
	Cells []uint64
	Rows  int // at least 1
}

// Zip does a Zip job.
func (k Kernel) Zip(job *Zip) {
	_ = job.Cells[2*job.Rows*k.Lanes()-1]
	k.zip(job)
}

func zipGeneric(job *Zip) {
	for y := range job.Rows {
		row := (*[2]uint64)(job.Cells[2*y:])
		low, high := swap(row[0], row[1], 32, 1<<32-1)
		row[0], row[1] = shuffle(low), shuffle(high)
	}
}

// shuffle deals the low half of a word to its even bits, and the high half to the odd.
func shuffle(word uint64) uint64 {
	word = exchange(word, 16, 0x00000000ffff0000)
	word = exchange(word, 8, 0x0000ff000000ff00)
	word = exchange(word, 4, 0x00f000f000f000f0)
	word = exchange(word, 2, 0x0c0c0c0c0c0c0c0c)
	return exchange(word, 1, 0x2222222222222222)
}

// Revert gives the cells under the mask of a job's one row their Old values.
func (k Kernel) Revert(job *Masked) {
	last := job.Columns*k.Lanes() - 1
	_, _, _ = job.Cells[last], job.Mask[last], job.Old[last]
	k.revert(job)
}

func revertGeneric(job *Masked) {
	for i, mask := range job.Mask[:job.Columns] {
		job.Cells[i] ^= (job.Cells[i] ^ job.Old[i]) & mask
	}
}
