package infinite

import (
	"sync/atomic"

	"github.com/life-torus/life-torus/internal/sys/pool"
)

var (
	// defaultGrain is the fewest visits a round that repay a worker's meetings.
	defaultGrain = 64
	// teamWork is the number of grains that repay starting a team.
	teamWork = 128
)

// stint is the stretch of a portion that one member of a team starts on. Tiles stay
// in the order in which they were woken, so each member tends to keep its region
// from round to round. One that runs out of work takes batches of the others'.
type stint struct {
	_       [64]byte // each part has its own cache line
	claimed atomic.Int64
	tiles   []uint32
	size    int       // of a batch
	parcels []*parcel // one for each batch
	_       [64]byte

	// These are the leader's alone.
	collected int
	next      []uint32
	_         [64]byte
}

// parcel is what a batch woke, on its way to the leader.
type parcel struct {
	wakes
	ready atomic.Bool
}

// teamFor returns how many workers that many awake tiles can keep busy.
func (e *Engine) teamFor(awake int) int { return max(1, min(e.maxWorkers, awake/e.grain)) }

func (e *Engine) wantsTeam(generations int64) bool {
	return e.maxWorkers > 1 && len(e.awake) >= 2*e.grain && generations/halo >= int64(teamWork*e.grain/len(e.awake))
}

// runTeam goes on with r for as long as the team that it starts with suits the
// board, or until r has made that many visits. Member 0 leads: it collects what
// all find, and prepares each round.
func (e *Engine) runTeam(r run, visits int) run {
	size := e.teamFor(len(e.awake))
	e.hire(size)
	team, barrier, more := e.workers[:size], pool.NewBarrier(size), true
	portion := e.deal(team)
	pool.Run(size, func(member int) {
		for more {
			e.work(team, member)
			barrier.Wait()
			if member == 0 {
				e.gather(team)
				for _, w := range team {
					e.next = append(e.next, w.stint.next...)
				}
				e.account(&r, portion)
				more = e.prepare(&r) && r.visits < visits && e.teamFor(len(e.awake)/2) <= size && size <= e.teamFor(len(e.awake)*4/3)
				portion = e.deal(team)
			}
			barrier.Wait()
		}
	})
	return r
}

// deal cuts the next portion into stints, and returns its length.
func (e *Engine) deal(team []*worker) int {
	tiles := e.portion(len(team))
	for member, w := range team {
		s := &w.stint
		s.tiles = tiles[len(tiles)*member/len(team) : len(tiles)*(member+1)/len(team)]
		// Small batches share the work evenly, and large ones cost less.
		s.size = min(batch, (len(s.tiles)/256+1)*32)
		for len(s.parcels)*s.size < len(s.tiles) {
			s.parcels = append(s.parcels, new(parcel))
		}
		s.claimed.Store(0)
		s.collected, s.next = 0, s.next[:0]
	}
	return len(tiles)
}

// work visits batches of a member's own stint and then of the others', until none is left.
func (e *Engine) work(team []*worker, member int) {
	for other := range team {
		s := &team[(member+other)%len(team)].stint
		for {
			i := int(s.claimed.Add(1) - 1)
			if i*s.size >= len(s.tiles) {
				break
			}
			team[member].visit(s.tiles[i*s.size:min((i+1)*s.size, len(s.tiles))], &s.parcels[i].wakes)
			s.parcels[i].ready.Store(true)
			if member == 0 {
				e.gather(team)
			}
		}
	}
}

// gather collects the parcels that are ready, each stint's in order.
func (e *Engine) gather(team []*worker) {
	for _, w := range team {
		s := &w.stint
		for ; s.collected < len(s.parcels) && s.parcels[s.collected].ready.Load(); s.collected++ {
			s.next = e.collect(s.next, &s.parcels[s.collected].wakes)
			s.parcels[s.collected].ready.Store(false)
		}
	}
}
