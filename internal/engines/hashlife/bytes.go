package hashlife

import (
	"encoding/binary"
	"unsafe"

	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/rules/decision"
)

// byteLeaves is the base case of any rule, by its decision tree.
type byteLeaves struct{ tree flatTree }

// byteSide is that of a square of four leaves of bytes.
const byteSide = 2 << quadtree.ByteLeafLevel

type byteSquare [byteSide * byteSide]uint8

// byteMiddle is the first cell of a byteSquare's middle.
const byteMiddle = byteSide / 4 * (byteSide + 1)

// bytesOf returns a leaf's cells in reading order.
func bytesOf(l *quadtree.Leaf) (cells [16]uint8) {
	binary.LittleEndian.PutUint64(cells[:], l[0])
	binary.LittleEndian.PutUint64(cells[8:], l[1])
	return cells
}

// unpack fills cells from the four leaves of a square.
func (cells *byteSquare) unpack(s *quadtree.Store, square key) {
	const west, stride = 1<<32 - 1, byteSide
	leaves := square.quad()
	for place := nw; place <= sw; place += sw {
		a, b, rows := s.Leaf(leaves[place]), s.Leaf(leaves[place+1]), cells[2*place*stride:]
		binary.LittleEndian.PutUint64(rows, a[0]&west|b[0]<<32)
		binary.LittleEndian.PutUint64(rows[stride:], a[0]>>32|b[0]&^west)
		binary.LittleEndian.PutUint64(rows[2*stride:], a[1]&west|b[1]<<32)
		binary.LittleEndian.PutUint64(rows[3*stride:], a[1]>>32|b[1]&^west)
	}
}

// packBytes returns the leaf at the start of rows that are stride apart.
func packBytes(cells []uint8, stride int) quadtree.Leaf {
	row := func(y int) uint64 { return uint64(binary.LittleEndian.Uint32(cells[y*stride:])) }
	return quadtree.Leaf{row(0) | row(1)<<32, row(2) | row(3)<<32}
}

func (b *byteLeaves) advance(w *worker, generations int, batch []key, results []id) {
	w.leaves = resized(w.leaves, len(batch))
	var now, next byteSquare
	for i, k := range batch {
		now.unpack(w.store, k)
		from, to := &now, &next
		if generations == 2 {
			b.tree.step(from, to, innerSix)
			from, to = to, from
		}
		b.tree.step(from, to, innerFour)
		w.leaves[i] = packBytes(to[byteMiddle:], byteSide)
	}
	w.writer.AddLeaves(w.leaves, results)
}

func (*byteLeaves) takeMiddles(w *worker, squares []key, middles []id) {
	w.leaves = resized(w.leaves, len(squares))
	var cells byteSquare
	for i, k := range squares {
		cells.unpack(w.store, k)
		w.leaves[i] = packBytes(cells[byteMiddle:], byteSide)
	}
	w.writer.AddLeaves(w.leaves, middles)
}

// The cells of a byteSquare that are known after one generation, and after two. Each
// octal number is a row and a column.
const (
	innerSix = "\011\012\013\014\015\016\021\022\023\024\025\026\031\032\033\034\035\036" +
		"\041\042\043\044\045\046\051\052\053\054\055\056\061\062\063\064\065\066"
	innerFour = "\022\023\024\025\032\033\034\035\042\043\044\045\052\053\054\055"
)

// flatTree is a decision.Tree that checks no bounds: the store has refused any state
// that the tree lacks.
type flatTree struct {
	nodes, results unsafe.Pointer
	corners        bool
}

func flatten(t *decision.Tree) flatTree {
	return flatTree{unsafe.Pointer(&t.Nodes[0]), unsafe.Pointer(&t.Results[0]), t.Corners}
}

// beside returns the state of the cell at that distance from another.
func beside(cell *uint8, distance int) uintptr {
	return uintptr(*(*uint8)(unsafe.Add(unsafe.Pointer(cell), distance)))
}

func (t flatTree) child(node, state uintptr) uintptr {
	return uintptr(*(*uint32)(unsafe.Add(t.nodes, 4*(node+state))))
}

func (t flatTree) result(node, state uintptr) uint8 {
	return *(*uint8)(unsafe.Add(t.results, node+state))
}

// next returns the next state of a cell in rows that are stride apart.
func (t flatTree) next(c *uint8, stride int) uint8 {
	var node uintptr
	if t.corners {
		node = t.child(t.child(node, beside(c, -stride-1)), beside(c, -stride+1))
		node = t.child(t.child(node, beside(c, stride-1)), beside(c, stride+1))
	}
	node = t.child(t.child(node, beside(c, -stride)), beside(c, -1))
	node = t.child(t.child(node, beside(c, 1)), beside(c, stride))
	return t.result(node, uintptr(*c))
}

// step is next for some cells of a square. It is spelled out, since next is too long to inline.
func (t flatTree) step(from, to *byteSquare, cells string) {
	for _, cell := range []byte(cells) {
		i := int(cell) % len(from)
		c := &from[i]
		var node uintptr
		if t.corners {
			node = t.child(t.child(node, beside(c, -byteSide-1)), beside(c, -byteSide+1))
			node = t.child(t.child(node, beside(c, byteSide-1)), beside(c, byteSide+1))
		}
		node = t.child(t.child(node, beside(c, -byteSide)), beside(c, -1))
		node = t.child(t.child(node, beside(c, 1)), beside(c, byteSide))
		to[i] = t.result(node, uintptr(*c))
	}
}
