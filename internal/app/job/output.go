package job

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/app/progress"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/format/render"
	"github.com/life-torus/life-torus/internal/format/snapshot"
	"github.com/life-torus/life-torus/internal/sys/heap"
	"github.com/life-torus/life-torus/pattern"
)

// Output says where the board goes.
type Output struct {
	Path string `json:"path"` // empty for nowhere
	// Format is a pattern.Format or a render.Format, or empty for the input's.
	Format string `json:"format"`

	Scale render.Scale `json:"scale"`
	Crop  board.Rect   `json:"crop"`
	FPS   float64      `json:"-"` // an animation is never resumed
}

// FormatOf returns the format that a path's extension names, or "".
func FormatOf(path string) string {
	format, gzipped := pattern.FormatOf(path)
	if format != "" {
		return string(format)
	}
	if gzipped {
		path = path[:len(path)-len(".gz")]
	}
	return string(render.FormatOf(path))
}

// Picture reports whether the output is drawn.
func (o Output) Picture() bool { return o.Format == string(render.PNG) || o.animated() }

func (o Output) animated() bool { return o.Format == string(render.GIF) }

func (o Output) options() render.Options { return render.Options{Scale: o.Scale, Crop: o.Crop} }

// frame returns what a picture shows of a board whose cells keep within live.
func (o Output) frame(b board.Board, live func() (board.Rect, error)) (render.Frame, error) {
	var r board.Rect
	if o.options().FollowsCells(b) {
		var err error
		if r, err = live(); err != nil {
			return render.Frame{}, err
		}
	}
	return o.options().Frame(render.Format(o.Format), b, r)
}

// foreignExtensions name no format, but whoever uses one expects a picture.
var foreignExtensions = []string{".bmp", ".jpeg", ".jpg", ".mp4", ".pdf", ".svg", ".tif", ".tiff", ".webm", ".webp"}

// planOutput settles the format, and refuses what can be known to fail.
func (r *run) planOutput(p *pattern.Pattern) error {
	o := &r.Output
	switch {
	case o.Path == "":
		return nil
	case o.Format != "":
	case r.From.Writable():
		o.Format = string(r.From)
		if extension := strings.ToLower(filepath.Ext(o.Path)); slices.Contains(foreignExtensions, extension) {
			r.note("note: %s is no format of this program, so %s will be in %s; pictures are .png or .gif", extension, o.Path, o.Format)
		}
	default:
		o.Format = string(pattern.RLE)
		r.note("%s can only be read, so the result is in %s; --to chooses another format", r.From, o.Format)
	}
	if err := r.spareTerminal(); err != nil {
		return err
	}
	if o.Picture() {
		_, err := o.frame(p.Board, func() (board.Rect, error) { return board.Rect{}, nil })
		return err
	}
	withoutCells := *p
	withoutCells.Cells = nil
	return pattern.Format(o.Format).Check(&withoutCells)
}

func (r *run) spareTerminal() error {
	o := r.Output
	binary := o.Picture() || slices.Contains([]pattern.Format{pattern.PBM, pattern.NPY, pattern.Snapshot}, pattern.Format(o.Format))
	if binary && o.Path == Standard && progress.IsTerminal(r.Stdout) {
		return usagef("%s is a binary format, and stdout is a terminal; name a file with -o, or a text format with --to", o.Format)
	}
	return nil
}

// writeBoard writes the last generation.
func (r *run) writeBoard(p *pattern.Pattern) error {
	out, err := create(r.Output.Path, r.Stdout)
	if err != nil {
		return err
	}
	defer out.Abort()
	bar := r.showWriting(out)
	if err = r.encode(out.Writer, p); err == nil {
		err = out.Commit()
	}
	bar.Close()
	if err != nil {
		return err
	}
	if format := pattern.Format(r.Output.Format); format != r.From && !r.Output.Picture() {
		if lost := format.Loses(p); len(lost) > 0 {
			r.note("note: the %s format loses %s", format, inWords(lost))
		}
	}
	return nil
}

func (r *run) encode(w io.Writer, p *pattern.Pattern) error {
	switch format := pattern.Format(r.Output.Format); {
	case r.Output.Picture():
		frame, err := r.Output.frame(p.Board, func() (board.Rect, error) { return p.Cells.Bounds(), nil })
		if err != nil {
			return err
		}
		return render.WritePNG(w, p.Cells, frame)
	case format == pattern.Snapshot: // unbuffered, so that other processes can write their own rows
		return snapshot.Write(w, headerOf(p, nil), p.Cells)
	case format == pattern.Macrocell && r.Options.MaxMemory > 0:
		tree, err := withTree(p, r.Options.MaxMemory)
		if err != nil {
			return err
		}
		return pattern.Write(w, tree, format)
	default:
		return pattern.Write(w, p, format)
	}
}

// withTree returns p with its cells as the quadtree that a Macrocell file spells
// out, built in what is left of maxMemory. No other writer copies the board.
func withTree(p *pattern.Pattern, maxMemory int64) (*pattern.Pattern, error) {
	if _, ok := p.Cells.(*quadtree.Tree); ok {
		return p, nil
	}
	const overhead = 4 << 20 // of the heap, what the program holds besides cells
	left := min(maxMemory, max(maxMemory+overhead-heap.Live(), 1))
	tree, err := quadtree.Centred(p.Cells, p.Board.Width/2, p.Board.Height/2+1, left)
	if err != nil {
		return nil, fmt.Errorf("cannot write mc in what is left of --max-memory (rle and snapshot need none): %w", err)
	}
	q := *p
	q.Cells = tree
	return &q, nil
}

// inWords joins phrases as "a, b and c".
func inWords(phrases []string) string {
	last := len(phrases) - 1
	if last == 0 {
		return phrases[0]
	}
	return strings.Join(phrases[:last], ", ") + " and " + phrases[last]
}
