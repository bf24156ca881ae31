package quadtree

import (
	"math"
	"unsafe"

	"github.com/life-torus/life-torus/board"
)

// stacker builds a tree from words in reading order, holding only one row of nodes
// of each level. Its columns and rows count from the corner of a root of MaxLevel.
type stacker struct {
	*importer
	band    [leafSide][]board.Word // the rows of cells that make up the current row of leaves
	bandRow int64
	// rows[level] waits for the row of nodes below it.
	rows [MaxLevel]nodeRow
	root Quad
	held int // bytes in band and rows, which a very wide pattern makes long
}

// appended is append for the stacker's lists, which count against the store's limit.
func appended[T board.Word | placed](s *stacker, list []T, item T) []T {
	if len(list) == cap(list) {
		// The old list is counted still, since nobody knows when it will be collected.
		length := max(2*len(list), 4)
		s.held += length * int(unsafe.Sizeof(item))
		if !s.afford(s.held) {
			return list
		}
		list = append(make([]T, 0, length), list...)
	}
	return append(list, item)
}

type nodeRow struct {
	row   int64
	nodes []placed // from left to right
	spare []placed // a buffer for the next row to arrive
}

type placed struct {
	column int64
	id     ID
}

// stack returns a root of the cells in r, whose centre is (0,y).
func (im *importer) stack(cells board.Cells, r board.Rect, y int64) Root {
	s := stacker{importer: im}
	for batch := range cells.Words(r) {
		for _, w := range batch {
			row := w.Y - y + board.Limit
			if row/leafSide != s.bandRow {
				s.endBand()
				s.bandRow = row / leafSide
			}
			s.band[row%leafSide] = appended(&s, s.band[row%leafSide], w)
		}
		if im.err != nil {
			return Root{}
		}
	}
	s.endBand()
	for level := LeafLevel; level < MaxLevel-1; level++ {
		s.pair(level, nil)
	}
	return Root{s.root, MaxLevel}
}

// endBand turns the band into a row of leaves, 64 columns at a time.
func (s *stacker) endBand() {
	leaves := s.rows[LeafLevel].spare[:0]
	rest := s.band
	for s.err == nil {
		x := int64(math.MaxInt64)
		for y := range rest {
			if len(rest[y]) > 0 {
				x = min(x, rest[y][0].X)
			}
		}
		if x == math.MaxInt64 {
			break
		}
		var four [64 / leafSide]Leaf
		for y := range rest {
			if len(rest[y]) > 0 && rest[y][0].X == x {
				for i := range four {
					four[i].addRow(y, rest[y][0].Bits>>(i*leafSide))
				}
				rest[y] = rest[y][1:]
			}
		}
		for i := range four {
			if !four[i].Empty() {
				column := (x+board.Limit)/leafSide + int64(i)
				leaves = appended(s, leaves, placed{column, s.leaf(&four[i])})
			}
		}
	}
	for y := range s.band {
		s.band[y] = s.band[y][:0]
	}
	s.addRow(LeafLevel, s.bandRow, leaves)
}

// addRow takes the next row of nodes of a level, built in that level's spare buffer.
func (s *stacker) addRow(level int, row int64, nodes []placed) {
	if level == MaxLevel-1 {
		for _, n := range nodes {
			s.root[row*SW+n.column] = n.id
		}
		return
	}
	waiting := &s.rows[level]
	if waiting.row/2 != row/2 {
		s.pair(level, nil)
	}
	waiting.row = row
	if row%2 == 0 {
		waiting.nodes, waiting.spare = nodes, waiting.nodes
		return
	}
	waiting.spare = nodes
	s.pair(level, nodes)
}

// pair joins the waiting row of a level with the one south of it.
func (s *stacker) pair(level int, south []placed) {
	waiting := &s.rows[level]
	halves := [2][]placed{waiting.nodes, south}
	joined := s.rows[level+1].spare[:0]
	for len(halves[0])+len(halves[1]) > 0 && s.err == nil {
		column := int64(math.MaxInt64)
		for _, half := range halves {
			if len(half) > 0 {
				column = min(column, half[0].column/2)
			}
		}
		var kids Quad
		for i, half := range halves {
			for ; len(half) > 0 && half[0].column/2 == column; half = half[1:] {
				kids[int64(i)*SW+half[0].column%2] = half[0].id
			}
			halves[i] = half
		}
		joined = appended(s, joined, placed{column, s.join(kids)})
	}
	waiting.nodes = waiting.nodes[:0]
	if len(joined) > 0 {
		s.addRow(level+1, waiting.row/2, joined)
	}
}
