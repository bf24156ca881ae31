package quadtree

// shifter cuts the same cells along other lines. Every new node is a window on
// four old ones, at an offset that depends on the level alone:
//
//	+-------+-------+
//	|   +---|---+   |
//	|   |   |   |   |
//	+---|---+---|---+
//	|   +---|---+   |
//	+-------+-------+
type shifter struct {
	*importer
	dx, dy  int64
	windows map[Quad]ID
}

// windowBytes is about what an entry of shifter.windows costs while the map grows.
const windowBytes = 64

// recentre returns a root of the same cells whose centre lies (dx,dy) from root's.
func (im *importer) recentre(root Root, dx, dy int64) Root {
	if dx == 0 && dy == 0 {
		return root
	}
	for root.Level < MaxLevel && im.reserve(4) {
		root = im.store.Pad(root)
	}
	if im.err != nil {
		return Root{}
	}
	// Each new quarter is a window on four old ones, some of which lie outside the root.
	const level = MaxLevel - 1
	s := shifter{im, dx, dy, map[Quad]ID{}}
	moved := Root{Level: MaxLevel}
	for i := range moved.Kids {
		var old Quad
		for j := range old {
			x, y := dx>>level+int64(i&1+j&1), dy>>level+int64(i>>1+j>>1)
			if uint64(x|y) < 2 {
				old[j] = root.Kids[y*SW+x]
			}
		}
		moved.Kids[i] = s.window(old, level)
	}
	return moved
}

// window returns the node at the shifter's offset within four nodes of that level.
func (s *shifter) window(old Quad, level int) ID {
	if old.Empty() || (s.dx|s.dy)&(1<<level-1) == 0 {
		return old[NW]
	}
	if level == LeafLevel {
		return s.leafWindow(old)
	}
	if id, ok := s.windows[old]; ok || !s.afford(len(s.windows)*windowBytes) {
		return id
	}
	// The window starts at (left,top) of the 4x4 kids of old.
	left, top := int(s.dx>>(level-1)&1), int(s.dy>>(level-1)&1)
	var kids Quad
	for i := range kids {
		var smaller Quad
		for j := range smaller {
			x, y := left+i&1+j&1, top+i>>1+j>>1
			smaller[j] = s.store.Branch(old[y/2*SW+x/2]).Kids[y%2*SW+x%2]
		}
		kids[i] = s.window(smaller, level-1)
	}
	id := s.join(kids)
	s.windows[old] = id
	return id
}

func (s *shifter) leafWindow(old Quad) ID {
	var l Leaf
	for y := range leafSide {
		from := y + int(s.dy&(leafSide-1))
		west, east := s.store.Leaf(old[from/leafSide*SW]), s.store.Leaf(old[from/leafSide*SW+1])
		l.addRow(y, (west.row(from)|east.row(from)<<leafSide)>>(s.dx&(leafSide-1)))
	}
	return s.leaf(&l)
}
