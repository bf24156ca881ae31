package hashlife

import (
	"context"
	"errors"
	"math/bits"
	"time"
	"unsafe"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
)

// A walk steps only the agents and their neighbours. It copies the blocks that they come
// to out of the tree, and at its end puts back those that have changed.
//
//	+-----------------+
//	|      halo       |   An agent in a block changes cells up to one beyond it, and
//	|   +---------+   |   those read one further. So a cell that is within two of an
//	|   |  block  |   |   edge is also written to the halo of the block across it.
//	|   +---------+   |
//	+-----------------+

const (
	blockLevel = 7
	blockSide  = 1 << blockLevel
	// A halo is a leaf wide, of which usedHalo cells are kept up to date.
	halo, usedHalo = 1 << quadtree.ByteLeafLevel, 2
	blockSpan      = blockSide + 2*halo
	// blockNodes is more than a block and its path from the root have.
	blockNodes = blockSide * blockSide / 8

	// blockCost is the effort of copying a block out and back.
	blockCost = 128
	// mostBlocks keeps the end of a walk, which cannot be cancelled, short.
	mostBlocks = 1 << 10
	// shortWalk is an effort that is cheap to throw away.
	shortWalk = 4 * firstStake
	// effortTime is about how long an effort of 1 takes.
	effortTime = 250 * time.Nanosecond
)

// site counts blocks from the one whose first cell is the root's centre.
type site struct{ x, y int64 }

type block struct {
	site
	changed bool
	around  [3][3]*block // nil until needed; the block itself is in the middle
	cells   [blockSpan * blockSpan]uint8
}

// place is one of a block's cells.
type place struct {
	block *block
	cell  int
}

type update struct {
	place
	state uint8
}

// walk is one in progress.
type walk struct {
	*Engine
	blocks  map[site]*block
	agents  []place
	updates [9 * mostAgents]update
}

// walkOn advances up to n generations, for as long as the walker's credit lasts and about
// as long as aim, unless that is 0. What it has done when ctx is cancelled is kept.
func (e *Engine) walkOn(ctx context.Context, n int64, aim time.Duration) (done int64, err error) {
	k := e.walker
	if !e.canWalk() {
		k.credit = 0
		return 0, nil
	}
	allowed := k.credit
	if aim > 0 {
		allowed = min(allowed, float64(aim/effortTime+1))
	}
	w := &walk{Engine: e, blocks: map[site]*block{}}
	done, spent := w.run(ctx, n, allowed)
	k.credit -= spent
	if len(w.agents) > mostAgents && spent < shortWalk {
		// The rest would take a leap for each of its bits, which so short a walk is not worth.
		k.credit, k.spared = 0, true
		return 0, ctx.Err()
	}
	err = w.finish()
	if errors.Is(err, board.ErrMemory) { // leaps can make do with less
		e.walker = nil
		return 0, ctx.Err()
	}
	if err != nil {
		return 0, err
	}
	return done, ctx.Err()
}

// run steps the blocks, until it has spent that much effort.
func (w *walk) run(ctx context.Context, n int64, allowed float64) (done int64, spent float64) {
	const perLook = 64 // generations
	w.findAgents(&w.root.Kids, w.root.Level-1, -1, -1)
	room := int(min(w.limit/spareShare/int64(unsafe.Sizeof(block{})), mostBlocks))
	for steps := int64(0); done < n && spent < allowed && len(w.blocks) < room && ctx.Err() == nil; {
		for end := done + min(n-done, perLook); done < end; done++ {
			if len(w.agents) == 1 && !w.walker.tree.corners {
				lone := w.stepLone(end - done - 1)
				done += lone
				steps += lone
			}
			switch agents := len(w.agents); {
			case agents == 0:
				return n, spent
			case agents > mostAgents:
				return done, spent
			}
			steps += int64(len(w.agents))
			w.step()
		}
		spent = float64(steps)*w.walker.stepCost + float64(len(w.blocks)*blockCost)
	}
	return done, spent
}

