package codec

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/format/text"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// Macrocell is Golly's listing of a quadtree, children first:
//
//	[M2] (life-torus)
//	#R B3/S23
//	.*$..*$***$    node 1, 8x8 cells
//	4 0 0 0 1      node 2, of 2^4 cells a side: its four quarters, where 0 is empty
//
// Golly's engines for more than two states list 2x2 cells instead, as in "1 0 1 1 0".

const macrocellMagic = "[M2]"

var macrocellCodec = &Codec{
	Name: "mc", Extensions: []string{".mc"},
	read: readMacrocell, write: writeMacrocell, complete: true, holdsStates: true,
}

// macrocellCentre returns where, on b, the south-east quarter of a file's root starts.
func macrocellCentre(b board.Board) (x, y int64) {
	x, y = gollyOrigin(b)
	return -x, 1 - y
}

type macrocellReader struct {
	*source
	pattern Pattern
	planes  []*quadtree.Builder // each of which has every node
	levels  []uint8             // of the nodes, for a plane that starts late
}

func readMacrocell(s *source) (*Pattern, error) {
	if line, _ := s.Line(); !hasPrefixFold(line, macrocellMagic) {
		return nil, s.Errorf("a Macrocell file starts with %s, not %s", macrocellMagic, text.Quote(line))
	}
	r := macrocellReader{source: s, planes: []*quadtree.Builder{quadtree.NewBuilder(s.opts.MaxMemory)}}
	for _, c := range s.comments {
		if certainDirective(c.text) == 0 {
			continue
		}
		if err := r.takeHeader([]byte(c.text)); err != nil {
			return nil, c.blame(err)
		}
	}
	for line, ok := s.Line(); ok; line, ok = s.Line() {
		if hasPrefixFold(line, macrocellMagic) {
			s.noteSecondPattern()
			break
		}
		if err := r.take(line); err != nil && !isClosingTag(line) {
			return nil, s.Errorf("%w", err)
		}
	}
	p := &r.pattern
	var trees []board.Cells
	for _, plane := range r.planes {
		tree, err := plane.Tree(macrocellCentre(p.Board))
		if err != nil {
			return nil, err
		}
		trees = append(trees, tree)
	}
	p.Cells = s.ofPlanes(trees)
	return p, s.checkInside(p)
}

func (r *macrocellReader) take(line []byte) (err error) {
	var node quadtree.Node
	switch {
	case len(line) == 0:
		return nil
	case line[0] == '#':
		return r.takeHeader(line)
	case text.IsDigit(line[0]):
		node, err = r.parseBranch(line)
	default:
		node, err = parseMacrocellBlock(line)
	}
	if err != nil {
		return err
	}
	return r.add(node)
}

// add gives each plane its part of a node. At level 1, the children are states.
func (r *macrocellReader) add(node quadtree.Node) error {
	var states [4]uint32
	if node.Level == 1 {
		states, node.Children = node.Children, states
		if err := r.admitState(slices.Max(states[:])); err != nil {
			return err
		}
	}
	for bit, plane := range r.planes {
		for i, state := range states {
			node.Bits |= uint64(state>>bit&1) << (i/2*8 + i%2)
		}
		if err := plane.Add(node); err != nil {
			return err
		}
		node.Bits = 0
	}
	r.levels = append(r.levels, uint8(node.Level))
	return nil
}

// admitState adds the planes that a state needs.
func (r *macrocellReader) admitState(state uint32) error {
	if err := r.checkState(int(state), strconv.AppendInt(nil, int64(state), 10)); err != nil {
		return err
	}
	for len(r.planes) < bits.Len32(state) {
		plane := quadtree.NewBuilder(max(memory.Limit(r.opts.MaxMemory)/int64(cellset.PlanesFor(r.states)), 1))
		for _, level := range r.levels {
			if err := plane.Add(quadtree.Node{Level: int(level)}); err != nil {
				return err
			}
		}
		r.planes = append(r.planes, plane)
	}
	return nil
}

