package census

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/life-torus/life-torus/internal/format/names"
	"github.com/life-torus/life-torus/internal/study/ash"
	"github.com/life-torus/life-torus/internal/sys/workfile"
)

const (
	keptSamples = 5
	keptLongest = 5
)

// Haul is what a Search found. It is the same however the search was run.
type Haul struct {
	// Search is what has been searched. Its Soups falls short if it was stopped.
	Search Search
	// Objects are the commonest first.
	Objects []Object
	// Longest are the few longest-lived soups, the longest first.
	Longest []Lifespan
}

// Lifespan is how long a soup took to become ash.
type Lifespan struct {
	Soup        int64 `json:"soup"`
	Generations int64 `json:"lifespan"`
}

func compareLifespans(a, b Lifespan) int {
	return cmp.Or(cmp.Compare(b.Generations, a.Generations), cmp.Compare(a.Soup, b.Soup))
}

// record returns the lifespan that a later soup must pass to be among the longest.
func (h *Haul) record() int64 {
	if len(h.Longest) < keptLongest {
		return -1
	}
	return h.Longest[keptLongest-1].Generations
}

// longestOf sorts lifespans in place, and returns those that a Haul keeps.
func longestOf(lifespans []Lifespan) []Lifespan {
	slices.SortFunc(lifespans, compareLifespans)
	return lifespans[:min(len(lifespans), keptLongest)]
}

// Merge returns the Haul of a whole search, given that of each of its shards once.
func Merge(shards ...*Haul) (*Haul, error) {
	if len(shards) == 0 {
		return nil, errors.New("there are no shards to merge")
	}
	shards = slices.Clone(shards)
	slices.SortFunc(shards, func(a, b *Haul) int { return cmp.Compare(a.Search.Shard, b.Search.Shard) })
	furthest := slices.MaxFunc(shards, func(a, b *Haul) int { return cmp.Compare(a.Search.Soups, b.Search.Soups) })
	whole := &Haul{Search: furthest.Search}
	count := max(whole.Search.Shards, 1)
	counts := tally{}
	for i, h := range shards {
		s := h.Search
		whole.Search.Shard = s.Shard
		if changes := s.traits().Changes(whole.Search.traits()); changes != "" {
			return nil, fmt.Errorf("the shards are of different searches: %s", changes)
		}
		switch {
		case s.Shard < int64(i):
			return nil, fmt.Errorf("shard %d/%d is given twice", s.Shard, count)
		case s.Shard > int64(i):
			return nil, fmt.Errorf("shard %d/%d is missing", i, count)
		case s.Count() < whole.Search.Count():
			return nil, fmt.Errorf("shard %d/%d has %d of its %d soups; run it again to finish it",
				i, count, s.Count(), whole.Search.Count())
		}
		counts.addAll(tallyOf(h.Objects))
		whole.Longest = longestOf(append(whole.Longest, h.Longest...))
	}
	if int64(len(shards)) < count {
		return nil, fmt.Errorf("shard %d/%d is missing", len(shards), count)
	}
	whole.Search.Shard = 0
	whole.Search.Shards = 1
	whole.Objects = counts.objects()
	return whole, nil
}

// traits leaves out Soups, which may grow.
func (s Search) traits() (t workfile.Traits) {
	t.Add("the seed", strconv.Quote(s.Seed))
	t.Add("the symmetry", s.Symmetry)
	t.Add("the rule", s.Rule.String())
	t.Add("the shard", fmt.Sprintf("%d/%d", s.Shard, s.Shards))
	return t
}

// tally is objects by apgcode, yet without their names.
type tally map[string]*Object

func tallyOf(objects []Object) tally {
	t := make(tally, len(objects))
	for _, o := range objects {
		t.add(o.Apgcode, o.Count, o.Samples...)
	}
	return t
}

// add keeps the least samples, so that the order of adding does not matter.
func (t tally) add(apgcode string, count int64, samples ...int64) {
	o := t[apgcode]
	if o == nil {
		o = &Object{Apgcode: apgcode}
		t[apgcode] = o
	}
	o.Count += count
	for _, sample := range samples {
		if len(o.Samples) == keptSamples && sample > o.Samples[keptSamples-1] {
			continue
		}
		if i, found := slices.BinarySearch(o.Samples, sample); !found {
			o.Samples = slices.Insert(o.Samples[:min(len(o.Samples), keptSamples-1)], i, sample)
		}
	}
}

// addGroups adds the objects that groups consist of.
func (t tally) addGroups(splitter *ash.Splitter, groups []ash.Group, samples ...int64) {
	for _, g := range groups {
		for _, object := range splitter.Objects(g.Form) {
			t.add(splitter.Code(object.Form), 1, samples...)
		}
	}
}

func (t tally) addAll(more tally) {
	for code, o := range more {
		t.add(code, o.Count, o.Samples...)
	}
}

// objects lists t with names, the commonest first.
func (t tally) objects() []Object {
	objects := make([]Object, 0, len(t))
	for code, o := range t {
		objects = append(objects, Object{code, names.Of(code), o.Count, o.Samples})
	}
	slices.SortFunc(objects, func(a, b Object) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Apgcode, b.Apgcode))
	})
	return objects
}
