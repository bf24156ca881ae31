package circuit

import "slices"

// Ternary returns a circuit for the same rule in fewer gates, which have any Op
// and up to three inputs. It too has been checked on every neighbourhood.
func (c Circuit) Ternary() Circuit {
	readers := c.Readers()
	// A cut of a wire is a few earlier wires that decide it. Each gate takes the cut
	// that costs least, where a wire's cost is shared among the gates that read it.
	cuts := make([][][]Wire, len(readers))
	share := make([]float64, len(readers))
	for w := range Inputs {
		cuts[w] = [][]Wire{{w}}
	}
	var merged Circuit
	for i, g := range c.Gates {
		w := Inputs + Wire(i)
		cuts[w] = unions(cuts[g.In[0]], cuts[g.In[1]])
		best, least := g.In, share[g.In[0]]+share[g.In[1]]
		for _, cut := range cuts[w] {
			total := 0.0
			for _, source := range cut {
				total += share[source]
			}
			if total < least && len(cut) > 1 {
				best, least = cut, total
			}
		}
		merged.add(c.opOf(w, best), best...)
		share[w] = (1 + least) / float64(max(1, readers[w]))
		cuts[w] = append(cuts[w], []Wire{w})
	}
	merged.Output = c.Output
	return merged.pruned().checked(c.table())
}

// unions returns those of a cut from each list that have at most three wires.
func unions(first, second [][]Wire) (all [][]Wire) {
	for _, a := range first {
		for _, b := range second {
			cut := slices.Concat(a, b)
			slices.Sort(cut)
			cut = slices.Compact(cut)
			known := slices.ContainsFunc(all, func(other []Wire) bool { return slices.Equal(other, cut) })
			if len(cut) <= 3 && !known {
				all = append(all, cut)
			}
		}
	}
	return all
}

// opOf returns a wire's truth table in terms of one of its cuts.
func (c Circuit) opOf(w Wire, cut []Wire) Op {
	if i := slices.Index(cut, w); i >= 0 {
		return [...]Op{inA, inB, inC}[i]
	}
	g := c.Gates[w-Inputs]
	return Op(g.Op.apply(uint64(c.opOf(g.In[0], cut)), uint64(c.opOf(g.In[1], cut)), 0))
}
