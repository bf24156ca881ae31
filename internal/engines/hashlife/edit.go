package hashlife

import (
	"context"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
)

// Edit implements engine.Editor. Results belong to squares, not to places, so all
// of them stay true.
func (e *Engine) Edit(r board.Rect, source board.Cells, op board.Op) error {
	patch, err := quadtree.NewPatch(r, source, op, e.x, e.y, e.limit)
	if err != nil {
		return err
	}
	e.ctx = context.Background()
	// Edits leave old paths behind, which are not worth growing for.
	return e.apply(e.reclaim, &e.root, patch)
}

// apply patches one of the engine's roots, or else leaves it alone.
func (e *Engine) apply(makeRoom func(n int) error, root *quadtree.Root, patch quadtree.Patch) error {
	return e.build(makeRoom, func() bool {
		patched, ok := e.store.Apply(*root, patch)
		if ok {
			*root = patched
		}
		return ok
	})
}
