package codec

import (
	"bufio"

	"github.com/life-torus/life-torus/internal/format/apgcode"
)

// An apgcode file is one line, the name by which Catagolue knows an object:
//
//	xq4_153
var apgcodeCodec = &Codec{Name: "apgcode", read: readApgcode, write: writeApgcode, cropped: true}

func readApgcode(s *source) (*Pattern, error) {
	line, _ := s.Line()
	p, err := FromApgcode(string(line))
	if err != nil {
		return nil, s.Errorf("%w", err)
	}
	if !s.nextRecord() {
		return p, nil
	}
	if line, _ := s.PeekLine(); !apgcode.Is(string(line)) {
		return nil, s.Errorf("%s follows the apgcode", s.Word())
	}
	s.noteSecondPattern()
	return p, nil
}

// FromApgcode returns the object that code names.
func FromApgcode(code string) (*Pattern, error) {
	cells, err := apgcode.Decode(code)
	if err != nil {
		return nil, err
	}
	return &Pattern{Cells: cells.Cells(), Name: code}, nil
}

func writeApgcode(w *bufio.Writer, p *Pattern) error {
	code, err := apgcode.Of(p.Cells, p.Rule, p.Generation)
	if err != nil {
		return err
	}
	_, err = w.WriteString(code + "\n")
	return err
}
