package quadtree

import (
	"fmt"
	"math"
)

const (
	// A listing may have roots above MaxLevel, as long as they are mostly empty.
	maxListedLevel = math.MaxUint8
	// entryBytes is what a Builder holds for each Node while its lists grow.
	entryBytes = 2 * (8 + 1)
)

// Builder makes a Tree from a listing that it does not trust. Nodes may be
// empty, repeated or unused, and a block may be built up from Nodes of levels 1
// and 2, whose Bits are the top-left corner of a block's.
type Builder struct {
	store  *Store
	values []uint64 // by number: the Bits of a block, or the ID of a larger node
	levels []uint8
}

// NewBuilder returns a Builder that holds at most maxMemory bytes, 0 being the
// default limit.
func NewBuilder(maxMemory int64) *Builder {
	return &Builder{NewStore(maxMemory), []uint64{0}, []uint8{0}}
}

// Add takes the next Node. The error says what is wrong with it, or wraps
// board.ErrMemory or board.ErrRange.
func (b *Builder) Add(n Node) error {
	if err := b.check(n); err != nil {
		return err
	}
	// The lists count against the store's limit, as nodes that it cannot have.
	if b.store.Len()+len(b.values)*entryBytes/NodeBytes >= b.store.MaxCapacity() {
		return b.store.errFull()
	}
	if err := b.store.Reserve(1); err != nil {
		return err
	}
	b.values = append(b.values, b.value(n))
	b.levels = append(b.levels, uint8(n.Level))
	return nil
}

func (b *Builder) check(n Node) error {
	number := len(b.values)
	switch {
	case n.Level < 1:
		return fmt.Errorf("node %d has level %d, and the least is 1", number, n.Level)
	case n.Level > maxListedLevel:
		return fmt.Errorf("node %d has level %d: %w", number, n.Level, errRange)
	}
	for _, child := range n.Children {
		switch {
		case int(child) >= number:
			return fmt.Errorf("node %d refers to node %d, which does not come before it", number, child)
		case child != 0 && int(b.levels[child]) != n.Level-1:
			return fmt.Errorf("node %d has level %d, so its children must have level %d, but node %d has level %d",
				number, n.Level, n.Level-1, child, b.levels[child])
		}
	}
	return nil
}

// value returns what values has for a Node.
func (b *Builder) value(n Node) uint64 {
	switch {
	case n.Level <= BlockLevel:
		half := 1 << (n.Level - 1)
		block := n.Bits & [...]uint64{1: 0x0303, 2: 0x0f0f0f0f, 3: math.MaxUint64}[n.Level]
		for i, child := range n.Children {
			block |= b.values[child] << (i>>1*8*half + i&1*half)
		}
		return block
	case n.Level == LeafLevel:
		var l Leaf
		for i, child := range n.Children {
			l.addBlock(i&1*8, i>>1*8, b.values[child])
		}
		return uint64(b.store.AddLeaf(&l))
	}
	var kids Quad
	for i, child := range n.Children {
		kids[i] = ID(b.values[child])
	}
	return uint64(b.store.Join(kids))
}

// Tree returns the last Node with its centre at (x,y), or no cells if there was
// none. That Node must be the only one of its level and have no larger one
// before it: otherwise the listing has lost its end.
func (b *Builder) Tree(x, y int64) (*Tree, error) {
	last := len(b.values) - 1
	for number := 1; number < last; number++ {
		if b.levels[number] >= b.levels[last] {
			return nil, fmt.Errorf("the root is missing: the last node, %d, has level %d, but node %d has level %d",
				last, b.levels[last], number, b.levels[number])
		}
	}
	root, err := b.root(b.values[last], int(b.levels[last]))
	if err != nil {
		return nil, err
	}
	return b.store.Tree(b.store.Trim(root), 0, 0).At(x, y)
}

func (b *Builder) root(value uint64, level int) (Root, error) {
	var l Leaf
	switch {
	case level > LeafLevel:
		return Root{b.store.Branch(ID(value)).Kids, level}, nil
	case level == LeafLevel:
		l = *b.store.Leaf(ID(value))
	case level > 0:
		corner := leafSide/2 - 1<<(level-1)
		l.addBlock(corner, corner, value)
	}
	// The least root has four leaves, which meet in the middle of this one.
	im := importer{store: b.store}
	root := Root{Level: LeafLevel + 1}
	for i := range root.Kids {
		var quarter Leaf
		quarter.addBlock(8-i&1*8, 8-i>>1*8, l.block(i&1*8, i>>1*8))
		root.Kids[i] = im.leaf(&quarter)
	}
	return root, im.err
}
