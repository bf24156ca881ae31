package hashlife

import (
	"cmp"
	"math"
	"slices"

	"github.com/life-torus/life-torus/internal/cells/quadtree"
)

// Two glider streams that pass each other make a new picture at every moment, so a
// square that holds both is never seen twice, though nothing happens in it:
//
//	\ \           \             \
//	 v ^    =      v     +       ^
//	  \ \           \             \
//
// Such a square is cut along the diagonal into bands that are too far apart to
// touch. Each band is proved to do nothing but move along itself, and the square's
// result is the union of the moved bands. That costs as much as the streams are
// long, where the recursion would cost that times the generations. The tree and the
// tables are the usual ones, and a square that is anything else goes the usual way.

const (
	// Below streamLevel the recursion is as quick. Above lastStreamLevel the
	// lanes of a square do not fit in an int64.
	streamLevel, lastStreamLevel = 11, 60

	// Most patterns have no such squares. So a worker has a few attempts at each
	// level, earns more by a success that pays, and otherwise gets two every
	// attemptEvery squares.
	attemptsEarned, mostAttempts, attemptEvery = 16, 256, 1024
	// In a small store even those few would be a third of the work, so it starts with
	// one for every nodesPerAttempt.
	nodesPerAttempt = 256
)

// What a node remembers for all workers, in its Notes.
const (
	headingNote = iota // its headings
	bandNote           // its lanes, if they are one band
)

// attempts rations a worker's search for streams at one level.
type attempts struct {
	left      int
	seen      int      // squares
	diagonal  diagonal // of the last success
	splitting int64    // the effort of this leap's attempts
}

// advanceStreams is advance for squares that may hold nothing but streams.
func (w *worker) advanceStreams(level int, batch []key, results []id) error {
	f := &w.frames[level]
	if f.seen == 0 {
		f.left = min(attemptsEarned, w.store.Capacity()/nodesPerAttempt)
	}
	f.left += 2 * ((f.seen%attemptEvery + len(batch)) / attemptEvery)
	f.seen += len(batch)
	if f.left == 0 {
		return w.advance(level, batch, results)
	}
	var solved uint64 // a bit for each of batch
	for i, square := range batch {
		result, ok, err := w.attempt(&f.attempts, level, square)
		if err != nil {
			return err
		}
		if ok {
			results[i] = result
			solved |= 1 << i
		}
	}
	w.contention.excuse()
	return w.advanceRest(level, batch, results, solved)
}

// advanceRest is advance for those of batch that have no bit in solved.
func (w *worker) advanceRest(level int, batch []key, results []id, solved uint64) error {
	f := &w.frames[level]
	f.rest = resized(f.rest, len(batch))[:0]
	for i, square := range batch {
		if solved>>i&1 == 0 {
			f.rest = append(f.rest, square)
		}
	}
	if len(f.rest) == 0 {
		return nil
	}
	var found [maxBatch]id
	rest := found[:len(f.rest)]
	if err := w.advance(level, f.rest, rest); err != nil {
		return err
	}
	for i := range results {
		if solved>>i&1 == 0 {
			results[i] = rest[0]
			rest = rest[1:]
		}
	}
	return nil
}

// attempt returns a square's result, if there is an attempt left and it is streams.
func (w *worker) attempt(a *attempts, level int, square key) (result id, ok bool, err error) {
	if a.left == 0 {
		return 0, false, nil
	}
	a.left--
	s := &w.splitter
	for _, d := range [2]diagonal{a.diagonal, 1 - a.diagonal} {
		collections := w.collections
		result, spared := s.result(w, d, level, square)
		effort := int64(s.steps) // each takes about as long as a square
		for s.interrupted() && w.collections == collections {
			if err := cmp.Or(w.ctx.Err(), w.yield()); err != nil {
				return 0, false, err
			}
			if err := w.reserve(1); err != nil {
				return 0, false, err
			}
			result, spared = s.result(w, d, level, square)
			effort += int64(s.steps)
		}
		w.effort += effort
		a.splitting += effort
		if spared == 0 {
			continue
		}
		if spared > float64(effort) {
			a.left = min(a.left+attemptsEarned, mostAttempts)
		}
		a.diagonal = d
		return result, true, nil
	}
	return 0, false, nil
}

// splitter works out the results of squares of streams. Nothing that it remembers
// is kept from the collector, so it never stops for one: it fails instead.
type splitter struct {
	worker  *worker
	steps   int // that this attempt has taken
	allowed int
	failed  bool
	stack   []band

	collections int // when what follows was begun
	headings    map[quad]headings
	cuts        map[cut][]band
	unions      map[quad]id
}

const (
	// Nodes below memoLevel are quicker to cut and unite again than to look up.
	memoLevel = quadtree.LeafLevel + 4
	// maxSteps keeps an attempt to some tens of milliseconds.
	minSteps, maxSteps = 1 << 10, 1 << 20
	// memoBytes is about what a splitter's entry costs, and memoShare is the part of
	// the cache's budget that all of them may have, up to maxMemos for each worker.
	memoBytes, memoShare, maxMemos = 128, 32, 1 << 18
)

