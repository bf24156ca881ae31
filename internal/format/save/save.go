// Package save is the one writer of files. Whoever saves a pattern (the library,
// a run, a viewer) gets the same file for the same name:
//
//	name.EXT.gz
//	     │   └─ compresses, whatever the format
//	     └───── names a pattern's format or a picture's, unless Options does
//
// A file is replaced in one step, so it holds all of its old content or all of the new.
package save

import (
	"context"
	"fmt"
	"io"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/format/render"
	"github.com/life-torus/life-torus/internal/format/snapshot"
	"github.com/life-torus/life-torus/pattern"
)

// Options say how a pattern is written. The zero value goes by the file's name,
// and takes RLE where that names no format.
type Options struct {
	// Format, if not empty, prevails over the name.
	Format Format
	// From is the format that the pattern was read in, if any. It serves where the
	// name gives none, and what it could not hold either is not worth a note.
	From    pattern.Format
	Picture render.Options
	// MaxMemory is the most bytes for the quadtree of a Macrocell file, the only
	// copy of the board that any format needs. 0 is the default limit.
	MaxMemory int64
}

// Pattern writes p to path, and returns what the user should know about the file.
func Pattern(ctx context.Context, path string, p *pattern.Pattern, opts Options) ([]string, error) {
	format, notes := opts.Choose(path)
	opts.Format = format
	file, err := Create(path)
	if err != nil {
		return nil, err
	}
	defer file.Abort()
	if err := Write(cancellable{ctx, file}, p, opts); err != nil {
		return nil, err
	}
	if err := file.Commit(); err != nil {
		return nil, err
	}
	return append(notes, opts.Notes(p)...), nil
}

// Check returns an error if it is clear from p's board and rule, without its
// cells, that Write would fail.
func Check(p *pattern.Pattern, opts Options) error {
	if opts.Format.Picture() {
		_, err := opts.Picture.Frame(render.Format(opts.Format), p.Board, board.Rect{})
		return err
	}
	withoutCells := *p
	withoutCells.Cells = nil
	return pattern.Format(opts.Format).Check(&withoutCells)
}

// Write writes p to w in opts.Format, which must be set. A GIF gets one image.
func Write(w io.Writer, p *pattern.Pattern, opts Options) error {
	q := *p
	if q.Cells == nil {
		q.Cells = new(board.List)
	}
	format := pattern.Format(opts.Format)
	switch {
	case opts.Format.Picture():
		return draw(w, &q, opts)
	case format == pattern.Snapshot:
		return Snapshot(w, &q, nil)
	case format == pattern.Macrocell && opts.MaxMemory > 0:
		tree, err := treeOf(&q, opts.MaxMemory)
		if err != nil {
			return err
		}
		q.Cells = tree
	}
	return pattern.Write(w, &q, format)
}

// Snapshot writes p with the record of a run, if any. It puts no buffer before w,
// so that the processes of a cluster can each write their own rows.
func Snapshot(w io.Writer, p *pattern.Pattern, record []byte) error {
	header := snapshot.Header{
		Board: p.Board, Rule: p.Rule, Generation: p.Generation,
		Name: p.Name, Author: p.Author, Comments: p.Comments, Record: record,
	}
	return snapshot.Write(w, header, p.Cells)
}

func draw(w io.Writer, p *pattern.Pattern, opts Options) error {
	var live board.Rect
	if opts.Picture.FollowsCells(p.Board) {
		live = p.Cells.Bounds()
	}
	frame, err := opts.Picture.Frame(render.Format(opts.Format), p.Board, live)
	if err != nil {
		return err
	}
	if opts.Format == PNG {
		return render.WritePNG(w, p.Cells, frame)
	}
	animation := render.NewAnimation(w, frame, 0)
	if err := animation.Add(p.Cells); err != nil {
		return err
	}
	return animation.Close()
}

// treeOf returns the quadtree that a Macrocell file spells out.
func treeOf(p *pattern.Pattern, maxMemory int64) (*quadtree.Tree, error) {
	if tree, ok := p.Cells.(*quadtree.Tree); ok {
		return tree, nil
	}
	tree, err := quadtree.Centred(p.Cells, p.Board.Width/2, p.Board.Height/2+1, maxMemory)
	if err != nil {
		return nil, fmt.Errorf("cannot write mc in the memory that is left (rle and snapshot need none): %w", err)
	}
	return tree, nil
}

// cancellable is a writer that fails once a context is cancelled.
type cancellable struct {
	ctx context.Context
	w   io.Writer
}

func (c cancellable) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(p)
}
