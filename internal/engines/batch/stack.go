package batch

import (
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/rule"
)

// stack steps several tori of one size and rule at once, one in each lane of
// the vector unit. Boards go in and out as rows of words, as in bitgrid; inside,
// each column of words is a kernel.Strip.
type stack struct {
	kernel                 kernel.Kernel
	lanes, columns, height int
	// jobs[phase] steps from one of two buffers to the other.
	jobs  [2][]kernel.Strip
	phase int
	count kernel.Count
}

func newStack(k kernel.Kernel, width, height int, r rule.Rule) *stack {
	s := &stack{kernel: k, lanes: k.Lanes(), columns: dense.Stride(width), height: height}
	length := (s.height + 3) * s.lanes
	words := memory.Words(2 * s.columns * length)
	strip := func(phase, x int) []uint64 { return words[(phase*s.columns+x%s.columns)*length:][:length] }
	edge := func(x int) uint64 { return uint64(min(63, width-1-x%s.columns*64)) }
	program := kernel.Compile(r)
	for phase := range s.jobs {
		for x := range s.columns {
			left := x + s.columns - 1
			job := kernel.Strip{
				Left: strip(phase, left), Cells: strip(phase, x), Right: strip(phase, x+1), To: strip(1-phase, x),
				Rows: s.height, Program: program,
			}
			for lane := range s.lanes {
				job.LeftEdge[lane] = edge(left)
				job.Edge[lane] = edge(x)
				job.Keep[lane] = 2<<edge(x) - 1
			}
			s.jobs[phase] = append(s.jobs[phase], job)
		}
	}
	return s
}

// step advances a generation for each of hashes, and fills it with a hash of
// each lane's new board.
func (s *stack) step(hashes [][kernel.MaxLanes]uint64) {
	clear(hashes)
	for i := range hashes {
		for x := range s.jobs[s.phase] {
			job := &s.jobs[s.phase][x]
			job.Hash = &hashes[i]
			s.kernel.StepStrip(job)
		}
		s.phase = 1 - s.phase
	}
}

func (s *stack) load(lane int, board []uint64) {
	for x := range s.columns {
		strip := s.jobs[s.phase][x].Cells[lane:]
		strip[0] = board[(s.height-1)*s.columns+x]
		for y := range s.height {
			strip[(y+1)*s.lanes] = board[y*s.columns+x]
		}
		strip[(s.height+1)*s.lanes] = strip[s.lanes]
		strip[(s.height+2)*s.lanes] = strip[2*s.lanes]
	}
}

func (s *stack) save(lane int, board []uint64) {
	for x := range s.columns {
		strip := s.jobs[s.phase][x].Cells[s.lanes+lane:]
		for y := range s.height {
			board[y*s.columns+x] = strip[y*s.lanes]
		}
	}
}

// populations counts every lane's board.
func (s *stack) populations() (live [kernel.MaxLanes]int64) {
	count := func(cells []uint64, rows, columns int) {
		s.count = kernel.Count{Cells: cells, Rows: rows, Columns: columns, Stride: columns, Mask: ^uint64(0)}
		s.kernel.Count(&s.count)
		for lane := range s.lanes {
			live[lane] += s.count.Lanes[lane]
		}
	}
	// The kernel counts a rectangle, and is quickest on a wide one.
	const wide = 16
	for x := range s.columns {
		cells := s.jobs[s.phase][x].Cells[s.lanes:]
		count(cells, s.height/wide, wide)
		if rest := s.height % wide; rest > 0 {
			count(cells[(s.height-rest)*s.lanes:], 1, rest)
		}
	}
	return live
}

// hash returns what step would have given for a board that was loaded.
func (s *stack) hash(board []uint64) (hash uint64) {
	for x := range s.columns {
		for y := 0; y < s.height; y += 2 {
			below := y + 1
			if below == s.height {
				below = 0
			}
			hash = kernel.MixRows(hash, board[y*s.columns+x], board[below*s.columns+x])
		}
	}
	return hash
}
