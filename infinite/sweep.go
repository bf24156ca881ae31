package infinite

import (
	"math"
	"slices"
)

const (
	// spareTiles is how many tiles even a small board may make between sweeps.
	spareTiles = 256
	// visitsPerSweep is how many visits to each tile hide the cost of a sweep.
	visitsPerSweep = 256
	// firstSweep is the round by which loaded cells that die at once have left
	// their tiles asleep.
	firstSweep = 12
	// ownerVisits is about what an owner costs in each round, in visits.
	ownerVisits = 8
)

// The thresholds of regrouping, which tests lower.
var (
	// grain is the fewest visits a round that repay another owner.
	grain = 96
	// regroupVisits is about what it costs to regroup one tile, in visits.
	regroupVisits int64 = 16
)

// upkeep says when the work between rounds is due. Each kind waits until the
// visits since it was last done have cost more than it will.
type upkeep struct {
	rounds     int64 // so far; a sweep counts as one
	sweepTiles int   // the number of tiles that calls for a sweep
	untilSweep int64 // the visits until one is due anyway
	illSuited  int64 // the visits lately made by too many or too few owners
}

func (u *upkeep) record(visits int, suited bool, owners int) {
	cost := int64(visits + ownerVisits*owners)
	u.rounds++
	u.untilSweep -= cost
	if suited {
		u.illSuited = max(0, u.illSuited-cost)
	} else {
		u.illSuited += cost
	}
}

// ownersFor returns how many owners that many awake tiles keep busy.
func (e *Engine) ownersFor(awake int) int { return max(1, min(e.maxWorkers, awake/grain)) }

// suits reports whether the number of owners is about right for that many awake tiles.
func (e *Engine) suits(awake int) bool {
	owners, ideal := len(e.owners), e.ownersFor(awake)
	if ideal > owners {
		return ideal < e.maxWorkers && 2*ideal <= 3*owners
	}
	return e.ownersFor(2*awake) >= owners
}

func (e *Engine) needsSweep() bool {
	u := &e.upkeep
	return u.untilSweep < 0 || u.rounds == firstSweep || e.tileCount() >= u.sweepTiles
}

func (e *Engine) needsRegroup() bool {
	return e.upkeep.illSuited > regroupVisits*int64(e.used()+spareTiles)
}

func (e *Engine) needsMaintenance() bool {
	return e.needsSweep() || e.needsRegroup() || slices.ContainsFunc(e.owners, func(o *owner) bool {
		return len(o.unmade) > 0 || len(o.reached) > 0
	})
}

// maintain does what is due between two rounds. After an error it can be tried again.
func (e *Engine) maintain() error {
	if e.interrupted.Load() {
		return nil
	}
	if e.needsSweep() {
		e.upkeep.rounds++
		e.sweep()
		if len(e.tiles) > 2*e.roomyCapacity() {
			e.regroup(len(e.owners))
		}
	}
	if e.needsRegroup() {
		e.regroup(e.ownersFor(e.awakeIn(e.layer.other())))
	}
	if err := e.makeUnmade(); err != nil {
		return err
	}
	return e.reachIslands()
}

// roomyCapacity returns a size for the slab that will last until the next sweep.
func (e *Engine) roomyCapacity() int { return 2*e.tileCount() + 2*spareTiles }

// makeRoom finds at least one more slot for a tile.
func (e *Engine) makeRoom() error {
	if n := len(e.tiles); n < e.mostTiles() {
		e.resize(n+n/2+chunk*len(e.owners), e.tuner.workers)
		return nil
	}
	// A single owner has the use of every free slot.
	e.sweep()
	e.regroup(1)
	if e.used() == len(e.tiles) {
		return e.errFull()
	}
	return nil
}

// sweep frees the tiles that are empty and will stay so. It goes through one layer
// at a time, so that no two neighbours are freed at once.
func (e *Engine) sweep() {
	for l := range layer(2) {
		e.each(func(o *owner) { o.sweep(l) })
	}
	e.census.forget()
	e.scheduleSweep()
}

// scheduleSweep puts the next sweep off until the tiles have doubled, or have had
// their visits. The census needs one before the clock has gone half way round.
func (e *Engine) scheduleSweep() {
	e.upkeep.sweepTiles = 2*e.tileCount() + spareTiles
	e.upkeep.untilSweep = min(visitsPerSweep*int64(e.upkeep.sweepTiles), math.MaxInt32)
}

func (o *owner) sweep(l layer) {
	e, index := o.e, &o.index[l]
	kept := index.tiles[:0]
	for _, t := range index.tiles {
		if e.nodes[t].state == asleep && isEmpty(&e.tiles[t]) && e.seesNothing(t) {
			e.discard(t)
			o.free = append(o.free, t)
			continue
		}
		kept = append(kept, t)
	}
	if len(kept) < len(index.tiles) {
		index.tiles = kept
		index.rebuild(e.places, len(kept)+4*spareTiles/len(e.owners))
	}
}

// regroup slides the tiles to the front of the slab, shrinks that if it is mostly
// empty, and deals them out to that many new owners.
func (e *Engine) regroup(owners int) {
	var unmade []place
	for _, o := range e.owners {
		unmade = append(unmade, o.unmade...)
		e.reached = append(e.reached, o.reached...)
	}
	e.compact()
	if roomy := e.roomyCapacity(); len(e.tiles) > 2*roomy {
		e.resize(roomy, 1)
	}
	e.newOwners(owners, 0)
	for t := uint32(1); int(t) < e.used(); t++ {
		p := e.places[t]
		o, l := e.owners[e.ownerOf(p)], p.layer()
		o.index[l].tiles = append(o.index[l].tiles, t)
		if e.nodes[t].state == awake {
			o.awake[l] = append(o.awake[l], t)
		}
	}
	for _, p := range unmade {
		o := e.owners[e.ownerOf(p)]
		o.unmade = append(o.unmade, p)
	}
	e.each(func(o *owner) {
		for l := range o.index {
			o.index[l].rebuild(e.places, len(o.index[l].tiles))
		}
	})
	e.census.forget()
	e.upkeep.illSuited = 0
}

// compact slides the tiles to the front of the slab, in their order.
func (e *Engine) compact() {
	nodes := e.nodes[:e.used()]
	if !slices.ContainsFunc(nodes[1:], func(n node) bool { return n.state == unused }) {
		e.taken.Store(int64(len(nodes)))
		return
	}
	newIndex, next := make([]uint32, len(nodes)), uint32(1)
	for t := range nodes {
		if nodes[t].state == unused {
			continue
		}
		e.tiles[next] = e.tiles[t]
		e.nodes[next] = e.nodes[t]
		e.places[next] = e.places[t]
		newIndex[t] = next
		next++
	}
	clear(nodes[next:])
	clear(e.tiles[next:len(nodes)])
	for t := range nodes[:next] {
		for corner, neighbour := range &nodes[t].links {
			nodes[t].links[corner] = newIndex[neighbour]
		}
	}
	e.taken.Store(int64(next))
}
