// Package boards reads files of many boards or patterns, in memory that does not grow
// with their number.
package boards

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/codec"
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/internal/sys/pool"
	"github.com/life-torus/life-torus/pattern"
)

// File is a file of many boards of one size.
type File struct {
	*codec.Batch
	opts pattern.ReadOptions
}

// Open returns the File that r holds. If it holds anything else, the File is nil, and
// again is r from where it was.
func Open(r io.Reader, opts pattern.ReadOptions) (f *File, again io.Reader, err error) {
	start := &recorder{r: r}
	b, err := codec.OpenBatch(start, codec.Options{Skip: opts.Skip, Board: opts.Board, MaxMemory: opts.MaxMemory})
	switch {
	case err != nil:
		return nil, nil, fmt.Errorf("%s: %w", opts.Name, err)
	case b == nil || opts.Format != "" && string(opts.Format) != b.Format:
		return nil, start.rewound(), nil
	}
	start.stopped = true
	return &File{b, opts}, nil, nil
}

// recorder keeps what is read from r, until it is stopped.
type recorder struct {
	r       io.Reader
	read    bytes.Buffer
	err     error
	stopped bool
}

func (r *recorder) Read(p []byte) (n int, err error) {
	if r.err == nil { // or a terminal would be asked again after Ctrl-D
		n, r.err = r.r.Read(p)
	}
	if !r.stopped {
		r.read.Write(p[:n])
	}
	return n, r.err
}

func (r *recorder) rewound() io.Reader {
	// A file itself can be read on all cores.
	if file, ok := r.r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			if _, err := file.Seek(-int64(r.read.Len()), io.SeekCurrent); err == nil {
				return file
			}
		}
	}
	r.stopped = true
	return io.MultiReader(&r.read, r)
}

// Parts yields the boards some at a time, each part valid until the next. An error ends
// the sequence.
func (f *File) Parts() iter.Seq2[*life.Batch, error] {
	return func(yield func(*life.Batch, error) bool) {
		b := &life.Batch{Board: board.Board{Kind: board.Torus, Width: f.Width, Height: f.Height}}
		if f.opts.Rule != nil {
			b.Rule = *f.opts.Rule
		}
		err := f.place(b)
		if b.Rule.States() > 2 { // its layouts spell only dead and alive
			err = automaton.RequirePlain(b.Rule, "a file of many boards")
		}
		for room := make([]byte, f.partCells()); err == nil; b.First += int64(b.Len()) {
			if b.Cells, err = f.Read(room); err == nil && (len(b.Cells) == 0 || !yield(b, nil)) {
				return
			}
		}
		yield(nil, fmt.Errorf("%s: %w", f.opts.Name, err))
	}
}

// place gives b the caller's board, if that is bounded.
func (f *File) place(b *life.Batch) error {
	if f.opts.Board == nil || !f.opts.Board.Bounded() {
		return nil
	}
	p, err := pattern.Place(&pattern.Pattern{Cells: new(board.List), Board: b.Board}, *f.opts.Board)
	if err != nil {
		return err
	}
	if p.Board.Rect() != b.Board.Rect() {
		return fmt.Errorf("its boards are %dx%d, and must keep that size", f.Width, f.Height)
	}
	b.Board = p.Board
	return nil
}

// partCells returns how many cells to read at a time: enough to keep every CPU busy.
func (f *File) partCells() int64 {
	const (
		cellsPerCPU, mostBoards = 1 << 21, 1 << 16
		bytesPerCell            = 64 // with a line of text and its index, and room to spare
	)
	size, cpus := f.Width*f.Height, int64(pool.CPUs())
	boards := min(cpus*max(1, cellsPerCPU/size), mostBoards, memory.Limit(f.opts.MaxMemory)/bytesPerCell/size)
	if f.Len > 0 {
		boards = min(boards, f.Len)
	}
	return size * max(1, boards)
}

var errEnough = errors.New("no more patterns are wanted")

// Patterns yields every board or pattern that r holds, until yield returns false. They
// stay valid. A file of one pattern yields nothing: that is returned, as from pattern.Read.
func Patterns(r io.Reader, opts pattern.ReadOptions, yield func(*pattern.Pattern) bool,
) (only *pattern.Pattern, format pattern.Format, err error) {
	f, again, err := Open(r, opts)
	if err != nil {
		return nil, "", err
	}
	if f != nil {
		return nil, "", f.patterns(yield)
	}
	listed := false
	opts.Each = func(p *pattern.Pattern) error {
		listed = true
		if !yield(p) {
			return errEnough
		}
		return nil
	}
	only, format, err = pattern.Read(again, opts)
	if errors.Is(err, errEnough) || err == nil && listed {
		return nil, "", nil
	}
	return only, format, err
}

func (f *File) patterns(yield func(*pattern.Pattern) bool) error {
	for part, err := range f.Parts() {
		if err != nil {
			return err
		}
		kept := *part
		kept.Cells = bytes.Clone(part.Cells)
		for i := range kept.Len() {
			p := kept.Pattern(i)
			p.Name = fmt.Sprintf("board %d", kept.First+int64(i))
			if f.opts.Board != nil && !f.opts.Board.Bounded() {
				if p, err = pattern.Place(p, *f.opts.Board); err != nil {
					return err
				}
			}
			if !yield(p) {
				return nil
			}
		}
	}
	return nil
}

// PatternsAt is Patterns for what pattern.Open takes.
func PatternsAt(path string, opts pattern.ReadOptions, yield func(*pattern.Pattern) bool,
) (*pattern.Pattern, pattern.Format, error) {
	opts.Name = path
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return pattern.Open(path, opts) // which knows the names, and words the error
	}
	file, err := os.Open(path)
	if err != nil {
		return pattern.Open(path, opts)
	}
	defer func() { _ = file.Close() }() // it was only read
	return Patterns(file, opts, yield)
}
