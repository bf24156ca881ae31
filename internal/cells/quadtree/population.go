package quadtree

import (
	"math"
	"math/big"
	"math/bits"
)

// Population implements board.Cells. Nodes remember their populations, so after
// a step it only costs as much as the nodes that are new.
func (t *Tree) Population() *big.Int {
	t.store.counting.Lock()
	defer t.store.counting.Unlock()
	c := counter{store: t.store}
	return c.sum(&t.root.Kids, t.root.Level-1)
}

// counter counts live cells for someone who holds the store's counting lock.
type counter struct {
	store *Store
	huge  map[ID]*big.Int // the populations that a Branch has no room for
}

// count returns a node's population, or math.MaxUint64 if it is at least that.
func (c *counter) count(id ID, level int) uint64 {
	if id == 0 {
		return 0
	}
	if level == LeafLevel {
		return c.store.Leaf(id).population()
	}
	b := c.store.Branch(id)
	if b.population == 0 {
		var total, carry uint64
		for _, kid := range b.Kids {
			total, carry = bits.Add64(total, c.count(kid, level-1), 0)
			if carry != 0 {
				total = math.MaxUint64
			}
		}
		b.population = total
	}
	return b.population
}

// exact returns a node's population, which the caller must not change.
func (c *counter) exact(id ID, level int) *big.Int {
	if n := c.count(id, level); n != math.MaxUint64 {
		return new(big.Int).SetUint64(n)
	}
	if c.huge == nil {
		c.huge = map[ID]*big.Int{}
	}
	if c.huge[id] == nil {
		c.huge[id] = c.sum(&c.store.Branch(id).Kids, level-1)
	}
	return c.huge[id]
}

func (c *counter) sum(nodes *Quad, level int) *big.Int {
	total := new(big.Int)
	for _, id := range nodes {
		total.Add(total, c.exact(id, level))
	}
	return total
}

func (c *counter) rounded(id ID, level int) float64 {
	if n := c.count(id, level); n != math.MaxUint64 {
		return float64(n)
	}
	n, _ := c.exact(id, level).Float64()
	return n
}
