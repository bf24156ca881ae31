package kernel

import (
	"math/bits"
	"slices"

	"github.com/klauspost/cpuid/v2"

	"github.com/life-torus/life-torus/internal/kernel/routine"
)

// Tile is a job for Step: one generation of an array of vectors, in place. A
// cell's neighbours are the same bit of the vectors around its own. Each result
// replaces the top-left of its nine inputs, so the cells drift up and left:
//
//	a b c
//	d e f   ->   the next generation of e is stored at a
//	g h i
//
// The two columns after the last are the first two, with each word shifted right:
// bit b+1 of a row continues where bit b ends.
type Tile struct {
	Cells   []uint64 // Rows+2 rows of Columns vectors; the last two rows are only read
	Rows    int      // even, and at least 2
	Columns int      // likewise
	Program *Program // nil for Life
	Ahead   uintptr  // 2*Rows vectors from here are prefetched; any address is safe

	circuit routine.LifeCircuit
	//nolint:unused // by the assembly
	ghosts [(10 + 1) * 4]uint64 // where AVX2 keeps those two columns' sums, aligned
}

var lifeCircuit = fastestLifeCircuit()

// fastestLifeCircuit is the shortest, except on Zen 5. That core has four vector pipes, but
// cannot keep them busy with gates of three inputs while it also stores their results.
func fastestLifeCircuit() routine.LifeCircuit {
	const zen5 = 0x1a
	if cpuid.CPU.VendorID == cpuid.AMD && cpuid.CPU.Family >= zen5 {
		return routine.FewerTernaries
	}
	return routine.Shortest
}

// Step does a Tile job.
func (k Kernel) Step(job *Tile) {
	_ = job.Cells[(job.Rows+2)*job.Columns*k.Lanes()-1] // the assembly checks no bounds
	if p := job.Program; p == nil {
		job.circuit = lifeCircuit
		k.tileLife(job)
	} else if !run(k, p, tileJob, job) {
		k.interpretTile(p, job)
	}
}

func tileLifeGeneric(job *Tile) {
	n := job.Columns
	for y := 0; y < job.Rows; y += 2 {
		rows := job.Cells[y*n:]
		r0, r1, r2, r3 := rows[:n], rows[n:][:n], rows[2*n:][:n], rows[3*n:][:n]
		var ghosts [2][4]uint64
		for x := range ghosts {
			ghosts[x] = [4]uint64{r0[x] >> 1, r1[x] >> 1, r2[x] >> 1, r3[x] >> 1}
		}
		upperA, lowerA := addPairs(r0[0], r1[0], r2[0], r3[0])
		upperB, lowerB := addPairs(r0[1], r1[1], r2[1], r3[1])
		for x := 3; x < n; x += 2 {
			upperC, lowerC := addPairs(r0[x-1], r1[x-1], r2[x-1], r3[x-1])
			upperD, lowerD := addPairs(r0[x], r1[x], r2[x], r3[x])
			r0[x-3], r0[x-2] = lifePair(upperA, upperB, upperC, upperD, r1[x-2], r1[x-1])
			r1[x-3], r1[x-2] = lifePair(lowerA, lowerB, lowerC, lowerD, r2[x-2], r2[x-1])
			upperA, upperB, lowerA, lowerB = upperC, upperD, lowerC, lowerD
		}
		c, d := &ghosts[0], &ghosts[1]
		upperC, lowerC := addPairs(c[0], c[1], c[2], c[3])
		upperD, lowerD := addPairs(d[0], d[1], d[2], d[3])
		r0[n-2], r0[n-1] = lifePair(upperA, upperB, upperC, upperD, r1[n-1], c[1])
		r1[n-2], r1[n-1] = lifePair(lowerA, lowerB, lowerC, lowerD, r2[n-1], c[2])
	}
}

// addPairs returns the sums of the first three and the last three.
func addPairs(v0, v1, v2, v3 uint64) (first, last sum) {
	differ, both := v1^v2, v1&v2
	return sum{differ ^ v0, both | differ&v0}, sum{differ ^ v3, both | differ&v3}
}

// interpretTile takes a few rows at a time, so that a sheet stays in the cache. As in
// the generated routine, the circuit lies on its side: the sheet's rows are the
// tile's vectors, one after another, and west is up.
func (k Kernel) interpretTile(p *Program, job *Tile) {
	const sheetWords = 256
	lanes := k.Lanes()
	words, padded := job.Columns*lanes, (job.Columns+2)*lanes
	most := max(1, sheetWords/padded)
	for top := 0; top < job.Rows; top += most {
		rows := min(most, job.Rows-top)
		s := k.newSheet(p.sidewaysPlan(), rows*(job.Columns+2), lanes)
		for y := range rows {
			for down, to := range [][]uint64{s.west, s.cell, s.east} {
				from, to := job.Cells[(top+y+down)*words:][:words], to[y*padded:][:padded]
				copy(to, from)
				for i, word := range from[:2*lanes] {
					to[words+i] = word >> 1
				}
			}
		}
		next := s.step()
		for y := range rows {
			copy(job.Cells[(top+y)*words:][:words], next[y*padded:])
		}
		s.release()
	}
}

// Splice is a job for Kernel.Splice: To = To&Keep | From<<Shift, for each word of
// a rectangle of vectors. It goes from the last column of a row to the first.
type Splice struct {
	To, From      []uint64
	Rows, Columns int
	Stride        int // vectors from one row to the next
	Keep          uint64
	Shift         int // 0 to 64
}

// Splice does a Splice job.
func (k Kernel) Splice(job *Splice) {
	if job.Rows < 1 || job.Columns < 1 {
		return
	}
	last := ((job.Rows-1)*job.Stride+job.Columns)*k.Lanes() - 1
	_, _ = job.To[last], job.From[last]
	k.splice(job)
}

func spliceGeneric(job *Splice) {
	for y := range job.Rows {
		to, from := job.To[y*job.Stride:][:job.Columns], job.From[y*job.Stride:][:job.Columns]
		for x, word := range slices.Backward(from) {
			to[x] = to[x]&job.Keep | word<<job.Shift
		}
	}
}

// Count is a job for Kernel.Count: the live cells in each lane of a rectangle of vectors.
type Count struct {
	Cells         []uint64
	Rows, Columns int
	Stride        int // vectors from one row to the next
	Mask          uint64
	Lanes         [MaxLanes]int64 // the result
}

// Count does a Count job.
func (k Kernel) Count(job *Count) {
	// The assembly adds up each byte of a row in a byte.
	const mostColumns = 255 / 8
	clear(job.Lanes[:])
	for first := 0; first < job.Columns && job.Rows > 0; first += mostColumns {
		part := *job
		part.Cells = job.Cells[first*k.Lanes():]
		part.Columns = min(mostColumns, job.Columns-first)
		_ = part.Cells[((part.Rows-1)*part.Stride+part.Columns)*k.Lanes()-1]
		k.count(&part)
		for lane, n := range part.Lanes[:k.Lanes()] {
			job.Lanes[lane] += n
		}
	}
}

func countGeneric(job *Count) {
	n := 0
	for y := range job.Rows {
		for _, word := range job.Cells[y*job.Stride:][:job.Columns] {
			n += bits.OnesCount64(word & job.Mask)
		}
	}
	job.Lanes[0] = int64(n)
}
