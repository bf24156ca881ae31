package chance

import (
	"math/bits"

	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// Sampler makes an Event's masks. Each goroutine needs its own.
type Sampler struct {
	event         *Event
	kernel        kernel.Kernel
	job           kernel.Draw
	streams, live []stream
}

// stream is one lane of a row. Its key seeds the digits' generator, decides the number
// of hits, and starts the multiplicative congruential generator that places them.
type stream struct {
	key   uint64
	start uint64 // of its mask, in words
}

// NewSampler returns a sampler for up to that many rows of k's vectors at a time.
// Rows come in even numbers.
func NewSampler(e *Event, k kernel.Kernel, rows int) *Sampler {
	lanes := k.Lanes()
	s := &Sampler{event: e, kernel: k, streams: make([]stream, rows*lanes), live: make([]stream, rows*lanes)}
	s.job = kernel.Draw{
		Mask:    memory.Words(rows * e.words * lanes),
		Seeds:   memory.Words(rows * seedWords * lanes),
		Columns: e.words,
	}
	for i, digit := range e.digits {
		if i == 0 || digit != e.digits[i-1] {
			s.job.Runs = append(s.job.Runs, 0)
			s.job.Count++
		}
		s.job.Runs[s.job.Count-1]++
	}
	if n := len(e.digits); n > 0 && e.digits[n-1] {
		s.job.Invert = ^uint64(0)
	}
	for i := range s.streams {
		s.streams[i].start = uint64(i/lanes*e.words*lanes + i%lanes)
	}
	return s
}

// Masks returns rows of vectors, valid until the next call, for the step that leaves
// a generation. places has an entry for each lane of each row: a row of the board
// times the number of segments, plus a segment.
func (s *Sampler) Masks(generation int64, places []uint64) []uint64 {
	streams := s.keyStreams(generation, places)
	mask := s.drawDigits(streams)
	s.flipHits(mask, streams)
	return mask
}

// Flip flips the bits of cells that Masks would set. For a rare event that is quicker.
func (s *Sampler) Flip(cells []uint64, generation int64, places []uint64) {
	streams := s.keyStreams(generation, places)
	if s.event.full || len(s.event.digits) > 0 {
		mask := s.drawDigits(streams)
		s.kernel.Flip(&kernel.Masked{Cells: cells, Mask: mask, Rows: s.job.Rows, Columns: s.job.Columns})
	}
	s.flipHits(cells, streams)
}

func (s *Sampler) keyStreams(generation int64, places []uint64) []stream {
	streams := s.streams[:len(places)]
	generationKey := soup.Mix(s.event.key + uint64(generation)*soup.Golden)
	for i, place := range places {
		streams[i].key = soup.Mix(generationKey + place*soup.Golden)
	}
	return streams
}

func (s *Sampler) drawDigits(streams []stream) []uint64 {
	mask := s.job.Mask[:len(streams)*s.event.words]
	s.job.Rows = len(streams) / s.kernel.Lanes()
	switch {
	case s.event.full:
		for i := range mask {
			mask[i] = ^uint64(0)
		}
	case len(s.event.digits) == 0:
		clear(mask)
	default:
		makeSeeds(s.job.Seeds, streams, s.kernel.Lanes())
		s.kernel.Draw(&s.job)
	}
	return mask
}

// seedWords is the state of the digits' generator.
const seedWords = 3

func makeSeeds(seeds []uint64, streams []stream, lanes int) {
	for i, s := range streams {
		lane := i & (lanes - 1)
		a := seedWords*(i-lane) + lane
		seeds[a] = s.key
		seeds[a+lanes] = soup.Mix(s.key + soup.Golden)
		seeds[a+2*lanes] = soup.Mix(s.key - soup.Golden)
	}
}

// hitMultiplier is among Steele and Vigna's best for a multiplicative congruential generator.
const hitMultiplier = 0xf1357aea2e62a9c5

// flipHits makes the first hit of every stream that has one, then the second, and so on.
// A loop over each stream's own hits would end in a mispredicted branch.
func (s *Sampler) flipHits(words []uint64, streams []stream) {
	cells, lanes := uint64(64*s.event.words), uint64(s.kernel.Lanes())
	multiplier := uint64(1)
	for _, tail := range s.event.tails {
		streams = sift(s.live, streams, tail)
		if len(streams) == 0 {
			return
		}
		multiplier *= hitMultiplier
		flipOneHit(words, streams, multiplier, cells, lanes)
	}
}

// sift copies the streams whose keys are below tail, without a branch.
//
//go:noinline // on its own it keeps everything in registers
func sift(to, from []stream, tail uint64) []stream {
	var kept uint64
	for _, s := range from {
		to[kept] = s
		_, below := bits.Sub64(s.key, tail, 0)
		kept += below
	}
	return to[:kept]
}

//go:noinline // likewise
func flipOneHit(words []uint64, streams []stream, multiplier, cells, lanes uint64) {
	for _, s := range streams {
		fraction := s.key * multiplier >> 11 // of 53 bits, so that the product fits
		hit := fraction * cells >> 53
		words[s.start+hit/64*lanes] ^= 1 << (hit % 64)
	}
}
