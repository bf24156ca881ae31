package hashlife

import (
	"cmp"
	"slices"

	"github.com/life-torus/life-torus/internal/cells/quadtree"
)

// cache is the tables of results, and the memory that they share with the store.
//
// The store may grow to 3/8 of the budget, and the tables to the rest. Past that
// the tables forget and the store is collected, unless the nodes in use need more:
// then the store grows towards the limit, if need be at the tables' expense.
type cache struct {
	tables     []*table
	byLevel    [highestLevel + 1][]*table // and then by the leap's power, twice, plus 1 if it is odd
	tableBytes int64
	arena      arena

	budget, limit int64
	collections   int
}

// SetCacheBudget makes the engine forget results, where it would otherwise grow
// past that many bytes. It still grows, up to MaxMemory, to a few times what the
// board and the leap in progress need.
func (e *Engine) SetCacheBudget(bytes int64) {
	e.budget = min(bytes, e.limit)
	e.arena.limit = min(e.limit/spareShare, e.budget/2)
	e.sizes = e.fullSizes()
}

// Memory returns about how many bytes the engine holds.
func (e *Engine) Memory() int64 {
	if e.store == nil {
		return 0
	}
	return storeBytes(e.store.Capacity()) + e.tableBytes
}

// spareShare is the part of the limit that is left for what Memory does not count.
const spareShare = 32

func storeBytes(capacity int) int64 { return int64(capacity) * quadtree.NodeBytes }

// tableAllowance returns the bytes that the tables may have beside a store of that capacity.
func (e *Engine) tableAllowance(capacity int) int64 {
	return min(max(e.budget/8*5, storeBytes(capacity)), e.limit-e.limit/spareShare-storeBytes(capacity))
}

// table returns this leap's table for a level. All leaps that are long enough for
// the level to go at full speed share one.
func (e *Engine) table(level int) *table {
	if e.byLevel[level] == nil {
		e.byLevel[level] = make([]*table, 2*(level-1))
	}
	kind := 2 * min(e.power, level-2)
	if e.odd {
		kind++
	}
	t := &e.byLevel[level][kind]
	if *t == nil {
		*t = newTable(&e.arena)
		e.tables = append(e.tables, *t)
		e.tableBytes += (*t).bytes()
	}
	return *t
}

// growTable enlarges a crowded table if there is memory for it, or a far larger
// table to take some from.
func (e *Engine) growTable(t *table) error {
	if !t.crowded() { // another worker came first
		return nil
	}
	buckets := t.nextSize()
	allowance := e.tableAllowance(e.store.Capacity())
	for e.tableBytes+int64(buckets)*bucketBytes > allowance || buckets > maxBuckets {
		switch largest := e.largestTable(); {
		case buckets > 2*len(t.buckets):
			buckets /= 2
		case len(largest.buckets) > 2*buckets:
			if err := e.resizeTable(largest, len(largest.buckets)/2); err != nil {
				return err
			}
		default:
			t.pushes.Store(0) // so as not to ask again at once
			return nil
		}
	}
	return e.resizeTable(t, buckets)
}

// shrinkTables brings the tables down to that many bytes, as far as they go.
func (e *Engine) shrinkTables(bytes int64) error {
	for e.tableBytes > bytes && len(e.tables) > 0 {
		largest := e.largestTable()
		if len(largest.buckets) == minBuckets {
			break
		}
		if err := e.resizeTable(largest, len(largest.buckets)/2); err != nil {
			return err
		}
	}
	return nil
}

func (e *Engine) largestTable() *table {
	return slices.MaxFunc(e.tables, func(a, b *table) int {
		return cmp.Compare(len(a.buckets), len(b.buckets))
	})
}

func (e *Engine) resizeTable(t *table, buckets int) error {
	from, to := t.buckets, e.arena.take(buckets)
	if err := t.moveTo(e.ctx, e.share, to); err != nil {
		e.arena.giveBack(to)
		return err
	}
	e.arena.giveBack(from)
	e.tableBytes += int64(len(to)-len(from)) * bucketBytes
	return nil
}
