package viewer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/life-torus/life-torus/internal/format/render"
	"github.com/life-torus/life-torus/internal/sys/atomicfile"
	"github.com/life-torus/life-torus/pattern"
)

// save writes the current generation, and leaves a notice of how it went.
func (p *player) save(path string) {
	losses, err := write(p.ctx, path, p.world.View(), p.opts.Format)
	if err != nil {
		p.unsaved = fmt.Errorf("not saved: %w", err)
		p.notice = p.unsaved.Error()
		return
	}
	p.notice = fmt.Sprintf("saved generation %d to %s", p.world.Generation(), path)
	if len(losses) > 0 {
		p.notice += ", which does not record " + strings.Join(losses, " or ")
	}
}

// write returns what the file's format could not hold.
func write(ctx context.Context, path string, p *pattern.Pattern, fallback pattern.Format) (losses []string, err error) {
	if !atomicfile.Replaceable(path) {
		return nil, fmt.Errorf("%s is not an ordinary file", path)
	}
	var encode func(w io.Writer) error
	switch render.FormatOf(path) {
	case render.GIF:
		return nil, errors.New("an animation needs a run: life-torus INPUT -n N -o FILE.gif")
	case render.PNG:
		frame, err := render.Options{}.Frame(render.PNG, p.Board, p.Cells.Bounds())
		if err != nil {
			return nil, err
		}
		encode = func(w io.Writer) error { return render.WritePNG(w, p.Cells, frame) }
	default:
		format, gzipped := pattern.FormatOf(path)
		if !fallback.Writable() {
			fallback = pattern.RLE
		}
		format = cmp.Or(format, fallback)
		losses = format.Loses(p)
		encode = func(w io.Writer) error {
			if !gzipped {
				return pattern.Write(w, p, format)
			}
			packed := gzip.NewWriter(w)
			return cmp.Or(pattern.Write(packed, p, format), packed.Close())
		}
	}
	return losses, atomicfile.Write(path, func(w io.Writer) error { return encode(cancellable{ctx, w}) })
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

// expandHome does for a typed name what a shell would.
func expandHome(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}
