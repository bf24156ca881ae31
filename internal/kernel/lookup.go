package kernel

import (
	"encoding/binary"
	"math/bits"
	"sync"

	"github.com/life-torus/life-torus/internal/kernel/circuit"
	"github.com/life-torus/life-torus/internal/rules/decision"
)

// lookup steps cells one at a time, by a decision tree.
//
// Most tables have quiet states, such as empty space, wires and a turmite's colours,
// among which nothing ever changes. Gates find the cells that have any other state
// in their neighbourhood. Only those are looked up, and the rest are copied. Where there
// is a plane of changes, that serves in place of the gates.
type lookup struct {
	// tree is padded, so that a state that the rule lacks leads nowhere outside it.
	tree decision.Tree
	// plan's output is the cells that are not quiet. It has one more array, for those to look up.
	plan *plan
}

func newLookup(tree *decision.Tree, withChanges bool) *lookup {
	l := &lookup{tree: *tree}
	size := max(len(tree.Nodes), len(tree.Results)) + 256
	l.tree.Nodes = make([]uint32, size)
	l.tree.Results = make([]uint8, size)
	copy(l.tree.Nodes, tree.Nodes)
	copy(l.tree.Results, tree.Results)

	changes := circuit.Wire(circuit.Planes(tree.States))
	restless := circuit.Logic{Inputs: changes + 2, Outputs: []circuit.Wire{changes}}
	if !withChanges {
		quiet := QuietStates(tree)
		restless = circuit.OfSet(tree.States, func(state int) bool { return !quiet[state] })
	}
	inputs := make([]place, restless.Inputs) // the last is onesArray
	for plane := range len(inputs) - 1 {
		inputs[plane].array = firstInputArray + plane
	}
	l.plan = planLogic(restless, inputs)
	l.plan.arrays++
	return l
}

// QuietStates returns a set of states such that a cell keeps its own while all of its
// neighbourhood has one of them. It tries each in turn, from 0, for some milliseconds.
func QuietStates(tree *decision.Tree) (quiet [256]bool) {
	steps := 1 << 21
	var members []uint32
	passed := make([]int, len(tree.Nodes)+len(tree.Results)) // the last trial, from 1, to reach each node
	var keeps func(trial, depth int, node uint32) bool
	keeps = func(trial, depth int, node uint32) bool {
		mark := &passed[node]
		if depth == 1 {
			mark = &passed[len(tree.Nodes)+int(node)]
		}
		if *mark == trial {
			return true
		}
		*mark = trial
		steps -= len(members)
		if steps < 0 {
			return false
		}
		for _, state := range members {
			if depth == 1 && uint32(tree.Results[node+state]) != state {
				return false
			}
			if depth > 1 && !keeps(trial, depth-1, tree.Nodes[node+state]) {
				return false
			}
		}
		return true
	}
	depth := decision.DepthWithoutCorners
	if tree.Corners {
		depth = decision.DepthWithCorners
	}
	for state := range tree.States {
		members = append(members, uint32(state))
		quiet[state] = keeps(state+1, depth, 0)
		if !quiet[state] {
			members = members[:len(members)-1]
		}
	}
	return quiet
}

// wordStates is the states of a word's cells. That of bit i is at i%8*8 + i/8.
type wordStates [64]uint8

// unpacker has the states of the words of a sheet, each made when it is first needed.
type unpacker struct {
	planes [][]uint64
	states []wordStates
	known  []bool
}

var unpackers = sync.Pool{New: func() any { return new(unpacker) }}

// reset makes u unpack the first words of a sheet's input arrays.
func (u *unpacker) reset(from *sheet, planes, words int) {
	u.planes = u.planes[:0]
	for plane := range planes {
		u.planes = append(u.planes, from.input(plane))
	}
	if len(u.known) < words {
		u.states = make([]wordStates, words)
		u.known = make([]bool, words)
	}
	clear(u.known[:words])
}

// cell returns one state, without unpacking its word.
func (u *unpacker) cell(word int, bit uint) (state uint8) {
	for plane, array := range u.planes {
		state |= uint8(array[word]>>bit&1) << (plane % 8)
	}
	return state
}

func (u *unpacker) at(word int) *wordStates {
	if !u.known[word] {
		u.unpack(word)
	}
	return &u.states[word]
}

func (u *unpacker) unpack(word int) {
	var matrix [8]uint64
	for plane, array := range u.planes {
		matrix[plane] = array[word]
	}
	transposeBytes(&matrix)
	states := &u.states[word]
	for i, eight := range &matrix {
		binary.LittleEndian.PutUint64(states[8*i:], eight)
	}
	u.known[word] = true
}

// planes is the reverse of unpacking.
func (w *wordStates) planes(planes *[8]uint64) {
	for i := range planes {
		planes[i] = binary.LittleEndian.Uint64(w[8*i:])
	}
	transposeBytes(planes)
}

