package board

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// endless is how a name spells a side without a size.
const endless = "inf"

// String returns the name that Parse takes: "infinite", or a kind and size such as
// "torus:80x25", "tube:infx20" or "klein-bottle:30x20,shift=1,vertical".
func (b Board) String() string {
	if b.Kind == Infinite {
		return b.Kind.String()
	}
	name := fmt.Sprintf("%s:%s", b.Kind, b.size())
	if b.Shift != 0 {
		name += fmt.Sprintf(",shift=%d", b.Shift)
	}
	if b.Vertical {
		name += ",vertical"
	}
	return name
}

func (b Board) size() string {
	switch {
	case !b.Bounded() && b.Width == 0:
		return fmt.Sprintf("%sx%d", endless, b.Height)
	case !b.Bounded() && b.Height == 0:
		return fmt.Sprintf("%dx%s", b.Width, endless)
	}
	return fmt.Sprintf("%dx%d", b.Width, b.Height)
}

// Parse reads KIND[:WIDTHxHEIGHT][,shift=N][,vertical], as String writes it, in
// either letter case. The endless side of a tube or strip is "inf" or 0. "klein"
// is short for "klein-bottle", and a torus with a shift is a shifted torus.
//
// A bounded kind without a size comes back as 0x0, for pattern.Place to complete.
// Any other result is valid.
func Parse(name string) (Board, error) {
	fields := strings.Split(strings.ToLower(name), ",")
	kindName, size, sized := strings.Cut(strings.TrimSpace(fields[0]), ":")
	if kindName == "klein" {
		kindName = Klein.String()
	}
	kind := slices.Index(kindNames[:], kindName)
	if kind < 0 {
		return Board{}, fmt.Errorf("want %s; all but the first take a size, as in torus:80x25",
			strings.Join(kindNames[:], ", "))
	}
	b := Board{Kind: Kind(kind)}
	for _, option := range fields[1:] {
		if err := b.setOption(strings.TrimSpace(option)); err != nil {
			return Board{}, err
		}
	}
	if b.Kind == ShiftedTorus && b.Shift == 0 {
		return Board{}, errors.New("a shifted-torus needs a shift, as in shifted-torus:80x25,shift=5")
	}
	if !sized && b.Bounded() {
		return b, nil
	}
	if sized {
		if err := b.setSize(size); err != nil {
			return Board{}, err
		}
	}
	if err := b.Validate(); err != nil {
		return Board{}, err
	}
	return b, nil
}

func (b *Board) setOption(option string) error {
	if option == "vertical" {
		b.Vertical = true
		return nil
	}
	number, isShift := strings.CutPrefix(option, "shift=")
	shift, err := strconv.ParseInt(number, 10, 64)
	if !isShift || err != nil {
		return errors.New("after a comma, want shift=N with a whole number N, or vertical")
	}
	b.Shift = shift
	if b.Kind == Torus && shift != 0 {
		b.Kind = ShiftedTorus
	}
	return nil
}

func (b *Board) setSize(size string) error {
	if b.Kind == Infinite {
		return errors.New("the infinite board has no size")
	}
	across, down, _ := strings.Cut(strings.ReplaceAll(size, "×", "x"), "x")
	var err error
	if b.Width, err = b.parseSide(across); err != nil {
		return err
	}
	b.Height, err = b.parseSide(down)
	return err
}

func (b Board) parseSide(side string) (int64, error) {
	if side == endless {
		side = "0"
	}
	n, err := strconv.ParseInt(side, 10, 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%w: a %s must be below 2^62 cells a side", ErrRange, b.Kind)
	case err != nil:
		return 0, errors.New("want a size as WIDTHxHEIGHT, such as 80x25")
	case n == 0 && b.Bounded():
		return 0, fmt.Errorf("a %s must be at least 1x1; only a tube or a strip has an endless side, as in tube:infx20",
			b.Kind)
	}
	return n, nil
}
