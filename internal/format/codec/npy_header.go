package codec

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/life-torus/life-torus/internal/format/raster"
	"github.com/life-torus/life-torus/internal/format/text"
)

// npyHeader is what the header of an NPY file says.
type npyHeader struct {
	shape       []int64
	columnMajor bool
	values      raster.Values
}

// maxNPYHeader is far more than any array of plain numbers needs.
const maxNPYHeader = 1 << 16

func readNPYHeader(r io.Reader) (npyHeader, error) {
	short := errors.New("the NPY header is cut short")
	start := make([]byte, len(raster.NPYMagic)+2)
	if _, err := io.ReadFull(r, start); !strings.HasPrefix(string(start), raster.NPYMagic) {
		return npyHeader{}, errors.New("the input does not start as an NPY file does")
	} else if err != nil {
		return npyHeader{}, short
	}
	length := make([]byte, 4)
	switch version := start[len(raster.NPYMagic)]; version {
	case 1:
		length = length[:2]
	case 2, 3:
	default:
		return npyHeader{}, unsupported("version %d of the NPY format: only 1 to 3 are read", version)
	}
	if _, err := io.ReadFull(r, length); err != nil {
		return npyHeader{}, short
	}
	size := raster.LittleEndian(length, len(length))
	if size > maxNPYHeader {
		return npyHeader{}, fmt.Errorf("the NPY header is longer than %d bytes", maxNPYHeader)
	}
	dict := make([]byte, size)
	if _, err := io.ReadFull(r, dict); err != nil {
		return npyHeader{}, short
	}
	return parseNPYHeader(string(dict))
}

// parseNPYHeader reads a Python literal such as
//
//	{'descr': '<f8', 'fortran_order': False, 'shape': (3, 4), }
func parseNPYHeader(dict string) (h npyHeader, err error) {
	dict = strings.ReplaceAll(strings.Join(strings.Fields(dict), ""), `"`, "'")
	between := func(from, to string) (string, bool) {
		_, rest, started := strings.Cut(dict, from)
		value, _, ended := strings.Cut(rest, to)
		return value, started && ended
	}
	if strings.Contains(dict, "'descr':[") {
		return h, unsupported("array of records: only bool, integers and floats are read")
	}
	descr, hasType := between("'descr':'", "'")
	shape, hasShape := between("'shape':(", ")")
	h.columnMajor = strings.Contains(dict, "'fortran_order':True")
	if !hasType || !hasShape || h.columnMajor == strings.Contains(dict, "'fortran_order':False") {
		return h, fmt.Errorf("the NPY header does not give the array's type, order and shape: %s",
			text.Quote([]byte(dict)))
	}
	if err := h.parseType(descr); err != nil {
		return h, err
	}
	// Python 2 put an L after long integers.
	for axis := range strings.FieldsFuncSeq(shape, func(c rune) bool { return c == ',' || c == 'L' }) {
		n, err := parseInt(axis, "the length of an axis")
		if err != nil {
			return h, err
		}
		h.shape = append(h.shape, n)
	}
	return h, nil
}

func (h *npyHeader) parseType(descr string) error {
	var one uint64 // its bits
	code := strings.TrimLeft(descr, "<>|=")
	switch code {
	case "b1", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8":
		one = 1
	case "f2":
		one = 0x3c00
	case "f4":
		one = uint64(math.Float32bits(1))
	case "f8":
		one = math.Float64bits(1)
	default:
		return unsupported("array type %s: only bool, integers and floats of up to 64 bits are read",
			text.Quote([]byte(descr)))
	}
	h.values = raster.Values{Kind: code[0], Size: int(code[1] - '0'), BigEndian: descr[0] == '>', Alive: one}
	return nil
}
