package save

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/sys/disk"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/picture"
)

// ErrNoRoom is wrapped by the error about frames that would not fit on their disk.
var ErrNoRoom = errors.New("the frames would fill the disk")

// Frames is a plan for saving many generations of a run, in one of four ways:
//
//	a Template      a file for each
//	GIF             one animation
//	NPY, in a file  one array of shape (Count, height, width)
//	a Stream        one after another
type Frames struct {
	Path     string
	Template Template  // takes the place of Path
	Stream   io.Writer // takes the place of Path
	Count    int64
	// Options must have a Format.
	Options
}

// FramesAt plans frames for a path that holds a Template, or names a GIF or an
// array. opts.Format serves only where the extension names none.
func FramesAt(path string, opts Options) (frames Frames, notes []string, err error) {
	template, err := ParseTemplate(path)
	if err != nil {
		return Frames{}, nil, err
	}
	if FormatOf(path) != "" {
		opts.Format = ""
	}
	opts.Format, notes = opts.Choose(path)
	frames = Frames{Path: path, Template: template, Options: opts}
	if !template.Valid() && !frames.animated() && !frames.array() {
		return Frames{}, nil, fmt.Errorf("%s cannot hold many generations: "+
			"number the files, as in gen%%04d.rle, or name a .npy or a .gif", path)
	}
	return frames, notes, nil
}

func (f Frames) array() bool {
	return f.Format == Format(pattern.NPY) && !f.Template.Valid() && f.Stream == nil
}

func (f Frames) animated() bool { return f.Format == GIF && !f.Template.Valid() }

// Cropped reports whether the frames all show one rectangle of the board.
func (f Frames) Cropped() bool { return f.Format.Picture() || f.array() }

// FollowsCells reports whether Open must be told where the live cells will go.
func (f Frames) FollowsCells(b board.Board) bool {
	return f.Cropped() && !b.Bounded() && f.Picture.Crop.Empty()
}

// Recorder writes frames. The caller must Commit or Abort it.
type Recorder interface {
	Add(p *pattern.Pattern) error
	Commit() error
	// Abort leaves the files of a Template, and discards a file of many frames.
	Abort()
}

// Open starts the frames, unless they would fill the disk, judging by the first.
// If they FollowCells, reach is the rectangle that the live cells keep within.
// It also returns what the user should know about them.
func (f Frames) Open(first *pattern.Pattern, reach board.Rect) (Recorder, []string, error) {
	switch {
	case f.array():
		return f.openArray(first, reach)
	case f.animated():
		recorder, err := f.openAnimation(first, reach)
		return recorder, nil, err
	case f.FollowsCells(first.Board) && !reach.Empty():
		const margin = 2
		wider := board.Rect{
			MinX: reach.MinX - margin, MinY: reach.MinY - margin,
			MaxX: reach.MaxX + margin, MaxY: reach.MaxY + margin,
		}
		f.Picture.Crop = wider.Intersect(first.Board.Rect())
	}
	if err := f.CheckRoom(first); err != nil {
		return nil, nil, err
	}
	if f.Stream != nil {
		return oneAfterAnother{f}, f.Notes(first), nil
	}
	return &fileEach{Frames: f}, f.Notes(first), nil
}

// free returns the space where the frames go, or false if that is no disk.
func (f Frames) free() (disk.Space, bool) {
	path := f.Path
	if f.Stream != nil {
		named, ok := f.Stream.(interface{ Name() string })
		if !ok {
			return disk.Space{}, false
		}
		path = named.Name()
	}
	if info, err := os.Stat(path); err == nil {
		return disk.Free(path), info.Mode().IsRegular()
	}
	return disk.Free(filepath.Dir(path)), f.Stream == nil
}

