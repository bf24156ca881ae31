package table

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/life-torus/life-torus/internal/rules/decision"
)

// A table is compiled from the root down. At a node, some cells are known and some
// rows still match. What is left of such a row is its tail: the sets of states that it
// wants in the other cells, and its result. A node depends only on its list of tails,
// so each list is compiled once. Lists are short and recur, since a tail that comes
// twice is dropped, as is one whose centre an earlier tail takes whatever the neighbours.

// A setID stands for a set of states. Those below the number of states are that state.
type setID uint32

type tail struct {
	set  setID  // for the cell that is asked at this depth
	rest uint32 // the tail one depth down, or at depth 1 the next state
}

// A stage is the compiler's work at one depth.
type stage struct {
	ids      map[tail]uint32
	tails    []tail
	centres  []setID           // by tail: the states that it wants in the centre
	catchAll []bool            // by tail: whether it takes any neighbours
	listed   []int             // by tail: the last list that it was put in
	nodes    map[string]uint32 // by list
	buckets  [][]uint32        // by state: the list of that child of the current node
	alike    [256]uint8        // by state: the first that has the same child
	children []uint32
}

type compiler struct {
	table   *Table
	states  int
	depth   int
	sets    [][]uint8
	setIDs  map[string]setID
	entries map[*Entry]setID
	anyone  setID // every state
	stages  [decision.DepthWithCorners + 1]stage
	builder *decision.Builder
	lists   int
	decided []int // by set: the last list in which a catch-all has it as its centre
	steps   int
	key     []byte

	// For findAlike.
	present  []setID   // the sets in the current list
	lastList []int     // by set: the last list that had it
	firsts   [][]uint8 // by set: its states that are the first of their group
	parts    []int32   // by group: its latest part
}

// What work costs, in steps of adding one tail to a list.
const (
	stepsForNode  = 50
	stepsForChild = 10
)

func compile(t *Table, states int) (*decision.Tree, error) {
	c := newCompiler(t, states)
	count := 0 // first, since counting rows is far quicker than adding them
	for _, row := range t.Rows {
		for range c.expand(row) {
			if count++; count > maxRows {
				return nil, &Error{row.Line, errTooManyRows()}
			}
		}
	}
	var rows []uint32
	for _, row := range t.Rows {
		for wanted, result := range c.expand(row) {
			id := uint32(result)
			for depth := 1; depth <= c.depth; depth++ {
				id = c.tail(depth, tail{wanted[decision.AskedAt(depth)], id})
			}
			rows = append(rows, id)
		}
	}
	root, err := c.node(c.depth, rows)
	if err != nil {
		return nil, &Error{0, err}
	}
	return c.builder.Tree(c.depth, root), nil
}

func newCompiler(t *Table, states int) *compiler {
	c := &compiler{
		table: t, states: states, depth: decision.DepthWithoutCorners, builder: decision.NewBuilder(states),
		setIDs: map[string]setID{}, entries: map[*Entry]setID{},
	}
	if slices.Contains(t.Ring, decision.NW) {
		c.depth = decision.DepthWithCorners
	}
	all := make([]uint8, states)
	for state := range all {
		all[state] = uint8(state)
		c.set(all[state : state+1])
	}
	c.anyone = c.set(all)
	for depth := 1; depth <= c.depth; depth++ {
		c.stages[depth] = stage{
			ids: map[tail]uint32{}, nodes: map[string]uint32{},
			buckets: make([][]uint32, states), children: make([]uint32, states),
		}
	}
	return c
}

func (c *compiler) set(sorted []uint8) setID {
	id, ok := c.setIDs[string(sorted)]
	if !ok {
		id = setID(len(c.sets))
		c.setIDs[string(sorted)] = id
		c.sets = append(c.sets, sorted)
		c.decided = append(c.decided, 0)
		c.lastList = append(c.lastList, 0)
		c.firsts = append(c.firsts, nil)
	}
	return id
}

func (c *compiler) setOf(entry *Entry) setID {
	id, ok := c.entries[entry]
	if !ok {
		id = c.set(slices.Sorted(slices.Values(entry.States)))
		c.entries[entry] = id
	}
	return id
}

// wants has the states that a row takes in each cell.
type wants [decision.DepthWithCorners]setID

// expand yields all the rows that row stands for, each with its next state.
func (c *compiler) expand(row Row) iter.Seq2[wants, setID] {
	return func(yield func(wants, setID) bool) {
		bound := row.bound()
		sets := make([]setID, len(row.Entries))
		last := len(sets) - 1
		var wanted wants
		for cell := range wanted {
			wanted[cell] = c.anyone
		}
		for states := range bindings(bound) {
			for i, entry := range row.Entries {
				if v := slices.Index(bound, entry); v >= 0 {
					sets[i] = setID(states[v])
				} else {
					sets[i] = c.setOf(entry)
				}
			}
			wanted[decision.Centre] = sets[0]
			for ring := range c.table.Symmetry.images(sets[1:last]) {
				for i, cell := range c.table.Ring {
					wanted[cell] = ring[i]
				}
				if !yield(wanted, sets[last]) {
					return
				}
			}
		}
	}
}