// findAgents lists those of four nodes of that level. The first is at (x,y), counted in such nodes.
func (w *walk) findAgents(nodes *quad, level int, x, y int64) {
	for i, node := range nodes {
		x, y := x+int64(i&1), y+int64(i>>1)
		switch {
		case w.agentsIn(node, level) == 0:
		case level > quadtree.ByteLeafLevel:
			w.findAgents(&w.store.Branch(node).Kids, level-1, 2*x, 2*y)
		default:
			x, y = x<<level, y<<level
			b := w.blockAt(site{x >> blockLevel, y >> blockLevel})
			first := cellAt(int(x&(blockSide-1)), int(y&(blockSide-1)))
			for j, state := range bytesOf(w.store.Leaf(node)) {
				if w.walker.isAgent[state] == 1 {
					w.agents = append(w.agents, place{b, first + j/halo*blockSpan + j%halo})
				}
			}
		}
	}
}

// cellAt returns the index of a block's cell (x,y), which may be in the halo.
func cellAt(x, y int) int { return (y+halo)*blockSpan + x + halo }

// step advances one generation.
func (w *walk) step() {
	k, n := w.walker, 0
	for _, agent := range w.agents {
		for _, distance := range k.reach {
			cell := &agent.block.cells[agent.cell+distance]
			state := k.tree.next(cell, blockSpan)
			w.updates[n] = update{place{agent.block, agent.cell + distance}, state}
			n += min(int(state^*cell), 1) // a branch would often be mispredicted
		}
	}
	// Two agents may list the same update, but the second finds it made.
	for _, u := range w.updates[:n] {
		old := u.block.cells[u.cell]
		if owner := w.set(u.place, u.state); k.isAgent[u.state] > k.isAgent[old] {
			w.agents = append(w.agents, owner)
		}
	}
	left := w.agents[:0]
	for _, agent := range w.agents {
		if k.isAgent[agent.block.cells[agent.cell]] == 1 {
			left = append(left, agent)
		}
	}
	w.agents = left
}

// stepLone is step without its lists, for a turmite: one agent, under a rule without corners.
// It does up to n generations, while the agent stays alone and changes no block's halo.
func (w *walk) stepLone(n int64) (done int64) {
	t, isAgent := w.walker.tree, &w.walker.isAgent
	b, cell := w.agents[0].block, w.agents[0].cell
	for ; done < n && hasMargin(cell, usedHalo+1); done++ {
		around := (*[2*blockSpan + 1]uint8)(b.cells[cell-blockSpan:])
		c := &around[blockSpan]
		next := func(at int) uint8 {
			node := t.child(t.child(0, beside(c, at-blockSpan)), beside(c, at-1))
			node = t.child(t.child(node, beside(c, at+1)), beside(c, at+blockSpan))
			return t.result(node, beside(c, at))
		}
		north, west, middle, east, south := next(-blockSpan), next(-1), next(0), next(1), next(blockSpan)
		if isAgent[north]+isAgent[west]+isAgent[middle]+isAgent[east]+isAgent[south] != 1 {
			break
		}
		around[0], around[2*blockSpan] = north, south
		around[blockSpan-1], around[blockSpan], around[blockSpan+1] = west, middle, east
		cell += (int(isAgent[south])-int(isAgent[north]))*blockSpan + int(isAgent[east]) - int(isAgent[west])
	}
	w.agents[0].cell = cell
	b.changed = b.changed || done > 0
	return done
}

// hasMargin reports whether at least that many cells lie between one and each edge of its block.
func hasMargin(cell int, margin uint) bool {
	x, y := uint(cell)%blockSpan-halo, uint(cell)/blockSpan-halo
	return max(x-margin, y-margin) < blockSide-2*margin
}

// set writes a cell and its copies, and returns its place in the block that owns it.
func (w *walk) set(p place, state uint8) (owner place) {
	if hasMargin(p.cell, usedHalo) {
		p.block.cells[p.cell] = state
		p.block.changed = true
		return p
	}
	x, y := p.cell%blockSpan-halo, p.cell/blockSpan-halo
	for down := (y - usedHalo) >> blockLevel; down <= (y+usedHalo)>>blockLevel; down++ {
		for across := (x - usedHalo) >> blockLevel; across <= (x+usedHalo)>>blockLevel; across++ {
			b := &p.block.around[down+1][across+1]
			if *b == nil {
				*b = w.blockAt(site{p.block.x + int64(across), p.block.y + int64(down)})
			}
			copied := place{*b, p.cell - blockSide*(down*blockSpan+across)}
			copied.block.cells[copied.cell] = state
			if across == x>>blockLevel && down == y>>blockLevel {
				owner = copied
			}
		}
	}
	owner.block.changed = true
	return owner
}

