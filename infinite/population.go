package infinite

import (
	"math/big"
	"sync"
)

// counter keeps the population cheap to ask for in every generation. It has a
// tally for each of the eight generations after which sleeping tiles repeat, and
// counts again only the tiles that have been awake since. Stepping does nothing
// for it.
type counter struct {
	sync.Mutex
	tallies [2][halo]tally // by layer and lead
	counts  [][halo]uint16 // each tile's part in the tallies that show its layer
	stale   bool           // an edit has come since the last count
	reader  reader
}

type tally struct {
	total int64
	known bool
	clock uint32 // when it was right
}

// forget starts afresh, for tiles that have been freed or have new indices.
func (c *counter) forget() {
	c.tallies = [2][halo]tally{}
	c.counts = nil
	c.reader = reader{}
}

// Population implements board.Cells.
func (v view) Population() *big.Int {
	c := &v.counter
	c.Lock()
	defer c.Unlock()
	c.reader.Engine = v.Engine
	c.counts = append(c.counts, make([][halo]uint16, v.used()-len(c.counts))...)
	tally := &c.tallies[v.layer][v.lead]
	recount := func(tiles []uint32) {
		for t, cells := range c.reader.read(tiles) {
			n, counted := cells.Population(), &c.counts[t][v.lead]
			tally.total += int64(n - int(*counted))
			*counted = uint16(n)
		}
	}
	const bothLayers = 2
	switch age := v.clock - tally.clock; {
	case !tally.known || age > bothLayers:
		recount(v.awakeSince(tally))
	case age > 0 || c.stale:
		for _, o := range v.owners {
			recount(o.awake[v.shown()])
		}
	}
	tally.known = true
	tally.clock = v.clock
	c.stale = false
	return big.NewInt(tally.total + v.islands.population[v.islandPhase()])
}

// awakeSince returns the shown tiles that have been awake since a tally was right.
func (v view) awakeSince(tally *tally) (tiles []uint32) {
	for _, o := range v.owners {
		for _, t := range o.index[v.shown()].tiles {
			n := &v.nodes[t]
			if !tally.known || n.state == awake || int32(n.slept-tally.clock) > 0 {
				tiles = append(tiles, t)
			}
		}
	}
	return tiles
}
