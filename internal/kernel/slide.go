package kernel

import (
	"encoding/binary"
	"math/bits"

	"github.com/life-torus/life-torus/internal/sys/memory"
)

// The sizes of a Slide.
const (
	// maxSlideWords is the most words in a row of its window.
	maxSlideWords = 48
	// SumsPitch is the words from one phase of Sums to the next.
	SumsPitch = maxSlideWords + MaxLanes
	// GroupPairs is the number of pairs in a Group.
	GroupPairs = 7
)

// Slide is the job that steps rows under a long-range rule. It slides the neighbourhood
// down a window of cells, and keeps the number of live ones in it for each column.
//
// A count is a field of 8, 16 or 32 bits, whose top bit stays 0. Shifting a word of cells
// by k and keeping the lowest bit of each field gives phase k of those cells. So a row of
// counts is as many phases as a field has bits, and no cell ever leaves its lane. With 8:
//
//	phase 0   the counts of columns   0  8 16 24 32 40 48 56 | 64 72 ...
//	phase 1                           1  9 17 25 33 41 49 57 | 65 73 ...
//
// For each row the job writes to To which cells the rule favours, if it Decides, and then
// moves the neighbourhood down. What is counted is either a square or has Edges.
type Slide struct {
	Bits int // in a field

	// Window has the cells that count. It starts at the top row of the first neighbourhood,
	// at a whole word that lies to the left of it. The first middle cell is in word Middle.
	Window        []uint64
	Pitch, Middle int
	Rows          int
	Words         int // in a row of results: whole vectors

	// Counts has all the phases of the first vector, then all of the second, and so on.
	Counts  []uint64
	Limits  []Limits
	Decides int // 0 or 1
	To      []uint64
	ToPitch int
	// Ahead is cells that will be needed soon. Those that lie as To's do are prefetched.
	Ahead []uint64

	// For a square. Sums has the live cells in each column of it: a row for each phase, and
	// with fields of over 8 bits one more, for the total of the phases. Starts are the
	// offsets in Sums, in bytes, of the terms of phase 0 of Counts. Each later phase is the
	// one before, with the first of its Steps added and the second taken away.
	Sums     []uint64
	SumWords int // in a row of Window: whole vectors
	Entering int // the word of Window where the row below the square starts
	Starts   []int
	Steps    [32][2]int

	// For any other shape.
	Edges []Group
}

// Limits is a span of counts for birth and one for survival: first the least count of
// each, and then the least beyond it. Make each with Limit.
type Limits struct{ Birth, Survival [2]uint64 }

// Limit returns what sets a field's top bit when it is added to count or more.
func Limit(count, fieldBits int) uint64 {
	return (1<<(fieldBits-1) - uint64(count)) * lowest(fieldBits)
}

// Group is cells that enter a neighbourhood as it moves down, and as many that leave it.
type Group struct{ Entering, Leaving [GroupPairs]Tap }

// Tap is a cell of Slide.Window: a Bit of a Word. Rest is 64 less Bit.
type Tap struct{ Word, Bit, Rest int }

// Slide does the job, which it does not change, but for what its slices hold.
func (k Kernel) Slide(job *Slide) {
	routines := [...]func(Kernel, *Slide){Kernel.slideSquare8, Kernel.slideSquare16, Kernel.slideSquare32}
	if job.Edges != nil {
		routines = [...]func(Kernel, *Slide){Kernel.slideEdges8, Kernel.slideEdges16, Kernel.slideEdges32}
	}
	routines[job.Bits/16](k, job)
}

// lowest returns the lowest bit of each field.
func lowest(fieldBits int) uint64 { return ^uint64(0) / (1<<fieldBits - 1) }

func slideSquare8Generic(job *Slide)  { job.slideSquare() }
func slideSquare16Generic(job *Slide) { job.slideSquare() }
func slideSquare32Generic(job *Slide) { job.slideSquare() }
func slideEdges8Generic(job *Slide)   { job.slideEdges() }
func slideEdges16Generic(job *Slide)  { job.slideEdges() }
func slideEdges32Generic(job *Slide)  { job.slideEdges() }