// lookUp takes a few rows at a time, so that their states stay in the cache.
func (s *States) lookUp(cells []uint64, rows int) {
	const sheetWords = 2048
	most := max(2, sheetWords/((s.columns+2)*s.kernel.Lanes()))
	u := unpackers.Get().(*unpacker)
	defer unpackers.Put(u)
	for top := 0; top < rows; top += most {
		s.lookUpRows(u, cells[top*s.rowWords():], min(most, rows-top))
	}
}

func (s *States) lookUpRows(u *unpacker, cells []uint64, rows int) {
	lanes := s.kernel.Lanes()
	words, padded := s.columns*lanes, (s.columns+2)*lanes
	sheet := s.loadSheet(s.lookup.plan, cells, rows+2)
	defer sheet.release()
	planes := s.Planes()
	for plane := range planes {
		s.storePlane(cells, plane, sheet.input(plane)[padded+lanes:], rows)
	}
	u.reset(sheet, planes, (rows+2)*padded)
	active := s.lookup.findActive(sheet, rows, padded)
	var flips [8]uint64
	for y := range rows {
		row := cells[y*s.rowWords():][:s.rowWords()]
		changes := row[planes*words:] // empty if they are not kept
		clear(changes)
		for x, mask := range active[y*padded:][:words] {
			if mask == 0 {
				continue
			}
			const fewCells = 4 // which do not repay unpacking the words around them
			if word := (y+1)*padded + x + lanes; bits.OnesCount64(mask) <= fewCells {
				s.lookup.stepCells(u, &flips, mask, word, lanes, padded)
			} else {
				s.lookup.stepWord(u, &flips, mask, word, lanes, padded)
			}
			var changed uint64
			for plane, word := range flips[:planes] {
				row[plane*words+x] ^= word
				changed |= word
			}
			if s.changes {
				changes[x] = changed
			}
		}
	}
}

// findActive returns the cells that may change, each where its north-west neighbour is.
func (l *lookup) findActive(s *sheet, rows, down int) []uint64 {
	across := s.stride
	s.evaluate((rows + 2) * down)
	restless, active := s.at(l.plan.outputs[0]), s.at(place{array: l.plan.arrays - 1})
	n := rows*down - 2*across
	if l.tree.Corners {
		s.gate(circuit.Or, active, restless, restless[down:], rows*down)
		s.gate(circuit.Or, active, active, restless[2*down:], rows*down)
		s.gate(circuit.Or, active, active, active[across:], n+across)
		s.gate(circuit.Or, active, active, active[across:], n)
		return active
	}
	s.gate(circuit.Or, active, restless[across:], restless[2*down+across:], n)
	for x := range 3 {
		s.gate(circuit.Or, active, active, restless[down+x*across:], n)
	}
	return active
}

// stepCells sets flips to the bits of each plane that change, for a word's cells in mask.
func (l *lookup) stepCells(u *unpacker, flips *[8]uint64, mask uint64, word, across, down int) {
	*flips = [8]uint64{}
	for ; mask != 0; mask &= mask - 1 {
		bit := uint(bits.TrailingZeros64(mask)) % 64
		var nw, ne, sw, se uint8
		if l.tree.Corners {
			nw, ne = u.cell(word-down-across, bit), u.cell(word-down+across, bit)
			sw, se = u.cell(word+down-across, bit), u.cell(word+down+across, bit)
		}
		old := u.cell(word, bit)
		next := l.tree.Next(nw, u.cell(word-down, bit), ne, u.cell(word-across, bit), old,
			u.cell(word+across, bit), sw, u.cell(word+down, bit), se)
		for plane := range u.planes {
			flips[plane] |= uint64((old^next)>>plane&1) << bit
		}
	}
}

// stepWord is stepCells for many cells.
func (l *lookup) stepWord(u *unpacker, flips *[8]uint64, mask uint64, word, across, down int) {
	nodes, results := l.tree.Nodes, l.tree.Results
	n, w, c, e, s := u.at(word-down), u.at(word-across), u.at(word), u.at(word+across), u.at(word+down)
	var differences wordStates
	mask = transposeWord(mask)
	var from [len(differences)]uint32 // the node that each cell's corners lead to
	if l.tree.Corners {
		nw, ne := u.at(word-down-across), u.at(word-down+across)
		sw, se := u.at(word+down-across), u.at(word+down+across)
		for rest := mask; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest) % 64
			node := nodes[nw[i]]
			node = nodes[node+uint32(ne[i])]
			node = nodes[node+uint32(sw[i])]
			from[i] = nodes[node+uint32(se[i])]
		}
	}
	for rest := mask; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest) % 64
		node := nodes[from[i]+uint32(n[i])]
		node = nodes[node+uint32(w[i])]
		node = nodes[node+uint32(e[i])]
		node = nodes[node+uint32(s[i])]
		differences[i] = c[i] ^ results[node+uint32(c[i])]
	}
	differences.planes(flips)
}

// transposeWord moves each bit of a word to where wordStates has its cell.
func transposeWord(word uint64) uint64 {
	word = exchange(word, 7, 0x00aa00aa00aa00aa)
	word = exchange(word, 14, 0x0000cccc0000cccc)
	return exchange(word, 28, 0x00000000f0f0f0f0)
}
