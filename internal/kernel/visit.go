package kernel

// Visit names the squares that a window is joined from, and where its middle is kept.
type Visit struct {
	From [4]uint32 // north-west, north-east, south-west and south-east
	To   uint32
}

const (
	// visitLanes is the most visits that a kernel does at once.
	visitLanes = 2 * MaxLanes
	// VisitSlack is the capacity that a job's List, North and South need beyond
	// the length of the list.
	VisitSlack = 3 * visitLanes
	// VisitScratch is the length of Visits.Scratch.
	VisitScratch = len(Window{}) * MaxLanes
	// MaxSquares is the most squares that visits can tell apart: the assembly
	// counts their words in 32 bits.
	MaxSquares = 1 << 32 / (SquareSide / 2)
)

// Visits is a job for Kernel.Visit. For each of List it joins a window from
// squares of From, steps it, and lets its middle Replace a square of To. No square
// may be both joined and replaced. The assembly checks no index.
type Visits struct {
	From, To     []Square
	List         []Visit
	North, South []Sides  // receive what Replace returns for each visit
	Generations  int      // 0 to WindowHalo
	Program      *Program // nil for Life
	Scratch      []uint64 // best on a cache line

	count int // len(List), for the assembly
}

// Visit does a Visits job.
func (k Kernel) Visit(job *Visits) {
	n := len(job.List)
	if n == 0 {
		return
	}
	_, _, _ = job.North[:n+VisitSlack], job.South[:n+VisitSlack], job.Scratch[VisitScratch-1]
	// The last vector's spare lanes repeat a visit. Whatever follows is only prefetched.
	list := job.List[:n+VisitSlack]
	for i, lanes := n, 2*k.Lanes(); i&(lanes-1) != 0; i++ {
		list[i] = list[n-1]
	}
	job.count = n
	if p := job.Program; p == nil {
		k.visitLife(job)
	} else if !run(k, p, visitsJob, job) {
		k.interpretVisits(p, job)
	}
}

func visitLifeGeneric(job *Visits) {
	for i := 0; i < job.count; i += 2 {
		var w Window
		job.joinPair(i, &w)
		for done := range job.Generations {
			w.Step(done, nil)
		}
		job.replacePair(i, &w)
	}
}

// interpretVisits lays up to MaxLanes pairs of windows side by side in the scratch.
func (k Kernel) interpretVisits(p *Program, job *Visits) {
	for first := 0; first < job.count; first += visitLanes {
		pairs := min(MaxLanes, (job.count-first+1)/2)
		for pair := range pairs {
			var w Window
			job.joinPair(first+2*pair, &w)
			for y, row := range &w {
				job.Scratch[y*pairs+pair] = row
			}
		}
		for done := range job.Generations {
			k.interpretRows(p.After(int64(done)), job.Scratch[done*pairs:(len(Window{})-done)*pairs], pairs)
		}
		for pair := range pairs {
			var w Window
			for y := range w {
				w[y] = job.Scratch[y*pairs+pair]
			}
			job.replacePair(first+2*pair, &w)
		}
	}
}

// joinPair puts the windows of visits i and i+1 in the halves of w.
func (job *Visits) joinPair(i int, w *Window) {
	from, pair := job.From, job.List[i:i+2]
	for half := range pair {
		v := &pair[half].From
		w.Join(uint(32*half), &from[v[0]], &from[v[1]], &from[v[2]], &from[v[3]])
	}
}

func (job *Visits) replacePair(i int, w *Window) {
	pair := job.List[i : i+2]
	for half := range pair {
		middle := w.Middle(uint(32 * half))
		job.North[i+half], job.South[i+half] = job.To[pair[half].To].Replace(&middle)
	}
}