// wrapped returns the site on the board that s stands for.
func (w *walk) wrapped(s site) site {
	if w.board.Kind != board.Torus {
		return s
	}
	return site{s.x & (w.board.Width/blockSide - 1), s.y & (w.board.Height/blockSide - 1)}
}

// blockAt loads a block if need be. The tree is then still right about its halo, since
// whatever writes there has called blockAt first.
func (w *walk) blockAt(s site) *block {
	s = w.wrapped(s)
	b := w.blocks[s]
	if b != nil {
		return b
	}
	b = &block{site: s}
	w.blocks[s] = b
	half := int64(1) << (w.root.Level - 1)
	// The halo, the block and the halo again lie in three blocks of the tree, each way.
	cuts := [...]int64{-halo, 0, blockSide, blockSide + halo}
	for down := range int64(3) {
		for across := range int64(3) {
			part := board.Rect{MinX: cuts[across], MinY: cuts[down], MaxX: cuts[across+1], MaxY: cuts[down+1]}
			from := w.wrapped(site{s.x + across - 1, s.y + down - 1})
			centreX, centreY := (across-1-from.x)*blockSide, (down-1-from.y)*blockSide
			w.load(b, &part, &w.root.Kids, w.root.Level-1, centreX-half, centreY-half)
		}
	}
	return b
}

// load copies to b what four nodes of that level have of wanted. The first starts at b's cell (x,y).
func (w *walk) load(b *block, wanted *board.Rect, nodes *quad, level int, x, y int64) {
	side := int64(1) << level
	for i, node := range nodes {
		x, y := x+int64(i&1)*side, y+int64(i>>1)*side
		switch {
		case node == 0 || x >= wanted.MaxX || y >= wanted.MaxY || x+side <= wanted.MinX || y+side <= wanted.MinY:
		case level > quadtree.ByteLeafLevel:
			w.load(b, wanted, &w.store.Branch(node).Kids, level-1, x, y)
		default:
			cells, rows := bytesOf(w.store.Leaf(node)), b.cells[cellAt(int(x), int(y)):]
			for row := range halo {
				*(*[halo]uint8)(rows[row*blockSpan:]) = [halo]uint8(cells[row*halo:])
			}
		}
	}
}

// finish puts the blocks that have changed in the tree, or else changes no cell.
func (w *walk) finish() error {
	w.ctx = context.Background()
	w.next = w.root
	defer func() { w.next = quadtree.Root{} }()
	for _, b := range w.blocks {
		if !b.changed {
			continue
		}
		if err := w.rebuild(w.makeRoom, &w.next, w.putting(b)); err != nil {
			return err
		}
	}
	w.root = w.store.Trim(w.next)
	return nil
}

func (w *walk) putting(b *block) change {
	return func(root quadtree.Root) (quadtree.Root, bool) {
		if w.store.Room() < blockNodes {
			return root, false
		}
		farthest := max(b.x, ^b.x, b.y, ^b.y)
		for root.Level <= blockLevel+bits.Len64(uint64(farthest)) {
			root = w.store.Pad(root)
		}
		half := int64(1) << (root.Level - 1 - blockLevel)
		node := w.pack(b.cells[cellAt(0, 0):], blockLevel)
		root.Kids = w.replace(root.Kids, root.Level-1, b.x+half, b.y+half, node)
		return root, true
	}
}

// replace returns four nodes of that level, with another block at (x,y) from their first.
func (w *walk) replace(nodes quad, level int, x, y int64, with id) quad {
	shift := level - blockLevel
	node := &nodes[y>>shift&1*sw+x>>shift&1]
	if level == blockLevel {
		*node = with
	} else {
		*node = w.store.Join(w.replace(w.store.Branch(*node).Kids, level-1, x, y, with))
	}
	return nodes
}

// pack returns the node of that level that starts at the first of some of a block's cells.
func (w *walk) pack(cells []uint8, level int) id {
	if level == quadtree.ByteLeafLevel {
		leaf := packBytes(cells, blockSpan)
		return w.store.AddLeaf(&leaf)
	}
	var kids quad
	for i := range kids {
		kids[i] = w.pack(cells[(i>>1*blockSpan+i&1)<<(level-1):], level-1)
	}
	return w.store.Join(kids)
}
