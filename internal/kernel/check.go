package kernel

import (
	"math/rand/v2"
	"slices"
)

// agreesWithGeneric steps one fixed tile with k and with plain Go, in case the
// CPU, or whatever imitates it, does not do what it claims.
func (k Kernel) agreesWithGeneric() bool {
	const rows, columns = 8, 4
	lanes := k.Lanes()
	start := noise((rows + 2) * columns * lanes)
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

// noise returns random words, always the same.
func noise(n int) []uint64 {
	random := rand.NewPCG(1, 1)
	words := make([]uint64, n)
	for i := range words {
		words[i] = random.Uint64()
	}
	return words
}

// sample returns the results of a fixed job, whose thousands of random cells hold
// each neighbourhood many times over.
func (k Kernel) sample(p *Program, kind jobKind) []uint64 {
	switch kind {
	case tileJob:
		const rows, columns = 64, 6
		job := Tile{Cells: noise((rows + 2) * columns * k.Lanes()), Rows: rows, Columns: columns, Program: p}
		k.Step(&job)
		return job.Cells
	case stripJob:
		return k.sampleStrip(p, new([MaxLanes]uint64))
	case packedStripJob:
		return k.sampleStrip(p, nil)
	case visitsJob:
		return slices.Concat(k.sampleVisits(p, 1), k.sampleVisits(p, 2))
	default:
		return slices.Concat(k.sampleLeaves(p, 1), k.sampleLeaves(p, 2))
	}
}

func (k Kernel) sampleStrip(p *Program, hash *[MaxLanes]uint64) []uint64 {
	const rows = 128
	words := (rows + 3) * k.Lanes()
	cells := noise(3 * words)
	job := Strip{
		Left: cells, Cells: cells[words:], Right: cells[2*words:], To: make([]uint64, words),
		Rows: rows, Program: p, Hash: hash,
	}
	for lane := range MaxLanes {
		job.LeftEdge[lane], job.Edge[lane], job.Keep[lane] = 63, 63, ^uint64(0)
		job.First[lane], job.Last[lane] = 1, 1<<63
	}
	k.StepStrip(&job)
	if hash == nil {
		return job.To
	}
	return append(job.To, hash[:]...)
}

func (k Kernel) sampleVisits(p *Program, generations int) (results []uint64) {
	const visits, room = visitLanes, visitLanes + VisitSlack
	job := Visits{
		From: make([]Square, 4*visits), To: make([]Square, visits), List: make([]Visit, visits, room),
		North: make([]Sides, room), South: make([]Sides, room),
		Generations: generations, Program: p, Scratch: make([]uint64, VisitScratch),
	}
	for i, word := range noise(len(job.From) * SquareSide) {
		job.From[i/SquareSide].SetRow(i%SquareSide, uint32(word))
	}
	for i := range uint32(visits) {
		job.List[i] = Visit{From: [4]uint32{4 * i, 4*i + 1, 4*i + 2, 4*i + 3}, To: i}
	}
	k.Visit(&job)
	for _, square := range job.To {
		for _, row := range square {
			results = append(results, uint64(row))
		}
	}
	return results
}

func (k Kernel) sampleLeaves(p *Program, generations int) (results []uint64) {
	const jobs, wordsIn = 4, 16 * MaxLanes
	job := Leaves{Count: MaxLanes, Generations: generations, Program: p}
	for words := range slices.Chunk(noise(jobs*wordsIn), wordsIn) {
		for i, word := range words {
			job.In[i%4][i/4%4][i/16] = word
		}
		k.StepLeaves(&job)
		for i := range job.Out {
			results = append(results, job.Out[i][:]...)
		}
	}
	return results
}