func (c *compiler) tail(depth int, t tail) uint32 {
	s := &c.stages[depth]
	if id, ok := s.ids[t]; ok {
		return id
	}
	centre, catchAll := t.set, true
	if depth > 1 {
		below := &c.stages[depth-1]
		centre = below.centres[t.rest]
		catchAll = t.set == c.anyone && below.catchAll[t.rest]
	}
	id := uint32(len(s.tails))
	s.ids[t] = id
	s.tails = append(s.tails, t)
	s.centres = append(s.centres, centre)
	s.catchAll = append(s.catchAll, catchAll)
	s.listed = append(s.listed, 0)
	return id
}

// node compiles a list of tails, which it may change.
func (c *compiler) node(depth int, list []uint32) (uint32, error) {
	s := &c.stages[depth]
	list = c.shorten(s, list)
	c.key = c.key[:0]
	for _, id := range list {
		c.key = binary.AppendUvarint(c.key, uint64(id))
	}
	if id, ok := s.nodes[string(c.key)]; ok {
		return id, nil
	}
	key := string(c.key)
	c.sort(s, list)
	c.steps += stepsForNode + c.states
	if c.steps > maxSteps {
		return 0, tooLarge("the table's rows overlap in too many ways to compile in %d steps", maxSteps)
	}
	for state := range s.children {
		bucket := s.buckets[s.alike[state]]
		switch {
		case depth > 1 && int(s.alike[state]) != state:
			s.children[state] = s.children[s.alike[state]]
		case depth > 1:
			c.steps += stepsForChild
			var err error
			if s.children[state], err = c.node(depth-1, bucket); err != nil {
				return 0, err
			}
		case len(bucket) > 0:
			s.children[state] = bucket[0]
		default:
			s.children[state] = uint32(state)
		}
	}
	id := c.builder.Node(depth, s.children)
	if c.builder.Entries() > maxEntries {
		return 0, errTooManyEntries()
	}
	s.nodes[key] = id
	return id, nil
}

// shorten drops the tails that can never be the first to match.
func (c *compiler) shorten(s *stage, list []uint32) []uint32 {
	c.lists++
	kept := list[:0]
	for _, id := range list {
		centre := s.centres[id]
		if s.listed[id] == c.lists || c.decided[centre] == c.lists {
			continue
		}
		s.listed[id] = c.lists
		kept = append(kept, id)
		if !s.catchAll[id] {
			continue
		}
		if centre == c.anyone {
			break
		}
		c.decided[centre] = c.lists
	}
	return kept
}

// sort puts the rest of each tail in the bucket of every state that the tail takes.
// Only the first of the states that are alike gets a bucket.
func (c *compiler) sort(s *stage, list []uint32) {
	c.findAlike(s, list)
	for state := range s.buckets {
		s.buckets[state] = s.buckets[state][:0]
	}
	for _, id := range list {
		t := s.tails[id]
		for _, state := range c.firsts[t.set] {
			s.buckets[state] = append(s.buckets[state], t.rest)
		}
		c.steps += len(c.firsts[t.set])
	}
}

// findAlike groups the states that no tail in list tells apart. It sets s.alike, and
// c.firsts for the sets of those tails.
func (c *compiler) findAlike(s *stage, list []uint32) {
	c.present = c.present[:0]
	for _, id := range list {
		if set := s.tails[id].set; c.lastList[set] != c.lists {
			c.lastList[set] = c.lists
			c.present = append(c.present, set)
		}
	}
	// Each set splits each group in two. A part gets a number higher than any before.
	var groups [256]int32
	c.parts = append(c.parts[:0], 0)
	for _, set := range c.present {
		start := int32(len(c.parts))
		for _, state := range c.sets[set] {
			group := groups[state]
			if c.parts[group] < start {
				c.parts[group] = int32(len(c.parts))
				c.parts = append(c.parts, 0)
			}
			groups[state] = c.parts[group]
		}
		c.steps += len(c.sets[set])
	}
	first := c.parts // by group, from 1
	clear(first)
	for state, group := range groups[:c.states] {
		if first[group] == 0 {
			first[group] = int32(state + 1)
		}
		s.alike[state] = uint8(first[group] - 1)
	}
	for _, set := range c.present {
		c.firsts[set] = c.firsts[set][:0]
		for _, state := range c.sets[set] {
			if s.alike[state] == state {
				c.firsts[set] = append(c.firsts[set], state)
			}
		}
	}
}
