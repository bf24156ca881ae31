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
	"io"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/format/codec"
	"github.com/life-torus/life-torus/internal/format/contents"
	"github.com/life-torus/life-torus/internal/format/snapshot"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/picture"
)

// Options say how a pattern is written. The zero value goes by the file's name,
// and takes RLE where that names no format.
type Options struct {
	// Format, if not empty, prevails over the name.
	Format Format
	// From is the format that the pattern was read in, if any. It serves where the
	// name gives none, and what it could not hold either is not worth a note.
	From    pattern.Format
	Picture picture.Options
	// MaxMemory is the most bytes for the quadtree of a Macrocell file, the only
	// copy of the board that any format needs. 0 is all that is left.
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
	if err := file.Until(ctx).WritePattern(p, opts); err != nil {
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
		return opts.Picture.Check(p.Board)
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
	var err error
	if q.Cells, err = cellset.Under(q.Rule, q.Cells); err != nil {
		return err
	}
	format := pattern.Format(opts.Format)
	switch {
	case opts.Format == PNG:
		return picture.WritePNG(w, &q, opts.Picture)
	case opts.Format == GIF:
		return writeStillGIF(w, &q, opts.Picture)
	case format == pattern.Snapshot:
		return Snapshot(w, &q, nil)
	case format == pattern.Macrocell:
		q.Cells, err = cellset.MapPlanes(q.Cells, func(plane board.Cells) (board.Cells, error) {
			return codec.MacrocellTree(plane, q.Board, opts.MaxMemory)
		})
		if err != nil {
			return err
		}
	}
	return pattern.Write(w, &q, format)
}

// Snapshot writes p with the record of a run, if any. It puts no buffer before w,
// so that the processes of a cluster can each write their own rows.
func Snapshot(w io.Writer, p *pattern.Pattern, record []byte) error {
	return snapshot.Write(w, snapshot.Header{Pattern: contents.Pattern(*p), Record: record})
}

// PatternOf returns the pattern that Snapshot made that header and those cells of.
func PatternOf(h snapshot.Header, cells board.Cells) *pattern.Pattern {
	p := pattern.Pattern(h.Pattern)
	p.Cells = cells
	return &p
}

func writeStillGIF(w io.Writer, p *pattern.Pattern, opts picture.Options) error {
	gif, err := picture.NewGIF(w, p.Board, cellset.Extent(p.Cells), opts)
	if err != nil {
		return err
	}
	if err := gif.Add(p); err != nil {
		return err
	}
	return gif.Close()
}
