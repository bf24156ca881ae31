package kernel

// MaxWeaveWords is the most words in a row that a Weave converts.
const MaxWeaveWords = 32

// Weave is the job for Interleave and Deinterleave, which convert a row of K
// words in each lane between two orders:
//
//	Plain: cell x is bit x%64 of vector x/64
//	Woven: cell x is bit x/K of vector x%K
//
// Seen as 64 runs of K cells, one is the other's transpose. K is at most 32, so
// the two halves of 32 words can transpose 32 runs each.
type Weave struct {
	Plain [(MaxWeaveWords + 1) * MaxLanes]uint64
	Woven [MaxWeaveWords * MaxLanes]uint64

	// Run i starts at this bit of the vector this many bytes into Plain, and run
	// i+32 starts half bytes later.
	runs [32]struct{ offset, bit, rest int }
	half int
	size int // the words in K vectors
}

// NewWeave returns a job for rows of that many words, which must be even.
func (k Kernel) NewWeave(words int) *Weave {
	width := 8 * k.Lanes()
	job := &Weave{half: words / 2 * width, size: words * k.Lanes()}
	for i := range job.runs {
		run := &job.runs[i]
		run.offset, run.bit, run.rest = i*words/64*width, i*words%64, 64-i*words%64
	}
	return job
}

// Interleave fills Woven from Plain.
func (k Kernel) Interleave(job *Weave) {
	k.cutRuns(job) // cells after a run's K end up in vectors after the first K
	k.transposeRuns(job)
}

// Deinterleave fills Plain from Woven, which it spoils.
func (k Kernel) Deinterleave(job *Weave) {
	clear(job.Woven[job.size : 32*k.Lanes()])
	clear(job.Plain[:job.size])
	k.transposeRuns(job)
	k.joinRuns(job)
}

func cutRunsGeneric(job *Weave) {
	for i, run := range &job.runs {
		low, high := job.Plain[run.offset/8:][:2], job.Plain[(run.offset+job.half)/8:][:2]
		job.Woven[i] = (low[0]>>run.bit|low[1]<<run.rest)&(1<<32-1) | (high[0]>>run.bit|high[1]<<run.rest)<<32
	}
}

func joinRunsGeneric(job *Weave) {
	for i, run := range &job.runs {
		for half, cells := range [2]uint64{job.Woven[i] & (1<<32 - 1), job.Woven[i] >> 32} {
			plain := job.Plain[(run.offset+half*job.half)/8:][:2]
			plain[0] |= cells << run.bit
			plain[1] |= cells >> run.rest
		}
	}
}

// transposeRunsGeneric transposes two 32x32 matrices of bits, in the low and high halves of
// the words, by swapping ever smaller squares across the diagonal.
func transposeRunsGeneric(job *Weave) {
	m := &job.Woven
	for i := range 8 {
		a, b, c, d := m[i], m[i+8], m[i+16], m[i+24]
		a, c = swap(a, c, 16, 0x0000ffff0000ffff)
		b, d = swap(b, d, 16, 0x0000ffff0000ffff)
		m[i], m[i+8] = swap(a, b, 8, 0x00ff00ff00ff00ff)
		m[i+16], m[i+24] = swap(c, d, 8, 0x00ff00ff00ff00ff)
	}
	for i := range 4 {
		transposeBytes((*[8]uint64)(m[8*i:]))
	}
}

// transposeBytes transposes the 8x8 matrix of bits that is in the same byte of each word.
func transposeBytes(v *[8]uint64) {
	a, e := swap(v[0], v[4], 4, 0x0f0f0f0f0f0f0f0f)
	b, f := swap(v[1], v[5], 4, 0x0f0f0f0f0f0f0f0f)
	c, g := swap(v[2], v[6], 4, 0x0f0f0f0f0f0f0f0f)
	d, h := swap(v[3], v[7], 4, 0x0f0f0f0f0f0f0f0f)
	a, c = swap(a, c, 2, 0x3333333333333333)
	b, d = swap(b, d, 2, 0x3333333333333333)
	e, g = swap(e, g, 2, 0x3333333333333333)
	f, h = swap(f, h, 2, 0x3333333333333333)
	v[0], v[1] = swap(a, b, 1, 0x5555555555555555)
	v[2], v[3] = swap(c, d, 1, 0x5555555555555555)
	v[4], v[5] = swap(e, f, 1, 0x5555555555555555)
	v[6], v[7] = swap(g, h, 1, 0x5555555555555555)
}

// swap exchanges b's bits under mask with a's bits that lie distance above those.
func swap(a, b uint64, distance uint, mask uint64) (uint64, uint64) {
	differ := (a>>distance ^ b) & mask
	return a ^ differ<<distance, b ^ differ
}

// exchange is swap within one word.
func exchange(word uint64, distance uint, mask uint64) uint64 {
	differ := (word>>distance ^ word) & mask
	return word ^ differ ^ differ<<distance
}
