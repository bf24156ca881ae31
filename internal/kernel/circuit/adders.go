package circuit

// A start is where a search begins: some adders, and the wires that it may use.
type start struct {
	Circuit
	wires []Wire
	// shared is how many of the gates treat the middle row and the one below alike.
	// Kernels step those two rows together, and need such gates only once.
	shared int
}

// starts returns those that suit only rules which count some neighbours, and
// those that have every cell at hand.
func starts() (counting, anyRule []start) {
	sums, flanks := rowSums(SumLo, SumHi), rowSums(FlankLo, FlankHi)
	nine := count(sums[Middle], sums[Below], sums[Above])
	nine.shared = 4
	eight := count(sums[Above], sums[Below], flanks[Middle])

	var hexagon, cross start
	north, south := Input(Above, Cell), Input(Below, Cell)
	upper := hexagon.fullAdder(Input(Above, West), north, Input(Middle, West))
	lower := hexagon.fullAdder(Input(Below, East), south, Input(Middle, East))
	hexagon.addTwo(upper, lower)
	cross.addTwo(cross.halfAdder(north, south), flanks[Middle])

	for _, s := range []start{nine, eight, hexagon, cross} {
		counting = append(counting, s.with(Input(Middle, Cell)))
	}
	var cells []Wire
	for row := range Rows {
		cells = append(cells, Input(row, West), Input(row, Cell), Input(row, East))
	}
	for row := range Rows {
		nine = nine.with(flanks[row].lo, flanks[row].hi)
		eight = eight.with(flanks[row].lo, flanks[row].hi)
	}
	return counting, []start{{wires: cells}, nine.with(cells...), eight.with(cells...)}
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

// count adds three numbers. Its first four gates treat a and b alike.
func count(a, b, c number) (s start) {
	ones, twos := s.halfAdder(a.lo, b.lo), s.halfAdder(a.hi, b.hi)
	ones, twos = s.carryIn(ones, c.lo), s.carryIn(twos, c.hi)
	upper := s.halfAdder(ones.hi, twos.lo)
	s.halfAdder(upper.hi, twos.hi)
	return s.with(c.lo, c.hi)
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
