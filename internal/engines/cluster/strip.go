package cluster

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/tiles"
)

// strip steps one part. In a round of d generations the body is stepped whole
// while the halos travel. Knowing nothing of its neighbours, it gets the d rows
// beside each cut wrong. A small second engine then steps each halo together with
// the 2d rows that were beside it, and the d rows in the middle mend the body:
//
//	       before          after d generations
//	halo   d rows          wrong
//	────── cut ──────────────────────────────
//	edge   d rows          right: copied into the body
//	       d rows more     wrong
type strip struct {
	net          Network
	body, seams  *tiles.Engine
	cuts         []cut
	width, depth int
}

// cut is where a strip meets a neighbour.
type cut struct {
	peer       int
	below      bool // the neighbour lies below
	inBody     int  // the first row below the cut, in each engine
	inSeams    int
	edge, halo []uint64 // room for 2*depth rows and depth rows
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

func newStrip(net Network, s split, cells board.Cells, config engine.Config) (st *strip, err error) {
	rank, depth := net.Rank(), s.depth()
	rows := s.topOf(rank+1) - s.topOf(rank)
	st = &strip{net: net, width: s.width(), depth: depth}
	if peer, ok := s.neighbour(rank, -1); ok {
		st.cuts = append(st.cuts, cut{peer: peer, inSeams: depth})
	}
	if peer, ok := s.neighbour(rank, +1); ok {
		st.cuts = append(st.cuts, cut{peer: peer, below: true, inBody: rows, inSeams: (3*len(st.cuts) + 2) * depth})
	}
	config.Board = s.Board
	config.Board.Height = int64(rows)
	if st.body, err = tiles.New(cells, config); err != nil || len(st.cuts) == 0 {
		return st, err
	}
	for i := range st.cuts {
		st.cuts[i].edge, st.cuts[i].halo = make([]uint64, 2*depth*s.stride()), make([]uint64, depth*s.stride())
	}
	config.Board.Height = int64(3 * depth * len(st.cuts))
	if st.seams, err = tiles.New(new(board.List), config); err != nil {
		return nil, err
	}
	need := st.body.Memory() + st.seams.Memory() + 8*config.Board.Height*int64(s.stride())
	return st, memory.Check(s.describe(rank)+", with its halos,", float64(need), config.MaxMemory)
}

// step advances n generations, and returns the time that it did not spend waiting.
func (s *strip) step(n int64) (computing time.Duration, err error) {
	began := time.Now()
	if len(s.cuts) == 0 {
		_, err = s.body.Step(context.Background(), n)
		return time.Since(began), err
	}
	// Even after an error the neighbours must get their messages.
	var waiting time.Duration
	for ; n > 0; n -= int64(s.depth) {
		waited, roundErr := s.round(int(min(n, int64(s.depth))))
		if waiting += waited; err == nil {
			err = roundErr
		}
	}
	return time.Since(began) - waiting, err
}

func (s *strip) round(d int) (waiting time.Duration, err error) {
	words := d * dense.Stride(s.width)
	var sends, receives []Message
	for _, c := range s.cuts {
		s.body.ReadRows(c.first(c.inBody, 2*d), c.edge[:2*words])
		nearest := c.edge[:words]
		if c.below {
			nearest = c.edge[words : 2*words]
		}
		sends, receives = append(sends, rowMessage(c.peer, nearest)), append(receives, rowMessage(c.peer, c.halo[:words]))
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
	words := d * dense.Stride(s.width)
	for _, c := range s.cuts {
		s.seams.SetRows(c.first(c.inSeams, 2*d), c.edge[:2*words])
		s.seams.SetRows(c.firstBeyond(c.inSeams, d), c.halo[:words])
	}
	_, err := s.seams.Step(context.Background(), int64(d))
	for _, c := range s.cuts {
		s.seams.ReadRows(c.first(c.inSeams, d), c.edge[:words])
		s.body.SetRows(c.first(c.inBody, d), c.edge[:words])
	}
	return err
}
