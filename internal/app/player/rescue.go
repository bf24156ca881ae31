package player

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/format/save"
)

// Rescue saves a board whose edits have not been saved, in the working folder or else
// the temporary one, and returns a sentence about each file. If the board has moved
// on since its last edit, and a short replay leads back there, that generation is
// saved too. Run must have returned.
func (p *Player) Rescue() (told []string, err error) {
	const patience = 2 * time.Second
	h := p.history
	if !p.Unsaved() || h.lost != nil {
		return nil, nil
	}
	rescue := func() error {
		path, err := h.rescue()
		if err != nil {
			return fmt.Errorf("the board has edits, and could not be saved: %w", err)
		}
		told = append(told, fmt.Sprintf("the board had unsaved edits, so generation %d is in %s",
			h.world.Generation(), path))
		return nil
	}
	here := p.here()
	if err := rescue(); err != nil || here.changes == 0 {
		return told, err
	}
	edited := moment{here.changes, h.log[here.changes-1].generation}
	if h.log[here.changes-1].start != nil || edited == h.now() {
		return told, nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	p.ctx = ctx
	if p.travel(edited) != nil {
		return told, nil
	}
	for p.mode == Seeking && ctx.Err() == nil {
		p.seek(ctx)
	}
	if h.now() != edited {
		return told, nil
	}
	err = rescue()
	return told, err
}

// rescue writes the present generation to a new file.
func (h *history) rescue() (path string, err error) {
	const largestText = 1 << 20 // bytes of cells; a snapshot of more is far quicker to write
	view, extension := h.world.View(), ".rle"
	if cellset.IsTree(view.Cells) || cellset.Bytes(view.Cells) > largestText {
		extension = ".snap"
	}
	name := fmt.Sprintf("unsaved-gen%d-*%s", view.Generation, extension)
	for _, folder := range []string{".", os.TempDir()} {
		file, failure := os.CreateTemp(folder, name)
		if failure == nil {
			path = filepath.Clean(file.Name())
			_ = file.Close() // it only reserves the name
			if _, failure = save.Pattern(context.Background(), path, view, save.Options{}); failure == nil {
				return path, nil
			}
			_ = os.Remove(path) // it is empty
		}
		err = errors.Join(err, failure)
	}
	return "", err
}
