package chance

import (
	"math/bits"

	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// Sampler makes an Event's masks. Each goroutine needs its own.
type Sampler struct {
	event  *Event
	kernel kernel.Kernel
	job    kernel.Draw
	keys   []uint64
}

// NewSampler returns a sampler for up to that many rows of k's vectors at a time.
func NewSampler(e *Event, k kernel.Kernel, rows int) *Sampler {
	lanes := k.Lanes()
	s := &Sampler{event: e, kernel: k, keys: make([]uint64, rows*lanes)}
	s.job = kernel.Draw{
		Mask:    memory.Words(rows * e.words * lanes),
		Seeds:   memory.Words(rows * seedWords * lanes),
		Digits:  memory.Words(len(e.digits) * lanes),
		Columns: e.words,
		Count:   len(e.digits),
	}
	for i := range s.job.Digits {
		if e.digits[i/lanes] {
			s.job.Digits[i] = ^uint64(0)
		}
	}
	return s
}

// A key starts a SplitMix64 sequence. The key itself decides the number of hits,
// the first three outputs seed the digits' generator, and each later one is a hit.
const seedWords = 3

// Masks returns rows of vectors, valid until the next call, for the step that leaves
// a generation. places has an entry for each lane of each row: a row of the board
// times the number of segments, plus a segment.
func (s *Sampler) Masks(generation int64, places []uint64) []uint64 {
	e, lanes := s.event, s.kernel.Lanes()
	mask := s.job.Mask[:len(places)*e.words]
	if e.certain {
		for i := range mask {
			mask[i] = ^uint64(0)
		}
		return mask
	}
	keys := s.keys[:len(places)]
	generationKey := soup.Mix(e.key + uint64(generation)*soup.Golden)
	for i, place := range places {
		keys[i] = soup.Mix(generationKey + place*soup.Golden)
	}
	if len(e.digits) > 0 {
		s.drawDigits(keys)
	} else {
		clear(mask)
	}
	if e.tails[0] > 0 {
		for row := range len(keys) / lanes {
			e.addHits(mask[row*e.words*lanes:], keys[row*lanes:][:lanes])
		}
	}
	return mask
}

func (s *Sampler) drawDigits(keys []uint64) {
	lanes := s.kernel.Lanes()
	s.job.Rows = len(keys) / lanes
	for row := range s.job.Rows {
		seeds := s.job.Seeds[row*seedWords*lanes:][:seedWords*lanes]
		for lane, state := range keys[row*lanes:][:lanes] {
			for i := lane; i < len(seeds); i += lanes {
				state += soup.Golden
				seeds[i] = soup.Mix(state)
			}
		}
	}
	s.kernel.Draw(&s.job)
}

// addHits adds to a row of vectors the hits of each lane's key.
func (e *Event) addHits(row, keys []uint64) {
	words, lanes := uint64(e.words), uint64(len(keys))
	for lane, key := range keys {
		state := key + seedWords*soup.Golden%(1<<64)
		for _, tail := range e.tails {
			if key >= tail {
				break
			}
			state += soup.Golden
			hit := soup.Mix(state)
			word, _ := bits.Mul64(hit, words)
			row[word*lanes+uint64(lane)] |= 1 << (hit % 64)
		}
	}
}
