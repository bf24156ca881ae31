// Package ensemble runs many soups until they settle, and writes a row of CSV
// for each. The rows depend on the Plan alone: not on workers, kernels or
// interruptions.
package ensemble

import (
	"errors"
	"fmt"
	"math"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/rule"
)

// MaxCombinations bounds a plan, whose summary takes memory for each of them.
const MaxCombinations = 100_000

// Size is the width and height of a torus.
type Size struct{ Width, Height int }

// String returns a spelling such as "64x32".
func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// Shard is part Index, counted from 0, of Count. The whole plan is 0 of 1.
type Shard struct{ Index, Count int64 }

// String returns a spelling such as "0/8".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Plan is Runs soups for every combination of rule, size and density.
//
// Its rows are ordered by run, and within a run by rule, size and density. So
// more runs only add rows at the end, and a file that was cut short has as many
// of one combination as of another.
type Plan struct {
	Rules     []rule.Rule
	Sizes     []Size
	Densities []float64
	Runs      int64
	Seed      uint64
	Cap       int64 // the most generations that a run may last
	Shard     Shard
}

// Validate returns an error if p's lists, whose items are valid, do not make a plan.
func (p *Plan) Validate() error {
	combinations := float64(len(p.Rules)) * float64(len(p.Sizes)) * float64(len(p.Densities))
	switch {
	case combinations == 0:
		return errors.New("an ensemble needs a rule, a size and a density")
	case combinations > MaxCombinations:
		return fmt.Errorf("that makes %.0f combinations of rule, size and density; the most is %d", combinations, MaxCombinations)
	case combinations*float64(p.Runs) >= float64(board.Limit):
		return errors.New("that makes more than 2^62 runs")
	}
	return errors.Join(distinct("rule", p.Rules), distinct("size", p.Sizes), distinct("density", p.Densities))
}

func distinct[T comparable](what string, items []T) error {
	seen := map[T]bool{}
	for _, item := range items {
		if seen[item] {
			return fmt.Errorf("the %s %v is listed twice, which would repeat the same soups", what, item)
		}
		seen[item] = true
	}
	return nil
}

func (p *Plan) combinations() int { return len(p.Rules) * len(p.Sizes) * len(p.Densities) }

// combination returns the i-th, counted as within a run.
func (p *Plan) combination(i int) (rule.Rule, Size, float64) {
	shape := p.shape(i)
	return p.Rules[shape/len(p.Sizes)], p.Sizes[shape%len(p.Sizes)], p.Densities[i%len(p.Densities)]
}

// shape is the same for combinations that differ only in density.
func (p *Plan) shape(combination int) int { return combination / len(p.Densities) }

// Rows returns how many rows the shard has.
func (p *Plan) Rows() (n int64) {
	for i := range int64(p.combinations()) {
		if first := p.Shard.firstAfter(i); first < p.Runs {
			n += (p.Runs-first-1)/p.Shard.Count + 1
		}
	}
	return n
}

// firstAfter returns the least n for which the shard holds the rows whose run
// and combination add up to i+n. Dealing rows out by that sum gives each shard
// its share of every combination, even if there are fewer runs than shards.
func (s Shard) firstAfter(i int64) int64 { return (s.Index - i%s.Count + s.Count) % s.Count }

// cursor goes through a shard's rows in order.
type cursor struct {
	plan        *Plan
	run         int64
	combination int64
}

func (p *Plan) cursor() *cursor { return &cursor{plan: p, combination: p.Shard.Index} }

// next returns the next row, with its outcome yet to be filled in.
func (c *cursor) next() (r row, ok bool) {
	p := c.plan
	if over := c.combination - int64(p.combinations()); over >= 0 {
		c.run++
		// With more shards than combinations, whole runs belong to others.
		c.run += max(0, p.Shard.firstAfter(c.run)-int64(p.combinations())+1)
		c.combination = p.Shard.firstAfter(c.run)
	}
	if c.run >= p.Runs {
		return row{}, false
	}
	r = row{combination: int(c.combination), run: c.run}
	_, size, density := p.combination(r.combination)
	r.seed = seedOf(p.Seed, size, density, r.run)
	c.combination += p.Shard.Count
	return r, true
}

// seedOf returns a row's seed. It has at most the 15 digits that spreadsheets
// keep, and leaves out the rule, so that rules are compared on the same soups.
// Users' files hold it: nothing here may change its value.
func seedOf(seed uint64, size Size, density float64, run int64) uint64 {
	var hash uint64
	for _, part := range [...]uint64{seed, uint64(size.Width), uint64(size.Height), math.Float64bits(density), uint64(run)} {
		hash = soup.Mix(hash + part + 0x9e3779b97f4a7c15)
	}
	return hash % 1e15
}
