package census

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/internal/study/soups"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

// Search is a census of many soups, which are those of apgsearch: number i is made
// from the SHA-256 of Seed followed by i in decimal.
type Search struct {
	Seed     string
	Symmetry string // one of Symmetries; "" is C1
	Rule     rule.Rule
	// Soups is the first number that is not searched. They count from 0.
	Soups int64
	// If Shards is more than 1, only the numbers that leave the remainder Shard are
	// searched. Merge puts the shards together.
	Shard, Shards int64
}

// SearchOptions say how a Search runs. None changes its result.
type SearchOptions struct {
	// World has the kernel, the workers (0 is all CPUs), the memory and the progress.
	World life.Options
	// Path, if set, is where the Haul is saved every few seconds and at the end. If it
	// holds an earlier part of the same search, the search goes on from there.
	Path string
}

// Symmetries returns the names of the kinds of soup.
func Symmetries() (names []string) {
	for _, s := range soups.Symmetries() {
		names = append(names, s.Name)
	}
	return names
}

// checked returns s with its defaults spelt out, and its symmetry.
func (s Search) checked() (Search, *soups.Symmetry, error) {
	if err := automaton.RequirePlain(s.Rule, "a search"); err != nil {
		return s, nil, err
	}
	s.Symmetry = cmp.Or(s.Symmetry, "C1")
	s.Shards = cmp.Or(s.Shards, 1)
	all := soups.Symmetries()
	i := slices.IndexFunc(all, func(known soups.Symmetry) bool { return strings.EqualFold(known.Name, s.Symmetry) })
	switch {
	case i < 0:
		return s, nil, fmt.Errorf("unknown symmetry %q; choose %s", s.Symmetry, strings.Join(Symmetries(), ", "))
	case !utf8.ValidString(s.Seed):
		return s, nil, errors.New("the seed is not valid UTF-8")
	case s.Soups < 0 || s.Soups >= board.Limit:
		return s, nil, fmt.Errorf("%w: %d soups", board.ErrRange, s.Soups)
	case s.Shard < 0 || s.Shard >= s.Shards || s.Shards >= board.Limit:
		return s, nil, fmt.Errorf("%w: shard %d of %d; they count from 0", board.ErrRange, s.Shard, s.Shards)
	}
	s.Symmetry = all[i].Name
	return s, &all[i], nil
}

// Count returns how many soups s searches: Soups, or a shard's share of them.
func (s Search) Count() int64 {
	shards := max(s.Shards, 1)
	return (s.Soups - s.Shard + shards - 1) / shards
}

// Soup returns soup number i, on the infinite board.
func (s Search) Soup(i int64) (*pattern.Pattern, error) {
	s, symmetry, err := s.checked()
	if err != nil {
		return nil, err
	}
	if i < 0 {
		return nil, fmt.Errorf("%w: soup %d; they count from 0", board.ErrRange, i)
	}
	return s.soup(symmetry, i), nil
}

func (s Search) soup(symmetry *soups.Symmetry, i int64) *pattern.Pattern {
	return &pattern.Pattern{
		Cells: shape.Sorted(symmetry.AppendSoup(nil, s.Seed, i)).Cells(),
		Rule:  s.Rule,
		Name:  fmt.Sprintf("%s soup %d of the seed %q", s.Symmetry, i, s.Seed),
	}
}

// A search goes in stages, each twice as long as the last up to a limit. The workers
// share nothing in a stage but the count of soups taken, and finish all that they
// take. So after each, the haul is that of the first so many soups, and can be saved.
const (
	firstStage   = time.Second
	longestStage = 16 * time.Second
	// The workers wait while a haul is saved, so a stage is at least this many times as long.
	stagePerSave = 50
	// grace is how long a cancelled stage may take to finish, before it is dropped.
	grace = time.Second
)

// Run searches the soups. A soup that never becomes ash adds its Census.Growth label
// to the Haul, and no objects. If it is stopped, by ctx or otherwise, Run returns the
// Haul so far, along with the error. A file that cannot be written does not stop it.
func (s Search) Run(ctx context.Context, opts SearchOptions) (*Haul, error) {
	s, symmetry, err := s.checked()
	if err != nil {
		return nil, err
	}
	t, err := newTeam(s, symmetry, opts)
	if err != nil {
		return nil, err
	}
	defer t.unlock()
	haul, err := resume(s, opts.Path)
	if err != nil {
		return nil, err
	}
	t.done.Store(haul.Search.Count())
	defer opts.World.Progress.Begin(life.Task{Unit: "soups", Done: t.done.Load, Total: s.Count()})()
	for stage := firstStage; ; {
		longer, err := t.extend(ctx, *haul, stage)
		if err != nil {
			return haul, t.file.explain(err)
		}
		haul = longer
		began := time.Now()
		if haul.Search.Soups == s.Soups {
			t.file.update(haul)
			return haul, t.file.failure
		}
		t.file.updateMidway(haul)
		if err := ctx.Err(); err != nil {
			return haul, t.file.explain(err)
		}
		stage = max(min(2*stage, longestStage), stagePerSave*time.Since(began))
	}
}