// CheckRoom returns an error that wraps ErrNoRoom if Count frames like p would
// not fit. An animation is limited by its number of frames instead.
func (f Frames) CheckRoom(p *pattern.Pattern) error {
	space, onDisk := f.free()
	if !onDisk || f.animated() {
		return nil
	}
	if f.array() { // which needs no sample, unless it is compressed
		window := f.window(p.Board, p.Cells.Bounds())
		layer := float64(window.Width()) * float64(window.Height())
		if !Compressed(f.Path) {
			return f.fit(space, f.Count, layer)
		}
		const bestRatio = 1032 // that deflate can reach
		if err := f.fit(space, f.Count, layer/bestRatio); err != nil {
			return err
		}
	}
	sample := &measure{most: space.Bytes / float64(f.Count)}
	file := compressFor(f.Path, sample)
	var err error
	if f.array() {
		err = writeLayer(file, p, f.window(p.Board, p.Cells.Bounds()))
	} else {
		err = file.WritePattern(p, f.Options)
	}
	if err == nil {
		err = file.Commit()
	}
	if errors.Is(err, errMeasured) {
		return fmt.Errorf("%w: it has room for less than %.0f bytes for each of %d",
			ErrNoRoom, sample.most+1, f.Count)
	}
	if err != nil {
		return err
	}
	return f.fit(space, f.Count, sample.bytes)
}

func (f Frames) fit(space disk.Space, count int64, bytesEach float64) error {
	var err error
	if f.Template.Valid() {
		err = space.Check(float64(count), bytesEach)
	} else {
		err = space.Check(1, float64(count)*bytesEach)
	}
	if err != nil {
		return fmt.Errorf("%w: for %d of them, %w", ErrNoRoom, count, err)
	}
	return nil
}

// measure counts what is written to it, and gives up far past the most that could fit.
type measure struct{ bytes, most float64 }

var errMeasured = errors.New("there is no need to measure further")

func (m *measure) Write(p []byte) (int, error) {
	const quick = 256 << 20 // up to here the exact size is worth the wait
	m.bytes += float64(len(p))
	if m.bytes > max(m.most, quick) {
		return 0, errMeasured
	}
	return len(p), nil
}

type oneAfterAnother struct{ Frames }

func (s oneAfterAnother) Add(p *pattern.Pattern) error { return Write(s.Stream, p, s.Options) }
func (oneAfterAnother) Commit() error                  { return nil }
func (oneAfterAnother) Abort()                         {}

type fileEach struct {
	Frames
	written int64
	last    float64 // the size of the last file
}

// Add also stops a pattern that has grown so that the rest will no longer fit.
func (f *fileEach) Add(p *pattern.Pattern) error {
	path := f.Template.Path(p.Generation)
	if space, onDisk := f.free(); onDisk {
		if err := f.fit(space, f.Count-f.written, f.last); err != nil {
			return fmt.Errorf("stopped before %s: %w", path, err)
		}
	}
	file, err := Create(path)
	if err != nil {
		return err
	}
	defer file.Abort()
	if err := file.WritePattern(p, f.Options); err != nil {
		return err
	}
	if err := file.Commit(); err != nil {
		return err
	}
	f.written++
	if info, err := os.Stat(path); err == nil {
		f.last = float64(info.Size())
	}
	return nil
}

func (*fileEach) Commit() error { return nil }
func (*fileEach) Abort()        {}

type animation struct {
	*File
	gif *picture.GIF
}

func (f Frames) openAnimation(first *pattern.Pattern, reach board.Rect) (Recorder, error) {
	file := Stream(f.Stream)
	if f.Stream == nil {
		var err error
		if file, err = Create(f.Path); err != nil {
			return nil, err
		}
	}
	gif, err := picture.NewGIF(file, first.Board, reach, f.Picture)
	if err != nil {
		file.Abort()
		return nil, err
	}
	return animation{file, gif}, nil
}

func (a animation) Add(p *pattern.Pattern) error { return a.gif.Add(p) }

func (a animation) Commit() error {
	if err := a.gif.Close(); err != nil {
		return err
	}
	return a.File.Commit()
}
