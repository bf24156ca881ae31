package tiles

import "time"

// A worker keeps to its own tiles, which stay in its caches. Only when none of them
// can go on does it do a phase for a neighbour that has fallen behind.
const (
	reach        = 16 // tiles on either side of a worker's own
	looksPerScan = 16 // at its own tiles, for each at its neighbours'
)

// choice is a tile that was ready, and its state then.
type choice struct {
	tile  *tileState
	state int64
}

func (c choice) claim() bool { return c.tile != nil && c.tile.state.CompareAndSwap(c.state, c.state+1) }

// take returns a tile that the worker has claimed for its next phase, waiting if
// need be, or nil once the worker's own tiles are done.
func (s *schedule) take(worker int) *tileState {
	first, end := s.layout.ownTiles(worker, s.team.Size())
	if c := s.hindmost(first, end); c.claim() {
		return c.tile
	}
	if s.done(first, end) {
		if c := s.neglected(first, end); s.team.Spins() && c.claim() {
			return c.tile
		}
		return nil
	}
	var taken *tileState
	var looks int
	var seen choice
	since := time.Since(s.began)
	s.team.Await(worker, func() bool {
		c := s.hindmost(first, end)
		looks++
		if c.tile == nil && looks%looksPerScan == 0 && s.team.Spins() {
			// An owner that was free would have taken it between two scans.
			before := seen
			seen = s.neglected(first, end)
			if seen == before {
				c = seen
			}
		}
		for c.tile != nil && !c.claim() {
			c = s.hindmost(first, end)
		}
		taken = c.tile
		return taken != nil || s.done(first, end)
	})
	s.workers[worker].waited += time.Since(s.began) - since
	return taken
}

// hindmost returns the ready tile that has done least, among those from first up to end.
func (s *schedule) hindmost(first, end int) (best choice) {
	for i := first; i < end; i++ {
		tile := &s.tiles[i]
		state := tile.state.Load()
		if (best.tile == nil || state < best.state) && s.ready(tile, state) {
			best = choice{tile, state}
		}
	}
	return best
}

// neglected returns the nearest ready tile outside those from first up to end.
func (s *schedule) neglected(first, end int) choice {
	count := len(s.tiles)
	for distance := range min(reach, divideUp(count-(end-first), 2)) {
		for _, i := range [2]int{(end + distance) % count, wrapUp(first-1-distance, count)} {
			if c := s.hindmost(i, i+1); c.tile != nil {
				return c
			}
		}
	}
	return choice{}
}

func (s *schedule) done(first, end int) bool {
	for i := first; i < end; i++ {
		if s.tiles[i].phase() < s.end.Load() {
			return false
		}
	}
	return true
}
