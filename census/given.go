package census

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/internal/sys/atomicfile"
	"github.com/life-torus/life-torus/internal/sys/workfile"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

// givenSymmetry is the Symmetry of a Haul whose soups were given, as in apgsearch.
const givenSymmetry = "stdin"

// SearchPatterns is a Search of patterns in place of its own soups. They count from 0, and
// must have one rule and the infinite board. Since they are not recorded, a file at
// opts.Path cannot be continued. With an error comes the Haul of those before some pattern.
func SearchPatterns(ctx context.Context, patterns iter.Seq[*pattern.Pattern], opts SearchOptions) (*Haul, error) {
	t, err := newTeam(Search{Symmetry: givenSymmetry, Soups: board.Limit, Shards: 1}, nil, opts)
	if err != nil {
		return nil, err
	}
	defer t.unlock()
	if err := checkUnused(opts.Path); err != nil {
		return nil, err
	}
	defer opts.World.Progress.Begin(life.Task{Unit: "soups", Done: t.done.Load})()
	haul, saved := &Haul{Search: Search{Symmetry: givenSymmetry, Shards: 1}}, time.Now()
	for first, some := range inBlocks(patterns, len(t.workers)) {
		var longer *Haul
		if longer, err = t.extendBy(ctx, *haul, first, some); err == nil {
			haul = longer
			err = ctx.Err()
		}
		if err != nil {
			break
		}
		if time.Since(saved) > longestStage {
			t.file.updateMidway(haul)
			saved = time.Now()
		}
	}
	if haul.Search.Soups > 0 {
		t.file.update(haul)
	}
	return haul, t.file.explain(err)
}

// checkUnused returns an error unless a new Haul can be saved at path, and replaces nothing.
func checkUnused(path string) error {
	switch {
	case path == "":
		return nil
	case atomicfile.Replaceable(path) && (workfile.HasContent(path) || workfile.HasContent(path+workfile.RecordSuffix)):
		return workfile.Occupiedf("%s is in use, and a search of given patterns cannot be continued", path)
	}
	return atomicfile.Check(path)
}

// extendBy returns haul with some patterns added, which count from first.
func (t *team) extendBy(ctx context.Context, haul Haul, first int64, patterns []*pattern.Pattern) (*Haul, error) {
	for i, p := range patterns {
		patterns[i] = unmarked(p)
	}
	if first == 0 {
		t.search.Rule = patterns[0].Rule
		haul.Search.Rule = t.search.Rule
	}
	for i, p := range patterns {
		if err := checkGiven(p, t.search.Rule); err != nil {
			return nil, fmt.Errorf("pattern %d: %w", first+int64(i), err)
		}
	}
	t.given = patterns
	t.search.Soups = first + int64(len(patterns))
	const unending = 1<<63 - 1
	return t.extend(ctx, haul, unending)
}

func checkGiven(p *pattern.Pattern, r rule.Rule) error {
	switch {
	case p.Rule != r:
		return fmt.Errorf("its rule is %s, but the first pattern's is %s", p.Rule, r)
	case p.Board.Kind != board.Infinite:
		return fmt.Errorf("%w: a search has only the infinite board, not a %s", errors.ErrUnsupported, p.Board.Kind)
	case p.Generation%2 != 0 && r.HasB0():
		return fmt.Errorf("%w: a search cannot start from an odd generation under B0", errors.ErrUnsupported)
	}
	return automaton.RequirePlain(r, "a search")
}
