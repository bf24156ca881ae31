package quadtree

import "iter"

// BlockLevel is the level of the smallest Node in a listing.
const BlockLevel = 3

// Node is an entry in a listing of a tree, the form in which files hold one
// whatever a Store does. Entries are numbered from 1, children come before
// their parents, and the last is the root.
type Node struct {
	Level int
	// Bits is the 8x8 cells of a Node of BlockLevel: (x,y) is bit 8*y + x.
	Bits uint64
	// Children is the numbers of a larger Node's quarters, in the order of a
	// Quad. 0 is an empty one.
	Children [4]uint32
}

// Nodes lists t's distinct nodes. The listing depends only on the cells and the
// Centre, and is empty if there are no cells.
func (t *Tree) Nodes() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if root := t.store.Trim(t.root); !root.Kids.Empty() {
			l := lister{store: t.store, yield: yield, blocks: map[uint64]uint32{0: 0}}
			l.branch(root.Kids, root.Level)
		}
	}
}

// lister is the state of one call of Nodes.
type lister struct {
	store   *Store
	yield   func(Node) bool
	stopped bool
	count   uint32
	numbers notes[uint32]     // of the nodes that have been listed
	blocks  map[uint64]uint32 // and of the blocks, by their Bits
}

func (l *lister) add(n Node) (number uint32) {
	l.stopped = l.stopped || !l.yield(n)
	l.count++
	return l.count
}

func (l *lister) branch(kids Quad, level int) (number uint32) {
	n := Node{Level: level}
	for i, id := range kids {
		if id == 0 || l.stopped {
			continue
		}
		note := l.numbers.at(id)
		switch {
		case *note != 0:
		case level-1 == LeafLevel:
			*note = l.leaf(l.store.Leaf(id))
		default:
			*note = l.branch(l.store.Branch(id).Kids, level-1)
		}
		n.Children[i] = *note
	}
	return l.add(n)
}

func (l *lister) leaf(leaf *Leaf) (number uint32) {
	n := Node{Level: LeafLevel}
	for i := range n.Children {
		block := leaf.block(i&1*8, i>>1*8)
		number, ok := l.blocks[block]
		if !ok {
			number = l.add(Node{Level: BlockLevel, Bits: block})
			l.blocks[block] = number
		}
		n.Children[i] = number
	}
	return l.add(n)
}

// block returns the 8x8 cells from (x,y).
func (l *Leaf) block(x, y int) (block uint64) {
	for dy := range 8 {
		block |= l.row(y+dy) >> x & 0xff << (8 * dy)
	}
	return block
}

// addBlock makes the cells of an 8x8 block alive, with its corner at (x,y).
func (l *Leaf) addBlock(x, y int, block uint64) {
	for dy := range 8 {
		l.addRow(y+dy, block>>(8*dy)&0xff<<x)
	}
}
