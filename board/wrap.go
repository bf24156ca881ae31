package board

// Wrap returns the cell that the position (x,y) stands for, which is on the board
// or at most one cell beyond an edge or corner. If it stands for none, and so is
// always dead, ok is false. A position on the board stands for itself, and an
// endless axis has no edge.
//
// A generation on any board is this: surround the cells with a border, one cell
// deep and filled by Wrap, and apply the rule inside it.
//
//	shifted torus    Klein bottle     cross-surface    sphere
//	k l i j k l      i l k j i l      a l k j i d      a a d g c
//	d A B C D a      d A B C D a      l A B C D i      a A B C g
//	h E F G H e      h E F G H e      h E F G H e      b D E F h
//	l I J K L i      l I J K L i      d I J K L a      c G H I i
//	a b c d a b      a d c b a d      i d c b a l      g c f i i
//
// A deeper border, stepped along with the board, is only right on a torus, shifted
// torus or tube; and on a Klein bottle if the rule is its own mirror image.
func (b Board) Wrap(x, y int64) (cellX, cellY int64, ok bool) {
	beyondX, beyondY := beyond(x, b.Width), beyond(y, b.Height)
	switch {
	case beyondX == 0 && beyondY == 0:
		return x, y, true
	case b.Kind == Plane || b.Kind == Strip:
		return x, y, false
	case b.Vertical:
		transposed := Board{Kind: b.Kind, Width: b.Height, Height: b.Width, Shift: b.Shift}
		cellY, cellX, ok = transposed.Wrap(y, x)
		return cellX, cellY, ok
	case (b.Kind == CrossSurface || b.Kind == Sphere) && beyondX != 0 && beyondY != 0:
		return x - beyondX, y - beyondY, true // a corner is its own neighbour
	case b.Kind == Sphere:
		return y - beyondY, x - beyondX, true
	case b.Kind == CrossSurface && beyondX != 0:
		y = b.Height - 1 - y
	case (b.Kind == CrossSurface || b.Kind == Klein) && beyondY != 0:
		x = b.Width - 1 - x - b.Shift // as Golly runs it; its help draws the opposite shift
	case b.Kind == ShiftedTorus:
		x += beyondY * b.Shift
	}
	return modulo(x, b.Width), modulo(y, b.Height), true
}

// beyond returns -1 for a coordinate before an axis of that size, 1 for one after
// it, and 0 for one on it. An axis of size 0 is endless.
func beyond(x, size int64) int64 {
	switch {
	case size == 0:
		return 0
	case x < 0:
		return -1
	case x >= size:
		return 1
	}
	return 0
}

// modulo brings x onto an axis of that size.
func modulo(x, size int64) int64 {
	if beyond(x, size) == 0 {
		return x
	}
	return (x%size + size) % size
}
