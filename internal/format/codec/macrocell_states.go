package codec

import (
	"bufio"
	"slices"

	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// A Macrocell file with states is one tree, whose smallest nodes are 2x2 states. In memory
// each plane has a tree of its own.

// listing is the nodes of a plane, by their numbers. The first is empty, and the last the root.
type listing []quadtree.Node

func (l listing) root() quadtree.Node { return l[len(l)-1] }

// padded returns l with a root of the next level, and the same centre.
func (l listing) padded() listing {
	old := l.root()
	root := quadtree.Node{Level: old.Level + 1}
	for i, child := range old.Children {
		if child != 0 {
			quarter := quadtree.Node{Level: old.Level}
			quarter.Children[quadtree.SE-i] = child
			root.Children[i] = uint32(len(l))
			l = append(l, quarter)
		}
	}
	return append(l, root)
}

// place is the number of a node in each plane.
type place [cellset.MaxPlanes]uint32

// merger writes the planes' trees as one.
type merger struct {
	out     *bufio.Writer
	err     error
	planes  []listing
	merged  map[place]uint32
	written []map[[4]uint32]uint32 // by level, and then by children
	count   uint32                 // of the nodes written
}

func writeMergedTrees(w *bufio.Writer, trees []*quadtree.Tree) error {
	m := merger{out: w, merged: map[place]uint32{{}: 0}}
	level := 0
	for _, tree := range trees {
		plane := slices.AppendSeq(listing{{}}, tree.Nodes())
		level = max(level, plane.root().Level)
		m.planes = append(m.planes, plane)
	}
	var roots place
	for i, plane := range m.planes {
		for len(plane) > 1 && plane.root().Level < level {
			plane = plane.padded()
		}
		m.planes[i] = plane
		roots[i] = uint32(len(plane) - 1)
	}
	for range level + 1 {
		m.written = append(m.written, map[[4]uint32]uint32{})
	}
	m.merge(roots, level)
	return m.err
}

// merge returns the number in the file of the planes' nodes at one place.
func (m *merger) merge(at place, level int) uint32 {
	if number, ok := m.merged[at]; ok || m.err != nil {
		return number
	}
	if level == quadtree.BlockLevel {
		var states [64]uint8
		for i, plane := range m.planes {
			cellset.UnpackPlane(states[:], []uint64{plane[at[i]].Bits}, i)
		}
		m.merged[at] = m.mergeCells(states[:], level)
		return m.merged[at]
	}
	node := quadtree.Node{Level: level}
	for quarter := range node.Children {
		var children place
		for i, plane := range m.planes {
			children[i] = plane[at[i]].Children[quarter]
		}
		node.Children[quarter] = m.merge(children, level-1)
	}
	m.merged[at] = m.write(node)
	return m.merged[at]
}

// mergeCells is merge for the square that starts states, which has eight to a row.
func (m *merger) mergeCells(states []uint8, level int) uint32 {
	node, half := quadtree.Node{Level: level}, 1<<(level-1)
	for i, corner := range [...]int{0, half, 8 * half, 8*half + half} {
		if level == 1 {
			node.Children[i] = uint32(states[corner])
		} else {
			node.Children[i] = m.mergeCells(states[corner:], level-1)
		}
	}
	return m.write(node)
}

func (m *merger) write(node quadtree.Node) uint32 {
	if node.Children == [4]uint32{} || m.err != nil {
		return 0
	}
	if number, ok := m.written[node.Level][node.Children]; ok {
		return number
	}
	m.count++
	number := m.count
	m.written[node.Level][node.Children] = number
	_, m.err = m.out.Write(append(appendBranch(m.out.AvailableBuffer(), node), '\n'))
	const checkEvery, bytesEach = 1 << 16, 160 // for both maps to double
	if number%checkEvery == 0 && m.err == nil {
		m.err = memory.CheckLeft("the nodes of a Macrocell file", bytesEach*float64(number), 0)
	}
	return number
}
