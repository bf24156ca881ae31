package capi

import (
	"fmt"
	"math/big"
	"unsafe"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
)

// numbers returns a buffer as the array that it is. NumPy aligns those that it allocates.
func numbers[T uint64 | int64 | [2]int64](buffer []byte) []T {
	first := (*T)(unsafe.Pointer(unsafe.SliceData(buffer)))
	return unsafe.Slice(first, len(buffer)/int(unsafe.Sizeof(*first)))
}

// bytesOf is the inverse of numbers.
func bytesOf[T int64 | [2]int64](array []T) []byte {
	first := unsafe.SliceData(array)
	return unsafe.Slice((*byte)(unsafe.Pointer(first)), len(array)*int(unsafe.Sizeof(*first)))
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
	States int    `json:"states"`
}

func describe(_ *call, w *world, _ nothing) (description, error) {
	p := w.View()
	return description{
		p.Rule.String(), p.Board.String(), p.Board.Width, p.Board.Height, w.Info().Engine, p.Rule.States(),
	}, nil
}

func population(_ *call, w *world, _ nothing) (*big.Int, error) { return w.Cells().Population(), nil }

func bounds(_ *call, w *world, _ nothing) (region, error) {
	return regionOf(cellset.Extent(w.Cells())), nil
}

func hash(_ *call, w *world, _ nothing) (string, error) { return w.Hash(), nil }

type regionArguments struct{ Region region }

// hasStates reports whether w's cells pass in and out as a byte each, and not as rows of bits.
func (w *world) hasStates() bool { return w.View().Rule.States() > 2 }

func (w *world) read(r region, out []byte) error {
	if w.hasStates() {
		return w.ReadStates(r.rect(), out)
	}
	return w.ReadRows(r.rect(), numbers[uint64](out))
}

func read(c *call, w *world, a regionArguments) (nothing, error) {
	return nothing{}, w.read(a.Region, c.output)
}

func write(c *call, w *world, a regionArguments) (nothing, error) {
	w.quickSteps = 0
	if w.hasStates() {
		return nothing{}, w.WriteStates(a.Region.rect(), c.input)
	}
	return nothing{}, w.WriteRows(a.Region.rect(), numbers[uint64](c.input))
}

type fillArguments struct {
	Region region
	State  uint8
}

func fill(_ *call, w *world, a fillArguments) (nothing, error) {
	w.quickSteps = 0
	switch r := a.Region.rect(); {
	case a.State == 0:
		return nothing{}, w.Clear(r)
	case a.State == 1 || r.Empty():
		return nothing{}, w.Fill(r)
	default:
		return nothing{}, w.Paste(r, cellset.InState(cellset.Solid(r), a.State, false), board.Copy)
	}
}

// pairArguments are those of the operations on two Worlds.
type pairArguments struct {
	World, Other, New int64
	Op                board.Op
	Region            region
	X, Y              int64
}

func equal(w, other *world, _ pairArguments) (bool, error) { return w.View().Equal(other.View()), nil }

func combine(w, other *world, a pairArguments) (nothing, error) {
	p, err := w.View().Combine(other.View(), a.Op)
	if err != nil {
		return nothing{}, err
	}
	return nothing{}, create(a.New, p, w.options)
}

// paste combines a region of other into w, with its top-left corner at (X,Y).
func paste(w, other *world, a pairArguments) (_ nothing, err error) {
	from, cells := a.Region.rect(), other.Cells()
	if a.X > board.Limit-from.Width() || a.Y > board.Limit-from.Height() {
		return nothing{}, fmt.Errorf("%w: coordinates stay below 2^62", board.ErrRange)
	}
	if other == w { // the cells must not change while they are read
		if cells, err = cellset.Copy(cells, w.options.room()); err != nil {
			return nothing{}, err
		}
	}
	to := board.Rect{MinX: a.X, MinY: a.Y, MaxX: a.X + from.Width(), MaxY: a.Y + from.Height()}
	w.quickSteps = 0
	return nothing{}, w.Paste(to, cellset.Shifted(cells, a.X-from.MinX, a.Y-from.MinY), a.Op)
}

type transformArguments struct {
	New    int64
	Kind   string
	X, Y   int64
	Turns  int
	Region region
}

// transform makes a new World. With no Kind it is a copy.
func transform(_ *call, w *world, a transformArguments) (_ nothing, err error) {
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
