package capi

import (
	"math/big"
	"unsafe"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/pattern"
)

// words returns a buffer that is an array of uint64.
func words(buffer []byte) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(buffer))), len(buffer)/8)
}

// region is a rectangle as top, left, bottom and right.
type region [4]int64

func (r region) rect() board.Rect { return board.Rect{MinY: r[0], MinX: r[1], MaxY: r[2], MaxX: r[3]} }

func regionOf(r board.Rect) region { return region{r.MinY, r.MinX, r.MaxY, r.MaxX} }

type description struct {
	Rule   string `json:"rule"`
	Board  string `json:"board"`
	Width  int64  `json:"width"`
	Height int64  `json:"height"`
	Engine string `json:"engine"`
}

func describe(_ *call, w *world, _ nothing) (description, error) {
	p := w.View()
	return description{p.Rule.String(), p.Board.String(), p.Board.Width, p.Board.Height, w.Info().Engine}, nil
}

func population(_ *call, w *world, _ nothing) (*big.Int, error) { return w.Cells().Population(), nil }

func bounds(_ *call, w *world, _ nothing) (region, error) { return regionOf(w.Cells().Bounds()), nil }

func hash(_ *call, w *world, _ nothing) (string, error) { return w.Hash(), nil }

type regionArguments struct {
	Region region
	Alive  bool
}

func readRows(c *call, w *world, a regionArguments) (nothing, error) {
	return nothing{}, w.ReadRows(a.Region.rect(), words(c.output))
}

func writeRows(c *call, w *world, a regionArguments) (nothing, error) {
	w.stepSeconds = 0
	return nothing{}, w.WriteRows(a.Region.rect(), words(c.input))
}

func fill(_ *call, w *world, a regionArguments) (nothing, error) {
	w.stepSeconds = 0
	if a.Alive {
		return nothing{}, w.Fill(a.Region.rect())
	}
	return nothing{}, w.Clear(a.Region.rect())
}

// twoWorlds are the arguments of the operations on World and Other.
type twoWorlds struct {
	World, Other, New int64
	Op                board.Op
	X, Y              int64
}

func withBoth[Result any](
	c *call,
	a twoWorlds,
	f func(w *world, other *pattern.Pattern) (Result, error),
) (none Result, err error) {
	other, err := copyOf(c.ctx, a.Other)
	if err != nil {
		return none, err
	}
	w, err := hold(c.ctx, a.World)
	if err != nil {
		return none, err
	}
	defer w.release()
	return f(w, other)
}

func equal(c *call, a twoWorlds) (bool, error) {
	return withBoth(c, a, func(w *world, other *pattern.Pattern) (bool, error) { return w.View().Equal(other), nil })
}

func combine(c *call, a twoWorlds) (nothing, error) {
	return withBoth(c, a, func(w *world, other *pattern.Pattern) (nothing, error) {
		p, err := w.View().Combine(other, a.Op)
		if err != nil {
			return nothing{}, err
		}
		return nothing{}, create(a.New, p, w.options)
	})
}

// paste puts the corner of Other's board, or else of its live cells, at (X,Y).
func paste(c *call, a twoWorlds) (nothing, error) {
	return withBoth(c, a, func(w *world, other *pattern.Pattern) (nothing, error) {
		from := other.Board.Rect()
		if !other.Board.Bounded() {
			from = other.Cells.Bounds()
		}
		if a.X > board.Limit-from.Width() || a.Y > board.Limit-from.Height() {
			return nothing{}, board.ErrRange
		}
		to := board.Rect{MinX: a.X, MinY: a.Y, MaxX: a.X + from.Width(), MaxY: a.Y + from.Height()}
		w.stepSeconds = 0
		return nothing{}, w.Paste(to, cellset.Shifted(other.Cells, a.X-from.MinX, a.Y-from.MinY), a.Op)
	})
}

type transformArguments struct {
	World, New int64
	Kind       string
	X, Y       int64
	Turns      int
	Region     region
}

// transform makes a new World. With no Kind it is a copy.
func transform(c *call, a transformArguments) (nothing, error) {
	w, err := hold(c.ctx, a.World)
	if err != nil {
		return nothing{}, err
	}
	defer w.release()
	p := w.View()
	switch a.Kind {
	case "shift":
		p, err = p.Shift(a.X, a.Y)
	case "rotate":
		p, err = p.Rotate(a.Turns)
	case "flip_x":
		p, err = p.FlipX()
	case "flip_y":
		p, err = p.FlipY()
	case "crop":
		p, err = p.Crop(a.Region.rect())
	}
	if err != nil {
		return nothing{}, err
	}
	return nothing{}, create(a.New, p, w.options)
}
