package codec

import (
	"bufio"

	"github.com/life-torus/life-torus/board"
)

// A Life 1.06 file is the x and y of each live cell:
//
//	#Life 1.06
//	-1 0
//	0 0
var life106Codec = &Codec{
	Name: "life106", Extensions: []string{".lif", ".life"},
	read: readLife106, write: writeLife106, tooLarge: tooManyNumbers,
}

func readLife106(s *source) (*Pattern, error) {
	f := lifeFile{source: s}
	live := s.collect(board.Board{})
	p, err := f.read(live, func() error {
		x, y, err := s.pair("x", "y")
		if err != nil {
			return err
		}
		return live.AddCell(x, y)
	})
	b := s.givenBoard()
	switch {
	case err != nil || p.Board.Kind != board.Infinite:
	case p.Cells.Bounds().In(b.Rect()):
		p.Board = b
	default:
		s.note("its coordinates are not all on the board (%s), so the cells are centred", b)
	}
	return p, err
}

func writeLife106(w *bufio.Writer, p *Pattern) error {
	w.WriteString("#Life 1.06\n")
	return writeEach(w, p.Cells, appendPair)
}
