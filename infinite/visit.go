package infinite

import (
	"context"
	"math/bits"
	"slices"

	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// batch is the most visits in one call of the kernel.
const batch = 256

// batchesPerLook is how many batches are visited between two looks at the context.
// Tests lower it.
var batchesPerLook = 32

// visitor is an owner's room for a batch.
//
// Most tiles changed in their last visit and will in this one, among neighbours
// that are awake. Which ones are the exceptions is anyone's guess, so the loops
// over a batch take no branch on it, and only set a bit for each.
type visitor struct {
	job    kernel.Visits
	byHand []uint32
	marks  []uint64 // for sort; all 0 otherwise
}

// group is how many visits have their exceptions in one word.
const group = 64

// newJob returns a job with room for that many visits.
func (e *Engine) newJob(visits, generations int) kernel.Visits {
	room := visits + kernel.VisitSlack
	return kernel.Visits{
		List:        make([]kernel.Visit, 0, room),
		North:       make([]kernel.Sides, room),
		South:       make([]kernel.Sides, room),
		Generations: generations,
		Program:     e.program,
		Scratch:     memory.Words(kernel.VisitScratch),
	}
}

// batchSize returns the size of the batches of an owner with that many awake tiles.
// Small batches share the work evenly, and large ones cost less.
func (e *Engine) batchSize(awake int) int {
	if len(e.owners) == 1 {
		return batch
	}
	return min(batch, (awake/256+1)*32)
}

// visitAll visits o's awake tiles of the coming layer, and then helps the other
// owners with theirs, until none is left or ctx is cancelled.
func (o *owner) visitAll(ctx context.Context) {
	e := o.e
	batches := 0
	for i := range e.owners {
		other := e.owners[(o.number+i)%len(e.owners)]
		if other != o && !other.needsHelp() {
			continue
		}
		for tiles := other.claim(); tiles != nil; tiles = other.claim() {
			o.visit(tiles, other)
			batches++
			if batches < batchesPerLook {
				continue
			}
			if ctx.Err() != nil {
				e.interrupted.Store(true)
				return
			}
			batches = 0
		}
	}
}

// needsHelp reports whether o has enough tiles left to repay their way to another core and back.
func (o *owner) needsHelp() bool {
	const roundTrips, part = 32, 4
	awake := len(o.awake[o.e.layer.other()])
	return awake-int(o.claimed.Load()) >= min(o.e.visitsIn(roundTrips), awake/part)
}

// claim returns the next batch of o's tiles for the caller to visit, or nil.
func (o *owner) claim() []uint32 {
	tiles := o.awake[o.e.layer.other()]
	if int(o.claimed.Load()) >= len(tiles) {
		return nil
	}
	size := o.e.batchSize(len(tiles))
	end := int(o.claimed.Add(int64(size)))
	if end-size >= len(tiles) {
		return nil
	}
	return tiles[end-size : min(end, len(tiles))]
}

// visit brings a batch of one owner's tiles up to date, and posts the neighbours
// that need waking. It leaves those that stay awake at the front of tiles, and 0s
// after them.
func (o *owner) visit(tiles []uint32, of *owner) {
	e, v := o.e, &o.visitor
	if cap(v.job.List) < len(tiles)+kernel.VisitSlack {
		v.job = e.newJob(min(batch, 2*len(tiles)), halo)
	}
	v.job.From, v.job.To = e.tiles, e.tiles
	listed := o.listVisits(tiles)
	e.kernel.Visit(&v.job)
	for first := 0; first < len(listed); first += group {
		part := listed[first:min(first+group, len(listed))]
		unheard := noteChanges(e.nodes, part, v.job.North[first:], v.job.South[first:])
		for ; unheard != 0; unheard &= unheard - 1 {
			o.postNeighbours(part[bits.TrailingZeros64(unheard)], of)
		}
	}
	for _, t := range v.byHand {
		o.visitByHand(t)
	}
	kept := len(listed) + copy(tiles[len(listed):], v.byHand)
	clear(tiles[kept:])
}

// listVisits sets the job's list, and returns the tiles in it. Of the others, it
// keeps those to be stepped by hand, and puts to sleep those that need no visit.
func (o *owner) listVisits(tiles []uint32) []uint32 {
	e, v := o.e, &o.visitor
	v.byHand = v.byHand[:0]
	list := v.job.List[:len(tiles)]
	// The last of the list fills each gap, so this goes backward.
	for first := (len(tiles) - 1) / group * group; first >= 0; first -= group {
		quiet := listGroup(list[first:], tiles[first:min(first+group, len(tiles))], e.nodes)
		for rest := e.unlisted(tiles[first:], quiet); rest != 0; rest &= rest - 1 {
			i := first + group - 1 - bits.TrailingZeros64(rest)
			n := &e.nodes[tiles[i]]
			if n.byHand() && (n.due || e.disturbed(n)) {
				n.due = false
				v.byHand = append(v.byHand, tiles[i])
			} else {
				e.putToSleep(tiles[i], e.clock)
			}
			last := len(tiles) - 1
			tiles[i] = tiles[last]
			list[i] = list[last]
			tiles = tiles[:last]
		}
	}
	v.job.List = list[:len(tiles)]
	return tiles
}

// unlisted returns those of a group's quiet tiles that are not for the kernel.
func (s *slab) unlisted(tiles []uint32, quiet uint64) (unlisted uint64) {
	for ; quiet != 0; quiet &= quiet - 1 {
		bit := bits.TrailingZeros64(quiet)
		n := &s.nodes[tiles[group-1-bit]]
		unlisted |= uint64(count(!s.disturbed(n))|count(n.byHand())) << (bit % group)
	}
	return unlisted
}

// listGroup lists a visit to each of tiles. It returns those that did not change in
// their last one, the first at the highest bit. To find out whether the others
// need theirs would cost more than the few visits that it saves.
//
// Inlined, its loop would run out of registers.
//
//go:noinline
func listGroup(list []kernel.Visit, tiles []uint32, nodes []node) (quiet uint64) {
	list = list[:len(tiles)]
	for i, t := range tiles {
		n, visit := &nodes[t], &list[i]
		quiet = 2*quiet + uint64(count(n.changed == 0))
		visit.From = n.links
		visit.To = t
	}
	return quiet << (group - len(tiles))
}

// noteChanges records what the kernel has changed in a group of tiles. It returns
// those that have a neighbour to wake, the first at the lowest bit.
func noteChanges(nodes []node, tiles []uint32, north, south []kernel.Sides) (unheard uint64) {
	north, south = north[:len(tiles)], south[:len(tiles)]
	// A store to a place not yet known holds up the loads behind it, so each node
	// is written only after the next one has been found.
	previous, changed := &node{}, corners(0)
	for i := len(tiles) - 1; i >= 0; i-- {
		n := &nodes[tiles[i]]
		previous.changed = changed
		previous = n
		changed = cornersOf(&north[i], &south[i])
		unheard = 2*unheard + uint64(count(n.unheard(changed) != 0))
	}
	previous.changed = changed
	return unheard
}

// postNeighbours posts the sleeping and missing tiles whose windows t has changed.
func (o *owner) postNeighbours(t uint32, of *owner) {
	n := &o.e.nodes[t]
	for rest := uint32(n.unheard(n.changed)); rest != 0; rest &= rest - 1 {
		corner := int(cornerOf[bits.TrailingZeros32(rest)/8%4] % 4)
		switch neighbour := n.links[corner]; {
		case neighbour != 0 && n.inRegion: // spares a cache miss on the place
			m := &o.outbox[of.number]
			m.tiles = append(m.tiles, neighbour)
		case neighbour != 0 || !isEmpty(&o.e.tiles[t]):
			// A tile is missing only while its window has too few cells to live.
			o.post(o.e.places[t].neighbour(corner), neighbour)
		}
	}
}

// visitByHand is the kernel's visit for a tile that the kernel cannot step. It
// posts every tile that sees a change, so its node never has any changed corners.
func (o *owner) visitByHand(t uint32) {
	e := o.e
	result := e.stepByHand(t, halo)
	changes := e.tiles[t]
	toggle(&changes, &result)
	e.tiles[t] = result
	for p := range e.watchers(e.places[t], &changes, e.layer) {
		o.post(p, 0)
	}
}

// endVisits closes the gaps that tiles falling asleep have left in o's list.
func (o *owner) endVisits() {
	coming := o.e.layer.other()
	tiles := o.awake[coming]
	kept := tiles[:0]
	for part := range slices.Chunk(tiles, o.e.batchSize(len(tiles))) {
		for len(part) > 0 && part[len(part)-1] == 0 {
			part = part[:len(part)-1]
		}
		kept = append(kept, part...)
	}
	o.awake[coming] = kept
	if o.e.clock%sortRounds < 2 {
		o.sort(kept)
	}
	o.claimed.Store(0)
}

// sortRounds is how often the awake tiles are put back in order.
const sortRounds = 16

// sort puts many tiles in the slab's order, which is far kinder to the caches than
// that of their waking.
func (o *owner) sort(tiles []uint32) {
	words := o.e.used()/64 + 1
	if len(tiles) < 2*batch || len(tiles) < words/4 {
		return
	}
	marks := slices.Grow(o.visitor.marks[:0], words)[:words]
	o.visitor.marks = marks
	for _, t := range tiles {
		marks[t/64] |= 1 << (t % 64)
	}
	tiles = tiles[:0]
	for i, word := range marks {
		for ; word != 0; word &= word - 1 {
			tiles = append(tiles, uint32(64*i+bits.TrailingZeros64(word)))
		}
	}
	clear(marks)
}