func (job *Slide) slideSquare() {
	ones := lowest(job.Bits)
	for y := range job.Rows {
		if job.Decides != 0 {
			job.sumAcross()
			job.decide(y)
		}
		top := job.Window[y*job.Pitch:]
		for x, leaving := range top[:job.SumWords] {
			entering := top[job.Entering+x]
			var total uint64
			for phase := range job.Bits {
				sum := &job.Sums[phase*SumsPitch+x]
				*sum += entering&ones - leaving&ones
				total += *sum
				entering >>= 1
				leaving >>= 1
			}
			job.Sums[job.Bits*SumsPitch+x] = total
		}
	}
}

// sumAcross needs words whose lowest byte comes first, as on all supported machines.
func (job *Slide) sumAcross() {
	for x := range job.Words {
		sums, counts := memory.Bytes(job.Sums[x:]), job.Counts[x*job.Bits:][:job.Bits]
		at := func(offset int) uint64 { return binary.LittleEndian.Uint64(sums[offset:]) }
		var count uint64
		for _, offset := range job.Starts {
			count += at(offset)
		}
		counts[0] = count
		for phase := 1; phase < len(counts); phase++ {
			count += at(job.Steps[phase][0]) - at(job.Steps[phase][1])
			counts[phase] = count
		}
	}
}

func (job *Slide) slideEdges() {
	ones := lowest(job.Bits)
	for y := range job.Rows {
		if job.Decides != 0 {
			job.decide(y)
		}
		for x := range job.Words {
			window, counts := job.Window[y*job.Pitch+x:], job.Counts[x*job.Bits:][:job.Bits]
			for i := range job.Edges {
				in, out := sumTaps(window, &job.Edges[i].Entering), sumTaps(window, &job.Edges[i].Leaving)
				for phase := range counts {
					digit := func(d int) uint64 { return in[d]>>(phase&63)&ones - out[d]>>(phase&63)&ones }
					counts[phase] += digit(0) + 2*digit(1) + 4*digit(2)
				}
			}
		}
	}
}

// sumTaps returns the binary digits of the number of live taps, for 64 columns.
func sumTaps(window []uint64, taps *[GroupPairs]Tap) (digits [3]uint64) {
	var ones, twos, fours uint64
	for _, tap := range taps {
		cells := window[tap.Word]>>uint(tap.Bit) | window[tap.Word+1]<<uint(tap.Rest)
		fours |= twos & ones & cells
		twos ^= ones & cells
		ones ^= cells
	}
	return [3]uint64{ones, twos, fours}
}

func (job *Slide) decide(y int) {
	tops := bits.RotateLeft64(lowest(job.Bits), -1)
	for x := range job.Words {
		var favoured uint64
		alive := job.Window[y*job.Pitch+job.Middle+x]
		for _, limits := range job.Limits {
			var born, survives uint64
			for _, count := range job.Counts[x*job.Bits:][:job.Bits] {
				born = born>>1 | ((count+limits.Birth[0])^(count+limits.Birth[1]))&tops
				survives = survives>>1 | ((count+limits.Survival[0])^(count+limits.Survival[1]))&tops
			}
			favoured |= alive&survives | born&^alive
		}
		job.To[y*job.ToPitch+x] = favoured
	}
}

// Decay is the job that finishes a Slide's work under a rule with more than two states.
// From and To each have layers that lie Pitch words apart: the cells in state 1, those in
// any state but 0, and then a plane for each bit of the state. The first layer of To starts
// as the Slide left it.
type Decay struct {
	From, To []uint64
	Pitch    int
	Words    int // to do in each layer: whole vectors
	// Last has a word for each plane: all ones if the last state has that bit, or else 0.
	Last []uint64
}

// Decay does the job.
func (k Kernel) Decay(job *Decay) { k.decay(job) }

func decayGeneric(job *Decay) {
	for x := range job.Words {
		from, to := job.From[x:], job.To[x:]
		ones, live, favoured := from[0], from[job.Pitch], to[0]
		var lasting uint64 // in any state but the last
		for i, bit := range job.Last {
			lasting |= from[(2+i)*job.Pitch] ^ bit
		}
		born, survives := favoured&^live, favoured&ones
		to[0] = born | survives
		to[job.Pitch] = born | live&lasting
		carry := born | live&^survives
		for i := range job.Last {
			plane := from[(2+i)*job.Pitch]
			to[(2+i)*job.Pitch] = (plane ^ carry) & lasting
			carry &= plane
		}
	}
}
