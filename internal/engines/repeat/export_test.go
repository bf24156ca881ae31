package repeat

import "github.com/life-torus/life-torus/board"

const PulseSpan = pulseSpan

var Spacing = spacing

func (s *Search) TreatAsLarge()         { s.large = 0 }
func (s *Search) LastMarkIsBrief() bool { return s.state.lastMark().Brief }
func (s *Search) HashAllAlike()         { s.hash = func(board.Cells, board.Rect) uint32 { return 0 } }
