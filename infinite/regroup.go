package infinite

import (
	"slices"

	"github.com/life-torus/life-torus/internal/sys/pool"
)

// The thresholds of regrouping, which tests lower.
var (
	// visitsPerOwner is the fewest visits a round that repay another owner.
	visitsPerOwner = 96
	// regroupVisits is about what it costs to regroup one tile, in visits.
	regroupVisits int64 = 8
	// roundTrip is how far apart the workers are.
	roundTrip = pool.RoundTrip
)

// ownersFor returns how many owners that many awake tiles keep busy.
func (e *Engine) ownersFor(awake int) int {
	owners := e.workersFor(awake)
	if owners > 1 && awake < e.leastShared() {
		return 1
	}
	return owners
}

// workersFor returns how many workers that many visits' worth of work keeps busy.
func (e *Engine) workersFor(visits int) int { return max(1, min(e.maxWorkers, visits/visitsPerOwner)) }

// leastShared returns the visits in a round that repay the barriers and borders of any team.
func (e *Engine) leastShared() int {
	const roundTrips = 64
	return e.visitsIn(roundTrips)
}

// visitsIn returns about how many visits take as long as that many round trips.
func (e *Engine) visitsIn(roundTrips int) int {
	const laneNanoseconds = 64 // of a visit under Life, on a quick CPU
	return roundTrips * int(roundTrip().Nanoseconds()) * e.kernel.Lanes() / (laneNanoseconds * e.effort)
}

// waste guesses how many visits' worth of time other regions would have saved in a
// round that had that many visits and that cost. It is negative if they suit well.
func (e *Engine) waste(visits int, cost int64) int64 {
	// Owners help each other, so only a part of an uneven load is lost.
	const unevenPart, tolerance = 8, 64
	owners, ideal := len(e.owners), e.ownersFor(visits)
	tooFew := ideal > owners && (ideal == e.maxWorkers || 2*ideal > 3*owners)
	tooMany := e.ownersFor(2*visits) < owners
	switch {
	case tooFew || tooMany:
		return cost / 2
	case owners == 1:
		return -cost
	case visits > 4*e.upkeep.groupedFor:
		return cost / unevenPart
	}
	// However uneven, a load may be the best there is, and must not cause constant regrouping.
	return int64(min(e.excess(e.layer), visits)/unevenPart) - cost/tolerance
}

func (e *Engine) needsRegroup() bool {
	// Regrouping is the work of one, while the other workers wait.
	return e.upkeep.wasted > regroupVisits*int64(len(e.owners))*int64(e.used()+spareTiles)
}

// regroup deals the tiles out to that many new owners. Each owner's end up side by
// side at the front of the slab, which shrinks if it is mostly empty.
func (e *Engine) regroup(owners int) {
	old := e.owners
	e.upkeep.groupedFor = e.awakeIn(e.layer.other())
	e.upkeep.wasted = 0
	e.newOwners(bestRegions(e.sampleAwake(owners), owners), 0)
	for _, o := range old {
		e.reached = append(e.reached, o.reached...)
		for _, p := range o.unmade {
			e.ownerOf(p).unmade = append(e.ownerOf(p).unmade, p)
		}
	}
	for t, p := range e.places[:e.used()] {
		if e.nodes[t].state != unused {
			index := &e.ownerOf(p).index[p.layer()]
			index.tiles = append(index.tiles, uint32(t))
		}
	}
	e.each((*owner).sortByPlace)
	e.renumber()
	if roomy := e.roomyCapacity(); len(e.tiles) > 2*roomy {
		e.resize(roomy, 1)
	}
	e.each((*owner).adopt)
	e.forgetCounts()
}

// sampleAwake returns enough places of the coming round's tiles to judge how evenly
// that many owners would share them.
func (e *Engine) sampleAwake(owners int) (sample []place) {
	const each = 512
	coming := e.layer.other()
	stride := e.awakeIn(coming)/(each*owners) + 1
	for _, o := range e.owners {
		for i := 0; i < len(o.awake[coming]); i += stride {
			sample = append(sample, e.places[o.awake[coming][i]])
		}
	}
	return sample
}

// sortByPlace puts o's tiles in reading order, which is kind to the caches.
func (o *owner) sortByPlace() {
	places := o.e.places
	for l := range o.index {
		slices.SortFunc(o.index[l].tiles, func(a, b uint32) int { return comparePlaces(places[a], places[b]) })
	}
}

// renumber moves the tiles to the front of the slab, in the order of the owners' indexes.
func (e *Engine) renumber() {
	newIndex, next := make([]uint32, e.used()), uint32(1)
	for _, o := range e.owners {
		for l := range o.index {
			for i, t := range o.index[l].tiles {
				newIndex[t] = next
				o.index[l].tiles[i] = next
				next++
			}
		}
	}
	for t := range newIndex {
		for corner, neighbour := range &e.nodes[t].links {
			e.nodes[t].links[corner] = newIndex[neighbour]
		}
	}
	// Each swap puts one tile where it belongs. Unused slots belong at 0, and drift to the end.
	for t := range newIndex {
		for to := newIndex[t]; to != 0 && int(to) != t; to = newIndex[t] {
			e.tiles[t], e.tiles[to] = e.tiles[to], e.tiles[t]
			e.nodes[t], e.nodes[to] = e.nodes[to], e.nodes[t]
			e.places[t], e.places[to] = e.places[to], e.places[t]
			newIndex[t], newIndex[to] = newIndex[to], to
		}
	}
	e.taken.Store(int64(next))
}

// adopt fills o's tables and lists from its indexes, and marks its regions' borders.
func (o *owner) adopt() {
	for l := range o.index {
		index := &o.index[l]
		index.rebuild(o.e.places, len(index.tiles))
		for _, t := range index.tiles {
			n := &o.e.nodes[t]
			n.inRegion = o.e.regions.holdsNeighbours(o.e.places[t])
			if n.state == awake {
				o.awake[l] = append(o.awake[l], t)
			}
		}
	}
}

// dealOut gives the slab's tiles, which have no owners yet, to those of r.
func (e *Engine) dealOut(r regions) {
	e.newOwners(r, 0)
	e.each(func(o *owner) {
		o.findOwnSlots()
		o.adopt()
	})
}

// findOwnSlots lists o's tiles in its indexes, and its unused slots as free.
func (o *owner) findOwnSlots() {
	e := o.e
	for l := range o.index {
		o.index[l].tiles = make([]uint32, 0, e.used()/len(e.owners)*5/8)
	}
	for t := uint32(1); int(t) < e.used(); t++ {
		switch p := e.places[t]; {
		case e.regions.ownerOf(p) != o.number:
		case e.nodes[t].state == unused:
			o.free[p.layer()] = append(o.free[p.layer()], t)
		default:
			o.index[p.layer()].tiles = append(o.index[p.layer()].tiles, t)
		}
	}
}
