package kernel

import "github.com/life-torus/life-torus/rule"

// RuleMasks is a rule as the kernels evaluate it: a polynomial over GF(2) in five
// bits, which are a cell (bit 0) and the live cells among it and its neighbours
// (bits 1 to 4). Each entry is the coefficient of one of ruleTerms, as a vector
// of all zeros or all ones.
type RuleMasks [len(ruleTerms)][MaxLanes]uint64

// ruleTerms are the products of those bits that the polynomial needs. They are
// also the 18 values that the bits can have.
var ruleTerms = [...]int{0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 19}

// Masks returns r's masks, or nil for Life, which has kernels of its own.
func Masks(r rule.Rule) *RuleMasks {
	if r.IsLife() {
		return nil
	}
	if !r.IsLifeLike() {
		panic("kernel: only Life-like rules have masks")
	}
	m := new(RuleMasks)
	for i, term := range ruleTerms {
		// Where the bits equal this term, it and the terms within it count.
		var coefficient uint64
		if cell := term & 1; r.Next(cell == 1, term>>1-cell) {
			coefficient = ^coefficient
		}
		for j, within := range ruleTerms[:i] {
			if within&^term == 0 {
				coefficient ^= m[j][0]
			}
		}
		for lane := range m[i] {
			m[i][lane] = coefficient
		}
	}
	return m
}

// sum is the two bits of the number of live cells among three.
type sum struct{ lo, hi uint64 }

func add3(a, b, c uint64) sum {
	differ := a ^ b
	return sum{differ ^ c, a&b | differ&c}
}

// next returns the next generation of 64 cells, given the sums of the three
// cells above each, of it and those beside it, and of the three below.
func (m *RuleMasks) next(above, middle, below sum, cell uint64) uint64 {
	low, high := add3(above.lo, middle.lo, below.lo), add3(above.hi, middle.hi, below.hi)
	carry := low.hi & high.lo
	s1, s2, s4, s8 := low.lo, low.hi^high.lo, high.hi^carry, high.hi&carry
	t0 := m[0][0] ^ s1&(m[1][0]^cell&m[2][0])
	t2 := m[3][0] ^ cell&m[4][0] ^ s1&(m[5][0]^cell&m[6][0])
	t4 := m[7][0] ^ cell&m[8][0] ^ s1&(m[9][0]^cell&m[10][0])
	t6 := m[11][0] ^ cell&m[12][0] ^ s1&(m[13][0]^cell&m[14][0])
	t8 := m[15][0] ^ cell&(m[16][0]^s1&m[17][0])
	return t0 ^ s2&t2 ^ s4&(t4^s2&t6) ^ s8&t8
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
