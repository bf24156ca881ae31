package asm

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
)

// Allocate chooses the machine's registers, by colouring the graph of those that
// are live at the same time. It keeps the best of that many tries, and always
// chooses the same. Without maySpill, a function that does not fit is an error.
func (f *Function) Allocate(tries int, maySpill bool) error {
	f.dropUnused()
	limit := f.available(vector)
	if f.ISA != AVX2 {
		limit -= 3 // for chooseOverwritten, and for copies to vanish
	}
	if maySpill {
		f.spill(limit)
	}
	f.chooseOverwritten()
	for {
		f.numbers = f.newGraph().bestColouring(tries)
		limit--
		switch {
		case f.numbers != nil:
			return nil
		case !maySpill || f.ISA != AVX2 || limit < 8:
			return errors.New("the registers cannot be allocated; keep fewer values live")
		}
		f.spill(limit)
	}
}

func (f *Function) available(c class) int {
	switch {
	case c == slot:
		return slots
	case c == scalar:
		return len(f.scalars()) - 1
	case f.ISA == AVX2:
		return 16
	}
	return 32
}

type graph struct {
	f       *Function
	order   []register // as they are first written
	clashes [][]register
	copies  []copyOf
}

// copyOf is a move between registers, and how often it runs.
type copyOf struct {
	from, to register
	times    int
}

func (f *Function) newGraph() *graph {
	g := &graph{f: f, clashes: make([][]register, len(f.classes))}
	times := f.frequencies()
	f.walkLive(func(i int, live *registerSet) {
		in := &f.code[i]
		result := in.result()
		if result == 0 {
			return
		}
		var source register
		if in.isCopy() {
			source = in.operands[0].reg
			g.copies = append(g.copies, copyOf{source, result, times[i]})
		}
		for _, other := range live.members {
			if other != result && other != source && f.classes[other] == f.classes[result] {
				g.clashes[result] = append(g.clashes[result], other)
				g.clashes[other] = append(g.clashes[other], result)
			}
		}
	})
	written := make([]bool, len(f.classes))
	for i := range f.code {
		if result := f.code[i].result(); result != 0 && !written[result] {
			written[result] = true
			g.order = append(g.order, result)
		}
	}
	return g
}

// bestColouring returns each register's number, or nil.
//
// Giving both ends of a copy one register removes it, but may rule out removing
// another, or leave the graph uncolourable. So it tries the copies in seeded
// orders, the inner loops' first, and if need be gives up on more and more of them.
func (g *graph) bestColouring(tries int) (best []int) {
	random := rand.New(rand.NewPCG(1, 1))
	copies := g.copies
	for dropped := 0; ; dropped = 2*dropped + 1 {
		kept := max(0, len(copies)-dropped)
		least := math.MaxInt
		for try := range tries {
			random.Shuffle(len(copies), func(i, j int) { copies[i], copies[j] = copies[j], copies[i] })
			slices.SortStableFunc(copies, func(a, b copyOf) int { return cmp.Compare(b.times, a.times) })
			numbers := g.colour(g.merge(copies[:kept]), func() bool { return try > 1 && random.IntN(16) == 0 })
			if numbers != nil && g.cost(numbers) < least {
				best, least = numbers, g.cost(numbers)
			}
			if least == 0 {
				break
			}
		}
		if best != nil || kept == 0 {
			return best
		}
	}
}

func (g *graph) cost(numbers []int) (total int) {
	for _, c := range g.copies {
		if numbers[c.from] != numbers[c.to] {
			total += c.times
		}
	}
	return total
}

// merge joins the ends of the copies where they do not clash. It returns rings: the
// registers that are to share r's number are next[r], next[next[r]] and so on.
func (g *graph) merge(copies []copyOf) (next []register) {
	next = make([]register, len(g.clashes))
	for r := range next {
		next[r] = register(r)
	}
	seenIn := make([]int, len(next)) // the last copy, from 1, whose source's ring had each
	for i, c := range copies {
		inRing(next, c.from, func(r register) { seenIn[r] = i + 1 })
		withSource := func(r register) bool { return seenIn[r] == i+1 }
		apart := !withSource(c.to)
		inRing(next, c.to, func(r register) { apart = apart && !slices.ContainsFunc(g.clashes[r], withSource) })
		if apart {
			next[c.from], next[c.to] = next[c.to], next[c.from]
		}
	}
	return next
}

func inRing(next []register, first register, visit func(register)) {
	visit(first)
	for r := next[first]; r != first; r = next[r] {
		visit(r)
	}
}

// colour numbers the rings greedily, or returns nil if it runs out of registers. It
// takes the lowest free one unless told to vary.
func (g *graph) colour(next []register, vary func() bool) []int {
	numbers, done := make([]int, len(next)), make([]bool, len(next))
	for _, first := range g.order {
		if done[first] {
			continue
		}
		var taken [slots]bool
		inRing(next, first, func(r register) {
			for _, other := range g.clashes[r] {
				if done[other] {
					taken[numbers[other]] = true
				}
			}
		})
		choices := taken[:g.f.available(g.f.classes[first])]
		free := slices.Index(choices, false)
		if free < 0 {
			return nil
		}
		for vary() {
			free += 1 + slices.Index(choices[free+1:], false)
		}
		inRing(next, first, func(r register) { numbers[r], done[r] = free, true })
	}
	return numbers
}