// result returns that of a square, if it is streams that move along d in different
// ways, and about how many squares the recursion would have taken. Otherwise both are 0.
func (s *splitter) result(w *worker, d diagonal, level int, square key) (result id, spared float64) {
	s.begin(w)
	if !s.cutQuad(d, level, square.quad()) || len(s.stack) < 2 {
		return 0, 0
	}
	bands := s.stack
	var all [maxBands]headings
	for i := range bands {
		all[i] = s.heading(level, bands[i].kids) & d.headings()
		if all[i] == 0 {
			return 0, 0
		}
		// What moves as one, the tables remember well. Squares are new from the size
		// that spans the gap between streams that do not.
		if i > 0 && all[i]&all[i-1] == 0 {
			across := math.Ldexp(1, level) / float64(bands[i].first-bands[i-1].last)
			spared += across * across
		}
	}
	if spared == 0 {
		return 0, 0
	}
	var nodes [maxBands]id
	for i := range bands {
		// A stream moves a sixteenth of the square, and the result starts a quarter in.
		v := all[i].velocity()
		nodes[i] = s.window(bands[i].kids, 4-v.x, 4-v.y, 8)
	}
	result = s.uniteAll(level-1, nodes[:len(bands)])
	if s.failed {
		return 0, 0
	}
	return result, spared
}

func (s *splitter) begin(w *worker) {
	most := int(min(w.budget/memoShare/memoBytes/int64(w.maxWorkers), maxMemos))
	if s.worker == nil {
		s.worker = w
		s.headings = map[quad]headings{}
		s.cuts = map[cut][]band{}
		s.unions = map[quad]id{}
	}
	if s.collections != w.collections || len(s.headings)+len(s.cuts)+len(s.unions) > most {
		s.collections = w.collections
		clear(s.headings)
		clear(s.cuts)
		clear(s.unions)
	}
	s.allowed = min(maxSteps, minSteps+4*most)
	s.steps = 0
	s.failed = false
	s.stack = s.stack[:0]
}

// step counts a step that may add a node, and reports whether the attempt goes on.
func (s *splitter) step() bool {
	w := s.worker
	s.steps++
	if s.steps > s.allowed || !w.writer.Reserve(1) || w.wanted.Load() {
		s.failed = true
	}
	return !s.failed
}

// interrupted reports whether the attempt failed only for want of room, or for a pause.
func (s *splitter) interrupted() bool { return s.failed && s.steps <= s.allowed }

func (s *splitter) join(kids quad) id {
	if kids.Empty() || !s.step() {
		return 0
	}
	return s.worker.writer.Join(kids)
}

func (s *splitter) leaf(l *quadtree.Leaf) id {
	if !s.step() {
		return 0
	}
	return s.worker.writer.AddLeaf(l)
}

// window returns the node whose corner is at (x,y) in a square of four nodes of its
// own size, which is side.
func (s *splitter) window(square quad, x, y, side int) id {
	if square.Empty() || x|y == 0 {
		return square[nw]
	}
	var nine [9]key
	ninths(s.worker.store, keyOf(&square), &nine)
	half := side / 2
	first := y/half*3 + x/half
	var kids quad
	for i := range kids {
		kids[i] = s.window(nine[first+i>>1*3+i&1].quad(), x%half, y%half, half)
	}
	return s.join(kids)
}

// uniteAll returns the cells of any of nodes, which it overwrites.
func (s *splitter) uniteAll(level int, nodes []id) id {
	for len(nodes) > 1 {
		united := nodes[:0]
		for some := range slices.Chunk(nodes, len(quad{})) {
			var four quad
			copy(four[:], some)
			united = append(united, s.unite(level, four))
		}
		nodes = united
	}
	return nodes[0]
}

// unite returns the cells of any of four nodes of that level.
func (s *splitter) unite(level int, nodes quad) id {
	a, b, c, d := nodes[0], nodes[1], nodes[2], nodes[3]
	// The sum and the greatest agree only if at most one has cells.
	if only := max(a, b, c, d); uint64(a)+uint64(b)+uint64(c)+uint64(d) == uint64(only) || s.failed {
		return only
	}
	store := s.worker.store
	if level == quadtree.LeafLevel {
		var l quadtree.Leaf
		for i := range l {
			l[i] = store.Leaf(a)[i] | store.Leaf(b)[i] | store.Leaf(c)[i] | store.Leaf(d)[i]
		}
		return s.leaf(&l)
	}
	if level >= memoLevel {
		if known, ok := s.unions[nodes]; ok {
			return known
		}
	}
	ka, kb, kc, kd := &store.Branch(a).Kids, &store.Branch(b).Kids, &store.Branch(c).Kids, &store.Branch(d).Kids
	var kids quad
	for i := range kids {
		kids[i] = s.unite(level-1, quad{ka[i], kb[i], kc[i], kd[i]})
	}
	union := s.join(kids)
	if level >= memoLevel && !s.failed {
		s.unions[nodes] = union
	}
	return union
}
