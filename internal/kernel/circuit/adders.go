package circuit

import "slices"

// A start is where a search begins: some adders, and the wires that it may use.
type start struct {
	Circuit
	wires []Wire
	// shared is how many of the gates treat the middle row and the one below alike.
	// Kernels step those two rows together, and need such gates only once.
	shared int
	// crowded is set if its wires are more than AVX2 has registers for.
	crowded bool
}

// starts returns those that suit only rules which count some neighbours, and
// those that have every cell at hand.
func starts(isotropic bool) (counting, anyRule []start) {
	sums, flanks := rowSums(SumLo, SumHi), rowSums(FlankLo, FlankHi)
	shortNine, ones, twos := count(sums[Middle], sums[Below], sums[Above])
	shortNine.shared = 4
	nine := shortNine.finished(ones, twos)
	shortEight, ones, twos := count(sums[Above], sums[Below], flanks[Middle])
	eight := shortEight.finished(ones, twos)

	var hexagon, cross start
	north, south := Input(Above, Cell), Input(Below, Cell)
	upper := hexagon.fullAdder(Input(Above, West), north, Input(Middle, West))
	lower := hexagon.fullAdder(Input(Below, East), south, Input(Middle, East))
	hexagon.addTwo(upper, lower)
	cross.addTwo(cross.halfAdder(north, south), flanks[Middle])

	for _, s := range []start{shortNine, nine, shortEight, eight, hexagon, cross} {
		counting = append(counting, s.with(Input(Middle, Cell)))
	}
	var cells []Wire
	for row := range Rows {
		cells = append(cells, Input(row, West), Input(row, Cell), Input(row, East))
	}
	for _, flank := range flanks {
		eight = eight.with(flank.lo, flank.hi)
	}
	eight.crowded = true
	anyRule = []start{eight.with(cells...)}
	if !isotropic { // and so perhaps nothing to do with counts
		anyRule = append(anyRule, start{wires: cells})
	}
	return counting, anyRule
}

func (s start) with(more ...Wire) start {
	s.wires = append(more[:len(more):len(more)], s.wires...)
	return s
}

// number is a count from 0 to 3.
type number struct{ lo, hi Wire }

func rowSums(lo, hi Feature) (sums [Rows]number) {
	for row := range sums {
		sums[row] = number{Input(row, lo), Input(row, hi)}
	}
	return sums
}

// count adds three numbers, as far as two more: one of ones and one of twos. Its first
// four gates treat a and b alike.
func count(a, b, c number) (s start, ones, twos number) {
	ones, twos = s.halfAdder(a.lo, b.lo), s.halfAdder(a.hi, b.hi)
	ones, twos = s.carryIn(ones, c.lo), s.carryIn(twos, c.hi)
	return s.with(c.lo, c.hi), ones, twos
}

// finished returns s, with the adders that turn what count gave into bits of the total.
func (s start) finished(ones, twos number) start {
	s.Gates, s.wires = slices.Clone(s.Gates), slices.Clone(s.wires)
	s.halfAdder(s.halfAdder(ones.hi, twos.lo).hi, twos.hi)
	return s
}

func (s *start) addTwo(a, b number) {
	ones := s.halfAdder(a.lo, b.lo)
	s.fullAdder(a.hi, b.hi, ones.hi)
	*s = s.with(a.lo, a.hi, b.lo, b.hi)
}

func (s *start) halfAdder(a, b Wire) number { return number{s.gate(Xor, a, b), s.gate(And, a, b)} }

func (s *start) fullAdder(a, b, c Wire) number { return s.carryIn(s.halfAdder(a, b), c) }

// carryIn adds a bit to a number that is at most 2.
func (s *start) carryIn(n number, bit Wire) number {
	sum := s.halfAdder(n.lo, bit)
	return number{sum.lo, s.gate(Or, n.hi, sum.hi)}
}

func (s *start) gate(op Op, a, b Wire) Wire {
	w := s.add(op, a, b)
	s.wires = append(s.wires, w)
	return w
}