// takeHeader takes a line that starts with '#'.
func (r *macrocellReader) takeHeader(line []byte) (err error) {
	if len(line) < 2 {
		return nil
	}
	p, value := &r.pattern, bytes.Trim(line[2:], text.Blanks)
	switch cmp.Or(certainDirective(string(line)), line[1]) {
	case 'R':
		p.Rule, p.Board, err = r.parseRule(string(value))
	case 'G':
		p.Generation, err = parseGeneration(string(value))
	case 'N':
		addMetadata(p, "Name:"+string(value))
	case 'O':
		addMetadata(p, "Author:"+string(value))
	case 'C', 'D':
		addMetadata(p, string(line[2:]))
	default:
		if bytes.HasPrefix(line, []byte("#FRAME")) {
			return unsupported("timeline (#FRAMES): save one generation of it from Golly")
		}
		addMetadata(p, string(line[1:]))
	}
	return err
}

func parseMacrocellBlock(line []byte) (quadtree.Node, error) {
	node := quadtree.Node{Level: quadtree.BlockLevel}
	x, y := 0, 0
	for i, c := range line {
		switch {
		case c == '$':
			x, y = 0, y+1
		case c == '.':
			x++
		case c != '*':
			return node, fmt.Errorf("expected five numbers, or a leaf of '.', '*' and '$', but found %s",
				text.Quote(line[i:]))
		case x >= 8 || y >= 8:
			return node, fmt.Errorf("a leaf is 8x8 cells, but this one has a cell in row %d, column %d", y+1, x+1)
		default:
			node.Bits |= 1 << (8*y + x)
			x++
		}
	}
	return node, nil
}

func (r *macrocellReader) parseBranch(line []byte) (quadtree.Node, error) {
	var numbers [5]uint32
	rest, sound := line, true
	for i := range numbers {
		n, size, inRange := text.ParseInt(rest)
		sound = sound && size > 0 && text.IsDigit(rest[0]) && inRange && n <= math.MaxInt32
		numbers[i] = uint32(n)
		rest = rest[size:]
		for len(rest) > 0 && text.IsBlank(rest[0]) {
			rest = rest[1:]
		}
	}
	if !sound || len(rest) > 0 {
		return quadtree.Node{}, fmt.Errorf("a node is five numbers below 2^31, its level and its four children, not %s",
			text.Quote(line))
	}
	return quadtree.Node{Level: int(numbers[0]), Children: [4]uint32(numbers[1:])}, nil
}

func writeMacrocell(w *bufio.Writer, p *Pattern) error {
	var trees []*quadtree.Tree
	for _, plane := range cellset.Planes(p.Cells) {
		tree, err := MacrocellTree(plane, p.Board, 0)
		if err != nil {
			return err
		}
		trees = append(trees, tree)
	}
	fmt.Fprintf(w, "%s (life-torus)\n#R %s\n", macrocellMagic, ruleWithSuffix(p))
	if p.Generation != 0 {
		fmt.Fprintf(w, "#G %d\n", p.Generation)
	}
	writeMetadata(w, p, "#C ")
	if p.Rule.States() > 2 {
		return writeMergedTrees(w, trees)
	}
	for node := range trees[0].Nodes() {
		if _, err := w.Write(appendMacrocellNode(w.AvailableBuffer(), node)); err != nil {
			return err
		}
	}
	return nil
}

// MacrocellTree returns the quadtree that a Macrocell file of cells on b spells out. To
// make it may take maxMemory bytes, where 0 is all that is left.
func MacrocellTree(cells board.Cells, b board.Board, maxMemory int64) (*quadtree.Tree, error) {
	x, y := macrocellCentre(b)
	if tree, ok := cellset.Tree(cells); ok {
		return quadtree.Centred(tree, x, y, 0)
	}
	tree, err := memory.Within(maxMemory, func(left int64) (*quadtree.Tree, error) {
		// Words are quicker to move than the nodes that they become.
		return quadtree.Centred(cellset.Shifted(cells, -x, 0), 0, y, left)
	})
	if err != nil {
		return nil, fmt.Errorf("cannot write mc in the memory that is left (rle and snapshot need none): %w", err)
	}
	return tree.At(x, y)
}

func appendMacrocellNode(line []byte, node quadtree.Node) []byte {
	if node.Level > quadtree.BlockLevel {
		line = appendBranch(line, node)
	}
	for rows := node.Bits; rows != 0; rows >>= 8 {
		for row := uint8(rows); row != 0; row >>= 1 {
			line = append(line, ".*"[row&1])
		}
		line = append(line, '$')
	}
	return append(line, '\n')
}

func appendBranch(line []byte, node quadtree.Node) []byte {
	line = strconv.AppendInt(line, int64(node.Level), 10)
	for _, child := range node.Children {
		line = strconv.AppendUint(append(line, ' '), uint64(child), 10)
	}
	return line
}
