package infinite

import (
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// batch is the most visits in one call of the kernel.
const batch = 256

// worker visits tiles. It changes nothing of the engine's but their cells.
type worker struct {
	e     *Engine
	job   kernel.Visits
	found wakes // for when it works alone
	stint stint // for when it is in a team
}

// hire makes sure of that many workers.
func (e *Engine) hire(n int) {
	for len(e.workers) < n {
		e.workers = append(e.workers, &worker{e: e, job: e.newJob(batch, halo)})
	}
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

// visit brings up to a batch of tiles up to date, and sets found to those of the
// other layer that must follow.
func (w *worker) visit(tiles []uint32, found *wakes) {
	e := w.e
	w.job.From, w.job.To = e.tiles, e.tiles
	w.job.List = e.listVisits(w.job.List, tiles)
	e.kernel.Visit(&w.job)
	e.wakeNeighbours(&w.job, found)
	if len(w.job.List) < len(tiles) {
		for _, t := range tiles {
			if e.onEdge(t) {
				e.visitEdge(t, found)
			}
		}
	}
}

// listVisits fills list with the visits to those of tiles that the kernel can do.
func (s *slab) listVisits(list []kernel.Visit, tiles []uint32) []kernel.Visit {
	list, links := list[:len(tiles)], s.links
	if !s.anyEdge {
		for i, t := range tiles {
			list[i].From, list[i].To = links[t], t
		}
		return list
	}
	n := 0
	for _, t := range tiles {
		if !s.onEdge(t) {
			list[n].From, list[n].To = links[t], t
			n++
		}
	}
	return list[:n]
}
