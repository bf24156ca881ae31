package ash

import (
	"iter"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/shape"
)

// sets is a union-find structure. Each set is named by its least member.
type sets []int32

// reset makes each of n members a set of its own.
func (s *sets) reset(n int) sets {
	*s = resized(*s, n)
	for i := range *s {
		(*s)[i] = int32(i)
	}
	return *s
}

func (s sets) find(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s sets) join(i, j int32) {
	i, j = s.find(i), s.find(j)
	s[max(i, j)] = min(i, j)
}

// clusters finds the cells that are linked by shared neighbours. It keeps its
// memory from one use to the next.
//
// Ash is too irregular for a branch to be foreseen, so its loops over cells have few.
type clusters struct {
	sets sets
	// latest describes the last cell so far in each column. The high half is its row, counted
	// as if no gap were wider than it takes to break contact. The low half is a member of its set.
	latest  []uint64
	seconds []int32      // for each cell, a member of another set that it joins, or of its own
	ends    []int32      // of each cluster, among cells
	cells   []shape.Cell // of all shapes handed out
}

// link joins each cell to the earlier ones within a distance, which is 1 or contact.
//
// It looks only at the latest cell of each column, since any above that are linked to it.
// Likewise those to the west are linked to each other, as are those to the east. So a cell
// has two sets to join at most.
func (c *clusters) link(cells shape.Shape, distance int64) sets {
	cells, bounds := narrowed(cells)
	c.sets = resized(c.sets, len(cells))
	c.seconds = resized(c.seconds, len(cells))
	c.latest = resized(c.latest, int(bounds.Width())+2*contact)
	clear(c.latest)
	sets, seconds, latest := c.sets[:len(cells)], c.seconds[:len(cells)], c.latest

	var outer uint64 // masks the columns that only contact reaches
	if distance == contact {
		outer = ^outer
	}
	y, row := bounds.MinY, uint64(contact+1)<<32
	for i, cell := range cells {
		row += uint64(min(cell.Y-y, contact+1)) << 32
		y = cell.Y
		around := latest[cell.X-bounds.MinX:][:2*contact+1]
		west, east := max(around[0]&outer, around[1], around[2]), max(around[3], around[4]&outer)
		first, second, inReach := max(west, east), min(west, east), row-uint64(distance)<<32
		if first < inReach {
			first = uint64(i)
		}
		if second < inReach {
			second = first
		}
		sets[i] = int32(first)
		seconds[i] = int32(second)
		around[contact] = row | uint64(uint32(first))
	}
	for i, second := range seconds {
		if sets[second] != sets[i] {
			sets.join(int32(i), second)
		}
	}
	return sets
}

// narrowed returns cells and their bounds. If most of those columns are empty, it returns
// a copy in which the gaps between columns are just too wide for contact.
func narrowed(cells shape.Shape) (shape.Shape, board.Rect) {
	bounds := cells.Bounds()
	if bounds.Width() <= 1<<10+16*int64(len(cells)) {
		return cells, bounds
	}
	columns := make([]int64, len(cells))
	for i, c := range cells {
		columns[i] = c.X
	}
	slices.Sort(columns)
	columns = slices.Compact(columns)
	moved := make([]int64, len(columns))
	for i := 1; i < len(columns); i++ {
		moved[i] = moved[i-1] + min(columns[i]-columns[i-1], contact+1)
	}
	cells = slices.Clone(cells)
	for i, c := range cells {
		column, _ := slices.BinarySearch(columns, c.X)
		cells[i].X = moved[column]
	}
	return cells, cells.Bounds()
}

// of yields the clusters of the cells that were last linked, in the order of their first
// cells. They are valid until its next use.
func (c *clusters) of(cells shape.Shape) iter.Seq[shape.Shape] {
	ends := c.sort(cells)
	return func(yield func(shape.Shape) bool) {
		start := int32(0)
		for _, end := range ends {
			if !yield(c.cells[start:end:end]) {
				return
			}
			start = end
		}
	}
}

// sort copies cells to c.cells, one cluster after another, and returns where each ends.
// It is a counting sort.
func (c *clusters) sort(cells shape.Shape) []int32 {
	c.ends = resized(c.ends, len(cells))
	c.cells = resized(c.cells, len(cells)+len(cells)/4)[:len(cells)] // with room for unions
	sets, ends, sorted := c.sets[:len(cells)], c.ends[:len(cells)], c.cells
	clear(ends)
	for i, parent := range sets {
		sets[i] = sets[parent] // which came earlier, and so names its set by now
		ends[sets[i]]++
	}
	var total int32
	for i, size := range ends {
		ends[i] = total
		total += size
	}
	for i, set := range sets {
		sorted[ends[set]] = cells[i]
		ends[set]++
	}
	n := 0
	for i, set := range sets {
		ends[n] = ends[i]
		if set == int32(i) {
			n++
		}
	}
	return ends[:n]
}

// resized returns a slice of n elements, whatever they are, in the memory of s if it can.
func resized[S ~[]E, E any](s S, n int) S { return slices.Grow(s[:0], n)[:n] }

// Islands returns the sets of cells that touch, at a side or a corner, on a board. They
// come in the order of their first cells.
func Islands(cells shape.Shape, b board.Board) []shape.Shape {
	var c clusters
	sets := c.link(cells, 1)
	interior := cellset.Grown(b.Rect(), -1)
	for i, cell := range cells {
		if interior.Contains(cell.X, cell.Y) {
			continue
		}
		for n := range int64(9) {
			x, y, onBoard := b.Wrap(cell.X+n%3-1, cell.Y+n/3-1)
			if j, alive := slices.BinarySearchFunc(cells, shape.Cell{X: x, Y: y}, shape.Compare); onBoard && alive {
				sets.join(int32(i), int32(j))
			}
		}
	}
	return slices.AppendSeq(make([]shape.Shape, 0, sets.count()), c.of(cells))
}

// union merges two shapes that have no cell in common.
func (c *clusters) union(a, b shape.Shape) shape.Shape {
	if n := len(a) + len(b); n > 1<<8 { // a long chain of these would fill c.cells with old copies
		return shape.AppendUnion(make([]shape.Cell, 0, n), a, b)
	}
	start := len(c.cells)
	c.cells = shape.AppendUnion(c.cells, a, b)
	return c.cells[start:]
}
