package quadtree

import (
	"math"
	"math/bits"

	"github.com/life-torus/life-torus/board"
)

// Nothing here expands a tree. A result takes at most maxMemory bytes, 0 being
// the default limit, or else the error wraps board.ErrMemory.

// Solid returns a tree in which every cell of r that has valid coordinates is alive.
func Solid(r board.Rect) *Tree {
	s := NewStore(math.MaxInt64)
	id := s.AddLeaf(&Leaf{math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64})
	for level := LeafLevel; level < MaxLevel-1; level++ {
		id = s.Join(Quad{id, id, id, id})
	}
	full := s.Tree(Root{Quad{id, id, id, id}, MaxLevel}, 0, 1)
	// A rectangle has at most nine nodes of a level, so it always fits.
	solid, _ := full.Crop(r.Intersect(board.Everywhere()), math.MaxInt64)
	return solid
}

// Clone returns t in a store of its own, which nothing will change.
func (t *Tree) Clone(maxMemory int64) (*Tree, error) {
	return imported(t, t.x, t.y, maxMemory)
}

// Crop returns the cells of t that lie in r, in a store of their own.
func (t *Tree) Crop(r board.Rect, maxMemory int64) (*Tree, error) {
	im := importer{store: NewStore(maxMemory)}
	return im.tree(im.patch(Root{Level: LeafLevel + 1}, Patch{t, r, board.Copy}), t.x, t.y)
}

// Combine returns op of t's cells and source's, in a store of their own.
func (t *Tree) Combine(source board.Cells, op board.Op, maxMemory int64) (*Tree, error) {
	x, y := t.x, t.y
	const far = board.Limit // from the centre, for a root of MaxLevel
	reach := board.Rect{MinX: x - far, MinY: y - far, MaxX: x + far, MaxY: y + far}
	if !source.Bounds().In(reach) {
		x, y = 0, 0
	}
	p, err := NewPatch(board.Everywhere(), source, op, x, y, maxMemory)
	if err != nil {
		return nil, err
	}
	im := importer{store: NewStore(maxMemory)}
	root := im.recentre(im.copyTree(t, Orientation{}), x-t.x, y-t.y)
	if im.err == nil {
		root = im.patch(root, p)
	}
	return im.tree(root, x, y)
}

// Shift returns t moved by (dx,dy), or an error that wraps board.ErrRange. The
// result may share t's store, and then costs nothing.
func (t *Tree) Shift(dx, dy, maxMemory int64) (*Tree, error) {
	b := t.Bounds()
	if b.Empty() {
		return t, nil
	}
	// Comparing distances, unlike adding them, cannot overflow.
	valid := func(x, y int64) bool {
		return -board.Limit-x < dx && dx < board.Limit-x && -board.Limit-y < dy && dy < board.Limit-y
	}
	if !valid(b.MinX, b.MinY) || !valid(b.MaxX-1, b.MaxY-1) {
		return nil, errRange
	}
	if !valid(t.x, t.y) {
		var err error
		if t, err = Centred(t, b.MinX+b.Width()/2, b.MinY+b.Height()/2, maxMemory); err != nil {
			return nil, err
		}
	}
	return t.store.Tree(t.root, t.x+dx, t.y+dy), nil
}

// Orientation is one of the eight ways to turn or mirror cells about the cell (0,0).
type Orientation struct {
	Transpose    bool // first x and y change places
	FlipX, FlipY bool // then x becomes -x, and y becomes -y
}

// within returns where (x,y) goes in a square of that side which stays in place.
func (o Orientation) within(side, x, y int64) (int64, int64) {
	if o.Transpose {
		x, y = y, x
	}
	if o.FlipX {
		x = side - 1 - x
	}
	if o.FlipY {
		y = side - 1 - y
	}
	return x, y
}

// Orient returns t turned or mirrored, in a store of its own.
func (t *Tree) Orient(o Orientation, maxMemory int64) (*Tree, error) {
	// A centre is the corner between two cells, so a flip takes c to 1-c.
	x, y := o.within(2, t.x, t.y)
	if !board.Everywhere().Contains(x, y) {
		centred, err := Centred(t, 0, 0, maxMemory)
		if err != nil {
			return nil, err
		}
		return centred.Orient(o, maxMemory)
	}
	im := importer{store: NewStore(maxMemory)}
	return im.tree(im.copyTree(t, o), x, y)
}

func (o Orientation) quad(q Quad) (turned Quad) {
	for i, id := range q {
		x, y := o.within(2, int64(i&1), int64(i>>1))
		turned[y*SW+x] = id
	}
	return turned
}

func (o Orientation) leaf(l *Leaf) *Leaf {
	if o == (Orientation{}) {
		return l
	}
	var turned Leaf
	for row := range leafSide {
		for rest := l.row(row); rest != 0; rest &= rest - 1 {
			x, y := o.within(leafSide, int64(bits.TrailingZeros64(rest)), int64(row))
			turned.addRow(int(y), 1<<x)
		}
	}
	return &turned
}

// Equal reports whether t and u are the same cells. It only needs memory, and so
// can only fail, if they have the same bounds and population but different centres.
func (t *Tree) Equal(u *Tree, maxMemory int64) (bool, error) {
	if t.x != u.x || t.y != u.y {
		if t.Bounds() != u.Bounds() || t.Population().Cmp(u.Population()) != 0 {
			return false, nil
		}
		var err error
		if u, err = Centred(u, t.x, t.y, maxMemory); err != nil {
			return false, err
		}
	}
	ours, theirs := t.store.Trim(t.root), u.store.Trim(u.root)
	if t.store == u.store || ours.Level != theirs.Level {
		return ours == theirs, nil
	}
	m := matcher{ours: t.store, theirs: u.store}
	return m.match(&ours.Kids, &theirs.Kids, ours.Level-1), nil
}

// matcher compares the nodes of two stores. Each holds a square once, so a node
// that equals one of the other store differs from all the rest.
type matcher struct {
	ours, theirs *Store
	twins        notes[ID]
}

func (m *matcher) match(ours, theirs *Quad, level int) bool {
	for i, a := range ours {
		b := theirs[i]
		twin := m.twins.at(a)
		var same bool
		switch {
		case a == 0 || b == 0 || *twin != 0:
			same = *twin == b && (a == 0) == (b == 0)
		case level == LeafLevel:
			same = m.ours.Leaf(a).equals(m.theirs.Leaf(b))
		default:
			same = m.match(&m.ours.Branch(a).Kids, &m.theirs.Branch(b).Kids, level-1)
		}
		if !same {
			return false
		}
		*twin = b
	}
	return true
}
