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
	for {
		if err := e.store.Reindex(e.ctx); err != nil {
			return err
		}
		room := e.store.Room()
		if root, ok := e.store.Apply(e.root, patch); ok {
			e.root = root
			return nil
		}
		// Edits leave old paths behind, which are not worth growing for.
		if err := e.reclaim(room + room/2 + 1); err != nil {
			return err
		}
	}
}
