package hashlife

import (
	"errors"
	"math"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/rules/decision"
)

// Under many rules nothing changes among the cells of some quiet states: the colours that
// a turmite leaves, or the copper of WireWorld. A cell in any other state is an agent.
//
// A lone agent on an irregular ground makes new squares at every level, and is dozens of
// times quicker to follow cell by cell. That is a walk: see walk.go. On a regular ground
// the squares repeat, and a leap may be quicker without bound.
//
// So while agents are few, a leap is given up once it has cost a stake more than walking
// as far would have. The engine then walks for several times that stake, and tries again
// with a larger one. All costs are in effort: squares that the recursion works out.

const (
	// A walk may begin with up to fewAgents, and ends when there are over mostAgents.
	fewAgents, mostAgents = 16, 32
	firstStake            = 1 << 10
	// creditPerStake is how much longer the engine walks than the next leap may lose.
	creditPerStake = 8
	// agentNote is the note in which a node keeps one more than its number of agents.
	// The other is the view's.
	agentNote = 1
)

// errLosing is a leap that was given up for a walk.
var errLosing = errors.New("the leap is slower than a walk")

// walker is what an engine needs to walk, and its account of when to.
type walker struct {
	tree    flatTree
	isAgent [256]uint8 // 1 or 0, for each state
	reach   []int      // the distances in a block to the cells that an agent can change
	// stepCost is that of one agent's generation.
	stepCost float64

	stake   float64
	balance float64 // what leaps may still lose, at most the stake
	credit  float64 // what walks may still cost

	// Of the leap in progress.
	agents  int     // at its start
	allowed float64 // the effort after which it is judged again; infinite if it has no rival
	spared  bool    // the next has no rival
}

func newWalker(tree *decision.Tree) *walker {
	k := &walker{tree: flatten(tree), stake: firstStake, balance: firstStake}
	for state, quiet := range kernel.QuietStates(tree) {
		if !quiet {
			k.isAgent[state] = 1
		}
	}
	k.reach = []int{-blockSpan, -1, 0, 1, blockSpan}
	k.stepCost = 1.0 / 10
	if tree.Corners {
		k.reach = append(k.reach, -blockSpan-1, -blockSpan+1, blockSpan-1, blockSpan+1)
		k.stepCost *= 3
	}
	return k
}

// canWalk reports whether a walk could start from the root.
func (e *Engine) canWalk() bool {
	const leastMemory = 64 << 20
	tooSmall := e.board.Kind == board.Torus && min(e.board.Width, e.board.Height) < blockSide
	nearLimit := e.root.Level >= quadtree.MaxLevel-2
	if tooSmall || nearLimit || e.limit < leastMemory {
		return false
	}
	e.walker.agents = e.countAgents(&e.root.Kids, e.root.Level-1)
	return e.walker.agents <= fewAgents
}

// countAgents returns those in four nodes of that level, or any number above fewAgents.
func (e *Engine) countAgents(nodes *quad, level int) (agents int) {
	for i := 0; i < len(nodes) && agents <= fewAgents; i++ {
		agents += e.agentsIn(nodes[i], level)
	}
	return agents
}

func (e *Engine) agentsIn(node id, level int) (agents int) {
	switch {
	case node == 0:
		return 0
	case level == quadtree.ByteLeafLevel:
		for _, state := range bytesOf(e.store.Leaf(node)) {
			agents += int(e.walker.isAgent[state])
		}
		return agents
	}
	branch := e.store.Branch(node)
	if branch.Notes[agentNote] == 0 {
		branch.Notes[agentNote] = 1 + uint32(e.countAgents(&branch.Kids, level-1))
	}
	return int(branch.Notes[agentNote]) - 1
}

// cost returns about what walking that many generations would take.
func (k *walker) cost(generations float64) float64 {
	return float64(k.agents) * (blockCost + generations*k.stepCost)
}

// contest has leap advance the board, unless walking proves quicker.
func (e *Engine) contest(leap func() error) error {
	k := e.walker
	if k == nil {
		return leap()
	}
	k.allowed = math.Inf(1)
	if k.spared || !e.canWalk() {
		err := leap()
		k.spared = k.spared && err != nil
		return err
	}
	k.allowed = k.balance
	err := leap()
	spent := float64(e.tally().all)
	switch {
	case err == nil:
		k.balance = min(k.stake, k.balance+k.cost(math.Ldexp(1, e.power))-spent)
	case errors.Is(err, errLosing):
		k.stake = 2 * max(k.stake, spent)
		k.balance = k.stake
		k.credit = creditPerStake * k.stake
	}
	return err
}

// judge returns errLosing if the first worker's leap has lost its balance.
func (w *worker) judge() error {
	k, spent := w.walker, float64(w.effort-w.firstEffort)
	if spent <= k.allowed {
		return nil
	}
	// A square that is in its second stage has passed the first half of its generations.
	var passed float64
	for level := w.base + 1; level <= min(w.topLevel(), w.power+2); level++ {
		if len(w.frames[level].four) > 0 {
			passed += math.Ldexp(1, level-3)
		}
	}
	k.allowed = k.balance + k.cost(passed)
	if spent > k.allowed {
		return errLosing
	}
	return nil
}
