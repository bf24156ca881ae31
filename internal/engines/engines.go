// Package engines is the table of engines, and of what each can run. Whatever
// names, offers or chooses an engine looks here.
package engines

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/infinite"
	"github.com/life-torus/life-torus/internal/engines/hashlife"
	"github.com/life-torus/life-torus/internal/engines/longrange"
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/rule"
	"github.com/life-torus/life-torus/tiles"
)

// The engines' names, as users and engine.Info spell them.
const (
	Auto     = "auto" // whichever of the others suits the board
	Tiles    = "tiles"
	Sparse   = "sparse"
	HashLife = "hashlife"
)

// Engine is what every engine in the table offers.
type Engine interface {
	engine.Editor
	// Memory returns about how many bytes it holds.
	Memory() int64
	// Close gives them back. It is the last call.
	Close()
}

// Leaper is what an engine also offers if its Cost is ByNovelty.
type Leaper interface {
	// SetCacheBudget bounds what it remembers besides the board.
	SetCacheBudget(bytes int64)
	// Watch makes Step reach a whole generation about that often.
	Watch(interval time.Duration)
	// Progress returns the generations of the running Step, to any goroutine.
	Progress() int64
}

// Cost says what an engine's time follows.
type Cost uint8

// The kinds of cost.
const (
	ByArea     Cost = iota // every cell of every generation
	ByActivity             // the cells that change
	ByNovelty              // the squares that it has not met before
)

// Entry is one engine.
type Entry struct {
	Name string
	Cost Cost
	// Runs reports whether it takes that board, rule and chance.
	Runs func(engine.Config) bool
	// New refuses what Runs does not take, with an error that wraps
	// errors.ErrUnsupported and gives the reason.
	New Constructor
}

// Table lists the engines.
var Table = []Entry{
	withLongRange(Entry{Tiles, ByArea, runsOnTiles, constructor(tiles.New)}),
	withLongRange(Entry{Sparse, ByActivity, runsOnSparse, constructor(infinite.New)}),
	{HashLife, ByNovelty, runsOnHashLife, constructor(hashlife.New)},
}

func runsOnTiles(c engine.Config) bool {
	if isPlain(c) {
		return c.Board.Bounded()
	}
	untwisted := c.Board.Kind == board.Torus || c.Board.Kind == board.Plane
	takesRule := c.Rule.Range() == 1 && automaton.Check(c.Rule, true) == nil
	return untwisted && c.Board.Bounded() && !c.Chance.Random() && takesRule
}

// Empty space must stay empty, or else be endless, so that it can be left out.
func runsOnSparse(c engine.Config) bool {
	return isPlain(c) && !c.Chance.Random() && (!c.Rule.HasB0() || !c.Board.Bounded())
}

func runsOnHashLife(c engine.Config) bool { return hashlife.Check(c) == nil }

func isPlain(c engine.Config) bool { return automaton.KindOf(c.Rule) == automaton.Plain }

// IsSlow reports whether stepping every cell under r takes many times as long as under Life.
func IsSlow(r rule.Rule) bool {
	const mostQuickStates = 4 // of a table; a larger one is looked up cell by cell
	return r.Range() > 1 || automaton.KindOf(r) == automaton.Table && r.States() > mostQuickStates
}

// Only returns the name of the one engine that is fit for c, or "" if there is a choice.
// That engine may yet refuse c, and then says why.
func Only(c engine.Config) (name string, err error) {
	switch {
	case runsOnSparse(c) || runsOnTiles(c) && !c.Chance.Random():
		return "", nil
	case c.Board.Bounded() || c.Chance.Random():
		return Tiles, nil
	case longrange.Takes(c):
		return Sparse, nil
	case c.Board.Kind == board.Infinite && runsOnHashLife(c) && !IsSlow(c.Rule):
		return "", nil // tiles can rival it, on planes that grow
	case c.Board.Kind == board.Infinite:
		return HashLife, nil
	}
	return "", fmt.Errorf("%w: %.100q runs on a torus, a plane or the infinite board, not on %s",
		errors.ErrUnsupported, c.Rule, c.Board)
}

// Constructor starts an engine from cells.
type Constructor func(board.Cells, engine.Config) (Engine, error)

func constructor[E Engine](newEngine func(board.Cells, engine.Config) (E, error)) Constructor {
	return func(cells board.Cells, config engine.Config) (Engine, error) {
		e, err := newEngine(cells, config)
		if err != nil {
			return nil, err
		}
		return e, nil
	}
}

// Names returns Auto and the names in the table.
func Names() []string {
	names := []string{Auto}
	for _, entry := range Table {
		names = append(names, entry.Name)
	}
	return names
}

// Union returns the names in a, and then those that only b has.
func Union(a, b []string) []string {
	names := slices.Clone(a)
	for _, name := range b {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Find returns the entry of that name.
func Find(name string) (Entry, error) {
	for _, entry := range Table {
		if entry.Name == name {
			return entry, nil
		}
	}
	names := Names()
	last := len(names) - 1
	return Entry{}, fmt.Errorf("unknown engine %q; choose %s or %s",
		name, strings.Join(names[:last], ", "), names[last])
}
