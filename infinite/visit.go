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
// over a batch take no branch on it: they write each tile to the end of a list,
// and then lengthen the list by 1 or by 0.
type visitor struct {
	job        kernel.Visits
	exceptions [batch]uint32
	byHand     []uint32
}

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
		for tiles := other.claim(); tiles != nil; tiles = other.claim() {
			o.visit(tiles)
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

// visit brings a batch of tiles up to date, and posts the neighbours that need
// waking. It leaves those that stay awake at the front of tiles, and 0s after them.
func (o *owner) visit(tiles []uint32) {
	e, v := o.e, &o.visitor
	if cap(v.job.List) < len(tiles)+kernel.VisitSlack {
		v.job = e.newJob(min(batch, 2*len(tiles)), halo)
	}
	v.job.From, v.job.To = e.tiles, e.tiles
	o.sortOut(v.listChanged(e.nodes, tiles))
	e.kernel.Visit(&v.job)
	for _, t := range v.noteChanges(e.nodes, tiles) {
		o.postNeighbours(t)
	}
	for _, t := range v.byHand {
		o.visitByHand(t)
	}
	rest := tiles[len(v.job.List):]
	clear(rest[copy(rest, v.byHand):])
}

// listChanged lists a visit to each of tiles that changed in its last one, and
// returns the others. To find out whether they need it would cost more than the
// few visits that it saves.
func (v *visitor) listChanged(nodes []node, tiles []uint32) []uint32 {
	list := v.job.List[:len(tiles)]
	listed := 0
	for i, t := range tiles {
		n := &nodes[t]
		visit := &list[listed]
		visit.From = n.links
		visit.To = t
		v.exceptions[uint(i-listed)%batch] = t
		listed += count(n.changed != 0)
	}
	v.job.List = list[:listed]
	return v.exceptions[:len(tiles)-listed]
}

// sortOut lists the visits that tiles need, and puts the others to sleep.
func (o *owner) sortOut(tiles []uint32) {
	e, v := o.e, &o.visitor
	v.byHand = v.byHand[:0]
	for _, t := range tiles {
		n := &e.nodes[t]
		switch {
		case !n.due && !e.disturbed(n):
			n.slept = e.clock
			e.setState(n, asleep)
		case n.byHand():
			v.byHand = append(v.byHand, t)
		default:
			v.job.List = append(v.job.List, kernel.Visit{From: n.links, To: t})
		}
		n.due = false
	}
}

// noteChanges records what the kernel has changed, and copies the tiles that it has
// visited to visited. It returns those that have a neighbour to wake.
func (v *visitor) noteChanges(nodes []node, visited []uint32) []uint32 {
	list := v.job.List
	north, south := v.job.North[:len(list)], v.job.South[:len(list)]
	visited = visited[:len(list)]
	var found uint
	for i := range list {
		t := list[i].To
		visited[i] = t
		n := &nodes[t]
		n.changed = cornersOf(&north[i], &south[i])
		v.exceptions[found%batch] = t
		found += uint(count(n.unheard() != 0))
	}
	return v.exceptions[:found]
}

// postNeighbours posts the sleeping and missing tiles whose windows t has changed.
func (o *owner) postNeighbours(t uint32) {
	n, p := &o.e.nodes[t], o.e.places[t]
	for rest := uint32(n.unheard()); rest != 0; rest &= rest - 1 {
		corner := int(cornerOf[bits.TrailingZeros32(rest)/8%4] % 4)
		// A tile is missing only while its window has too few cells to live.
		if neighbour := n.links[corner]; neighbour != 0 || !o.e.tiles[t].Empty() {
			o.post(p.neighbour(corner), neighbour)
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
	o.claimed.Store(0)
}
