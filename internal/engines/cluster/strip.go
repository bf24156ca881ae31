package cluster

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/chance"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/tiles"
)

// strip steps one part. In a round of d generations the body is stepped whole
// while the halos travel. Knowing nothing of its neighbours, it gets the d rows
// beside each cut wrong. A small engine, the seam, then steps the halo together
// with the 2d rows that were beside it, and the d rows in the middle mend the body:
//
//	       before          after d generations
//	halo   d rows          wrong
//	────── cut ──────────────────────────────
//	edge   d rows          right: copied into the body
//	       d rows more     wrong
type strip struct {
	split
	net    Network
	config engine.Config // with the present generation
	top    int           // the body's first row, in the whole board
	body   *tiles.Engine
	cuts   []cut
	depth  int // the most generations in a round
}

// cut is where a strip meets a neighbour.
type cut struct {
	peer  int
	below bool // the neighbour lies below
	seam  *tiles.Engine
	// The first row below the cut, in each engine.
	inBody, inSeam int
	edge, halo     []uint64 // room for 2*depth rows and depth rows
}

// first returns the first of the n rows on the strip's side of the cut, which
// lies above row at.
func (c cut) first(at, n int) int {
	if c.below {
		return at - n
	}
	return at
}

// firstBeyond is first for the neighbour's side.
func (c cut) firstBeyond(at, n int) int {
	if c.below {
		return at
	}
	return at - n
}

func newStrip(net Network, s split, cells board.Cells, config engine.Config) (*strip, error) {
	rank := net.Rank()
	rows := s.topOf(rank+1) - s.topOf(rank)
	st := &strip{split: s, net: net, config: config, top: s.topOf(rank)}
	if peer, ok := s.neighbour(rank, -1); ok {
		st.cuts = append(st.cuts, cut{peer: peer})
	}
	if peer, ok := s.neighbour(rank, +1); ok {
		st.cuts = append(st.cuts, cut{peer: peer, below: true, inBody: rows})
	}
	body, err := st.newEngine(cells, st.top, rows)
	if err != nil {
		return nil, err
	}
	st.body = body
	return st, st.setDepth(s.leastDepth())
}

// newEngine returns an engine for some rows of the board, which fare as they would in it.
func (s *strip) newEngine(cells board.Cells, top, rows int) (*tiles.Engine, error) {
	config := s.config
	config.Board = s.Board
	config.Board.Height = int64(rows)
	return tiles.New(chance.Part{Cells: cells, Top: int64(top), Height: s.Board.Height}, config)
}

// setDepth makes the seams for rounds of that many generations.
func (s *strip) setDepth(depth int) error {
	s.closeSeams()
	s.depth = depth
	need := s.body.Memory()
	for i := range s.cuts {
		c := &s.cuts[i]
		c.inSeam = depth
		if c.below {
			c.inSeam = 2 * depth
		}
		seam, err := s.newEngine(new(board.List), s.top+c.inBody-c.inSeam, 3*depth)
		if err != nil {
			return err
		}
		c.seam = seam
		c.edge = make([]uint64, 2*depth*s.stride())
		c.halo = make([]uint64, depth*s.stride())
		need += seam.Memory() + 8*int64(len(c.edge)+len(c.halo))
	}
	return memory.Check(s.describe(s.net.Rank())+", with its halos,", float64(need), s.config.MaxMemory)
}

func (s *strip) closeSeams() {
	for i, c := range s.cuts {
		if c.seam != nil {
			c.seam.Close()
			s.cuts[i].seam = nil
		}
	}
}

func (s *strip) close() {
	s.body.Close()
	s.closeSeams()
}

// step advances n generations, and returns the time that it did not spend waiting.
func (s *strip) step(n int64) (computing time.Duration, err error) {
	began := time.Now()
	s.config.Generation += n
	if len(s.cuts) == 0 {
		_, err = s.body.Step(context.Background(), n)
		return time.Since(began), err
	}
	// Even after an error the neighbours must get their messages.
	var waiting time.Duration
	for ; n > 0; n -= int64(s.depth) {
		waited, roundErr := s.round(int(min(n, int64(s.depth))))
		waiting += waited
		err = cmp.Or(err, roundErr)
	}
	return time.Since(began) - waiting, err
}

func (s *strip) round(d int) (waiting time.Duration, err error) {
	words := d * s.stride()
	var sends, receives []Message
	for _, c := range s.cuts {
		s.body.ReadRows(c.first(c.inBody, 2*d), c.edge[:2*words])
		nearest := c.edge[:words]
		if c.below {
			nearest = c.edge[words : 2*words]
		}
		sends = append(sends, rowMessage(c.peer, nearest))
		receives = append(receives, rowMessage(c.peer, c.halo[:words]))
	}
	// On a torus of two parts both cuts have the same peer, whose top is my bottom.
	slices.Reverse(receives)

	stepped := make(chan time.Time, 1)
	var bodyErr error
	go func() {
		_, bodyErr = s.body.Step(context.Background(), int64(d))
		stepped <- time.Now()
	}()
	s.net.Exchange(sends, receives)
	arrived := time.Now()
	waiting = max(0, arrived.Sub(<-stepped))
	return waiting, errors.Join(bodyErr, s.mend(d))
}

func (s *strip) mend(d int) error {
	words := d * s.stride()
	for _, c := range s.cuts {
		c.seam.SetRows(c.first(c.inSeam, 2*d), c.edge[:2*words])
		c.seam.SetRows(c.firstBeyond(c.inSeam, d), c.halo[:words])
		if _, err := c.seam.Step(context.Background(), int64(d)); err != nil {
			return err
		}
		c.seam.ReadRows(c.first(c.inSeam, d), c.edge[:words])
		s.body.SetRows(c.first(c.inBody, d), c.edge[:words])
	}
	return nil
}
