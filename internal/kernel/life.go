package kernel

// Life's circuit in plain Go. Every bit of a word is a separate cell.

// sum is the two bits of the number of live cells among three.
type sum struct{ lo, hi uint64 }

func add3(a, b, c uint64) sum {
	differ := a ^ b
	return sum{differ ^ c, a&b | differ&c}
}

// lifePair returns Life's next generation of the middle two of four rows.
func lifePair(a, b, c, d sum, cellB, cellC uint64) (nextB, nextC uint64) {
	p, q, r := b.lo^c.lo, b.hi^c.hi, b.hi&c.hi
	u := q ^ c.lo
	x := a.lo ^ b.lo
	t := x | p
	nextB = (x ^ c.lo | cellB) & (u | t ^ r) &^ (t ^ q ^ a.hi)
	t = c.lo ^ d.lo | p
	nextC = (p ^ d.lo | cellC) & (u | t ^ r) &^ (t ^ q ^ d.hi)
	return nextB, nextC
}
