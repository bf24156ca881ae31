package infinite

import (
	"math"
	"math/bits"
	"slices"
)

// The least and the most that the log of a region's side can be.
const smallestRegion, largestRegion = 7, 12

// regions is a way to cut the board into squares and deal them out to owners.
type regions struct {
	owners int
	shift  uint   // the log of a region's side, in cells
	salt   uint64 // picks among the ways to deal
}

// ownerOf returns the number of the owner of the tile at p. Regions are dealt out
// by a low-discrepancy sequence, so that any patch or line of them is shared evenly.
func (r *regions) ownerOf(p place) int {
	// 2^64 over the plastic number, and over its square.
	const across, down = 0xc13fa9a902a6328f, 0x91e10da5c79e7b1d
	fraction := uint64(p.x>>(r.shift%64))*across + uint64(p.y>>(r.shift%64))*down + r.salt
	number, _ := bits.Mul64(fraction, uint64(r.owners))
	return int(number)
}

// holdsNeighbours reports whether the tile at p surely has the same owner as its neighbours.
func (r *regions) holdsNeighbours(p place) bool {
	first, last := p.neighbour(0), p.neighbour(3)
	return r.owners == 1 || ((first.x^last.x)|(first.y^last.y))>>(r.shift%64) == 0
}

// regionsOver returns regions for a pattern that is spread over that many tiles.
func regionsOver(tiles float64, owners int) regions {
	const regionsEach = 16
	shift := math.Round(math.Log2(side * math.Sqrt(tiles/regionsEach/float64(owners))))
	return regions{owners: owners, shift: uint(min(max(shift, smallestRegion+1), largestRegion))}
}

// bestRegions returns the regions that are quickest for a sample of the awake tiles.
// Small ones share the work evenly, but more of their tiles lie at a border, and
// have to travel between cores.
func bestRegions(sample []place, owners int) regions {
	const (
		salts = 4
		// borderCost is what a visit at a border costs extra, in visits.
		borderCost = 2
	)
	best, bestCost := regions{owners: owners, shift: largestRegion}, math.Inf(1)
	if owners == 1 {
		return best
	}
	loads := make([]int, owners)
	for shift := uint(smallestRegion); shift <= largestRegion; shift++ {
		for salt := range uint64(salts) {
			r := regions{owners, shift, salt * (math.MaxUint64 / salts / uint64(owners))}
			clear(loads)
			for _, p := range sample {
				loads[r.ownerOf(p)]++
			}
			atBorder := 2 * side / float64(int(1)<<shift) * (1 - 1/float64(owners))
			cost := float64(slices.Max(loads)*owners) + borderCost*atBorder*float64(len(sample))
			if cost < bestCost {
				best, bestCost = r, cost
			}
		}
	}
	return best
}
