package kernel

// Leaves is a job for StepLeaves, the base case of HashLife: up to MaxLanes
// squares of 32x32 cells, one to a lane, whose middle 16x16 cells are wanted some
// generations later.
//
// A leaf is four words, in which (x,y) is bit 16*(y%4) + x of word y/4. While it
// is stepped a square is folded along its middle, so that a word holds a row of
// each half and the rows that are no longer needed all lie at one end:
//
//	Folded[1]  = row 16 | row 15 << 32
//	Folded[2]  = row 17 | row 14 << 32
//	...
//	Folded[16] = row 31 | row  0 << 32
//
// Bits that a shift carries from one half to the other only spoil the outermost
// columns, which are lost anyway.
type Leaves struct {
	In     [4][4][MaxLanes]uint64 // the north-west, north-east, south-west and south-east leaves
	Out    [4][MaxLanes]uint64
	Folded [18][MaxLanes]uint64 // scratch

	Count       int      // lanes to do, at least 1; more may be done
	Generations int      // 1 to 8
	Program     *Program // nil for Life
}

// StepLeaves does a Leaves job.
func (k Kernel) StepLeaves(job *Leaves) {
	// The assembly checks no bounds.
	if uint(job.Count-1) >= MaxLanes || uint(job.Generations-1) >= 8 {
		panic("kernel: a Leaves job is out of range")
	}
	if p := job.Program; p == nil {
		k.leavesLife(job)
	} else if !run(k, p, leavesJob, job) {
		k.interpretLeaves(p, job)
	}
}

const (
	evenRows = 0x0000ffff0000ffff // of a leaf's word
	lowHalf  = 0x00000000ffffffff
)

type foldedSquare [18]uint64

func (s *foldedSquare) fold(job *Leaves, lane int) {
	for i := range 4 {
		south0, south1 := widen(job.In[2][i][lane], job.In[3][i][lane])
		north0, north1 := widen(job.In[0][3-i][lane], job.In[1][3-i][lane])
		s[4*i+1], s[4*i+3] = swapHalves(south0, north1)
		s[4*i+2], s[4*i+4] = swapHalves(south1, north0)
	}
}

func (s *foldedSquare) unfold(job *Leaves, lane int) {
	for i := range 2 {
		south0, north1 := swapHalvesBack(s[4*i+1], s[4*i+3])
		south1, north0 := swapHalvesBack(s[4*i+2], s[4*i+4])
		job.Out[2+i][lane] = south0>>8&evenRows | south1<<8&^evenRows
		job.Out[1-i][lane] = north0>>8&evenRows | north1<<8&^evenRows
	}
}

// widen joins the words of two leaves into rows of 32 cells: 0 and 2, and 1 and 3.
func widen(west, east uint64) (even, odd uint64) {
	return west&evenRows | east<<16&^evenRows, west>>16&evenRows | east&^evenRows
}

// swapHalves pairs off two rows of the south with the two that mirror them.
func swapHalves(south, north uint64) (inner, outer uint64) {
	return south&lowHalf | north&^lowHalf, south>>32 | north<<32
}

func swapHalvesBack(inner, outer uint64) (south, north uint64) {
	return inner&lowHalf | outer<<32, inner&^lowHalf | outer>>32
}

func addAcross(row uint64) sum { return add3(row<<1, row, row>>1) }

func leavesLifeGeneric(job *Leaves) {
	var s foldedSquare
	for lane := range job.Count {
		s.fold(job, lane)
		for rows := 7 + job.Generations; rows >= 8; rows-- {
			a, b := addAcross(s[1]<<32|s[1]>>32), addAcross(s[1])
			for y := 1; y <= min(rows, 15); y += 2 {
				c, d := addAcross(s[y+1]), addAcross(s[y+2])
				s[y], s[y+1] = lifePair(a, b, c, d, s[y], s[y+1])
				a, b = c, d
			}
		}
		s.unfold(job, lane)
	}
}

// interpretLeaves does not fold, since a rule need not be the same upside down.
// Each row has a word for every two squares.
func (k Kernel) interpretLeaves(p *Program, job *Leaves) {
	const side = 32
	var rows [side * MaxLanes / 2]uint64
	stride := (job.Count + 1) / 2
	for lane := range job.Count {
		for y := range side {
			leaves, word, shift := job.In[y/16*2:], y%16/4, y%4*16
			row := leaves[0][word][lane]>>shift&0xffff | leaves[1][word][lane]>>shift&0xffff<<16
			rows[y*stride+lane/2] |= row << (lane % 2 * side)
		}
	}
	for done := range job.Generations {
		margin := 8 - job.Generations + done
		k.interpretRows(p.After(int64(done)), rows[margin*stride:(side-margin)*stride], stride)
	}
	job.Out = [4][MaxLanes]uint64{}
	for lane := range job.Count {
		for y := range 16 {
			row := rows[(y+8)*stride+lane/2] >> (lane%2*side + 8) & 0xffff
			job.Out[y/4][lane] |= row << (y % 4 * 16)
		}
	}
}
