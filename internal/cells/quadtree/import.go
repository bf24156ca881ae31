package quadtree

import "github.com/life-torus/life-torus/board"

// Centred returns cells as a Tree whose Centre is (x,y), in at most maxMemory
// bytes, 0 being the default limit. It never expands a Tree.
func Centred(cells board.Cells, x, y, maxMemory int64) (*Tree, error) {
	if t, ok := cells.(*Tree); ok && t.x == x && t.y == y {
		return t, nil
	}
	return imported(cells, x, y, maxMemory)
}

func imported(cells board.Cells, x, y, maxMemory int64) (*Tree, error) {
	s := NewStore(maxMemory)
	root, err := s.Import(cells, x, y)
	if err != nil {
		return nil, err
	}
	return s.Tree(root, x, y), nil
}

// stacked returns the cells in r as a new Tree, whatever holds them.
func stacked(cells board.Cells, r board.Rect, x, y, maxMemory int64) (*Tree, error) {
	im := importer{store: NewStore(maxMemory)}
	return im.tree(im.recentre(im.stack(cells, r, y), x, 0), x, y)
}

// Import adds the nodes of cells to s, growing it as needed, and returns their
// least root around (x,y). No cell may be 2^62 or more from there, or from the
// origin. It is quickest for a Tree that has that centre.
func (s *Store) Import(cells board.Cells, x, y int64) (Root, error) {
	im := importer{store: s}
	var root Root
	if t, ok := cells.(*Tree); ok {
		root = im.recentre(im.copyTree(t, Orientation{}), x-t.x, y-t.y)
	} else {
		root = im.recentre(im.stack(cells, board.Everywhere(), y), x, 0)
	}
	if im.err != nil {
		return Root{}, im.err
	}
	return s.Trim(root), nil
}

// importer adds nodes to a store. Once the store is full every node is empty,
// and err says why.
type importer struct {
	store *Store
	fixed bool // the store may not grow
	err   error
}

// tree places root on the board, or returns the error that has spoilt it.
func (im *importer) tree(root Root, x, y int64) (*Tree, error) {
	if im.err != nil {
		return nil, im.err
	}
	return im.store.Tree(im.store.Trim(root), x, y), nil
}

// reserve reports whether n more nodes can be added.
func (im *importer) reserve(n int) bool {
	switch {
	case im.err != nil || im.store.Room() >= n:
	case im.fixed:
		im.err = im.store.errFull()
	default:
		im.err = im.store.Reserve(n)
	}
	return im.err == nil
}

// afford reports whether the store's limit allows that many bytes of notes besides.
func (im *importer) afford(bytes int) bool {
	if im.err == nil && im.store.Len()+bytes/NodeBytes > im.store.MaxCapacity() {
		im.err = im.store.errFull()
	}
	return im.err == nil
}

func (im *importer) join(kids Quad) ID {
	if !im.reserve(1) {
		return 0
	}
	return im.store.Join(kids)
}

func (im *importer) leaf(l *Leaf) ID {
	if !im.reserve(1) {
		return 0
	}
	return im.store.AddLeaf(l)
}

// copyTree adds the nodes of t, turned or mirrored about its centre, and returns their root.
func (im *importer) copyTree(t *Tree, o Orientation) Root {
	var copies notes[ID]
	var copyKids func(kids Quad, level int) Quad
	copyKids = func(kids Quad, level int) Quad {
		for i, id := range kids {
			if id == 0 || im.err != nil {
				continue
			}
			note := copies.at(id)
			switch {
			case *note != 0:
			case level == LeafLevel:
				*note = im.leaf(o.leaf(t.store.Leaf(id)))
			default:
				*note = im.join(copyKids(t.store.Branch(id).Kids, level-1))
			}
			kids[i] = *note
		}
		return o.quad(kids)
	}
	return Root{copyKids(t.root.Kids, t.root.Level-1), t.root.Level}
}
